"""The ways to look at a spread: from either side of the table, and with its cards piled up in more than one way."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kabal.vision.arrays import HALF_TURN, Floats, length, project, unit
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, pile_up
from kabal.vision.cards.spread import Spread
from kabal.vision.cards.suits import suit_by_suit
from kabal.vision.observation import IN_ROW

_PLAINLY_AWAY = 3  # cards whose near ends show, beyond those whose far ends do
_SPIDER = 10  # columns


class Side(NamedTuple):
    is_turned: bool
    cards: list[FoundCard]  # all that may be there, however faint, in the spread's order
    heaps: list[Heap]
    to_frame: Floats


def sides(spread: Spread, rows: bool = True) -> Iterator[Side]:
    # In a fan, the ends that show are the far ones, and they point at the player.
    votes = sum(card.axis[1] * (1 - card.shown) * card.presence for card in spread.cards if not card.both_ends)
    for is_turned in (False, True):
        if (votes if is_turned else -votes) <= _PLAINLY_AWAY:
            cards = [card.turned() for card in spread.cards] if is_turned else spread.cards
            to_frame = spread.to_frame @ HALF_TURN if is_turned else spread.to_frame
            yield from (Side(is_turned, cards, heaps, to_frame) for heaps in _pilings(cards, rows) if heaps)


def is_a_row_of_faces(spread: Spread) -> bool:
    """Whether fewer than Spider's ten lone cards lie side by side, face up, and nothing else."""
    heaps = pile_up([card for card in spread.cards if card.is_there])
    are_lone = all(len(heap.faces) == 1 and not heap.backs for heap in heaps)
    return 0 < len(heaps) < _SPIDER and are_lone and bool(np.ptp([heap.head[1] for heap in heaps]) < IN_ROW)


def downward(to_frame: Floats) -> Floats:
    origin, below = project(to_frame, np.array([(0.0, 0.0), (0.0, 1.0)]))
    return unit(below - origin)


def _pilings(cards: list[FoundCard], rows: bool) -> Iterator[list[Heap]]:
    """As seen, and without faint cards where one joins two piles."""
    there = [card for card in cards if card.is_there]
    heaps = pile_up(there, rows=rows)
    yield suit_by_suit(heaps) if rows else heaps
    if len(clear := [card for card in there if _is_clear(card, heaps)]) < len(there):
        firm = pile_up(clear, rows=rows)
        if any(all(length(heap.head - other.head) > 0.9 for other in heaps) for heap in firm):
            yield suit_by_suit(firm) if rows else firm


def _is_clear(card: FoundCard, heaps: list[Heap]) -> bool:
    """A faint face is suspect in a heap where two cards show whole, as only one can lie on top."""
    if not card.face_up or card.both_ends:
        return card.face_up or card.presence > 0.75
    mates = next((heap.faces for heap in heaps if any(face is card for face in heap.faces)), ())
    return card.clarity > 0.6 or sum(face.both_ends and face.shown > 0.9 for face in mates) < 2

"""Decides which side of the table the player sits at, and lays the piles out as seen from there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kabal.vision.arrays import HALF_TURN, Floats, length, project, unit
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, pile_up
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.layout import MOST_PILES, Layout, is_game, layouts
from kabal.vision.layouts.klondike.roles import costs_by_looks


@dataclass(frozen=True)
class Arrangement:
    cards: list[FoundCard]  # all that may be there, however faint
    heaps: list[Heap]
    layout: Layout
    to_frame: Floats
    cost: float
    margin: float = np.inf  # nats to the next layout that would give another table

    @property
    def towards_player(self) -> Floats:
        return downward(self.to_frame)


def arrange(spread: Spread, expected: bool = False) -> Arrangement:
    """Where a game is `expected`, any cards will do for one."""
    cards, to_frame, size = spread.cards, spread.to_frame, spread.size
    # In a fan, the ends that show are the far ones, and they point at the player.
    votes = sum(card.axis[1] * (1 - card.shown) * card.presence for card in cards if not card.both_ends)
    options: list[Arrangement] = []
    for lying, matrix, against in (
        (cards, to_frame, -votes),
        ([c.turned() for c in cards], to_frame @ HALF_TURN, votes),
    ):
        if against > 3:
            continue
        side = against - 0.5 * float(downward(matrix)[1])
        for cost, heaps in _pilings(lying):
            costs = [costs_by_looks(heap, _outlying(heap, heaps, matrix, size)) for heap in heaps]
            lowest = min((option.cost for option in options), default=np.inf) - side - cost
            found = layouts(heaps, costs, lowest)
            options += [Arrangement(lying, heaps, layout, matrix, side + cost + layout.cost) for layout in found]
    options.sort(key=lambda option: option.cost)
    if not options or not (expected or is_game(options[0].heaps, options[0].layout)):
        raise NoTableError
    best = options[0]
    rival = next((option.cost for option in options if _outcome(option) != _outcome(best)), np.inf)
    return replace(best, margin=rival - best.cost)


def inside(points: Floats, size: tuple[int, int]) -> Floats:
    return np.asarray(((points >= 0) & (points < size)).all(axis=-1))


def _pilings(cards: list[FoundCard]) -> Iterator[tuple[float, list[Heap]]]:
    """The piles and their cost: as seen, without faint backs that join two, and across backs with no edges."""
    there = [card for card in cards if card.is_there]
    heaps, firm = pile_up(there), pile_up([card for card in there if card.face_up or card.presence > 0.75])
    if 0 < len(heaps) <= MOST_PILES:
        yield 0.0, heaps
    shortened = any(all(length(heap.head - other.head) > 0.9 for other in heaps) for heap in firm)
    if shortened and len(firm) <= MOST_PILES:
        yield 1.0, firm
    if 0 < len(bridged := pile_up(there, bridge=2.2)) < min(len(heaps), MOST_PILES):
        yield 3.0, bridged


def downward(to_frame: Floats) -> Floats:
    origin, below = project(to_frame, np.array([(0.0, 0.0), (0.0, 1.0)]))
    return unit(below - origin)


def _outlying(heap: Heap, heaps: list[Heap], to_frame: Floats, size: tuple[int, int]) -> bool:
    gaps = [length(other.centres[:, None] - heap.centres).min() for other in heaps if other is not heap]
    top = (heap.faces or heap.backs)[-1]
    inset = project(to_frame, (top.corners + top.centre) / 2)
    return min(gaps, default=0) > 5 or not inside(inset, size).all()


def _outcome(option: Arrangement) -> object:
    heaps, layout = option.heaps, option.layout

    def top(number: int | None) -> int | None:
        return heaps[number].faces[-1].likeliest if number is not None and heaps[number].faces else None

    return [top(n) for n in layout.columns], {top(n) for n in layout.foundations}, top(layout.waste)

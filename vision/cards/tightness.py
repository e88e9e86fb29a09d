"""Whether a fan is so tight that a card in it may be missed or misread."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import Build, ranks_between
from kabal.vision.arrays import length
from kabal.vision.cards.faces import is_run, lies_between_neighbours
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.observation import LEGIBLE

_LEAST_STEP = (0.14, 0.2)  # card widths, sideways and downward, that show a rank and the colour of its pip
_WHOLE_PIP = 1.5  # times that
_WIDER = 1.1  # times the table's usual step


def are_tight(fans: Sequence[Sequence[FoundCard]], doubted: Sequence[FoundCard] = (), build: Build = "down") -> bool:
    pairs = [list(pairwise(fan)) for fan in fans]
    usual = np.median([_step(*pair) for fan in pairs for pair in fan] or [0])
    seen = {
        DECK[face.likeliest] for fan in fans for face in fan if face.likeliest is not None and face.clarity > LEGIBLE
    }

    def is_pushed_together(fan: list[tuple[FoundCard, FoundCard]]) -> bool:
        """A fan that is out of order in other ways too is no run."""
        breaks = [pair for pair in fan if _is_a_break(*pair)]
        return bool(breaks) and all(
            _may_cover_a_run(*pair, seen, build, _step(*pair) > _WIDER * usual) for pair in breaks
        )

    return any(
        (len(fan) > 1 and np.median([_step(*pair) for pair in fan]) < 1)
        or any(_step(lower, upper) < _WHOLE_PIP and any(lower is face for face in doubted) for lower, upper in fan)
        or is_pushed_together(fan)
        for fan in pairs
    )


def _is_a_break(lower: FoundCard, upper: FoundCard) -> bool:
    if lower.likeliest is None or upper.likeliest is None:
        return False
    return not is_run([DECK[lower.likeliest], DECK[upper.likeliest]])


def _step(lower: FoundCard, upper: FoundCard) -> float:
    return float(length((upper.centre - lower.centre) / _LEAST_STEP))


def _may_cover_a_run(lower: FoundCard, upper: FoundCard, seen: set[Card], build: Build, is_wide: bool) -> bool:
    """Whether cards that show nowhere would join the two. A six on a nine is a likely slip too, so that takes room."""
    if lower.likeliest is None or upper.likeliest is None:
        return False
    first, last = DECK[lower.likeliest], DECK[upper.likeliest]
    between = ranks_between(first, last) if (last.rank > first.rank) == (build == "up") else []
    unseen = {(card.rank, card.is_red) for card in DECK if card not in seen}
    return bool(between) and unseen.issuperset(between) and (is_wide or len(between) != 2)


def may_hide_a_card(column: Heap, faces: list[FoundCard], cards: list[FoundCard]) -> bool:
    """Whether a face was glimpsed in the column that none of its cards explains."""
    for card in cards:
        if (
            card.face_up
            and not any(card is face for face in faces)
            and (card.chances is not None or card.presence > 0.5)
        ):
            apart = min((float(length(card.centre - face.centre)) for face in faces), default=1)
            within = (abs(column.centres - card.centre) < (0.4, 0.8)).all(axis=1).any()
            if within and apart > (0.17 if card.chances is None else 0.06) and not _is_print(card, faces):
                return True
    return False


def _is_print(glimpse: FoundCard, faces: list[FoundCard]) -> bool:
    """Whether there is no room for it: between two cards of a run, or on a top card that shows whole."""
    if not faces or glimpse.clarity > LEGIBLE:
        return False
    is_uncovered = glimpse.centre[1] > faces[-1].centre[1] or (glimpse.both_ends and glimpse.shown > 0.5)
    is_on_top = faces[-1].both_ends and faces[-1].shown > 0.8 and is_uncovered
    return bool(is_on_top) or lies_between_neighbours(glimpse, faces, is_run)

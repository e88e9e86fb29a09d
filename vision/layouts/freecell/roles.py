"""Tells columns from the row of cells and foundations by place, and those two apart by the cards that are missing."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK, Suit
from kabal.rules.cards import KING
from kabal.rules.freecell import COLUMNS
from kabal.rules.freecell.settings import MOST_CELLS
from kabal.vision.arrays import Floats
from kabal.vision.cards.faces import ANY_NAME, column_faces, is_run
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.layouts.columns import slots
from kabal.vision.layouts.sides import Side
from kabal.vision.observation import IN_ROW, LEGIBLE

_FANNED = 0.2  # card widths from a column's head to its last card
_DEALT = 3  # cards in a column, at the least


class Roles(NamedTuple):
    side: Side
    columns: list[list[FoundCard]]  # from the left, without the empty ones
    cells: list[FoundCard]
    foundations: list[FoundCard]  # the top cards
    misfit: float  # in cards that are missing or seen twice

    @property
    def slots(self) -> list[int]:
        above = [card.centre[0] for card in (*self.cells, *self.foundations)]
        return slots(np.array([column[0].centre[0] for column in self.columns]), max(COLUMNS, len(self.columns)), above)

    @property
    def may_be_a_game(self) -> bool:
        """A ninth column is only believed where all of them are as long as a deal's."""
        is_misdealt = len(self.columns) == COLUMNS + 1 and min(map(len, self.columns)) >= _DEALT
        return (len(self.columns) <= COLUMNS or is_misdealt) and len(self.cells) <= 2 * MOST_CELLS

    @property
    def is_being_dealt(self) -> bool:
        """Row by row, once the first row is whole."""
        lengths = [len(column) for column in self.columns]
        is_bare = (
            not self.cells and not self.foundations and not any(heap.backs and heap.faces for heap in self.side.heaps)
        )
        return is_bare and len(lengths) == COLUMNS and max(lengths) - min(lengths) <= 2

    @property
    def is_no_klondike(self) -> bool:
        """A sign may be a slip, a spare card or a misreading, so the worse the deck adds up, the more it takes."""
        neighbours = (pair for column in self.columns for pair in pairwise(column))
        clear = (pair for pair in neighbours if min(face.clarity for face in pair) > LEGIBLE)
        pairs = [(DECK[lower.likeliest or 0], DECK[upper.likeliest or 0]) for lower, upper in clear]
        if 2 * sum(a.suit == b.suit and abs(a.rank - b.rank) == 1 for a, b in pairs) > len(pairs):  # fanned foundations
            return False
        has_backs = any(back.presence > LEGIBLE for heap in self.side.heaps for back in heap.backs)
        signs = sum(not is_run(list(pair)) for pair in pairs) + max(len(self.cells) - 1, 0) * (1 if has_backs else 2)
        wanted = 1 if self.misfit < 0.5 else min(1.5 + self.misfit, 3 + self.misfit / 2) + 4 * has_backs
        return bool(signs + 2 * (len(self.columns) == COLUMNS) >= wanted)


def roles_on(side: Side) -> Iterator[Roles]:
    """With its likeliest row of columns; and as a finish, which has none."""
    heaps = [heap for heap in side.heaps if any(face.is_read for face in heap.faces)]
    yield _roles(side, heaps, max((heap.head[1] for heap in heaps), key=lambda y: _in_row(heaps, y), default=0.0))
    if not (finish := _roles(side, heaps, math.inf)).cells:
        yield finish


def _roles(side: Side, heaps: Sequence[Heap], level: float) -> Roles:
    columns = [column_faces(heap) for heap in heaps if abs(heap.head[1] - level) < IN_ROW]
    others = [top_face(heap) for heap in heaps if abs(heap.head[1] - level) >= IN_ROW]
    seen = np.sum([_looks(face) for face in (*others, *(face for column in columns for face in column))], axis=0)
    seen, misfit, tops = np.broadcast_to(seen, len(DECK)).reshape(len(Suit), KING), 0.0, list[FoundCard]()
    for suit, shown in enumerate(seen):
        heights = {0: None} | {n % KING + 1: top for top in others if (n := top.likeliest or 0) // KING == suit}
        costs = {height: abs(shown - (np.arange(1, KING + 1) >= height)).sum() for height in heights}
        height = min(costs, key=lambda height: costs[height] - 1e-6 * height)  # an ace is seldom left in a cell
        tops, misfit = tops + list(filter(None, [heights[height]])), misfit + costs[height]
    cells = [card for card in others if not any(card is top for top in tops)]
    return Roles(side, columns, cells, tops, misfit + sum(len(heap.backs) for heap in heaps if len(heap.backs) > 1))


def _in_row(heaps: Sequence[Heap], level: float) -> tuple[int, float]:
    """Only columns are fanned. If none is, they lie nearest the player."""
    level_with = [heap for heap in heaps if abs(heap.head[1] - level) < IN_ROW]
    return sum(len(heap.fanned) for heap in level_with if heap.spread[1] > _FANNED and len(heap.fanned) > 1), level


def top_face(heap: Heap) -> FoundCard:
    return max((face for face in heap.faces if face.is_read), key=lambda face: face.topmost)


def _looks(face: FoundCard) -> Floats:
    return np.asarray(face.presence * (ANY_NAME if face.chances is None else face.chances))

"""Finds the likeliest layout that Klondike allows, given each pile's chances for each part."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kabal.rules import Suit
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats
from kabal.vision.cards.faces import is_run, likely_cards
from kabal.vision.cards.piles import Heap, as_heap
from kabal.vision.layouts.klondike.features import Part

_BEAM, _NEVER = 12, 1e-5
_IN_LINE = 0.7  # card widths between two stretches of one column
_ROOM = 1.9  # card widths between two columns, in which a third could lie
_MOST = {Part.FOUNDATION: len(Suit), Part.WASTE: 1, Part.STOCK: 1}


class Cast(NamedTuple):
    """A pile that has its part."""

    heap: Heap
    part: int
    chance: float
    kind_chance: float  # the same, whatever number a column has


@dataclass(frozen=True)
class Layout:
    piles: tuple[Cast, ...]  # from the left

    def of(self, part: int) -> list[Cast]:
        return [pile for pile in self.piles if pile.part == part]

    def only(self, part: int) -> Cast | None:
        return next(iter(self.of(part)), None)

    @property
    def columns(self) -> list[Heap | None]:
        return [pile.heap if pile else None for pile in map(self.only, range(COLUMNS))]

    @property
    def chance(self) -> float:
        """That every card with a name is in its own pile. Piles err together, so the weakest one decides."""
        return min((pile.chance for pile in self._named), default=0.0)

    @property
    def kind_chance(self) -> float:
        """The same, whatever numbers the columns have."""
        return min((pile.kind_chance for pile in self._named), default=0.0)

    @property
    def _named(self) -> list[Cast]:
        return [pile for pile in self.piles if any(face.chances is not None for face in pile.heap.faces)]


def likeliest_layout(heaps: Sequence[Heap], chances: Floats) -> Layout:
    """`heaps` come from the left, each with a row of `chances`."""
    chances = np.array(
        [_as_a_column(row) if _is_a_run(heap) else row for heap, row in zip(heaps, chances, strict=True)]
    )
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for heap, row in zip(heaps, chances.tolist(), strict=True):
        possible = [part for part in range(Part.STRAY) if row[part] > _NEVER and _may_be(heap, part)] + [Part.STRAY]
        beam = sorted(
            (cost - math.log(row[part] + 1e-12), (*parts, part))
            for cost, parts in beam
            for part in possible
            if _may_follow(heaps, parts, part)
        )[:_BEAM]
    piles: list[Cast] = []
    for heap, part, row in zip(heaps, beam[0][1], chances, strict=True):
        pile = Cast(heap, part, float(row[part]), float(row[:COLUMNS].sum() if part < COLUMNS else row[part]))
        earlier = next((n for n, other in enumerate(piles) if other.part == part < COLUMNS), None)
        piles.append(pile if earlier is None else _joined(piles.pop(earlier), pile))
    return Layout(tuple(piles))


def _is_a_run(heap: Heap) -> bool:
    pairs = list(pairwise(likely_cards(heap)))
    return len(pairs) > 3 and sum(is_run(list(pair)) for pair in pairs) > 0.75 * len(pairs)


def _as_a_column(row: Floats) -> Floats:
    """No foundation alternates in colour, however like one it lies."""
    moved = row.copy()
    moved[:COLUMNS] += row[Part.FOUNDATION] * (row[:COLUMNS] + _NEVER) / (row[:COLUMNS] + _NEVER).sum()
    moved[Part.FOUNDATION] = 0
    return moved


def _may_be(heap: Heap, part: int) -> bool:
    if part == Part.FOUNDATION:
        return bool(likely_cards(heap))
    return bool(heap.faces) if part == Part.WASTE else bool(heap.backs) or part != Part.STOCK


def _may_follow(heaps: Sequence[Heap], parts: tuple[int, ...], part: int) -> bool:
    if part >= COLUMNS:
        return part == Part.STRAY or parts.count(part) < _MOST[Part(part)]
    if part in parts:  # a column falls apart where the edges of its backs do not show
        return bool(heaps[len(parts)].head[0] - heaps[parts.index(part)].head[0] < _IN_LINE)
    if any(part < other < COLUMNS for other in parts):
        return False
    # Only backs can show that a gap has been closed.
    last = max((other for other in parts if other < COLUMNS), default=part - 1)
    if part == last + 1 or any(heap.backs and heap.faces for heap in heaps):
        return True
    return bool(heaps[len(parts)].head[0] - heaps[parts.index(last)].head[0] > _ROOM)


def _joined(first: Cast, second: Cast) -> Cast:
    heap = as_heap([card for pile in (first, second) for card in pile.heap.backs + pile.heap.faces])
    named = [pile for pile in (first, second) if pile.heap.faces] or [first]
    return Cast(heap, first.part, min(pile.chance for pile in named), min(pile.kind_chance for pile in named))

"""Turns a spread into a reading, and decides whether it is Spider, and whether to be sure of it."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import KING
from kabal.rules.spider import COLUMNS, DEALT_DOWN
from kabal.vision.arrays import Floats, inside, project
from kabal.vision.cards.counting import Count, count_down
from kabal.vision.cards.faces import by_looks, column_faces, is_built, is_run
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, as_heap
from kabal.vision.cards.spread import Spread
from kabal.vision.cards.tensors import COUNTS
from kabal.vision.cards.tightness import may_hide_a_card
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.columns import slots
from kabal.vision.layouts.sides import Side, downward, sides
from kabal.vision.layouts.spider.naming import named_jointly
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.layouts.tracked import jokers
from kabal.vision.observation import IN_ROW, LEGIBLE, SURE, Flaw, Pile, as_point

_FANNED, _TIGHT, _ROOM = 0.2, 0.2, 1.7  # card widths; and usual steps, in which another card may lie
_COVERED = 0.5  # the chance of a face that was not found
_KLONDIKE, _RUNS = 7, 8  # columns
_BACKS_REACH, _NEXT, _IN_LINE = 2.6, 1.8, 0.7  # card widths: of five backs, to the next column, and within one
_MANY, _JUST_PLAYED = 40, 4  # cards


class Row(NamedTuple):
    side: Side
    heaps: list[Heap]  # from the left

    @property
    def columns(self) -> list[Heap | None]:
        """Without those beyond the tenth."""
        heaps = self.heaps[:COLUMNS]
        placed = dict(zip(slots(np.array([heap.head[0] for heap in heaps]), COLUMNS), heaps, strict=True))
        return [placed.get(number) for number in range(COLUMNS)]

    @property
    def is_fanned(self) -> bool:
        return any(heap.spread[1] > _FANNED for heap in self.heaps)

    @property
    def is_spider(self) -> bool:
        """By more columns than other games have, by cards that lie twice, or by runs in suit."""
        fans = [[DECK[face.likeliest or 0] for face in heap.fanned if face.clarity > SURE] for heap in self.heaps]
        cards, pairs = [card for fan in fans for card in fan], [pair for fan in fans for pair in pairwise(fan)]
        backed = sum(bool(heap.backs and heap.faces) for heap in self.heaps)
        fanned_backs = [
            n for n, heap in enumerate(self.heaps) if heap.backs and heap.faces and heap.spread[1] > _FANNED
        ]
        twins, disorder = len(cards) - len(set(cards)), sum(not is_run(list(pair)) for pair in pairs)
        in_colour = sum(lower.rank == card.rank + 1 and lower.is_red == card.is_red for lower, card in pairs)
        may_be_built = not backed and not twins and all(is_built(fan[::-1]) for fan in fans if len(fan) > 2)
        is_wide = len(self.heaps) >= COLUMNS - 1
        counts = [len(heap.faces) for heap in self.heaps]
        is_a_deal = len(counts) == COLUMNS <= sum(counts) <= COLUMNS + _JUST_PLAYED and counts.count(0) < 2
        return not self._is_one_deck and (
            backed > _KLONDIKE
            or [card.rank for card in cards] in ([KING] * _RUNS, [1] * _RUNS)
            or (is_wide and backed > 2 and bool(fanned_backs) and fanned_backs[-1] - fanned_backs[0] >= _KLONDIKE)
            or (is_a_deal and self._is_even and len(self.side.heaps) > COLUMNS and not self._has_other_faces)
            or (is_wide and disorder > 3 and (backed > 2 or twins > 0))
            or (len(fans) > 2 and disorder > 2 and twins >= max(2, len(cards) ** 2 / 600) and self._is_fanned_down)
            or (in_colour > 2 and 4 * in_colour > len(pairs) and not may_be_built and not _are_four_suits(fans))
        )

    @property
    def is_being_dealt(self) -> bool:
        """Squared backs are hidden as the faces come."""
        bare, most = sum(not heap.faces for heap in self.heaps), max(len(heap.faces) for heap in self.heaps)
        is_last_row = (
            len(self.heaps) == COLUMNS and most == 1 and not self._has_other_faces and (bare > 1 or self._is_even)
        )
        return is_last_row or sum(bool(heap.backs) for heap in self.heaps) >= COLUMNS - 1

    @property
    def _is_one_deck(self) -> bool:
        """Among so many cards of two decks, several would be twins."""
        names = [face.likeliest for heap in self.side.heaps for face in heap.faces if face.clarity > SURE]
        return len(set(names)) >= max(_MANY, len(names) - 1)

    @property
    def _is_even(self) -> bool:
        gaps = np.diff([heap.head[0] for heap in self.heaps])
        return bool(gaps.max() < 1.5 * gaps.min())

    @property
    def _has_other_faces(self) -> bool:
        return sum(bool(heap.faces) for heap in self.side.heaps) > len(self.heaps)

    @property
    def _is_fanned_down(self) -> bool:
        return all(heap.spread[0] < 1 for heap in self.heaps)


def shows_spider(spread: Spread, or_its_deal: bool = False) -> bool:
    row = _likeliest(spread)
    return row is not None and (row.is_spider or (or_its_deal and row.is_being_dealt))


def arrange(spread: Spread) -> Row:
    """Raises NoTableError where the cards make no game."""
    row = _likeliest(spread)
    if row is None or len(row.heaps) > COLUMNS + 1 or not any(heap.faces for heap in row.heaps):
        raise NoTableError
    if len(row.side.heaps) > len(row.heaps) + 13:  # five packets and eight runs
        raise NoTableError
    return row


def read_table(spread: Spread) -> Reading:
    return report(arrange(spread), spread)


def report(row: Row, spread: Spread) -> Reading:
    columns, to_frame = row.columns, row.side.to_frame
    fans = [faces_in(column) if column else [] for column in columns]
    laid = [column for column in columns if column]
    beneath = spread.find_beneath(to_frame, laid) if spread.find_beneath else None
    counts = _counts(row, beneath.backs if beneath else None)
    named = named_jointly([by_looks(fan, to_frame) for fan in fans])
    piles = tuple(
        Pile(faces, *count, as_point(project(to_frame, column.head))) if column else Pile()
        for column, faces, count in zip(columns, named, counts, strict=True)
    )
    aside = _others(row)
    faces_aside = sum(any(face.clarity > SURE for face in heap.faces) for heap in aside)
    reading = Reading(piles, sum(not heap.faces for heap in aside), faces_aside)
    adds_up = reading.adds_up
    steps = [b.centre[1] - a.centre[1] for fan in fans for a, b in pairwise(fan)]
    hides = any(may_hide_a_card(c, fan, row.side.cards) for c, fan in zip(columns, fans, strict=True) if c)
    is_uneven = bool(steps) and (min(steps) < _TIGHT or max(steps) > _ROOM * np.median(steps))
    found = {
        Flaw.CUT_OFF: not inside(project(to_frame, np.array([heap.centres[-1] for heap in laid])), spread.size).all(),
        Flaw.UNCLEAR_PILES: len(row.heaps) > COLUMNS or any(heap.spread[1] > 1 for heap in aside if heap.backs),
        Flaw.TIGHT: hides or is_uneven or bool(beneath and beneath.covered.max() > _COVERED),
        Flaw.NUMBERING: not (columns[0] and columns[-1]),
        Flaw.COUNTS: not adds_up and any(pile.down != 0 for pile in piles),
    }
    flaws = jokers(reading.faces) + [flaw for flaw, is_there in found.items() if is_there]
    sure = not flaws and not reading.doubts and adds_up
    flaws = flaws if sure else [*spread.find_flaws(), *flaws]
    return replace(reading, sure=sure, flaws=tuple(flaws), towards_player=as_point(downward(to_frame)))


def faces_in(column: Heap) -> list[FoundCard]:
    """Any card may lie on any other, so a clear one is never taken for print."""
    kept = column_faces(column)
    kept += [
        face for face in column.fanned if face.clarity > SURE and face.axis[1] > 0 and not any(face is k for k in kept)
    ]
    is_fanned = column.spread[1] > _FANNED
    return sorted(kept, key=lambda face: is_fanned * face.centre[1] + 0.08 * face.topmost)


def _counts(row: Row, by_pixels: Floats | None) -> list[Count]:
    """The deal may have begun from either side."""
    columns, cards = row.columns, row.side.cards
    free = [count.down or 0 for count in count_down(columns, [COUNTS] * COLUMNS, cards, by_pixels)]
    ways = (DEALT_DOWN, DEALT_DOWN[::-1])
    dealt = min(
        ways, key=lambda way: sum(count > most for count, most in zip(free, way, strict=True)) + (way != ways[0])
    )
    return count_down(columns, dealt, cards, by_pixels)


def _others(row: Row) -> list[Heap]:
    return [heap for heap in row.side.heaps if not any(heap is column for column in row.heaps)]


def _are_four_suits(fans: list[list[Card]]) -> bool:
    """As at the end of another game."""
    suits = [Counter(card.suit for card in fan).most_common(1)[0][0] for fan in fans if fan]
    return len(suits) == len(set(suits)) == 4


@lru_cache(1)  # a film asks about one picture several times
def _likeliest(spread: Spread) -> Row | None:
    rows = [_row(side) for side in sides(spread, rows=False)]
    return max(filter(None, rows), key=_merit, default=None)


def _row(side: Side) -> Row | None:
    """The stock and the runs that were taken off lie off the line of the columns' heads, or at an end of it."""
    heaps = [heap for heap in side.heaps if heap.backs or any(face.clarity > LEGIBLE / 2 for face in heap.faces)]
    heads = np.array([heap.head for heap in heaps]).reshape(-1, 2)
    weights = np.array([min(len(heap.fanned), 4) + bool(heap.backs) + 0.01 * heap.head[1] for heap in heaps])
    lines = [abs(heads[:, 1] - y - lean * (heads[:, 0] - x)) < IN_ROW for x, y in heads for lean in (0, -0.05, 0.05)]
    if not lines:
        return None
    row = [heap for heap, is_in in zip(heaps, max(lines, key=weights.dot), strict=True) if is_in]
    while len(row) > 1 and any(heap.faces for heap in row):
        ends = [end for end, inner in ((0, 1), (-1, -2)) if _is_a_stock(row[end], row[inner], len(row))]
        if not ends:
            break
        row.pop(ends[0])
    row = _with_lost_faces(row, heaps)
    faced = [heap for heap in row if heap.faces]  # among ten of those, other backs are only the cloth's pattern
    return Row(side, faced if len(faced) == COLUMNS else row)


def _with_lost_faces(row: list[Heap], heaps: list[Heap]) -> list[Heap]:
    """Where a column's backs are found only in part, or not at all, its faces seem to lie below the row."""
    if sum(bool(heap.backs) for heap in row) < _KLONDIKE:
        return row
    xs, ys = np.array([heap.head for heap in row]).T
    for heap in (heap for heap in heaps if heap.faces and not any(heap is column for column in row)):
        x, y = heap.head
        if 0 < y - np.interp(x, xs, ys) < _BACKS_REACH and xs[0] - _NEXT < x < xs[-1] + _NEXT:
            above = [column for column in row if abs(column.head[0] - x) < _IN_LINE]
            if not any(column.faces for column in above):
                whole = as_heap([card for part in (*above, heap) for card in part.backs + part.faces])
                row = [column for column in row if not any(column is part for part in above)] + [whole]
    return sorted(row, key=lambda heap: heap.head[0])


def _is_a_stock(end: Heap, neighbour: Heap, count: int) -> bool:
    return not end.faces and (
        count > COLUMNS or (end.spread[1] < _FANNED and abs(end.head[0] - neighbour.head[0]) > 1.8)
    )


def _merit(row: Row) -> float:
    """Faces lie on backs, and their far ends show."""
    backward = sum(face.axis[1] < 0 and not face.both_ends for heap in row.heaps for face in heap.faces)
    under = sum(
        np.sign(heap.faces[0].centre[1] - heap.backs[0].centre[1]) for heap in row.heaps if heap.backs and heap.faces
    )
    return float(len(row.heaps) + under - backward + 0.01 * downward(row.side.to_frame)[1])

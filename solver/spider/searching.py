"""The kernel's memory, and the way between its numbers and the rules' tables."""

from collections.abc import Iterable, Sequence
from functools import cache
from threading import local

import numpy as np
from numpy.typing import NDArray

from kabal.rules import DECK, Card
from kabal.rules.spider import COLUMNS, DEAL, Move, SpiderRules, Table
from kabal.solver.spider.kernel import search as kernel
from kabal.solver.spider.kernel.columns import QUEUED, ROWS, TALLIES, WINNER, stacked
from kabal.solver.spider.kernel.value import BELOW, CARD, DOWN, FIELDS, worth

Row = NDArray[np.int32]
_threads = local()


class Search:
    """It holds `size` positions, and as many columns. With the same limits, the answer is the same every time."""

    def __init__(self, size: int) -> None:
        self._rows = np.zeros((size + kernel.MOST_MOVES, kernel.WIDTH), np.int32)
        self._seen, self._queue = np.zeros(2 * size, np.int32), np.zeros(len(self._rows) + 1, np.int64)
        self._piles, self._slots = np.zeros((size, FIELDS), np.int32), np.zeros(2 * size, np.int32)
        self._tally, self._weights, self._stock = np.zeros(TALLIES, np.int64), np.zeros(0, np.int64), self._seen[:0]
        self.size, self._mode, self._used = size, kernel.PLAN, self._seen

    @classmethod
    def of_size(cls, size: int) -> "Search":
        """Each thread keeps its own."""
        searches: dict[int, Search] = vars(_threads).setdefault("searches", {})
        return searches.get(size) or searches.setdefault(size, cls(size))

    @property
    def positions(self) -> int:
        return int(self._tally[ROWS])

    @property
    def winner(self) -> int:
        return int(self._tally[WINNER])

    def load(self, table: Table, rules: SpiderRules, weights: Sequence[int]) -> Row:
        """Earlier rows are forgotten."""
        codes = _codes(rules)
        self._slots[:], self._tally[:], self._weights = 0, 0, np.array(weights, np.int64)
        self._stock, row = np.array([codes[card] for card in table.stock], np.int32), np.zeros(kernel.WIDTH, np.int32)
        for number, (down, up) in enumerate(table.columns):
            cards = np.array([codes[card] + DOWN for card in down] + [codes[card] for card in up], np.int32)
            row[number] = stacked(0, cards, self._piles, self._slots, self._tally, self._weights)
        return row

    def begin(self, row: Row, mode: int, most: int) -> None:
        """For at `most` so many positions."""
        self._mode, self._used = mode, self._seen[: 1 << (most + kernel.MOST_MOVES).bit_length() + 1]
        self._rows[0], self._rows[0, kernel.FROM :], self._used[:] = row, 0, 0
        self._tally[[ROWS, QUEUED, WINNER]] = 0, 0, -1

    def run(self, until: int) -> int:
        memory = self._rows, self._used, self._queue, self._piles, self._slots, self._tally
        return kernel.search(self._mode, self._stock, *memory, self._weights, min(until, self.size))

    def best_endings(self, count: int) -> list[tuple[int, int]]:
        """Each one's score and row."""
        scores = self._rows[: self.positions, kernel.ENDING]
        rows = np.argsort(-scores, kind="stable")[:count] if count > 1 else [scores.argmax()]
        return [(int(scores[row]), int(row)) for row in rows if scores[row] > kernel.NO_ENDING // 2]

    def worth(self) -> int:
        """Of the position that the search began from."""
        return worth(self._rows, 0, int(self._rows[0, kernel.RUNS]), False, self._piles, self._weights)

    def row(self, number: int) -> Row:
        return np.array(self._rows[number])

    def unnamed(self, row: Row) -> list[int]:
        """The columns whose last card is not known."""
        return [n for n, column in enumerate(row[:COLUMNS].tolist()) if column and not self._piles[column, CARD]]

    def named(self, row: Row, number: int, card: Card, rules: SpiderRules) -> Row:
        """With that card last in that column."""
        row, cards = row.copy(), np.array([_codes(rules)[card]], np.int32)
        row[number] = stacked(
            int(self._piles[row[number], BELOW]), cards, self._piles, self._slots, self._tally, self._weights
        )
        return row

    def way_to(self, row: int) -> list[int]:
        codes = []
        while row:
            row, code = self._rows[row, kernel.FROM : kernel.MOVE + 1].tolist()
            codes.append(code)
        return codes[::-1]


def spelled(table: Table, codes: Iterable[int], rules: SpiderRules) -> tuple[Move, ...]:
    moves = []
    for code in codes:
        count, source, target = code >> 8, code >> 4 & 15, code & 15
        assert max(source, target) < COLUMNS
        moves.append(Move(source, table.columns[source].up[-count], target) if count else DEAL)
        table = table.force(moves[-1], rules)
    return tuple(moves)


@cache
def _codes(rules: SpiderRules) -> dict[object, int]:
    return {None: 0} | {card: card.rank + 16 * rules.suit_of(card) for card in DECK}

"""Decides a table of all 52 cards."""

import math
import time
from collections.abc import Sequence
from functools import cache
from threading import local

import numpy as np

from kabal.rules import DECK
from kabal.rules.freecell import STANDARD, FreeCellRules, Move, Table
from kabal.solver.cache import note_compiled
from kabal.solver.freecell.kernel import search as kernel
from kabal.solver.freecell.kernel.position import CELL, CELLS, FOUNDATION, HEIGHTS, PLACES, TABLE, TOPS, WIDTH
from kabal.solver.freecell.kernel.value import WEIGHTS
from kabal.solver.solution import Solution

FEW_POSITIONS, MOST_POSITIONS = 1 << 15, 1 << 22  # the first fit the processor's cache, and the last take 420 MB
_SLICE = 8192  # nodes between looks at the clock, and at Ctrl-C
_NUMBERS = {card: 4 * (card.rank - 1) + "SCHD".index(card.suit) for card in DECK}
_MOVES = {number * PLACES + place: Move(card, place) for card, number in _NUMBERS.items() for place in range(PLACES)}
_threads = local()


class Solver:
    """Keeps its memory from table to table. With a limit on nodes alone, the answer is the same every time."""

    def __init__(self, positions: int, weights: Sequence[int] = WEIGHTS) -> None:
        self._rows, self._weights = np.zeros((positions, WIDTH), np.uint8), np.array(weights, np.int64)
        self._links, self._tally = np.zeros((positions, kernel.LINKS), np.int32), np.zeros(kernel.TALLIES, np.int32)
        slots, queue = np.zeros(2 * positions, np.int32), np.zeros(kernel.BUCKETS, np.int32)
        self._memory = self._rows, self._rows.view(np.int64), self._links, slots, queue, self._tally
        self._moves = np.zeros(positions + len(DECK), np.int32)

    def solve(
        self, table: Table, rules: FreeCellRules, deadline: float = math.inf, max_nodes: float = math.inf
    ) -> Solution[Move]:
        self._rows[kernel.GIVEN] = np.frombuffer(_encoded(table), np.uint8)
        kernel.begin(*self._memory)
        outcome, nodes = kernel.OPEN, 0
        while outcome == kernel.OPEN and nodes < max_nodes and time.monotonic() < deadline:
            until = int(min(nodes + _SLICE, max_nodes))
            outcome = kernel.search(*self._memory, self._moves, self._weights, rules.cells, until)
            nodes = int(self._tally[kernel.EXPANDED])
        if outcome != kernel.WON:
            return Solution(False if outcome == kernel.LOST else None, (), nodes)
        count = kernel.spell(self._rows, self._links, self._tally, self._moves)
        return Solution(True, tuple(map(_MOVES.__getitem__, self._moves[:count].tolist())), nodes)


def solve(
    table: Table, rules: FreeCellRules = STANDARD, deadline: float = math.inf, max_nodes: float = math.inf
) -> Solution[Move]:
    """The `deadline` is by `time.monotonic`."""
    solvers: dict[int, Solver] = vars(_threads).setdefault("solvers", {})
    for positions in (FEW_POSITIONS, MOST_POSITIONS):
        if positions not in solvers:
            solvers[positions] = Solver(positions)
        found = solvers[positions].solve(table, rules, deadline, max_nodes)
        if found.winnable is not None or found.nodes >= max_nodes or time.monotonic() >= deadline:
            break
    return found


@cache
def compile_now() -> None:
    """Or loads the kernel from the cache."""
    solve(Table(foundations=tuple(card for card in DECK if card.rank == 13)))
    note_compiled("freecell")


def _encoded(table: Table) -> bytearray:
    row = bytearray([FOUNDATION] * len(DECK) + [0] * (CELLS - len(DECK)) + [TABLE] * (WIDTH - CELLS))
    for number, column in enumerate(table.columns):
        holder = TABLE
        for card in map(_NUMBERS.__getitem__, column):
            row[card], holder = holder, card
        row[TOPS + number] = holder
    for number, card in enumerate(map(_NUMBERS.__getitem__, table.cells)):
        row[card], row[CELLS + number] = CELL, card
    for top in table.foundations:
        row[HEIGHTS + _NUMBERS[top] % 4] = top.rank
    return row

"""Decides a table whose cards are all known."""

import math
import time
from collections.abc import Sequence
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from threading import local

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import KING, Cards
from kabal.rules.pyramid import COVERS, PLACES, STANDARD, Move, PyramidRules, Table
from kabal.rules.pyramid.spelling import spelled
from kabal.solver.cache import note_compiled
from kabal.solver.pyramid.kernel import search as kernel
from kabal.solver.solution import Solution

FEW_POSITIONS, MOST_POSITIONS = 1 << 16, 1 << 24  # the first fit the processor's cache, and the last take 270 MB
_SLICE = 200_000  # nodes between looks at the clock, and at Ctrl-C
_ENOUGH_PASSES = 30  # for one removal in each
_threads = local()


@cache
def _beneath(place: int) -> int:
    """All that must go before it."""
    return reduce(or_, (_beneath(cover) | 1 << cover for cover in COVERS[place]), 0)


_COVERS = np.array([sum(1 << cover for cover in covers) for covers in COVERS])
_IN_LINE = np.zeros(kernel.SLOTS, np.int64)
_IN_LINE[:PLACES] = [_beneath(a) | sum(1 << b for b in range(PLACES) if _beneath(b) >> a & 1) for a in range(PLACES)]


class Solver:
    """Keeps its memory from table to table. With a limit on nodes alone, the answer is the same every time."""

    def __init__(self, positions: int) -> None:
        self._of_rank, self._partners = np.zeros(KING + 1, np.int64), np.zeros(kernel.SLOTS, np.int64)
        self._depths = np.zeros((kernel.DEEPEST + 1, kernel.DEPTH_FIELDS), np.int64)
        self._moves = np.zeros(((kernel.DEEPEST + 1) * kernel.MOST_MOVES, 3), np.int64)
        self._seen, self._tally = np.zeros((positions, 2), np.int64), np.zeros(kernel.TALLIES, np.int64)

    def search(self, table: Table, rules: PyramidRules, deadline: float, max_nodes: float) -> Solution[Move]:
        """Its moves are the removals alone, without the kings beside the pyramid: those are never in the way."""
        slots = _slots(table)
        ranks = np.array([card.rank if card else 0 for card in slots] + [0] * (kernel.SLOTS - len(slots)))
        left = sum(1 << slot for slot, card in enumerate(slots) if card and (slot < PLACES or card.rank < KING))
        passes = min(max(rules.passes - table.pass_number, 0) + 1, _ENOUGH_PASSES)
        needed = -1 if rules.clear_all else (1 << PLACES) - 1
        memory, tally = (self._of_rank, self._partners, self._depths), self._tally
        kernel.begin(left, len(table.waste) + 1, ranks, _IN_LINE, *memory, tally)
        outcome = kernel.OPEN
        while outcome == kernel.OPEN and tally[kernel.NODES] < max_nodes and time.monotonic() < deadline:
            until = int(min(tally[kernel.NODES] + _SLICE, max_nodes))
            outcome = kernel.search(ranks, _COVERS, *memory, self._moves, self._seen, tally, passes, needed, until)
        if outcome != kernel.WON:
            return Solution(False if outcome == kernel.LOST else None, (), int(tally[kernel.NODES]))
        sets = self._depths[: tally[kernel.DEPTH] + 1, kernel.LEFT].tolist()
        return Solution(True, tuple(_removal(slots, a ^ b) for a, b in pairwise(sets)), int(tally[kernel.NODES]))


def removals(
    table: Table, rules: PyramidRules, deadline: float = math.inf, max_nodes: float = math.inf
) -> Solution[Move]:
    """The `deadline` is by `time.monotonic`."""
    solvers: dict[int, Solver] = vars(_threads).setdefault("solvers", {})
    for positions in (FEW_POSITIONS, MOST_POSITIONS >> 4, MOST_POSITIONS):
        if positions not in solvers:
            solvers[positions] = Solver(positions)
        found = solvers[positions].search(table, rules, deadline, max_nodes)
        if found.winnable is not None or found.nodes >= max_nodes or time.monotonic() >= deadline:
            break
    return found


def solve(
    table: Table, rules: PyramidRules = STANDARD, deadline: float = math.inf, max_nodes: float = math.inf
) -> Solution[Move]:
    found = removals(table, rules, deadline, max_nodes)
    if not found.winnable:
        return found
    moves = spelled(table, found.moves, rules, [Move((card,)) for card in table.talon if card and card.rank == KING])
    assert moves is not None
    return Solution(True, moves, found.nodes)


@cache
def compile_now() -> None:
    """Or loads the kernel from the cache."""
    solve(Table.deal(DECK), max_nodes=10)
    note_compiled("pyramid")


def _slots(table: Table) -> Cards:
    """The turned card always has one, so that the waste's top is known without it."""
    return (
        *(held[0] if held else None for held in table.places),
        *table.waste,
        *(table.turned or [None]),
        *table.stock,
    )


def _removal(slots: Sequence[Card | None], bits: int) -> Move:
    ends = {bits.bit_length() - 1, (bits & -bits).bit_length() - 1}
    return Move.removing(*filter(None, (slots[slot] for slot in ends)))

"""Decides a table whose cards are all known.

A win is sought a stage at a time, from each dealt row to the next, from ever more starts. Only a search that takes in
every position can prove a loss, and that is seldom possible before the last rows.
"""

import math
import time
from collections.abc import Iterator
from functools import cache
from itertools import count

from kabal.rules import DECK
from kabal.rules.spider import COLUMNS, STANDARD, Move, SpiderRules, Table
from kabal.solver.cache import note_compiled
from kabal.solver.solution import Solution
from kabal.solver.spider.kernel import search as kernel
from kabal.solver.spider.searching import Search, spelled
from kabal.solver.spider.weights import WEIGHTS

_MEMORY = 1 << 21  # positions, in 280 MB
_SLICE = 20_000  # positions between looks at the clock, and at Ctrl-C
_EACH_START, _LAST_STAGE, _EACH_YIELDS = 6_000, 4, 6  # positions; times as many in the last stage; and new starts
_WIDEST = 11  # doublings

Progress = Iterator[tuple[bool | None, list[int]]]


def solve(
    table: Table, rules: SpiderRules = STANDARD, deadline: float = math.inf, max_nodes: float = math.inf
) -> Solution[Move]:
    """The `deadline` is by `time.monotonic`."""
    search, nodes = Search.of_size(_MEMORY), 0
    for doublings in range(_WIDEST):
        for way in (_whole, _by_stages):
            for winnable, codes in way(search, table, rules, 1 << doublings):
                nodes += min(search.positions, _SLICE)
                if winnable is not None or nodes >= max_nodes or time.monotonic() > deadline:
                    return Solution(winnable, spelled(table, codes, rules), nodes)
    return Solution(None, (), nodes)


@cache
def compile_now() -> None:
    """Or loads the kernel from the cache."""
    solve(Table.deal(DECK * 2), max_nodes=1)
    note_compiled("spider")


def _whole(search: Search, table: Table, rules: SpiderRules, effort: int) -> Progress:
    most = min(effort * _SLICE // (1 + len(table.stock) // COLUMNS), search.size)
    search.begin(search.load(table, rules, WEIGHTS[rules.suits]), kernel.WHOLE, most)
    for until in count(_SLICE, _SLICE):
        outcome = search.run(min(until, most))
        way = search.way_to(search.winner) if outcome == kernel.WON else []
        yield None if outcome == kernel.OPEN else outcome == kernel.WON, way
        if until >= most:
            return


def _by_stages(search: Search, table: Table, rules: SpiderRules, width: int) -> Progress:
    """With no row left to deal, the best endings so far are the next starts, for as long as they get better."""
    starts, best = [(0, search.load(table, rules, WEIGHTS[rules.suits]), list[int]())], -math.inf
    for rows_left in count(len(table.stock) // COLUMNS, -1):
        most, found = _EACH_START * (1 if rows_left > 0 else _LAST_STAGE), {}
        for _, row, codes in starts:
            search.begin(row, kernel.STAGE, most)
            if search.run(most) == kernel.WON:
                yield True, codes + search.way_to(search.winner)
            yield None, []
            for place, (score, end) in enumerate(search.best_endings(_EACH_YIELDS if rows_left > 0 else 1)):
                reached = search.row(end)
                found[reached[:COLUMNS].tobytes()] = score - 100 * place, reached, codes + search.way_to(end)
        starts = sorted(found.values(), key=lambda start: -start[0])[
            : width >> max(1 - rows_left, 0) * (rows_left <= 0) or 1
        ]
        if not starts or (rows_left <= 0 and starts[0][0] <= best):
            return
        best = starts[0][0] if rows_left <= 0 else best

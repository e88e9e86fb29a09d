"""Decides a table whose cards are all known."""

import time
from collections.abc import Callable, Collection
from functools import cached_property

from kabal.rules.klondike import STANDARD, Move, Rules, Table
from kabal.solver.klondike.encoding import Shortcut, encode
from kabal.solver.klondike.kernel.masks import ALL
from kabal.solver.klondike.kernel.nodes import EXPANDED, LINK, LINKS, WINNER, Nodes, make_nodes
from kabal.solver.klondike.kernel.position import Game, Position
from kabal.solver.klondike.kernel.search import LOST, OPEN, WON, begin, search
from kabal.solver.klondike.kernel.shortcuts import settle
from kabal.solver.klondike.routes import Routes, Step
from kabal.solver.klondike.spelling import spell
from kabal.solver.solution import Solution

MOST_POSITIONS = 1 << 23  # 640 MB
_SLICE = 4096  # nodes between looks at the clock, and at Ctrl-C
_LOOSEST = Rules(take_back=True)
_HASTES, _SHORTENING_NODES = (8, 16, 32), 2500
_UNHURRIED = tuple(set(Shortcut) - {Shortcut.CYCLE})


class Solver:
    """Keeps its memory from table to table. Every table must be whole, with every card named."""

    def __init__(self, positions: int = MOST_POSITIONS, shortcuts: Collection[Shortcut] = tuple(Shortcut)) -> None:
        self._nodes, self._shortcuts = make_nodes(positions), shortcuts

    @cached_property
    def _spare(self) -> Nodes:
        return make_nodes(max(len(self._nodes.rows) // 8, 1 << 12))

    def solve(
        self, table: Table, rules: Rules = STANDARD, seconds: float | None = None, max_nodes: int | None = None
    ) -> Solution[Move]:
        """With a limit on nodes alone, the answer is the same every time."""
        verdict = self.decide(table, rules, seconds, max_nodes)
        if not verdict.winnable:
            return verdict
        # Most of a line is drawing, so searches that count the draws find far shorter ones, where they succeed.
        game, start = encode(table, rules, [name for name in _UNHURRIED if name in self._shortcuts])
        for haste in _HASTES:
            begin(game, self._spare, start)
            if search(game, self._spare, _SHORTENING_NODES, haste) == WON:
                path = winning_path(self._spare)
                break
        else:
            (game, start), path = encode(table, rules, self._shortcuts), winning_path(self._nodes)
        return Solution(True, _spelled(table, rules, game, start, path), verdict.nodes)

    def decide(
        self, table: Table, rules: Rules = STANDARD, seconds: float | None = None, max_nodes: int | None = None
    ) -> Solution[Move]:
        """The verdict, without a line."""
        deadline = None if seconds is None else time.monotonic() + seconds
        game, start = encode(table, rules, self._shortcuts)
        begin(game, self._nodes, start)
        # What is lost under the loosest rules is lost under these, and far quicker to prove there.
        worth_loosening = rules.build == "down" and not (game["defer"] and game["fold"]) and bool(self._shortcuts)
        loose: Callable[[int], int] | None = None
        spent = 0
        while True:
            budget = _SLICE if max_nodes is None else min(_SLICE, max_nodes - spent)
            outcome = search(game, self._nodes, budget, 0)
            if outcome == OPEN and worth_loosening:
                loose = loose or self._loosened(table)
                hint = loose(budget)
                outcome, worth_loosening = LOST if hint == LOST else OPEN, hint == OPEN
            spent = int(self._nodes.counters[EXPANDED] + (self._spare.counters[EXPANDED] if loose else 0))
            spent_all = (max_nodes is not None and spent >= max_nodes) or (deadline and time.monotonic() > deadline)
            if outcome != OPEN or spent_all:
                return Solution({WON: True, LOST: False}.get(outcome), nodes=spent)

    def _loosened(self, table: Table) -> Callable[[int], int]:
        game, start = encode(table, _LOOSEST, self._shortcuts)
        begin(game, self._spare, start)
        return lambda budget: search(game, self._spare, budget, 0)


def path_to(nodes: Nodes, node: int) -> list[Position]:
    """From the search's root."""
    path = []
    while node:
        path.append(Position(*nodes.rows[node, :6].tolist()))
        node = int(nodes.rows[node, LINKS] & LINK)
    return path[::-1]


def winning_path(nodes: Nodes) -> list[Position]:
    return path_to(nodes, int(nodes.counters[WINNER]))


def _spelled(table: Table, rules: Rules, game: Game, at: Position, path: list[Position]) -> tuple[Move, ...]:
    routes, steps = Routes(game), list[Step]()
    for target in path[1:]:
        while (safe := routes.safe_steps(at)) and not safe[0].draws:
            steps.append(safe[0])
            at = safe[0].after
        steps += routes.route(at, target)
        at = steps[-1].after if steps else at
    while at.built != ALL:
        builds = (step for step in routes.steps(at) if step.after.built > at.built)
        steps.append(min((s for s in builds if settle(game, s.after).built == ALL), key=lambda step: step.draws))
        at = steps[-1].after
    return tuple(spell(table, rules, steps)[0])

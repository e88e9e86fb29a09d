"""Klondike, for the registry."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from kabal.answers import advice_answer
from kabal.errors import InputError
from kabal.games.kind import Hint
from kabal.rules import Card, Foul
from kabal.rules.klondike import STANDARD, STRICT, Move, Rules, Table, notation
from kabal.rules.klondike.typed import TYPING
from kabal.solver.klondike import advise, readiness
from kabal.solver.klondike.knowledge import fully_named
from kabal.solver.solution import Solution
from kabal.wording import Words, advising

if TYPE_CHECKING:
    from kabal.solver.klondike.exact import Solver


class Klondike:
    name, title, typing, has_a_stand_in = "klondike", "Klondike", TYPING, True
    presets: Mapping[str, Rules] = {"standard": STANDARD, "strict": STRICT}
    from_json = staticmethod(notation.from_json)
    is_ready, compile = staticmethod(readiness.is_ready), staticmethod(readiness.compile_now)

    def checked(self, table: Table) -> Table:
        return notation.check_count(notation.check_deck(table))

    def foul(self, table: Table, move: str, rules: Rules) -> Foul | None:
        return table.foul(Move.parse(move), rules)

    def solvable(self, table: Table, rules: Rules) -> Table:
        if (named := fully_named(table)) is None:
            raise InputError("not all known")
        return named

    def solve(self, table: Table, rules: Rules, seconds: float) -> Solution[Move]:
        return self._solver.solve(table, rules, seconds)

    def hint(
        self, words: Words, table: Table, rules: Rules, seconds: float | None, doubts: Collection[Card | None] = ()
    ) -> Hint:
        advice = advise(table, rules, seconds=seconds, wait=False)
        more = advising.next_steps(words, advice, table), advising.odds(words, advice)
        return Hint(advice_answer(words, advice, table, doubts), " ".join(filter(None, more)))

    @cached_property
    def _solver(self) -> "Solver":
        from kabal.solver.klondike.exact import Solver  # Numba is slow to import

        return Solver()

"""Klondike, for the registry."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kabal.answers import advice_answer
from kabal.errors import InputError
from kabal.games.kind import Hint
from kabal.referee.klondike import KlondikeJudgement
from kabal.referee.klondike.photo import judge_reading
from kabal.rules import Card, Foul
from kabal.rules.klondike import STANDARD, STRICT, Move, Rules, Table, notation
from kabal.rules.klondike.typed import TYPING
from kabal.solver.klondike import advise, readiness
from kabal.solver.klondike.knowledge import fully_named
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import Flaw
from kabal.vision.tracking.glare import burnt_out
from kabal.vision.tracking.thumbnails import thumbnail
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

    def shows(self, spread: Spread) -> bool:
        """It is what a table is taken for where no other game shows."""
        return False

    def read(self, picture: Image, spread: Spread, rules: Rules) -> Reading:
        reading = read_table(spread, rules)
        if all(column.faces for column in reading.columns) or not burnt_out(thumbnail(picture), spread, None).any():
            return reading
        return replace(reading, sure=False, flaws=tuple(dict.fromkeys((Flaw.GLARE, *reading.flaws))))

    def judge(self, reading: Reading, rules: Rules) -> KlondikeJudgement:
        return judge_reading(reading, rules)

    def table_of(self, reading: Reading) -> Table:
        return reading.table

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

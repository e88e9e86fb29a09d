"""Pyramid, for the registry. Its solver is imported late, since Numba is slow to import."""

import math
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.games.kind import Kind
from kabal.referee.pyramid.hindsight import with_hindsight
from kabal.referee.pyramid.umpire import PyramidUmpire
from kabal.referee.record import Record
from kabal.reviewing import Reviewer, honest_turns
from kabal.rules import Card, NotationError, Problem
from kabal.rules.cards import Cards
from kabal.rules.pyramid import STANDARD, STRICT, Move, PyramidRules, Table, notation
from kabal.solver.pyramid.advice import Advice, Reason
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.pyramid.places import PyramidLayout
from kabal.vision.layouts.pyramid.reading import Reading
from kabal.vision.layouts.pyramid.report import read_table, shows_pyramid
from kabal.vision.observation import Casting, Observation
from kabal.wording import Words, pyramid
from kabal.wording.hints import Hint

PyramidRecord = Record[Table, Move, PyramidRules]
_EACH_DEALING, _DEALINGS = 0.2, 40  # seconds, and their number in a review


class Pyramid(Kind[Table, Move, PyramidRules]):
    name, title, other_names, typing = "pyramid", "Pyramid", ("pyramide",), notation.TYPING
    presets: Mapping[str, PyramidRules] = {"standard": STANDARD, "strict": STRICT}
    from_json, parse_move = staticmethod(notation.from_json), staticmethod(Move.parse)

    def checked(self, table: Table, rules: PyramidRules) -> Table:
        if rules.passes and table.pass_number > rules.passes:
            raise NotationError(Problem.PASS, table.pass_number)
        return replace(notation.check_rows(notation.check_deck(table)), clear_all=rules.clear_all)

    def dealt(self, deck: Sequence[Card], rules: PyramidRules) -> Table:
        return Table.deal(deck, rules)

    def unseen(self, table: Table, rules: PyramidRules) -> list[Card]:
        return table.unseen_cards()

    def filled(self, table: Table, names: Sequence[Card]) -> Table:
        return table.filled(names)

    def talon(self, table: Table, rules: PyramidRules) -> Cards:
        return table.talon

    def shows(self, spread: Spread, in_a_film: bool = False) -> bool:
        return shows_pyramid(spread, or_its_end=not in_a_film)

    def read(self, spread: Spread, rules: PyramidRules, picture: Image | None = None) -> Reading:
        return replace(read_table(spread), clear_all=rules.clear_all)

    def table_of(self, reading: Reading) -> Table:
        return reading.table

    def layout(self, rules: PyramidRules) -> PyramidLayout:
        return PyramidLayout()

    def umpire(self, record: PyramidRecord, film: bool, saved: Mapping[str, Any] | None) -> PyramidUmpire:
        return PyramidUmpire(record, film, saved)

    def reading_of(self, observation: Observation, casting: Casting) -> Reading:
        return Reading.of([pile for pile, _ in observation.piles], casting)

    def compile(self) -> None:
        from kabal.solver.pyramid.exact import compile_now

        compile_now()

    def solvable(self, table: Table, rules: PyramidRules) -> Table:
        if (named := table.fully_named()) is None:
            raise InputError("not all known")
        return named

    def solve(self, table: Table, rules: PyramidRules, seconds: float) -> Solution[Move]:
        from kabal.solver.pyramid.exact import solve

        return solve(table, rules, time.monotonic() + seconds)

    def advise(
        self, table: Table, rules: PyramidRules, seconds: float | None = None, is_stale: Callable[[], bool] = bool
    ) -> Advice:
        from kabal.solver.pyramid.hints import advise

        self.compile()
        return advise(table, rules, math.inf if seconds is None else time.monotonic() + seconds)

    def stand_in(self, table: Table, rules: PyramidRules) -> Advice:
        return Advice(Reason.COMPILING)

    def worded(self, words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Hint:
        return pyramid.hint(words, advice, table, doubts)

    def chance(self, table: Table, rules: PyramidRules) -> float | None:
        return self.advise(table, rules).chance

    def _review(self, words: Words, record: PyramidRecord, hidden: str) -> Answer:
        """`hidden` is the stock's cards that were never turned, from its top."""
        assert record.table
        tables = with_hindsight([*(turn.before for turn in honest_turns(record)), record.table])
        if hidden.strip():
            typed = self.typing.read(f"stock: {hidden.rpartition(':')[2]}", self.from_json).stock
            tables = [notation.check_deck(table.filled(filter(None, typed))) for table in tables]
        reviewer = Reviewer(self, words, record)
        return reviewer.by_chance(tables, tables[-1].unseen_cards(), _EACH_DEALING, _DEALINGS)

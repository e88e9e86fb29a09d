"""Klondike, for the registry. Its solver is imported late, since Numba is slow to import."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.games.kind import APP, Kind
from kabal.referee.klondike import KlondikeJudgement, KlondikeRecord
from kabal.referee.klondike.photo import judge_reading
from kabal.referee.klondike.umpire import KlondikeUmpire
from kabal.reviewing import review_answer
from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.rules.klondike import COLUMNS, STANDARD, STRICT, Move, Rules, Table, notation
from kabal.rules.klondike.typed import TYPING
from kabal.solver.klondike import Advice, advise, heuristic, readiness
from kabal.solver.klondike.knowledge import fully_named, unnamed_cards, with_names
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.piles import pile_up
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.klondike.places import KlondikeLayout
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import Casting, Flaw, Observation
from kabal.vision.tracking.glare import burnt_out
from kabal.vision.tracking.thumbnails import thumbnail
from kabal.wording import Words, advising
from kabal.wording.hints import Hint

if TYPE_CHECKING:
    from kabal.solver.klondike.exact import Solver


class Klondike(Kind[Table, Move, Rules]):
    name, title, typing, has_a_stand_in = "klondike", "Klondike", TYPING, True
    presets: Mapping[str, Rules] = {"standard": STANDARD, "strict": STRICT}
    from_json, parse_move = staticmethod(notation.from_json), staticmethod(Move.parse)
    is_ready, compile = staticmethod(readiness.is_ready), staticmethod(readiness.compile_now)

    @property
    def demo(self) -> Path:
        return APP / "demo.mp4"

    def checked(self, table: Table, rules: Rules) -> Table:
        return notation.check_count(notation.check_deck(table))

    def dealt(self, deck: Sequence[Card], rules: Rules) -> Table:
        places = [(column, row) for row in range(COLUMNS) for column in range(row, COLUMNS)]
        return Table.deal([*(deck[places.index(place)] for place in sorted(places)), *deck[len(places) :]])

    def unseen(self, table: Table, rules: Rules) -> list[Card]:
        return unnamed_cards(table)

    def filled(self, table: Table, names: Sequence[Card]) -> Table:
        return with_names(table, iter(names))

    def talon(self, table: Table, rules: Rules) -> Cards:
        is_in_reach = rules.draw == 1 and not rules.passes and not rules.table_first
        return table.waste + table.stock if isinstance(table.stock, tuple) and not is_in_reach else ()

    def shows(self, spread: Spread, in_a_film: bool = False) -> bool:
        """It is also what a table is taken for where no other game shows."""
        heaps = pile_up([card for card in spread.cards if card.is_there]) if in_a_film else []
        return sum(bool(heap.backs and heap.faces) for heap in heaps) > 2

    def read(self, spread: Spread, rules: Rules, picture: Image | None = None) -> Reading:
        reading = read_table(spread, rules)

        is_whole = all(column.faces for column in reading.columns)
        if picture is None or is_whole or not burnt_out(thumbnail(picture), spread, None).any():
            return reading
        return replace(reading, sure=False, flaws=tuple(dict.fromkeys((Flaw.GLARE, *reading.flaws))))

    def judge(self, reading: Reading, rules: Rules) -> KlondikeJudgement:
        return judge_reading(reading, rules)

    def table_of(self, reading: Reading) -> Table:
        return reading.table

    def layout(self, rules: Rules) -> KlondikeLayout:
        return KlondikeLayout(rules)

    def umpire(self, record: KlondikeRecord, film: bool, saved: Mapping[str, Any] | None) -> KlondikeUmpire:
        return KlondikeUmpire(record, film, saved)

    def reading_of(self, observation: Observation, casting: Casting) -> Reading:
        return Reading.of([pile for pile, _ in observation.piles], casting)

    def solvable(self, table: Table, rules: Rules) -> Table:
        if (named := fully_named(table)) is None:
            raise InputError("not all known")
        return named

    def solve(self, table: Table, rules: Rules, seconds: float) -> Solution[Move]:
        return self._solver.solve(table, rules, seconds)

    def advise(
        self, table: Table, rules: Rules, seconds: float | None = None, is_stale: Callable[[], bool] = bool
    ) -> Advice:
        return advise(table, rules, seconds=seconds, wait=False, is_stale=is_stale)

    def stand_in(self, table: Table, rules: Rules) -> Advice:
        return heuristic.advise(table, rules)

    def worded(self, words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Hint:
        return advising.hint(words, advice, table, doubts)

    def chance(self, table: Table, rules: Rules) -> float | None:
        return advise(table, rules).chance

    def _review(self, words: Words, record: KlondikeRecord, hidden: str) -> Answer:
        return review_answer(words, record, hidden)

    @cached_property
    def _solver(self) -> "Solver":
        from kabal.solver.klondike.exact import Solver

        return Solver()

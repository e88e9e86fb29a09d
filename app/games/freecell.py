"""FreeCell, for the registry. Its solver is imported late, since Numba is slow to import."""

import math
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.games.finish import read_finish
from kabal.games.kind import Kind
from kabal.referee.freecell.umpire import FreeCellUmpire
from kabal.referee.record import Record
from kabal.reviewing import Reviewer, honest_turns
from kabal.rules import DECK, Card, NotationError, Problem
from kabal.rules.freecell import STANDARD, FreeCellRules, Move, Table, notation
from kabal.rules.freecell.moves import CELL
from kabal.solver.freecell.advice import Advice, Reason
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.freecell.places import FreeCellLayout
from kabal.vision.layouts.freecell.reading import Reading
from kabal.vision.layouts.freecell.report import read_table, shows_freecell
from kabal.vision.observation import Casting, Observation
from kabal.wording import Words, freecell
from kabal.wording.hints import Hint

FreeCellRecord = Record[Table, Move, FreeCellRules]
_A_GLANCE = 0.1  # seconds
_WORTH_NAMING = 8  # cards that were left out


class FreeCell(Kind[Table, Move, FreeCellRules]):
    name, title, typing = "freecell", "FreeCell", notation.TYPING
    other_names = ("free cell",)
    presets: Mapping[str, FreeCellRules] = {"standard": STANDARD}
    finishes_as_klondike = True
    from_json, parse_move = staticmethod(notation.from_json), staticmethod(Move.parse)

    def checked(self, table: Table, rules: FreeCellRules) -> Table:
        return notation.check_deck(table)

    def card_left_in_place(self, table: Table, move: Move) -> Card | None:
        return move.card if move.place == (CELL if move.card in table.cells else table.column_of(move.card)) else None

    def dealt(self, deck: Sequence[Card], rules: FreeCellRules) -> Table:
        return Table.deal(deck)

    def unseen(self, table: Table, rules: FreeCellRules) -> list[Card]:
        return []

    def filled(self, table: Table, names: Sequence[Card]) -> Table:
        return table

    def shows(self, spread: Spread, in_a_film: bool = False) -> bool:
        return shows_freecell(spread, or_its_deal=in_a_film)

    def read(self, spread: Spread, rules: FreeCellRules, picture: Image | None = None) -> Reading:
        return read_finish(spread) or read_table(spread)

    def may_be_another(self, reading: Reading) -> bool:
        """A slip gets the colour or the rank right, or the rank nearly."""
        table = reading.table
        misfits = [(a, b) for column in table.columns for a, b in pairwise(column) if not b.fits_on(a)]
        are_slips = all(
            a.rank - b.rank == 1 or (a.is_red != b.is_red and 0 <= a.rank - b.rank <= 3) for a, b in misfits
        )
        return not all(table.columns) and len(table.cells) <= 1 and len(misfits) <= 2 and are_slips

    def table_of(self, reading: Reading) -> Table:
        if reading.ninth.faces:
            raise InputError("nine columns")
        if not (table := reading.table).is_whole:
            card, *others = table.missing_cards() or DECK
            raise InputError("not all read") if others else InputError("one card missing", card=card)
        return table

    def layout(self, rules: FreeCellRules) -> FreeCellLayout:
        return FreeCellLayout()

    def umpire(self, record: FreeCellRecord, film: bool, saved: Mapping[str, Any] | None) -> FreeCellUmpire:
        return FreeCellUmpire(record, film, saved)

    def reading_of(self, observation: Observation, casting: Casting) -> Reading:
        return Reading.of([pile for pile, _ in observation.piles], casting)

    def compile(self) -> None:
        from kabal.solver.freecell.exact import compile_now

        compile_now()

    def solvable(self, table: Table, rules: FreeCellRules) -> Table:
        if 0 < len(missing := table.missing_cards()) <= _WORTH_NAMING:
            raise InputError("left out", cards=missing)
        if not table.is_whole:
            raise NotationError(Problem.TOO_FEW, len(table.loose_cards()) + len(table.built_cards()))
        if len(table.cells) > rules.cells:
            raise InputError("too many in cells", count=len(table.cells), cells=rules.cells)
        return table

    advisable = solvable

    def solve(self, table: Table, rules: FreeCellRules, seconds: float) -> Solution[Move]:
        from kabal.solver.freecell.exact import solve

        is_sound = table.is_whole and len(table.cells) <= rules.cells
        return solve(table, rules, time.monotonic() + seconds) if is_sound else Solution(None)

    def advise(
        self, table: Table, rules: FreeCellRules, seconds: float | None = None, is_stale: Callable[[], bool] = bool
    ) -> Advice:
        from kabal.solver.freecell.hints import advise

        if not table.is_whole or len(table.cells) > rules.cells:
            return Advice(Reason.UNSOUND)
        self.compile()
        return advise(table, rules, math.inf if seconds is None else time.monotonic() + seconds)

    def stand_in(self, table: Table, rules: FreeCellRules) -> Advice:
        return Advice(Reason.COMPILING)

    def worded(self, words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Hint:
        return freecell.hint(words, advice, table, doubts)

    def chance(self, table: Table, rules: FreeCellRules) -> float | None:
        winnable = self.solve(table, rules, _A_GLANCE).winnable
        return None if winnable is None else float(winnable)

    def _review(self, words: Words, record: FreeCellRecord, hidden: str) -> Answer:
        tables = [*(turn.before for turn in honest_turns(record)), *filter(None, [record.table])]
        reviewer, last = Reviewer(self, words, record), tables[-1]
        if not last.is_whole or len(last.cells) > record.rules.cells:
            return reviewer.silence("verdict.broken" if record.standing else "review.too little")
        return reviewer.exactly(tables)

"""Coaches the camera's aim, and says when the table reads well enough to begin."""

from collections.abc import Iterator
from itertools import zip_longest

from kabal.page.games import SHOWINGS
from kabal.page.resuming import Left
from kabal.page.stages import Remark
from kabal.rules.freecell import Table
from kabal.rules.freecell.deals import numbered
from kabal.rules.game import AnyTable
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Flaw

_SURE_FOR, _FLAWLESS_FOR = 0.25, 2.5  # seconds
_GOOD = Remark("aim.good")


class AimCoach:
    def __init__(self, given_up: Left | None = None) -> None:
        self.advice, self._given_up = Remark("aim.no table"), given_up
        self.number: int | None = None  # of the FreeCell deal that is to be laid
        self.promised: AnyTable | None = None  # the deal that a cut should lead to
        self._good_since: float | None = None

    @property
    def wanted(self) -> Table | None:
        return numbered(self.number) if self.number else None

    def is_ready(self, reading: AnyReading | None, is_being_dealt: bool, hand_in_view: bool, time: float) -> bool:
        if reading is None:
            self.advice = Remark("aim.dealing" if is_being_dealt else "aim.no table")
        elif reading.table.is_won or (self._given_up and not self.number and self._given_up.lies_as(reading.table)):
            self.advice = Remark("aim.gather")
        else:
            self.advice = Remark("aim.hands") if hand_in_view else next(self._faults(reading), _GOOD)
        if reading is None or self.advice != _GOOD:
            self._good_since = None
            return False
        self._good_since = time if self._good_since is None else self._good_since
        return time - self._good_since >= (_SURE_FOR if reading.sure else _FLAWLESS_FOR)

    def on_beginning(self, table: AnyTable) -> list[Remark]:
        if self.promised:
            lying = SHOWINGS[table.game].lying
            is_so = table.game == self.promised.game and lying(table) == lying(self.promised)
            return [Remark("page.can be won" if is_so else "page.another deal")]
        return [Remark("page.dealt rightly", {"number": self.number})] * (table == self.wanted)

    def _faults(self, reading: AnyReading) -> Iterator[Remark]:
        table, wanted = reading.table, self.wanted
        is_half_dealt = SHOWINGS[table.game].is_half_dealt(reading)
        flaws = set(reading.flaws) - {Flaw.NUMBERING, Flaw.COVERED, Flaw.COUNTS}  # which no aim can mend
        yield from (
            Remark(f"flaw.{f}") for f in reading.flaws if f in flaws and not (is_half_dealt and f == Flaw.TIGHT)
        )
        if wanted and isinstance(table, Table):
            yield from _differences(table, wanted)
        if is_half_dealt:
            yield Remark("aim.dealing")


def _differences(table: Table, wanted: Table) -> Iterator[Remark]:
    for column, pair in enumerate(zip(table.columns, wanted.columns, strict=True), 1):
        for depth, (laid, card) in enumerate(zip_longest(*pair), 1):
            if laid != card:
                phrase = "aim.other card" if card else "aim.card too many"
                yield Remark(phrase, {"column": column, "depth": depth, "card": card})

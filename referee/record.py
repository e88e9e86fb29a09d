"""A game's events, replayed by the rules alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from kabal.referee.events import Event, Kind
from kabal.rules import Foul, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import Move, Rules, Table

_LOOSENED: dict[Rule, dict[str, Any]] = {
    Rule.PASSES: {"passes": None},
    Rule.TAKE_BACK: {"take_back": True},
    Rule.UNDO: {"undo": True},
    Rule.TABLE_FIRST: {"table_first": False},
}


@dataclass(frozen=True)
class Played:
    """A move or a foul, with the tables around it, so that it can be put back."""

    number: int  # of the move, from 1
    before: Table
    after: Table
    move: Move | None
    foul: Foul | None = None


class Record:
    def __init__(self, rules: Rules, events: Iterable[Event] = ()) -> None:
        self.rules = rules
        self._begin()
        for event in events:
            self.add(event)

    def _begin(self) -> None:
        self.events: list[Event] = []
        self.table: Table | None = None
        self.from_deal = False
        self.moves = 0
        self.played: list[Played] = []  # since the last gap, less what was put back
        self.standing: list[Played] = []
        self.mended: list[Played] = []
        self.retracted: list[Foul] = []
        self.house_rules: list[Rule] = []
        self.waived: set[Rule] = set()  # house rules for which there is no setting
        self.unseen: list[int] = []  # numbers of the moves after which something was not seen

    @property
    def is_whole(self) -> bool:
        """Whether all was seen, from the deal on."""
        return self.from_deal and not self.unseen

    def add(self, event: Event) -> None:
        if event.new_game:
            self._begin()
        before, after = self.table, event.table or self.table
        self.events.append(event)
        self.table = after
        if after is None:
            return
        if before is None:
            self.from_deal = event.kind == Kind.TABLE and is_dealt(after)
        elif event.kind in (Kind.GAP, Kind.TABLE):
            self.played.clear()
            self._mark_unseen()
        elif event.kind == Kind.MOVE and event.move:
            self._replay(before, event.move, after)
        elif event.kind == Kind.FOUL:
            self.standing.append(Played(self.moves + 1, before, after, event.move, event.foul))
            self.played += self.standing[-1:]
        elif event.kind == Kind.MENDED:
            self.mended += [entry for entry in self.standing if entry.foul == event.foul]
            self.standing = [entry for entry in self.standing if entry.foul != event.foul]
            self.played = [entry for entry in self.played if entry.foul != event.foul]
        elif event.kind in (Kind.RETRACTED, Kind.ALLOWED) and event.foul:
            self._excuse(event.kind, event.foul)
        elif event.kind == Kind.UNDO:
            undone = [number for number, entry in enumerate(self.played) if entry.move == event.move]
            del self.played[undone[-1] if undone else len(self.played) :]
        elif event.kind != Kind.CORRECTION and not _agrees(before, after):
            self._mark_unseen()
        if event.unseen:
            self._mark_unseen()

    def _replay(self, before: Table, move: Move, after: Table) -> None:
        self.moves += 1
        self.played.append(Played(self.moves, before, after, move, before.foul(move, self.rules)))
        if self.played[-1].foul:
            self.standing.append(self.played[-1])
        elif not _agrees(before.force(move, self.rules), after):
            self._mark_unseen()

    def _excuse(self, kind: Kind, foul: Foul) -> None:
        def is_meant(entry: Played) -> bool:
            return bool(entry.foul and (entry.foul == foul or (kind == Kind.ALLOWED and entry.foul.rule == foul.rule)))

        self.standing = [entry for entry in self.standing if not is_meant(entry)]
        self.played = [entry for entry in self.played if not is_meant(entry)]
        if kind == Kind.RETRACTED:
            self.retracted.append(foul)
            return
        self.house_rules.append(foul.rule)
        if foul.rule == Rule.RUN and len(foul.cards) == 1:
            self.rules = replace(self.rules, whole_runs=False)
        elif foul.rule in _LOOSENED:
            self.rules = replace(self.rules, **_LOOSENED[foul.rule])
        else:
            self.waived.add(foul.rule)

    def _mark_unseen(self) -> None:
        if self.moves not in self.unseen:
            self.unseen.append(self.moves)


def is_dealt(table: Table) -> bool:
    """Whether it is a fresh deal, from which nothing has been drawn."""
    shapes = [(len(down or ()), len(up)) for down, up in table.columns]
    return sorted(shapes) == [(n, 1) for n in range(7)] and not table.foundations and not table.waste


def _agrees(expected: Table, told: Table) -> bool:
    """The same position, though `told` may name cards that were unknown."""

    def alike(first: object, second: object) -> bool:
        if not isinstance(first, tuple) or not isinstance(second, tuple):
            return True
        return len(first) == len(second) and all(a in (None, b) for a, b in zip(first, second, strict=True))

    piles = [pair for a, b in zip(expected.columns, told.columns, strict=True) for pair in zip(a, b, strict=True)]
    return (
        expected.foundations == told.foundations
        and expected.pass_number == told.pass_number
        and all(alike(*pair) for pair in [*piles, (expected.waste, told.waste), (expected.stock, told.stock)])
    )

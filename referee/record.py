"""A game's events, replayed by the rules alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from kabal.referee.events import (
    Allowed,
    Answered,
    Asked,
    Corrected,
    Event,
    Fouled,
    Found,
    Gap,
    Mended,
    Moved,
    Retracted,
    Stuck,
    Turned,
    Undone,
    Won,
    table_of,
)
from kabal.referee.proof import Proof
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import AnyTable, M, R, T


@dataclass(eq=False)
class Played(Generic[T, M]):
    """A move or a foul, with the tables around it, so that it can be put back. Later events may revise it."""

    number: int  # of the move, from 1
    place: int  # of its event in the record
    before: T
    after: T
    move: M | None
    foul: Foul | None = None
    excused: bool = False  # it was called a foul, and was none

    def rename(self, names: Mapping[Card, Card]) -> None:
        self.before, self.after = self.before.renamed(names), self.after.renamed(names)
        self.move, self.foul = (
            self.move and self.move.renamed(names),
            self.foul and _renamed(self.foul, names, self.after),
        )


@dataclass(eq=False)
class Question(Generic[M]):
    foul: Foul
    move: M | None
    number: int  # of the move that it came at
    honest: bool | None = None  # the answer


class Record(Generic[T, M, R]):
    def __init__(self, rules: R, events: Iterable[Event[T, M]] = ()) -> None:
        self.rules = rules
        self.events: list[Event[T, M]] = []
        self.table: T | None = None
        self.deal: T | None = None  # as it was first seen; None for a game that was joined late
        self.moves = 0
        self.played: list[Played[T, M]] = []  # since the last gap, less what was put back
        self.standing: list[Played[T, M]] = []
        self.mended: list[Played[T, M]] = []
        self.questions: list[Question[M]] = []
        self.retracted: list[Foul] = []  # by the player's word
        self.house_rules: list[Rule] = []
        self.waived: set[Rule] = set()  # house rules for which there is no setting
        self.unseen: list[int] = []  # numbers of the moves after which something was not seen
        self.won: Won[T, M] | None = None
        self._is_only_swept = False  # nothing is unseen after the last move, but the end of a certain win
        for event in events:
            self.add(event)

    @property
    def is_won(self) -> bool:
        return bool(self.table and (self.table.is_won or (self.won and self.won.unseen)))

    @property
    def is_stuck(self) -> bool:
        """Whether that has been said, and no card has moved since."""
        for event in reversed(self.events):
            if isinstance(event, Stuck | Undone) or (isinstance(event, Moved) and event.move.card):
                return isinstance(event, Stuck)
        return False

    @property
    def is_a_second_try(self) -> bool:
        return any(isinstance(event, Found) and event.again for event in self.events[:1])

    @property
    def has_begun(self) -> bool:
        return bool(self.moves) or any(entry.move for entry in self.played)

    @property
    def is_whole(self) -> bool:
        """Whether all was seen, from the deal on."""
        return self.deal is not None and not self.unseen

    @property
    def open_questions(self) -> list[Question[M]]:
        return [question for question in self.questions if question.honest is None]

    @property
    def proof(self) -> Proof[T, M] | None:
        """The win's proof, if it is of this very game, and holds."""
        proof = self.won and self.won.proof
        if not proof or not self.deal or not self.deal.shows_as(proof.deal):
            return None
        told = [entry.before.gist_of(entry.move) for entry in self.played if entry.move and entry.move.card]
        return proof if proof.wins(self.rules) and proof.holds(told, self.rules) else None

    def add(self, event: Event[T, M]) -> None:
        before, after = self.table, table_of(event) or self.table
        self.events.append(event)
        self.table = after
        if after is None:
            return
        if before is None:
            self.deal = after if isinstance(event, Found) and after.is_dealt else None
        else:
            self._follow(event, before, after)
        if event.unseen:
            is_only_swept = isinstance(event, Won) and self.moves not in self.unseen
            self._mark_unseen()
            self._is_only_swept = is_only_swept

    def _follow(self, event: Event[T, M], before: T, after: T) -> None:
        match event:
            case Found() | Gap():
                self.played.clear()
                self._mark_unseen()
            case Moved():
                self._replay(before, event.move, after)
            case Undone():
                self._undo(event.move)
                self.won = None if before.is_won else self.won
            case Fouled():
                self._call(event, before, after)
            case Asked():
                self.questions.append(Question(event.foul, event.move, self.moves + 1))
                self.played += [self._entry(before, after, event.move)] * bool(event.table and event.move)
            case Answered():
                for question in (question for question in self.open_questions if question.foul == event.foul):
                    question.honest = event.honest
            case Mended():
                self._mend(event.foul)
                self.won = None if before.is_won and not after.is_won else self.won
            case Retracted():
                self._retract(event)
            case Allowed():
                self._allow(event.foul)
            case Corrected():
                self._rename(event.names, after)
            case Turned() if not before.admits(after):
                self._mark_unseen()
            case Won():
                self.won = event
        if isinstance(event, Mended | Corrected) and not self.moves and after.is_dealt and not self.played:
            self.deal, self.unseen = after, []

    def _entry(self, before: T, after: T, move: M | None, foul: Foul | None = None) -> Played[T, M]:
        return Played(self.moves + 1, len(self.events) - 1, before, after, move, foul)

    def _replay(self, before: T, move: M, after: T) -> None:
        if self._is_only_swept:  # the cards were only covered
            self.unseen, self._is_only_swept = self.unseen[:-1], False
        if self.played and self.played[-1].excused and self.played[-1].move == move:
            self.played.pop()
        foul = before.foul(move, self.rules)
        # What follows from a foul that stands, or is in question, is not another.
        unsettled = {entry.foul.rule for entry in self.standing if entry.foul}
        unsettled |= {question.foul.rule for question in self.questions} | {foul.rule for foul in self.retracted}
        foul = None if foul and foul.rule in unsettled | self.waived else foul
        self.played.append(self._entry(before, after, move, foul))
        self.moves, self.won = self.moves + 1, None
        if foul:
            self.standing.append(self.played[-1])
        elif not before.force(move, self.rules).admits(after):
            self._mark_unseen()

    def _undo(self, move: M) -> None:
        if entry := self._latest(move):
            self.played.remove(entry)
        self.questions = [q for q in self.questions if q.honest is not None or q.move != move]

    def _call(self, event: Fouled[T, M], before: T, after: T) -> None:
        entry = self._latest(event.move) if event.move and not event.table else None
        if entry:
            entry.foul, entry.excused = event.foul, False
        else:
            self.played.append(entry := self._entry(before, after, event.move, event.foul))
        self.standing.append(entry)
        self._withdraw_question(event.foul)

    def _mend(self, foul: Foul) -> None:
        mended = [entry for entry in self.standing if entry.foul == foul]
        self.mended += mended
        self._withdraw_question(foul)
        self.standing = [entry for entry in self.standing if entry not in mended]
        self.played = [entry for entry in self.played if entry not in mended]

    def _withdraw_question(self, foul: Foul) -> None:
        self.questions = [q for q in self.questions if q.honest is not None or q.foul != foul]

    def _retract(self, event: Retracted[T]) -> None:
        meant = [entry for entry in self.standing if entry.foul == event.foul]
        self._excuse(meant)
        self._withdraw_question(event.foul)
        if event.table:
            self.played = [entry for entry in self.played if entry not in meant]
        self.retracted += [event.foul] * event.unseen

    def _allow(self, foul: Foul) -> None:
        meant = [entry for entry in self.standing if entry.foul and entry.foul.rule == foul.rule]
        self._excuse(meant)
        self.house_rules.append(foul.rule)
        if foul.rule == Rule.UNDO:
            self.played = [entry for entry in self.played if entry not in meant]
            for move in filter(None, (entry.move for entry in meant)):
                self._undo(move)
        if looser := self.rules.allowing(foul):
            self.rules = looser
        else:
            self.waived.add(foul.rule)

    def _excuse(self, entries: list[Played[T, M]]) -> None:
        self.standing = [entry for entry in self.standing if entry not in entries]
        self.played = [entry for entry in self.played if entry.move or entry not in entries]
        for entry in entries:
            entry.foul, entry.excused = None, True

    def _rename(self, names: Mapping[Card, Card], table: T) -> None:
        if not names:
            return
        self.deal = self.deal and self.deal.renamed(names)
        for entry in {*self.played, *self.standing, *self.mended}:
            entry.rename(names)
        for question in self.questions:
            question.foul = _renamed(question.foul, names, table)
            question.move = question.move and question.move.renamed(names)

    def _latest(self, move: M) -> Played[T, M] | None:
        return next((entry for entry in reversed(self.played) if entry.move == move and not entry.foul), None)

    def _mark_unseen(self) -> None:
        self._is_only_swept = False
        if self.moves not in self.unseen:
            self.unseen.append(self.moves)


def _renamed(foul: Foul, names: Mapping[Card, Card], table: AnyTable) -> Foul:
    """Twins keep the name that they show, whichever of them goes under another."""
    return foul if foul.rule == Rule.DUPLICATE and not table.holds_twins else foul.renamed(names)


AnyRecord = Record[Any, Any, Any]

"""How games begin and end at one table. The rules apply only in play."""

from dataclasses import replace
from enum import StrEnum, auto
from itertools import islice
from typing import Generic

from kabal.referee.events import Corrected, Event, Fouled, Found, Mended, Retracted, Turned, Won
from kabal.referee.patience import Patience
from kabal.referee.record import Record
from kabal.referee.scribe import Scribe
from kabal.referee.umpire import Opening, Progress
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import M, R, T

# Seconds, in a film.
_UNDER_WAY_LASTS = 2.5
_FOCUSING = 1.0  # a camera's first frames are poor, and the roles that piles are given last
_PAUSE_IN_A_DEAL = 5.0
_PLAYED_FROM_A_DEAL = 8.0  # of play with no pause, after a deal that was never seen whole
_AT_ONCE = 10.0  # a foul this soon before the cards are gathered was the start of that
_UNLIKE_SWEEPING = (Rule.PASSES, Rule.DUPLICATE, Rule.TABLE_FIRST, Rule.DEAL)


class Phase(StrEnum):
    WAITING = auto()
    DEALING = auto()
    PLAYING = auto()
    OVER = auto()
    GATHERING = auto()


class Phases(Generic[T, M, R]):
    def __init__(self, scribe: Scribe[T, M, R], patience: Patience) -> None:
        self._scribe, self._patience, record = scribe, patience, scribe.record
        self.now = Phase.WAITING if record.table is None else Phase.OVER if record.is_won else Phase.PLAYING
        self.next_rules = record.rules
        self.dropped: list[Event[T, M]] = []  # fouls that stand if the game turns out to go on
        self.was_cleared = False  # the table has been seen without the game on it
        self._misdeal: Foul | None = None  # of the deal that was last seen being laid

    @property
    def is_between_games(self) -> bool:
        return self.now in (Phase.GATHERING, Phase.DEALING)

    @property
    def has_peeked_once(self) -> bool:
        """Whether a single card was looked at. One who gives up does not turn it down again."""
        return self.now == Phase.OVER and any(isinstance(event, Mended) for event in self.dropped)

    def await_game(self, opening: Opening[T]) -> Opening[T] | None:
        """The opening to begin from. The first game may be joined anywhere, but a heap can look like a game too."""
        if opening.progress in (Progress.DEALING, Progress.MISDEALT):
            self.now, self._misdeal = Phase.DEALING, opening.foul
        if self.now == Phase.DEALING and opening.deal and not self._misdeal:  # the first move came with the last card
            opening = replace(opening, progress=Progress.DEALT, table=opening.deal)
        seconds = self._must_last(opening)
        if seconds is None:
            return None
        is_as_clear_as_it_gets = opening.sight.is_legible or self._patience.lasts("blurred", _FOCUSING)
        return opening if self._patience.lasts(("game", opening.table), seconds) and is_as_clear_as_it_gets else None

    def begin(self, opening: Opening[T]) -> None:
        scribe, record = self._scribe, self._scribe.record
        misdeal = self._misdeal if opening.progress != Progress.DEALT else None
        is_amiss = record.deal is None or bool(record.standing)
        if record.table and is_amiss and not (record.has_begun or record.is_won or self.was_cleared):
            # Nothing was played, so the same game's deal has only been completed or put right.
            fouls = [entry.foul for entry in record.standing if entry.foul and entry.foul != misdeal]
            scribe.tell(*map(Mended[T], fouls), Corrected(opening.table))
        else:
            scribe.record = Record(self.next_rules if record.table else record.rules)
            scribe.tell(Found(opening.table, new_game=True))
        scribe.umpire.begin(scribe.record, opening.sight)
        standing = [entry.foul for entry in scribe.record.standing]
        faults = [Fouled[T, M](misdeal)] if misdeal else islice(scribe.umpire.faults(opening.sight, None), 1)
        scribe.tell(*(fault for fault in faults if fault.foul not in standing))
        self.dropped, self._misdeal = [], None
        self.play_on()
        scribe.conclude()

    def play_on(self) -> None:
        self._scribe.tell(*self.dropped)
        self.now, self.dropped, self.was_cleared = Phase.PLAYING, [], False

    def clear_up(self) -> None:
        if self.now in (Phase.PLAYING, Phase.OVER):
            self._drop_fresh_fouls()
            if not self._scribe.record.is_won and self._scribe.umpire.is_certain():
                self._scribe.tell(Won(unseen=True))
            self.now = Phase.GATHERING

    def look_under(self, table: T, cards: tuple[Card, ...]) -> None:
        """The player has given up, and turns the face-down cards. It is a foul only if play goes on."""
        if self.now == Phase.PLAYING:
            self._drop_fresh_fouls()
            foul = Foul(Rule.PEEK, cards[:1])
            self.now, self.dropped = Phase.OVER, [Fouled(foul), Mended(foul)]
        if len(cards) > 1:  # a single card is put right by turning it down again
            self.dropped = self.dropped[:1]
        told = self._scribe.record.table
        if told and told != table and told.admits(table):
            self._scribe.tell(Turned(table))

    def _must_last(self, opening: Opening[T]) -> float | None:
        match opening.progress:
            case Progress.DEALT:
                return 0.0
            case Progress.MISDEALT:
                return _FOCUSING if opening.backed else _PAUSE_IN_A_DEAL
            case Progress.UNDER_WAY if self.now == Phase.WAITING or self._misdeal:
                return 0.0
            case Progress.UNDER_WAY if opening.backed:
                is_played = self.now == Phase.DEALING and self._patience.lasts("under way", _PLAYED_FROM_A_DEAL)
                return 0.0 if is_played else _UNDER_WAY_LASTS
            case Progress.UNDER_WAY if self._scribe.record.table is None:
                return _PAUSE_IN_A_DEAL
        return None

    def _drop_fresh_fouls(self) -> None:
        scribe, record = self._scribe, self._scribe.record
        at_once = _AT_ONCE if self._patience.film else 1
        while record.played and (entry := record.played[-1]).foul and entry in record.standing:
            called = record.events[entry.place]
            is_fresh = isinstance(called, Fouled) and called.table and 0 <= scribe.time - called.time <= at_once
            if not is_fresh or entry.foul.rule in _UNLIKE_SWEEPING:
                return
            self.dropped.insert(0, called)
            scribe.tell(Retracted(entry.foul, entry.before))

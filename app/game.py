"""Runs one table's games, for the page, the command line and Python alike: which game it is, and the saving."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from kabal.desk import Desk, Look
from kabal.errors import InputError
from kabal.games import GAMES, KLONDIKE, Kind, shown_game
from kabal.referee import appeals
from kabal.referee.events import AnyEvent, Found
from kabal.referee.phases import Phase
from kabal.referee.record import AnyRecord, Record
from kabal.referee.verdict import AnyJudgement, judge_record
from kabal.rules import Card, Foul
from kabal.rules.game import AnyRules
from kabal.storage.games import Excerpt, GameFile, SavedGame, games_folder
from kabal.vision.arrays import Floats, project
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.layouts.sides import is_a_row_of_faces
from kabal.vision.observation import Role, Spot

__all__ = ["Game", "Look"]

_PAUSE_IN_A_ROW = 6.0  # seconds
_MOST_WITHHELD = 100  # looks
_MOST_DRAWN = 3  # cards at once


class Game:
    """In a `film`, nothing is believed until two looks agree; photos are taken singly."""

    def __init__(
        self,
        rules: AnyRules = KLONDIKE.standard,
        film: bool = True,
        saved: SavedGame | None = None,
        file: GameFile | None = None,
        warn: Callable[[InputError], None] = lambda _: None,
        others: Iterable[AnyRules] = (),
    ) -> None:
        """A `saved` game goes on by its own rules. `warn` is told if the saving fails.

        `others` are the rules of the other games that may be dealt on this table.
        """
        record, memory, _ = saved = saved or SavedGame(Record[Any, Any, Any](rules), {})
        self.film, self.file, self._warn = film, file, warn
        self.previous: AnyJudgement | None = None  # of the game before this one
        self.desk, self._playable = Desk(record, film, memory), {one.game: one for one in (*others, record.rules)}
        self._rival: Desk | None = None  # of another game, which may be being dealt
        self._ruled_out: Kind[Any, Any, Any] | None = None  # a game that has lain there, and may not be played
        self._saved_phase = self.desk.referee.phases.now
        self._hopeless = record if saved.is_hopeless else None
        self._is_hesitating, self._row_since = False, -math.inf
        self._withheld: deque[Look] = deque(maxlen=_MOST_WITHHELD)

    @classmethod
    def second_try(cls, table: Any, rules: AnyRules, time: float, warn: Callable[[InputError], None]) -> "Game":
        """From a table of an earlier game, as it was known then. It gets a file of its own."""
        found = Found(table, new_game=True, again=True, time=time)
        game = cls(saved=SavedGame(Record[Any, Any, Any](rules, [found]), {}), file=GameFile(), warn=warn)
        game._save([found])
        return game

    @property
    def kind(self) -> Kind[Any, Any, Any]:
        return self.desk.kind

    @property
    def record(self) -> AnyRecord:
        return self.desk.scribe.record

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def is_waiting(self) -> bool:
        """Whether another look is wanted, even if nothing moves."""
        return self._is_hesitating or any(desk.referee.patience.is_waiting for desk in (self.desk, self._rival) if desk)

    @property
    def is_cleared_away(self) -> bool:
        return self.desk.referee.phases.is_between_games

    @property
    def is_under_way(self) -> bool:
        return self.record.table is not None and not (self.is_cleared_away or self.record.is_won)

    @property
    def is_given_up(self) -> bool:
        """Whether hidden cards have been looked at."""
        return self.desk.referee.phases.now == Phase.OVER and not self.record.is_won

    @property
    def is_hopeless(self) -> bool:
        return self._hopeless is self.record

    @property
    def table_to_advise(self) -> Any:
        """None while the last thing played is a foul, and while no game lies there."""
        played = self.record.played
        return None if self.is_cleared_away or (played and played[-1].foul) else self.record.table

    @property
    def vouched_for(self) -> set[Card]:
        return self.desk.scribe.umpire.vouched_for

    def reading(self) -> AnyReading | None:
        return self.desk.reading()

    def game_in(self, spread: Spread) -> tuple[Kind[Any, Any, Any], AnyRules]:
        """The one that those cards are taken for, were it the first on this table."""
        kind = shown_game(spread, self._playable, in_a_film=True) or self._fallback
        return kind, self._playable[kind.name]

    def places(self) -> dict[Role, Floats]:
        """Where each pile's cards lie, in the picture's pixels: its far one and its top one first."""
        table_map = self.desk.tracker.map
        sites = table_map.sites.items() if table_map else ()
        return {
            role: project(table_map.to_frame, site.spots) for role, site in sites if table_map and not site.is_empty
        }

    def excerpt(self) -> Excerpt | None:
        """All that it takes to go on from here."""
        return Excerpt(self.record.rules, tuple(self.record.events), self.desk.memory()) if self.record.table else None

    def judgement(self) -> AnyJudgement:
        return self._judged(self.record)

    def foresee(self, is_hopeless: bool) -> None:
        """What the latest hint says. A loss that is proven while moves are left has no event to be saved by."""
        if is_hopeless != self.is_hopeless:
            self._hopeless = self.record if is_hopeless else None
            if self.path:
                self._save([])

    def why_none(self, source: object) -> InputError:
        """Where no game has been found."""
        if self._ruled_out:
            return InputError("other game in view", source=source, shown=self._ruled_out.title)
        return InputError("no table", source=source)

    def play_next_by(self, *rules: AnyRules) -> None:
        """One for each game that may be dealt."""
        self._playable = {one.game: one for one in rules}
        self.desk.referee.phases.next_rules = self._playable.setdefault(self.kind.name, self.record.rules)

    def see(self, look: Look) -> list[AnyEvent]:
        if self._is_ruled_out(look):
            return []
        record, was_open = self.record, self._is_open
        if not (was_open and (self._hesitates(look) or self._is_another_game(look))):
            for one in (*self._overdue(look), look):
                self.desk.see(one)
            if self._is_open and not was_open and not self.film:  # one photo may both end a game and show the next
                self._is_another_game(look)
        if not self._is_open:
            self._rival = None
        if self.record is not record and record.table:
            self.previous = self._judged(record)
        return self._news()

    def end(self, time: float) -> list[AnyEvent]:
        """The source has ended."""
        self.desk.referee.end(time)
        return self._news(save_anyway=True)

    def correct(self, card: Card, really: Card) -> list[AnyEvent]:
        appeals.correct(self.desk.scribe, card, really)
        return self._news()

    def name(self, spot: Spot, card: Card | None, really: Card) -> list[AnyEvent]:
        appeals.name(self.desk.scribe, spot, card, really)
        return self._news()

    def count(self, pile: Role, down: int) -> list[AnyEvent]:
        appeals.count(self.desk.scribe, pile, down)
        return self._news()

    def appeal(self, foul: Foul, as_house_rule: bool) -> list[AnyEvent]:
        (appeals.allow if as_house_rule else appeals.retract)(self.desk.scribe, foul)
        return self._news()

    def answer(self, foul: Foul, honest: bool) -> list[AnyEvent]:
        appeals.answer(self.desk.scribe, foul, honest)
        return self._news()

    def turn_up(self, names: Sequence[Card]) -> list[AnyEvent]:
        """The player has shown those hidden cards. To play on after that is a foul."""
        phases = self.desk.referee.phases
        if phases.is_between_games:
            phases.now = Phase.PLAYING
        phases.look_under(self.kind.filled(self.record.table, names), tuple(names))
        return self._news()

    def close(self) -> None:
        self._news(save_anyway=True)
        if self.file:
            self.file.close()

    @property
    def _fallback(self) -> Kind[Any, Any, Any]:
        return KLONDIKE if KLONDIKE.name in self._playable else self.kind

    @property
    def _is_open(self) -> bool:
        """Whether another game may yet take this one's place."""
        return len(self._playable) > 1 and not (self.is_under_way and self.record.has_begun)

    def _judged(self, record: AnyRecord) -> AnyJudgement:
        return judge_record(record, is_hopeless=record is self._hopeless)

    def _is_ruled_out(self, look: Look) -> bool:
        """Nobody is refereed by the rules of one game while the table plainly shows another."""
        if self.record.table or not look.spread or len(self._playable) == len(GAMES):
            return False
        shown = shown_game(look.spread, in_a_film=True)
        if not shown or shown.name in self._playable or not shown.shows(look.spread):
            return False
        self._ruled_out = shown
        return True

    def _hesitates(self, look: Look) -> bool:
        """A row of faces that has just been laid may be a Klondike with squared backs, or another deal's first row."""
        may_be_either = self.film and not self.is_under_way and self.desk.referee.phases.now != Phase.DEALING
        is_a_row = may_be_either and look.spread is not None and is_a_row_of_faces(look.spread)
        if not is_a_row or (look.glimpse.busy and self._row_since > -math.inf):
            self._row_since = look.time
        self._is_hesitating = is_a_row and look.time - self._row_since < _PAUSE_IN_A_ROW
        if self._is_hesitating:
            self._withheld.append(look)
        return self._is_hesitating

    def _overdue(self, look: Look) -> list[Look]:
        """The row was a Klondike after all if its first move came within the pause, and no more cards were dealt."""
        looks = list(self._withheld)
        self._withheld.clear()
        is_played_on = looks and look.spread and not is_a_row_of_faces(look.spread)
        return looks if is_played_on and _faces(look) <= max(map(_faces, looks)) + _MOST_DRAWN else []

    def _is_another_game(self, look: Look) -> bool:
        """Shows the look to the referee of the game that it seems to be, who takes over once that has begun.

        After another game, a Klondike that shows no backs must have a few moves first.
        """
        shown = shown_game(look.spread, self._playable, in_a_film=True) if look.spread else None
        kind = shown or (self.kind if self.is_under_way else self._fallback)
        if kind is self.kind:
            self._rival = None
            return False
        if shown:
            self._withheld.clear()
        if self._rival is None or self._rival.kind is not kind:
            self._rival = Desk(Record(self._playable[kind.name]), self.film, {})
        self._rival.see(look)
        found = self._rival.scribe.record
        if found.table and self.record.has_begun and not (found.deal or found.standing):  # it is being cleared away
            self._rival = None
        elif found.table and (shown or self.record.table is None or (found.moves > 2 and not found.standing)):
            self.desk, self._rival = self._rival, None
            return True
        return shown is not None

    def _news(self, save_anyway: bool = False) -> list[AnyEvent]:
        """The events are saved before they are told."""
        events, phase = self.desk.scribe.news(), self.desk.referee.phases.now
        if self.file and (events or ((save_anyway or phase != self._saved_phase) and self.file.path)):
            self._save(events)
        self._saved_phase = phase
        return events

    def _save(self, events: list[AnyEvent]) -> None:
        """A full disk stops the saving, not the game."""
        assert self.file
        outlook = {"hopeless": True} if self.is_hopeless else {}
        try:
            self.file.add(events, self.record.rules, self.desk.memory() | outlook)
        except OSError:
            self.file.close()
            self.file = None
            self._warn(InputError("not saved", path=games_folder()))


def _faces(look: Look) -> int:
    return sum(card.is_there and card.face_up for card in look.spread.cards) if look.spread else 0

"""Runs one table's games, for the page, the command line and Python alike: the map, the referee and the saving."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kabal.errors import InputError
from kabal.referee import appeals
from kabal.referee.events import parse_event
from kabal.referee.klondike import KlondikeEvent, KlondikeJudgement, KlondikeRecord
from kabal.referee.klondike.umpire import KlondikeUmpire
from kabal.referee.phases import Phase
from kabal.referee.record import Record
from kabal.referee.referee import Referee
from kabal.referee.scribe import Scribe
from kabal.referee.verdict import judge_record
from kabal.rules import Card, Foul
from kabal.rules.klondike import STANDARD, Move, Rules, Table
from kabal.rules.klondike.notation import from_json
from kabal.storage.games import MALFORMED, Excerpt, GameFile, SavedGame, games_folder
from kabal.vision.arrays import Floats, project
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.klondike.places import KlondikeLayout
from kabal.vision.layouts.klondike.reading import STOCK, Reading
from kabal.vision.layouts.klondike.report import report_tracked
from kabal.vision.observation import ASIDE, NEW, Casting, Observation, Role, Spot
from kabal.vision.tracking.map import TableMap
from kabal.vision.tracking.settling import Glimpse
from kabal.vision.tracking.tracker import Tracker


class Look(NamedTuple):
    spread: Spread | None  # None where no cards show
    time: float
    glimpse: Glimpse


class Game:
    """In a `film`, nothing is believed until two looks agree; photos are taken singly."""

    def __init__(
        self,
        rules: Rules = STANDARD,
        film: bool = True,
        saved: SavedGame | None = None,
        file: GameFile | None = None,
        warn: Callable[[InputError], None] = lambda _: None,
    ) -> None:
        """A `saved` game goes on by its own rules. `warn` is told if the saving fails."""
        record, memory, _ = saved or (Record[Table, Move, Rules](rules), {}, False)
        self.film, self.file, self._warn = film, file, warn
        self.previous: KlondikeJudgement | None = None  # of the game before this one
        self._umpire = KlondikeUmpire(record, film, memory.get("referee"))
        self._scribe = Scribe(self._umpire, record)
        self._referee = Referee(self._scribe, film)
        self._tracker = Tracker(KlondikeLayout(record.rules), has_game=record.table is not None)
        with suppress(*MALFORMED):  # the map is rebuilt from the first look
            self._tracker.map = TableMap.from_json(memory["map"])
        with suppress(*MALFORMED):
            self._referee.phases.dropped = [parse_event(event, from_json, Move.parse) for event in memory["dropped"]]
            self._referee.phases.now = Phase(memory["phase"])
        self._saved_phase = self._referee.phases.now
        # In the last look: those that are not on the map, those under hands, and those that are gone without trace.
        self.loose_piles = self.hidden_piles = self.missing_piles = 0
        self._shown: tuple[Observation, Casting, Spread] | None = None

    @property
    def record(self) -> KlondikeRecord:
        return self._scribe.record

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def is_waiting(self) -> bool:
        """Whether another look is wanted, even if nothing moves."""
        return self._referee.patience.is_waiting

    @property
    def is_cleared_away(self) -> bool:
        return self._referee.phases.is_between_games

    @property
    def is_under_way(self) -> bool:
        return self.record.table is not None and not (self.is_cleared_away or self.record.is_won)

    @property
    def table_to_advise(self) -> Table | None:
        """None while the last thing played is a foul, and while no game lies there."""
        played = self.record.played
        return None if self.is_cleared_away or (played and played[-1].foul) else self.record.table

    @property
    def vouched_for(self) -> set[Card]:
        return self._umpire.vouched_for

    def reading(self) -> Reading | None:
        """The latest look that was believed, with no hand at the cards."""
        if self._shown is None or self._tracker.map is None:
            return None
        observation, casting, spread = self._shown
        return report_tracked(observation, casting, spread, self._tracker.map.to_frame)

    def places(self) -> dict[Role, Floats]:
        """Where each pile's cards lie, in the picture's pixels: its far one and its top one first."""
        table_map = self._tracker.map
        sites = table_map.sites.items() if table_map else ()
        return {
            role: project(table_map.to_frame, site.spots) for role, site in sites if table_map and not site.is_empty
        }

    def excerpt(self) -> Excerpt | None:
        """All that it takes to go on from here."""
        return Excerpt(self.record.rules, tuple(self.record.events), self._memory()) if self.record.table else None

    def judgement(self) -> KlondikeJudgement:
        return judge_record(self.record)

    def play_next_by(self, rules: Rules) -> None:
        self._referee.phases.next_rules = rules

    def see(self, look: Look) -> list[KlondikeEvent]:
        record = self.record
        if look.glimpse.moved is not None:
            self._tracker.follow_view(look.glimpse.moved)
        self._observe(look)
        if self._referee.new_map is not None:  # the same picture again, now on the map
            self._observe(look._replace(glimpse=look.glimpse._replace(busy=0.0, stirred=None)))
        if self.record is not record and record.table:
            self.previous = judge_record(record)
        return self._news()

    def end(self, time: float) -> list[KlondikeEvent]:
        """The source has ended."""
        self._referee.end(time)
        return self._news(save_anyway=True)

    def correct(self, card: Card, really: Card) -> list[KlondikeEvent]:
        appeals.correct(self._scribe, card, really)
        return self._news()

    def name(self, spot: Spot, card: Card | None, really: Card) -> list[KlondikeEvent]:
        appeals.name(self._scribe, spot, card, really)
        return self._news()

    def count(self, pile: Role, down: int) -> list[KlondikeEvent]:
        appeals.count(self._scribe, pile, down)
        return self._news()

    def appeal(self, foul: Foul, as_house_rule: bool) -> list[KlondikeEvent]:
        (appeals.allow if as_house_rule else appeals.retract)(self._scribe, foul)
        return self._news()

    def answer(self, foul: Foul, honest: bool) -> list[KlondikeEvent]:
        appeals.answer(self._scribe, foul, honest)
        return self._news()

    def close(self) -> None:
        self._news(save_anyway=True)
        if self.file:
            self.file.close()

    def _observe(self, look: Look) -> None:
        referee, tracker = self._referee, self._tracker
        if (
            look.spread
            and not (self.record.has_begun or self.is_cleared_away)
            and tracker.turn_round(look.spread, look.glimpse)
        ):
            referee.turn_round(look.time)
        observation = tracker.observe(look.spread, look.glimpse)
        roles = [one.role for one in observation.piles]
        self.loose_piles = sum(role.number == NEW or role not in observation.places for role in roles)
        covered = {role for role, place in observation.places.items() if place.hidden and role != STOCK}
        self.hidden_piles = len(covered & self.places().keys()) if covered and look.glimpse.hidden is not None else 0
        self.missing_piles = self._missing(observation)
        referee.see(observation, look.time)
        if referee.new_map is not None:
            tracker.begin(referee.new_map)
        elif referee.placing:
            tracker.adopt(*referee.placing)
            if look.spread and not any(place.hidden for place in observation.places.values()):
                self._shown = observation, referee.placing.casting, look.spread
        if self.is_cleared_away:
            self._shown = None

    def _missing(self, observation: Observation) -> int:
        sites, shown = self._tracker.map.sites if self._tracker.map else {}, {one.role for one in observation.piles}
        laid = {role for role, site in sites.items() if not site.is_empty and role != STOCK and role.kind != ASIDE.kind}
        gone = [role for role in laid - shown if not observation.places[role].hidden]
        # When most are gone, they are being cleared away; and one without backs may be in the hand.
        is_amiss = 2 * len(gone) <= len(laid) and (len(gone) > 1 or any(sites[role].has_backs for role in gone))
        return len(gone) * is_amiss

    def _news(self, save_anyway: bool = False) -> list[KlondikeEvent]:
        """The events are saved before they are told. A full disk stops the saving, not the game."""
        events, phase = self._scribe.news(), self._referee.phases.now
        if self.file and (events or ((save_anyway or phase != self._saved_phase) and self.file.path)):
            try:
                self.file.add(events, self.record.rules, self._memory())
            except OSError:
                self.file.close()
                self.file = None
                self._warn(InputError("not saved", path=games_folder()))
        self._saved_phase = phase
        return events

    def _memory(self) -> dict[str, Any]:
        phases, table_map = self._referee.phases, self._tracker.map
        return {
            "phase": phases.now,
            "dropped": [event.to_json() for event in phases.dropped],
            "referee": self._umpire.to_json(),
        } | ({"map": table_map.to_json()} if table_map else {})

"""One game's map and referee, joined."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from kabal.games import GAMES
from kabal.referee.events import parse_event
from kabal.referee.phases import Phase
from kabal.referee.record import AnyRecord
from kabal.referee.referee import Referee
from kabal.referee.scribe import Scribe
from kabal.storage.games import MALFORMED
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.layouts.tracked import with_its_view
from kabal.vision.observation import ASIDE, NEW, STOCK, Casting, Observation
from kabal.vision.tracking.map import TableMap
from kabal.vision.tracking.settling import Glimpse
from kabal.vision.tracking.tracker import Tracker


class Look(NamedTuple):
    spread: Spread | None  # None where no cards show
    time: float
    glimpse: Glimpse


class Desk:
    def __init__(self, record: AnyRecord, film: bool, memory: Mapping[str, Any]) -> None:
        self.kind = kind = GAMES[record.rules.game]
        self.scribe = Scribe(kind.umpire(record, film, memory.get("referee")), record)
        self.referee = Referee(self.scribe, film)
        self.tracker = Tracker(kind.layout(record.rules), has_game=record.table is not None)
        with suppress(*MALFORMED):  # the map is rebuilt from the first look
            self.tracker.map = TableMap.from_json(memory["map"])
        with suppress(*MALFORMED):
            self.referee.phases.dropped = [parse_event(e, kind.from_json, kind.parse_move) for e in memory["dropped"]]
            self.referee.phases.now = Phase(memory["phase"])
        # In the last look: those that are not on the map, those under hands, and those that are gone without trace.
        self.loose_piles = self.hidden_piles = self.missing_piles = 0
        self._shown: tuple[Observation, Casting, Spread] | None = None

    def see(self, look: Look) -> None:
        if look.glimpse.moved is not None:
            self.tracker.follow_view(look.glimpse.moved)
        self._observe(look)
        if self.referee.new_map is not None:  # the same picture again, now on the map
            self._observe(look._replace(glimpse=look.glimpse._replace(busy=0.0, stirred=None)))

    def reading(self) -> AnyReading | None:
        """The latest look that was believed, with no hand at the cards."""
        if self._shown is None or self.tracker.map is None:
            return None
        observation, casting, spread = self._shown
        return with_its_view(self.kind.reading_of(observation, casting), spread, self.tracker.map.to_frame)

    def memory(self) -> dict[str, Any]:
        phases, table_map = self.referee.phases, self.tracker.map
        return {
            "phase": phases.now,
            "dropped": [event.to_json() for event in phases.dropped],
            "referee": self.scribe.umpire.to_json(),
        } | ({"map": table_map.to_json()} if table_map else {})

    def _observe(self, look: Look) -> None:
        referee, tracker = self.referee, self.tracker
        may_turn = not (self.scribe.record.has_begun or referee.phases.is_between_games)
        if look.spread and may_turn and tracker.turn_round(look.spread, look.glimpse):
            referee.turn_round(look.time)
        observation = tracker.observe(look.spread, look.glimpse)
        self._count_piles(observation, has_a_hand=look.glimpse.hidden is not None)
        referee.see(observation, look.time)
        if referee.new_map is not None:
            tracker.begin(referee.new_map)
        elif referee.placing:
            tracker.adopt(*referee.placing)
            if look.spread and not any(place.hidden for place in observation.places.values()):
                self._shown = observation, referee.placing.casting, look.spread
        if referee.phases.is_between_games:
            self._shown = None

    def _count_piles(self, observation: Observation, has_a_hand: bool) -> None:
        sites, places = self.tracker.map.sites if self.tracker.map else {}, observation.places
        shown = [one.role for one in observation.piles]
        self.loose_piles = sum(role.number == NEW or role not in places for role in shown)
        held = {role for role, site in sites.items() if not site.is_empty and role != STOCK}
        self.hidden_piles = sum(places[role].hidden for role in held) * has_a_hand
        laid = {role for role in held if role.kind != ASIDE.kind}
        gone = [role for role in laid.difference(shown) if not places[role].hidden]
        # When most are gone, they are being cleared away; and one without backs may be in the hand.
        is_amiss = 2 * len(gone) <= len(laid) and (len(gone) > 1 or any(sites[role].has_backs for role in gone))
        self.missing_piles = len(gone) * is_amiss

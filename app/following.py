"""The pipeline: frames that have settled go to the reader, and the cards that it finds to the game."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from statistics import mode

from kabal.blindness import why_unread
from kabal.game import Game, Look
from kabal.referee.events import AnyEvent
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.updating import Updater
from kabal.vision.errors import NoTableError
from kabal.vision.observation import Blind, Obstacle
from kabal.vision.sources.frames import Frame, Notice, Signal
from kabal.vision.tracking.attending import attended
from kabal.vision.tracking.settling import Glimpse, Settler
from kabal.vision.tracking.skin import HandFinder
from kabal.vision.tracking.thumbnails import brightest

BLIND_FOR = 2.0  # seconds, before the player is told
_TOLD_AGAIN = 30.0  # seconds, before the same is told again
_UNLIT = 40  # grey levels; a dark cloth with no cards on it is brighter than this
_ANYTHING = Glimpse(None, math.inf)  # may have happened since the last look
_COVERED = Blind(Obstacle.COVERED)
_hand_finder = cache(HandFinder)


class Watcher:
    """Reads the frames of one camera that are worth reading."""

    def __init__(self, reader: Reader, film: bool = True) -> None:
        self._updater, self._settler = Updater(reader), Settler(_hand_finder()) if film else None
        self._was_blind, self._is_covered, self._time = True, False, 0.0
        self._causes: deque[tuple[float, Blind]] = deque()  # in the latest frames, none of which was read
        self._latest: Look | Obstacle | None = None  # what the last look showed
        self._diagnosis: Callable[[], Blind | None] | None = None

    @property
    def still_for(self) -> float:
        """Seconds since anything moved on the table."""
        return self._settler.still_for if self._settler else math.inf

    def lose_sight(self) -> None:
        self._was_blind = True

    def look(self, frame: Frame, again: bool) -> Look | None:
        """`again` asks for a look even if nothing has changed."""
        self._time = frame.time
        glimpse = self._settler.look(frame, again) if self._settler else _ANYTHING
        if glimpse is None:
            return None
        if self._was_blind:
            glimpse, self._was_blind = _ANYTHING._replace(hidden=glimpse.hidden, moved=glimpse.moved), False
        self._diagnosis = None
        try:
            spread = self._updater.read(frame.picture, glimpse.changed, glimpse.hidden, glimpse.moved)
        except NoTableError:
            self._latest = Obstacle.DARK if brightest(frame.picture) < _UNLIT else Obstacle.NO_TABLE
            if self._settler:
                self._settler.attend(None)
            return Look(None, frame.time, glimpse)
        if self._settler:
            spread, glimpse = attended(self._settler, spread, glimpse)
        self._latest = Look(spread, frame.time, glimpse)
        return self._latest

    def blindness(self, game: Game) -> Blind | None:
        """Why the table has gone unread for a while. Ask after each frame, once the game has seen any look."""
        if self._settler is None:
            return None
        self._diagnosis = self._diagnosis or cache(partial(self._diagnose, game))
        obstacle = self._settler.obstacle
        found = self._diagnosis() if obstacle in (None, Obstacle.HAND) else None
        # Piles are also gone while they are swept up, but then the table does not lie still.
        self._is_covered = found == _COVERED and (self._is_covered or self.still_for >= BLIND_FOR)
        if self._is_covered:
            return found
        blind = None if found == _COVERED else found
        # Hands come and go in any game, so they are to blame only if nothing else is.
        if obstacle and not (blind and obstacle == Obstacle.HAND):
            blind = Blind(obstacle)
        if blind is None:
            self._causes.clear()
            return None
        self._causes.append((self._time, blind))
        while len(self._causes) > 1 and self._causes[1][0] <= self._time - BLIND_FOR:
            self._causes.popleft()
        has_lasted = self._time - self._causes[0][0] >= BLIND_FOR
        return _to_blame([cause for _, cause in self._causes]) if has_lasted else None

    def _diagnose(self, game: Game) -> Blind | None:
        if isinstance(self._latest, Look):
            return why_unread(self._latest, game)
        is_bare = game.record.table and not game.is_under_way  # as it should be, between two games
        return None if self._latest is None or is_bare else Blind(self._latest)


def _to_blame(causes: list[Blind]) -> Blind:
    """The commonest, but a reflection passes for a hand until it lies still."""
    glare = [blind for blind in causes if blind.cause == Obstacle.GLARE]
    return mode(glare if 4 * len(glare) >= len(causes) else causes)


def follow(
    frames: Iterable[Frame | Notice],
    reader: Reader,
    game: Game,
    keep: Callable[[Frame, Game, float], None] | None = None,
) -> Iterator[AnyEvent | Notice | Blind]:
    """`keep` is given each frame, the game after it, and the seconds for which the table has been still."""
    watcher, time, told = Watcher(reader, game.film), 0.0, dict[Blind, float]()
    for frame in frames:
        if not isinstance(frame, Frame):
            if frame == Signal.LOST:
                watcher.lose_sight()
            yield frame
            continue
        time, look = frame.time, watcher.look(frame, again=game.is_waiting)
        events = game.see(look) if look else []
        if keep:
            keep(frame, game, watcher.still_for)
        yield from events
        if blind := watcher.blindness(game):
            if time - told.get(blind, -math.inf) > _TOLD_AGAIN:
                yield blind
            told[blind] = time
    yield from game.end(time)

"""The pipeline: frames that have settled go to the reader, and the cards that it finds to the game."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from kabal.game import Game, Look
from kabal.referee.klondike import KlondikeEvent
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from kabal.vision.sources.frames import Frame, Notice, Signal
from kabal.vision.tracking.settling import Glimpse, Settler

DEMO = Path(__file__).parent / "demo.mp4"
_ANYTHING = Glimpse(None, math.inf)  # may have happened since the last look


class Watcher:
    """Reads the frames of one camera that are worth reading."""

    def __init__(self, reader: Reader, film: bool = True) -> None:
        self._reader, self._film, self._settler = reader, film, Settler()
        self._was_blind = True

    def lose_sight(self) -> None:
        self._was_blind = True

    def look(self, frame: Frame, again: bool) -> Look | None:
        """`again` asks for a look even if nothing has changed."""
        glimpse = self._settler.look(frame, again) if self._film else _ANYTHING
        if glimpse is None:
            return None
        if self._was_blind:
            glimpse, self._was_blind = _ANYTHING._replace(hidden=glimpse.hidden), False
        try:
            return Look(self._reader.read(frame.picture), frame.time, glimpse)
        except NoTableError:
            return Look(None, frame.time, glimpse)


def follow(frames: Iterable[Frame | Notice], reader: Reader, game: Game) -> Iterator[KlondikeEvent | Notice]:
    watcher, time = Watcher(reader, game.film), 0.0
    for frame in frames:
        if not isinstance(frame, Frame):
            if frame == Signal.LOST:
                watcher.lose_sight()
            yield frame
            continue
        time = frame.time
        if look := watcher.look(frame, again=game.is_waiting):
            yield from game.see(look)
    yield from game.end(time)

"""The pipeline: frames that have settled go to the reader, and its readings to the referee."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kabal.referee import Event, Record, Referee
from kabal.rules.klondike import Rules, Table
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.reader import Reader
from kabal.vision.sources.frames import Frame, Notice, Signal
from kabal.vision.tracking.settling import Glimpse, Settler

DEMO = Path(__file__).parent / "demo.mp4"


class Look(NamedTuple):
    reading: Reading | None  # None where no table shows
    time: float
    busy: float
    may_have_drawn: bool

    def show_to(self, referee: Referee) -> list[Event]:
        if self.reading is None:
            referee.see_nothing()
            return []
        return referee.see(self.reading, self.time, self.busy, self.may_have_drawn)


class Watcher:
    """Reads the frames of one camera that are worth reading."""

    def __init__(self, reader: Reader, film: bool = True) -> None:
        self._reader, self._film, self._settler = reader, film, Settler()
        self._previous: Reading | None = None
        self._busy, self._may_have_drawn = 0.0, True

    def lose_sight(self) -> None:
        self._previous, self._busy, self._may_have_drawn = None, math.inf, True

    def look(self, frame: Frame, rules: Rules, again: bool) -> Look | None:
        """`again` asks for a reading even if nothing has changed."""
        glimpse = self._settler.look(frame, again) if self._film else Glimpse(None, math.inf)
        if glimpse is None:
            return None
        self._busy += glimpse.busy
        self._may_have_drawn |= self._nears_stock(glimpse, frame)
        try:
            reading = self._reader.read(frame.picture, rules, self._previous, glimpse.hidden)
        except NoTableError:
            self._previous = self._previous if glimpse.hidden is not None else None
            return Look(None, frame.time, self._busy, True)
        if self._film and not reading.partial:
            self._previous = reading
        look = Look(reading, frame.time, self._busy, self._may_have_drawn)
        self._busy, self._may_have_drawn = 0.0, False
        return look

    def _nears_stock(self, glimpse: Glimpse, frame: Frame) -> bool:
        """True wherever it cannot be told, as when the stock is in the hand."""
        earlier, stirred = self._previous, glimpse.stirred
        if stirred is None or earlier is None or not earlier.stock or not earlier.stock.place or not earlier.faces:
            return True
        scale = stirred.shape[1] / frame.picture.shape[1]
        reach = 0.7 * scale * math.dist(*earlier.faces[0].corners[:2])
        x, y = (scale * coordinate for coordinate in earlier.stock.place)
        rows, columns = (slice(max(int(middle - reach), 0), int(middle + reach) + 1) for middle in (y, x))
        return bool(stirred[rows, columns].any())


def follow(frames: Iterable[Frame | Notice], reader: Reader, referee: Referee) -> Iterator[Event | Notice]:
    watcher = Watcher(reader, referee.film)
    for frame in frames:
        if not isinstance(frame, Frame):
            if frame == Signal.LOST:
                watcher.lose_sight()
            yield frame
        elif look := watcher.look(frame, referee.record.rules, again=referee.is_waiting):
            yield from look.show_to(referee)


def table_to_advise(record: Record) -> Table | None:
    """None while the last thing played is a foul."""
    return None if record.played and record.played[-1].foul else record.table

"""The pipeline: frames that have settled go to the reader, and its readings to the referee."""

from collections.abc import Iterable, Iterator

from kabal.referee import Event, Referee
from kabal.vision.errors import NoTableError
from kabal.vision.frames import Frame, Notice, Signal
from kabal.vision.reader import Reader
from kabal.vision.reading import Reading
from kabal.vision.settling import Glimpse, Settler


def follow(frames: Iterable[Frame | Notice], reader: Reader, referee: Referee) -> Iterator[Event | Notice]:
    settler = Settler()
    previous: Reading | None = None
    busy = 0.0
    for frame in frames:
        if not isinstance(frame, Frame):
            if frame == Signal.LOST:
                previous, busy = None, float("inf")
            yield frame
            continue
        glimpse = settler.look(frame, again=referee.is_waiting) if referee.film else Glimpse(None, float("inf"))
        if glimpse is None:
            continue
        busy += glimpse.busy
        try:
            reading = reader.read(frame.picture, referee.record.rules, previous, glimpse.hidden)
        except NoTableError:
            previous = previous if glimpse.hidden is not None else None
            referee.see_nothing()
            continue
        if referee.film and not reading.partial:
            previous = reading
        yield from referee.see(reading, frame.time, busy)
        busy = 0.0

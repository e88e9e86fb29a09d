"""Takes pictures from a browser or the demo film, and reads the newest of them on a thread of its own."""

import logging
import threading
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Protocol

import cv2

from kabal.errors import InputError
from kabal.following import Watcher
from kabal.game import Look
from kabal.inputs import reader
from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame, Signal
from kabal.vision.sources.pictures import decode_picture
from kabal.wording.words import REFUSALS, Refusal

_SILENCE = 5.0  # seconds without a frame, after which the picture is gone
_FAST_FORWARD = 3  # times the demo's own pace
_SHOWN_SIDE = 1600


class Audience(Protocol):
    @property
    def demo_hurries(self) -> bool: ...

    def wants_a_look(self) -> bool:
        """Even if nothing moves."""

    def see(self, look: Look, size: tuple[int, int], take: int) -> None: ...
    def follow_up(self, frame: Frame, jpeg: bytes, watcher: Watcher, take: int) -> None:
        """After each frame, whether it was read or not."""

    def notice(self, signal: Signal) -> None: ...
    def film_ended(self) -> None: ...
    def touch(self) -> None: ...


class Feed:
    """Each change of source is a new `take`, so that a reading of the old one can be told apart."""

    def __init__(self, audience: Audience) -> None:
        self._audience, self._arrived = audience, threading.Condition()
        self._unread: tuple[bytes, float] | None = None
        self._start, self._closed = time.monotonic(), False
        self._demo: Path | None = None
        self.take, self.picture, self.pictures = 0, b"", 0
        self.fault: Refusal | None = None  # that the latest frame met
        self._logged: set[str] = set()
        self.is_watched = threading.Event()
        self._thread = threading.Thread(target=self._run, name="feed", daemon=True)
        self._thread.start()

    def restart(self, demo: Path | None = None) -> None:
        with self._arrived:
            self.take, self._demo, self._unread, self.picture = self.take + 1, demo, None, b""
            self.fault = None
            self._arrived.notify()

    def offer(self, jpeg: bytes) -> None:
        """In place of any that has not been read yet."""
        with self._arrived:
            self._unread = jpeg, time.monotonic() - self._start
            self.picture, self.pictures = jpeg, self.pictures + 1
            self._arrived.notify()

    def show(self, picture: Image) -> None:
        if (scale := _SHOWN_SIDE / max(picture.shape)) < 1:
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self.picture = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
        self.pictures += 1

    def close(self) -> None:
        self._closed = True
        self.restart()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._closed:
            take, demo = self.take, self._demo
            try:
                self._follow(take, demo)
            except Exception as error:  # the game outlives it, and the next frame gets a new watcher
                self._fail(error)
            with self._arrived:
                while demo and self.take == take:
                    self._arrived.wait()

    def _follow(self, take: int, demo: Path | None) -> None:
        watcher = None
        with closing(self._demo_frames(take, demo) if demo else self._camera_frames(take)) as frames:
            for shot in frames:
                watcher = watcher or Watcher(reader())
                if shot is None:
                    watcher.lose_sight()
                    continue
                frame, jpeg = shot
                if look := watcher.look(frame, self._audience.wants_a_look()):
                    self._audience.see(look, (frame.picture.shape[1], frame.picture.shape[0]), take)
                self._audience.follow_up(frame, jpeg, watcher, take)
                if look and self.fault:
                    self.fault = None
                    self._audience.touch()

    def _fail(self, error: Exception) -> None:
        """The page says so, and the terminal shows each of Kabal's own faults once."""
        if not isinstance(error, REFUSALS) and repr(error) not in self._logged:
            self._logged.add(repr(error))
            logging.getLogger("kabal").error("A frame could not be read", exc_info=error)
        self.fault = error if isinstance(error, REFUSALS) else InputError("frame failed")
        self._audience.touch()

    def _camera_frames(self, take: int) -> Generator[tuple[Frame, bytes] | None, None, None]:
        """Each with its JPEG. None where the picture has gone."""
        showing, lost = False, False
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._unread or self.take != take, _SILENCE if showing else None)
                if self.take != take:
                    return
                unread, self._unread = self._unread, None
            if unread is None:
                showing, lost = False, True
                self._audience.notice(Signal.LOST)
                yield None
                continue
            try:
                picture = decode_picture(unread[0], "")
            except SourceError:
                continue
            if lost:
                self._audience.notice(Signal.BACK)
            showing, lost = True, False
            yield Frame(picture, unread[1]), unread[0]

    def _demo_frames(self, take: int, film: Path) -> Generator[tuple[Frame, bytes] | None, None, None]:
        while not self.is_watched.wait(0.1) and self.take == take:
            pass
        due, last = time.monotonic(), 0.0
        with closing(open_source(str(film)).frames) as frames:
            for frame in (frame for frame in frames if isinstance(frame, Frame)):
                step, last = (frame.time - last) / (_FAST_FORWARD if self._audience.demo_hurries else 1), frame.time
                due = max(due + step, time.monotonic())
                time.sleep(max(due - time.monotonic(), 0))
                if self.take != take:
                    return
                self.show(frame.picture)
                yield frame, self.picture
        self._audience.film_ended()

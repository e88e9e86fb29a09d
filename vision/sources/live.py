"""Cameras and streams: always the newest frame, and a new connection when the old one fails."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Protocol

import cv2
import numpy as np

from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.frames import FRAME_GAP, Frame, Notice, Signal

_TIMEOUT = 5.0  # seconds without a frame
_FROZEN = 15.0  # seconds of identical frames, which no working sensor gives
_RETRY = 1.0
_HICCUP = 2.0  # seconds of empty frames, as a Mac's camera gives while it wakes
_BREATH = 0.005  # between grabs, which on Windows return at once


class Capture(Protocol):
    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Image]: ...
    def release(self) -> None: ...


def open_live(name: str) -> Capture:
    """Call it from the main thread: only there can macOS ask for the camera."""
    capture = _camera(min(int(name), 99)) if name.isdigit() else _stream(name)
    if capture and _grabbed(capture):
        return capture
    if capture:
        capture.release()
    raise SourceError(Trouble.NO_CAMERA if name.isdigit() else Trouble.NO_STREAM, name)


def _camera(number: int) -> Capture | None:
    capture, mjpg = cv2.VideoCapture(number), cv2.VideoWriter.fourcc(*"MJPG")
    # Many webcams give a large picture at full rate only as MJPG. Linux wants that before the size, and Windows after.
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    return capture if capture.isOpened() else None


def _stream(address: str) -> Capture | None:
    """Some of OpenCV's wheels have no FFmpeg."""
    from kabal.vision.sources.video import Stream  # slow to import

    return Stream.at(address, _TIMEOUT)


def _grabbed(capture: Capture) -> bool:
    end = time.monotonic() + _HICCUP
    while time.monotonic() < end:
        time.sleep(_BREATH)
        if capture.grab():
            return True
    return False


class _Newest(threading.Thread):
    """Drains a capture, whose frames would otherwise queue up and show the past."""

    def __init__(self, capture: Capture) -> None:
        super().__init__(daemon=True)
        self._capture, self._arrived = capture, threading.Event()
        self._picture: Image | None = None
        self.wanted = True
        self.start()

    def run(self) -> None:
        last = -FRAME_GAP
        while self.wanted and _grabbed(self._capture):
            if time.monotonic() - last >= FRAME_GAP:
                last = time.monotonic()
                decoded, picture = self._capture.retrieve()
                if decoded:
                    self._picture = picture
                    self._arrived.set()
        self._picture = None
        self._capture.release()
        self._arrived.set()

    def take(self) -> Image | None:
        """None once the capture has failed."""
        if not self.is_alive() or not self._arrived.wait(_TIMEOUT):
            return None
        self._arrived.clear()
        return self._picture

    def stop(self) -> None:
        self.wanted = False
        self.join(_RETRY)


def live_frames(
    reopen: Callable[[], Capture], capture: Capture, frozen_after: float = _FROZEN
) -> Generator[Frame | Notice, None, None]:
    start, lost = time.monotonic(), False
    sample, changed = None, start
    while True:
        newest = _Newest(capture)
        try:
            changed = time.monotonic()
            while (picture := newest.take()) is not None:
                now = time.monotonic()
                if sample is None or not np.array_equal(sample, picture[::16, ::16]):
                    sample, changed = picture[::16, ::16].copy(), now
                    if lost:
                        lost = False
                        yield Signal.BACK
                elif now - changed > frozen_after:
                    break
                yield Frame(picture, now - start)
        finally:
            newest.stop()
        if not lost:
            lost = True
            yield Signal.LOST
        capture = _reconnected(reopen)


def _reconnected(reopen: Callable[[], Capture]) -> Capture:
    while True:
        time.sleep(_RETRY)
        try:
            return reopen()
        except SourceError:
            continue

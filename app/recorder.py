"""Holds a camera's last half minute in memory, so that a player can save it and show a fault."""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from kabal.errors import InputError
from kabal.game import Game
from kabal.storage.games import Excerpt, save_excerpt
from kabal.vision.sources.frames import FRAME_GAP, Frame
from kabal.vision.sources.pictures import decode_picture

_KEPT = 30.0  # seconds, and more to begin on a still table
_LEAD_IN = 0.7  # seconds of that still table, in which the resumed game finds it
_LONGEST_UNREST = 20.0  # seconds, after which any moment must do for a start
_MOST_BYTES = 300_000_000


class _Start(NamedTuple):
    time: float
    game: Excerpt | None  # None before any was found


class Clip(NamedTuple):
    jpegs: Sequence[tuple[bytes, float]]
    game: Excerpt | None  # as it was at the first picture

    def save(self, folder: Path) -> Path:
        """Gives the video's path. The game's record lies beside it."""
        from kabal.vision.sources.video import save_video  # slow to import

        path = folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.mp4"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if self.game:
                save_excerpt(path.with_suffix(".jsonl"), self.game)
            save_video(path, self._frames())
        except OSError:
            raise InputError("cannot write", source=folder) from None
        return path

    def _frames(self) -> Iterator[Frame]:
        return (Frame(decode_picture(jpeg, ""), time) for jpeg, time in self.jpegs)


class Recorder:
    def __init__(self) -> None:
        self._jpegs: deque[tuple[bytes, float]] = deque()
        self._starts: deque[_Start] = deque()
        self._shape: tuple[int, ...] = ()

    def add(self, frame: Frame, jpeg: bytes, game: Game, still_for: float) -> None:
        """`jpeg` is the frame's picture, and the `game` has seen it."""
        time = frame.time
        if frame.picture.shape != self._shape:  # a video has one size
            self._jpegs, self._starts, self._shape = deque(), deque(), frame.picture.shape
        if self._jpegs and time - self._jpegs[-1][1] < FRAME_GAP / 2:
            return
        self._jpegs.append((jpeg, time))
        if not self._starts or time - self._starts[-1].time > _LONGEST_UNREST:
            self._starts.append(_Start(time, game.excerpt()))
        elif still_for > _LEAD_IN and not game.is_waiting and time - self._starts[-1].time > 2 * _LEAD_IN:
            self._starts.append(_Start(time - _LEAD_IN, game.excerpt()))
        while len(self._starts) > 1 and (
            self._starts[1].time <= time - _KEPT or sum(len(jpeg) for jpeg, _ in self._jpegs) > _MOST_BYTES
        ):
            self._starts.popleft()
            while self._jpegs[0][1] < self._starts[0].time:
                self._jpegs.popleft()

    def clip(self) -> Clip:
        if not self._jpegs:
            raise InputError("nothing filmed")
        return Clip(list(self._jpegs), self._starts[0].game)

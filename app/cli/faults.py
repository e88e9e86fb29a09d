"""`kabal watch --save-faults`: a clip for each foul and gap."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from kabal.cli.output import Output
from kabal.errors import InputError
from kabal.game import Game
from kabal.recorder import Clip, Recorder
from kabal.referee.events import Fouled, Gap
from kabal.vision.sources.frames import Frame

_AFTERWARDS = 2.0  # seconds that a clip goes on, since a foul is called only once it has lasted


class FaultSaver:
    """It saves on a thread of its own, so that the camera is followed meanwhile."""

    def __init__(self, out: Output, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            raise InputError("cannot write", source=folder) from None
        self._out, self._folder, self._recorder, self._writer = out, folder, Recorder(), ThreadPoolExecutor(1)
        self._due: float | None = None

    def keep(self, frame: Frame, game: Game, still_for: float) -> None:
        self._recorder.add(frame, cv2.imencode(".jpg", frame.picture)[1].tobytes(), game, still_for)
        if self._due is not None and frame.time >= self._due:
            self._flush()

    def hear(self, happening: object) -> None:
        if isinstance(happening, Fouled | Gap) and self._due is None:
            self._due = happening.time + _AFTERWARDS

    def close(self) -> None:
        if self._due is not None:
            self._flush()
        self._writer.shutdown()

    def _flush(self) -> None:
        self._due = None
        self._writer.submit(self._save, self._recorder.clip())

    def _save(self, clip: Clip) -> None:
        try:
            self._out.warn(self._out.words.say("clip saved", path=clip.save(self._folder)))
        except InputError as error:
            self._out.warn(self._out.words.refusal(error))

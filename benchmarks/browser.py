"""Runs Kabal, and a real Chromium whose camera shows a rendered film. The page's tests use it too."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import cv2
from playwright.sync_api import Browser, sync_playwright

from kabal.rules import Rule
from kabal.rules.klondike import STANDARD
from kabal.vision.arrays import Image
from training.chance import Chance
from training.fixtures import WON_DEAL, Studio
from training.games.beats import Beat, extent
from training.games.film import RATE, Film
from training.games.game import performed
from training.games.script import hinted_moves, shuffled
from training.games.slips import Kind
from training.scenes.shot import Camera

CHROMIUM = os.environ.get("KABAL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@contextmanager
def serving(*arguments: str, demo: Sequence[str] | None = None) -> Iterator[tuple["subprocess.Popen[str]", list[str]]]:
    """The process, and its addresses: the phone's first, if it has one."""
    command = [sys.executable, "-m", "kabal", "--json", *(arguments or ("--port", "0"))]
    command += ["--no-browser"] if demo is None else ["demo", *demo]
    unopened = os.environ | {"BROWSER": "true"}  # the demo is served only where it may open a browser
    with subprocess.Popen(
        command, env=unopened, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        assert process.stderr
        addresses: list[str] = []
        try:
            for line in process.stderr:
                addresses += re.findall(r"https?://\S+", line)
                if "http://" in line:
                    break
            yield process, addresses
        finally:
            process.terminate()


@contextmanager
def chromium(camera: Path | None = None, allowed: bool = True) -> Iterator[Browser]:
    flags = [*_QUIET, "--use-fake-ui-for-media-stream" + ("" if allowed else "=deny")]
    flags += ["--use-fake-device-for-media-stream" + ("" if camera else "=device-count=0")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*flags, f"--use-file-for-fake-video-capture={camera}"] if camera else flags
        )
        yield browser
        browser.close()


def opening(moves: int, seconds: float, slip: Rule | None = None) -> list[Beat]:
    """The first moves of a game, at a pace that a busy machine can follow."""
    table = shuffled(WON_DEAL)
    kind = next((kind for kind in Kind if kind.rule == slip), None)
    beats = performed(table, hinted_moves(table, STANDARD)[:moves], Studio().habits, slip=kind)
    return [replace(beat, seconds=seconds * (1 + (bool(beat.slip) or not n))) for n, beat in enumerate(beats)]


def filmed(beats: Sequence[Beat], size: tuple[int, int]) -> Film:
    return Film(Chance(5), Studio().shot(extent(beats), Camera(size, tilt=12, plain=True)))


def write_camera_file(path: Path, pictures: Iterable[Image], rate: int = RATE) -> Path:
    """Chromium plays it over and over, from its start each time that the camera is opened."""
    with path.open("wb") as file:
        for number, picture in enumerate(pictures):
            if not number:
                file.write(f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path

"""Time and memory: a 1080p frame, the runtimes that could run the networks, and a cold start."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.photos import read
from kabal import models
from kabal.vision.arrays import Image
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Network
from kabal.vision.cards.reader import Reader
from training.fixtures import Studio, after
from training.games.script import piles_of
from training.scenes.shot import Camera

# The peak is read by the child itself: from outside, it would include this process as it was at the fork.
_COLD_START = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
from kabal.cli import main
main()
"""


def milliseconds(job: Callable[[], object], repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return 1000 * float(np.median(times))


def stages() -> list[Image]:
    """Four 1080p frames, from the deal to near the end."""
    return [Studio().photo(piles_of(after(moves)), Camera((1920, 1080), tilt=25)) for moves in (0, 45, 100, 160)]


def measure() -> None:
    reader, frames = Reader(), stages()
    times = [milliseconds(partial(read, reader, frame)) for frame in frames]
    print(f"a 1080p frame: {np.mean(times):.0f} ms ({min(times):.0f} to {max(times):.0f} over four stages of a game)")

    pixels = tensors.finder_input(cv2.resize(frames[1], (832, 544))[None])
    runtime = Network("finder", models.FOLDER)
    dnn = cv2.dnn.readNetFromONNX(np.frombuffer(models.load("finder"), np.uint8))

    def with_dnn() -> object:
        dnn.setInput(pixels)
        return dnn.forward()

    print(f"the finder at 832x544: ONNX Runtime {milliseconds(partial(runtime, pixels)):.0f} ms, ", end="")
    print(f"OpenCV DNN {milliseconds(with_dnn):.0f} ms")

    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(photo := str(Path(folder) / "table.jpg"), frames[1])
        command = [sys.executable, "-c", _COLD_START, "read", photo]
        run = partial(subprocess.run, command, capture_output=True, check=True)
        print(f"`kabal read` from a cold start: {milliseconds(run, 5) / 1000:.2f} s, {int(run().stderr) / 1024:.0f} MB")

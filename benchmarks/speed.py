"""Time and memory: a 1080p frame, the runtimes that could run the networks, and a cold start."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.deals import numbered
from benchmarks.photos import read
from kabal import models
from kabal.solver.klondike.readiness import compile_now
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
        Path(table := f"{photo}.json").write_text(json.dumps(numbered(0).to_json()))
        compile_now()
        for command, file in (("read", photo), ("hint", photo), ("hint", table)):
            words = [sys.executable, "-c", _COLD_START, command, file]
            run = partial(subprocess.run, words, capture_output=True, check=True)
            seconds, megabytes = milliseconds(run, 5) / 1000, int(run().stderr.split()[-1]) / 1024
            print(f"`kabal {command} {Path(file).name}` from a cold start: {seconds:.2f} s, {megabytes:.0f} MB")

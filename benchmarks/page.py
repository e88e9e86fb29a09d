"""The wait from a settled table to the hint on the page, and how smooth the preview is meanwhile."""

import argparse
import os
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.browser import chromium, filmed, opening, serving, write_camera_file
from kabal.solver.klondike.readiness import compile_now
from training.games.beats import timed
from training.games.film import RATE

# The film's own clock is the time since its first frame, so both ends of the wait are taken in the page.
_RECORDER = """
const video = document.querySelector("video"), message = document.querySelector("#message");
Object.assign(window, {frames_: [], hints: []});
const tick = () => { frames_.push(performance.now()); video.requestVideoFrameCallback(tick); };
video.requestVideoFrameCallback(tick);
let shown = null;
new MutationObserver(() => {
  const now = message.dataset.kind === "hint" ? document.querySelector("#drawing").builtFrom : null;
  if (now && now !== shown) hints.push(performance.now());
  shown = now;
}).observe(message, {attributes: true});
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    options = parser.parse_args()
    compile_now()
    beats = opening(options.moves, 2.0)
    film, times = filmed(beats, tuple(options.size)), list(timed(beats))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KABAL_HOME"] = folder
        camera = write_camera_file(Path(folder) / "film.y4m", (frame.picture for frame in film.frames(beats)))
        with serving() as (_, addresses), chromium(camera) as browser:
            page = browser.new_page()
            page.goto(addresses[0])
            page.wait_for_timeout(3000)
            page.evaluate(f"() => {{ {_RECORDER} }}")
            page.click("#start")
            page.wait_for_timeout(1000 * times[-1].end)
            frames, hints = (np.array(page.evaluate(name)) / 1000 for name in ("frames_", "hints"))
    settled = frames[0] + np.array([one.still for one in times if one.beat.moves])
    waits = [min(hints[hints > time], default=np.inf) - time for time in settled]
    print(f"the first hint came {hints[0] - frames[0]:.1f} s after the camera's first frame")
    print(f"from the hand leaving to the hint, over {len(waits)} moves: median {np.median(waits):.2f} s", end="")
    print(f", 95th percentile {np.percentile(waits, 95, method='nearest'):.2f} s")
    print(f"preview: {(len(frames) - 1) / (frames[-1] - frames[0]):.1f} of {RATE} frames a second", end="")
    print(f", 99th percentile gap {np.percentile(np.diff(frames), 99) * 1e3:.0f} ms")


if __name__ == "__main__":
    main()

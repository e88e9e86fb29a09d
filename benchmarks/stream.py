"""Follows a long 1080p stream of a table that mostly lies idle, for its CPU share and its memory. Needs Linux."""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from kabal.following import follow
from kabal.game import Game
from kabal.referee import Happening
from kabal.rules.klondike import STANDARD
from kabal.vision.cards.reader import Reader
from kabal.vision.sources.frames import Frame
from training.fixtures import WON_DEAL, Studio
from training.games.beats import extent
from training.games.film import RATE
from training.games.game import performed
from training.games.script import hinted_moves, shuffled
from training.scenes.shot import Camera


def megabytes() -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=120, help="of the stream's own time, for one whole game")
    minutes = parser.parse_args().minutes
    studio, table = Studio(), shuffled(WON_DEAL)
    beats = performed(table, hinted_moves(table, STANDARD), studio.habits)
    shot = studio.shot(extent(beats), Camera((1920, 1080)))
    grain = np.random.default_rng(0).integers(0, 5, (1080, 1920, 3), np.uint8)
    length = minutes * 60 * RATE // len(beats)
    idle: list[float] = []
    memory: list[int] = []

    def frames() -> Iterator[Frame]:
        for number, beat in enumerate(beats):
            still = shot.picture(beat.cards)
            pictures = still, cv2.add(still, grain)
            for count in range(length):
                start = time.process_time()
                yield Frame(pictures[count % 2], (number * length + count) / RATE)
                if count == length - 1:
                    idle.append(time.process_time() - start)
            memory.append(megabytes())

    events = follow(frames(), Reader(), Game(STANDARD, film=True))
    told = Counter(event.to_json()["event"] for event in events if isinstance(event, Happening))
    print(f"events: {dict(told)}\nan idle table, decoding aside: {np.mean(idle) * RATE:.1%} of one core")
    print("MB after each fifth of the stream:", [int(max(part)) for part in np.array_split(memory, 5)])


if __name__ == "__main__":
    main()

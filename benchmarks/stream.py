"""Follows a long 1080p stream of a mostly idle table, for its CPU share and its memory. Needs Linux."""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kabal.following import follow
from kabal.game import Game
from kabal.referee import Happening
from kabal.rules.klondike import STANDARD
from kabal.vision.cards.reader import Reader
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.decks.materials import Materials
from training.fixtures import WON_DEAL, Studio
from training.games.beats import extent
from training.games.film import RATE
from training.games.game import performed
from training.games.script import hinted_moves, shuffled
from training.scenes.mounts import Mount, Sensor
from training.scenes.shot import Camera

_SETTLED = 3  # seconds after a change


def megabytes() -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=120, help="of the stream's own time, for one whole game")
    minutes = parser.parse_args().minutes
    studio, table = Studio(), shuffled(WON_DEAL)
    beats = performed(table, hinted_moves(table, STANDARD), studio.habits)
    shot = studio.shot(extent(beats), Camera((1920, 1080)))
    sensor = Sensor(Chance(1), Materials(), Mount.STEADY, (1920, 1080))
    length = minutes * 60 * RATE // len(beats)
    idle: list[float] = []
    memory: list[int] = []

    def frames() -> Iterator[Frame]:
        for number, beat in enumerate(beats):
            still = shot.picture(beat.cards)
            for count in range(length):
                frame = sensor.take(Frame(still, (number * length + count) / RATE))
                start = time.process_time()
                yield frame
                if count > _SETTLED * RATE:
                    idle.append(time.process_time() - start)
            memory.append(megabytes())

    events = follow(frames(), Reader(), Game(STANDARD, film=True))
    told = Counter(event.to_json()["event"] for event in events if isinstance(event, Happening))
    print(f"events: {dict(told)}\nidle, with knees at the edge, decoding aside: {np.mean(idle) * RATE:.1%} of one core")
    print("MB after each fifth of the stream:", [int(max(part)) for part in np.array_split(memory, 5)])


if __name__ == "__main__":
    main()

"""Times each stage of following a 1080p film: picking a frame, reading it, and judging it."""

import time
from collections import defaultdict

import numpy as np

from kabal.following import Watcher
from kabal.game import Game
from kabal.rules.klondike import STANDARD
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.updating import Updater
from training.chance import Chance
from training.decks.materials import Materials
from training.fixtures import WON_DEAL, Studio
from training.games.beats import extent
from training.games.film import Film
from training.games.game import performed
from training.games.script import hinted_moves, shuffled
from training.scenes.mounts import Mount, Sensor
from training.scenes.shot import Camera

_SIZE, _MOVES = (1920, 1080), 70


def main() -> None:
    studio, table = Studio(), shuffled(WON_DEAL)
    beats = performed(table, hinted_moves(table, STANDARD)[:_MOVES], studio.habits)
    film = Film(Chance(5), studio.shot(extent(beats), Camera(_SIZE, tilt=25)), grain=False)
    watcher, game, spent = Watcher(Reader()), Game(), defaultdict(list)
    alone = Updater(Reader())
    for frame in map(Sensor(Chance(1), Materials(), Mount.STEADY, _SIZE).take, film.frames(beats)):
        start = time.perf_counter()
        look = watcher.look(frame, game.is_waiting)
        read = time.perf_counter()
        if look is None:
            spent["a frame that is not read"].append(read - start)
            continue
        changed = look.glimpse.changed
        kind = "a whole table" if changed is None else "a change" if changed.any() else "a second look"
        game.see(look)
        spent["the map and the referee"].append(time.perf_counter() - read)
        spent[f"{kind}, with steadying and hands"].append(read - start)
        start = time.perf_counter()
        alone.read(frame.picture, changed, look.glimpse.hidden, look.glimpse.moved)
        spent[f"{kind}, the reading alone"].append(time.perf_counter() - start)
    for what, seconds in spent.items():
        median, slow = 1000 * np.percentile(seconds, (50, 95))
        print(f"{what}: median {median:.1f} ms, 95th percentile {slow:.1f} ms, of {len(seconds)}")


if __name__ == "__main__":
    main()

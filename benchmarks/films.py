"""Films whole games with held-out decks, and follows them with the real reader and referee."""

import time
from collections import Counter
from collections.abc import Iterator

import numpy as np

from benchmarks.games import Game, score, scripted, summary
from benchmarks.rendered import held_out, legible_habits, unseen_decks
from kabal.following import follow
from kabal.referee import Event, Kind, Referee
from kabal.vision.reader import Reader
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.decks.materials import Materials
from training.games.film import Film, extent
from training.scenes.shot import Camera, Shot


def filmed(seed: int, materials: Materials, game: Game) -> Film:
    chance = Chance(f"film {seed}")
    _, deck = unseen_decks(chance, materials, seed)
    habits = legible_habits(chance, deck)
    if game.rules.draw == 1 and habits.waste_style == "fanned":
        habits.waste_style = "squared"
    camera = Camera(
        (1280, 960), chance.uniform(0, 45), chance.choice([0, 180]) + chance.gauss(0, 3), noise=chance.spread(1, 4)
    )
    return Film(chance, Shot(chance, materials, deck, camera, extent(habits, game.beats)), habits)


def watch(film: Film, game: Game, reader: Reader) -> tuple[list[list[Event]], Referee, list[float]]:
    """The events of each beat, and for each beat with a move, the seconds from the hand leaving to its report."""
    referee, told, waits = Referee(game.rules), [list[Event]() for _ in game.beats], []
    behind, given = 0.0, 0.0  # how far a live camera would have run ahead while earlier frames were read

    def frames() -> Iterator[Frame]:
        nonlocal behind, given
        for frame in film.frames(game.beats):
            given = time.perf_counter()
            yield frame
            behind = max(behind + time.perf_counter() - given - 0.1, 0)

    for event in follow(frames(), reader, referee):
        assert isinstance(event, Event)
        beat = len(film.hands_left) - 1
        if event.kind == Kind.MOVE and not any(earlier.kind == Kind.MOVE for earlier in told[beat]):
            waits.append(event.time - film.hands_left[beat] + behind + time.perf_counter() - given)
        told[beat].append(event)
    return told, referee, waits


def main() -> None:
    parser, materials = held_out(__doc__)
    parser.add_argument("--films", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=6000)
    options = parser.parse_args()
    reader, total, waits = Reader(), Counter[str](), []
    for seed in range(options.first_seed, options.first_seed + options.films):
        game = scripted(seed, must_win=True)
        told, referee, seconds = watch(filmed(seed, materials, game), game, reader)
        result = score(game, told, referee.record)
        print(seed, {name: count for name, count in result.items() if count}, flush=True)
        total.update(result)
        waits += seconds
    print(summary(total))
    median, slow = np.percentile(waits, (50, 95))
    print(f"from the hand leaving to the move: median {median:.2f} s, 95th percentile {slow:.2f} s")


if __name__ == "__main__":
    main()

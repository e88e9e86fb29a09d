"""Films whole evenings with held-out decks, and follows them with the real reader and referee."""

import time
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from benchmarks.games import Score
from benchmarks.rendered import held_out, legible_habits, unseen_decks
from benchmarks.summaries import summary, trace
from benchmarks.watching import Outcome, game_for, outcome
from kabal.following import follow
from kabal.games import GAMES
from kabal.referee import Happening
from kabal.vision.cards.reader import Reader
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.decks.materials import Materials
from training.games.beats import extent, timed
from training.games.evening import Evening, Wishes
from training.games.film import RATE, Film
from training.games.staging import any_evening
from training.scenes.mounts import Mount, Sensor
from training.scenes.shot import Camera, Shot


def filmed(
    seed: int, materials: Materials, mount: Mount = Mount.STEADY, game: str = "klondike"
) -> tuple[Evening, Iterator[Frame]]:
    """Films are slow, so most hold one game, which is won; every fourth holds two, which may end any way."""
    chance = Chance(f"film {seed}")
    _, deck = unseen_decks(chance, materials, seed)
    script = any_evening(
        seed, legible_habits(chance, deck), Wishes(game, games=1, must_win=True) if seed % 4 else Wishes(game, games=2)
    )
    turn = chance.choice([0, 0, 180, 180, 90, 270])
    size = (960, 1280) if turn % 180 else (1280, 960)
    camera = Camera(size, chance.uniform(0, 45), turn + chance.gauss(0, 3), fill=0.88, noise=chance.spread(1, 4))
    film = Film(chance, Shot(chance, materials, deck, camera, extent(script.beats)), materials, grain=False)
    return script, map(Sensor(chance.fork(), materials, Mount(mount), size).take, film.frames(script.beats))


def watch(script: Evening, film: Iterator[Frame], reader: Reader) -> tuple[Outcome, list[float]]:
    """As from a live camera: a frame is lost if the next has come before Kabal is ready for it.

    Kabal's time is counted as if it had one core to itself. Also gives, for each beat with a move,
    the seconds from the hand leaving to its report.
    """
    game, beats, waits = game_for(script), list(timed(script.beats)), dict[int, float]()
    starts = [one.start for one in beats]
    filmed_at = taken = given = 0.0  # the latest frame: in the film's time, and in the processor's

    def frames() -> Iterator[Frame]:
        nonlocal filmed_at, taken, given
        ready = 0.0
        for frame in film:
            if frame.time + 1 / RATE > ready:
                filmed_at, taken, given = frame.time, max(frame.time, ready), time.process_time()
                yield frame
                ready = taken + time.process_time() - given

    def told() -> Iterator[object]:
        for event in follow(frames(), reader, game):
            number = bisect_right(starts, filmed_at) - 1
            if isinstance(event, Happening) and event.to_json()["event"] == "move" and beats[number].beat.moves:
                waits.setdefault(number, taken - beats[number].still + time.process_time() - given)
            yield event

    return outcome(script, game, told()), list(waits.values())


def main() -> None:
    parser, materials = held_out(__doc__)
    parser.add_argument("--game", choices=list(GAMES), default="klondike")
    parser.add_argument("--films", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=6000)
    parser.add_argument("--mount", type=Mount, choices=list(Mount), default=Mount.STEADY)
    parser.add_argument("--faults", action="store_true", help="print a line for each")
    parser.add_argument("--trace", type=int, metavar="SEED", help="print that film's beats and events")
    options = parser.parse_args()
    reader, total, waits = Reader(), Score(), list[float]()
    if options.trace is not None:
        (script, events, _, score), _ = watch(*filmed(options.trace, materials, options.mount, options.game), reader)
        print(*trace(script, events, score), sep="\n")
        return
    for seed in range(options.first_seed, options.first_seed + options.films):
        (_, _, _, score), seconds = watch(*filmed(seed, materials, options.mount, options.game), reader)
        print(f"seed {seed}: {len(score.faults)} faults", *sorted(score.faults) * options.faults, sep="\n", flush=True)
        total.add(score)
        waits += seconds
    print(summary(total.counts))
    if waits:
        median, slow = np.percentile(waits, (50, 95))
        print(f"from the hand leaving to the move: median {median:.2f} s, 95th percentile {slow:.2f} s")


if __name__ == "__main__":
    main()

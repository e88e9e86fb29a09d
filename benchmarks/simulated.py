"""Shows the referee scripted evenings as cards at places, with a reader's errors, and scores what it tells."""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count

from benchmarks.games import Score
from benchmarks.summaries import summary, trace
from benchmarks.watching import Outcome, game_for, outcome
from kabal.game import Look
from kabal.games import GAMES
from training.games.evening import Wishes, games_in
from training.games.sightings import REAL_ERRORS, Errors
from training.games.slips import Kind
from training.games.staging import staged

ANYTHING = Wishes()


def simulate(seed: int, wishes: Wishes = ANYTHING, errors: Errors = REAL_ERRORS) -> Outcome:
    """Plays one evening."""
    evening, camera = staged(seed, wishes, errors)
    game = game_for(evening)
    sights = camera.sights(evening.beats, lambda: game.is_waiting)
    return outcome(evening, game, (event for sight in sights for event in game.see(Look(*sight))))


def _seeds(first: int, games: int) -> Iterator[int]:
    """Whole evenings, so there may be a game or two more."""
    for seed in count(first):
        if games <= 0:
            return
        games -= games_in(seed)
        yield seed


def _scored(seed: int, wishes: Wishes, errors: Errors) -> Score:
    try:
        return simulate(seed, wishes, errors).score
    except Exception as error:
        error.add_note(f"in the evening with seed {seed}")
        raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), default="klondike")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--faults", action="store_true", help="print a line for each")
    parser.add_argument("--trace", type=int, metavar="SEED", help="print that evening's beats and events")
    parser.add_argument("--tables", action="store_true", help="in a trace, print the events' tables too")
    parser.add_argument("--habits", type=float, default=1.0, help="from 0, a robot, to 1")
    parser.add_argument("--slips", nargs="*", help="one of these kinds in each game; none if empty")
    parser.add_argument("--no-errors", action="store_true", help="read every card rightly")
    options = parser.parse_args()
    slips = options.slips and [Kind(name) if options.game == "klondike" else name for name in options.slips]
    wishes, errors = (
        Wishes(options.game, habits=options.habits, slips=slips),
        Errors() if options.no_errors else REAL_ERRORS,
    )
    if options.trace is not None:
        evening, events, _, score = simulate(options.trace, wishes, errors)
        print(*trace(evening, events, score, options.tables), sep="\n")
        return
    total, seeds = Score(), _seeds(options.first_seed, options.games)
    with ProcessPoolExecutor(options.jobs) as pool:
        for score in (pool.map if options.jobs > 1 else map)(partial(_scored, wishes=wishes, errors=errors), seeds):
            total.add(score)
            if options.faults and score.faults:
                print(*sorted(score.faults), sep="\n", flush=True)
    print(summary(total.counts))


if __name__ == "__main__":
    main()

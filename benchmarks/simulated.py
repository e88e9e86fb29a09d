"""Gives the referee scripted games as noisy readings."""

import argparse
from collections import Counter

from benchmarks.games import score, scripted, summary
from kabal.referee import Referee
from training.games.readings import Errors, Simulator

# No lower than what `benchmarks.photos` measures on real photos.
REAL_ERRORS = Errors(
    doubted=0.015, misnamed=0.003, surely_misnamed=0.0003, missed=0.004, invented=0.003, miscounted=0.12, flicker=0.005
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=10_000)
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for seed in range(options.first_seed, options.first_seed + options.games):
        game = scripted(seed)
        referee = Referee(game.rules)
        told = [events for _, events in Simulator(seed, REAL_ERRORS, seed % 3 == 0).follow(referee, game.beats)]
        total.update(score(game, told, referee.record))
    print(summary(total))


if __name__ == "__main__":
    main()

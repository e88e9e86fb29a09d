"""Measures the exact solver and the hints, with 95 % intervals. Needs Linux or macOS."""

import argparse
import importlib.util
import resource
import time
from collections import Counter

import numpy as np

from benchmarks.deals import follow_hints, numbered, share
from kabal.rules import IllegalMoveError
from kabal.rules.klondike import STRICT, Rules, Table
from kabal.solver.klondike import Advice, Note, advise
from kabal.solver.klondike.exact import Solver
from kabal.solver.klondike.readiness import compile_now

_DRAWS = (("one", 1), ("three", 3))
SETTINGS = {
    "three": Rules(draw=3, take_back=True),
    "one": Rules(take_back=True),
    "standard": Rules(),
    "strict": STRICT,
    "standard-three": Rules(draw=3),
    **{
        f"{name}-{passes}": Rules(draw=draw, passes=passes, take_back=True)
        for name, draw in _DRAWS
        for passes in (1, 2, 3)
    },
}


def exact(name: str, seeds: range) -> None:
    solver, rules = Solver(), SETTINGS[name]
    seconds, lengths, decided = [], [], 0
    for seed in seeds:
        start = time.perf_counter()
        found = solver.solve(numbered(seed), rules, seconds=1)
        seconds.append(time.perf_counter() - start)
        decided += found.winnable is not None
        lengths += [len(found.moves)] * bool(found.winnable)
    print(f"solve, {name}: decided in 1 s {share(decided, len(seeds))}; winnable {share(len(lengths), len(seeds))}")
    print(f"  median {np.median(seconds) * 1e3:.0f} ms, mean {np.mean(seconds) * 1e3:.0f} ms", end="")
    print(f", {np.median(lengths or [0]):.0f} moves a win")


def hints(name: str, seeds: range) -> None:
    rules, waits = SETTINGS[name], []
    stated: list[tuple[int, float, bool]] = []
    counts: Counter[str] = Counter()

    def ask(table: Table) -> Advice:
        start = time.perf_counter()
        advice = advise(table, rules)
        waits.append(time.perf_counter() - start)
        return advice

    start = time.process_time()
    for seed in seeds:
        try:
            game = list(follow_hints(numbered(seed), rules, ask))
        except (RuntimeError, IllegalMoveError) as error:
            print(f"seed {seed} failed: {error}", flush=True)
            continue
        won, notes = game[-1][0].is_won, {note for _, advice in game for note in advice.notes}
        counts.update(won=won, moves=won * (len(game) - 1), broken=(Note.LOST if won else Note.CERTAIN) in notes)
        stated += [(seed, advice.chance, won) for _, advice in game if advice.chance and advice.chance < 1]
    cpu, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    length = counts["moves"] / max(counts["won"], 1)
    print(f"hint, {name}: won {share(counts['won'], len(seeds))}, {length:.0f} moves a win")
    print(f"  p95 {np.percentile(waits, 95) * 1e3:.0f} ms, slowest {max(waits):.2f} s", end="")
    print(f", {cpu / len(seeds):.2f} CPU s a game, {megabytes} MB; wrongly certain or lost in {counts['broken']}")
    _calibration(np.array(stated))


def _calibration(stated: np.ndarray) -> None:
    """Proven chances are left out. The hints of one game share its outcome, so the interval is over games."""
    for fifth in range(5):
        games, chances, won = stated[(stated[:, 1] * 5).astype(int) == fifth].T
        if len(games):
            errors = np.bincount(np.unique(games, return_inverse=True)[1], won - chances - np.mean(won - chances))
            margin = 1.96 * np.sqrt((errors**2).sum()) / len(games)
            print(f"  stated {chances.mean():.1%}: won {won.mean():.1%} ± {margin:.1%}, in {len(errors)} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=["hint", "solve", "pyksolve"], nargs="+", default=["hint", "solve", "pyksolve"]
    )
    parser.add_argument("--rules", choices=SETTINGS, nargs="+", default=list(SETTINGS)[:4])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.games)
    compile_now()
    for part, measure in (("hint", hints), ("solve", exact)):  # hints first, for their memory
        for name in options.rules if part in options.only else ():
            measure(name, seeds)
    if "pyksolve" in options.only and importlib.util.find_spec("pyksolve"):
        from benchmarks.rival import compare

        for draw in (3, 1):
            compare(draw, seeds[:20])
    elif "pyksolve" in options.only:
        print("pyksolve is not installed, and is left out")


if __name__ == "__main__":
    main()

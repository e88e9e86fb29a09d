"""Fits the weights by which Spider's positions are judged, by self-play without peeking."""

import argparse
from random import Random

import numpy as np

from kabal.rules import DECK
from kabal.rules.spider import CARDS, SpiderRules, Table
from kabal.rules.spider.settings import SUITS
from kabal.solver.spider.hints import efforts
from kabal.solver.spider.kernel.value import FEATURES
from kabal.solver.spider.planning import plan
from kabal.solver.spider.weights import WEIGHTS
from training.freecell import whole

_TRIED = 40  # pairs in each round
_HASTE = 8  # times fewer positions than a hint has
_MOST_PLANS = 250
_FORESIGHT = 0


def shuffled(seed: object) -> Table:
    return Table.deal(Random(f"spider {seed}").sample(DECK * 2, CARDS))


def played(table: Table, rules: SpiderRules, weights: list[int]) -> Table:
    """Each plan is followed to its end, which is quicker than asking for every hint."""
    for _ in range(_MOST_PLANS):
        seen = table.as_seen()
        hasty = (e._replace(positions=e.positions // _HASTE, foresight=_FORESIGHT) for e in efforts(seen)[1:3])
        if not (line := next(filter(None, (plan(seen, rules, effort, weights) for effort in hasty)), None)):
            break
        for move in line:
            table = table.force(move, rules)
    return table


def merit(end: Table) -> float:
    """Wins alone would be too rare to steer by."""
    return end.is_won + len(end.removed) / CARDS - sum(len(down) for down, _ in end.columns) / 30


def fit(rules: SpiderRules, rounds: int, deals: int, start: tuple[int, ...]) -> list[int]:
    """By an evolution strategy: each trial plays new deals against its mirror image."""
    chance, middle = np.random.default_rng(0), np.log(start)
    for done in range(rounds):
        steps, gains, wins = chance.normal(0, 0.5, (_TRIED, len(FEATURES))), [], []
        for step in steps:
            dealt = [shuffled((start, chance.integers(1 << 60))) for _ in range(deals)]
            ahead, behind = ([played(one, rules, whole(middle + way)) for one in dealt] for way in (step, -step))
            gains.append(sum(map(merit, ahead)) - sum(map(merit, behind)))
            wins += [end.is_won for end in ahead + behind]
        middle = middle + (1.6 - 1.2 * done / rounds) * np.array(gains) @ steps / (_TRIED * np.std(gains))
        print(f"round {done + 1}: {np.mean(wins):.1%} won, {whole(middle)}", flush=True)
    return whole(middle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, choices=SUITS, default=4)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--deals", type=int, default=10)
    options = parser.parse_args()
    fitted = fit(SpiderRules(suits=options.suits), options.rounds, options.deals, WEIGHTS[options.suits])
    for feature, weight in zip(FEATURES, fitted, strict=True):
        print(f"{weight:5}  {feature}")


if __name__ == "__main__":
    main()

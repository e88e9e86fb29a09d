"""Fits the weights by which FreeCell's search orders its positions, for few nodes and short wins."""

import argparse

import numpy as np

from kabal.rules.freecell import STANDARD, Table
from kabal.rules.freecell.deals import numbered
from kabal.solver.freecell.exact import FEW_POSITIONS, Solver
from kabal.solver.freecell.kernel.value import FEATURES, WEIGHTS
from kabal.vision.arrays import Floats

_FIRST_DEAL = 1_000_000  # far from those that are measured
_TRIED, _KEPT = 24, 6  # in each round
_MOST_NODES, _NODES_A_MOVE = 3000, 4


def cost(weights: list[int], deals: list[Table]) -> float:
    """A search that is cut short would go on for long."""
    solver = Solver(FEW_POSITIONS, weights)
    solutions = [solver.solve(deal, STANDARD, max_nodes=_MOST_NODES) for deal in deals]
    nodes = np.mean([found.nodes if found.winnable else 3 * _MOST_NODES for found in solutions])
    return float(nodes + _NODES_A_MOVE * np.mean([len(found.moves) for found in solutions if found.winnable] or [200]))


def whole(logs: Floats) -> list[int]:
    return [max(round(weight), 1) for weight in np.exp(logs).tolist()]


def fit(rounds: int, deals: int, seed: int = 0) -> list[int]:
    """By an evolution strategy, from today's weights, with new deals in each round."""
    chance, middle = np.random.default_rng(seed), np.log(WEIGHTS)
    for done in range(rounds):
        dealt = [numbered(_FIRST_DEAL + done * deals + number) for number in range(deals)]
        tried = middle + chance.normal(0, 0.45 - 0.3 * done / rounds, (_TRIED, len(FEATURES)))
        costs = [cost(whole(logs), dealt) for logs in tried]
        middle = tried[np.argsort(costs)[:_KEPT]].mean(axis=0)
        print(f"round {done + 1}: {np.median(costs):.0f}, {whole(middle)}", flush=True)
    return whole(middle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--deals", type=int, default=400)
    options = parser.parse_args()
    for feature, weight in zip(FEATURES, fit(options.rounds, options.deals), strict=True):
        print(f"{weight:4}  {feature}")


if __name__ == "__main__":
    main()

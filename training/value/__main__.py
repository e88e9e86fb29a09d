"""Trains one value network. Stop it at any time: the same command goes on from its last checkpoint."""

import argparse
import io
from collections import deque
from pathlib import Path

import numpy as np

from kabal import models
from kabal.solver.klondike.kernel.value import Weights
from training.value.fitting import fit, fresh_state
from training.value.selfplay import play_games

_GAMES = 2000  # in a round
_KEPT_ROUNDS, _REPLAYED = 30, 2
_FIRST_RATE, _LAST_RATE = 1.5e-3, 3e-5


def train(network: str, rounds: int, checkpoint: Path, games: int = _GAMES) -> Weights:
    state, done = fresh_state(0), 0
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            state, done = stored["state"], int(stored["rounds"])
    kept, wins = deque(maxlen=_KEPT_ROUNDS), []  # type: ignore[var-annotated]
    for number in range(done + 1, rounds + 1):
        generator, left = np.random.default_rng(number), 1 - number / rounds
        # With a plan for every drawn card, games are long, and a short trace would leave their starts too hopeful.
        trace = 0.95 if network == "other" else 0.3 + 0.4 * left
        samples, won = play_games(network, state[0], games, number, trace)
        kept.append(samples)
        wins.append(won)
        for batch in (samples, *(kept[generator.integers(len(kept))] for _ in range(_REPLAYED))):
            error = fit(state, batch, generator.permutation(len(batch.targets)), _LAST_RATE + _FIRST_RATE * left**1.5)
        if number % 20 == 0 or number == rounds:
            print(f"round {number}: won {np.mean(wins[-20:]):.2%}, error {error**0.5:.4f}", flush=True)
            np.savez(partial := checkpoint.with_suffix(".partial.npz"), state=state, rounds=number)
            partial.replace(checkpoint)
    return np.asarray(state[0])


def export(network: str, weights: Weights, folder: Path) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, weights=weights.astype(np.float16))
    for old in folder.glob(f"value-{network}-*"):
        old.unlink()
    (folder / models.file_name(f"value-{network}", content.getvalue(), ".npz")).write_bytes(content.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["one", "three", "other"])
    parser.add_argument("--rounds", type=int, required=True, help=f"of {_GAMES} games")
    parser.add_argument("--work", type=Path, default=Path("runs"), help="the folder for checkpoints")
    parser.add_argument("--models", type=Path, default=models.FOLDER, help="where the network goes")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    weights = train(options.network, options.rounds, options.work / f"value-{options.network}.npz")
    export(options.network, weights, options.models)


if __name__ == "__main__":
    main()

"""Fits a value network to samples, by Adam on the cross-entropy."""

import math

import numpy as np

from kabal.solver.klondike.kernel.features import FEATURES, MOST_FEATURES
from kabal.solver.klondike.kernel.position import Ints
from kabal.solver.klondike.kernel.value import LAST, SHAPE, UNITS, WIDTH, Weights, evaluate
from training.value.compiled import compiled
from training.value.selfplay import Samples

_BATCH = 1024


def fresh_state(seed: int) -> Weights:
    """The weights, and Adam's two moments."""
    generator, state = np.random.default_rng(seed), np.zeros((3, *SHAPE), np.float32)
    state[0, FEATURES - 128] = generator.uniform(0, 0.5, WIDTH)  # the feature that is always there
    state[0, FEATURES:LAST] = generator.normal(0, 0.15, (UNITS, WIDTH))
    state[0, LAST, :UNITS], state[0, LAST, UNITS : 2 * UNITS] = 0.3, np.resize([0.3, -0.3], UNITS)
    return state


def fit(state: Weights, samples: Samples, order: Ints, rate: float) -> float:
    """One step for each batch in `order`. Returns the mean squared error."""
    gradient, layers, features = (
        np.zeros(SHAPE, np.float32),
        np.zeros((3, WIDTH), np.float32),
        np.zeros(MOST_FEATURES, int),
    )
    error = 0.0
    for start in range(0, len(order) - _BATCH + 1, _BATCH):
        error += _add_gradients(state[0], samples, order[start : start + _BATCH], gradient, features, layers)
        _step(state[0].ravel(), state[1].ravel(), state[2].ravel(), gradient.ravel(), np.float32(rate))
    return error / len(order)


@compiled
def _add_gradients(
    weights: Weights, samples: Samples, batch: Ints, gradient: Weights, features: Ints, layers: Weights
) -> float:
    squares = 0.0
    for sample in batch:
        length = samples.lengths[sample]
        for number in range(length):
            features[number] = samples.features[sample, number]
        error = np.float32(evaluate(weights, features, length, layers) - samples.targets[sample])
        squares += float(error * error)
        gradient[LAST, 2 * UNITS] += error
        for unit in range(WIDTH):
            layers[2, unit] = 0
        for upper in range(UNITS):
            if layers[1, upper] > 0:
                blame = error * weights[LAST, UNITS + upper]
                gradient[LAST, UNITS + upper] += error * layers[1, upper]
                gradient[LAST, upper] += blame
                for unit in range(WIDTH):
                    gradient[FEATURES + upper, unit] += blame * layers[0, unit]
                for unit in range(WIDTH):
                    layers[2, unit] += blame * weights[FEATURES + upper, unit]
        for unit in range(WIDTH):
            layers[2, unit] *= np.float32(layers[0, unit] > 0)
        for number in range(length):
            feature = features[number]
            for unit in range(WIDTH):
                gradient[feature, unit] += layers[2, unit]
    return squares


@compiled
def _step(weights: Weights, first: Weights, second: Weights, gradient: Weights, rate: np.float32) -> None:
    # The large epsilon keeps rare features from leaping; the tiny terms keep the moments from going denormal.
    for place in range(len(weights)):
        slope, gradient[place] = gradient[place], 0
        first[place] += np.float32(0.1) * (slope + np.float32(1e-12) - first[place])
        second[place] += np.float32(0.005) * (slope * slope + np.float32(1e-12) - second[place])
        weights[place] -= rate * first[place] / (np.float32(math.sqrt(second[place])) + np.float32(0.01))

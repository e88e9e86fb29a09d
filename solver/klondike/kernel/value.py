"""The value network: the chance of winning from the end of a plan.

Its weights are one array. A row for each feature comes first, then a row for each unit of the second layer,
and last a row with those units' biases, their weights in the output, and the output's bias.
"""

import math

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import inner
from kabal.solver.klondike.kernel.features import FEATURES
from kabal.solver.klondike.kernel.position import Ints

WIDTH, UNITS = 32, 15
LAST = FEATURES + UNITS
SHAPE = (LAST + 1, WIDTH)
Weights = NDArray[np.float32]


@inner
def evaluate(weights: Weights, features: Ints, number: int, layers: Weights) -> float:
    """Leaves the two hidden layers in the rows of `layers`. It is never 0 or 1: only a proof is."""
    for unit in range(WIDTH):
        layers[0, unit] = 0
    for start in range(0, number - 3, 4):
        a, b, c, d = features[start], features[start + 1], features[start + 2], features[start + 3]
        for unit in range(WIDTH):
            layers[0, unit] += weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
    for rest in range(number & ~3, number):
        for unit in range(WIDTH):
            layers[0, unit] += weights[features[rest], unit]
    for unit in range(WIDTH):
        layers[0, unit] = max(layers[0, unit], np.float32(0))
    output = weights[LAST, 2 * UNITS]
    for upper in range(UNITS):
        total = weights[LAST, upper]
        for unit in range(WIDTH):
            total += layers[0, unit] * weights[FEATURES + upper, unit]
        layers[1, upper] = max(total, np.float32(0))
        output += layers[1, upper] * weights[LAST, UNITS + upper]
    return 1 / (1 + math.exp(-min(max(float(output), -9.0), 9.0)))

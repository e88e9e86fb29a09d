"""Random choices, as the renderer likes to make them."""

import math
import random

import numpy as np

from kabal.vision.arrays import Floats


class Chance(random.Random):
    """Python's generator, which is quicker than NumPy's for one number at a time."""

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Uniform in the logarithm."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(64))

    def colour(self, low: float = 0, high: float = 255) -> Floats:
        return np.array([self.uniform(low, high) for _ in range(3)], np.float32)

    def fork(self) -> "Chance":
        return Chance(self.getrandbits(64))

"""Names the faces jointly, where no card can show twice."""

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.observation import CLEAR

_TWICE = 1e-4  # the odds that a face is one too many, however plain it is
_ROUNDS = 40


def matched(looks: Floats, presence: Floats, is_built: Floats, missed: float) -> Floats:
    """Each face's chance (n, 52) of being each card; the rest of its row is that of its being none.

    It is belief propagation over the matchings of faces to names. `missed` is the odds that a card which is not
    built does not show.
    """
    weights = presence[:, None] * looks * np.where(is_built, _TWICE, 1 / missed)
    none, free = (1 - presence + _TWICE)[:, None] / len(is_built), np.ones_like(weights)
    for _ in range(_ROUNDS):
        claims = weights / (none + np.maximum((weights * free).sum(axis=1, keepdims=True) - weights * free, 0))
        free = 1 / (1 + np.maximum(claims.sum(axis=0) - claims, 0))
    chances = weights * free / (none + (weights * free).sum(axis=1, keepdims=True))
    is_clear = looks.max(axis=1) * presence >= CLEAR
    return np.where(is_clear[:, None], looks, chances)

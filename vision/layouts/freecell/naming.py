"""Names the faces jointly: each card that is not built shows exactly once."""

from itertools import pairwise

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.observation import CLEAR

_MISSED = 0.004  # the odds that a card which lies there is overlooked
_TWICE = 1e-4  # and that a face is one too many, however plain it is
_ROUNDS = 40
_ROOM = 1.55  # usual steps, in which another card may lie
_FAINT = 0.08  # the chance of a card there, until the deck proves to lack one


def with_overlooked(columns: list[list[FoundCard]]) -> list[list[FoundCard]]:
    """With a faint card wherever a fan has room for one more. It stays only if a name is left for it."""
    steps = [b.centre[1] - a.centre[1] for column in columns for a, b in pairwise(column)]
    if len(steps) < len(columns) or not steps:
        return columns
    usual, level = np.median(steps), np.median([column[0].centre[1] for column in columns])
    filled: list[list[FoundCard]] = [[] for _ in columns]
    for column, cards in zip(columns, filled, strict=True):
        before = np.array([column[0].centre[0], level - usual])
        for card in column:
            if (room := (card.centre[1] - before[1]) / max(usual, 0.1)) > _ROOM:
                chance = _FAINT * min(room - 1, 1) ** 2 / (1 if cards else 4)  # a column may also just begin lower
                cards.append(FoundCard((before + card.centre) / 2, np.array([0.0, 1.0]), 0.2, float(chance)))
            cards.append(card)
            before = card.centre
    return filled


def matched(looks: Floats, presence: Floats, is_built: Floats) -> Floats:
    """Each face's chance (n, 52) of being each card; the rest of its row is that of its being none.

    It is belief propagation over the matchings of faces to names.
    """
    weights = presence[:, None] * looks * np.where(is_built, _TWICE, 1 / _MISSED)
    none, free = (1 - presence + _TWICE)[:, None] / len(is_built), np.ones_like(weights)
    for _ in range(_ROUNDS):
        claims = weights / (none + np.maximum((weights * free).sum(axis=1, keepdims=True) - weights * free, 0))
        free = 1 / (1 + np.maximum(claims.sum(axis=0) - claims, 0))
    chances = weights * free / (none + (weights * free).sum(axis=1, keepdims=True))
    is_clear = looks.max(axis=1) * presence >= CLEAR
    return np.where(is_clear[:, None], looks, chances)

"""Each card that is not built shows, so a fan with room for one more may hold one that was overlooked."""

from itertools import pairwise

import numpy as np

from kabal.vision.cards.grouping import FoundCard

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

"""Settles doubtful cards jointly: no card exists twice, and runs are usually legal."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from kabal.rules import DECK
from kabal.rules.klondike import Rules
from kabal.vision.arrays import Floats
from kabal.vision.observation import CLEAR

_TWICE = 0.003  # the odds of two cards with one name, against two different ones
_BURIED = 0.15  # the odds of a card in sight that a foundation should hold
_LEGAL = 25.0  # the odds of a legal pair in a column, against any one illegal pair
_BEAM, _CANDIDATES = 300, 6


def settle(
    chances: Floats,
    runs: Sequence[tuple[int, int]],
    builds: Sequence[tuple[int, int]],
    tops: Sequence[int],
    rules: Rules,
) -> tuple[Floats, Floats]:
    """The likeliest names (n,), and each card's chances (n, 52) given all the others.

    `runs` and `builds` are (lower, upper) neighbours in columns and on foundations; `tops` are foundations' tops.
    """
    fits, follows, beneath = _pair_odds(rules)
    count = len(chances)
    founded = {card for pair in builds for card in pair}
    order = np.argsort(-chances.max(axis=1, initial=0)).tolist()
    worlds, weights = np.zeros((1, count), int), np.zeros(1)
    for done, card in enumerate(order):
        clear = chances[card].max() >= CLEAR
        names = np.argsort(-chances[card])[: 1 if clear else _CANDIDATES]
        weights = (weights[:, None] + np.log(chances[card, names] + 1e-12)).ravel()
        worlds = np.repeat(worlds, len(names), axis=0)
        worlds[:, card] = np.resize(names, len(worlds))
        for other in [] if clear else order[:done]:
            weights += np.log(_TWICE) * (worlds[:, card] == worlds[:, other])
            for a, b in ((card, other), (other, card)):
                pair = worlds[:, a], worlds[:, b]
                if (a, b) in runs:
                    weights += fits[pair]
                elif (a, b) in builds:
                    weights += follows[pair]
                elif b in tops and a not in founded:
                    weights += beneath[pair]
        best = np.argsort(-weights)[:_BEAM]
        worlds, weights = worlds[best], weights[best]
    shares = np.exp(weights - weights[0])
    settled = np.array([np.bincount(names, shares, 52) for names in worlds.T]).reshape(count, 52) / shares.sum()
    # The names that were never tried keep their share of the doubt.
    untried = np.where(settled == 0, chances, 0)
    return worlds[0], settled * (1 - untried.sum(axis=1, keepdims=True)) + untried


@cache
def _pair_odds(rules: Rules) -> tuple[Floats, Floats, Floats]:
    fits = np.array([[upper.fits_on(lower, rules.build) for upper in DECK] for lower in DECK])
    follows = np.array([[upper.follows(lower) for upper in DECK] for lower in DECK])
    beneath = np.array([[card.suit == top.suit and card.rank < top.rank for top in DECK] for card in DECK])
    return fits * np.log(_LEGAL), follows * np.log(_LEGAL), beneath * np.log(_BURIED)

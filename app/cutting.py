"""Finds the cut that makes a shuffled deck's deal one that can be won."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from kabal.games import GAMES
from kabal.rules import Card

_EACH_DEAL, _IN_ALL = 1.5, 30.0  # seconds


class Cut(NamedTuple):
    cards: int  # from the top to the bottom
    deal: Any


def winning_cut(deck: Sequence[Card], rules: Any) -> Cut | None:
    """The smallest that is proven to win, for a deck from its top."""
    kind = GAMES[rules.game]
    kind.compile()
    end = time.monotonic() + _IN_ALL
    for cards in range(len(deck)):
        deal = kind.dealt([*deck[cards:], *deck[:cards]], rules)
        if time.monotonic() < end and kind.solve(deal, rules, _EACH_DEAL).winnable:
            return Cut(cards, deal)
    return None

"""Each column is stored once, so that a position is ten numbers, and two are compared by those."""

from typing import Any

from kabal.solver.jit import entry, inner
from kabal.solver.spider.kernel.value import BELOW, CARD, DOWN, KING, RUN, describe

PILES, ROWS, QUEUED, WINNER, TALLIES = range(5)
SCATTER = -0x61C8864680B583EB


@inner
def laid(column: int, card: int, piles: Any, slots: Any, tally: Any, weights: Any) -> int:
    slot = ((column << 7 | card) * SCATTER >> 32) & (len(slots) - 1)
    while slots[slot]:
        if piles[slots[slot], BELOW] == column and piles[slots[slot], CARD] == card:
            return int(slots[slot])
        slot = (slot + 1) & (len(slots) - 1)
    tally[PILES] += 1
    new = slots[slot] = tally[PILES]
    piles[new, BELOW], piles[new, CARD] = column, card
    describe(new, piles, weights)
    return int(new)


@inner
def settled(column: int, piles: Any, slots: Any, tally: Any, weights: Any) -> int:
    """Without a complete run, and with its last card turned."""
    for _ in range(KING if piles[column, RUN] == KING else 0):
        column = piles[column, BELOW]
    if piles[column, CARD] & DOWN:
        return laid(piles[column, BELOW], piles[column, CARD] - DOWN, piles, slots, tally, weights)
    return column


@entry
def stacked(column: int, cards: Any, piles: Any, slots: Any, tally: Any, weights: Any) -> int:
    for card in cards:
        column = laid(column, card + 0, piles, slots, tally, weights)
    return int(column)

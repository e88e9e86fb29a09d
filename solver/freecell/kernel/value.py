"""How far a position seems to be from the win."""

import numpy as np
from numpy.typing import NDArray

from kabal.solver.freecell.kernel.position import CELLS, COLUMNS, HEIGHTS, MOST_CELLS, TABLE, TOPS, Rows, fits, wide
from kabal.solver.jit import count, inner

FEATURES = (
    "a card that is not built",
    "a card over a lower one, and on one that it does not fit",
    "a card over a lower one, in a run",
    "a card over a lower one of its suit",
    "a card on one that it does not fit",
    "a card over the next that a foundation needs",
    "a card over the one after that",
    "a card in a cell",
    "a column that is not empty",
    "a column that begins with no king",
    "no room at all",
    "a move that has been made",
)
WEIGHTS = (18, 24, 3, 1, 6, 8, 1, 39, 45, 4, 17, 16)  # by `python -m training.freecell`
MOVE = len(FEATURES) - 1
_ACES = 0x1111111111111  # and all above them in the first suit


@inner
def cost(rows: Rows, row: int, cells: int, weights: NDArray[np.int64]) -> int:
    """0 for the win alone."""
    needed, left, held = 0, 52, 0
    for suit in range(4):
        height = wide(rows[row, HEIGHTS + suit])
        needed, left = needed | 1 << (4 * height + suit), left - height
    for cell in range(MOST_CELLS):
        held += rows[row, CELLS + cell] < TABLE
    blocking, in_suit, misfits, over_next, over_second, used, uncrowned = 0, 0, 0, 0, 0, 0, 0
    for column in range(COLUMNS):
        card, above, depth, first = wide(rows[row, TOPS + column]), 0, 0, 51
        used += card < TABLE
        while card < TABLE:
            holder = wide(rows[row, card])
            blocking |= above & -1 << ((card | 3) + 1)
            in_suit |= above & _ACES << card
            misfits |= ((holder < TABLE) & (not fits(card, holder))) << card
            over_next += depth * (needed >> card & 1)
            over_second += depth * (needed << 4 >> card & 1)
            above, depth, first, card = above | 1 << card, depth + 1, card, holder
        uncrowned += first < 48
    total = weights[0] * left + weights[1] * count(blocking & misfits) + weights[2] * count(blocking & ~misfits)
    total += weights[3] * count(in_suit) + weights[4] * count(misfits) + weights[5] * over_next
    total += weights[6] * over_second + weights[7] * held + weights[8] * used + weights[9] * uncrowned
    return int(total + weights[10] * (held == cells and used == COLUMNS)) if left else 0

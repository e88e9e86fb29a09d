"""A position as a row of bytes. It says what each card lies on, so the columns' order makes no difference to it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import inner

Rows = NDArray[np.uint8]
wide = cast(Callable[[Any], int], np.int64)  # Numba would keep a byte unsigned, and mix it with others into floats

# A card is four times its rank, from 0, plus its suit: the two black ones first. It lies on another, or on one of:
TABLE, CELL, FOUNDATION = 60, 61, 62
KEY_WORDS = 7  # of eight bytes, that say so for every card
TOPS, HEIGHTS, CELLS, WIDTH = 56, 64, 68, 72  # where each column's last card, each suit's height and the cells begin
COLUMNS, MOST_CELLS = 8, 4
TO_CELL, TO_FOUNDATION, PLACES = 8, 9, 16  # a move is its card times PLACES, plus a column or one of these


@inner
def fits(card: int, holder: int) -> bool:
    return ((holder >> 2) == (card >> 2) + 1) & ((holder ^ card) & 2 != 0) & (holder < TABLE)


@inner
def follows(rows: Rows, row: int, card: int) -> bool:
    return bool(card >> 2 == rows[row, HEIGHTS + (card & 3)])


@inner
def _is_safe(rows: Rows, row: int, card: int) -> bool:
    """Whether all that it could hold can be built instead, with all that those could hold."""
    rank, suit = card >> 2, card & 3
    opposite = min(rows[row, HEIGHTS + (suit ^ 2)], rows[row, HEIGHTS + (suit ^ 3)])
    fellow = rows[row, HEIGHTS + (suit ^ 1)]
    return bool(rank <= 1 or opposite >= rank or (opposite >= rank - 1 and fellow >= rank - 2))


@inner
def shift(rows: Rows, row: int, source: int, card: int, place: int) -> None:
    """Moves the card and those on it. `source` is the byte that holds the last of them: a column's top, or a cell."""
    last = rows[row, source]
    rows[row, source] = rows[row, card] if source < HEIGHTS else TABLE
    if place == TO_FOUNDATION:
        rows[row, card] = FOUNDATION
        rows[row, HEIGHTS + (card & 3)] += 1
    elif place == TO_CELL:
        cell = CELLS
        while rows[row, cell] != TABLE:
            cell += 1
        rows[row, card], rows[row, cell] = CELL, card
    else:
        rows[row, card], rows[row, TOPS + place] = rows[row, TOPS + place], last


@inner
def source_number(number: int) -> int:
    """The columns' tops, and then the cells."""
    return TOPS + number if number < COLUMNS else CELLS + number - COLUMNS


@inner
def build_one_safely(rows: Rows, row: int) -> int:
    """Gives the card, or -1."""
    for number in range(COLUMNS + MOST_CELLS):
        source = source_number(number)
        card = wide(rows[row, source])
        if card < TABLE and follows(rows, row, card) and _is_safe(rows, row, card):
            shift(rows, row, source, card, TO_FOUNDATION)
            return card
    return -1

"""A game, which stays the same through a search, and a position in it.

Every card that has yet to come into play waits in a slot: those of each column from the bottom to the first of
its run, then the talon's, which is the waste and the stock as one line.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import inner

NO_SLOT = 60
ENDLESS = 1 << 10  # redeals
MARK, REDEAL = 63, 64  # `turn` counts the cards in the waste, and above that the redeals that are left

GAME = np.dtype(
    [
        ("cards", np.int64, 64),  # by slot
        ("slots", np.int64, 64),  # by card
        ("columns", np.int64, 7),  # sets of slots, as are the next two
        ("bottoms", np.int64),
        ("talon", np.int64),
        ("stacked", np.int64),  # cards that lay face up on another, in a column with a foul in it
        ("fitting", np.int64),  # those of them that lay rightly
        ("curious", np.int64),  # whether the stock is looked through first, where that costs nothing
        *((rule, np.int64) for rule in ("draw", "take_back", "whole_runs", "table_first", "builds_up")),
        *((shortcut, np.int64) for shortcut in ("twins", "reach", "cycle", "safe", "fold", "defer")),
    ],
    align=True,
)
Game = Any  # one record of GAME
Ints = NDArray[np.int64]


class Position(NamedTuple):
    waiting: int  # slots
    shown: int  # the cards of the columns' runs
    heads: int  # the first card of each run
    built: int
    crossed: int  # cards that lie on the twin of the card one shift away; 0 where twins are merged
    turn: int


@inner
def load(rows: Ints, row: int) -> Position:
    return Position(rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3], rows[row, 4], rows[row, 5])


@inner
def store(rows: Ints, row: int, at: Position) -> None:
    rows[row, 0], rows[row, 1], rows[row, 2] = at.waiting, at.shown, at.heads
    rows[row, 3], rows[row, 4], rows[row, 5] = at.built, at.crossed, at.turn


@inner
def with_turn(at: Position, turn: int) -> Position:
    return Position(at.waiting, at.shown, at.heads, at.built, at.crossed, turn)

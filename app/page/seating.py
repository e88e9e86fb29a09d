"""Where the stock, the waste and the foundations are drawn: as they lie, around the columns."""

from collections.abc import Callable, Hashable, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np

from kabal.rules.klondike import COLUMNS
from kabal.vision.arrays import Floats, length
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Point

ABOVE, BELOW = -1, 99  # rows; the others lie beside the columns, from their heads and down
_ROW, _PITCH = 1.05, 1.3  # card heights from one row to the next, and card widths between columns
_NUDGE = 0.6  # of a seat


class Seat(NamedTuple):
    across: int  # in line with that column, from 0
    row: int


class Wish(NamedTuple):
    place: Point | None  # in the picture
    usual: int  # the seat above the columns for a pile that has not been seen
    width: int = 1


class Seating:
    """It remembers, so that a pile keeps its seat while it is hidden, empty or nudged."""

    def __init__(self) -> None:
        self._places: dict[Hashable, Floats] = {}

    def seats(self, reading: Reading | None, wishes: Mapping[Hashable, Wish]) -> dict[Hashable, Seat]:
        # Once the columns are gone, nothing says where they lay.
        if reading and (measure := _measure(reading, may_guess=not self._places)):
            for pile, place in ((pile, measure(wish.place)) for pile, wish in wishes.items() if wish.place):
                if pile not in self._places or length(place - self._places[pile]) > _NUDGE:
                    self._places[pile] = place
        seats: dict[Hashable, Seat] = {}
        taken = {Seat(across, row) for across in range(COLUMNS) for row in range(BELOW)}

        def take(pile: Hashable, across: int, row: int, onward: int) -> None:
            spans = ([Seat(first + n, row) for n in range(wishes[pile].width)] for first in count(across, onward))
            span = next(span for span in spans if taken.isdisjoint(span))
            seats[pile] = span[0]
            taken.update(span)

        # From the columns' left edge and outward, so that piles which are crowded keep their order.
        for pile in sorted(wishes.keys() & self._places.keys(), key=lambda pile: abs(self._places[pile][0] + 0.5)):
            across, row = np.clip(self._places[pile].round(), (-5, -3), (COLUMNS + 4, 4)).astype(int).tolist()
            row = (ABOVE if row <= 0 else BELOW) if 0 <= across < COLUMNS else row
            take(pile, across, row, -1 if across < 0 else 1)
        for pile in [pile for pile in wishes if pile not in seats]:
            take(pile, wishes[pile].usual, ABOVE, 1)
        return seats


def _measure(reading: Reading, may_guess: bool) -> Callable[[Point], Floats] | None:
    """From the picture's pixels to seats."""
    placed = {number: pile.place for number, pile in enumerate(reading.columns) if pile.place and pile.faces}
    corners = np.array([face.corners for face in reading.faces if face.corners])
    if not len(corners) or (len(placed) < 2 and not may_guess):
        return None
    towards = np.array(reading.towards_player)
    down = towards * _ROW * np.median(length(corners[:, 3] - corners[:, 0]))
    if len(placed) >= 2:
        step, first = np.polyfit(list(placed), np.array(list(placed.values())), 1)
    else:
        step = towards[::-1] * (1, -1) * _PITCH * np.median(length(corners[:, 1] - corners[:, 0]))
        first = np.mean([pile.place for pile in reading.foundations if pile.place] or corners[0], axis=0)
        first = first - step * (COLUMNS / 2 - 1) + down
    inverse = np.linalg.pinv(np.column_stack([step, down]))
    return lambda place: np.asarray(inverse @ (place - first))

"""Where the stock, the waste, the cells and the foundations are drawn: as they lie, around the columns."""

from collections.abc import Callable, Hashable, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np

from kabal.rules import Card
from kabal.vision.arrays import Floats, length
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import COLUMN, FOUNDATION, Point, Role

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

    def seats(self, reading: AnyReading | None, wishes: Mapping[Hashable, Wish], columns: int) -> dict[Hashable, Seat]:
        # Once the columns are gone, nothing says where they lay.
        if reading and (measure := _measure(reading, columns, may_guess=not self._places)):
            for pile, place in ((pile, measure(wish.place)) for pile, wish in wishes.items() if wish.place):
                if pile not in self._places or length(place - self._places[pile]) > _NUDGE:
                    self._places[pile] = place
        seats: dict[Hashable, Seat] = {}
        taken = {Seat(across, row) for across in range(columns) for row in range(BELOW)}

        def take(pile: Hashable, across: int, row: int, onward: int) -> None:
            spans = ([Seat(first + n, row) for n in range(wishes[pile].width)] for first in count(across, onward))
            span = next(span for span in spans if taken.isdisjoint(span))
            seats[pile] = span[0]
            taken.update(span)

        # From the columns' left edge and outward, so that piles which are crowded keep their order.
        for pile in sorted(wishes.keys() & self._places.keys(), key=lambda pile: abs(self._places[pile][0] + 0.5)):
            across, row = np.clip(self._places[pile].round(), (-5, -3), (columns + 4, 4)).astype(int).tolist()
            row = (ABOVE if row <= 0 else BELOW) if 0 <= across < columns else row
            take(pile, across, row, -1 if across < 0 else 1)
        for pile in [pile for pile in wishes if pile not in seats]:
            take(pile, wishes[pile].usual, ABOVE, 1)
        return seats


def foundation_wishes(
    tops: Mapping[int, Card | None], reading: AnyReading | None, usual: int
) -> tuple[dict[int, Hashable], dict[Hashable, Wish]]:
    """With each one's key: a foundation is known again by its suit, where no other has that."""
    suits, piles = [top and top.suit for top in tops.values()], reading.piles if reading else {}
    keys: dict[int, Hashable] = {n: top.suit if top and suits.count(top.suit) == 1 else n for n, top in tops.items()}
    places = {n: pile.place for n in tops if (pile := piles.get(Role(FOUNDATION, n)))}
    return keys, {key: Wish(places.get(n), usual) for n, key in keys.items()}


def _measure(reading: AnyReading, columns: int, may_guess: bool) -> Callable[[Point], Floats] | None:
    """From the picture's pixels to seats."""
    piles = {role: pile.place for role, pile in reading.piles.items() if pile.place and pile.faces}
    placed = {role.number: place for role, place in piles.items() if role.kind == COLUMN}
    corners = np.array([face.corners for face in reading.faces if face.corners])
    if not len(corners) or (len(placed) < 2 and not may_guess):
        return None
    towards = np.array(reading.towards_player)
    down = towards * _ROW * np.median(length(corners[:, 3] - corners[:, 0]))
    if len(placed) >= 2:
        step, first = np.polyfit(list(placed), np.array(list(placed.values())), 1)
    else:
        step = towards[::-1] * (1, -1) * _PITCH * np.median(length(corners[:, 1] - corners[:, 0]))
        first = np.mean([place for role, place in piles.items() if role.kind == FOUNDATION] or corners[0], axis=0)
        first = first - step * (columns / 2 - 1) + down
    inverse = np.linalg.pinv(np.column_stack([step, down]))
    return lambda place: np.asarray(inverse @ (place - first))

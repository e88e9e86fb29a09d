"""Where one player keeps the stock, the waste and the foundations. The first column's head is the origin."""

import math
from enum import StrEnum, auto
from typing import NamedTuple

from training.chance import Chance
from training.games.beats import Point
from training.scenes.layout import Habits

FAN_STEP = 0.28


class Row(StrEnum):
    """Where they lie, from the columns."""

    ABOVE = auto()
    BELOW = auto()
    BESIDE = auto()


class Places(NamedTuple):
    row: Row
    stock: Point
    waste: Point
    foundations: tuple[Point, ...]
    in_order: bool  # whether each new foundation takes the next place, rather than any
    longest: float = math.inf  # the farthest that a column's last card may lie from its first
    cells: tuple[Point, ...] = ()


def places_of(chance: Chance, habits: Habits, row: Row = Row.ABOVE) -> Places:
    pitch, in_order = habits.pitch, chance.odds(0.5)
    fan = 2 * FAN_STEP * (habits.waste_style == "fanned")
    heap = 0.3 * (habits.waste_style == "heap")

    def across(x: float) -> float:
        return 6 * pitch - x if habits.stock_on_right else x

    if row == Row.BESIDE:
        near, far = (pitch * chance.uniform(1.3, 2.4) for _ in range(2))
        down = habits.aspect * chance.uniform(1.25, 1.5)
        block = tuple((across(6 * pitch + far + pitch * (n % 2)), down * (n // 2)) for n in range(4))
        waste = across(-near - heap) - fan * (not habits.stock_on_right), down + heap
        return Places(row, (across(-near), 0), waste, block, in_order)
    longest = 6 * habits.back_step + 9 * habits.face_step if row == Row.BELOW else math.inf
    y = longest + 1.3 * habits.aspect if row == Row.BELOW else habits.row_y
    waste = across(pitch + heap) - fan * habits.stock_on_right, y
    return Places(row, (across(0), y), waste, tuple((across(n * pitch), y) for n in range(3, 7)), in_order, longest)

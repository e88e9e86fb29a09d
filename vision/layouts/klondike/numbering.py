"""Where the columns that seem empty would lie, and whether the picture holds them."""

import numpy as np

from kabal.rules.klondike import COLUMNS
from kabal.vision.arrays import Floats, inside, project
from kabal.vision.cards.piles import Heap
from kabal.vision.layouts.klondike.layout import Cast, Layout

_NEXT_COLUMN = 1.3  # columns from the last, to the far side of one more


def within_the_picture(layout: Layout, to_frame: Floats, size: tuple[int, int]) -> Layout:
    """With no backs to go by, the numbers are shifted as little as brings all seven places into view."""
    columns = layout.columns
    slots = [slot for slot, column in enumerate(columns) if column]
    if not slots or any(column and column.backs for column in columns):
        return layout
    for shift in sorted(range(-slots[0], COLUMNS - slots[-1]), key=abs):
        shifted = Layout(tuple(_shifted(pile, shift) for pile in layout.piles))
        if not has_a_gap_outside(shifted.columns, to_frame, size, either_way=False):
            return shifted
    return layout


def _shifted(pile: Cast, shift: int) -> Cast:
    """Its new number has at most the chance that the old one left."""
    if not shift or pile.part >= COLUMNS:
        return pile
    return pile._replace(part=pile.part + shift, chance=min(pile.chance, pile.kind_chance - pile.chance))


def has_a_gap_outside(columns: list[Heap | None], to_frame: Floats, size: tuple[int, int], either_way: bool) -> bool:
    """If the numbers are a guess, it may lie `either_way`."""
    slots = [slot for slot, column in enumerate(columns) if column]
    if not 2 <= len(slots) < len(columns):
        return False
    first, last = (column.head for column in (columns[slots[0]], columns[slots[-1]]) if column)
    ends = np.array([[0], [len(columns) - 1]])
    if either_way and slots[-1] - slots[0] < len(columns) - 1:
        ends = np.array([*ends, [slots[0] - _NEXT_COLUMN], [slots[-1] + _NEXT_COLUMN]])
    places = first + (ends - slots[0]) * (last - first) / (slots[-1] - slots[0])
    return not inside(project(to_frame, places), size).all()

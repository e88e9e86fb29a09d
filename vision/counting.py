"""Counts a column's face-down cards by their far edges."""

import numpy as np

from kabal.vision.cards import Lying
from kabal.vision.piles import Heap
from kabal.vision.plane import CARD_HEIGHT

_THINNEST = 0.06  # card widths of a back that must show for it to be counted
_CLEAR_STRIP = 0.15


def count_down(column: Heap, cards: list[Lying]) -> tuple[int, bool]:
    """How many edges show, and whether that is beyond doubt. `cards` are all on the table, however faint."""
    half = CARD_HEIGHT / 2
    start = column.head[1] - half - 0.25
    stop = column.faces[0].centre[1] - half - _THINNEST if column.faces else column.centres[-1, 1] - half + 0.05
    edges = []
    for card in cards:
        # Either end may be the one that was seen, and between two borderless backs even its direction is a guess.
        ends = [card.centre - card.axis * half, card.centre + card.axis * half][: 1 + card.both_ends]
        for x, y in ends if not card.face_up else []:
            nearest = column.centres[abs(column.centres[:, 1] - half - y).argmin()]
            beyond = y < column.head[1] - half - _THINNEST and (card.axis[1] < 0 or card.both_ends)
            if start < y < stop and abs(x - nearest[0]) < 0.5 and not beyond:
                edges.append((card.presence, y))
    kept: list[tuple[float, float]] = []
    for presence, y in sorted(edges, reverse=True):
        if all(abs(y - other) > _THINNEST * (1 if presence > 0.7 else 2) for _, other in kept):
            kept.append((presence, y))
    found = sorted(y for presence, y in kept if presence > 0.45)
    strips = np.diff([*found, stop + _THINNEST])
    even = not found or (strips.min() > _CLEAR_STRIP and strips.max() < 1.6 * np.median(strips))
    return len(found), bool(even and all(presence > 0.9 for presence, _ in kept))

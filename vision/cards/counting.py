"""Counts the columns' face-down cards by their far edges.

Lettering and frames on a back look like edges too, but one player fans all columns about alike.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.plane import CARD_HEIGHT

_HALF = CARD_HEIGHT / 2
_THINNEST = 0.05  # card widths of a back that must show for it to be counted
_USUAL_STEPS = (0.12, 0.17, 0.24, 0.33, 0.45, 0.62)
_STEP_SCATTER = 0.33  # in the logarithm
_SUSPICION = 0.3  # nats against any edge
_UNSEEN_EDGE = 3.0
_CLEAR_COUNT = 3.0  # nats to the next likeliest count
_WIDEST = 3.5  # usual steps between two edges that follow each other
_MOST = 9


class Count(NamedTuple):
    down: int | None  # None where they lie too squared to be counted
    sure: bool


def count_down(columns: Sequence[Heap | None], cards: list[FoundCard]) -> list[Count]:
    """`cards` are all that may be on the table, however faint."""
    edges = {slot: _edges(column, cards) for slot, column in enumerate(columns) if column}
    tried = [{slot: _costs(*found, step) for slot, found in edges.items()} for step in _USUAL_STEPS]
    # The deal gives a column as many as there are columns to its left, and they never increase.
    dealt = {slot: [0.8 * min(max(n - slot, 0), 3) - 0.5 * (n == slot) for n in range(_MOST)] for slot in edges}
    best = min(tried, key=lambda costs: sum(min(np.add(costs[slot], dealt[slot])) for slot in costs))
    # A player who fans nothing may have squared any number of cards under each top card.
    fans = any(column and column.spread[1] > 0.15 for column in columns)
    counts = [Count(0, fans)] * len(columns)
    for slot, costs in best.items():
        down = int(np.argmin(np.add(costs, dealt[slot])))
        margin = min(cost for n, cost in enumerate(costs) if n != down) - costs[down]
        column = columns[slot]
        least = bool(column and not column.faces)
        counts[slot] = Count(max(down, least), margin > _CLEAR_COUNT) if fans else Count(None, False)
    return counts


def _edges(column: Heap, cards: list[FoundCard]) -> tuple[list[tuple[float, float]], float | None]:
    """The edges' places and evidence, from the far end, and where the first face begins."""
    start = column.head[1] - _HALF
    face = float(column.faces[0].centre[1] - _HALF) if column.faces else None
    stop = column.centres[-1, 1] - _HALF + _THINNEST if face is None else face - _THINNEST
    edges = []
    for card in (card for card in cards if not card.face_up):
        # Either end may be the one that was seen, and between two borderless backs even its direction is a guess.
        for x, y in [card.centre - card.axis * _HALF, card.centre + card.axis * _HALF][: 1 + card.both_ends]:
            nearest = column.centres[abs(column.centres[:, 1] - _HALF - y).argmin()]
            reach = 0.4 if card.axis[1] > 0 and not card.both_ends else _THINNEST
            if start - reach < y < stop and abs(x - nearest[0]) < 0.5:
                edges.append((float(y), math.log((card.presence + 0.01) / (1.01 - card.presence)) - _SUSPICION))
    return sorted(sorted(edges, key=lambda edge: -edge[1])[: _MOST + 4]), face


def _costs(edges: list[tuple[float, float]], face: float | None, usual: float) -> list[float]:
    """For each count, the cost of the best choice of that many edges."""

    def strides(gap: float) -> list[tuple[int, float]]:
        """How many cards a gap may hold, and at what cost."""
        if gap < _THINNEST:
            return []
        misfits = ((n, (math.log(gap / n / usual) / _STEP_SCATTER) ** 2) for n in (1, 2))
        return [(n, 2 * math.log1p(misfit / 4) + _UNSEEN_EDGE * (n - 1)) for n, misfit in misfits]

    totals = [0.0] + [math.inf] * (_MOST - 1)
    ending: list[list[float]] = []  # the same, for choices that end with each edge
    for y, evidence in edges:
        here = [math.inf, -evidence] + [math.inf] * (_MOST - 2)
        for (earlier, _), costs in zip(edges, ending, strict=False):
            for more, cost in strides(y - earlier) if y - earlier < _WIDEST * usual else []:
                here[more:] = [min(a, b + cost - evidence) for a, b in zip(here[more:], costs, strict=False)]
        ending.append(here)
        for more, cost in [(1, 0.0)] if face is None else strides(face - y):
            totals[more - 1 :] = [min(a, b + cost) for a, b in zip(totals[more - 1 :], here, strict=False)]
    return totals

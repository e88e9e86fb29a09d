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


def count_down(columns: Sequence[Heap | None], dealt: Sequence[int], cards: list[FoundCard]) -> list[Count]:
    """`dealt` says how many the deal gave each column. `cards` are all that may be on the table, however faint."""
    step = fan_step(columns, dealt, cards)
    pairs = zip(columns, dealt, strict=True)
    return [count(column, most, cards, step) if column else Count(0, step is not None) for column, most in pairs]


def fan_step(columns: Sequence[Heap | None], dealt: Sequence[int], cards: list[FoundCard]) -> float | None:
    """How far this player fans the backs. One who fans nothing may have squared any number under each top card."""
    if not any(column and column.spread[1] > 0.15 for column in columns):
        return None
    found = [(_edges(column, cards), _prior(most)) for column, most in zip(columns, dealt, strict=True) if column]
    return min(_USUAL_STEPS, key=lambda step: sum(min(np.add(_costs(*edges, step), prior)) for edges, prior in found))


def count(column: Heap, dealt: int, cards: list[FoundCard], step: float | None) -> Count:
    if step is None:
        return Count(None, False)
    costs = _costs(*_edges(column, cards), step)
    down = int(np.argmin(np.add(costs, _prior(dealt))))
    margin = min(cost for n, cost in enumerate(costs) if n != down) - costs[down]
    return Count(max(down, int(not column.faces)), margin > _CLEAR_COUNT)


def _prior(dealt: int) -> list[float]:
    """Face-down cards never increase."""
    return [0.8 * min(max(n - dealt, 0), 3) - 0.5 * (n == dealt) for n in range(_MOST)]


def _edges(column: Heap, cards: list[FoundCard]) -> tuple[list[tuple[float, float]], float | None]:
    """The edges' places and evidence, from the far end, and where the first face begins."""
    start = column.head[1] - _HALF
    face = float(column.faces[0].centre[1] - _HALF) if column.faces else None
    stop = column.centres[-1, 1] - _HALF + _THINNEST if face is None else face - _THINNEST
    edges = []
    left, right = column.centres[:, 0].min() - 1, column.centres[:, 0].max() + 1
    for card in (card for card in cards if not card.face_up and left < card.centre[0] < right):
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

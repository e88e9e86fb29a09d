"""Counts the columns' face-down cards by their far edges, and by the back network where there are pixels to ask.

Lettering on a back looks like edges, and a borderless back may show none. But one player fans all columns about
alike, with one deck, so the table is explained as a whole.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.tensors import COUNTS

_HALF = CARD_HEIGHT / 2
_THINNEST = 0.05  # card widths of a back that must show for it to be counted
_RESOLVED = 0.12  # the finder tells edges apart that lie so far from each other, and misses more and more below
_CLEAR_COUNT = 3.0  # nats to the next likeliest count


class Count(NamedTuple):
    down: int | None  # None where they lie too squared to be counted
    sure: bool


class _Edges(NamedTuple):
    found: list[tuple[float, float]]  # each one's place and evidence, from the far end
    face: float | None  # where the first face begins


class _Backs(NamedTuple):
    """How a deck's backs show. The first three are nats."""

    suspicion: float  # against any edge
    unseen_edge: float
    rarity: float
    longest_stride: int  # cards, from one edge that was seen to the next


# A film counts one column at a time, and asks only for the step.
_USUAL_STEPS, _USUAL_SCATTER = (0.12, 0.17, 0.24, 0.33, 0.45, 0.62), 0.33  # the scatter is in the logarithm
_USUAL_BACKS = _Backs(0.3, 3.0, 0.0, 2)
# A photo tries all of these. They were searched for on rendered tables, tidy and untidy.
_STEPS, _SCATTERS = np.geomspace(0.05, 0.7, 29), (0.39, 0.13)
_BACKS = (_Backs(0.9, 3.0, 0.0, 2), _Backs(-0.4, 0.5, 3.0, 6), _Backs(3.0, 3.0, 3.0, 2))  # plain, borderless, lettered
_STAGED, _TOO_MANY = 7.5, 6.0  # nats against a table that no deal led to, and against a back too many on any other
_AS_DEALT = 3.0  # nats for a fresh deal, where every column has one face
_EDGE_TRUST, _MOST_AGAINST = 0.6, 4.0  # beside the back network: the edges' weight, and their nats against a count


def count_down(
    columns: Sequence[Heap | None], dealt: Sequence[int], cards: list[FoundCard], by_pixels: Floats | None = None
) -> list[Count]:
    """`dealt` says how many the deal gave each column. `cards` are all that may be on the table, however faint.

    `by_pixels` holds the back network's chances for each count, in a row for each column that is not empty.
    """
    if not _is_fanned(columns):
        return [Count(None if column else 0, False) for column in columns]
    laid = {number: column for number, column in enumerate(columns) if column}
    edges, priors = [_edges(column, cards) for column in laid.values()], np.array([_prior(dealt[n]) for n in laid])
    too_many = np.arange(COUNTS) > np.array([[dealt[number]] for number in laid])
    steps, scatters = np.array(list(product(_STEPS, _SCATTERS))).T
    costs = np.concatenate([np.stack([_costs(one, steps, scatters, backs) for one in edges], 1) for backs in _BACKS])
    rarity = np.repeat([backs.rarity for backs in _BACKS], len(steps))
    if by_pixels is not None:
        least = costs.min(axis=2, keepdims=True)
        costs = _EDGE_TRUST * np.minimum(costs, least + _MOST_AGAINST) - np.log(by_pixels + 1e-5)
        rarity = _EDGE_TRUST * rarity
    tables = [(priors, _STAGED), (priors + _TOO_MANY * too_many, 0.0)]
    if all(column and len(column.faces) == 1 for column in columns):
        tables.append((priors + np.where(np.arange(COUNTS) == np.array(dealt)[:, None], 0, np.inf), -_AS_DEALT))
    totals = np.concatenate([costs + prior for prior, _ in tables])
    best = int(np.argmin(totals.min(axis=2).sum(axis=1) + np.concatenate([rarity + nats for _, nats in tables])))
    counts = dict(zip(laid, map(_count, laid.values(), costs[best % len(costs)], totals[best]), strict=True))
    return [counts.get(number, Count(0, True)) for number in range(len(columns))]


def fan_step(columns: Sequence[Heap | None], dealt: Sequence[int], cards: list[FoundCard]) -> float | None:
    """How far this player fans the backs."""
    if not _is_fanned(columns):
        return None
    laid = [(_edges(column, cards), _prior(most)) for column, most in zip(columns, dealt, strict=True) if column]
    totals = sum((_costs(edges, np.array(_USUAL_STEPS)) + prior).min(axis=1) for edges, prior in laid)
    return _USUAL_STEPS[int(np.argmin(totals))]


def count(column: Heap, dealt: int, cards: list[FoundCard], step: float | None) -> Count:
    if step is None:
        return Count(None, False)
    costs = _costs(_edges(column, cards), np.array([step]))[0]
    return _count(column, costs, costs + _prior(dealt))


def _count(column: Heap, by_looks: Floats, with_prior: Floats) -> Count:
    down = int(with_prior.argmin())
    margin = np.delete(by_looks, down).min() - by_looks[down]
    return Count(max(down, int(not column.faces)), bool(margin > _CLEAR_COUNT))


def _is_fanned(columns: Sequence[Heap | None]) -> bool:
    """One who fans nothing may have squared any number under each top card."""
    return any(column and column.spread[1] > 0.15 for column in columns)


def _prior(dealt: int) -> list[float]:
    """Face-down cards never increase."""
    return [0.8 * min(max(n - dealt, 0), 3) - 0.5 * (n == dealt) for n in range(COUNTS)]


def _edges(column: Heap, cards: list[FoundCard]) -> _Edges:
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
                edges.append((float(y), math.log((card.presence + 0.01) / (1.01 - card.presence))))
    return _Edges(sorted(sorted(edges, key=lambda edge: -edge[1])[: COUNTS + 4]), face)


def _costs(
    edges: _Edges, steps: Floats, scatters: Floats | float = _USUAL_SCATTER, backs: _Backs = _USUAL_BACKS
) -> Floats:
    """For each of those ways to fan, and for each count, the cost of the best choice of edges."""
    strides = np.arange(1, backs.longest_stride + 1)[:, None]
    prices = (
        backs.unseen_edge * np.clip((steps / _RESOLVED) ** 2, 0, 1) * (strides - 1)
        + np.log(scatters / _USUAL_SCATTER) / 2
    )

    def extend(totals: Floats, earlier: Floats, gap: float, widest: float) -> None:
        """By the cards that the gap may hold."""
        if gap >= _THINNEST:
            misfits = (np.log(gap / strides / steps) / scatters) ** 2
            for more, costs in enumerate(np.where(gap < widest * steps, 2 * np.log1p(misfits / 4) + prices, np.inf), 1):
                np.minimum(totals[more:], earlier[:-more] + costs, out=totals[more:])

    none = np.full((COUNTS, len(steps)), np.inf)
    totals = none.copy()
    totals[0] = 0
    ending: list[Floats] = []  # the same, by the cards before each edge, for choices that end with it
    for y, evidence in edges.found:
        here = none.copy()
        here[0] = 0
        for (earlier, _), costs in zip(edges.found, ending, strict=False):
            extend(here, costs, y - earlier, backs.longest_stride + 1.5)
        ending.append(here + backs.suspicion - evidence)
        if edges.face is None:
            np.minimum(totals[1:], ending[-1][:-1], out=totals[1:])
        else:
            extend(totals, ending[-1], edges.face - y, np.inf)
    return totals.T

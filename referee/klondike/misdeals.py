"""Weighs a deal's counts. An edge may be missed or imagined, but a column's face lies where its true count puts it."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from kabal.referee.klondike.deals import dealt_downs
from kabal.rules.klondike import COLUMNS, STOCK_CARDS, Column, Table
from kabal.vision.arrays import Floats
from kabal.vision.observation import Pile

# Nats.
_BEYOND_DOUBT, _WORTH_ASKING = 5.0, 3.4
_MISCOUNTED = {0: 0.0, -1: 2.2, 1: 3.8, -2: 3.6, -3: 5.5}
_FAR_OFF = 7.0
_ANOTHER_SLIP, _MUCH_THE_SAME = 3.0, 1.0
_ASKEW = 4.5  # one column was laid unlike the others
_SLOPPINESS = {1.0: 0.0, 1.7: 0.5, 3.0: 1.0, 5.0: 1.5}  # of the dealer, as a factor on every scatter
_FIRST_EDGE_MISSED = 0.3

_ROW_SCATTER, _READING_SCATTER, _THINNEST = 0.04, 0.028, 0.08  # card widths
_STRIDE_SCATTER = 0.055  # of a step in the fan


class Misdeal(NamedTuple):
    table: Table
    evidence: float  # for it, and against the right deal

    @property
    def is_beyond_doubt(self) -> bool:
        return self.evidence > _BEYOND_DOUBT

    @property
    def is_worth_asking(self) -> bool:
        return self.evidence > _WORTH_ASKING


def likeliest_misdeal(piles: list[Pile]) -> Misdeal | None:
    """None where the columns cannot be measured."""
    fans = [pile.fan for pile in piles if pile.fan and len(pile.faces) == 1 and pile.down is not None]
    if len(fans) < COLUMNS:
        return None
    right, counted, (heads, faces) = dealt_downs(piles), [pile.down or 0 for pile in piles], np.array(fans).T
    step = float(np.median([(faces - heads)[n] / down for n, down in enumerate(counted) if down] or [0]))
    if step < _THINNEST or any(not seen and down > 1 for seen, down in zip(counted, right, strict=True)):
        return None  # they may have been squared

    @cache
    def misfit(downs: tuple[int, ...], askew: int | None) -> float:
        return _misfit(heads, faces, downs, counted, step, askew)

    def cost(downs: Sequence[int], askew: int | None = None) -> float:
        miscounts = sum(_MISCOUNTED.get(seen - down, _FAR_OFF) for seen, down in zip(counted, downs, strict=True))
        return miscounts + misfit(tuple(downs), askew)

    slips = [[down + error * (n == at) for n, down in enumerate(right)] for at in range(COLUMNS) for error in (1, -1)]
    costs = {tuple(downs): cost(downs) for downs in slips if min(downs) >= 0}
    wrong = sum(seen != down for seen, down in zip(counted, right, strict=True))
    # A patterned back is miscounted in many columns at once, so their lengths must not speak against it.
    if wrong > 1 and misfit(tuple(counted), None) < misfit(tuple(right), None) + _MUCH_THE_SAME:
        costs[tuple(counted)] = cost(counted) + _ANOTHER_SLIP * (wrong - 1)
    downs = min(costs, key=costs.__getitem__)
    evidence = min(cost(right), *(cost(right, n) + _ASKEW for n in range(COLUMNS))) - costs[downs]
    columns = tuple(Column((None,) * down, pile.cards) for down, pile in zip(downs, piles, strict=True))
    table = Table(columns, stock=(None,) * max(STOCK_CARDS + sum(right) - sum(downs), 0))
    return Misdeal(table, evidence)


def _misfit(
    heads: Floats, faces: Floats, downs: Sequence[int], counted: Sequence[int], step: float, askew: int | None
) -> float:
    """Of the columns' first cards to one straight row, and of their lengths to one step for each card."""
    true, numbers = np.array(downs), np.arange(COLUMNS)
    design = np.zeros((2 * COLUMNS, 3))
    design[:COLUMNS, 0], design[:COLUMNS, 1] = 1, numbers
    scatter = np.hypot(_READING_SCATTER, _STRIDE_SCATTER * step * np.sqrt(true))
    scatter[numbers == askew] = step
    scatter = np.concatenate([np.full(COLUMNS, _ROW_SCATTER), scatter])
    best = math.inf
    for missed in product(*(range(1 + max(down - seen, 0)) for seen, down in zip(counted, downs, strict=True))):
        design[:, 2] = np.concatenate([missed, true - missed])
        weighted, seen = design / scatter[:, None], np.concatenate([heads, faces - heads]) / scatter
        squares = float(np.sum((weighted @ np.linalg.lstsq(weighted, seen, rcond=None)[0] - seen) ** 2))
        free = len(seen) - design.shape[1]
        fit = min(squares / 2 / scale**2 + free * math.log(scale) + price for scale, price in _SLOPPINESS.items())
        best = min(best, fit + _FIRST_EDGE_MISSED * np.count_nonzero(missed))
    return best + float(np.log(scatter).sum())

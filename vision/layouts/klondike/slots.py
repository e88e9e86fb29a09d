"""Numbers the columns. An empty one shows only as a wider gap, and at either end not at all."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from statistics import median

import numpy as np

from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats
from kabal.vision.cards.piles import Heap

_USUAL_PITCH, _PITCH_SCATTER = 1.33, 0.2  # card widths from column to column, and its spread in the logarithm
_PLACE_SCATTER = 0.22


@cache
def choices(count: int) -> Floats:
    return np.array(list(combinations(range(COLUMNS), count)), int).reshape(-1, count)


def slot_costs(columns: Sequence[Heap], others: Sequence[Heap]) -> Floats:
    """How unlikely each of `choices` is, in nats."""
    slots, x = choices(len(columns)), np.array([column.head[0] for column in columns])
    offsets = slots - slots.mean(axis=1, keepdims=True)
    pitch = (offsets @ (x - x.mean()) + 0.3 * _USUAL_PITCH) / ((offsets**2).sum(axis=1) + 0.3)
    misfit = (x - x.mean() - offsets * pitch[:, None]) / _PLACE_SCATTER
    costs = 2 * np.log1p(misfit**2 / 4).sum(axis=1)
    costs += (np.log(pitch / _USUAL_PITCH) / _PITCH_SCATTER) ** 2 / 2 + 30 * np.maximum(1 - pitch, 0)

    # The deal leaves no more face-down cards than there are columns to the left, and often just that many.
    downs = np.array([len(column.backs) for column in columns])
    dealt = (1.5 * np.clip(downs - slots, 0, 2) - 0.7 * ((downs == slots) & (downs > 0))).sum(axis=1)
    costs += dealt - dealt.min()

    # Piles above or below the columns keep within their span, with the stock over the first or the last.
    first = x.mean() - slots.mean(axis=1) * pitch
    row = median(float(column.head[1]) for column in columns)
    for heap in others:
        inward = 3 - abs((heap.head[0] - first) / pitch - 3)
        if abs(heap.head[1] - row) <= 1:
            costs += np.clip(6 * (inward + 0.8), 0, 3)  # it lies where a column should
        else:
            costs += np.clip(2.5 * (-inward - 0.3), 0, 2)
            if not heap.faces:
                costs += np.clip(2.5 * (inward - 0.3), 0, 1.5)
    return np.asarray(costs)

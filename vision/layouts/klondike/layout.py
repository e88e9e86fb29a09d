"""Finds the likeliest Klondike layout in a set of piles: columns, foundations, waste and stock."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product
from statistics import median

import numpy as np

from kabal.rules.cards import KING
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats, length
from kabal.vision.cards.faces import is_run, likely_cards
from kabal.vision.cards.piles import Heap
from kabal.vision.layouts.klondike.roles import NEVER, Costs
from kabal.vision.layouts.klondike.slots import choices, slot_costs

MOST_PILES = 19
_WITHIN_REACH = 4.0  # nats; a dearer layout can neither win nor cast doubt on the best
_ROW_SCATTER = 0.35  # of the columns' heads around their line


@dataclass(frozen=True)
class Layout:
    """Piles by their numbers in the list that was given."""

    cost: float
    columns: tuple[int | None, ...] = (None,) * COLUMNS
    foundations: tuple[int, ...] = ()
    waste: int | None = None
    stock: int | None = None
    strays: tuple[int, ...] = ()


def layouts(heaps: Sequence[Heap], costs: Sequence[Costs], best: float = math.inf) -> list[Layout]:
    """Those that come near the best, or near `best` if that is lower."""
    heads = [(float(heap.head[0]), float(heap.head[1])) for heap in heaps]
    least = [min(c.stock, c.waste, c.foundation, c.stray) for c in costs]
    bounded = []
    for row in _rows(heaps):
        cost = _row_cost([heads[n] for n in row]) + sum(costs[n].column for n in row)
        others = [n for n in range(len(heaps)) if n not in row]
        bounded.append((cost + sum(least[n] for n in others), cost, row, others))
    found: list[Layout] = []
    for bound, cost, row, others in sorted(bounded):
        if bound > best + _WITHIN_REACH:
            break
        for side in sorted(_sides(heaps, costs, row, others), key=lambda side: side.cost)[:3]:
            if cost + side.cost > best + _WITHIN_REACH:
                break
            level = heads[row[0]][1] if row else math.inf
            used = [heaps[n] for n in others if n not in side.strays or _is_rival(heaps[n], level)]
            for slots, slot_cost in _numberings(heaps, row, used):
                layout = replace(side, columns=slots)
                found.append(replace(layout, cost=cost + side.cost + slot_cost + _count_cost(heaps, layout)))
                best = min(best, found[-1].cost)
    return found


def is_game(heaps: Sequence[Heap], layout: Layout) -> bool:
    """Whether there is a positive sign of a kabal, and not merely cards."""
    columns = [heaps[n] for n in layout.columns if n is not None]
    if len(layout.strays) > 4 or not any(likely_cards(heap) for heap in heaps):
        return False
    if len(layout.strays) > 2 and not any(column.backs and column.faces for column in columns):
        return False
    dealt = sum(bool(column.backs and column.faces) for column in columns)
    runs = sum(len(cards) - 1 for cards in map(likely_cards, columns) if cards and is_run(cards))
    talon = layout.stock is not None or layout.waste is not None
    piles = len(heaps) - len(layout.strays)
    # A talon holds 24 cards at most, and some of the other 28 may lie uncounted in squared columns.
    suits_built = len({likely_cards(heaps[n])[-1].suit for n in layout.foundations})
    ending = suits_built >= 3 and layout.stock is not None and not layout.strays
    return (
        (dealt + runs / 2 >= 1 and len(columns) >= 3 and piles + dealt + runs >= 8)
        or (len(columns) >= (5 if all(is_run(likely_cards(c)) for c in columns) else COLUMNS) and piles >= 7)
        or _accounted(heaps, layout) >= (44 if not talon else 22 if ending else 32)
    )


def _is_rival(stray: Heap, level: float) -> bool:
    """Whether it is a clear card in the columns' own row, and so may well be one of them."""
    return any(card.presence > 0.9 for card in stray.faces) and bool(abs(stray.head[1] - level) < 1)


def _rows(heaps: Sequence[Heap]) -> set[tuple[int, ...]]:
    """Sets of piles that could be the columns: neighbours whose heads lie along one line."""
    heads = np.array([heap.head for heap in heaps])
    lines = set()
    # A column whose far cards were missed starts lower than the rest.
    for slope, (above, below) in product((-0.15, -0.07, 0, 0.07, 0.15), ((0.5, 0.5), (0.95, 0.95), (0.5, 2.4))):
        heights = heads[:, 1] - slope * heads[:, 0]
        lines |= {tuple(np.flatnonzero((heights > h - above) & (heights < h + below)).tolist()) for h in heights}
    rows: set[tuple[int, ...]] = {()}
    for line in lines:
        for start, stop in combinations(range(len(line) + 1), 2):
            # Piles beside the columns are few, unless there are too many piles for the columns alone.
            if stop - start <= COLUMNS and stop - start >= min(len(line), COLUMNS) - 3:
                rows.add(line[start:stop])
    return rows


def _row_cost(heads: Sequence[tuple[float, float]]) -> float:
    if len(heads) < 2:
        return 0.0
    middle_x, middle_y = (sum(part) / len(heads) for part in zip(*heads, strict=True))
    slope = sum((x - middle_x) * (y - middle_y) for x, y in heads) / (sum((x - middle_x) ** 2 for x, _ in heads) + 12)
    heights = [y - slope * x for x, y in heads]
    line = median(heights)
    crowded = sum(right[0] - left[0] < 0.7 for left, right in pairwise(heads))
    astray = sum(min(((height - line) / _ROW_SCATTER) ** 2 / 2, 3 if height > line else 4) for height in heights)
    return astray + 50 * slope**2 + 5 * crowded


def _sides(heaps: Sequence[Heap], costs: Sequence[Costs], row: tuple[int, ...], others: list[int]) -> Iterator[Layout]:
    """Each way to make a stock, a waste and foundations of the piles that are no columns."""
    heads = np.array([heaps[n].head for n in row]).reshape(-1, 2)
    out_of_place = {n: _place_cost(heaps[n].head, heads) for n in others}
    seen = {n: likely_cards(heap) for n, heap in enumerate(heaps)}
    as_foundation = {}
    for n in others:
        top = seen[n][-1:]
        lower = sum(c.suit == t.suit and c.rank < t.rank for t in top for m in row for c in seen[m])
        as_foundation[n] = costs[n].foundation + min(1.5 * lower, 2.2) + out_of_place[n]
    stocks = [None, *(n for n in others if costs[n].stock < NEVER)]
    wastes = [None, *(n for n in others if costs[n].waste < NEVER)]
    for stock, waste in product(stocks, wastes):
        if stock == waste and stock is not None:
            continue
        rest = sorted((n for n in others if n not in (stock, waste)), key=lambda n: as_foundation[n] - costs[n].stray)
        foundations = tuple(sorted(n for n in rest[:4] if as_foundation[n] < costs[n].stray))
        strays = tuple(n for n in rest if n not in foundations)
        cost = sum(as_foundation[n] for n in foundations) + sum(costs[n].stray for n in strays)
        cost += 1.5 * (len(foundations) - len({seen[n][-1].suit for n in foundations}))
        if 0 < len(foundations) < 3:  # one suit seldom runs far ahead of the rest
            cost += min(0.4 * max(max(seen[n][-1].rank for n in foundations) - 6, 0), 1.5)
        if stock is not None:
            cost += costs[stock].stock + out_of_place[stock]
        if waste is not None:
            cost += costs[waste].waste + out_of_place[waste]
        side = Layout(0, foundations=foundations, waste=waste, stock=stock, strays=strays)
        yield replace(side, cost=cost + _company_cost(heaps, side, heads))


def _place_cost(place: Floats, heads: Floats) -> float:
    """Other piles lie above the columns, less often below or beside them, and never among them."""
    if not len(heads):
        return 0.0
    x, y = place - heads[abs(heads[:, 0] - place[0]).argmin()]
    if y < -0.95:
        return 0.0
    if y > 1.2:
        return 0.35
    between = heads[0, 0] < place[0] < heads[-1, 0]
    return 5.0 if between else 0.8 if abs(x) > 1.5 else 1.5


def _company_cost(heaps: Sequence[Heap], side: Layout, heads: Floats) -> float:
    """The waste lies by the stock, mostly on the left, and the foundations lie together."""
    built = np.array([heaps[n].head for n in side.foundations]).reshape(-1, 2)
    cost = 0.0
    if len(built) > 1:
        cost += min(max(float(np.ptp(built, axis=0).max()) - 5.5, 0), 2)
        cost += min(max(float(np.ptp(built, axis=0).min()) - 0.8, 0), 2)
    everything = np.vstack([heads, built])
    if side.stock is not None:
        stock = heaps[side.stock].head
        by_stock = [float(length(heaps[n].centres - stock).min()) for n in side.foundations]
        cost += 2.5 * (min(by_stock, default=9) < 2.1)
        cost += 0.8 * bool(len(everything) and stock[0] > everything[:, 0].mean())
    if side.waste is not None:
        waste = heaps[side.waste]
        if len(built):
            cost += 4 * bool(((built.min(axis=0) - 0.4 < waste.head) & (waste.head < built.max(axis=0) + 0.4)).all())
        if side.stock is not None:
            cost += min(max(float(length(waste.centres - stock).min()) - 2.1, 0) * 2, 4) - 0.7
        elif len(everything):
            cost += 1.5 * bool(waste.head[0] > everything[:, 0].mean())
            cost += 1.0 * bool(len(built) and length(built - waste.head).min() < 1.8)
    return cost


def _numberings(
    heaps: Sequence[Heap], row: tuple[int, ...], others: Sequence[Heap]
) -> Iterator[tuple[tuple[int | None, ...], float]]:
    if not row:
        yield (None,) * COLUMNS, 2.0
        return
    slots = choices(len(row))
    costs = slot_costs([heaps[n] for n in row], others)
    for choice in np.argsort(costs)[:2]:
        placed = dict(zip(slots[choice].tolist(), row, strict=True))
        yield tuple(placed.get(slot) for slot in range(COLUMNS)), float(costs[choice])


def _accounted(heaps: Sequence[Heap], layout: Layout) -> int:
    """How many cards the layout shows or implies."""
    loose = [heaps[n] for n in (*layout.columns, layout.waste) if n is not None]
    piles = [likely_cards(heaps[n]) for n in layout.foundations]
    return sum(len(heap.fanned) + len(heap.backs) for heap in loose) + sum(
        max(card.rank for card in pile) for pile in piles
    )


def _count_cost(heaps: Sequence[Heap], layout: Layout) -> float:
    """The cards that are not accounted for must have somewhere to be."""
    columns = [(slot, heaps[n]) for slot, n in enumerate(layout.columns) if n is not None]
    missing = 52 - _accounted(heaps, layout)
    if missing == 0:
        return -4.0
    squared = sum(slot + KING / 4 for slot, heap in columns if len(heap.fanned) < 2) + sum(s for s, _ in columns)
    return min(max(missing - 24 - squared, 0) * 0.5, 6) + min(max(-missing, 0) * 0.2, 2)

"""Matches a reading's piles with the table's, since piles get slid along and a king may take a new place."""

from collections.abc import Iterator, Sequence

from kabal.referee.scene import Scene
from kabal.rules.cards import KING
from kabal.rules.klondike import Column, Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Pile

_OTHER_PART = 3.0  # nats against the reader having taken the waste for a foundation, or the other way round
_HOPELESS = 8.0


def scenes(table: Table, reading: Reading, order: Sequence[int]) -> Iterator[tuple[float, Scene]]:
    """Ways to take the reading, the likeliest first, each with its cost.

    `order` lists the table's columns as they last lay, from the left.
    """
    matched = _matched(table.columns, reading.columns, order)
    foundations, waste, partial = reading.foundations, reading.waste, reading.partial
    yield 0.0, Scene(reading.columns, matched, foundations, waste, partial)
    if matched != list(order):
        yield 0.5, Scene(reading.columns, order, foundations, waste, partial)
    if waste.faces and waste.cards[-1] in table.foundations:
        yield _OTHER_PART, Scene(reading.columns, matched, (*foundations, waste), Pile(), partial)
    elif not waste.faces and len(foundations) > len(table.foundations):
        for pile in foundations:
            if pile.cards[-1] not in table.foundations:
                others = [other for other in foundations if other is not pile]
                yield _OTHER_PART, Scene(reading.columns, matched, others, pile, partial)


def _matched(columns: Sequence[Column], piles: Sequence[Pile], order: Sequence[int]) -> list[int]:
    """The column that each pile is, by the cheapest assignment over sets of earlier places."""
    best: dict[int, tuple[float, dict[int, int]]] = {0: (0.0, {})}
    for slot, pile in enumerate(piles):
        if not pile.faces and not pile.down:
            continue
        costs = [_cost(columns[number], pile) + 0.7 * min(abs(slot - was), 2) for was, number in enumerate(order)]
        grown: dict[int, tuple[float, dict[int, int]]] = {}
        for taken, (so_far, placed) in best.items():
            for was, cost in enumerate(costs):
                overtakes = taken >> was > 0
                key, total = taken | 1 << was, so_far + cost + 0.4 * overtakes
                if key != taken and (key not in grown or total < grown[key][0]):
                    grown[key] = total, placed | {slot: order[was]}
        limit = min(total for total, _ in grown.values()) + _HOPELESS
        best = {taken: option for taken, option in grown.items() if option[0] < limit}
    placed = min(best.values(), key=lambda option: option[0])[1]
    unplaced = (number for number in order if number not in placed.values())
    return [placed[slot] if slot in placed else next(unplaced) for slot in range(len(piles))]


def _cost(column: Column, pile: Pile) -> float:
    head, first = next(iter(column.up), None), next(iter(pile.cards), None)
    cost = 0.0
    if head and pile.faces and pile.faces[0].looks[head.number] > 0.05:
        cost = -3.0
    elif first and first in column.up:  # squared, or its first card was overlooked
        cost = -2.0
    elif column == Column() and first and first.rank != KING:
        cost = 2.0
    if column.down is not None and pile.down is not None:
        hidden = len(column.down) + (column.up == (None,))
        if hidden and not pile.down and cost < 0:  # the run has rather moved to an empty column
            cost += 4.0 if first and first.rank == KING and pile.counted else 1.5
        cost += 1.5 * min(max(pile.down - hidden, 0), 2)  # face-down cards never increase
    return cost

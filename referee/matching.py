"""Matches a reading's piles with the table's, since piles get slid along and a king may take a new place."""

from collections.abc import Iterator, Sequence

from kabal.referee.scene import Scene
from kabal.rules import Column, Table
from kabal.rules.cards import KING
from kabal.vision.reading import Pile, Reading

_OTHER_PART = 3.0  # nats against the reader having taken the waste for a foundation, or the other way round


def scenes(table: Table, reading: Reading) -> Iterator[tuple[float, Scene]]:
    """Ways to take the reading, the likeliest first, each with its cost."""
    columns = _matched(table.columns, reading.columns)
    foundations, waste, partial = reading.foundations, reading.waste, reading.partial
    yield 0.0, Scene(columns, foundations, waste, partial)
    if any(a is not b and (a.faces or b.faces) for a, b in zip(columns, reading.columns, strict=True)):
        yield 0.5, Scene(reading.columns, foundations, waste, partial)
    if waste.faces and waste.cards[-1] in table.foundations:
        yield _OTHER_PART, Scene(columns, (*foundations, waste), Pile(), partial)
    elif not waste.faces and len(foundations) > len(table.foundations):
        for pile in foundations:
            if pile.cards[-1] not in table.foundations:
                yield _OTHER_PART, Scene(columns, [p for p in foundations if p is not pile], pile, partial)


def _matched(columns: Sequence[Column], piles: Sequence[Pile]) -> list[Pile]:
    # The cheapest assignment, over sets of taken columns.
    best: dict[int, tuple[float, dict[int, Pile]]] = {0: (0.0, {})}
    for slot, pile in enumerate(piles):
        if not pile.faces and not pile.down:
            continue
        costs = [_cost(column, pile) + 0.7 * min(abs(slot - n), 2) for n, column in enumerate(columns)]
        grown: dict[int, tuple[float, dict[int, Pile]]] = {}
        for taken, (so_far, placed) in best.items():
            for number, cost in enumerate(costs):
                key, total = taken | 1 << number, so_far + cost + 0.4 * (taken >> number > 0)
                if key != taken and (key not in grown or total < grown[key][0]):
                    grown[key] = total, placed | {number: pile}
        limit = min(total for total, _ in grown.values()) + 8
        best = {taken: option for taken, option in grown.items() if option[0] < limit}
    placed = min(best.values(), key=lambda option: option[0])[1]
    return [placed.get(number, Pile()) for number in range(len(columns))]


def _cost(column: Column, pile: Pile) -> float:
    head = column.up[0] if column.up else None
    cost = 0.0
    if head and pile.faces:
        same = any(face.looks[head.number] > 0.05 for face in pile.faces[:1])
        squared = len(pile.faces) == 1 and pile.cards[0] in column.up
        cost -= 3.0 if same else 1.0 if squared else 0.0
    if column.down is not None and pile.down is not None:
        hidden = len(column.down) + (column.up == (None,))
        # Face-down cards never increase, and seldom all go at once.
        cost += 1.5 * min(max(pile.down - hidden, 0), 2)
        if hidden and not pile.down and cost < 0:
            cost += 4.0 if head and head.rank == KING else 2.2
    return cost

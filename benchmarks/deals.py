"""Numbered deals, and games played on them by a player with a perfect memory who follows every hint."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from kabal.rules import DECK, Card
from kabal.rules.klondike import Rules, Table
from kabal.solver.klondike import Advice


def numbered(seed: int) -> Table:
    deck = list(DECK)
    random.Random(seed).shuffle(deck)
    return Table.deal(deck)


def follow_hints(table: Table, rules: Rules, ask: Callable[[Table], Advice]) -> Iterator[tuple[Table, Advice]]:
    """Each table with its hint, to the last, which has no move. An illegal hint or a circle raises."""
    seen: set[Card | None] = set(table.waste)
    met = set()
    while True:
        assert isinstance(table.stock, tuple)
        columns = tuple(column._replace(down=(None,) * len(column.down or ())) for column in table.columns)
        known = replace(table, columns=columns, stock=tuple(card if card in seen else None for card in table.stock))
        position = known if rules.passes else replace(known, pass_number=min(known.pass_number, 2))
        if position in met:
            raise RuntimeError(f"the hints go round in a circle at {known}")
        met.add(position)
        advice = ask(known)
        yield table, advice
        if advice.move is None:
            return
        table = table.play(advice.move, rules)
        seen.update(table.waste)


def share(part: float, whole: int) -> str:
    """With Wilson's 95 % interval."""
    rate, spread = part / whole, 1.96**2 / whole
    middle, half = rate + spread / 2, math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    return f"{rate:.1%} ({(middle - half) / (1 + spread):.1%} to {(middle + half) / (1 + spread):.1%}) of {whole}"

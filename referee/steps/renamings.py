"""Earlier misreadings that give way to what is seen now."""

from collections.abc import Iterator
from itertools import pairwise, product

from kabal.referee.events import Event, Kind
from kabal.referee.scene import confusable
from kabal.referee.steps.clues import RENAME, TWIN, Clues, Position, Way
from kabal.referee.steps.edits import renamed
from kabal.rules import Card
from kabal.rules.klondike import Rules, Table

_SHOWS_ELSEWHERE = 2.0  # the most that speaks for a name that is now seen on another card
_FIRM = 7.0  # a name with this much behind it stays


def renamings(clues: Clues, at: Position, thorough: bool) -> Iterator[Way]:
    memory, table = clues.memory, at.table
    differing = ((card, name) for seen, card in at.matches if card for name in seen.names if name != card)
    costs = {pair: memory.against(*pair) for pair in differing}
    elsewhere = {name for seen, card in at.matches for name in seen.names[:1] if name != card}
    costs |= {pair: min(cost, _SHOWS_ELSEWHERE) for pair, cost in costs.items() if pair[0] in elsewhere}
    if thorough:
        costs = _second_thoughts(clues, at) | costs
    for (card, name), cost in costs.items():
        if card in at.built or name in at.built or memory.is_pinned(card):
            continue
        names = {card: name}
        if name in at.known:
            names[name], cost = card, cost + memory.against(name, card)
        if cost < _FIRM and _breaks(after := renamed(table, names), clues.rules) <= _breaks(table, clues.rules):
            yield cost + RENAME, (Event(Kind.CORRECTION, after),)


def _second_thoughts(clues: Clues, at: Position) -> dict[tuple[Card, Card], float]:
    memory, table = clues.memory, at.table
    visible = list(filter(None, (*(card for column in table.columns for card in column.up), *table.waste[-1:])))
    costs = {(card, name): memory.against(card, name) for card in visible for name in clues.doubts(card)}
    # One card is gone and a likeness of it has come from nowhere: they are one and the same.
    gone = set(visible) - {card for seen, card in at.matches if card and seen.cost(card) < 3}
    fresh = {name for seen in clues.scene.everything for name in seen.names[:1]} - at.known
    twins = (pair for pair in product(sorted(gone), sorted(fresh)) if confusable(*pair))
    return costs | {pair: min(memory.against(*pair), TWIN) for pair in twins}


def _breaks(table: Table, rules: Rules) -> int:
    runs = (pair for column in table.columns for pair in pairwise(column.up))
    return sum(bool(lower and upper and not upper.fits_on(lower, rules.build)) for lower, upper in runs)

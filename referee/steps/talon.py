"""How a card may have come to the top of the waste. Draws are easily missed, so the order is held loosely.

The waste and the stock are one line of cards, with a mark after the waste's top. Drawing moves the mark.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.events import Event, Kind
from kabal.referee.memory import Memory
from kabal.referee.scene import LIFTED
from kabal.referee.steps.clues import Way
from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.rules.klondike import DRAW, REDEAL, Rules, Table

_FIRST_DRAW, _LATER_DRAW, _MANY_DRAWS = 0.5, 0.25, 3.4
_DRAWS_A_SECOND = 5
_SLOT_MOVED, _CARD_MOVED, _CARD_PASSED, _NO_ROOM = 0.6, 1.7, 0.55, 3.0


def ways_to_bring(table: Table, card: Card, rules: Rules, memory: Memory, busy: float) -> Iterator[Way]:
    """The cheapest short way, long way, and way past the last pass. The hands had `busy` seconds."""
    if table.waste[-1:] == (card,):
        yield 0.0, ()
    elif isinstance(table.stock, tuple):
        yield from _through_counted_stock(table, table.waste + table.stock, card, rules, memory, busy)
    elif table.waste[-1:] == (None,) and card not in table.waste:
        yield 0.1, (Event(Kind.TURNED, _topped(table, card)),)
    else:
        # In a stock that was never counted, any card may come next.
        gone, again = table.without(card)[0], card in table.waste
        drawn = _drawn(gone, 1, card, rules)
        yield _FIRST_DRAW + _MANY_DRAWS * again, (Event(Kind.CORRECTION, gone),) * again + drawn


def ways_to_redeal(table: Table, rules: Rules) -> Iterator[Way]:
    """The waste is gone. That is a redeal only where the stock was at its end, or nearly."""
    if isinstance(table.stock, tuple) and len(table.stock) <= 2 * rules.draw and len(table.waste) > len(table.stock):
        events = _drawn(table, math.ceil(len(table.stock) / rules.draw) + 1, None, rules)
        if all(event.kind == Kind.MOVE for event in events):
            yield 0.8 + 0.7 * len(events), events


def _through_counted_stock(
    table: Table, line: Cards, card: Card, rules: Rules, memory: Memory, busy: float
) -> Iterator[Way]:
    wanted = card if card in line else None
    extra = 0.0
    if wanted not in line:
        # Every place is taken, so one of the cards there was misread, or the count is off.
        extra = _NO_ROOM
        misread = min(filter(None, line), key=memory.firmness, default=None)
        line = tuple(None if other == misread else other for other in line) or (None,)
    slots = [place for place, other in enumerate(line) if other == wanted]
    movable = not (card in memory.on_waste[:-1] and busy < 4)
    # In draw three, a card out of an order that is known for certain could not have come honestly.
    suspect = rules.draw == 3 and all(line) and not memory.passes.has_guessed
    on_last_pass = rules.passes is not None and table.pass_number >= rules.passes

    best: dict[tuple[bool, bool], tuple[float, int, int, int, int]] = {}
    for steps, mark, redeals in _marks(len(table.waste), len(line), rules.draw):
        slot = min(slots, key=lambda place: (abs(place - mark + 1), -place))
        cost = min(_FIRST_DRAW + _LATER_DRAW * (steps - 1), _MANY_DRAWS) if steps else 0.1
        cost += 0.5 * max(steps - 2 - _DRAWS_A_SECOND * busy, 0)
        beyond = bool(redeals and on_last_pass and not memory.passes.doubtful)
        if beyond and not memory.passes.would_show:
            continue
        cost += LIFTED * bool(redeals and rules.passes and not beyond)  # a lifted card must not count as a pass
        if slot != mark - 1 and not movable:
            continue
        if slot != mark - 1 and wanted:
            passed = sum(map(bool, line[min(slot, mark - 1) : max(slot + 1, mark)])) - 1
            cost += _CARD_MOVED + _CARD_PASSED * passed + 0.05 * abs(slot - mark) + 3 * suspect
        elif slot != mark - 1:
            cost += _SLOT_MOVED + 0.02 * abs(slot - mark) + 0.8 * (not steps)
        if not beyond and movable:  # never so dear that the card goes unexplained
            cost = min(cost, (7.0 if on_last_pass else 6.0) + 0.01 * cost)
        kind = beyond, steps <= 1
        best[kind] = min(best.get(kind, (math.inf, 0, 0, 0, 0)), (cost, steps, slot, mark, redeals))

    for (beyond, _), (cost, steps, slot, mark, redeals) in best.items():
        cards = [*line[:slot], *line[slot + 1 :]]
        cards.insert(mark - 1, wanted)
        start = replace(table, waste=tuple(cards[: len(table.waste)]), stock=tuple(cards[len(table.waste) :]))
        if redeals and on_last_pass and not beyond:
            start = replace(start, pass_number=table.pass_number - 1)
        events = (Event(Kind.CORRECTION, start, unseen=suspect),) * (start != table)
        if steps or not wanted:
            events += _drawn(start, steps, card, rules) or (Event(Kind.TURNED, _topped(start, card)),)
        yield cost + extra, events


def _marks(mark: int, length: int, draw: int) -> Iterator[tuple[int, int, int]]:
    """Where the mark comes to stand: after how many draws and redeals, and how many of those were redeals."""
    steps = redeals = 0
    while redeals < 2:
        if mark:
            yield steps, mark, redeals
        redeals += mark == length
        steps, mark = steps + 1, 0 if mark == length else min(mark + draw, length)


def _drawn(table: Table, steps: int, card: Card | None, rules: Rules) -> tuple[Event, ...]:
    events: list[Event] = []
    for step in range(1, steps + 1):
        move = REDEAL if table.stock == () else DRAW
        foul, table = table.foul(move, rules), table.force(move, rules)
        table = _topped(table, card) if card and step == steps else table
        if foul and any(event.foul == foul for event in events):  # one foul is enough for a run of draws
            events.append(Event(Kind.CORRECTION, table))
        else:
            events.append(Event(Kind.FOUL if foul else Kind.MOVE, table, move, foul))
    return tuple(events)


def _topped(table: Table, card: Card) -> Table:
    return replace(table, waste=(*table.waste[:-1], card))

"""How a card may have come to the top of the waste. Draws are easily missed, so the order is held loosely."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.events import Event, Kind
from kabal.referee.memory import Memory
from kabal.referee.scene import LIFTED
from kabal.rules import DRAW, REDEAL, Card, Move, Rules, Table
from kabal.rules.cards import Cards

Way = tuple[float, tuple[Event, ...]]  # its cost, and events that end with the card on top

_FIRST_DRAW, _LATER_DRAW, _MANY_DRAWS = 0.5, 0.22, 3.2
_DRAWS_A_SECOND = 5
_OUT_OF_ORDER, _BACK_FROM_WASTE, _NO_ROOM = 2.2, 4.0, 4.0


def ways_to_bring(table: Table, card: Card, rules: Rules, memory: Memory, busy: float) -> Iterator[Way]:
    """`busy` is how many seconds the hands have had."""
    if table.waste[-1:] == (card,):
        yield 0.0, ()
        return
    known = card in table.waste or card in _stock(table)
    if not known and table.waste[-1:] == (None,):
        yield 0.1, (Event(Kind.TURNED, _topped(table, card)),)
    elif not isinstance(table.stock, tuple):
        # In a stock that was never counted, any card may come next.
        gone = table.without(card)[0]
        events = [Event(Kind.CORRECTION, gone)] * known + [_step(gone, DRAW, rules)]
        events[-1] = replace(events[-1], table=_topped(gone.force(DRAW, rules), card))
        yield _FIRST_DRAW + _BACK_FROM_WASTE * known, tuple(events)
    else:
        yield from _by_drawing(table, card, known, rules, busy)
        yield from _by_reordering(table, card, known, rules, memory, busy)


def _stock(table: Table) -> Cards:
    return table.stock if isinstance(table.stock, tuple) else ()


def _topped(table: Table, card: Card) -> Table:
    return replace(table, waste=(*table.waste[:-1], card))


def _step(table: Table, move: Move, rules: Rules) -> Event:
    foul = table.foul(move, rules)
    return Event(Kind.FOUL if foul else Kind.MOVE, table.force(move, rules), move, foul)


def _by_drawing(table: Table, card: Card, known: bool, rules: Rules, busy: float) -> Iterator[Way]:
    events: list[Event] = []
    redeals, foul = 0, None
    while redeals < 2 and (table.stock or table.waste):
        event = _step(table, DRAW if table.stock else REDEAL, rules)
        if event.foul and event.foul == foul:  # one foul is enough for a whole run of draws
            event = Event(Kind.CORRECTION, event.table)
        foul = event.foul or foul
        redeals += not table.stock
        table = event.table or table
        events.append(event)
        if table.waste[-1:] == (card if known else None,):
            events[-1] = replace(event, table=_topped(table, card))
            cost = min(_FIRST_DRAW + _LATER_DRAW * (len(events) - 1), _MANY_DRAWS)
            cost += 0.5 * max(len(events) - 2 - _DRAWS_A_SECOND * busy, 0)
            # Where passes are counted, a lifted card must not be taken for a whole pass.
            yield cost + (LIFTED if redeals and rules.passes else 0), tuple(events)
            return


def _by_reordering(table: Table, card: Card, known: bool, rules: Rules, memory: Memory, busy: float) -> Iterator[Way]:
    stock, waste = list(_stock(table)), list(table.waste)
    slot, cost = card if known else None, _OUT_OF_ORDER
    if slot not in stock + waste:
        # Every place is taken, so one of the cards there was misread.
        slot, cost = min(filter(None, stock + waste), key=memory.firmness, default=None), _NO_ROOM
    if slot in stock:
        del stock[len(stock) - 1 - stock[::-1].index(slot)]
    elif slot in waste:
        if known and card in memory.on_waste and busy < 4:
            return
        if known and rules.passes and rules.draw == 1:
            cost += 2 * _BACK_FROM_WASTE
        cost = max(cost, _BACK_FROM_WASTE if known else 0)
        waste.remove(slot)
    unseen = slot is None and None not in (*table.waste, *_stock(table))
    stock.insert(rules.draw - 1, card if known else None)
    reordered = replace(table, stock=tuple(stock), waste=tuple(waste))
    if reordered != table:
        drawn = _step(reordered, DRAW, rules)
        unseen |= memory.order_is_sure and rules.draw == 3
        correction = Event(Kind.CORRECTION, reordered, unseen=unseen)
        yield cost + 4 * unseen, (correction, replace(drawn, table=_topped(reordered.force(DRAW, rules), card)))

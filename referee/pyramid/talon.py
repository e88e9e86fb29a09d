"""The ways to a card of the talon. Prices are in nats.

Draws go by unseen, so the cards that have never shown float: one is moved to wherever it first does.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kabal.referee.plain.scene import Position, step
from kabal.referee.stories import Deed, Step, Way
from kabal.rules import Card
from kabal.rules.cards import KING, Cards
from kabal.rules.pyramid import DRAW, REDEAL, Move, PyramidRules, Table

Steps = tuple[Step[Position[Table]], ...]
PyramidWay = Way[Position[Table]]

_DRAWING, _EACH_FURTHER, _REDEALING, _SLIPPING_BY = 0.4, 0.35, 1.2, 2.0
_EACH_UNSEEN, _UNWINDING = 0.15, 6.0
_OUT_OF_ORDER, _EACH_PLACE = 2.2, 0.8
_MOST_UNSEEN = 8  # draws in a pass


def reaching(table: Table, card: Card, rules: PyramidRules) -> Iterator[PyramidWay]:
    """Until it is the turned one. A card that has never shown may be the very next."""
    if card in table.talon:
        yield _drawn(table, rules, lambda now: now.turned == (card,)) if (card,) != table.turned else (0.0, ())
    elif None in table.talon and card in table.unseen_cards():
        for price, steps in ((0.0, ()), redealing(table, rules)):
            now = steps[-1].after.table if steps else table
            placed = _with_one_fewer(now, lambda rest: replace(rest, stock=(None, *rest.stock)))
            revised = (step(Deed.REVISE, placed),) * (placed != now)
            drawn = step(Deed.STOCK, replace(placed.force(DRAW), turned=(card,)), DRAW)
            yield price + _DRAWING + _SLIPPING_BY * (not now.stock), (*steps, *revised, drawn)


def found_on_the_waste(table: Table, card: Card) -> Iterator[PyramidWay]:
    """It was drawn and covered unseen."""
    if None in table.talon and card in table.unseen_cards():
        found = _with_one_fewer(table, lambda rest: replace(rest, waste=(*rest.waste, card)))
        yield _SLIPPING_BY, (step(Deed.REVISE, found),)


def reordering(table: Table, card: Card, to_the_waste: bool) -> Iterator[PyramidWay]:
    """Among cards that float, the known ones may have been put in the wrong order."""
    drawn = table.waste + table.turned
    if card in drawn or card in table.stock:
        places = len(drawn) - 1 - drawn.index(card) if card in drawn else min(table.stock.index(card), 2) + 1
        rest = replace(table.force(Move((card,))), removed=table.removed)
        waste, turned = ((*rest.waste, card), rest.turned) if to_the_waste else (rest.waste + rest.turned, (card,))
        is_a_redeal = places > 1 and not any(table.stock) and card == next(filter(None, drawn), None)
        yield (
            _OUT_OF_ORDER * (1 + 2 * is_a_redeal) + _EACH_PLACE * places,
            (step(Deed.REVISE, replace(rest, waste=waste, turned=turned)),),
        )


def redealing(table: Table, rules: PyramidRules) -> PyramidWay:
    return _drawn(table, rules, lambda now: now.pass_number > table.pass_number)


def seen_redealing(table: Table, card: Card, rules: PyramidRules) -> PyramidWay:
    """The stock ran out and is back, so whatever was thought to be left of it had been drawn."""
    price, steps = _drawn(table, rules, lambda now: now.turned == (card,))
    return min(price, _REDEALING + _DRAWING), tuple(replace(done, was_seen=done.move == REDEAL) for done in steps)


def used_up(table: Table) -> Iterator[PyramidWay]:
    """What was left of the stock has been drawn unseen."""
    if 0 < len(table.stock) <= _MOST_UNSEEN and not any(table.stock):
        yield _DRAWING, (step(Deed.REVISE, replace(table, waste=table.stock + table.waste, stock=())),)


def paired_earlier(table: Table) -> Iterator[PyramidWay]:
    """The waste's two top cards went together, and the next draw hid that they had."""
    cards = tuple(filter(None, table.waste[-2:]))
    if len(cards) == 2 and cards[0].rank + cards[1].rank == KING:
        then = replace(table, waste=table.waste[:-1], turned=cards[1:], stock=table.turned + table.stock)
        paired = then.force(move := Move.removing(*cards))
        now = replace(paired, turned=table.turned, stock=table.stock)
        yield (
            _SLIPPING_BY,
            (step(Deed.REVISE, then), step(Deed.MOVE, paired, move), *[step(Deed.REVISE, now)] * (now != paired)),
        )


def cleared_unseen(table: Table) -> Iterator[PyramidWay]:
    """All else has gone, so the cards that never showed were paired off with each other."""
    unseen, steps = sorted(table.unseen_cards()), list[Step[Position[Table]]]()
    if any(table.loose_cards()) or not 0 < len(unseen) == len(table.talon) <= _MOST_UNSEEN:
        return
    low, high = (
        [card for card in unseen if 2 * card.rank < KING],
        [card for card in unseen if KING < 2 * card.rank < 2 * KING],
    )
    moves = [*map(Move.removing, low, high[::-1]), *(Move((card,)) for card in unseen if card.rank == KING)]
    steps.append(
        step(Deed.REVISE, replace(table, waste=(), turned=(), stock=tuple(c for move in moves for c in move.cards)))
    )
    for move in (one for each in moves for one in (*[DRAW] * len(each.cards), each)):
        if (table := steps[-1].after.table).foul(move):
            return
        steps.append(step(Deed.REVISE if move == DRAW else Deed.MOVE, table.force(move), move if move.cards else None))
    yield _DRAWING, tuple(steps)


def unwinding(table: Table) -> Iterator[PyramidWay]:
    """A card is put back on the stock, or a waste that was only lifted is laid down again."""
    if table.turned:
        undrawn = replace(table, turned=table.waste[-1:], waste=table.waste[:-1], stock=table.turned + table.stock)
        yield _UNWINDING, (step(Deed.REVISE, undrawn),)
    elif table.pass_number > 1 and not table.waste and (known := tuple(filter(None, table.stock))):
        unseen = (None,) * table.stock.count(None)
        for waste, turned in ((known, ()), (known[:-1], known[-1:])):
            laid = replace(table, waste=unseen + waste, turned=turned, stock=(), pass_number=table.pass_number - 1)
            yield _REDEALING, (step(Deed.REVISE, laid),)


def _drawn(table: Table, rules: PyramidRules, is_there: Callable[[Table], bool]) -> PyramidWay:
    price, steps = _DRAWING - _EACH_FURTHER, list[Step[Position[Table]]]()
    while not is_there(table):
        move = DRAW if table.stock else REDEAL
        price += _REDEALING if not table.stock else _EACH_FURTHER if table.stock[0] else _EACH_UNSEEN
        price += _EACH_UNSEEN * (table.stock.count(None) > _MOST_UNSEEN // 2 and not table.stock[0])
        steps.append(step(Deed.STOCK, table.force(move), move, table.foul(move, rules)))
        table = steps[-1].after.table
    return price, tuple(steps)


def _with_one_fewer(table: Table, change: Callable[[Table], Table]) -> Table:
    """Of those that have never shown."""
    if None in table.stock:
        return change(replace(table, stock=_without_last_unseen(table.stock)))
    return change(
        replace(
            table,
            waste=_without_last_unseen(table.waste),
            turned=table.turned * (None in table.waste or any(table.turned)),
        )
    )


def _without_last_unseen(cards: Cards) -> Cards:
    at = max((n for n, card in enumerate(cards) if card is None), default=len(cards))
    return cards[:at] + cards[at + 1 :]

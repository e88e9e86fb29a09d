"""The slips that a player might make at a given table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kabal.rules import Card, Rule
from kabal.rules.klondike import DRAW, REDEAL, Column, Move, Rules, Table

_NEAR_MISSES = (Rule.COLOUR, Rule.RANK, Rule.KING)


class Slip(NamedTuple):
    rule: Rule
    table: Table  # as it then lies
    move: Move | None = None
    covered: Card | None = None  # the foundation's top that a wrong card was laid on


def slips(table: Table, rules: Rules) -> Iterator[Slip]:
    """Only near misses, as people make them. Every card of `table` is known."""
    ends = [column.up[-1] for column in table.columns if column.up]
    heads = [column.up[0] for column in table.columns if column.up]
    for card in filter(None, dict.fromkeys([*table.waste[-1:], *ends, *heads, *table.foundations])):
        for number, (_, up) in enumerate(table.columns):
            move = Move.of(card, number)
            foul = table.foul(move, rules)
            # A whole column that moves into a gap looks like one that was slid along.
            slid = any(column.up[:1] == (card,) and not column.down for column in table.columns)
            near = (not up and not slid) or (up and up[-1] and abs(up[-1].rank - card.rank) <= 2)
            tempting = (Rule.TAKE_BACK,) if move in table.places_for(card, rules) else _NEAR_MISSES * bool(near)
            if foul and foul.rule in tempting:
                yield Slip(foul.rule, table.force(move, rules), move)
        if card in (*ends, *table.waste[-1:]) and table.foul(Move.of(card), rules):
            lifted = table.without(card)[0]
            for top in table.foundations:
                if card.is_red == top.is_red and card.rank - top.rank == 1 + (card.suit == top.suit):
                    tops = (*(other for other in table.foundations if other != top), card)
                    yield Slip(Rule.FOUNDATION, replace(lifted, foundations=tops), Move.of(card), top)
    for number, (down, up) in enumerate(table.columns):
        if down and up[0] and down[-1] and not up[0].fits_on(down[-1], rules.build):
            yield Slip(Rule.PEEK, table.with_column(number, Column(down[:-1], down[-1:] + up)))
        for card in filter(None, up[:-1]):
            if table.height(card.suit) == card.rank - 1:
                yield Slip(Rule.BURIED, table.force(Move.of(card), rules), Move.of(card))
    foul = table.foul(REDEAL, rules)
    if foul and foul.rule == Rule.PASSES and len(table.waste) > 3 * rules.draw:
        yield Slip(Rule.PASSES, table.force(REDEAL, rules).force(DRAW, rules), REDEAL)

"""Deals, and the moves that a player who follows the hints would make."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kabal.rules import DECK, Card, Suit
from kabal.rules.cards import Cards
from kabal.rules.klondike import Move, Rules, Table
from kabal.solver.klondike.heuristic import advise
from training.chance import Chance
from training.decks.deck import BACK
from training.scenes.layout import Piles


def shuffled(seed: int) -> Table:
    return Table.deal(Chance(f"deal {seed}").sample(DECK, 52))


def hinted(table: Table, rules: Rules) -> Iterator[Move]:
    """The game that comes of following the rules of thumb, until it is won or stuck."""
    seen = set(table.waste)
    while line := advise(replace(table, stock=tuple(c if c in seen else None for c in stock_of(table))), rules).line:
        for move in line:
            yield move
            table = table.play(move, rules)
            seen.update(table.waste)


def hinted_moves(table: Table, rules: Rules) -> list[Move]:
    return list(hinted(table, rules))


def named(cards: Cards | None) -> list[Card]:
    return [card for card in cards or () if card]


def stock_of(table: Table) -> Cards:
    """A script's stock is always counted."""
    assert isinstance(table.stock, tuple)
    return table.stock


def piles_of(table: Table, suits: Sequence[Suit] = tuple(Suit)) -> Piles:
    """A table with every card known, with its foundations in that order."""
    columns = [[BACK] * len(down or ()) + [card.number for card in named(up)] for down, up in table.columns]
    foundations = [[Card(rank + 1, suit).number for rank in range(table.height(suit))] for suit in suits]
    return Piles(columns, foundations, [card.number for card in named(table.waste)], len(stock_of(table)))

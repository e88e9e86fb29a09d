"""What a game's later tables tell of its earlier ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, starmap
from typing import NamedTuple

from kabal.rules import Card
from kabal.rules.pyramid import PLACES, Table


class Guess(NamedTuple):
    """At the talon's order, where the tables leave it open or disagree."""

    trusts_the_last: bool
    is_late: bool  # a card that lies beside others which have gone comes after them


GUESSES = tuple(starmap(Guess, product((False, True), (True, False))))


def with_hindsight(tables: Sequence[Table], guess: Guess = GUESSES[0]) -> list[Table]:
    """Each with the names that the others hold. Cards that never showed lie last in the stock."""
    order = _talon_order(tables[::-1] if guess.trusts_the_last else tables, guess.is_late)
    named = [next((t.places[n] for t in reversed(tables) if any(t.places[n])), (None,)) for n in range(PLACES)]
    return [_named(table, named, [card for card in order if card not in table.removed]) for table in tables]


def _talon_order(tables: Sequence[Table], is_late: bool) -> list[Card]:
    order: list[Card] = []
    for table in tables:
        talon = list(filter(None, table.talon))
        for number in range(len(talon))[:: -1 if is_late else 1]:
            if talon[number] in order:
                continue
            if is_late:
                place = order.index(talon[number + 1]) if talon[number + 1 :] else len(order)
            else:
                place = order.index(talon[number - 1]) + 1 if number else 0
            order.insert(place, talon[number])
    return order


def _named(table: Table, places: Sequence[tuple[Card | None, ...]], order: list[Card]) -> Table:
    drawn = list(filter(None, table.waste + table.turned))
    count = order.index(drawn[-1]) + 1 if drawn else 0
    turned = tuple(filter(None, table.turned))
    stock = (*order[count:], *[None] * (len(table.talon) - len(order)))
    pyramid = tuple(named if held else () for held, named in zip(table.places, places, strict=True))
    return replace(table, places=pyramid, waste=tuple(order[: count - len(turned)]), turned=turned, stock=stock)

"""Changes to a believed table that are no moves: naming cards, and putting them back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kabal.referee.record import Played
from kabal.rules import Card, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import Column, Table


def renamed(table: Table, names: Mapping[Card, Card | None]) -> Table:
    def rename(cards: Cards) -> Cards:
        return tuple(card and names.get(card, card) for card in cards)

    return Table(
        tuple(Column(down and rename(down), rename(up)) for down, up in table.columns),
        tuple(filter(None, rename(table.foundations))),
        rename(table.waste),
        rename(table.stock) if isinstance(table.stock, tuple) else table.stock,
        table.pass_number,
    )


def with_face(table: Table, number: int, depth: int, card: Card) -> Table:
    """Names the face-up card at that depth of a column."""
    down, up = table.columns[number]
    return table.with_column(number, Column(down, (*up[:depth], card, *up[depth + 1 :])))


def unseen_again(table: Table, card: Card) -> Table:
    """Forgets a card that was only supposed to have been drawn or turned."""
    if card in table.waste and isinstance(table.stock, tuple):
        return replace(table.without(card)[0], stock=(None, *table.stock))
    return renamed(table, {card: None})


def put_back(table: Table, played: Played) -> Iterator[Table]:
    """The tables that may come of returning a move's card to where it came from."""
    if played.foul and played.foul.rule == Rule.PEEK:
        yield from _turned_down(table, played.foul.cards[0])
        return
    card = played.move.card if played.move else None
    if card is None or played.move is None:
        return
    if played.move.column is None:
        if card not in table.foundations:
            return
        covered = [top for top in played.before.foundations if top not in played.after.foundations]
        lifted: Cards = (card,)
        table = replace(table, foundations=(*(top for top in table.foundations if top != card), *covered))
    elif table.column_of(card) == played.move.column:
        down, up = table.columns[played.move.column]
        lifted = up[up.index(card) :]
        table = table.with_column(played.move.column, Column(down, up[: up.index(card)]))
    else:
        return
    yield from _laid_back(table, played, card, lifted)


def _laid_back(table: Table, played: Played, card: Card, lifted: Cards) -> Iterator[Table]:
    origin = played.before.column_of(card)
    if origin is None:
        if len(lifted) > 1:
            return
        if card in played.before.foundations:
            yield replace(table, foundations=(*(top for top in table.foundations if top.suit != card.suit), card))
        else:
            above = played.before.waste[::-1].index(card) if card in played.before.waste else 0
            depth = max(len(table.waste) - above, 0)
            yield replace(table, waste=(*table.waste[:depth], card, *table.waste[depth:]))
        return
    down, up = table.columns[origin]
    was, became = played.before.columns[origin], played.after.columns[origin]
    depth = was.up.index(card)
    if was.down != became.down or (down is None and depth == 0 and up):
        if len(up) == 1:
            yield table.with_column(origin, Column(None if down is None else down + up, lifted))
            if up[0]:  # the card that the move uncovered was left face up
                yield table.with_column(origin, Column(down, up + lifted))
    elif len(up) == len(became.up):
        yield table.with_column(origin, Column(down, up[:depth] + lifted + up[depth:]))


def _turned_down(table: Table, card: Card) -> Iterator[Table]:
    if (number := table.column_of(card)) is not None:
        down, up = table.columns[number]
        if up[0] == card and len(up) > 1:
            yield table.with_column(number, Column(None if down is None else (*down, card), up[1:]))

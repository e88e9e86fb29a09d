"""Which phrases tell how a move is put back."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any

from kabal.rules import Card, freecell, klondike, pyramid, spider
from kabal.rules.pyramid.shape import ROW_OF, ROWS
from kabal.wording.moves import Told


@singledispatch
def putting_back(move: Any, before: Any, after: Any) -> Iterator[Told]:
    """Of any move but a draw or a redeal."""
    raise TypeError(move)


def leafing_back(now: Sequence[Card | None], then: Sequence[Card | None]) -> Told:
    """Each is the cards that have been drawn. The talon keeps its order, so the passes between do not matter."""
    way = "all" if not then else "back" if len(then) < len(now) else "on"
    phrase = f"back.draw {way}" + " to" * bool(then and then[-1])
    return phrase, {"count": abs(len(now) - len(then)), "card": then[-1] if then else None}


@putting_back.register
def _(move: klondike.Move, before: klondike.Table, after: klondike.Table) -> Iterator[Told]:
    assert move.card
    if (number := before.column_of(move.card)) is None:
        yield "back.foundation" if move.card in before.foundations else "back.waste", {"card": move.card}
        return
    up = before.columns[number].up
    if up[0] == move.card and after.columns[number].up:
        yield "back.turn down", {"column": number + 1}
    yield _to_its_column(move.card, up, up.index(move.card), number)


@putting_back.register
def _(move: freecell.Move, before: freecell.Table, after: freecell.Table) -> Iterator[Told]:
    if (number := before.column_of(move.card)) is None:
        yield "back.cell", {"card": move.card}
    else:
        yield _to_its_column(move.card, before.columns[number], before.columns[number].index(move.card), number)


@putting_back.register
def _(move: pyramid.Move, before: pyramid.Table, after: pyramid.Table) -> Iterator[Told]:
    for card in sorted(move.cards, key=lambda card: card in before.turned):
        if (place := before.place_of(card)) is None:
            yield "back.turned" if card in before.turned else "back.waste", {"card": card}
        else:
            row = ROW_OF[place]
            yield "back.place", {"card": card, "row": row + 1, "place": list(ROWS[row]).index(place) + 1}


@putting_back.register
def _(move: spider.Move, before: spider.Table, after: spider.Table) -> Iterator[Told]:
    for number, (earlier, later) in enumerate(zip(before.columns, after.columns, strict=True)):
        if len(later.down) < len(earlier.down):
            yield "back.turn down", {"column": number + 1}
        was_laid_on = move.card is None or number == move.target
        if was_laid_on and len(later.down + later.up) <= len(earlier.down + earlier.up):
            yield "back.whole run", {"column": number + 1}
    values = {"card": move.card, "source": move.target + 1, "column": move.source + 1}
    yield "back.between" if move.card else "back.deal", dict(values)


def _to_its_column(card: Card, column: Sequence[Card | None], depth: int, number: int) -> Told:
    other = column[depth - 1] if depth else None
    phrase = ("back.onto" if other else "back.column") + " run" * (card != column[-1])
    return phrase, {"card": card, "other": other, "column": number + 1}

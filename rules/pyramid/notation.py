"""Tables as JSON values and as typed text."""

from kabal.rules.cards import DECK, Cards
from kabal.rules.errors import NotationError, Problem
from kabal.rules.notation import check_one_deck, columns_in, listed
from kabal.rules.pyramid.shape import ROWS, TALON
from kabal.rules.pyramid.table import Table
from kabal.rules.typed import GAP, Typing

_LABELS = {
    "turned": ("t", "turned", "snudd"),
    "waste": ("w", "waste", "avkast", "avkastbunke"),
    "stock": ("s", "stock", "trekkbunke"),
    "removed": ("r", "removed", "fjernet"),
    "pass": ("p", "pass", "gjennomgang"),
}
TYPING = Typing(len(ROWS), _LABELS, counted=("stock", "pass"))


def from_json(value: object) -> Table:
    """A stock may also be a number, or else holds all the cards that it may."""
    if not isinstance(value, dict):
        raise NotationError(Problem.FIELD, "rows")
    rows = value.get("rows") if "columns" not in value else _typed_rows(value)
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise NotationError(Problem.FIELD, "rows")
    if [len(row) for row in rows] != [len(row) for row in ROWS]:
        raise NotationError(Problem.COLUMNS, len(rows))
    places = tuple(_held(name, "rows") for row in rows for name in row)
    turned, waste = _held(value.get("turned"), "turned"), listed(value.get("waste", []), "waste")
    removed = tuple(filter(None, listed(value.get("removed", []), "removed")))
    stock, number = value.get("stock"), value.get("pass", 1)
    room = min(TALON, len(DECK) - len(removed) - sum(map(len, places))) - len(waste + turned)
    stock = max(room, 0) if stock is True or stock is None else stock or []
    if type(number) is not int or number < 1:
        raise NotationError(Problem.FIELD, "pass")
    if type(stock) is int and not 0 <= stock <= TALON:
        raise NotationError(Problem.TOO_MANY, stock)
    undrawn = (None,) * stock if type(stock) is int else listed(stock, "stock")
    return Table(places, turned, waste, undrawn, removed, number, value.get("clear_all") is True)


def check_deck(table: Table) -> Table:
    check_one_deck((*table.loose_cards(), *table.removed))
    if len(table.talon) > TALON:
        raise NotationError(Problem.TOO_MANY, len(table.talon))
    return table


def check_rows(table: Table) -> Table:
    """No card can have gone from under another."""
    for number, row in enumerate(ROWS, 1):
        if any(not table.places[place] and not table.is_free(place) for place in row):
            raise NotationError(Problem.HOLE, number)
    return table


def _held(name: object, field: str) -> Cards:
    cards = listed(name if isinstance(name, list) else [name], field) if name not in (None, GAP) else ()
    if len(cards) > 1:
        raise NotationError(Problem.ONE_CARD if field == "turned" else Problem.FIELD, field)
    return cards


def _typed_rows(value: object) -> list[list[object]]:
    """The removed cards at a row's end may be left out."""
    typed = (column.get("up", []) for column in columns_in(value))
    return [[*cards, *[None] * (row - len(cards))] for row, cards in enumerate(typed, 1) if isinstance(cards, list)]

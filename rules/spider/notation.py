"""Tables as JSON values and as typed text."""

from collections import Counter

from kabal.rules.cards import KING, Cards
from kabal.rules.errors import NotationError, Problem
from kabal.rules.notation import columns_in, listed
from kabal.rules.spider.moves import COLUMNS
from kabal.rules.spider.settings import SpiderRules
from kabal.rules.spider.table import CARDS, DEALT_DOWN, STOCK, Column, Table
from kabal.rules.typed import Typing

_LABELS = {"stock": ("s", "stock", "trekkbunke"), "removed": ("r", "removed", "fjernet")}
TYPING = Typing(COLUMNS, _LABELS, counted=tuple(_LABELS))


def from_json(value: object) -> Table:
    """Face-down cards that were not counted are taken to lie as they were dealt."""
    given = columns_in(value)
    assert isinstance(value, dict)
    if len(given) != COLUMNS:
        raise NotationError(Problem.COLUMNS, len(given))
    columns = []
    for column, dealt in zip(given, DEALT_DOWN, strict=True):
        down = _hidden(dealt if column.get("down", 0) is None else column.get("down", 0), "down")
        columns.append(Column(down, listed(column.get("up", []), "up")).shortened(0))
    stock, removed = value.get("stock"), value.get("removed", [])
    if stock is None or stock is True:
        stock = _stock_left(sum(len(down + up) for down, up in columns), bool(removed)) or COLUMNS * bool(stock)
    return Table(tuple(columns), _hidden(stock or 0, "stock"), tuple(filter(None, _hidden(removed, "removed"))))


def check_decks(table: Table, rules: SpiderRules) -> Table:
    cards = (*table.loose_cards(), *table.removed)
    for card, count in Counter(filter(None, cards)).items():
        if count > rules.copies:
            raise NotationError(Problem.TWICE, card)
    if len(cards) > CARDS:
        raise NotationError(Problem.TOO_MANY, len(cards))
    if len(table.stock) > STOCK or len(table.stock) % COLUMNS:
        raise NotationError(Problem.ROWS_LEFT, len(table.stock))
    return table


def _stock_left(cards: int, has_runs_off: bool) -> int:
    """What makes whole runs with so many in the columns. A handful of cards is likelier an ending with one left out."""
    fitting = (stock for stock in range(0, STOCK + 1, COLUMNS) if not (cards + stock) % KING and cards + stock <= CARDS)
    return next(fitting, 0) if cards >= COLUMNS or has_runs_off else 0


def _hidden(value: object, field: str) -> Cards:
    if type(value) is int and 0 <= value <= CARDS:
        return (None,) * value
    return listed(value, field)

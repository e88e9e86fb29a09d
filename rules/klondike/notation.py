"""Tables as JSON values. They round-trip."""

from typing import Any

from kabal.rules.cards import Cards
from kabal.rules.errors import NotationError, Problem
from kabal.rules.klondike.table import Column, Stock, Table, Uncounted
from kabal.rules.notation import check_one_deck, columns_in, listed

_A_FEW = 7


def to_json(table: Table) -> dict[str, Any]:
    return table.to_json()


def from_json(value: object) -> Table:
    """Takes what lies there, legal or not; `check_deck` says whether one deck could hold it."""
    columns = []
    for column in columns_in(value):
        down = column.get("down", 0)
        columns.append(Column(None if down is None else _pile(down, "down"), listed(column.get("up", []), "up")))
    assert isinstance(value, dict)
    given = value.get("stock")
    stock: Stock = (
        Uncounted.OUT_OF_VIEW if given is None else Uncounted.SEEN if given is True else _pile(given or 0, "stock")
    )
    pass_number = value.get("pass", 1)
    if type(pass_number) is not int or pass_number < 1:
        raise NotationError(Problem.FIELD, "pass")
    foundations = tuple(filter(None, listed(value.get("foundations", []), "foundations")))
    return Table(tuple(columns), foundations, listed(value.get("waste", []), "waste"), stock, pass_number)


def check_deck(table: Table) -> Table:
    """Refuses a table that one deck cannot make."""
    check_one_deck((*table.loose_cards(), *table.built_cards()))
    return table


def check_count(table: Table) -> Table:
    """Refuses a table that means to account for the whole deck, but is a few cards short.

    A waste may list only its known cards, unless the stock's are named too.
    """
    total = len(table.loose_cards()) + len(table.built_cards())
    counted = isinstance(table.stock, tuple) and all(column.down is not None for column in table.columns)
    complete = not table.waste or (isinstance(table.stock, tuple) and any(table.stock))
    if counted and complete and 52 - _A_FEW <= total < 52:
        raise NotationError(Problem.TOO_FEW, total)
    return table


def _pile(value: object, field: str) -> Cards:
    return (None,) * value if type(value) is int and 0 <= value <= 52 else listed(value, field)

"""Tables as JSON values, and as text that a person can type. Both round-trip."""

import re
from collections import Counter
from typing import Any

from kabal.rules.cards import SPELLING, Card, Cards
from kabal.rules.errors import NotationError, Problem
from kabal.rules.moves import COLUMNS
from kabal.rules.table import Column, Stock, Table

UNKNOWN = "??"
_LABELS = {
    "foundations": ("f", "foundations", "grunnbunker"),
    "waste": ("w", "waste", "avkastbunke"),
    "stock": ("s", "stock", "trekkbunke"),
    "pass": ("pass", "gjennomgang"),
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels}
_WORD = re.compile(rf"{SPELLING.pattern}|[^\s,;]+", re.IGNORECASE)
_STOCK_WORDS = {"?": None, "+": True}


def to_json(table: Table) -> dict[str, Any]:
    stock = table.stock
    return {
        "columns": [{"down": None if down is None else _counted(down), "up": _names(up)} for down, up in table.columns],
        "foundations": _names(table.foundations),
        "waste": _names(table.waste),
        "stock": (_counted(stock) or False) if isinstance(stock, tuple) else stock,
        "pass": table.pass_number,
    }


def from_json(value: object) -> Table:
    """Takes what lies there, legal or not; `check_deck` says whether one deck could hold it."""
    if not isinstance(value, dict) or not isinstance(value.get("columns"), list):
        raise NotationError(Problem.FIELD, "columns")
    columns = []
    for column in value["columns"]:
        if not isinstance(column, dict):
            raise NotationError(Problem.FIELD, "columns")
        down = column.get("down", 0)
        columns.append(Column(None if down is None else _pile(down, "down"), _listed(column.get("up", []), "up")))
    given = value.get("stock")
    stock: Stock = given if given is None or given is True else _pile(given or 0, "stock")
    pass_number = value.get("pass", 1)
    if type(pass_number) is not int or pass_number < 1:
        raise NotationError(Problem.FIELD, "pass")
    foundations = tuple(filter(None, _listed(value.get("foundations", []), "foundations")))
    return Table(tuple(columns), foundations, _listed(value.get("waste", []), "waste"), stock, pass_number)


def to_text(table: Table) -> str:
    def spelled(pile: object) -> str:
        if isinstance(pile, list):
            return " ".join(pile)
        return "?" if pile is None else "+" if pile is True else str(pile or 0)

    value = to_json(table)
    lines = [
        f"{number}: {'' if column['down'] == 0 else '[' + spelled(column['down']) + '] '}{spelled(column['up'])}"
        for number, column in enumerate(value["columns"], 1)
    ]
    lines += [f"{field}: {spelled(value[field])}" for field in _LABELS]
    return "\n".join(line.rstrip() for line in lines)


def from_text(text: str) -> Table:
    """A pile a line, or piles parted by `/`. A column that is left out is empty."""
    columns: list[dict[str, object]] = [{} for _ in range(COLUMNS)]
    value: dict[str, object] = {"columns": columns}
    for line in filter(None, (part.strip() for part in re.split(r"[\n/]", re.sub("#.*", "", text)))):
        label, colon, rest = (part.strip() for part in line.partition(":"))
        field = _FIELDS.get(label.lower())
        if label in list("1234567") and not columns[int(label) - 1]:
            down, up = rest[1:].split("]", 1) if re.match(r"\[.*\]", rest) else ("0", rest)
            columns[int(label) - 1].update(down=_typed_pile(down.strip()), up=_words(up))
        elif colon and field and field not in value:
            value[field] = _typed_pile(rest) if field in ("stock", "pass") else _words(rest)
        else:
            raise NotationError(Problem.LINE, line)
    if not any(columns) and len(value) == 1:
        raise NotationError(Problem.FIELD, "columns")
    return from_json(value)


def check_deck(table: Table) -> Table:
    """Refuses a table that one deck cannot make."""
    cards = (*table.loose_cards(), *table.built_cards())
    for card, count in Counter(filter(None, cards)).items():
        if count > 1:
            raise NotationError(Problem.TWICE, card)
    if len(cards) > 52:
        raise NotationError(Problem.TOO_MANY, len(cards))
    return table


def _names(cards: Cards) -> list[str]:
    return [str(card or UNKNOWN) for card in cards]


def _counted(cards: Cards) -> list[str] | int:
    return _names(cards) if any(cards) else len(cards)


def _listed(names: object, field: str) -> Cards:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise NotationError(Problem.FIELD, field)
    return tuple(None if name == UNKNOWN else Card.parse(name) for name in names)


def _pile(value: object, field: str) -> Cards:
    return (None,) * value if type(value) is int and 0 <= value <= 52 else _listed(value, field)


def _words(text: str) -> list[str]:
    return [word[0] for word in _WORD.finditer(text)]


def _typed_pile(text: str) -> object:
    if text in _STOCK_WORDS:
        return _STOCK_WORDS[text]
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else _words(text)

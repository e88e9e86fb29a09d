"""Tables as JSON values and as typed text."""

import re
from collections.abc import Callable
from typing import TypeVar

from kabal.rules.cards import UNKNOWN
from kabal.rules.errors import NotationError, Problem
from kabal.rules.freecell.deals import NUMBERS, numbered
from kabal.rules.freecell.moves import COLUMNS
from kabal.rules.freecell.table import Pile, Table
from kabal.rules.notation import check_one_deck, columns_in, listed
from kabal.rules.typed import FOUNDATIONS, GAP, Typing

Read = TypeVar("Read")

_LABELS = {
    "foundations": FOUNDATIONS,
    "cells": ("c", "cells", "cell", "celler", "celle", "free cells", "ledige celler"),
    "deal": ("deal", "nummer"),
}
_NUMBER = re.compile(r"(?i)\b(deal|nummer)[ \t]*:[ \t]*#?[ \t]*([0-9]{1,3}(?:[ ,.\xa0][0-9]{3})+|[0-9]+)")


class _Typing(Typing):
    def read(self, text: str, from_json: Callable[[object], Read]) -> Read:
        """A deal's number may be written as #617 or 11,982."""
        plain = _NUMBER.sub(lambda found: f"{found[1]}: {''.join(filter(str.isdigit, found[2]))}", text, 1)
        return super().read(plain, from_json)


TYPING = _Typing(COLUMNS, _LABELS, counted=("deal",))


def from_json(value: object) -> Table:
    """In place of the piles, `deal` may give the number of a deal."""
    if isinstance(value, dict) and "deal" in value:
        has_piles = value.get("cells") or value.get("foundations") or any(columns_in({"columns": []} | value))
        if has_piles:
            raise NotationError(Problem.FIELD, "deal")
        if type(value["deal"]) is not int or value["deal"] not in NUMBERS:
            raise NotationError(Problem.DEAL_NUMBER, "?" if isinstance(value["deal"], list) else repr(value["deal"]))
        return numbered(value["deal"])
    columns = columns_in(value)
    assert isinstance(value, dict)
    if any(column.get("down") for column in columns):
        raise NotationError(Problem.FIELD, "down")
    piles = tuple(_named(column.get("up", []), "up") for column in columns)
    return Table(piles, *(_named(value.get(field, []), field) for field in ("cells", "foundations")))


def check_deck(table: Table) -> Table:
    check_one_deck((*table.loose_cards(), *table.built_cards()))
    return table


def _named(value: object, field: str) -> Pile:
    """Nothing is hidden in this game."""
    cards = listed([card for card in value if card != GAP] if isinstance(value, list) else value, field)
    if None in cards:
        raise NotationError(Problem.CARD, UNKNOWN)
    return tuple(filter(None, cards))

"""A broken rule, as a value."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from kabal.rules.cards import Build, Card


class Rule(StrEnum):
    COLOUR = "colour"
    RANK = "rank"
    KING = "king"
    FOUNDATION = "foundation"
    BURIED = "buried"
    RUN = "run"
    DRAW = "draw"
    PASSES = "passes"
    TAKE_BACK = "take-back"
    UNDO = "undo"
    TABLE_FIRST = "table-first"
    PEEK = "peek"
    DEAL = "deal"
    DUPLICATE = "duplicate"
    CELLS = "cells"
    SUM = "sum"
    EMPTY = "empty"


class Foul(NamedTuple):
    rule: Rule
    cards: tuple[Card, ...] = ()  # the offending card first, then the one that it lies on or under

    def renamed(self, names: Mapping[Card, Card]) -> "Foul":
        return Foul(self.rule, tuple(names.get(card, card) for card in self.cards))


class IllegalMoveError(ValueError):
    """The move was played without asking for its foul first."""

    def __init__(self, foul: Foul) -> None:
        super().__init__(foul)
        self.foul = foul


def foul_between(card: Card, beneath: Card, build: Build) -> Foul | None:
    """Why `card` may not lie on `beneath` in a column. A wrong rank is named before a wrong colour."""
    if card.fits_on(beneath, build):
        return None
    return Foul(Rule.COLOUR if card.next_in_rank(beneath, build) else Rule.RANK, (card, beneath))

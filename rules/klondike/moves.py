"""What a player can do."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from kabal.rules.cards import Card
from kabal.rules.errors import NotationError, Problem

COLUMNS = 7
STOCK_CARDS = 24  # that the deal leaves


class Action(StrEnum):
    DRAW = auto()
    REDEAL = auto()
    TO_COLUMN = auto()
    TO_FOUNDATION = auto()


class Move(NamedTuple):
    action: Action
    card: Card | None = None  # with whatever lies on it
    column: int | None = None  # from 0, though the notation counts from 1

    @classmethod
    def of(cls, card: Card, column: int | None = None) -> "Move":
        """To a column, or without one to the card's foundation."""
        return cls(Action.TO_FOUNDATION if column is None else Action.TO_COLUMN, card, column)

    @classmethod
    def parse(cls, text: str) -> "Move":
        card, arrow, place = (part.strip() for part in text.lower().partition(">"))
        if not arrow and card in (Action.DRAW, Action.REDEAL):
            return cls(Action(card))
        if place == "f":
            return cls.of(Card.parse(card))
        if place in list("1234567"):
            return cls.of(Card.parse(card), int(place) - 1)
        raise NotationError(Problem.MOVE, text)

    def renamed(self, names: Mapping[Card, Card]) -> "Move":
        return self._replace(card=self.card and names.get(self.card, self.card))

    def __str__(self) -> str:
        if self.card is None:
            return str(self.action)
        return f"{self.card}>{'F' if self.column is None else self.column + 1}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


DRAW, REDEAL = Move(Action.DRAW), Move(Action.REDEAL)

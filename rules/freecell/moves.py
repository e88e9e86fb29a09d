"""What a player can do."""

from collections.abc import Mapping
from typing import NamedTuple

from kabal.rules.cards import Card
from kabal.rules.errors import NotationError, Problem

COLUMNS = 8
CELL, FOUNDATION = COLUMNS, COLUMNS + 1
_PLACES = tuple("12345678CF")


class Move(NamedTuple):
    card: Card  # with whatever lies on it
    place: int  # a column, from 0; or CELL or FOUNDATION

    @classmethod
    def parse(cls, text: str) -> "Move":
        card, _, place = (part.strip() for part in text.upper().partition(">"))
        if place not in _PLACES:
            raise NotationError(Problem.MOVE, text)
        return cls(Card.parse(card), _PLACES.index(place))

    def renamed(self, names: Mapping[Card, Card]) -> "Move":
        return Move(names.get(self.card, self.card), self.place)

    def __str__(self) -> str:
        return f"{self.card}>{_PLACES[self.place]}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

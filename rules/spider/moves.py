"""What a player can do."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from kabal.rules.cards import Card
from kabal.rules.errors import NotationError, Problem

COLUMNS = 10
_MOVE = re.compile(r"\s*(10|[1-9])\s*:(.+)>\s*(10|[1-9])\s*")


class Move(NamedTuple):
    """Columns count from 0."""

    source: int
    card: Card | None  # the last of that name in its column; those on it go too
    target: int

    @classmethod
    def parse(cls, text: str) -> "Move":
        if text.strip().lower() == str(DEAL):
            return DEAL
        if not (found := _MOVE.fullmatch(text)):
            raise NotationError(Problem.MOVE, text)
        return cls(int(found[1]) - 1, Card.parse(found[2]), int(found[3]) - 1)

    def renamed(self, names: Mapping[Card, Card]) -> "Move":
        return self._replace(card=self.card and names.get(self.card, self.card))

    def __str__(self) -> str:
        return f"{self.source + 1}:{self.card}>{self.target + 1}" if self.card else "deal"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


DEAL = Move(-1, None, -1)

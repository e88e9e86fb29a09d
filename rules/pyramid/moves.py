"""What a player can do."""

from collections.abc import Mapping
from typing import NamedTuple

from kabal.rules.cards import Card
from kabal.rules.errors import NotationError, Problem


class Move(NamedTuple):
    cards: tuple[Card, ...]  # that are removed, the lower first
    word: str = ""  # of a move that only works the stock

    @classmethod
    def removing(cls, *cards: Card) -> "Move":
        return cls(tuple(sorted(cards)))

    @classmethod
    def parse(cls, text: str) -> "Move":
        if (word := text.strip().lower()) in (DRAW.word, REDEAL.word):
            return cls((), word)
        alone, sign, place = word.partition(">")
        parts = [alone] if sign else word.split("+")
        if (place.strip() != "f") if sign else len(parts) != 2:
            raise NotationError(Problem.MOVE, text)
        cards = set(map(Card.parse, parts))
        if len(cards) < len(parts):
            raise NotationError(Problem.MOVE, text)
        return cls.removing(*cards)

    @property
    def card(self) -> Card | None:
        return self.cards[0] if self.cards else None

    def renamed(self, names: Mapping[Card, Card]) -> "Move":
        return Move(tuple(sorted(names.get(card, card) for card in self.cards)), self.word)

    def __str__(self) -> str:
        return self.word or "+".join(map(str, self.cards)) + ">F" * (len(self.cards) == 1)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


DRAW, REDEAL = Move((), "draw"), Move((), "redeal")

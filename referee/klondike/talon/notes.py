"""What was seen of the talon. All that is believed of it follows from a list of these."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from kabal.rules import Card, Rule

UNHURRIED = 99


class Act(StrEnum):
    SHOWN = auto()  # on top of the waste
    PLAYED = auto()  # from there
    DUG = auto()  # from under other cards


class StockSign(StrEnum):
    SHOWS = auto()
    ABSENT = auto()
    HIDDEN = auto()


class Effort(NamedTuple):
    """What the hands could have done since the note before."""

    draws: int = UNHURRIED  # that they had time for
    touched: bool = True  # the stock, or it was not in view


class Note(NamedTuple):
    act: Act
    card: Card | None  # None where the waste showed empty
    effort: Effort = Effort()
    stock: StockSign = StockSign.HIDDEN
    beneath: tuple[Card, ...] = ()  # in the waste's fan, the nearest last
    rivals: tuple[tuple[Card, float], ...] = ()  # what else the card may be, with the nats against each
    broke: Rule | None = None
    at: int = -1  # how many events the record held by then

    @property
    def names(self) -> list[Card | None]:
        return [self.card, *(card for card, _ in self.rivals)]

    def renamed(self, names: Mapping[Card, Card]) -> "Note":
        rivals = tuple((names.get(card, card), cost) for card, cost in self.rivals)
        beneath = tuple(names.get(card, card) for card in self.beneath)
        return self._replace(card=self.card and names.get(self.card, self.card), beneath=beneath, rivals=rivals)

    def to_json(self) -> list[Any]:
        cards = [str(card) for card in (*self.beneath, self.card) if card]
        return [
            self.act,
            cards,
            *self.effort,
            self.stock,
            {str(card): cost for card, cost in self.rivals},
            self.broke,
            self.at,
        ]

    @classmethod
    def from_json(cls, value: list[Any]) -> "Note":
        act, names, draws, touched, stock, others, broke, at = value
        rivals = tuple((Card.parse(card), float(cost)) for card, cost in others.items())
        cards = tuple(map(Card.parse, names))
        effort, top = Effort(int(draws), bool(touched)), cards[-1] if cards else None
        return cls(Act(act), top, effort, StockSign(stock), cards[:-1], rivals, broke and Rule(broke), int(at))

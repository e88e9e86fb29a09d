"""The choices that players agree on before a game."""

from dataclasses import dataclass, replace
from typing import ClassVar

from kabal.rules.cards import Card
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, Rule

SUITS = (1, 2, 4)
_ORDER = {suit: number for number, suit in enumerate("SHCD")}  # the colours take turns


@dataclass(frozen=True, slots=True, kw_only=True)
class SpiderRules:
    game: ClassVar[str] = "spider"
    suits: int = 4  # with two, a colour counts as a suit
    undo: bool = True

    def __post_init__(self) -> None:
        if type(self.suits) is not int or self.suits not in SUITS:
            raise NotationError(Problem.SETTING, f"suits {self.suits!r} (1, 2, 4)")
        if type(self.undo) is not bool:
            raise NotationError(Problem.SETTING, self.undo)

    @property
    def copies(self) -> int:
        """The most that there may be of one card."""
        return 8 // self.suits

    def suit_of(self, card: Card) -> int:
        return _ORDER[card.suit] % self.suits

    def joins(self, lower: Card | None, card: Card | None) -> bool:
        """Whether they move together."""
        return bool(lower and card and lower.rank == card.rank + 1 and self.suit_of(lower) == self.suit_of(card))

    def allowing(self, foul: Foul) -> "SpiderRules | None":
        """With the setting that makes it no foul. None where there is no such setting."""
        if foul.rule == Rule.UNDO:
            return replace(self, undo=True)
        if foul.rule not in (Rule.RUN, Rule.FOUNDATION) or len(foul.cards) < 2:
            return None
        card, lower = foul.cards[:2]
        fewer = (replace(self, suits=suits) for suits in reversed(SUITS) if suits < self.suits)
        return next((rules for rules in fewer if rules.joins(lower, card)), None)


STANDARD = SpiderRules()

"""One guess at the talon's order, and what drawing costs, in nats."""

from enum import Enum, auto
from typing import NamedTuple

from kabal.referee.evidence import MISREAD
from kabal.referee.klondike.talon.notes import UNHURRIED, Effort
from kabal.rules import Card
from kabal.rules.cards import Cards

UNTOUCHED = 7.2  # a hand drew without being seen near the stock
NO_ROOM = 7.0  # more cards came from the stock than it was dealt
_DEAREST_FLICK = 7.0  # so that a card that clearly lies on the waste is never left unexplained


class StockState(Enum):
    THERE = auto()
    RAN_OUT = auto()
    VANISHED = auto()  # before its end, so it may have been picked up
    IN_HAND = auto()


class Drawing(NamedTuple):
    """How a line came from its parent."""

    to_the_end: bool = False  # of the stock, and then a redeal
    drawn: Cards = ()  # after that
    earlier: bool = False  # the card was drawn unseen some time ago, and has only been uncovered now
    lifted: bool = False  # the card showed only because the one on it was in the hand
    put_back: bool = False  # or because the draw before went back on the stock


class Line(NamedTuple):
    """Where the count of each draw matters, unseen cards are None in `cards`. Elsewhere they float, and are counted."""

    cards: Cards
    mark: int = 0  # how many of them lie in the waste
    under: int = 0  # unseen cards somewhere in the waste
    left: int = 0  # and in the stock
    passes: int = 1
    stock: StockState = StockState.IN_HAND
    last: Card | None = None  # it lay on top while the stock was out, so no card comes after it
    cost: float = 0.0
    drawing: Drawing = Drawing()
    parent: "Line | None" = None

    @property
    def key(self) -> tuple[object, ...]:
        return self[:7]

    @property
    def top(self) -> Card | None:
        return self.cards[self.mark - 1] if self.mark else None

    @property
    def waste(self) -> Cards:
        return (None,) * self.under + self.cards[: self.mark]

    @property
    def rest(self) -> Cards:
        return self.cards[self.mark :] + (None,) * self.left

    def without(self, place: int) -> "Line":
        return self._replace(cards=self.cards[:place] + self.cards[place + 1 :], mark=self.mark - (place < self.mark))


def drawing_cost(steps: int, effort: Effort, line: Line, redeal: bool = False, unseen: int = 0) -> float:
    """`steps` counts draws and redeals, and `unseen` the cards that must have gone by at some time in the pass."""
    if not steps:
        return 0.0
    surprise = redeal and line.stock != StockState.RAN_OUT
    if effort.draws >= UNHURRIED:
        return 0.22 + 0.08 * (steps + unseen) + 1.5 * surprise
    more = steps - 1 - (redeal and not surprise)
    cost = (
        0.4
        + (0.8 + 0.2 * more + 0.3 * max(6 - effort.draws, 0)) * (more > 0)
        + 0.6 * max(steps - effort.draws, 0)
        + 1.0 * surprise
        + 0.25 * unseen
        + 0.35 * max(unseen - 10, 0)
    )
    return min(
        cost + UNTOUCHED * (not effort.touched),
        min(_DEAREST_FLICK + 0.15 * cost, MISREAD - 0.8) + 1.6 * (not effort.touched),
    )

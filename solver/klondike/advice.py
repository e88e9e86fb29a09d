"""A hint, as a value."""

from dataclasses import dataclass
from enum import StrEnum, auto

from kabal.rules import Card
from kabal.rules.klondike import Move


class Reason(StrEnum):
    SAFE = auto()  # no card needs this one any more
    UNCOVERS = auto()
    TOWARDS_UNCOVERING = auto()
    FROM_WASTE = auto()
    SHIFTS_STOCK = auto()  # taking this card brings another within reach
    DRAW_TO_REACH = auto()
    DRAW_TO_SEE = auto()
    LOOK_FIRST = auto()  # going through the stock costs nothing
    ROOM_FOR_KING = auto()
    PREPARES = auto()
    WINNING = auto()  # a step of a win that has been worked out
    NOTHING_BETTER = auto()
    UNKNOWN_CARD = auto()  # a card must be turned, or shown, before more can be said
    STUCK = auto()
    WON = auto()


class Note(StrEnum):
    CERTAIN = auto()  # following the hints wins, whatever lies hidden
    LOST = auto()  # moves remain, but none wins, whatever lies hidden
    ASSUMED_COUNTS = auto()
    ASSUMED_STOCK = auto()
    STAND_IN = auto()  # a rule of thumb, while the kernel compiles


@dataclass(frozen=True)
class Advice:
    reason: Reason
    line: tuple[Move, ...] = ()  # the move, and the steps that belong with it
    chance: float | None = None  # of winning, where it is known
    goal: Card | None = None  # the card that the reason speaks of
    kept: Card | None = None  # it fits a foundation, but may still be needed to hold a card
    notes: tuple[Note, ...] = ()

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else None

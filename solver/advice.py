"""A hint, as a value."""

from dataclasses import dataclass
from enum import StrEnum, auto

from kabal.rules import Move


class Reason(StrEnum):
    SAFE = auto()  # no card needs this one any more
    UNCOVERS = auto()
    FROM_WASTE = auto()
    DRAW_TO_REACH = auto()
    DRAW_TO_SEE = auto()
    ROOM_FOR_KING = auto()
    PREPARES = auto()
    NOTHING_BETTER = auto()
    UNKNOWN_CARD = auto()  # a card must be turned, or shown, before more can be said
    STUCK = auto()
    WON = auto()


@dataclass(frozen=True)
class Advice:
    reason: Reason
    line: tuple[Move, ...] = ()  # the move, and the steps that belong with it
    chance: float | None = None  # of winning, where it is known

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else None

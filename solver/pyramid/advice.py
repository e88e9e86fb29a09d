"""A hint, as a value."""

from dataclasses import dataclass
from enum import StrEnum, auto

from kabal.rules import Card
from kabal.rules.pyramid import Move


class Reason(StrEnum):
    WINS = auto()
    KING = auto()
    LAST_PARTNERS = auto()  # neither has another
    FREES = auto()
    OPENS = auto()  # the pyramid, though no card is freed yet
    SHIFTS_WASTE = auto()
    DRAW_TO_REACH = auto()
    DRAW_TO_SEE = auto()
    KEEP = auto()  # a pair could go, but its cards may be needed for others
    WON = auto()
    LOST = auto()
    STUCK = auto()
    UNREAD = auto()
    COMPILING = auto()


@dataclass(frozen=True)
class Advice:
    reason: Reason
    line: tuple[Move, ...] = ()  # the move, and the steps that belong with it
    goal: Card | None = None  # the card that the reason speaks of
    chance: float | None = None
    is_certain: bool = False

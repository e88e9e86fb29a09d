"""A hint, as a value."""

from dataclasses import dataclass
from enum import StrEnum, auto

from kabal.rules import Card
from kabal.rules.freecell import Move


class Reason(StrEnum):
    SAFE = auto()  # no card needs this one any more
    BUILDS = auto()  # one might, but the win does without
    DIGS = auto()  # towards a card that its foundation is waiting for
    FREES = auto()
    EMPTIES_COLUMN = auto()
    EMPTIES_CELL = auto()
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()
    UNSOUND = auto()  # a card is missing, or lies twice, or one too many is in a cell
    COMPILING = auto()


@dataclass(frozen=True)
class Advice:
    reason: Reason
    line: tuple[Move, ...] = ()  # the move, and the steps that belong with it
    goal: Card | None = None  # the card that the reason speaks of

    @property
    def chance(self) -> float | None:
        return 1.0 if self.line else {Reason.LOST: 0.0, Reason.WON: 1.0}.get(self.reason)

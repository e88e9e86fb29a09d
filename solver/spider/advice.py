"""A hint, as a value."""

from dataclasses import dataclass
from enum import StrEnum, auto

from kabal.rules import Card
from kabal.rules.spider import Move


class Reason(StrEnum):
    COMPLETES = auto()
    TURNS = auto()
    EMPTIES = auto()
    JOINS = auto()
    FREES = auto()
    FILLS = auto()  # a column, so that a row may be dealt
    TIDIES = auto()
    DEAL = auto()
    TAKE_OFF = auto()
    WON = auto()
    STUCK = auto()
    UNREAD = auto()
    COMPILING = auto()


@dataclass(frozen=True)
class Advice:
    reason: Reason
    line: tuple[Move, ...] = ()  # the move, and the steps up to the one that the reason speaks of
    goal: Card | None = None
    column: int | None = None  # that the reason speaks of

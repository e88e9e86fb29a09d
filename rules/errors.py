"""What goes wrong with text and moves. Causes are values; the app puts them into words."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kabal.rules.fouls import Foul


class Problem(StrEnum):
    CARD = auto()
    MOVE = auto()
    LINE = auto()
    FIELD = auto()
    COLUMNS = auto()
    TWICE = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    EXTRA_COLUMN = auto()
    AMBIGUOUS = auto()
    SETTING = auto()


class NotationError(ValueError):
    """The text names no card, move, table or setting."""

    def __init__(self, problem: Problem, text: object, line: int | None = None) -> None:
        self.problem, self.text, self.line = problem, str(text)[:60], line
        super().__init__(f"{problem}: {self.text}")


class IllegalMoveError(ValueError):
    """The move was played without asking `Table.foul` first."""

    def __init__(self, foul: "Foul") -> None:
        super().__init__(foul)
        self.foul = foul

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
    SETTING = auto()


class NotationError(ValueError):
    """The text names no card, move, table or setting."""

    def __init__(self, problem: Problem, text: object) -> None:
        self.problem, self.text = problem, str(text)[:60]
        super().__init__(f"{problem}: {self.text}")


class IllegalMoveError(ValueError):
    """The move was played without asking `Table.foul` first."""

    def __init__(self, foul: "Foul") -> None:
        super().__init__(foul)
        self.foul = foul

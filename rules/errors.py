"""What goes wrong with text. Causes are values; the app puts them into words."""

from enum import StrEnum, auto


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
    ROWS_LEFT = auto()
    DEAL_NUMBER = auto()
    PASS = auto()
    ONE_CARD = auto()
    HOLE = auto()


class NotationError(ValueError):
    """The text names no card, move, table or setting."""

    def __init__(self, problem: Problem, text: object, line: int | None = None, game: str | None = None) -> None:
        self.problem, self.text, self.line = problem, str(text)[:60], line
        self.game = game  # whose notation it was read in, where that matters to the cure
        super().__init__(f"{problem}: {self.text}")

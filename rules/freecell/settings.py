"""The choices that players agree on before a game."""

from dataclasses import dataclass

from kabal.rules.errors import NotationError, Problem

MOST_CELLS = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class FreeCellRules:
    cells: int = MOST_CELLS
    undo: bool = True

    def __post_init__(self) -> None:
        if type(self.cells) is not int or not 0 <= self.cells <= MOST_CELLS:
            raise NotationError(Problem.SETTING, f"cells {self.cells}")
        if type(self.undo) is not bool:
            raise NotationError(Problem.SETTING, f"undo {self.undo}")


STANDARD = FreeCellRules()

"""The choices that players agree on before a game."""

from dataclasses import dataclass, replace
from typing import ClassVar

from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, Rule

MOST_CELLS = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class FreeCellRules:
    game: ClassVar[str] = "freecell"
    cells: int = MOST_CELLS
    undo: bool = True

    def __post_init__(self) -> None:
        if type(self.cells) is not int or not 0 <= self.cells <= MOST_CELLS:
            raise NotationError(Problem.SETTING, f"cells {self.cells} (0–{MOST_CELLS})")
        if type(self.undo) is not bool:
            raise NotationError(Problem.SETTING, f"undo {self.undo}")

    def allowing(self, foul: Foul) -> "FreeCellRules | None":
        """With the setting that makes it no foul. None where there is no such setting."""
        return replace(self, undo=True) if foul.rule == Rule.UNDO else None


STANDARD = FreeCellRules()

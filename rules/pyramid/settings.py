"""The choices that players agree on before a game."""

from dataclasses import dataclass, replace
from typing import ClassVar

from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, Rule


@dataclass(frozen=True, slots=True, kw_only=True)
class PyramidRules:
    game: ClassVar[str] = "pyramid"
    passes: int = 3
    clear_all: bool = False  # the stock and the waste must go too
    undo: bool = True

    def __post_init__(self) -> None:
        if type(self.passes) is not int or self.passes < 1:
            raise NotationError(Problem.SETTING, f"passes {self.passes} (1, 2, 3 …)")
        for switch in (self.clear_all, self.undo):
            if type(switch) is not bool:
                raise NotationError(Problem.SETTING, switch)

    def allowing(self, foul: Foul) -> "PyramidRules | None":
        """With the setting that makes it no foul. None where there is no such setting."""
        return {Rule.PASSES: replace(self, passes=self.passes + 1), Rule.UNDO: replace(self, undo=True)}.get(foul.rule)


STANDARD = PyramidRules()
STRICT = PyramidRules(passes=1, clear_all=True)

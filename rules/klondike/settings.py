"""The choices that players agree on before a game."""

from dataclasses import dataclass, replace
from typing import ClassVar

from kabal.rules.cards import Build
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, Rule


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    game: ClassVar[str] = "klondike"
    draw: int = 1
    passes: int | None = None  # None is unlimited
    take_back: bool = False
    undo: bool = True
    whole_runs: bool = False
    table_first: bool = False
    build: Build = "down"

    def __post_init__(self) -> None:
        switches = (self.take_back, self.undo, self.whole_runs, self.table_first)
        if not all(type(switch) is bool for switch in switches):
            raise NotationError(Problem.SETTING, next(switch for switch in switches if type(switch) is not bool))
        if type(self.draw) is not int or self.draw not in (1, 3):
            raise NotationError(Problem.SETTING, f"draw {self.draw}")
        if self.passes is not None and (type(self.passes) is not int or self.passes < 1):
            raise NotationError(Problem.SETTING, f"passes {self.passes}")
        if self.build not in ("down", "up"):
            raise NotationError(Problem.SETTING, f"build {self.build}")

    def allowing(self, foul: Foul) -> "Rules | None":
        """With the setting that makes it no foul. None where there is no such setting."""
        if foul.rule == Rule.RUN and len(foul.cards) == 1:
            return replace(self, whole_runs=False)
        return {
            Rule.PASSES: replace(self, passes=None),
            Rule.TAKE_BACK: replace(self, take_back=True),
            Rule.UNDO: replace(self, undo=True),
            Rule.TABLE_FIRST: replace(self, table_first=False),
        }.get(foul.rule)


STANDARD = Rules()
STRICT = Rules(passes=1, undo=False, whole_runs=True, table_first=True)

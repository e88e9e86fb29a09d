"""A hint in words, for any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kabal.rules import Card


@dataclass(frozen=True, kw_only=True)
class Hint:
    line: Sequence[Any]  # the move, and the steps that belong with it
    text: str  # what to do; or where there is no move, why not
    reason: str = ""
    remarks: Sequence[str] = ()  # that belong to its `why`
    notes: Sequence[str] = ()  # as JSON names them
    checks: Sequence[Card] = ()  # doubtful cards that it rests on
    chance: float | None = None
    then: str = ""
    nudge: str = ""
    odds: str = ""
    outlook: str = ""  # that the win is certain, or gone
    is_over: bool = False  # no move leads anywhere

    @property
    def move(self) -> Any:
        return self.line[0] if self.line else None

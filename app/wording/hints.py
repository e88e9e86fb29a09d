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
    outlook: str = ""  # that the win is certain, or gone; it is news, and said once
    is_over: bool = False  # no move leads anywhere
    aim: str = ""  # shared by the hints that belong to one intention, so that only the first is said
    draws: int = 0  # and redeals, with which its line begins

    @property
    def move(self) -> Any:
        return self.line[0] if self.line else None

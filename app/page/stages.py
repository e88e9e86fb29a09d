"""The values that a page's session is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from kabal.referee.events import AnyEvent
from kabal.referee.verdict import AnyJudgement
from kabal.rules.game import AnyRules, AnyTable


class Stage(StrEnum):
    IDLE = auto()
    AIMING = auto()
    PLAYING = auto()
    PHOTO = auto()
    ERRAND = auto()


class Remark(NamedTuple):
    phrase: str
    values: Mapping[str, object] = {}


@dataclass
class Camera:
    page: str  # the one that films
    is_phone: bool = False
    is_silent: bool = False
    trouble: str | None = None  # by that page's word


class Listener(Protocol):
    def play_by(self, rules: AnyRules) -> None: ...
    def event(self, event: AnyEvent) -> None: ...
    def hint(self, table: AnyTable, advice: object) -> None: ...
    def end(self, judged: AnyJudgement, saved: Path | None) -> None: ...

"""What the player chose on the page."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from kabal.errors import InputError
from kabal.games import GAMES, KLONDIKE
from kabal.storage import home
from kabal.storage.text import decoded
from kabal.wording import LANGUAGES

FORMAT = 1
HINT_MODES = ("always", "nudge", "patient", "ask", "never")
_LARGEST = 100_000  # bytes


@dataclass(frozen=True)
class Settings:
    rules: Mapping[str, Any] = field(default_factory=lambda: {name: kind.standard for name, kind in GAMES.items()})
    language: str | None = None  # None follows the system
    hints: str = "always"
    speech: bool = True
    game: str | None = None  # None is told from the table

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Settings":
        """Raises ValueError or TypeError."""
        value = _lowered(value)
        known = {name: value[name] for name in ("language", "hints", "speech", "game") if name in value}
        rules = {name: replace(kind.standard, **value.get(field_of(name), {})) for name, kind in GAMES.items()}
        settings = cls(rules, **known)
        if settings.language not in (None, *LANGUAGES) or settings.hints not in HINT_MODES:
            raise ValueError("language or hints")
        if type(settings.speech) is not bool or settings.game not in (None, *GAMES):
            raise TypeError("speech or game")
        return settings

    @property
    def playable(self) -> list[Any]:
        """The rules of each game that may be dealt."""
        return [rules for name, rules in self.rules.items() if self.game in (None, name)]

    def to_json(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name != "rules"}
        return {field_of(name): asdict(rules) for name, rules in self.rules.items()} | own

    def changed(self, changes: dict[str, Any]) -> "Settings":
        """By some of the fields, and some of the rules."""
        before = self.to_json()
        rules = {name: before[name] | changes.get(name, {}) for name in map(field_of, GAMES)}
        return self.from_json(before | changes | rules)


def field_of(game: str) -> str:
    """Where the file holds that game's rules."""
    return "rules" if game == KLONDIKE.name else game


def settings_file() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    path = settings_file()
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it does not raise where access is denied)
        return Settings()
    try:
        with path.open("rb") as file:
            return parse_settings(decoded(file.read(_LARGEST)), path)
    except OSError:
        raise InputError("damaged settings", source=path) from None


def parse_settings(text: str, source: object) -> Settings:
    try:
        value = _lowered(json.loads(text))
        if value["format"] > FORMAT:
            raise InputError("newer file", source=source)
        return Settings.from_json(value)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError("damaged settings", source=source) from None


def save_settings(changes: dict[str, Any]) -> None:
    """Only what was chosen, so that a flag for one run is never kept.

    Never over a file that could not be read, which a newer Kabal or its owner may still want.
    """
    settings = load_settings().changed(changes)
    partial = settings_file().with_suffix(f".{os.getpid()}.json")
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(json.dumps({"format": FORMAT} | settings.to_json(), indent=2) + "\n", encoding="utf-8")
        partial.replace(settings_file())
    except OSError:
        raise InputError("cannot write", source=home()) from None


def _lowered(value: Any) -> Any:
    if isinstance(value, dict):
        return {name.strip().lower(): _lowered(inner) for name, inner in value.items()}
    return value.strip().lower() if isinstance(value, str) else value

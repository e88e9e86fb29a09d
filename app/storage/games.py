"""Saved games: a header line, then one event a line, only ever appended to."""

import json
import os
import secrets
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from kabal.errors import InputError
from kabal.referee import Event, Kind, Record
from kabal.rules import Rules
from kabal.storage import home

FORMAT = 1
_MALFORMED = (ValueError, KeyError, TypeError, RecursionError)


def games_folder() -> Path:
    return home() / "games"


def latest_game() -> Path:
    latest = max(games_folder().glob("*.jsonl"), key=lambda path: path.stat().st_mtime_ns, default=None)
    if latest is None:
        raise InputError("no saved game")
    return latest


def is_saved_game(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.readline(400)
    return start.lstrip(b"\xef\xbb\xbf ").startswith(b"{") and b'"game"' in start and b'"format"' in start


def load_game(path: Path) -> Record:
    """A last line that a crash cut short was never reported, and is left out. A damaged line is a gap."""
    lines = path.read_bytes().split(b"\n")
    try:
        header = json.loads(lines[0])
        if header["format"] > FORMAT or header["game"] != "klondike":
            raise InputError("newer file", source=path)
        record = Record(Rules(**header["rules"]))
    except _MALFORMED:
        raise InputError("damaged game", source=path) from None
    for number, line in enumerate(lines[1:], 2):
        try:
            if line.strip():
                record.add(Event.from_json(json.loads(line)))
        except _MALFORMED:
            if number < len(lines):
                record.add(Event(Kind.GAP))
    if record.table is None:
        raise InputError("damaged game", source=path)
    return record


class GameFile:
    """Writes each event to the disk before it is reported. A new game gets a new file."""

    def __init__(self, rules: Rules, resumed: Path | None = None) -> None:
        self._rules, self.path = rules, resumed
        self._may_be_torn = resumed is not None

    def add(self, event: Event) -> None:
        lines = [event.to_json()]
        if event.new_game or self.path is None:
            now = datetime.now().astimezone()
            games_folder().mkdir(parents=True, exist_ok=True)
            self.path = games_folder() / f"{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
            started = now.isoformat(timespec="seconds")
            lines.insert(0, {"format": FORMAT, "game": "klondike", "started": started, "rules": asdict(self._rules)})
        elif self._may_be_torn:
            _end_last_line(self.path)
        self._may_be_torn = False
        with self.path.open("ab") as file:
            file.write("".join(json.dumps(line) + "\n" for line in lines).encode())
            file.flush()
            os.fsync(file.fileno())


def _end_last_line(path: Path) -> None:
    """Completes a last line that lacks only its line break, and drops one that lacks more."""
    content = path.read_bytes()
    start = content.rfind(b"\n") + 1
    with path.open("ab") as file:
        try:
            json.loads(content[start:])
            file.write(b"\n")
        except ValueError:
            file.truncate(start)

"""Saved games: a header line, then a line for each event, and for each change to the map and the memory."""

import json
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from kabal.errors import InputError
from kabal.games import GAMES
from kabal.referee.events import AnyEvent, Found, Gap, parse_event
from kabal.referee.record import AnyRecord, Record
from kabal.rules.game import AnyRules
from kabal.storage import home
from kabal.storage.format1 import upgraded
from kabal.storage.patches import difference, patched
from kabal.storage.text import decoded

FORMAT = 2
LARGEST_GAME = 32_000_000  # bytes; a long game takes about one million
_MEMORY_LINE = '{"memory"'
MALFORMED = (ValueError, IndexError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)


class SavedGame(NamedTuple):
    record: AnyRecord
    memory: Mapping[str, Any]  # as it was after the last event; empty where that is not known
    is_excerpt: bool = False  # it goes with a video, and resuming must leave it as it is

    @property
    def is_hopeless(self) -> bool:
        return self.memory.get("hopeless") is True


class Excerpt(NamedTuple):
    """A game as it stood at some moment."""

    rules: AnyRules
    events: Sequence[AnyEvent]
    memory: Mapping[str, Any]


def games_folder() -> Path:
    return home() / "games"


def saved_games() -> list[Path]:
    """The latest first. Their names begin with the time."""
    try:
        return sorted(games_folder().glob("[!.]*.jsonl"), reverse=True)
    except OSError:
        return []


def latest_game() -> Path:
    latest = max(saved_games(), key=lambda path: path.stat().st_mtime_ns, default=None)
    if latest is None:
        raise InputError("no saved game")
    return latest


def is_saved_game(path: Path) -> bool:
    with path.open("rb") as file:
        start = decoded(file.read(800)).lstrip().partition("\n")[0]
    return start.startswith("{") and '"game"' in start and '"format"' in start


def load_game(path: Path) -> AnyRecord:
    return open_game(path).record


def open_game(path: Path) -> SavedGame:
    """A last line that a crash cut short was never reported, and is left out. A damaged line is a gap."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > LARGEST_GAME:
            raise InputError("game too large", source=path)
        return parse_game(decoded(file.read(LARGEST_GAME)), path)


def parse_game(text: str, source: object) -> SavedGame:
    lines = text.lstrip().split("\n")
    try:
        header = json.loads(lines[0])
        if header["format"] > FORMAT or header["game"] not in GAMES:
            raise InputError("newer file", source=source)
        kind = GAMES[header["game"]]
        record: AnyRecord = Record(replace(kind.standard, **header["rules"]))
    except MALFORMED:
        raise InputError("damaged game", source=source) from None
    memory: Any = {}
    is_whole, is_current = True, False
    for number, line in enumerate(lines[1:], 2):
        try:
            if line.startswith(_MEMORY_LINE):
                memory, is_current = patched(memory, json.loads(line)["memory"]), True
            elif line.strip():
                is_current = False
                event = parse_event(json.loads(line), kind.from_json, kind.parse_move)
                record = Record(record.rules) if isinstance(event, Found) and event.new_game else record
                record.add(upgraded(event, record) if header["format"] < FORMAT else event)
        except MALFORMED:
            is_whole = False
            if number < len(lines) and not line.startswith(_MEMORY_LINE):
                record.add(Gap())
    if record.table is None:
        raise InputError("damaged game", source=source)
    memory = memory if is_whole and is_current and isinstance(memory, dict) else {}
    return SavedGame(record, memory, header.get("excerpt") is True)


def save_excerpt(path: Path, game: Excerpt) -> None:
    header = _header(game.rules, datetime.now().astimezone()) | {"excerpt": True}
    events = (event.to_json() for event in game.events)
    path.write_bytes(_encoded([header, *events, {"memory": difference({}, game.memory)}]))


def delete_game(path: Path) -> None:
    lock = _claim(path)
    try:
        path.unlink()
    except OSError:
        raise InputError("cannot write", source=path.parent) from None
    finally:
        _release(lock)


class GameFile:
    """Writes each event to the disk before it is reported. A new game gets a new file, and one writer at a time."""

    def __init__(self, resumed: Path | None = None) -> None:
        self.path, self._lock = resumed, _claim(resumed) if resumed else None
        self._is_resumed = resumed is not None
        self._memory: Mapping[str, Any] = {}

    def add(self, events: Iterable[AnyEvent], rules: AnyRules, memory: Mapping[str, Any]) -> None:
        """`memory` is as it stands after the events. Raises OSError, and what was written before stays whole."""
        lines: list[Any] = []
        for event in events:
            if self.path is None or (isinstance(event, Found) and event.new_game):
                self._append(lines)
                lines = [self._begin(rules)]
            lines.append(event.to_json())
        if self._is_resumed:  # the memory begins anew, since the file's may be damaged
            lines.append({"memory": None})
        if (patch := difference(self._memory, memory)) or lines:
            self._append([*lines, {"memory": patch}])
        self._memory = memory

    def _begin(self, rules: AnyRules) -> dict[str, Any]:
        """Gives the new file's header."""
        self.close()
        now = datetime.now().astimezone()
        games_folder().mkdir(parents=True, exist_ok=True)
        self.path = games_folder() / f"{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
        self._lock, self._is_resumed, self._memory = _claim(self.path), False, {}
        return _header(rules, now)

    def _append(self, lines: list[Any]) -> None:
        if self.path is None or not lines:
            return
        if self._is_resumed:
            _make_ready(self.path)
        self._is_resumed = False
        with self.path.open("ab") as file:
            file.write(_encoded(lines))
            file.flush()
            os.fsync(file.fileno())

    def close(self) -> None:
        _release(self._lock)
        self._lock = None


def _header(rules: Any, now: datetime) -> dict[str, Any]:
    return {"format": FORMAT, "game": rules.game, "started": now.isoformat(timespec="seconds"), "rules": asdict(rules)}


def _claim(path: Path) -> BaseFileLock | None:
    """The system frees the lock if the process dies. None where the folder takes no lock."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("game in use", source=path) from None
    except (OSError, NotImplementedError):
        return None
    return lock


def _release(lock: BaseFileLock | None) -> None:
    if lock:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def _encoded(lines: Iterable[Any]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def _make_ready(path: Path) -> None:
    """In today's format. Completes a last line that lacks only its line break, and drops one that lacks more."""
    content = path.read_bytes()
    text = decoded(content).lstrip()
    header = json.loads(text.partition("\n")[0])
    if header["format"] < FORMAT:
        events = parse_game(text, path).record.events
        renewed = _encoded([header | {"format": FORMAT}, *(event.to_json() for event in events)])
    else:  # an editor may have saved it as UTF-16, to which nothing can be appended
        renewed = text.encode()
    if renewed != content:
        (partial := path.with_name(f".{path.name}.partial")).write_bytes(content := renewed)
        partial.replace(path)
    start = content.rfind(b"\n") + 1
    with path.open("ab") as file:
        try:
            json.loads(content[start:])
            file.write(b"\n")
        except ValueError:
            file.truncate(start)

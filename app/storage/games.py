"""Saved games: a header line, then one event a line, only ever appended to."""

import json
import os
import secrets
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from kabal.errors import InputError
from kabal.referee import Event, Kind, Record
from kabal.rules.klondike import Rules
from kabal.storage import home
from kabal.storage.text import decoded

FORMAT = 1
LARGEST_GAME = 32_000_000  # bytes; a long game takes half a million
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)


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


def load_game(path: Path) -> Record:
    """A last line that a crash cut short was never reported, and is left out. A damaged line is a gap."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > LARGEST_GAME:
            raise InputError("game too large", source=path)
        return parse_game(decoded(file.read(LARGEST_GAME)), path)


def parse_game(text: str, source: object) -> Record:
    lines = text.lstrip().split("\n")
    try:
        header = json.loads(lines[0])
        if header["format"] > FORMAT or header["game"] != "klondike":
            raise InputError("newer file", source=source)
        record = Record(Rules(**header["rules"]))
    except _MALFORMED:
        raise InputError("damaged game", source=source) from None
    for number, line in enumerate(lines[1:], 2):
        try:
            if line.strip():
                record.add(Event.from_json(json.loads(line)))
        except _MALFORMED:
            if number < len(lines):
                record.add(Event(Kind.GAP))
    if record.table is None:
        raise InputError("damaged game", source=source)
    return record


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
        self._may_be_torn = resumed is not None

    def add(self, event: Event, rules: Rules) -> None:
        """Raises OSError. What was written before stays whole."""
        lines = [event.to_json()]
        if event.new_game or self.path is None:
            self.close()
            now = datetime.now().astimezone()
            games_folder().mkdir(parents=True, exist_ok=True)
            self.path = games_folder() / f"{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
            self._lock, started = _claim(self.path), now.isoformat(timespec="seconds")
            lines.insert(0, {"format": FORMAT, "game": "klondike", "started": started, "rules": asdict(rules)})
        elif self._may_be_torn:
            _end_last_line(self.path)
        self._may_be_torn = False
        with self.path.open("ab") as file:
            file.write("".join(json.dumps(line) + "\n" for line in lines).encode())
            file.flush()
            os.fsync(file.fileno())

    def close(self) -> None:
        _release(self._lock)
        self._lock = None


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


def _end_last_line(path: Path) -> None:
    """Completes a last line that lacks only its line break, and drops one that lacks more."""
    content = path.read_bytes()
    if b"\0" in content[:4]:  # an editor has saved it as UTF-16, to which nothing can be appended
        content = decoded(content).encode()
        (partial := path.with_name(f".{path.name}.partial")).write_bytes(content)
        partial.replace(path)
    start = content.rfind(b"\n") + 1
    with path.open("ab") as file:
        try:
            json.loads(content[start:])
            file.write(b"\n")
        except ValueError:
            file.truncate(start)

"""What the commands share: tables from photos, files and standard input, and the wait for the kernel."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kabal.cli.options import chosen_flags, ruled
from kabal.cli.output import BAD_INPUT, DONE, Output
from kabal.errors import InputError
from kabal.games import GAMES, LARGEST_TABLE, parse_table
from kabal.games.kind import Kind
from kabal.inputs import Seen, read_picture
from kabal.rules import NotationError
from kabal.storage.games import is_saved_game, load_game
from kabal.storage.text import decoded
from kabal.vision.arrays import Image


class Given(NamedTuple):
    kind: Kind[Any, Any, Any]
    table: Any
    rules: Any


def table_in(out: Output, path: Path) -> Given:
    """Of a table file, or of a saved game, whose rules then hold."""
    if is_saved_game(path):
        record = load_game(path)
        out.play_by(record.rules)
        return Given(GAMES[record.rules.game], record.table, record.rules)
    with path.open("rb") as file:
        text = decoded(content := file.read(LARGEST_TABLE + 1))
    if len(content) > LARGEST_TABLE or "\0" in text or not text.strip():
        raise InputError("not a table", source=path)
    return _parsed(out, text)


def seen_in(out: Output, picture: Image, source: object) -> Seen:
    return read_picture(picture, source, chosen_flags().get("which_game"), partial(_played_by, out))


def answer_lines(out: Output, answer: Callable[[Given], None]) -> int:
    status = DONE
    for number, line in enumerate(_lines(), 1):
        try:
            if line.strip():
                answer(_parsed(out, line))
        except (NotationError, InputError) as error:
            if isinstance(error, NotationError):
                error.line = number
            out.refuse(error)
            status = BAD_INPUT
    return status


def wait_for_kernel(out: Output, kind: Kind[Any, Any, Any]) -> None:
    if not kind.is_ready():
        out.warn(out.words.say("compiling"))
    kind.compile()


def _parsed(out: Output, text: str) -> Given:
    return Given(*parse_table(text, chosen_flags().get("which_game"), partial(_played_by, out)))


def _played_by(out: Output, kind: Kind[Any, Any, Any]) -> Any:
    out.play_by(ruled(kind))
    return out.rules


def _lines() -> Iterator[str]:
    """Of a line that is too long, only enough to tell."""
    stream = sys.stdin.buffer
    while line := stream.readline(LARGEST_TABLE + 1):
        if line.startswith((b"\xff\xfe", b"\xfe\xff")):  # PowerShell's pipes
            yield from decoded(line + stream.read(100 * LARGEST_TABLE)).splitlines()
            continue
        yield decoded(line)
        while line and not line.endswith(b"\n"):
            line = stream.readline(LARGEST_TABLE)

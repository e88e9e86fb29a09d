"""What the commands share: tables from photos, files and standard input, and the wait for the kernel."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kabal.cli.options import as_klondike, chosen_flags, ruled
from kabal.cli.output import BAD_INPUT, DONE, Output
from kabal.errors import InputError
from kabal.games import GAMES, KLONDIKE, LARGEST_TABLE, parse_table
from kabal.games.kind import Kind
from kabal.inputs import Seen, read_picture
from kabal.rules import NotationError
from kabal.rules.klondike import STANDARD
from kabal.storage.games import is_saved_game, load_game
from kabal.storage.text import decoded
from kabal.vision.arrays import Image


class Given(NamedTuple):
    kind: Kind[Any, Any]
    table: Any
    rules: Any


def table_in(out: Output, path: Path) -> Given:
    """Of a table file, or of a saved game, whose rules then hold."""
    if is_saved_game(path):
        as_klondike(out)
        record = load_game(path)
        out.play_by(record.rules)
        return Given(KLONDIKE, record.table, record.rules)
    with path.open("rb") as file:
        text = decoded(content := file.read(LARGEST_TABLE + 1))
    if len(content) > LARGEST_TABLE or "\0" in text or not text.strip():
        raise InputError("not a table", source=path)
    return _parsed(out, text)


def seen_in(out: Output, picture: Image, source: object) -> Seen:
    return read_picture(picture, source, chosen_flags().get("which_game"), partial(_played_by, out))


def answer_lines(out: Output, answer: Callable[[Given], None]) -> int:
    status = DONE
    if game := chosen_flags().get("which_game"):  # a wrong flag is refused once, and not at each line
        ruled(GAMES[game])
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


def wait_for_kernel(out: Output, kind: Kind[Any, Any] = KLONDIKE) -> None:
    if not kind.is_ready():
        out.warn(out.words.say("compiling"))
    kind.compile()


def _parsed(out: Output, text: str) -> Given:
    kind, table = parse_table(text, chosen_flags().get("which_game"))
    return Given(kind, table, _played_by(out, kind))


def _played_by(out: Output, kind: Kind[Any, Any]) -> Any:
    rules = ruled(kind)
    out.play_by(rules if kind is KLONDIKE else STANDARD)
    return rules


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

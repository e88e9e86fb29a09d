"""What `hint` and `solve` share: tables from files and standard input, and the wait for the kernel."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from kabal.cli.output import BAD_INPUT, DONE, Output
from kabal.errors import InputError
from kabal.inputs import LARGEST_TABLE, load_table, parse_table
from kabal.rules import NotationError
from kabal.rules.klondike import Table
from kabal.solver.klondike.readiness import compile_now, is_ready
from kabal.storage.games import is_saved_game, load_game
from kabal.storage.text import decoded


def table_in(out: Output, path: Path) -> Table:
    """Of a table file, or of a saved game, whose rules then hold."""
    if not is_saved_game(path):
        return load_table(path)
    record = load_game(path)
    assert record.table
    out.play_by(record.rules)
    return record.table


def answer_lines(out: Output, answer: Callable[[Table], None]) -> int:
    status = DONE
    for number, line in enumerate(_lines(), 1):
        try:
            if line.strip():
                answer(parse_table(line))
        except (NotationError, InputError) as error:
            out.refuse(NotationError(error.problem, error.text, number) if isinstance(error, NotationError) else error)
            status = BAD_INPUT
    return status


def wait_for_kernel(out: Output) -> None:
    if not is_ready():
        out.warn(out.words.say("compiling"))
    compile_now()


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

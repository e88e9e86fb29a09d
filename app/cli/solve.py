"""`kabal solve`."""

import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.tables import answer_lines, table_in, wait_for_kernel
from kabal.errors import InputError
from kabal.rules.klondike import Table
from kabal.solver.klondike.knowledge import fully_named
from kabal.vision.sources.pictures import is_picture

if TYPE_CHECKING:
    from kabal.solver.klondike.exact import Solver


@command
@click.argument("source", metavar="INPUT", type=click.Path(readable=False, allow_dash=True))
@click.option("--seconds", type=click.FloatRange(min=0), default=10, metavar="S", help="The most time to search [10].")
def solve(out: Output, source: str, seconds: float) -> int:
    """Say whether a table with every card known can be won, and how.

    With `-`, answer one table a line from standard input. Face-down cards go in brackets, bottom first.

    \b
      kabal solve deal.txt --draw 3
      echo "1: [QS] KS / foundations: JS KH KD KC" | kabal solve -
    """

    def answer(given: Table) -> None:
        if (table := fully_named(given)) is None:
            raise InputError("not all known")
        wait_for_kernel(out)
        start = time.perf_counter()
        found = _solver().solve(table, out.rules, seconds)
        moves, taken = [str(move) for move in found.moves], round(time.perf_counter() - start, 4)
        why = out.words.say(f"solved.{found.winnable}", count=len(moves), moves=" ".join(moves))
        out.answer({"winnable": found.winnable, "moves": moves, "nodes": found.nodes, "seconds": taken}, why)

    if source == "-":
        return answer_lines(out, answer)
    path = Path(source)
    if is_picture(path):
        raise InputError("not all known")
    answer(table_in(out, path))
    return DONE


@cache
def _solver() -> "Solver":
    from kabal.solver.klondike.exact import Solver  # Numba is slow to import

    return Solver()

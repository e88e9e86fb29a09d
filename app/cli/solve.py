"""`kabal solve`."""

import time
from pathlib import Path

import click

from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.tables import Given, answer_lines, seen_in, table_in, wait_for_kernel
from kabal.games import KLONDIKE
from kabal.vision.sources.pictures import is_picture, load_picture


@command
@click.argument("source", metavar="INPUT", type=click.Path(readable=False, allow_dash=True))
@click.option("--seconds", type=click.FloatRange(min=0), default=10, metavar="S", help="The most time to search [10].")
def solve(out: Output, source: str, seconds: float) -> int:
    """Say whether a table with every card known can be won, and how.

    With `-`, answer one table a line from standard input. Face-down cards go in brackets, bottom first.

    \b
      kabal solve deal.txt --draw 3
      echo "1: [QS] KS / foundations: JS KH KD KC" | kabal solve -
      echo "deal: 617" | kabal solve - --game freecell
    """

    def answer(given: Given) -> None:
        table = given.kind.solvable(given.table, given.rules)
        wait_for_kernel(out, given.kind)
        start = time.perf_counter()
        found = given.kind.solve(table, given.rules, seconds)
        moves, taken = [str(move) for move in found.moves], round(time.perf_counter() - start, 5)
        phrase = "solved.in one move" if len(moves) == 1 else f"solved.{found.winnable}"
        why = out.words.say(phrase, count=len(moves), moves=" ".join(moves))
        out.answer({"winnable": found.winnable, "moves": moves, "nodes": found.nodes, "seconds": taken}, why)

    if source == "-":
        return answer_lines(out, answer)
    path = Path(source)
    if is_picture(path):
        kind, reading, rules = seen_in(out, load_picture(path), source)
        if not reading.sure and kind is not KLONDIKE:
            out.warn(out.words.say("unsure"))
        answer(Given(kind, kind.table_of(reading), rules))
    else:
        answer(table_in(out, path))
    return DONE

"""`kabal hint`."""

from collections.abc import Collection
from pathlib import Path

import click

from kabal.answers import advice_answer
from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.tables import answer_lines, table_in, wait_for_kernel
from kabal.inputs import read_picture
from kabal.rules import Card
from kabal.rules.klondike import Table
from kabal.solver.klondike import advise
from kabal.vision.sources.pictures import is_picture, load_picture
from kabal.wording import advising


@command
@click.argument("source", metavar="INPUT", type=click.Path(readable=False, allow_dash=True))
@click.option("--seconds", type=click.FloatRange(min=0), metavar="S", help="The most time to think.")
def hint(out: Output, source: str, seconds: float | None) -> int:
    """Suggest the next play for a photo, a table file or a saved game.

    With `-`, answer one table a line from standard input. A table is JSON as `kabal read --json` prints it,
    or typed, with [n] for face-down cards.

    \b
      kabal hint table.jpg --draw 3
      echo "1: KS QH / 2: [1] JC / foundations: AH / waste: 9C" | kabal hint -
    """

    def answer(table: Table, doubts: Collection[Card | None] = ()) -> None:
        if source == "-":
            wait_for_kernel(out)
        advice = advise(table, out.rules, seconds=seconds, wait=source == "-")
        value = advice_answer(out.words, advice, table, doubts)
        more = [] if out.as_json else [advising.next_steps(out.words, advice, table), advising.odds(out.words, advice)]
        out.answer(value, " ".join(filter(None, [value["why"], *more])))

    if source == "-":
        return answer_lines(out, answer)
    path = Path(source)
    if is_picture(path):
        reading = read_picture(load_picture(path), out.rules, source)
        for foul in reading.fouls(out.rules):
            out.warn(out.words.foul(foul, reading.table))
        for flaw in reading.flaws:
            out.warn(out.words.say(f"flaw.{flaw}"))
        if not reading.sure:
            out.warn(out.words.say("unsure"))
        answer(reading.table, [face.card for face in reading.doubts])
    else:
        answer(table_in(out, path))
    return DONE

"""`kabal hint`."""

from collections.abc import Collection
from pathlib import Path

import click

from kabal.answers import hint_answer
from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.tables import Given, answer_lines, seen_in, table_in, wait_for_kernel
from kabal.rules import Card
from kabal.vision.sources.pictures import is_picture, load_picture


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
      echo "deal: 617" | kabal hint - --game freecell
    """

    def answer(given: Given, doubts: Collection[Card | None] = ()) -> None:
        kind, table, rules = given
        kind.advisable(table, rules)
        if source == "-" or not kind.has_a_stand_in:
            wait_for_kernel(out, kind)
        found = kind.worded(out.words, kind.advise(table, rules, seconds), table, doubts)
        value = hint_answer(out.words, found)
        out.answer(value, " ".join(filter(None, (value["why"], found.then, found.odds))))

    if source == "-":
        return answer_lines(out, answer)
    path = Path(source)
    if is_picture(path):
        kind, reading, rules = seen_in(out, load_picture(path), source)
        for foul in reading.fouls(rules):
            out.warn(out.words.foul(foul, reading.table))
        for flaw in reading.flaws:
            out.warn(out.words.say(f"flaw.{flaw}"))
        if not reading.sure:
            out.warn(out.words.say("unsure"))
        answer(Given(kind, kind.table_of(reading), rules), [face.card for face in reading.doubts])
    else:
        answer(table_in(out, path))
    return DONE

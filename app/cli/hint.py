"""`kabal hint`."""

import sys
from collections.abc import Collection
from pathlib import Path

import click

from kabal.cli.options import command
from kabal.cli.output import BAD_INPUT, DONE, Output
from kabal.inputs import decoded, load_table, parse_table, read_picture
from kabal.rules import Card, NotationError, Table
from kabal.solver import advise
from kabal.storage.games import is_saved_game, load_game
from kabal.vision.pictures import is_picture, load_picture


@command
@click.argument("source", metavar="INPUT")
@click.option("--seconds", type=click.FloatRange(min=0), expose_value=False, help="The most time to think.")
def hint(out: Output, source: str) -> int:
    """Suggest the next play for a photo, a table file or a saved game.

    With `-`, answer one table a line from standard input. A table is JSON as `kabal read --json` prints it,
    or typed, with [n] for face-down cards:

    \b
      1: KS QH / 2: [1] 4C / 3: [2] 10D / foundations: AH / waste: 9C / stock: 20
    """
    if source == "-":
        return _answer_lines(out)
    path = Path(source)
    if is_picture(path):
        reading = read_picture(load_picture(path), out.rules, source)
        for foul in reading.fouls(out.rules):
            out.warn(out.words.foul(foul))
        _answer(out, reading.table, [face.card for face in reading.doubts])
    elif is_saved_game(path):
        record = load_game(path)
        assert record.table
        out.play_by(record.rules)
        _answer(out, record.table)
    else:
        _answer(out, load_table(path))
    return DONE


def _answer_lines(out: Output) -> int:
    status = DONE
    for line in filter(bytes.strip, sys.stdin.buffer):
        try:
            _answer(out, parse_table(decoded(line)))
        except NotationError as error:
            out.refuse(error)
            status = BAD_INPUT
    return status


def _answer(out: Output, table: Table, doubts: Collection[Card | None] = ()) -> None:
    advice = advise(table, out.rules)
    answer = out.advice_json(advice, table)
    if (move := advice.move) and move.card:
        beneath = () if move.column is None else table.columns[move.column].up[-1:]
        for card in (card for card in (move.card, *beneath) if card and card in doubts):
            answer["why"] += " " + out.words.say("hint.check", card=card)
    out.answer(answer, answer["why"])

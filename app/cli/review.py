"""`kabal review`."""

from pathlib import Path

import click

from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.tables import wait_for_kernel
from kabal.games import GAMES
from kabal.storage.games import latest_game, load_game
from kabal.vision.sources.pictures import check_file


@command
@click.argument("game", type=click.Path(readable=False))
@click.option("--hidden", default="", metavar="CARDS", help="The cards that were never turned, bottom first.")
def review(out: Output, game: str, hidden: str) -> int:
    """Say whether a saved game could have been won, and which move lost it.

    GAME is a file, or `last`. Turn the remaining cards and type them in to get a certain answer.

    \b
      kabal review last
      kabal review last --hidden "5: 9D 2C / 7: KH 4S 4D"
    """
    path = latest_game() if game == "last" else Path(game)
    check_file(path)
    record = load_game(path)
    out.play_by(record.rules)
    wait_for_kernel(out, kind := GAMES[record.rules.game])
    answer = kind.review(out.words, record, hidden)
    out.answer(answer, answer["why"])
    return DONE

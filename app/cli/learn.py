"""`kabal learn`."""

from collections.abc import Sequence
from pathlib import Path

import click

from kabal import teaching
from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.errors import InputError
from kabal.rules import DECK
from kabal.storage.decks import deck_file
from kabal.vision.sources.pictures import load_picture


@command
@click.argument("photos", nargs=-1, type=click.Path(readable=False))
@click.option("--forget", is_flag=True, help="Forget the deck that was learned.")
@click.option("--add", is_flag=True, help="The photos show more of the deck that was learned.")
def learn(out: Output, photos: Sequence[str], forget: bool, add: bool) -> int:
    """Learn a deck that reads badly, in place of any learned before.

    Lay each suit in a row from ace to king, with every card's corner showing, in one photo or a few.

    \b
      kabal learn red-suits.jpg black-suits.jpg
    """
    if forget == bool(photos):
        raise InputError("no photo given")
    if forget:
        out.answer({"cards": 0}, out.words.say("forgotten" if teaching.forget() else "no deck learned"))
        return DONE
    deck, had_one = teaching.deck_in((photo, load_picture(Path(photo))) for photo in photos), deck_file().exists()
    count = teaching.teach(deck, add)
    if had_one and not add and count < len(DECK):
        out.warn(out.words.say("deck replaced"))
    out.answer({"cards": count}, out.words.say("learned", count=count))
    return DONE

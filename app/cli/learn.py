"""`kabal learn`."""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.errors import InputError
from kabal.storage.decks import deck_file, save_deck
from kabal.vision.errors import NoDeckError, NoTableError
from kabal.vision.learning import LearnedDeck, label_rows
from kabal.vision.pictures import load_picture
from kabal.vision.reader import Reader


@command
@click.argument("photos", nargs=-1)
@click.option("--forget", is_flag=True, help="Forget the deck that was learned.")
def learn(out: Output, photos: Sequence[str], forget: bool) -> int:
    """Learn a deck that reads badly, in place of any learned before.

    Lay each suit in a row from ace to king, with every card's corner showing, in one photo or a few.
    """
    if forget == bool(photos):
        raise InputError("no photo given")
    if forget:
        try:
            deck_file().unlink(missing_ok=True)
        except OSError:
            raise InputError("cannot write", source=deck_file().parent) from None
        out.answer({"cards": 0}, out.words.say("forgotten"))
        return DONE
    reader, parts = Reader(), []
    for photo in photos:
        try:
            surveyed, names, _ = reader.cards(load_picture(Path(photo)))
            parts.append(label_rows(surveyed.indices, names))
        except (NoTableError, NoDeckError):
            raise InputError("no deck", source=photo) from None
    deck = LearnedDeck(np.concatenate([part.crops for part in parts]), np.concatenate([part.cards for part in parts]))
    save_deck(deck)
    count = len(set(deck.cards.tolist()))
    out.answer({"cards": count}, out.words.say("learned", count=count))
    return DONE

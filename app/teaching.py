"""Teaches the reader an odd deck."""

from collections.abc import Iterable

import numpy as np

from kabal.errors import InputError
from kabal.inputs import reader
from kabal.storage.decks import deck_file, save_deck
from kabal.vision.arrays import Image
from kabal.vision.cards.learning import LearnedDeck, label_rows
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoDeckError, NoTableError


def teach(photos: Iterable[tuple[str, Image]]) -> int:
    """In place of any deck learned before. Says how many cards it learned."""
    untaught, parts = Reader(), []
    for name, picture in photos:
        try:
            surveyed, names = untaught.indices(picture)
            parts.append(label_rows(surveyed.indices, names))
        except (NoTableError, NoDeckError):
            raise InputError("no deck", source=name) from None
    deck = LearnedDeck(np.concatenate([part.crops for part in parts]), np.concatenate([part.cards for part in parts]))
    save_deck(deck)
    reader.cache_clear()
    return len(set(deck.cards.tolist()))


def forget() -> None:
    try:
        deck_file().unlink(missing_ok=True)
    except OSError:
        raise InputError("cannot write", source=deck_file().parent) from None
    reader.cache_clear()

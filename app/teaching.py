"""Teaches the reader an odd deck."""

from collections.abc import Iterable
from functools import reduce

from kabal.errors import InputError
from kabal.inputs import reader
from kabal.storage.decks import deck_file, load_deck, save_deck
from kabal.vision.arrays import Image
from kabal.vision.cards.learning import LearnedDeck, label_rows
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoDeckError, NoTableError


def deck_in(photos: Iterable[tuple[str, Image]]) -> LearnedDeck:
    untaught, parts = Reader(), []
    for name, picture in photos:
        try:
            surveyed, names = untaught.indices(picture)
            parts.append(label_rows(surveyed.indices, names))
        except (NoTableError, NoDeckError):
            raise InputError("no deck", source=name) from None
    return reduce(LearnedDeck.joined, parts)


def teach(deck: LearnedDeck, adds: bool) -> int:
    """Unless it `adds` to the deck that was learned before, it takes that one's place. Gives the number of cards."""
    if adds and (before := load_deck()):
        deck = before.without(deck).joined(deck)
    save_deck(deck)
    reader.cache_clear()
    return deck.count


def forget() -> bool:
    """False if there was nothing to forget."""
    try:
        deck_file().unlink()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        raise InputError("cannot write", source=deck_file().parent) from None
    finally:
        reader.cache_clear()
    return True

"""Reads a photo, with the deck that the player has taught."""

from dataclasses import replace
from functools import cache

from kabal.errors import InputError
from kabal.rules.klondike import Rules
from kabal.storage.decks import load_deck
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import LEGIBLE, Flaw
from kabal.vision.tracking.glare import burnt_out
from kabal.vision.tracking.thumbnails import thumbnail

_MOST = 2 / 3


@cache
def reader() -> Reader:
    """One for the whole run, with the deck that the player has taught."""
    return Reader(load_deck())


def read_picture(picture: Image, rules: Rules, source: object) -> Reading:
    spread = None
    try:
        reading = read_table(spread := reader().read(picture), rules)
    except NoTableError:
        raise _refusal(spread, source) from None
    if all(column.faces for column in reading.columns) or not burnt_out(thumbnail(picture), spread, None).any():
        return reading
    return replace(reading, sure=False, flaws=tuple(dict.fromkeys((Flaw.GLARE, *reading.flaws))))


def _refusal(spread: Spread | None, source: object) -> InputError:
    """Where many of the cards cannot be read, the view is to blame, and not the way that they lie."""
    faces = [card for card in spread.cards if card.is_there and card.face_up] if spread else []
    count = sum(card.clarity > LEGIBLE for card in faces)
    if spread and count < _MOST * len(faces) and (flaws := spread.find_flaws()):
        return InputError("no table, poor view", source=source, flaw=flaws[0])
    return InputError("no table, but cards" if count > 1 else "no table", source=source, count=count)

"""Reads a photo, with the deck that the player has taught."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from kabal.errors import InputError
from kabal.games import GAMES, KLONDIKE, shown_game
from kabal.games.kind import Kind
from kabal.rules import DECK
from kabal.storage.decks import load_deck
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import LEGIBLE, Flaw

_MOST = 2 / 3


class Seen(NamedTuple):
    kind: Kind[Any, Any, Any]
    reading: AnyReading
    rules: Any


@cache
def reader() -> Reader:
    """One for the whole run, with the deck that the player has taught."""
    return Reader(load_deck())


def read_picture(picture: Image, source: object, game: str | None, ruled: Callable[[Kind[Any, Any, Any]], Any]) -> Seen:
    """As that `game`, or as the one that it shows. `ruled` gives a game's rules."""
    spread = None
    try:
        spread = reader().read(picture)
        kind = GAMES[game] if game else shown_game(spread) or KLONDIKE
        reading = kind.read(spread, rules := ruled(kind), picture)
        if not game and kind.may_be_another(reading):
            reading = replace(reading, sure=False, flaws=(Flaw.WHICH_GAME, *reading.flaws))
        return Seen(kind, reading, rules)
    except NoTableError:
        raise _refusal(spread, source, GAMES[game or KLONDIKE.name]) from None


def _refusal(spread: Spread | None, source: object, kind: Kind[Any, Any, Any]) -> InputError:
    """Where many of the cards cannot be read, the view is to blame, and not the way that they lie."""
    faces = [card for card in spread.cards if card.is_there and card.face_up] if spread else []
    count = sum(card.clarity > LEGIBLE for card in faces)
    if spread and count < _MOST * len(faces) and (flaws := spread.find_flaws()):
        return InputError("no table, poor view", source=source, flaw=flaws[0])
    if kind is KLONDIKE and count > _MOST * len(DECK):
        return InputError("no klondike, but a deck", source=source, count=count)
    return InputError(f"no {kind.name}, but cards" if count > 1 else "no table", source=source, count=count)

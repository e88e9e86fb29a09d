"""Opens what the player gives: a photo or a table."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from kabal.errors import InputError
from kabal.rules import Card, NotationError, Problem
from kabal.rules.klondike import Rules, Table
from kabal.rules.klondike.notation import check_count, check_deck, from_json
from kabal.rules.klondike.typed import from_text, last_line_with
from kabal.storage.decks import load_deck
from kabal.storage.text import decoded
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import LEGIBLE, Flaw
from kabal.vision.tracking.glare import burnt_out
from kabal.vision.tracking.thumbnails import thumbnail

LARGEST_TABLE = 100_000  # bytes; a table takes about one thousand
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


def parse_table(text: str) -> Table:
    """From JSON or from the typed notation."""
    if len(text) > LARGEST_TABLE:
        raise InputError("table too large")
    text = re.sub(r"(?m)^```.*", "", text)  # as it is pasted from a chat
    if text.lstrip().startswith("{"):
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise NotationError(Problem.FIELD, "JSON", getattr(error, "lineno", None)) from None
        return check_count(check_deck(from_json(value)))
    table = from_text(text)
    try:
        return check_count(check_deck(table))
    except NotationError as error:
        line = last_line_with(text, Card.parse(error.text)) if error.problem == Problem.TWICE else None
        raise NotationError(error.problem, error.text, line) from None


def load_table(path: Path) -> Table:
    with path.open("rb") as file:
        content = file.read(LARGEST_TABLE + 1)
    text = decoded(content)
    if len(content) > LARGEST_TABLE or "\0" in text or not text.strip():
        raise InputError("not a table", source=path)
    return parse_table(text)

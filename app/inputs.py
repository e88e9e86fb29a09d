"""Opens what the player gives: a photo, a table file or a saved game."""

import codecs
import json
from functools import cache
from pathlib import Path

from kabal.errors import InputError
from kabal.rules import NotationError, Problem, Rules, Table
from kabal.rules.notation import check_deck, from_json, from_text
from kabal.storage.decks import load_deck
from kabal.vision.arrays import Image
from kabal.vision.errors import NoTableError
from kabal.vision.reader import Reader
from kabal.vision.reading import Reading

_LARGEST_TABLE_FILE = 100_000  # bytes; a table takes about one thousand


@cache
def reader() -> Reader:
    """One for the whole run, with the deck that the player has taught."""
    return Reader(load_deck())


def read_picture(picture: Image, rules: Rules, source: object) -> Reading:
    try:
        return reader().read(picture, rules)
    except NoTableError:
        raise InputError("no table", source=source) from None


def parse_table(text: str) -> Table:
    """From JSON or from the typed notation."""
    if not text.lstrip().startswith("{"):
        return check_deck(from_text(text))
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise NotationError(Problem.FIELD, "JSON") from None
    return check_deck(from_json(value))


def load_table(path: Path) -> Table:
    with path.open("rb") as file:
        content = file.read(_LARGEST_TABLE_FILE + 1)
    text = decoded(content)
    if len(content) > _LARGEST_TABLE_FILE or "\0" in text:
        raise InputError("not a table", source=path)
    return parse_table(text)


def decoded(content: bytes) -> str:
    """Text as Windows' editors may have saved it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")

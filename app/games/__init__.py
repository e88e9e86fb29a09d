"""The games whose tables can be typed, checked, solved and advised on. A new one needs a line here."""

import json
import re
from collections.abc import Mapping
from typing import Any

from kabal.errors import InputError
from kabal.games.freecell import FreeCell
from kabal.games.kind import Kind
from kabal.games.klondike import Klondike
from kabal.rules import Card, NotationError, Problem

KLONDIKE = Klondike()
GAMES: Mapping[str, Kind[Any, Any]] = {kind.name: kind for kind in (KLONDIKE, FreeCell())}
LARGEST_TABLE = 100_000  # bytes; a table takes about one thousand
_GAME_LINE = re.compile(rf'(?im)(?:^|(?<=/))[ \t"]*(?:game|spill)[ \t":,;]+({"|".join(GAMES)})[ \t",;]*(?:/|(?=\r?$))')


def parse_table(given: str | Mapping[str, Any], game: str | None = None) -> tuple[Kind[Any, Any], Any]:
    """From JSON or from the typed notation. It is of the game that it names, or else of that `game`, or Klondike."""
    value = _unpacked(given) if isinstance(given, str) else dict(given)
    if isinstance(value, str):
        named, value = (found := _GAME_LINE.search(value)) and found[1].lower(), _GAME_LINE.sub("", value, 1)
    else:
        named = next((name for name in GAMES if name == value.get("game")), None)
    if named and game and named != game:
        raise InputError("other game", named=GAMES[named].title, game=GAMES[game].title)
    kind = GAMES[named or game or KLONDIKE.name]
    try:
        return kind, kind.checked(
            kind.typing.read(value, kind.from_json) if isinstance(value, str) else kind.from_json(value)
        )
    except NotationError as error:
        if isinstance(value, str) and error.problem == Problem.TWICE:
            error.line = kind.typing.last_line_with(value, Card.parse(error.text))
        error.game = kind.name
        raise


def _unpacked(text: str) -> str | dict[str, Any]:
    if len(text) > LARGEST_TABLE:
        raise InputError("table too large")
    text = re.sub(r"(?m)^```.*", "", text)  # as it is pasted from a chat
    try:
        return json.loads(text) if text.lstrip().startswith("{") else text
    except (ValueError, RecursionError) as error:
        raise NotationError(Problem.FIELD, "JSON", getattr(error, "lineno", None)) from None

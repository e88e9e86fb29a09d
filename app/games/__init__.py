"""The games that Kabal plays. A new one needs a line here."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from kabal.errors import InputError
from kabal.games.freecell import FreeCell
from kabal.games.kind import Kind
from kabal.games.klondike import Klondike
from kabal.games.pyramid import Pyramid
from kabal.games.spider import Spider
from kabal.rules import Card, NotationError, Problem
from kabal.vision.cards.spread import Spread

__all__ = ["GAMES", "KLONDIKE", "LARGEST_TABLE", "NAMES", "Kind", "parse_table", "shown_game"]

KLONDIKE = Klondike()
GAMES: dict[str, Kind[Any, Any, Any]] = {kind.name: kind for kind in (KLONDIKE, FreeCell(), Pyramid(), Spider())}
NAMES = {name: kind.name for kind in GAMES.values() for name in (kind.name, *kind.other_names)}
_PLAINEST_FIRST = ("pyramid", "spider", "freecell", "klondike")  # by their signs
LARGEST_TABLE = 100_000  # bytes; a table takes about one thousand
_GAME_LINE = re.compile(r'(?im)(?:^|(?<=/))[ \t"]*(?:game|spill)[ \t":,;]+([a-zæøå -]+?)[ \t",;]*(?:/|(?=\r?$))')
_NUMBERED_DEAL = re.compile(r"(?i)free ?cell ?(?:deal|game|no|nr|nummer|spill)?[ .:#]*([0-9][0-9, ]*)")
_SUITS = {word: int(words[0]) for words in ("1 one en én", "2 two to", "4 four fire") for word in words.split()}
_SUITS_IN_TITLE = re.compile(rf"(?i)[^\n:]*?\b(({'|'.join(_SUITS)})[ -]?(?:suits?|sort(?:er)?|farger?))\b")


def shown_game(spread: Spread, among: Collection[str] = GAMES, in_a_film: bool = False) -> Kind[Any, Any, Any] | None:
    kinds = [GAMES[name] for name in _PLAINEST_FIRST if name in among]
    return next((kind for kind in kinds if kind.shows(spread, in_a_film)), None)


def parse_table(
    given: str | Mapping[str, Any],
    game: str | None = None,
    ruled: Callable[[Kind[Any, Any, Any]], Any] = lambda kind: kind.standard,
) -> tuple[Kind[Any, Any, Any], Any, Any]:
    """From JSON or from the typed notation, with the rules that `ruled` gives for its game.

    It is of the game that it names, or else of that `game`, or Klondike.
    """
    value = _unpacked(given) if isinstance(given, str) else dict(given)
    if isinstance(value, str):
        named, value = _named_in(value)
    else:
        named = NAMES.get(str(value.get("game")))
    if named and game and named != game:
        raise InputError("other game", named=GAMES[named].title, game=GAMES[game].title)
    kind = GAMES[named or game or KLONDIKE.name]
    rules = ruled(kind)
    titled = _SUITS_IN_TITLE.match(value.lstrip()) if isinstance(value, str) and kind.name == Spider.name else None
    if titled and (suits := _SUITS[titled[2].lower()]) != rules.suits:
        raise InputError("suits in the title", title=titled[1], suits=suits)
    try:
        return kind, kind.checked(_table(kind, value), rules), rules
    except NotationError as error:
        if isinstance(value, str) and error.problem == Problem.TWICE:
            error.line = kind.typing.last_line_with(value, Card.parse(error.text))
        error.game = kind.name
        if not (named or game) and error.problem in (Problem.LINE, Problem.FIELD) and (other := _game_fitting(value)):
            raise InputError("name the game", title=other.title, name=other.name) from None
        raise


def _named_in(text: str) -> tuple[str | None, str]:
    """The game that a line or the title names, and the rest."""
    if numbered := _NUMBERED_DEAL.fullmatch(text.strip()):
        return FreeCell.name, f"deal: {numbered[1]}"
    lines, title = list(_GAME_LINE.finditer(text)), re.split(r"[(\n]", text.strip())[0].strip(' \t\r",;').lower()
    if known := next((line for line in lines if line[1].lower() in NAMES), None):
        return NAMES[known[1].lower()], text[: known.start()] + text[known.end() :]
    if unknown := next((line for line in lines if "/" in line[0]), None):
        raise InputError("no game of that name", name=unknown[1])
    return NAMES.get(title), text


def _game_fitting(value: str | dict[str, Any]) -> Kind[Any, Any, Any] | None:
    """The only one in whose notation it can be read."""
    fitting = []
    for kind in GAMES.values():
        with suppress(NotationError):
            fitting += [kind] * bool(_table(kind, value))
    return fitting[0] if len(fitting) == 1 else None


def _table(kind: Kind[Any, Any, Any], value: str | dict[str, Any]) -> Any:
    return kind.typing.read(value, kind.from_json) if isinstance(value, str) else kind.from_json(value)


def _unpacked(text: str) -> str | dict[str, Any]:
    if len(text) > LARGEST_TABLE:
        raise InputError("table too large")
    text = re.sub(r"(?m)^```.*", "", text)  # as it is pasted from a chat
    try:
        return json.loads(text) if text.lstrip().startswith("{") else text
    except (ValueError, RecursionError) as error:
        raise NotationError(Problem.FIELD, "JSON", getattr(error, "lineno", None)) from None

"""The Python interface. Its results are the same JSON values that the command line prints."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from kabal.answers import end_answer, event_answer, foul_answer, hint_answer, reading_answer
from kabal.errors import InputError
from kabal.following import follow
from kabal.game import Game
from kabal.games import GAMES, NAMES, parse_table
from kabal.games.kind import Kind
from kabal.inputs import read_picture, reader
from kabal.referee import Happening
from kabal.rules.freecell import FreeCellRules
from kabal.rules.klondike import STANDARD, Rules
from kabal.rules.pyramid import PyramidRules
from kabal.rules.spider import SpiderRules
from kabal.vision.sources.frames import Frame
from kabal.vision.sources.pictures import load_picture
from kabal.wording import LANGUAGES, Words
from kabal.wording.words import REFUSALS

__all__ = [
    "FreeCellRules",
    "KabalError",
    "PyramidRules",
    "Rules",
    "SpiderRules",
    "check_move",
    "hint",
    "read_photo",
    "watch",
]

Language = Literal["en", "nb"]
Pixels = NDArray[np.uint8]
Given = str | Mapping[str, Any]
AnyRules = Rules | FreeCellRules | PyramidRules | SpiderRules


class KabalError(ValueError):
    """Bad input. The message names the cause and the cure."""


def read_photo(
    photo: str | os.PathLike[str] | Pixels,
    *,
    rules: AnyRules | None = None,
    lang: Language = "en",
    game: str | None = None,
) -> dict[str, Any]:
    """The table in a file, or in BGR pixels as OpenCV gives them, as `kabal read` prints it."""
    with _speaking(lang, rules) as words:
        picture = _checked(photo) if isinstance(photo, np.ndarray) else load_picture(Path(photo))
        source = words.say("page.the picture") if isinstance(photo, np.ndarray) else photo
        seen = read_picture(picture, source, _game(rules, game), lambda kind: rules or kind.standard)
        return reading_answer(Words(lang, seen.rules), seen.reading, seen.rules)


def check_move(
    table: Given, move: str, *, rules: AnyRules | None = None, lang: Language = "en", game: str | None = None
) -> dict[str, Any] | None:
    """None if the move is legal, and otherwise its foul: `rule`, `cards` and `why`."""
    with _speaking(lang, rules):
        kind, known, rules = _table(table, rules, game)
        foul = kind.foul(known, str(move), rules)
        return foul_answer(Words(lang, rules), foul) if foul else None


def hint(
    table: Given,
    *,
    rules: AnyRules | None = None,
    lang: Language = "en",
    seconds: float | None = None,
    game: str | None = None,
) -> dict[str, Any]:
    """The next play, as `kabal hint` prints it. The first call after installing compiles for about a minute."""
    with _speaking(lang, rules):
        kind, known, rules = _table(table, rules, game)
        kind.compile()
        words, advice = Words(lang, rules), kind.advise(kind.advisable(known, rules), rules, seconds)
        return hint_answer(words, kind.worded(words, advice, known))


def watch(
    frames: Iterable[tuple[float, Pixels]],
    *,
    rules: AnyRules | None = None,
    lang: Language = "en",
    film: bool = True,
    game: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Referees pairs of seconds and BGR pixels, and yields events as `kabal watch --no-hints` does. It saves nothing.

    A film needs five frames a second or more. With `film=False`, each frame is a photo, taken a move or a few apart.
    """
    with _speaking(lang, rules) as words:
        named = _game(rules, game)
        playable = [rules or kind.standard for name, kind in GAMES.items() if named in (None, name)]
        table, last = Game(playable[0], film, others=playable), 0.0

        def checked() -> Iterator[Frame]:
            nonlocal last
            for last, pixels in frames:
                yield Frame(_checked(pixels), last)

        for event in follow(checked(), reader(), table):
            if isinstance(event, Happening):
                yield event_answer(Words(lang, table.record.rules), event)
        if table.record.table is None:
            raise table.why_none(words.say("page.the picture"))
        yield end_answer(Words(lang, table.record.rules), table.judgement(), last)


@contextmanager
def _speaking(language: str, rules: AnyRules | None) -> Iterator[Words]:
    words = Words(language if language in LANGUAGES else "en", rules if isinstance(rules, AnyRules) else STANDARD)
    try:
        if language not in LANGUAGES:
            raise InputError("no such language", name=language)
        if rules and not isinstance(rules, AnyRules):
            raise InputError("not rules")
        yield words
    except REFUSALS as error:
        raise KabalError(words.refusal(error)) from None


def _game(rules: AnyRules | None, game: str | None) -> str | None:
    """The rules, too, say which it is."""
    named = NAMES.get(str(game).lower())
    if game and not named:
        raise InputError("no game of that name", name=game)
    if named and rules and named != rules.game:
        raise InputError("other game's rules", ruled=GAMES[rules.game].title, game=GAMES[named].title)
    return rules.game if rules else named


def _table(table: Given, rules: AnyRules | None, game: str | None) -> tuple[Kind[Any, Any, Any], Any, Any]:
    if not isinstance(table, str | Mapping):
        raise InputError("not typed")
    return parse_table(table, _game(rules, game), lambda kind: rules or kind.standard)


def _checked(pixels: Pixels) -> Pixels:
    if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
        raise InputError("not pixels")
    return np.ascontiguousarray(pixels)

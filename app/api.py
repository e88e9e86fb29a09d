"""The Python interface. Its results are the same JSON values that the command line prints."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from kabal.answers import advice_answer, end_answer, event_answer, foul_answer, reading_answer
from kabal.errors import InputError
from kabal.following import follow
from kabal.game import Game
from kabal.inputs import parse_table, read_picture, reader
from kabal.referee import Happening
from kabal.rules import NotationError, Problem
from kabal.rules.klondike import STANDARD, Move, Rules, Table
from kabal.rules.klondike.notation import check_count, check_deck, from_json
from kabal.solver.klondike import advise
from kabal.vision.sources.frames import Frame
from kabal.vision.sources.pictures import load_picture
from kabal.wording import LANGUAGES, Words
from kabal.wording.words import REFUSALS

__all__ = ["KabalError", "Rules", "check_move", "hint", "read_photo", "watch"]

Language = Literal["en", "nb"]
Pixels = NDArray[np.uint8]


class KabalError(ValueError):
    """Bad input. The message names the cause and the cure."""


def read_photo(
    photo: str | os.PathLike[str] | Pixels, *, rules: Rules = STANDARD, lang: Language = "en"
) -> dict[str, Any]:
    """The table in a file, or in BGR pixels as OpenCV gives them, as `kabal read` prints it."""
    with _speaking(lang, rules) as words:
        if isinstance(photo, np.ndarray):
            return reading_answer(words, read_picture(_checked(photo), rules, words.say("page.the picture")))
        return reading_answer(words, read_picture(load_picture(Path(photo)), rules, photo))


def check_move(
    table: str | Mapping[str, Any], move: str, *, rules: Rules = STANDARD, lang: Language = "en"
) -> dict[str, Any] | None:
    """None if the move is legal, and otherwise its foul: `rule`, `cards` and `why`."""
    with _speaking(lang, rules) as words:
        foul = _table(table).foul(Move.parse(move), rules)
        return foul_answer(words, foul) if foul else None


def hint(
    table: str | Mapping[str, Any], *, rules: Rules = STANDARD, lang: Language = "en", seconds: float | None = None
) -> dict[str, Any]:
    """The next play, as `kabal hint` prints it. The first call after installing compiles for about a minute."""
    with _speaking(lang, rules) as words:
        known = _table(table)
        return advice_answer(words, advise(known, rules, seconds=seconds), known)


def watch(
    frames: Iterable[tuple[float, Pixels]], *, rules: Rules = STANDARD, lang: Language = "en", film: bool = True
) -> Iterator[dict[str, Any]]:
    """Referees pairs of seconds and BGR pixels, and yields events as `kabal watch --no-hints` does. It saves nothing.

    A film needs five frames a second or more. With `film=False`, each frame is a photo, taken a move or a few apart.
    """
    with _speaking(lang, rules) as words:
        game, last = Game(rules, film), 0.0

        def checked() -> Iterator[Frame]:
            nonlocal last
            for last, pixels in frames:
                yield Frame(_checked(pixels), last)

        yield from (event_answer(words, e) for e in follow(checked(), reader(), game) if isinstance(e, Happening))
        if game.record.table is None:
            raise InputError("no table", source=words.say("page.the picture"))
        yield end_answer(words, game.judgement(), last)


@contextmanager
def _speaking(language: str, rules: Rules) -> Iterator[Words]:
    words = Words(language if language in LANGUAGES else "en", rules)
    try:
        if language not in LANGUAGES:
            raise NotationError(Problem.SETTING, f"lang {language}")
        yield words
    except REFUSALS as error:
        raise KabalError(words.refusal(error)) from None


def _table(table: str | Mapping[str, Any]) -> Table:
    return parse_table(table) if isinstance(table, str) else check_count(check_deck(from_json(dict(table))))


def _checked(pixels: Pixels) -> Pixels:
    if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
        raise InputError("not pixels")
    return np.ascontiguousarray(pixels)

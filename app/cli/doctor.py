"""`kabal doctor`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import count

import click

from kabal import models
from kabal.cli.options import command, playable
from kabal.cli.output import DONE, Output
from kabal.cli.read import show_reading
from kabal.cli.tables import seen_in
from kabal.errors import InputError
from kabal.following import BLIND_FOR, Watcher
from kabal.game import Game
from kabal.inputs import reader
from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError
from kabal.vision.observation import Blind
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame, Notice
from kabal.vision.tracking.skin import HandFinder

_CAMERAS = 6
_WATCHED = BLIND_FOR + 1.5  # seconds, in the first of which a camera finds its exposure


@command
@click.argument("source", required=False)
def doctor(out: Output, source: str | None) -> int:
    """Check the models, list the cameras, and say what to change about each one's view.

    With SOURCE, check that camera, stream, video or photo alone.
    """
    reader()
    HandFinder()
    for network in ("one", "three", "other"):
        models.load(f"value-{network}")
    out.answer({"check": "models"}, out.words.say("doctor.models"))
    if source is not None:
        _check_view(out, source, *_watched(out, source))
        return DONE
    found = False
    for number in map(str, range(_CAMERAS)):
        with suppress(SourceError):
            (picture, blind), found = _watched(out, number), True
            size = {"number": int(number), "width": picture.shape[1], "height": picture.shape[0]}
            out.answer({"check": "camera"} | size, out.words.say("doctor.camera", **size))
            _check_view(out, number, picture, blind)
    if not found:
        why = out.words.say("doctor.no cameras")
        out.answer({"check": "camera", "number": None, "why": why}, why)
    return DONE


def _watched(out: Output, name: str) -> tuple[Image, Blind | None]:
    """The last picture of a few seconds, and what kept them from being read. A photo is held for as long."""
    source, watcher, game = open_source(name), Watcher(reader()), Game(out.rules, others=playable())
    picture, blind = None, None
    with closing(source.frames):
        for frame in source.frames if source.film else _held(source.frames):
            if not isinstance(frame, Frame) or frame.time > _WATCHED:
                break
            if look := watcher.look(frame, game.is_waiting):
                game.see(look)
            picture, blind = frame.picture, watcher.blindness(game)
    if picture is None:
        raise InputError("trouble.no_stream", source=name)
    return picture, blind


def _held(photos: Iterable[Frame | Notice]) -> Iterator[Frame]:
    return (Frame(photo.picture, tick / 5) for photo in photos if isinstance(photo, Frame) for tick in count())


def _check_view(out: Output, name: str, picture: Image, blind: Blind | None) -> None:
    try:
        show_reading(out, seen_in(out, picture, name), name, {"check": "view"})
    except InputError as error:
        why = out.words.refusal(error)
        out.answer({"check": "view", "file": name, "sure": False, "why": why}, "" if blind else why, "yellow")
    if blind:
        why = out.words.blind(blind)
        out.answer({"check": "obstacle", "file": name, "cause": blind.cause, "why": why}, why, "yellow")

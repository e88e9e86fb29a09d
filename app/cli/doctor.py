"""`kabal doctor`."""

from contextlib import closing, suppress
from itertools import islice

import click

from kabal import models
from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.cli.read import show_reading
from kabal.errors import InputError
from kabal.inputs import read_picture, reader
from kabal.vision.arrays import Image
from kabal.vision.cards.quality import is_dark
from kabal.vision.errors import SourceError
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame

_CAMERAS = 6
_WARM_UP = 8  # frames, while a camera finds its exposure


@command
@click.argument("source", required=False)
def doctor(out: Output, source: str | None) -> int:
    """Check the models, list the cameras, and say what to change about each one's view.

    With SOURCE, check that camera, stream, video or photo alone.
    """
    reader()
    for network in ("one", "three", "other"):
        models.load(f"value-{network}")
    out.answer({"check": "models"}, out.words.say("doctor.models"))
    if source is not None:
        _check_view(out, source, _snapshot(source))
        return DONE
    found = False
    for number in map(str, range(_CAMERAS)):
        with suppress(SourceError):
            picture, found = _snapshot(number), True
            size = {"number": int(number), "width": picture.shape[1], "height": picture.shape[0]}
            out.answer({"check": "camera"} | size, out.words.say("doctor.camera", **size))
            _check_view(out, number, picture)
    if not found:
        why = out.words.say("doctor.no cameras")
        out.answer({"check": "camera", "number": None, "why": why}, why)
    return DONE


def _snapshot(name: str) -> Image:
    source, picture = open_source(name), None
    with closing(source.frames):
        for frame in islice(source.frames, _WARM_UP if source.film else 1):
            if not isinstance(frame, Frame):
                break
            picture = frame.picture
    if picture is None:
        raise InputError("trouble.no_stream", source=name)
    return picture


def _check_view(out: Output, name: str, picture: Image) -> None:
    try:
        show_reading(out, read_picture(picture, out.rules, name), name, {"check": "view"})
    except InputError as error:
        why = " ".join([out.words.refusal(error)] + [out.words.say("flaw.dark")] * is_dark(picture))
        out.answer({"check": "view", "file": name, "sure": False, "why": why}, why, "yellow")

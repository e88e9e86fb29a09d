"""`kabal read`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from kabal.answers import reading_answer
from kabal.cli.drawing import draw_table
from kabal.cli.options import command
from kabal.cli.output import BAD_INPUT, DONE, Output
from kabal.cli.tables import seen_in
from kabal.errors import InputError
from kabal.inputs import Seen, reader
from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError
from kabal.vision.layouts.annotate import annotate
from kabal.vision.sources.pictures import load_picture, save_picture


@command
@click.argument("photos", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--annotate", "folder", type=Path, metavar="DIR", help="Save pictures of the readings there.")
def read(out: Output, photos: Sequence[str], folder: Path | None) -> int:
    """Read the table in each photo.

    \b
      kabal read table.jpg
      kabal read *.heic --json --annotate readings
    """
    reader()
    status = DONE
    for photo in _with_progress(out, photos):
        try:
            picture = load_picture(Path(photo))
            seen = seen_in(out, picture, photo)
            extra = {"annotated": str(_save(picture, seen, folder, Path(photo)))} if folder else {}
            show_reading(out, seen, photo, extra)
        except (SourceError, InputError) as error:
            out.refuse(error, photo)
            status = BAD_INPUT
    return status


def show_reading(out: Output, seen: Seen, file: str, extra: dict[str, Any]) -> None:
    reading, fouls, words = seen.reading, seen.reading.fouls(seen.rules), out.words
    out.answer({"file": file} | reading_answer(words, reading, seen.rules) | extra, file, "bold underline")
    draw_table(out, reading.table, [face.card for face in reading.doubts], [c for f in fouls for c in f.cards[:1]])
    for foul in fouls:
        out.say(f"! {words.foul(foul, reading.table)}", "red")
    for text in (*map(words.doubt, reading.doubts), *(words.say(f"flaw.{flaw}") for flaw in reading.flaws)):
        out.say(f"? {text}", "yellow")
    out.say(words.say("sure" if reading.sure else "unsure") + "\n", "green" if reading.sure else "yellow")


def _save(picture: Image, seen: Seen, folder: Path, photo: Path) -> Path:
    """Never over another file: two photos may share a name, and the folder may be their own."""
    names = (folder / f"{photo.stem}-read{f'-{number}' * (number > 1)}.png" for number in range(1, sys.maxsize))
    try:
        path = next(name for name in names if not name.exists())
        folder.mkdir(parents=True, exist_ok=True)
        save_picture(
            path, annotate(picture, seen.reading, [c for f in seen.reading.fouls(seen.rules) for c in f.cards[:1]])
        )
    except OSError:
        raise InputError("cannot write", source=folder) from None
    return path


def _with_progress(out: Output, photos: Sequence[str]) -> Iterable[str]:
    if len(photos) < 3 or not sys.stderr.isatty():
        yield from photos
        return
    from rich.console import Console
    from rich.progress import Progress

    # Where both streams are the terminal, the readings must pass through the bar's console to stay above it.
    shared = sys.stdout.isatty() and not out.as_json
    with Progress(
        console=out.console if shared else Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield from bar.track(photos, description=out.words.say("reading"))

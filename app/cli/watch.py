"""`kabal watch` and `kabal demo`."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click

from kabal.cli.commentary import Commentary
from kabal.cli.options import command
from kabal.cli.output import DONE, Output
from kabal.errors import InputError
from kabal.following import follow
from kabal.inputs import reader
from kabal.referee import Event, Referee, judge_record
from kabal.storage.games import GameFile, games_folder, latest_game, load_game
from kabal.vision.frames import Frame, Notice
from kabal.vision.pictures import check_file
from kabal.vision.sources import Source, open_source

DEMO = Path(__file__).parent.parent / "demo.mp4"


@command
@click.argument("source")
@click.option("--no-hints", is_flag=True, help="Referee, but do not say what to play.")
@click.option("--resume", metavar="GAME", help="Go on with a saved game, by its own rules: a file, or `last`.")
def watch(out: Output, source: str, no_hints: bool, resume: str | None) -> int:
    """Referee a game from a camera number, a stream address, a video or a folder of photos."""
    saved = None if resume is None else latest_game() if resume == "last" else Path(resume)
    earlier: list[Event] = []
    if saved:
        check_file(saved)
        record = load_game(saved)
        earlier = record.events
        out.play_by(record.rules)
    opened = open_source(source)
    if opened.live:
        out.warn(out.words.say("watching"))
    referee = Referee(out.rules, opened.film, earlier)
    return _referee(out, source, opened, referee, GameFile(out.rules, saved), hints=not no_hints)


@command
@click.option("--no-hints", is_flag=True, help="Referee, but do not say what to play.")
@click.option("--no-browser", is_flag=True, expose_value=False, help="Print the game in the terminal, and end.")
def demo(out: Output, no_hints: bool) -> int:
    """Referee a short film that comes with Kabal, through the real reader."""
    return _referee(out, DEMO.name, open_source(str(DEMO)), Referee(out.rules), None, hints=not no_hints)


def _referee(out: Output, name: str, source: Source, referee: Referee, file: GameFile | None, hints: bool) -> int:
    commentary, time = Commentary(out, source.film), 0.0

    def frames() -> Iterator[Frame | Notice]:
        nonlocal time
        for frame in source.frames:
            time = frame.time if isinstance(frame, Frame) else time
            yield frame
            if hints:
                commentary.hint(referee.record, time)

    with closing(source.frames), suppress(KeyboardInterrupt):  # Ctrl-C is how a camera's game ends
        for happening in follow(frames(), reader(), referee):
            if isinstance(happening, Event):
                file = _saved(out, file, happening)
                commentary.event(happening)
            else:
                commentary.notice(happening)
    if referee.record.table is None:
        raise InputError("no table", source=name)
    commentary.end(judge_record(referee.record), time, file.path if file else None)
    return DONE


def _saved(out: Output, file: GameFile | None, event: Event) -> GameFile | None:
    """A full disk stops the saving, not the game."""
    try:
        if file:
            file.add(event)
            if event.new_game:
                out.warn(out.words.say("saved", path=file.path))
    except OSError:
        out.warn(out.words.say("not saved", path=games_folder()))
        return None
    return file

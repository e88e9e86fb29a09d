"""`kabal watch`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from kabal.cli.commentary import Commentary
from kabal.cli.faults import FaultSaver
from kabal.cli.options import command, playable
from kabal.cli.output import DONE, Output
from kabal.cli.tables import wait_for_kernel
from kabal.errors import InputError
from kabal.following import follow
from kabal.game import Game
from kabal.inputs import reader
from kabal.referee import Happening
from kabal.referee.events import Found
from kabal.rules.game import AnyRules, AnyTable
from kabal.storage.games import GameFile, latest_game, open_game
from kabal.thinker import Thinker
from kabal.vision.sources.files import Source, open_source
from kabal.vision.sources.frames import Frame, Notice
from kabal.vision.sources.pictures import check_file


@command
@click.argument("source", type=click.Path(readable=False))
@click.option("--no-hints", is_flag=True, help="Referee, but do not say what to play.")
@click.option("--resume", metavar="GAME", help="Go on with a saved game, by its own rules: a file, or `last`.")
@click.option("--save-faults", metavar="DIR", help="At each foul and gap, save the last 30 seconds of film there.")
def watch(out: Output, source: str, no_hints: bool, resume: str | None, save_faults: str | None) -> int:
    """Referee a game in the terminal, from a camera number, a stream address, a video or a folder of photos.

    \b
      kabal watch 0 --draw 3
      kabal watch game.mp4 --no-hints
    """
    path = None if resume is None else latest_game() if resume == "last" else Path(resume)
    saved = None
    if path:
        check_file(path)
        saved = open_game(path)
        out.play_by(saved.record.rules)
    with ExitStack() as stack:
        file = None if saved and saved.is_excerpt else stack.enter_context(closing(GameFile(path)))
        opened = open_source(source)
        if save_faults and not opened.film:
            raise InputError("photos are no film", source=source)
        faults = stack.enter_context(closing(FaultSaver(out, Path(save_faults)))) if save_faults else None
        if opened.live:
            out.warn(out.words.say("watching"))
        game = Game(out.rules, opened.film, saved, file, lambda error: out.warn(out.words.refusal(error)), playable())
        with closing(game):
            return commentate(out, source, opened, game, not no_hints, faults)


def commentate(
    out: Output,
    name: str,
    source: Source,
    game: Game,
    hints: bool,
    faults: FaultSaver | None = None,
    coaches: bool = True,
) -> int:
    """Nobody can mend a demo's view, so it `coaches` none."""
    commentary = Commentary(out, source.film)

    def frames(consider: Callable[[AnyTable | None, AnyRules], None]) -> Iterator[Frame | Notice]:
        advised = None
        for frame in source.frames:
            commentary.time = frame.time if isinstance(frame, Frame) else commentary.time
            yield frame
            if hints and (table := game.table_to_advise) != advised:
                consider(advised := table, game.record.rules)
            if (outlook := commentary.outlook) and outlook[0] == advised:
                game.foresee(outlook[1])

    def think_now(table: AnyTable | None, rules: AnyRules) -> None:
        if table:
            if not game.kind.has_a_stand_in:
                wait_for_kernel(out, game.kind)
            commentary.hint(table, game.kind.advise(table, rules))

    with closing(source.frames), ExitStack() as stack, suppress(KeyboardInterrupt):  # Ctrl-C ends a camera's game
        thinker = stack.enter_context(closing(Thinker(commentary.hint, out.refuse))) if source.live and hints else None
        keep = faults.keep if faults else None
        for happening in follow(frames(thinker.consider if thinker else think_now), reader(), game, keep):
            if faults:
                faults.hear(happening)
            if isinstance(happening, Happening):
                if isinstance(happening, Found):
                    commentary.play_by(game.record.rules)
                if isinstance(happening, Found) and happening.new_game and game.path:
                    out.warn(out.words.say("saved", path=game.path))
                commentary.event(happening)
            elif coaches:
                commentary.notice(happening)
    if game.record.table is None:
        raise game.why_none(name)
    commentary.end(game.judgement(), game.path)
    return DONE

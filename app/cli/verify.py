"""`kabal verify`."""

from pathlib import Path

import click

from kabal.answers import judgement_answer
from kabal.cli.options import chosen_flags, command, playable, ruled
from kabal.cli.output import ANSWER_IS_NO, DONE, Output
from kabal.cli.tables import seen_in
from kabal.following import follow
from kabal.game import Game
from kabal.games import GAMES, KLONDIKE
from kabal.inputs import Seen, read_picture, reader
from kabal.referee.verdict import AnyJudgement, judge_record
from kabal.rules.klondike import STANDARD
from kabal.storage.games import is_saved_game, open_game
from kabal.vision.errors import SourceError
from kabal.vision.observation import Blind, Obstacle
from kabal.vision.sources.files import open_files
from kabal.vision.sources.pictures import is_picture, load_picture


@command
@click.argument("source", metavar="INPUT", type=click.Path(readable=False))
def verify(out: Output, source: str) -> int:
    """Judge a finished kabal: a photo, a video, a folder of photos or a saved game.

    Fan the four piles out in a photo to have all 52 cards checked.

    \b
      kabal verify finished.jpg
      kabal verify game.mov --rules strict
    """
    judged = _judge(out, Path(source))
    answer = judgement_answer(out.words, judged)
    out.answer(answer, answer["why"], "bold green" if judged.passed else "bold red")
    return DONE if judged.passed else ANSWER_IS_NO


def _judge(out: Output, path: Path) -> AnyJudgement:
    if not path.is_dir() and is_picture(path):
        kind, reading, rules = _seen(out, path)
        return kind.judge(reading, rules)
    if not path.is_dir() and is_saved_game(path):
        saved = open_game(path)
        out.play_by(saved.record.rules)
        return judge_record(saved.record, saved.is_hopeless)
    source = open_files(path)
    game = Game(out.rules, source.film, others=playable())
    for happening in follow(source.frames, reader(), game):
        if isinstance(happening, SourceError):
            out.warn(out.words.refusal(happening))
        elif isinstance(happening, Blind) and happening.cause != Obstacle.HAND:  # hands are part of any game
            out.warn(out.words.blind(happening))
    if game.record.table is None:
        raise game.why_none(path)
    out.play_by(game.record.rules)
    return game.judgement()


def _seen(out: Output, photo: Path) -> Seen:
    """The end of a FreeCell looks like Klondike's, whose reading checks the fans card by card."""
    named = GAMES[chosen_flags().get("which_game", KLONDIKE.name)]
    if not named.finishes_as_klondike:
        return seen_in(out, load_picture(photo), photo)
    rules = ruled(named)
    return read_picture(load_picture(photo), photo, None, lambda kind: rules if kind is named else STANDARD)

"""Keeps what a game tells during an evening, and each verdict before the next deal replaces it."""

from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.games import Json, Judgement, Score, opens_game, score
from kabal.game import Game
from kabal.games import GAMES
from kabal.referee import Happening
from training.games.beats import timed
from training.games.evening import Evening


class Outcome(NamedTuple):
    evening: Evening
    events: list[Json]
    judgements: list[Judgement | None]  # one for each game that the referee saw begin
    score: Score


def game_for(evening: Evening) -> Game:
    """It is told the rules, but not which of the games will be dealt."""
    playable = [evening.rules if name == evening.rules.game else kind.standard for name, kind in GAMES.items()]
    return Game(playable[0], others=playable)


def outcome(evening: Evening, game: Game, told: Iterable[object]) -> Outcome:
    """`told` must be lazy: it shows `game` the evening as it is read."""
    events: list[Json] = []
    judgements: list[Judgement | None] = []

    def keep(happenings: Iterable[object]) -> None:
        for happening in happenings:
            if isinstance(happening, Happening):
                events.append(happening.to_json())
                if opens_game(events[-1]):
                    judgements[-1:] = [game.previous, None] if judgements else [None]

    keep(told)
    keep(game.end(max(one.end for one in timed(evening.beats))))
    if judgements:
        judgements[-1] = game.judgement()
    return Outcome(evening, events, judgements, score(evening, events, judgements))

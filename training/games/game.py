"""One game, from its first move to its last."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import chain, count, pairwise

from kabal.rules.klondike import STANDARD, Move, Rules, Table
from training.chance import Chance
from training.games.beats import Beat
from training.games.cheat import Cheat
from training.games.places import places_of
from training.games.player import Player
from training.games.script import hinted
from training.games.slips import Kind
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Habits


class Ending(StrEnum):
    WON = auto()
    CERTAIN = auto()  # swept up once the win was certain
    LOST = auto()
    ABANDONED = auto()


@dataclass(frozen=True)
class Course:
    """In numbers of moves."""

    watched_from: int = 0
    abandoned_at: int | None = None
    stops_when_certain: bool = False


def play(player: Player, moves: Iterable[Move], cheat: Cheat | None, course: Course) -> Ending:
    """Once a slip has changed the game, the hints take over from `moves`."""
    plan = _with_next(moves)
    for number in count():
        if number == course.watched_from > 0:
            player.settle()
            player.take.begin_here()
        move, then = next(plan, (None, None))
        while cheat:
            table = player.table
            cheat.before(number, move)
            if player.table == table:
                break
            plan = _with_next(hinted(player.table, player.rules))
            move, then = next(plan, (None, None))
        may_stop = number > course.watched_from and (not cheat or cheat.slipped)
        if move is None:
            ending = Ending.WON if player.table.is_won else Ending.LOST
        elif may_stop and course.stops_when_certain and _is_certain(player.table, player.rules):
            ending = Ending.CERTAIN
        elif may_stop and course.abandoned_at is not None and number >= course.abandoned_at:
            ending = Ending.CERTAIN if _is_certain(player.table, player.rules) else Ending.ABANDONED
        else:
            player.make(move, then)
            continue
        break
    if player.top.path or player.take.moves or ending != Ending.ABANDONED:
        player.settle()
    beats = player.take.beats
    beats[-1] = replace(beats[-1], seconds=beats[-1].seconds + 2.5, doings=(*beats[-1].doings, f"({ending})"))
    return ending


def performed(
    table: Table, moves: Sequence[Move], layout: Habits, habits: float = 0.0, slip: Kind | None = None, at: int = 0
) -> list[Beat]:
    """Just these moves, under the standard rules, with a slip that is mended."""
    chance = Chance(5)
    take = Take(chance, Tabletop(chance, layout, places_of(chance, layout)), habits)
    take.top.show(table)
    take.begin_here()
    player = Player(take, table, STANDARD)
    play(player, moves, Cheat(player, slip, stands=False, at=at) if slip else None, Course())
    return take.beats


def _with_next(moves: Iterable[Move]) -> Iterator[tuple[Move | None, Move | None]]:
    return pairwise(chain(moves, [None]))


def _is_certain(table: Table, rules: Rules) -> bool:
    within_reach = (not table.stock and not table.waste) or (rules.draw == 1 and rules.passes is None)
    return within_reach and not any(column.down for column in table.columns) and not table.fouls(rules)

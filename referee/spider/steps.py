"""One legal move as a step of a story, and its price in nats."""

from collections.abc import Iterator

from kabal.referee.plain.scene import Position, step
from kabal.referee.spider.look import Look
from kabal.referee.stories import Deed, Step, Way
from kabal.rules.spider import Move, SpiderRules, Table

Steps = tuple[Step[Position[Table]], ...]
SpiderWay = Way[Position[Table]]

MOVING = 0.8
_POINTLESS = 3.0  # a whole column goes to an empty one; it has rather been slid
_UNTOUCHED = 4.0  # a column changes with no hand seen at it


def moved(table: Table, move: Move, rules: SpiderRules) -> Step[Position[Table]]:
    return step(Deed.MOVE, table.force(move, rules), move, onto=move.target)


def price_of(look: Look, table: Table, move: Move) -> float:
    source = table.columns[move.source]
    if not table.columns[move.target].up and not source.down and source.cards_from(move.card) == source.up:
        return _POINTLESS
    return MOVING + _UNTOUCHED * sum(
        n in look.untouched and bool(table.columns[n].up) for n in (move.source, move.target)
    )


def with_turnings(look: Look, price: float, steps: Steps) -> Iterator[SpiderWay]:
    """Those steps, which end in a move, with and without names for the cards that it has freed."""
    yield price, steps
    move, named = steps[-1].move, (table := steps[-1].after.table)
    for number in (move.source, move.target):
        named = named.with_up(number, look.named(number, table.columns[number]))
    if named != table:
        yield price, (*steps, step(Deed.TURN, named))

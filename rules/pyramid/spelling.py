"""Puts the fewest draws between removals."""

from collections.abc import Iterable

from kabal.rules.pyramid.moves import DRAW, REDEAL, Move
from kabal.rules.pyramid.settings import PyramidRules
from kabal.rules.pyramid.table import Table


def spelled(
    table: Table, removals: Iterable[Move], rules: PyramidRules, at_once: Iterable[Move] = ()
) -> tuple[Move, ...] | None:
    """A line that wins, or None. The `removals` are made in order, and the others as soon as they can be."""
    line, left, eager = list[Move](), list(removals), list(at_once)
    while not table.is_won:
        free = set(table.turned + table.waste[-1:])
        wanted = (*(move for move in eager if free.issuperset(move.cards)), *left[:1], DRAW, REDEAL)
        if (move := next((move for move in wanted if not table.foul(move, rules)), None)) is None:
            return None
        if left[:1] == [move]:
            left.pop(0)
        line.append(move)
        table = table.force(move)
    return tuple(line)

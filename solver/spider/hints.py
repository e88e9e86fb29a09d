"""The next move, from the face-up cards alone.

Plans from neighbouring positions may
disagree, so before a hint is given, the hints that would follow it are played out. It stands only if they reach a move
that cannot be put back. Each of those hints then stands too, and so they never go in circles.
"""

from collections.abc import Sequence
from functools import lru_cache

from kabal.rules.cards import KING
from kabal.rules.spider import DEAL, STANDARD, Move, SpiderRules, Table
from kabal.solver.spider.advice import Advice, Reason
from kabal.solver.spider.planning import Effort, Line, plan
from kabal.solver.spider.weights import WEIGHTS

_WITH_STOCK = Effort(20_000, 300), Effort(20_000), Effort(20_000, fills=True), Effort(300, fills=True)
_WITHOUT = Effort(20_000, 300), Effort(20_000), Effort(120_000), Effort(2_000)
_LONGEST = 60


def advise(table: Table, rules: SpiderRules = STANDARD) -> Advice:
    table = table.as_seen()
    if table.is_won:
        return Advice(Reason.WON)
    if whole := [number for number, column in enumerate(table.columns) if len(column.run(rules)) == KING]:
        return Advice(Reason.TAKE_OFF, column=whole[0])
    if unread := table.unread_columns():
        return Advice(Reason.UNREAD, column=unread[0])
    lines = (_played_out(table, rules, effort) for effort in efforts(table))
    line = next(filter(None, lines), None) or _last_resort(table, rules)
    return _explained(table, line, rules) if line else Advice(Reason.STUCK)


def efforts(table: Table) -> Sequence[Effort]:
    """The first that leads anywhere decides."""
    return _WITH_STOCK if table.stock else _WITHOUT


@lru_cache(256)
def _first_step(table: Table, rules: SpiderRules, effort: Effort) -> Move | None:
    return next(iter(plan(table, rules, effort, WEIGHTS[rules.suits])), None)


def _played_out(table: Table, rules: SpiderRules, effort: Effort) -> Line:
    """Up to a move that cannot be put back. Empty if there is none."""
    line, seen = list[Move](), set[Table]()
    while table not in seen and len(line) < _LONGEST and (move := _first_step(table, rules, effort)):
        line.append(move)
        seen.add(table)
        if _commits(table, move, rules):
            return tuple(line)
        table = table.force(move, rules)
    return ()


def _commits(table: Table, move: Move, rules: SpiderRules) -> bool:
    if move.card is None or table.force(move, rules).removed != table.removed:
        return True
    down, up = column = table.columns[move.source]
    left = up[: -len(column.cards_from(move.card))]
    return not (left[-1] and left[-1].rank == move.card.rank + 1) if left else bool(down)


def _last_resort(table: Table, rules: SpiderRules) -> Line:
    """A row, or one empty column fewer."""
    if table.may_deal or not table.stock:
        return (DEAL,) * table.may_deal
    lone = (
        Move(n, up[-1], m) for n, (down, up) in enumerate(table.columns) if len(down + up) > 1 for m in _gaps(table)
    )
    return tuple(move for move in lone if not table.foul(move, rules))[:1]


def _gaps(table: Table) -> list[int]:
    return [number for number, column in enumerate(table.columns) if not column.up]


def _explained(table: Table, line: Line, rules: SpiderRules) -> Advice:
    """By the first of its moves that gains something."""
    start = table
    for count, move in enumerate(line, 1):
        if move.card is None:
            return Advice(Reason.DEAL if count == 1 else Reason.FILLS if _gaps(start) else Reason.TIDIES, line)
        before, table = table, table.force(move, rules)
        host, left = before.columns[move.target].up[-1:], table.columns[move.source].up[-1:]
        joins = bool(host and rules.joins(host[0], move.card) and not (left and rules.joins(left[0], move.card)))
        gains = {
            Reason.COMPLETES: table.removed != before.removed,
            Reason.TURNS: left == (None,),
            Reason.EMPTIES: len(_gaps(table)) > len(_gaps(start)),
            Reason.JOINS: joins,
            Reason.FREES: _commits(before, move, rules),
        }
        if reason := next((reason for reason, holds in gains.items() if holds), None):
            return Advice(
                reason, line[:count], move.card if reason == Reason.JOINS else next(iter(left), None), move.source
            )
    return Advice(Reason.FILLS, line)

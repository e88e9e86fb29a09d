"""The ways of cards that are dealt or turned, and played on before they have shown. Prices are in nats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kabal.referee.evidence import Evidence
from kabal.referee.plain.scene import step
from kabal.referee.spider.look import AMISS, Look, cost_of
from kabal.referee.spider.steps import MOVING, SpiderWay, moved, price_of, with_turnings
from kabal.referee.stories import Deed
from kabal.rules import Card
from kabal.rules.cards import ACE, KING
from kabal.rules.spider import COLUMNS, DEAL, Column, Move, SpiderRules, Table

DEALING, _TURNING = 1.0, 0.8
_MISCOUNTED, _ROUGH = 3.0, 0.4  # each back, and backs; counts tell from which of two columns a turned card came
_FEWEST_DEALT = 4  # columns with a new card


def may_be_dealt_on(look: Look, table: Table) -> bool:
    changes = (look.changes(n, column) for n, column in enumerate(table.columns) if look.is_amiss(n, column))
    grown = (come for left, come in changes if come and not left)
    return bool(table.stock) and len(list(grown)) >= min(_FEWEST_DEALT, COLUMNS - len(look.hidden) - 1)


def is_a_row_under_way(look: Look, table: Table) -> bool:
    """The columns from one end have got a card each, and the others lie as they did.

    Where only the last one is left, and no hand is at the cards, it may have been forgotten.
    """
    grown = [look.grown_by(n, column) for n, column in enumerate(table.columns) if n not in look.hidden]
    row = [1] * grown.count(1) + [0] * grown.count(0)
    return bool(table.stock) and grown in (row, row[::-1]) and 1 in row and row.count(0) > (not look.hidden)


def deals(look: Look, table: Table, rules: SpiderRules) -> Iterator[SpiderWay]:
    """An ace may complete a run as it is dealt, and be gone with it before it has shown."""
    foul = table.foul(DEAL, rules)
    yield DEALING, (step(Deed.STOCK, table.force(DEAL, rules), DEAL, foul),)
    for number, column in enumerate(table.columns):
        if ace := lacking_ace(column, rules):
            stock = (*table.stock[:number], ace, *table.stock[number + 1 :])
            named = replace(table, stock=stock)
            yield (
                DEALING + _TURNING,
                (step(Deed.REVISE, named), step(Deed.STOCK, named.force(DEAL, rules), DEAL, foul)),
            )


def played_at_once(
    look: Look, table: Table, rules: SpiderRules, move: Move, faces: Sequence[Evidence]
) -> Iterator[SpiderWay]:
    """The source's last card was turned or dealt, and never showed there. It may end a run that went with it."""
    up = table.columns[move.source].up
    for count, face in enumerate(faces[: len(up)], 1):
        if face.is_legible and all(
            card and cost_of(one, card) < AMISS for one, card in zip(faces, up[-count:-1], strict=False)
        ):
            named = table.with_up(move.source, (*up[:-1], face.names[0]))
            run = move._replace(card=named.columns[move.source].up[-count])
            if not named.foul(run, rules):
                yield from _unseen_move(look, named, rules, run)


def completions(look: Look, table: Table, rules: SpiderRules, target: int, ace: Card) -> Iterator[SpiderWay]:
    """An ace is turned, completes a run, and is gone with it."""
    for source, column in enumerate(table.columns):
        if column.up[-1:] == (None,) and source not in look.untouched:
            yield from _unseen_move(
                look, table.with_up(source, (*column.up[:-1], ace)), rules, Move(source, ace, target)
            )


def onto_an_unseen_king(look: Look, table: Table, rules: SpiderRules, source: int) -> Iterator[SpiderWay]:
    """A king is turned or dealt, gets the rest of its run, and is gone with it."""
    run = table.columns[source].run(rules)[1 - KING :]
    if len(run) < KING - 1 or not run[0] or run[0].rank != KING - 1:
        return
    for target, (_, up) in enumerate(table.columns):
        if up[-1:] == (None,) and target not in look.untouched:
            named = table.with_up(target, (*up[:-1], Card(KING, run[0].suit)))
            done = moved(named, Move(source, run[0], target), rules)
            yield from with_turnings(look, _TURNING + MOVING, (step(Deed.TURN, named), done))


def lacking_ace(column: Column, rules: SpiderRules) -> Card | None:
    run = column.run(rules)
    return Card(ACE, run[0].suit) if len(run) == KING - 1 and run[0] and run[0].rank == KING else None


def _unseen_move(look: Look, named: Table, rules: SpiderRules, move: Move) -> Iterator[SpiderWay]:
    """Of a card that has only just got its name."""
    done = moved(named, move, rules)
    miscounted = _MISCOUNTED * min(max(look.backs_left_over(done.after.table, move.source) - _ROUGH, 0), _ROUGH)
    return with_turnings(look, _TURNING + price_of(look, named, move) + miscounted, (step(Deed.TURN, named), done))

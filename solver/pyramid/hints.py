"""The next move, from what has been seen alone. Every move uses something up, so hints cannot go in circles."""

import math
import time
from collections.abc import Iterator
from random import Random

from kabal.rules import Card
from kabal.rules.cards import KING
from kabal.rules.pyramid import COVERS, STANDARD, Move, PyramidRules, Table
from kabal.solver.pyramid.advice import Advice, Reason
from kabal.solver.pyramid.exact import removals, solve

_DEALINGS = 60  # of the unseen cards
_NODES, _ALL_NODES = 6_000, 900_000  # for one search, and for one hint
_SURE_NODES = 3_000_000


def advise(table: Table, rules: PyramidRules = STANDARD, deadline: float = math.inf) -> Advice:
    moves = list(table.moves(rules))
    if table.is_won or not moves:
        is_unread = any(held == (None,) for held in (*table.places, table.turned, table.waste[-1:]))
        reason = Reason.WON if table.is_won else Reason.UNREAD if is_unread else Reason.STUCK
        return Advice(reason, chance=None if reason == Reason.UNREAD else float(table.is_won))
    if known := table.fully_named():
        found = solve(known, rules, deadline, _SURE_NODES)
        if found.winnable is False:
            return Advice(Reason.LOST, chance=0.0)
        if found.winnable and found.moves[0] in moves:
            ends = next(n for n, move in enumerate(found.moves, 1) if move.cards)
            return _explained(table, found.moves[:ends], 1.0, is_certain=True)
    if safe := next((move for move in moves if _is_safe(table, move)), None):
        return _explained(table, (safe,), _chance(table, rules))
    wins, tried = _wins(table, rules, moves, deadline)
    # A pair can mostly be taken later, when more is known. Where it makes no odds, it is something to do.
    best = max(
        moves,
        key=lambda move: (wins[move], _is_uncontested(table, move), bool(move.cards) == (wins[move] in (0, tried))),
    )
    return _explained(table, (best,), _stated(table, wins[best], tried), keeps=any(move.cards for move in moves))


def _chance(table: Table, rules: PyramidRules) -> float | None:
    if (known := table.fully_named()) and (
        is_open := removals(known, rules, max_nodes=_ALL_NODES).winnable
    ) is not None:
        return float(is_open)
    won = [bool(removals(one, rules, max_nodes=_NODES).winnable) for one in _dealings(table)]
    return _stated(table, sum(won), len(won))


def _wins(table: Table, rules: PyramidRules, moves: list[Move], deadline: float) -> tuple[dict[Move, int], int]:
    wins, tried, nodes = dict.fromkeys(moves, 0), 0, 0
    for dealing in _dealings(table):
        for move in moves:
            found = removals(dealing.force(move), rules, max_nodes=_NODES)
            wins[move], nodes = wins[move] + bool(found.winnable), nodes + found.nodes
        tried += 1
        if nodes > _ALL_NODES or time.monotonic() > deadline:
            break
    return wins, tried


def _dealings(table: Table) -> Iterator[Table]:
    """The same for the same table."""
    unseen, random = table.unseen_cards(), Random(str(table.to_json()))
    for _ in range(_DEALINGS if None in table.loose_cards() else 1):
        yield table.filled(random.sample(unseen, len(unseen)))


def _stated(table: Table, wins: int, tried: int) -> float | None:
    """A sample proves neither all nor none, and says little where it is not known which cards have gone."""
    return (wins + 0.5) / (tried + 1) if table.loose_cards().count(None) == len(table.unseen_cards()) else None


def _is_safe(table: Table, move: Move) -> bool:
    return bool(move.cards) and (move.cards[0].rank == KING or _are_the_last(table, move))


def _is_uncontested(table: Table, move: Move) -> bool:
    """Whether it takes a card from the pyramid, and no other card there could use either of the two."""
    ranks, others = {card.rank for card in move.cards}, {card for held in table.places for card in held}
    is_from_it = not others.isdisjoint(move.cards) and not table.clear_all
    return is_from_it and all(card and card.rank not in ranks for card in others.difference(move.cards))


def _are_the_last(table: Table, move: Move) -> bool:
    return all(sum(gone.rank == card.rank for gone in table.removed) == 3 for card in move.cards)


def _explained(
    table: Table, line: tuple[Move, ...], chance: float | None, is_certain: bool = False, keeps: bool = False
) -> Advice:
    reason, goal = _reason(table, line, keeps)
    if reason == Reason.WINS:
        chance, is_certain = 1.0, True
    return Advice(reason, line, goal, chance, is_certain)


def _reason(table: Table, line: tuple[Move, ...], keeps: bool) -> tuple[Reason, Card | None]:
    move, after = line[0], table.force(line[0])
    if not move.cards:
        coming = [card for card in line[-1].cards if card in table.talon and card not in table.free_cards()]
        return (Reason.DRAW_TO_REACH, coming[-1]) if coming else (Reason.KEEP if keeps else Reason.DRAW_TO_SEE, None)
    places = [place for place in table.source_of(move) if place is not None]
    freed = [
        card for n, held in enumerate(after.places) for card in held if set(COVERS[n]) & {*places} and after.is_free(n)
    ]
    if after.is_won:
        return Reason.WINS, None
    if any(freed):
        return Reason.FREES, next(filter(None, freed))
    if _is_safe(table, move):
        return Reason.KING if len(move.cards) == 1 else Reason.LAST_PARTNERS, None
    return Reason.OPENS if places else Reason.SHIFTS_WASTE, None

"""Hints by rules of thumb, for while the kernel compiles and for tables that it cannot hold.

Each hint is asked for afresh, yet they never go round in circles: every hint is a step on the
shortest way to something that cannot be undone, and the steps do not change what that is worth.
"""

from dataclasses import replace
from functools import partial

from kabal.rules import Card
from kabal.rules.cards import KING
from kabal.rules.klondike import DRAW, STANDARD, Move, Rules, Table
from kabal.rules.klondike.outlook import Line, advances, uncovers, waits_for_a_card, way_to_advance, way_to_build
from kabal.solver.klondike.advice import Advice, Reason
from kabal.solver.klondike.knowledge import as_seen
from kabal.solver.klondike.reasons import is_safe


def advise(table: Table, rules: Rules = STANDARD) -> Advice:
    """The next play. Face-down cards are never looked at, even where the table names them."""
    if table.is_won:
        return Advice(Reason.WON, chance=1.0)
    table = as_seen(table)
    for move in table.card_moves(rules):
        # In draw three, taking a waste card shifts every later group, so it is weighed with the rest.
        if is_safe(table, move, rules) and (rules.draw == 1 or move.card not in table.waste):
            return Advice(Reason.SAFE, (move,))
    if line := max(advances(table, rules), key=lambda line: _worth(table, line, rules), default=None):
        return Advice(_reason(table, line), line, goal=line[-1].card)
    # With take-back, the way must not bring down a card that the next hint would send up again.
    avoid = partial(_takes_back_safe_card, rules=rules)
    line = way_to_advance(table, replace(rules, take_back=False))
    if line := line or (way_to_advance(table, rules, avoid) if rules.take_back else None):
        return Advice(Reason.ROOM_FOR_KING if _makes_room(table, line) else Reason.PREPARES, line, goal=line[-1].card)
    if line := way_to_build(table, rules):
        return Advice(Reason.NOTHING_BETTER if len(line) == 1 else Reason.PREPARES, line, goal=line[-1].card)
    if waits_for_a_card(table):
        return Advice(Reason.UNKNOWN_CARD)
    return Advice(Reason.STUCK, chance=0.0)


def _takes_back_safe_card(table: Table, move: Move, rules: Rules) -> bool:
    return bool(move.card and move.card in table.foundations and is_safe(table, Move.of(move.card), rules))


def _worth(table: Table, line: Line, rules: Rules) -> tuple[float, int]:
    last, draws = line[-1], len(line) - 1
    if last.card is None:
        worth = 30.0
    elif uncovers(table, last):
        column = table.columns[table.column_of(last.card) or 0]
        worth = 100 + len(column.down or ()) - 0.5 * (last.column is None)
    elif is_safe(table, last, rules):
        worth = 80
    else:
        worth = _worth_of_stock_card(table, last, last.card, rules)
    if rules.passes is not None:
        worth -= 100 * draws  # a card that is drawn past may never come again
    elif draws:
        worth = min(worth, 60)  # what lies ready is played before the stock is leafed through
    return worth, -draws


def _worth_of_stock_card(table: Table, move: Move, card: Card, rules: Rules) -> float:
    if move.column is None:
        return 25
    waiting = [len(down) for down, up in table.columns if down and up and up[0] and up[0].fits_on(card, rules.build)]
    if waiting:
        return 65 + max(waiting)
    # A card that uncovers nothing can wait in the stock, as long as it can be fetched from there.
    return 20 + card.rank / KING if rules.passes is None and rules.draw == 1 else 35 + card.rank / KING


def _reason(table: Table, line: Line) -> Reason:
    if line[-1] == DRAW:
        return Reason.DRAW_TO_SEE
    if len(line) > 1:
        return Reason.DRAW_TO_REACH
    return Reason.UNCOVERS if uncovers(table, line[0]) else Reason.FROM_WASTE


def _makes_room(table: Table, line: Line) -> bool:
    last = line[-1]
    if last.card is None or last.card.rank != KING or last.column is None:
        return False
    return table.columns[last.column].up[:1] == (line[0].card,)

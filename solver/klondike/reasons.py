"""Why a line is played, read off the line itself, so that the reason is true."""

from dataclasses import replace

from kabal.rules import Card, Suit
from kabal.rules.cards import KING
from kabal.rules.klondike import Move, Rules, Table
from kabal.rules.klondike.outlook import Line, through_stock, uncovers
from kabal.solver.klondike.advice import Advice, Reason


def is_safe(table: Table, move: Move, rules: Rules) -> bool:
    """A move to a foundation, of a card that can no longer be needed to hold one of the other colour."""
    if move.card is None or move.column is not None:
        return False
    others = [table.height(suit) for suit in Suit if Card(1, suit).is_red != move.card.is_red]
    return move.card.rank <= max(2, min(others) + 1) if rules.build == "down" else True


def explained(table: Table, rules: Rules, line: Line, worked_out: bool) -> Advice:
    """`worked_out` says that the line belongs to a win that is known to its end."""
    first = line[0]
    cards = [move.card for move in line if move.card]
    if first.card is None:
        free = rules.passes is None and not rules.table_first and table.pass_number == 1
        looking = Reason.LOOK_FIRST if free and any(table.card_moves(rules)) else Reason.DRAW_TO_SEE
        advice = Advice(Reason.DRAW_TO_REACH, line, goal=cards[0]) if cards else Advice(looking, line)
    elif uncovers(table, first):
        advice = Advice(Reason.UNCOVERS, line)
    elif rules.build == "down" and is_safe(table, first, rules) and len(line) == 1:
        advice = Advice(Reason.SAFE, line)
    elif king := _king_to_follow(table, line):
        advice = Advice(Reason.ROOM_FOR_KING, line, goal=king)
    elif freed := _brought_within_reach(table, rules, line):
        advice = Advice(Reason.SHIFTS_STOCK, line, goal=freed)
    elif uncovers(table, line[-1]):
        advice = Advice(Reason.TOWARDS_UNCOVERING, line, goal=line[-1].card)
    elif worked_out:
        advice = Advice(Reason.WINNING, line)
    elif first.card in table.waste:
        advice = Advice(Reason.FROM_WASTE, line)
    else:
        advice = Advice(Reason.PREPARES if len(line) > 1 else Reason.NOTHING_BETTER, line, goal=line[-1].card)
    if worked_out or advice.reason in (Reason.LOOK_FIRST, Reason.SAFE) or rules.take_back or rules.build == "up":
        return advice
    return replace(advice, kept=_kept(table, rules, line))


def _king_to_follow(table: Table, line: Line) -> Card | None:
    """The king that takes the column which the first move empties."""
    emptied = [n for n, (down, up) in enumerate(table.columns) if not down and up[:1] == (line[0].card,)]
    return next((m.card for m in line[1:] if m.card and m.card.rank == KING and m.column in emptied), None)


def _brought_within_reach(table: Table, rules: Rules, line: Line) -> Card | None:
    if rules.draw == 1 or line[0].card not in table.waste or not isinstance(table.stock, tuple):
        return None
    reached = {later.waste[-1] for _, later in through_stock(table, rules) if later.waste}
    fetched = next((m.card for m in line[1:] if m.card and m.card in table.waste + table.stock), None)
    return None if fetched in reached else fetched


def _kept(table: Table, rules: Rules, line: Line) -> Card | None:
    moved = {move.card for move in line}
    for move in line:  # one that the line builds on is plainly needed
        moved |= set(() if move.column is None else table.columns[move.column].up[-1:])
    builds = (move for move in table.card_moves(rules) if move.column is None and move.card not in moved)
    needed = (m.card for m in builds if m.card not in table.waste and not is_safe(table, m, rules))
    return next(needed, None)

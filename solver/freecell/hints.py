"""The next step of a short win.

Two searches seldom find the same line, so to follow each one's first move could go in circles. A hint is instead a
step towards the best *commitment* within reach: a move that cannot be put back, after which a win is found. What a
commitment is worth does not depend on the way to it, so each step makes the best one cheaper, until it is made.
"""

import math
from collections.abc import Iterator

from kabal.rules import Card, Suit
from kabal.rules.freecell import FOUNDATION, STANDARD, FreeCellRules, Move, Table
from kabal.solver.freecell.advice import Advice, Reason
from kabal.solver.freecell.exact import solve

Line = tuple[Move, ...]

# How many moves may come before the commitment, and the nodes for each one's search. The first that finds any decides.
_EFFORTS = ((1, 600), (3, 600), (4, 20_000))


def advise(table: Table, rules: FreeCellRules = STANDARD, deadline: float = math.inf) -> Advice:
    if table.is_won:
        return Advice(Reason.WON)
    found = solve(table, rules, deadline)
    if not found.winnable:
        return Advice(Reason.UNDECIDED if found.winnable is None else Reason.LOST)
    if safe := next((m for m in table.moves(rules) if m.place == FOUNDATION and _is_safe(table, m.card)), None):
        return Advice(Reason.SAFE, (safe,))
    for steps, nodes in _EFFORTS:
        ways = (
            (line, solve(_in_order(after), rules, deadline, nodes)) for line, after in _commitments(table, rules, steps)
        )
        if wins := [(len(line) + len(rest.moves), len(line), line) for line, rest in ways if rest.winnable]:
            return _explained(table, min(wins)[-1])
    return _explained(table, found.moves[:1])


def _commitments(table: Table, rules: FreeCellRules, steps: int) -> Iterator[tuple[Line, Table]]:
    """Each by a shortest way."""
    seen, front = {_in_order(table)}, [(Line(), table)]
    for step in range(steps + 1):
        tables, front = front, []
        for line, before in tables:
            for move in before.moves(rules):
                commits = _commits(before, move)
                if (commits or step < steps) and (ordered := _in_order(after := before.play(move, rules))) not in seen:
                    seen.add(ordered)
                    if commits:
                        yield (*line, move), after
                    else:
                        front.append(((*line, move), after))


def _commits(table: Table, move: Move) -> bool:
    """No card comes back from a foundation, or onto a card that it does not fit."""
    lower = table.beneath(move.card)
    return move.place == FOUNDATION or (lower is not None and not move.card.fits_on(lower))


def _in_order(table: Table) -> Table:
    return Table(tuple(sorted(table.columns)), table.cells, table.foundations)


def _is_safe(table: Table, card: Card) -> bool:
    """As the kernel has it: all that it could hold can be built instead, with all that those could hold."""
    others = [Card(table.height(suit), suit) for suit in Suit if suit != card.suit]
    opposite, fellow = (min(top.rank for top in others if (top.is_red == card.is_red) == alike) for alike in (0, 1))
    return card.rank <= 2 or opposite >= card.rank - 1 or (opposite >= card.rank - 2 and fellow >= card.rank - 3)


def _explained(table: Table, line: Line) -> Advice:
    card, number = line[0].card, table.column_of(line[0].card)
    if line[0].place == FOUNDATION:
        return Advice(Reason.BUILDS, line)
    if number is None:
        return Advice(Reason.EMPTIES_CELL, line)
    covered = table.columns[number][: table.columns[number].index(card)]
    if not covered:
        return Advice(Reason.EMPTIES_COLUMN, line)
    wanted = [lower for lower in covered if lower.rank == table.height(lower.suit) + 1]
    if wanted and wanted[-1] != covered[-1]:
        return Advice(Reason.DIGS, line, wanted[-1])
    return Advice(Reason.FREES, line, covered[-1])

"""How a game ends without its last moves: a win that is certain, or a look under the columns."""

from dataclasses import replace
from itertools import pairwise

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.steps.clues import Clues
from kabal.rules import Card, Rule
from kabal.rules.cards import KING
from kabal.rules.klondike import Column, Rules, Table
from kabal.rules.klondike.outlook import advances, through_stock

_SURELY_A_CARD = 7.0  # nats


def is_certain(table: Table, rules: Rules) -> bool:
    """Whether every column card is face up, and building whatever fits wins."""
    if any(down or not all(up) for down, up in table.columns) or table.fouls(rules) or rules.build == "up":
        return False
    may_hide_cards = any(down is None and up and up[0] and up[0].rank != KING for down, up in table.columns)
    if rules.draw == 1 and rules.passes is None:
        return not may_hide_cards
    rules = replace(rules, table_first=False)
    while not table.is_won:
        for _, later in through_stock(table, rules):
            if move := next((move for move in later.card_moves(rules) if move.column is None), None):
                table = later.force(move, rules)
                break
        else:
            return False
    return True


def seems_lost(belief: Belief, rules: Rules) -> bool:
    """Whether the stock has been gone through, and none of the cards that were seen can get anywhere."""
    if not belief.talon.has_been_through:
        return False
    table = replace(belief.table, stock=belief.talon.best.rest)
    builds = any(move.column is None for move in table.card_moves(rules))
    return not builds and not any(way[-1].card for way in advances(table, rules))


def turned_up(clues: Clues, table: Table, is_lost: bool) -> tuple[Table, tuple[Card, ...]] | None:
    """Cards from under the columns show, though what lay on them has not been played."""
    belief, shown = clues.memory.belief, list[Card]()
    for number, (view, (down, up)) in enumerate(zip(clues.scene.columns, belief.columns, strict=True)):
        names = [face.names[0] for face in view.faces if face.weight > _SURELY_A_CARD and face.names]
        new = [name for name in names if name not in belief.known or name in (down or ())]
        if down == () or not new or not any(up) or not view.touch:
            continue
        beneath = names[: len(new)] == new and up[0] in names
        elsewhere = (match for match in clues.scene.matches(belief) if match.view is not view)
        played = any(up[0] in match.face.names for match in elsewhere)
        run = [*new, up[0]]
        if len(new) > 1 and all(a and b and b.fits_on(a, clues.record.rules.build) for a, b in pairwise(run)):
            continue  # a run that was built in haste
        if not beneath and (played or not is_lost or (len(new) == 1 and up[0] in names)):
            continue
        shown += new
        if down and len(new) == len(down) and beneath:
            table = table.with_column(number, Column(tuple(new), table.columns[number].up))
    peeked = sum(bool(entry.foul and entry.foul.rule == Rule.PEEK) for entry in clues.record.played[-1:])
    return (table, tuple(shown)) if shown and len(shown) + is_lost + peeked > 1 else None

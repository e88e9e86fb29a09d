import json
import random

import pytest
from hypothesis import given, settings, strategies

from kabal.rules import DECK, Card, Suit
from kabal.rules.freecell import STANDARD, FreeCellRules, Table
from kabal.rules.freecell.deals import numbered
from kabal.solver.freecell.advice import Reason
from kabal.solver.freecell.exact import Solver, solve
from kabal.solver.freecell.hints import advise
from tests.support import SHARED, seeds


def wins(table, moves, rules=STANDARD):
    for move in moves:
        table = table.play(move, rules)
    return table.is_won


def crowded(seed):
    """Few enough cards to search by the plain rules, in full columns, so that many such tables are lost."""
    chance = random.Random(seed)
    heights = [chance.randint(3, 7) for _ in Suit]
    tops = tuple(map(Card, heights, Suit))
    loose = [card for card in DECK if card.rank > heights[list(Suit).index(card.suit)]]
    loose.sort(key=lambda card: card.rank + chance.gauss(0, 3.5))
    return Table(Table.deal(loose).columns, (), tops)


def plainly_winnable(table, rules, most=1500):
    """By every legal move, with no shortcut. None if there are too many positions."""
    seen, todo = set(), [table]
    while todo and len(seen) < most:
        if (table := todo.pop()).is_won:
            return True
        for after in (table.play(move, rules) for move in sorted(table.moves(rules), key=lambda move: move.place)):
            if (key := (frozenset(after.columns), after.cells)) not in seen:
                seen.add(key)
                todo.append(after)
    return None if todo else False


def test_the_kernel_agrees_with_the_plain_rules():
    verdicts = []
    for seed in range(160):
        table, rules = crowded(seed), FreeCellRules(cells=seed % 2)
        if (plain := plainly_winnable(table, rules)) is not None:
            verdicts.append(plain)
            assert solve(table, rules).winnable == plain
    assert verdicts.count(True) > 15 < verdicts.count(False)


@given(seeds, strategies.integers(2, 4))
def test_a_win_replays_by_the_plain_rules(seed, cells):
    rules = FreeCellRules(cells=cells)
    solved = [(deal, solve(deal, rules, max_nodes=3000)) for deal in map(numbered, range(seed + 1, seed + 9))]
    assert any(found.winnable for _, found in solved)
    assert all(wins(deal, found.moves, rules) == bool(found.winnable) for deal, found in solved)


def test_deal_11982_is_lost_and_a_search_that_runs_out_gives_no_verdict():
    deal = numbered(11982)
    assert solve(deal).winnable is False and advise(deal).reason == Reason.LOST
    assert solve(deal, max_nodes=100).winnable is solve(deal, deadline=0).winnable is None
    assert Solver(1 << 8).solve(deal, STANDARD).winnable is None
    assert solve(numbered(1)) == solve(numbered(1))


@pytest.mark.skipif(not SHARED.exists(), reason="the reference verdicts are not here")
def test_the_reference_verdicts():
    rows = map(json.loads, (SHARED / "deals" / "games.jsonl").read_text().splitlines())
    known = {row["deal"]: row["winnable"] for row in rows if row["game"] == "freecell" and row["winnable"] is not None}
    found = {deal: solve(numbered(deal), FreeCellRules(cells=1), max_nodes=20_000).winnable for deal in known}
    assert sum(found[deal] == known[deal] for deal in known) > 200
    assert [deal for deal in known if found[deal] not in (None, known[deal])] == []


@settings(max_examples=5)
@given(seeds, strategies.integers(3, 4))
def test_hints_asked_afresh_win_without_a_circle_and_give_true_reasons(seed, cells):
    rules, seen = FreeCellRules(cells=cells), set()
    table = next(deal for deal in map(numbered, range(seed + 1, seed + 99)) if solve(deal, rules).winnable)
    while (advice := advise(table, rules)).line:
        assert table not in seen
        seen.add(table)
        before, table = table, table.play(advice.line[0], rules)
        tops = [column[-1] for column in table.columns if column]
        assert {
            Reason.FREES: advice.goal in tops,
            Reason.DIGS: advice.goal and advice.goal.rank == table.height(advice.goal.suit) + 1,
            Reason.EMPTIES_CELL: len(table.cells) < len(before.cells),
            Reason.EMPTIES_COLUMN: table.columns.count(()) > before.columns.count(()),
        }.get(advice.reason, table.foundations != before.foundations)
    assert table.is_won and len(seen) < 130

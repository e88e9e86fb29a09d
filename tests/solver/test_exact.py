import json
import random

import pytest
from hypothesis import given, settings

from benchmarks.deals import numbered
from kabal.rules import DECK, Card, Suit
from kabal.rules.klondike import Column, Rules, Table
from kabal.solver.klondike.encoding import Shortcut, encode
from kabal.solver.klondike.exact import Solver
from kabal.solver.klondike.routes import Routes
from kabal.solver.klondike.spelling import spell
from tests.support import SHARED, random_game, seeds, settings_of_play

pytestmark = pytest.mark.usefixtures("kernel")


def late_table(seed, fouled=False):
    """The top ranks of a deck, crowded so that many deals are lost."""
    chance = random.Random(seed)
    built = chance.choice([7, 8, 8, 9])
    loose = chance.sample([card for card in DECK if card.rank > built], 52 - 4 * built)
    talon = [loose.pop() for _ in range(chance.randint(2, 7))]
    piles = [[] for _ in range(7)]
    for number, card in enumerate(loose):
        piles[number if number < chance.choice([5, 7, 7]) else chance.randrange(2)].append(card)
    shown = [min(len(pile), chance.choice([1, 3]) if fouled else 1) for pile in piles]
    columns = tuple(Column(tuple(p[: len(p) - n]), tuple(p[len(p) - n :])) for p, n in zip(piles, shown, strict=True))
    mark = chance.randint(0, len(talon))
    return Table(columns, tuple(Card(built, suit) for suit in Suit), tuple(talon[:mark]), tuple(talon[mark:]))


def replays(table, moves, rules):
    for move in moves:
        table = table.play(move, rules)
    return table.is_won


def plain_moves(table, rules):
    """The kernel tries one empty column, and never a king that would only change columns."""
    empty = [n for n, column in enumerate(table.columns) if not column.up]
    standing = {column.up[0] for column in table.columns if column.up and not column.down}
    moves = table.moves(rules)
    return [m for m in moves if m.column not in empty or (m.column == empty[0] and m.card not in standing)]


def count_plain(table, rules, depth):
    return sum(count_plain(table.play(m, rules), rules, depth - 1) for m in plain_moves(table, rules)) if depth else 1


def count_kernel(routes, at, depth):
    return sum(count_kernel(routes, step.after, depth - 1) for step in routes.steps(at)) if depth else 1


@settings(max_examples=30)
@given(seeds, settings_of_play)
def test_the_kernel_counts_the_same_moves_as_the_plain_rules(seed, rules):
    for table in (list(random_game(seed, rules, 20 + seed % 150))[-1], late_table(seed), late_table(seed, fouled=True)):
        game, at = encode(table, rules, allowed=())
        routes = Routes(game)
        counts = {spell(table, rules, [s])[0][0]: count_kernel(routes, s.after, 3) for s in routes.steps(at)}
        assert counts == {m: count_plain(table.play(m, rules), rules, 3) for m in plain_moves(table, rules)}


@pytest.mark.parametrize(
    "rules",
    [
        Rules(draw=draw, passes=passes, take_back=take_back, **more)
        for draw in (1, 3)
        for passes in (None, 1, 2)
        for take_back in (False, True)
        for more in ({}, {"whole_runs": True}, {"build": "up"})
    ]
    + [Rules(table_first=True), Rules(draw=3, table_first=True, take_back=True)],
    ids=lambda rules: "-".join(str(getattr(rules, name)) for name in rules.__slots__),
)
def test_no_shortcut_changes_a_verdict(rules):
    choices = [set(Shortcut), *(set(Shortcut) - {shortcut} for shortcut in Shortcut)]
    without, solvers = Solver(1 << 16, ()), [Solver(1 << 16, choice) for choice in choices]
    verdicts = []
    for seed in range(40):
        table = late_table(seed, fouled=seed % 5 == 0)
        verdicts.append(without.decide(table, rules, max_nodes=20_000).winnable)
        if verdicts[-1] is not None:
            assert {solver.decide(table, rules).winnable for solver in solvers} == {verdicts[-1]}, seed
    assert {True, False} <= set(verdicts)


@given(seeds, settings_of_play)
def test_a_win_replays_by_the_plain_rules(seed, rules):
    wins = 0
    for number in range(seed, seed + 200):
        for table in (numbered(number), late_table(number), late_table(number, fouled=True)):
            found = Solver(1 << 16).solve(table, rules, max_nodes=10_000)
            assert replays(table, found.moves, rules) == bool(found.winnable)
            wins += bool(found.winnable)
        if wins >= 3:
            return
    pytest.fail("too few wins were found to replay")


def test_a_search_is_repeatable_and_gives_no_verdict_when_it_runs_out():
    hard, rules = numbered(0), Rules(draw=3, take_back=True)
    first, second = (Solver(1 << 16).solve(numbered(23), rules, max_nodes=20_000) for _ in range(2))
    assert first.winnable and first == second
    assert Solver(1 << 16).solve(hard, rules, max_nodes=5000).winnable is None
    assert Solver(1 << 12).solve(hard, rules).winnable is None
    assert Solver(1 << 20).solve(hard, rules, seconds=0).winnable is None


@pytest.mark.skipif(not SHARED.exists(), reason="the reference verdicts are not here")
def test_the_reference_verdicts():
    rows = [json.loads(line) for line in (SHARED / "deals" / "verdicts.jsonl").read_text().splitlines()][::12]
    solver, decided = Solver(1 << 17), 0
    for row in (row for row in rows if row["winnable"] is not None):
        rules = Rules(draw=row["draw"], passes=row["passes"], take_back=row["take_back"])
        found = solver.decide(numbered(row["seed"]), rules, max_nodes=40_000).winnable
        assert found in (None, row["winnable"]), row
        decided += found is not None
    assert decided > 0.85 * len(rows)

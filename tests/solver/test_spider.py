import random

import pytest
from hypothesis import given, settings, strategies

from kabal.games import parse_table
from kabal.referee.proof import Proof
from kabal.rules import DECK, Card, Suit
from kabal.rules.spider import STANDARD, Column, SpiderRules, Table
from kabal.solver.spider.exact import solve
from kabal.solver.spider.hints import advise
from tests.support import seeds


def dealt(seed):
    return Table.deal(random.Random(seed).sample(DECK * 2, 104))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_deal_is_won_and_its_line_replays(suits):
    rules = SpiderRules(suits=suits)
    assert Proof(dealt(1), solve(dealt(1), rules, max_nodes=30_000_000).moves).wins(rules)


@settings(max_examples=20)
@given(seeds, strategies.sampled_from([1, 4]))
def test_a_table_is_called_lost_only_if_no_moves_win(seed, suits):
    chance, rules = random.Random(seed), SpiderRules(suits=suits)
    deck = chance.sample([Card(rank, suit) for suit in Suit for rank in range(1, 14)], 52)
    table = Table(tuple(Column(tuple(deck[n::10][:-1]), tuple(deck[n::10][-1:])) for n in range(10)))
    found, tables, seen = solve(table, rules, max_nodes=100_000), [table], {table}
    assert bool(found.winnable) == Proof(table, found.moves).leads_to_a_win(rules)
    for now in tables if found.winnable is False and found.nodes < 500 else ():
        assert not now.is_won
        tables += (fresh := {now.play(move, rules) for move in now.moves(rules)} - seen)
        seen |= fresh


def test_a_table_with_no_move_is_lost():
    typed = " / ".join(
        f"{n}: [{card}] {rank}{suit}"
        for n, (card, rank, suit) in enumerate(zip(DECK, "2222444466", "HDHDHDHDHD", strict=False), 1)
    )
    table = parse_table(typed, "spider")[1]
    assert solve(table).winnable is False and advise(table).reason == "stuck"


@pytest.mark.parametrize("suits", [1, 4])
def test_hints_never_come_back_to_a_table_and_do_what_their_lines_say(suits):
    table, rules, seen, promised = dealt(3), SpiderRules(suits=suits), set(), ()
    while line := advise(table, rules).line:
        assert table not in seen and promised[:1] in ((), line[:1])
        seen.add(table)
        table, promised = table.play(line[0], rules), line[1:]
    assert not table.stock and (table.is_won or suits == 4)


@settings(max_examples=10)
@given(seeds)
def test_a_hint_is_the_same_whatever_lies_hidden(seed):
    table = dealt(seed)
    other = table.as_seen().filled(table.as_seen().unseen_cards(STANDARD))
    assert advise(table) == advise(other) == advise(table.as_seen())

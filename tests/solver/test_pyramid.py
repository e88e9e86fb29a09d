import random
from dataclasses import replace
from functools import cache

from hypothesis import given, settings, strategies

from kabal.referee.proof import Proof
from kabal.rules import DECK
from kabal.rules.pyramid import STANDARD, PyramidRules, Table
from kabal.solver.pyramid.exact import solve
from kabal.solver.pyramid.hints import advise
from tests.support import seeds


def dealt(seed, rules=STANDARD):
    return Table.deal(random.Random(seed).sample(DECK, 52), rules)


def as_seen(table):
    return replace(table, stock=(None,) * len(table.stock)) if table.pass_number == 1 else table


@settings(max_examples=25)
@given(seeds, strategies.integers(1, 3), strategies.booleans())
def test_a_small_table_is_decided_as_by_trying_every_move(seed, passes, clear_all):
    rules, chance = PyramidRules(passes=passes, clear_all=clear_all), random.Random(seed)
    low = chance.sample([card for card in DECK if card.rank < 4], 6)
    deck = chance.sample([*low, *(card._replace(rank=13 - card.rank) for card in low)], 12)
    table = Table((*((card,) for card in deck[:6]), *[()] * 22), stock=tuple(deck[6:]), clear_all=clear_all)

    @cache
    def can_be_won(now):
        return now.is_won or any(can_be_won(now.play(move, rules)) for move in now.moves(rules))

    found = solve(table, rules)
    assert found.winnable == can_be_won(table) == Proof(table, found.moves).leads_to_a_win(rules)


@settings(max_examples=15)
@given(seeds)
def test_a_whole_deal_is_decided_and_its_line_replays(seed):
    found = solve(dealt(seed))
    assert found.winnable == Proof(dealt(seed), found.moves).wins(STANDARD)


def test_hints_that_see_no_undrawn_card_win_most_games_that_can_be_won():
    winnable, won = [table for table in map(dealt, range(8)) if solve(table).winnable], 0
    for table in winnable:
        while line := (advice := advise(as_seen(table))).line:
            table = table.play(line[0])
            assert not advice.is_certain or solve(table).winnable
        won += table.is_won
    assert won >= len(winnable) - 1 > 2

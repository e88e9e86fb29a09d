import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies

from kabal.games import parse_table
from kabal.rules import DECK, Foul, NotationError, Rule
from kabal.rules.spider import DEAL, STANDARD, Move, SpiderRules, Table
from kabal.rules.spider.notation import from_json
from tests.support import cards, seeds

SOME = "1: [2] 9H 8H 7D / 2: [1] 8S / 3: TS / 4: 7D 7D / stock: 10"
TO_THE_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def table(typed=SOME, rules=STANDARD):
    return parse_table(typed, "spider", lambda _: rules)[1]


@pytest.mark.parametrize(
    ("move", "suits", "rule"),
    [
        ("1:7D>2", 4, None),
        ("1:7D>10", 4, None),
        ("1:9H>3", 2, None),
        ("1:9H>3", 4, "run"),
        ("1:7D>3", 1, "rank"),
        ("2:7D>3", 1, "buried"),
        ("deal", 1, "empty"),
    ],
)
def test_a_move_is_legal_or_names_its_rule(move, suits, rule):
    foul = table(rules=SpiderRules(suits=1)).foul(Move.parse(move), SpiderRules(suits=suits))
    assert (foul and foul.rule) == rule


def test_of_two_alike_the_last_one_moves_and_a_freed_card_is_turned():
    some = table(rules=SpiderRules(suits=2))
    assert some.play(Move.parse("4:7D>2")).columns[3].up == cards("7D")
    assert some.play(Move.parse("2:8S>5")).columns[1] == ((), (None,))


@pytest.mark.parametrize(
    ("ace", "suits", "is_off"), [("AS", 4, True), ("AC", 4, False), ("AC", 2, True), ("AH", 1, True)]
)
def test_a_complete_run_is_taken_off(ace, suits, is_off):
    after = table(f"1: {TO_THE_TWO} / 2: {ace}").play(Move.parse(f"2:{ace}>1"), SpiderRules(suits=suits))
    assert after.is_won == is_off


def test_a_row_may_be_dealt_over_gaps_where_too_few_cards_are_left():
    assert not table("1: KS QS / stock: 10").foul(DEAL)


@pytest.mark.parametrize("typed", ["1: KS KS KS", "11: KS", "1: KS / stock: 15", "1: [90] KS / stock: 50"])
def test_an_impossible_table_is_refused(typed):
    with pytest.raises(NotationError):
        table(typed)


def test_a_mixed_run_is_allowed_by_playing_with_fewer_suits():
    assert STANDARD.allowing(Foul(Rule.RUN, cards("7D 8H"))).suits == 2
    assert STANDARD.allowing(Foul(Rule.RUN, cards("7D 8S"))).suits == 1
    assert STANDARD.allowing(Foul(Rule.RUN, cards("7D 9D"))) is None


@settings(max_examples=15)
@given(seeds, strategies.sampled_from([1, 2, 4]))
def test_no_card_is_lost_and_every_table_and_move_is_read_back(seed, suits):
    chance, rules = random.Random(seed), SpiderRules(suits=suits)
    now = Table.deal(chance.sample(DECK * 2, 104))
    assert now.is_dealt
    for _ in range(60):
        assert Counter((*now.loose_cards(), *now.removed)) == Counter(DECK * 2) and from_json(now.to_json()) == now
        assert all(Move.parse(str(move)) == move and not now.foul(move, rules) for move in now.moves(rules))
        if moves := list(now.moves(rules)):
            now = now.play(chance.choice(moves), rules)


@pytest.mark.parametrize(("in_columns", "stock"), [(54, 50), (38, 40), (15, 50), (26, 0), (2, 0)])
def test_a_stock_that_is_not_given_is_what_makes_whole_runs(in_columns, stock):
    assert len(table(f"1: [{in_columns - 1}] KS").stock) == stock

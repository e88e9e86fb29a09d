from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings

from benchmarks.deals import follow_hints, numbered
from kabal.rules.klondike import STANDARD, Rules
from kabal.rules.klondike.outlook import uncovers
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike import Note, Reason, advise, heuristic
from kabal.solver.klondike.exact import Solver
from tests.support import random_game, seeds, settings_of_play

pytestmark = pytest.mark.usefixtures("kernel")
THREE = Rules(draw=3, take_back=True)


def hasty(rules):
    return lambda table: advise(table, rules, seconds=0)


@settings(max_examples=16)
@given(seeds, settings_of_play)
def test_hints_are_legal_never_circle_and_say_only_what_is_true(seed, rules):
    game = list(follow_hints(numbered(seed), rules, hasty(rules)))
    won = game[-1][0].is_won
    assert won or game[-1][1].reason == Reason.STUCK
    for table, advice in game:
        assert (Note.LOST if won else Note.CERTAIN) not in advice.notes
        assert advice.reason != Reason.UNCOVERS or uncovers(table, advice.move)
        for move in advice.line:
            table = table.play(move, rules)
    if lost := next((table for table, advice in game if Note.LOST in advice.notes), None):
        assert not Solver(1 << 16).decide(lost, rules, max_nodes=20_000).winnable


def test_hints_with_full_thought_never_circle_and_depend_on_the_table_alone():
    game = list(follow_hints(numbered(2), THREE, lambda table: advise(table, THREE)))
    again = follow_hints(numbered(2), THREE, lambda table: advise(table, THREE))
    assert list(islice(again, 40)) == game[:40]


def test_hints_win_more_than_rules_of_thumb():
    def wins(ask):
        return sum(list(follow_hints(numbered(seed), THREE, ask))[-1][0].is_won for seed in range(12))

    assert wins(hasty(THREE)) >= wins(lambda table: heuristic.advise(table, THREE)) + 2


@settings(max_examples=5)
@given(seeds)
def test_face_down_cards_make_no_difference(seed):
    for table in list(random_game(seed, STANDARD))[::20]:
        turned_round = tuple(column._replace(down=column.down[::-1]) for column in table.columns)
        assert advise(table) == advise(replace(table, columns=turned_round))


def test_a_certain_win_a_certain_loss_and_being_stuck_are_told_apart():
    certain = advise(from_text("1: [1] JS / 2: QH / 3: [1] KH / 4: KD / 5: KC / 6: KS / f: 9S JH QD QC / s: 0"))
    knot = "1: [3] JS / 2: KS / 3: KH / 4: KD / 6: QS / f: 9S JH JD {} / s: 0"
    lost, stuck = advise(from_text(knot.format("QC / 5: KC"))), advise(from_text(knot.format("KC")))
    assert (certain.notes, certain.chance) == ((Note.CERTAIN,), 1)
    assert (str(lost.move), lost.notes, lost.chance) == ("KC>F", (Note.LOST,), 0)
    assert (stuck.move, stuck.reason, stuck.chance) == (None, Reason.STUCK, 0)


def test_a_photo_says_what_was_assumed_and_uncovers_rather_than_draws():
    photo = from_text("1: 9S / 2: [?] 8H / 3: [?] 2D / 4: [?] 5S / 5: [?] 5C / 6: [?] JD / 7: [?] KD / w: 3H")
    advice = advise(photo)
    assert (str(advice.move), advice.notes) == ("8H>1", (Note.ASSUMED_COUNTS, Note.ASSUMED_STOCK))
    assert 0.2 < advice.chance < 0.95
    miscounted = from_text("1: 9S / 2: [1] 8H / 3: [2] 2D / 4: [2] 5S / 5: [4] 5C / 6: [5] JD / 7: [6] KD / s: +")
    assert advise(miscounted).notes == advice.notes


def test_the_stock_is_looked_through_first_only_where_that_is_free():
    deal = from_text("1: 9S / 2: [1] 8H / 3: [2] 2D / 4: [3] 5S / 5: [4] 5C / 6: [5] JD / 7: [6] KD / w: 3C / s: 23")
    assert advise(deal).reason == Reason.LOOK_FIRST
    assert advise(deal, Rules(passes=1)).reason == Reason.UNCOVERS


@pytest.mark.parametrize("ask", [advise, heuristic.advise])
def test_a_king_on_an_uncounted_column_does_not_go_to_and_fro(ask):
    rest = "3: [?] 5D / 4: [?] 3H / 5: [?] 9S / 6: [?] 9C / 7: [?] 5H / f: 2C 2S / w: JD / s: +"
    assert str(ask(from_text(f"2: [?] KH / {rest}")).move) == "KH>1"
    assert str(ask(from_text(f"1: [?] KH / {rest}")).move) == "draw"

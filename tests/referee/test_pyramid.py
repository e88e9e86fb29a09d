"""Pyramid, from the deal to the verdict."""

from contextlib import closing
from dataclasses import replace
from itertools import count, takewhile

import pytest
from hypothesis import given, settings

from benchmarks.simulated import simulate
from kabal.rules.pyramid import PyramidRules
from kabal.storage.games import open_game
from kabal.wording import Words
from tests.referee.playing import AtTheTable, without
from tests.support import cards, seeds
from training.games.evening import Wishes
from training.games.plain.demos import DEALS
from training.games.plain.pyramid import PAIRS
from training.games.sightings import Errors, naming

FIRST = f"game: pyramid / {DEALS['pyramid']}"


def removals(said):
    return [word for word in said if word not in ("draw", "redeal")]


@pytest.mark.parametrize("film", [True, False])
def test_a_whole_game_is_followed_and_verified(film):
    table = AtTheTable(FIRST, film=film)
    moves = removals(map(str, table.player.plan()))
    assert removals(table.first + table.play_out()) == ["table", *moves, "won"]
    proof = table.events[-1].proof
    assert table.verdict == "verified" and proof.deal.stock[0] == cards("2H")[0] and proof.deal.stock[-1] is None


@pytest.mark.parametrize(
    ("moves", "foul"),
    [(["4H+TS"], "sum 4H TS"), (["KS>F", "6S+7H"], "buried 6S 4H"), (["draw", "2H+TS"], "sum 2H TS")],
)
def test_a_slip_is_called_and_mended(moves, foul):
    table = AtTheTable(FIRST)
    assert [word for move in moves[:-1] for word in table.play(move)] == moves[:-1]
    back = table.mark()
    assert table.play(moves[-1], seconds=8) == [f"foul {foul}"] and table.verdict == "broken"
    assert back() == ["mended"] and table.verdict == "unfinished"


def test_a_wrong_pair_that_is_half_put_right_leaves_a_foul_until_the_other_partner_goes():
    table = AtTheTable(FIRST)
    assert table.play("4H+TS", seconds=8) == ["foul sum 4H TS"]
    assert table.play("9C>F", seconds=12) == ["mended", "4H+9C", "foul sum TS"] and table.verdict == "broken"
    assert table.play("3D>F", seconds=12) == ["mended", "3D+TS"] and table.verdict == "unfinished"


def test_in_photos_a_wrong_pair_is_asked_about_until_it_is_put_back():
    table = AtTheTable(FIRST, film=False)
    back = table.mark()
    assert table.play("4H+TS")[0] == "question sum 4H TS" and back()[-1] == "mended"
    assert not table.game.record.open_questions and table.game.record.table.is_dealt


@pytest.mark.parametrize(
    ("half", "pair", "said"),
    [("4H>F", "4H+9C", ["undo 3S+TS"]), ("TS>F", "3D+TS", ["undo 3S+TS", "undo 4H+9H", "mended", "question sum TS"])],
)
def test_in_photos_a_wrong_pair_may_be_put_right_by_halves(half, pair, said):
    table = AtTheTable(FIRST, film=False)
    back = table.mark()
    assert table.play("4H+TS")[0] == "question sum 4H TS"
    assert back(half) == said and table.game.record.open_questions
    assert back(pair)[-1] == pair and table.play_out()[-1] == "won" and table.verdict == "verified"


def test_in_photos_a_card_has_gone_alone_if_the_turned_card_and_the_waste_lie_as_before():
    table = AtTheTable(FIRST, film=False, is_laid=False)
    table.sit_down(FIRST, seed=5)
    table.player.lay_out()
    said = table.look() + [word for move in ("4H+9C", "draw", "draw", "draw") for word in table.play(move)]
    assert removals(said) == ["table", "4H+9C"]
    assert table.play("JD>F")[0] == "question sum JD"


@pytest.mark.parametrize("partners", [("9C", "3D"), ("3D", "9C")])
def test_in_photos_a_wrong_pair_may_be_put_right_by_taking_both_partners(partners):
    table = AtTheTable(FIRST, film=False)
    assert table.play("4H+TS")[0] == "question sum 4H TS"
    said = [word for card in partners for word in table.play(f"{card}>F")]
    assert {"4H+9C", "3D+TS", "mended"} <= set(said) and "draw" not in said
    assert table.play_out()[-1] == "won" and table.verdict == "verified"


def test_in_photos_a_card_that_goes_while_its_partner_lies_ready_is_asked_about():
    table = AtTheTable(FIRST, film=False)
    assert removals(table.play("4H+9C") + table.play("draw")) == ["4H+9C"]
    assert table.play("JD>F")[0] == "question sum JD"


def test_a_suit_that_is_only_guessed_is_not_spoken():
    table = AtTheTable(FIRST, film=False, saving=True)
    table.play("draw")
    table.play("draw", "6D+7H")
    with closing(table.game.file):
        saved = open_game(table.game.path).record.events[-2:]
    assert list(map(Words("en", table.rules).event, saved)) == [
        "Drew from the stock.",
        "The 7 of hearts was removed, with a card from the stock that I did not see.",
    ]


def test_a_wrong_pair_is_not_excused_by_a_back_that_passes_for_its_partner():
    table, looks, (jack, queen) = AtTheTable(FIRST), count(), cards("JC QC")
    assert table.play("4H+9C") + table.play("draw") == ["4H+9C", "draw"]

    def reads(spread):
        heap = max((card for card in spread.cards if not card.face_up), key=lambda card: card.centre[0])
        others = [card for card in spread.cards if card.face_up or abs(card.centre[0] - heap.centre[0]) > 1]
        misread = replace(heap, face_up=True, chances=naming(jack.number, 0.6, rival=queen.number))
        return replace(spread, cards=[*others, misread]) if next(looks) == 1 else spread

    table.reads = reads
    assert "foul sum 2H TS" in table.play("2H+TS", seconds=1) + table.play("draw", seconds=8)


def test_a_pass_too_many_is_called():
    table = AtTheTable(FIRST, PyramidRules(passes=1))
    assert {word for _ in range(24) for word in table.play("draw", seconds=1)} == {"draw"}
    assert table.play("redeal", "draw", "draw")[0] == "foul passes"


def test_a_card_that_is_held_is_nothing_and_a_pair_may_go_one_by_one():
    table = AtTheTable(FIRST)
    first, second = cards("4H 9C")
    table.top.lift(first, through=first)
    assert table.look() == []
    table.top.lift(second, through=second)
    assert table.look() == ["4H+9C"]


def test_a_card_that_is_drawn_and_paired_unseen_keeps_the_game_verified():
    table = AtTheTable(FIRST)
    assert table.play("draw") == ["draw"]
    said = table.play("draw", "6D+7H", seconds=8)
    assert next(word for word in said if "+" in word).endswith("+7H")
    assert table.play_out()[-1] == "won" and table.verdict == "verified"


@pytest.mark.parametrize(("undo", "said"), [(True, "undo 4H+9C"), (False, "foul undo 4H")])
def test_a_pair_that_is_put_back(undo, said):
    table = AtTheTable(FIRST, PyramidRules(undo=undo))
    back = table.mark()
    assert table.play("4H+9C") + back() == ["4H+9C", said]
    assert table.play("4H+9C") == ["4H+9C" if undo else "mended"]


def test_a_covered_card_that_is_overlooked_at_the_deal_costs_nothing():
    table = AtTheTable(FIRST, reads=without(*cards("9D")))
    table.reads = without()
    assert table.play_out()[-1] == "won" and table.verdict == "verified"


def test_a_card_that_is_there_twice_is_never_verified():
    table = AtTheTable(FIRST, is_laid=False)
    table.top.misprints[cards("9D")[0]] = cards("9S")[0]
    table.player.lay_out()
    said = table.look() + table.play_out()
    assert said[:2] == ["table", "question duplicate 9S"] and table.verdict in ("broken", "finished")


def test_an_eighth_row_is_called_and_mended():
    table = AtTheTable(FIRST, is_laid=False)
    bare = dict(table.top.piles)
    table.player.misdealt()
    table.player.lay_out()
    assert table.look() == ["table", "foul deal"]
    table.player.is_misdealing, table.top.piles = False, bare
    table.player.lay_out(last=6)
    assert table.look() == ["mended"] and table.play_out()[-1] == "won" and table.verdict == "verified"


def test_a_game_goes_on_after_a_crash():
    table = AtTheTable(FIRST, saving=True)
    for move in table.player.plan()[:10]:
        table.play(move)
    table.restart()
    assert table.look() == [] and table.play_out()[-1] == "won" and table.verdict == "verified"


@settings(max_examples=6)
@given(seeds)
def test_no_honest_evening_is_accused(seed):
    counts = simulate(seed, Wishes("pyramid", games=1, slips=[]), Errors()).score.counts
    assert counts["moves"] and not counts["false fouls"]


@settings(max_examples=6)
@given(seeds)
def test_no_slip_that_stands_is_verified(seed):
    counts = simulate(seed, Wishes("pyramid", games=1, slips=["wrong_sum", "covered_card"], mend=False)).score.counts
    assert counts["standing"] and not counts["standing verified"]


@pytest.mark.parametrize("seed", [222, 223])
def test_a_wrong_pair_is_not_taken_for_two_right_ones_with_drawn_cards(seed):
    wishes = Wishes("pyramid", games=1, slips=["wrong_sum"], mend=False, late_start=False)
    counts = simulate(seed, wishes).score.counts
    assert counts["standing"] and not counts["standing verified"]


def test_a_pair_that_is_laid_on_the_heap_one_card_at_a_time_is_no_twin():
    assert not simulate(1057, Wishes("pyramid", games=1)).score.counts["needless questions"]


def test_a_wrong_pair_is_called_though_the_next_card_is_drawn_at_once():
    table = AtTheTable(FIRST)
    said = table.play("draw") + table.play("2H+TS", seconds=1) + table.play("draw", seconds=1.5)
    assert "foul sum 2H TS" in said


def test_a_foul_that_would_have_won_can_be_mended():
    counts = simulate(60118, Wishes("pyramid")).score.counts
    assert counts["mended won"] == counts["mended won verified"] > 0


@pytest.mark.parametrize("is_dug_out", [False, True])
def test_a_covered_king_that_does_not_show_is_asked_about_only_if_it_is_not_there(is_dug_out):
    table = AtTheTable(FIRST)
    king = next(card for (card,) in table.player.table.places[:21] if card.rank == 13)
    if is_dug_out:
        table.top.lift(king, through=king)
    table.reads = without(king)
    assert table.play("4H+9C") == ["4H+9C"]
    table.reads, said = without(), []
    for move in takewhile(lambda move: king not in move.cards, table.player.plan()):
        said += table.play(move, seconds=1.5)
    assert (f"question buried {king}" in said + table.look(8)) == is_dug_out


@pytest.mark.parametrize("seed", [60024, 60035, 60138, 60148])
def test_a_card_that_went_with_a_drawn_one_is_not_asked_about_when_play_has_gone_on(seed):
    assert not simulate(seed, Wishes("pyramid")).score.counts["needless questions"]


@pytest.mark.parametrize("seed", [60107, 70044, 70126, 80150])
def test_a_game_that_is_given_up_and_swept_up_is_not_won(seed):
    assert not simulate(seed, Wishes("pyramid")).score.counts["unwon games called won"]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(60116, id="only the stock and the waste are left, and two cards seem to change places"),
        pytest.param(60154, id="the last two pairs go at once, and leave nothing to see"),
        pytest.param(60147, id="an overlooked king is uncovered and laid on the heap in one go"),
        pytest.param(60008, id="the heap of pairs lies where the turned card did"),
        pytest.param(60022, id="a card that was supposed to have gone turns up"),
    ],
)
def test_an_honest_game_is_neither_asked_about_nor_left_unverified_though(seed):
    counts = simulate(seed, Wishes("pyramid")).score.counts
    assert counts["honest won"] == counts["honest won verified"] and not counts["needless questions"]


def test_a_covered_card_that_stops_showing_while_nothing_moves_has_not_been_dug_out():
    table, looks = AtTheTable(FIRST), count()
    table.play("draw")
    hidden = next(card for (card,) in table.player.table.places[15:21] if card.rank == 6)
    table.reads = lambda spread: without(hidden)(spread) if next(looks) else spread
    said = table.play("draw", "6D+7H", seconds=1) + table.play("draw", seconds=8)
    assert not [word for word in said if word.startswith(("question", "foul"))]


@pytest.mark.parametrize("film", [True, False])
def test_sweeping_up_with_one_card_left_is_neither_a_foul_nor_a_win(film):
    table = AtTheTable(FIRST, PyramidRules(passes=1), film=film)
    for move in takewhile(lambda move: table.player.table.force(move).cards_left, table.player.plan()):
        table.play(move, seconds=1.5)
    assert table.play("draw") + table.play("draw") == ["draw"] * 2  # past the last card's partner
    while table.player.table.stock:
        table.play("draw", seconds=1.5)
    table.top.piles = {name: replace(pile, cards=()) for name, pile in table.top.piles.items()}
    assert table.look(12) + table.look(12) == [] and table.verdict == "unfinished"


def test_a_pair_is_laid_on_the_heap_while_a_hand_hides_the_turned_card():
    table = AtTheTable(FIRST)
    table.play("draw")
    table.top.put(PAIRS, table.top.lift(*cards("4H"), through=cards("4H")[0]))
    turned = next(pile for pile in table.top.piles.values() if pile.cards == cards("2H"))
    assert table.look(1, rest=(turned.x, turned.y)) == []
    table.top.put(PAIRS, table.top.lift(*cards("9C"), through=cards("9C")[0]))
    assert table.look() == ["4H+9C"]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(80014, id="a pass that was only guessed at"),
        pytest.param(200077, id="a pass that was supposed, to fetch a partner for a card that was only held"),
        pytest.param(80121, id="a drawn card that was hard to read"),
        pytest.param(80125, id="a drawn card that was read as one further on"),
        pytest.param(200085, id="a covered card that is overlooked while half a pair is in the hand"),
        pytest.param(170054, id="a partner that was drawn unseen, whose name a misread card has"),
    ],
)
def test_nobody_is_accused_on_the_strength_of(seed):
    assert not simulate(seed, Wishes("pyramid")).score.counts["false fouls"]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(80127, id="twins that never show well at once"),
        pytest.param(80098, id="a wrong pair, though one of its cards fits one of the next"),
    ],
)
def test_a_slip_is_called_that_is(seed):
    counts = simulate(seed, Wishes("pyramid")).score.counts
    assert counts["slips"] == counts["slips called"] > 0


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(80074, id="a lone card that goes too quickly for a draw"),
        pytest.param(130056, id="a wrong pair beside a turned card that was thought to be removed"),
        pytest.param(200007, id="a twin whose only other likeness lies elsewhere"),
    ],
)
def test_a_game_is_not_verified_with(seed):
    counts = simulate(seed, Wishes("pyramid")).score.counts
    assert counts["standing won"] and not counts["standing verified"]


@pytest.mark.parametrize("is_in_doubt", [False, True])
def test_a_game_is_called_stuck_only_while_no_question_is_open(is_in_doubt):
    table = AtTheTable(FIRST, PyramidRules(passes=1), film=False)
    said = table.play("4H+TS") if is_in_doubt else []
    while moves := list(table.player.table.moves(table.rules)):
        said += table.play("draw" if table.player.table.stock else moves[0])
    assert ("stuck" in said) != is_in_doubt


def test_a_pass_that_needs_many_unseen_draws_is_no_foul():
    faults = simulate(170023, Wishes("pyramid")).score.faults
    assert not [fault for fault in faults if fault.what == "false fouls:" and fault.detail.startswith("passes")]


def test_a_pyramid_that_is_played_far_down_unseen_is_followed_again():
    table = AtTheTable(FIRST)
    moves = list(table.player.plan())
    table.play(moves[0])
    assert table.play(*moves[1:8], seconds=10) == []  # it may only be covered
    said = [word for move in moves[8:] for word in table.play(move)]
    assert said[:2] == ["gap", "table"] and said[-1] == "won" and table.verdict == "finished"


def test_twins_are_asked_about_once_and_by_their_own_name():
    table = AtTheTable(FIRST, is_laid=False)
    table.top.misprints[cards("6H")[0]] = cards("6S")[0]
    table.player.lay_out()
    said = table.look(10) + table.play_out()
    assert [word for word in said if word.startswith("question")] == ["question duplicate 6S"]
    record = table.game.record
    assert {one.foul.cards for one in (*record.open_questions, *record.standing)} == {cards("6S")}

"""Spider, from the deal to the verdict."""

from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest
from hypothesis import given, settings

from benchmarks.simulated import simulate
from kabal.game import Game, Look
from kabal.rules.spider import SpiderRules
from kabal.vision.observation import COLUMN, Role, Spot
from kabal.vision.tracking.settling import Glimpse
from kabal.wording import Words
from tests.referee.playing import AtTheTable, without
from tests.referee.watching import short
from tests.support import cards, seeds
from training.games.evening import Wishes
from training.games.plain.demos import DEALS
from training.games.sightings import Errors, naming
from training.games.tabletop import STOCK

FIRST = f"game: spider / {DEALS['spider']}"
LATE = (
    "game: spider / 1: [5C 3H] 9H 8H 7D / 2: [4C 9C] 8S / 3: [2C] TS / 4: 7D 6C 4H / 5: [3C] 2D 7S 7S / 6: [AC] JH"
    " / 7: [2H 3D 4S 6D] QD 5H / 8: [4D] KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H / 9: [QC] KC AH / 10: AD"
    " / stock: 2S 3S 4S 5S 6S 9D TD JD QS KS"
)


def test_a_whole_game_is_verified_by_a_proof_with_every_card_and_every_move():
    table = AtTheTable(FIRST)
    deal, moves = table.player.table, list(map(str, table.player.plan()))
    assert table.first + table.play_out() == ["table", *moves, "won"]
    assert table.verdict == "verified" and table.events[-1].proof.deal == deal
    record = table.game.record
    told = [entry.before.gist_of(entry.move) for entry in record.played if entry.move.card]
    assert record.proof.holds(told, record.rules)
    assert not any(record.proof.holds(told[:n] + told[n + 1 :], record.rules) for n in range(0, len(told), 4))


@pytest.mark.parametrize(
    ("moves", "foul"),
    [(["1:7D>3"], "rank 7D TS"), (["1:9H>3"], "run 7D 8H")],
)
def test_a_slip_is_called_and_mended(moves, foul):
    table = AtTheTable(LATE.replace("8S /", "2S /").replace("stock: 2S", "stock: 8S"))
    assert [word for move in moves[:-1] for word in table.play(move)] == moves[:-1]
    back = table.mark()
    assert table.play(moves[-1])[0] == f"foul {foul}" and table.verdict == "broken"
    assert back() == ["mended"] and table.verdict == "unfinished"


def test_a_row_on_a_gap_is_a_foul_where_the_counts_are_known():
    table = AtTheTable(FIRST)
    for move in takewhile(lambda _: table.player.table.may_deal, table.player.plan()):
        table.play(move, seconds=1)
    assert table.play("deal")[0] == "foul empty"


@pytest.mark.parametrize("film", [True, False])
def test_a_mixed_run_is_not_excused_by_turning_a_card_down_again(film):
    table = AtTheTable(LATE.replace("9H 8H 7D", "9H 8H").replace("[4C 9C] 8S", "[4C 8S 9C] 7D"), film=film)
    assert table.play("2:7D>1") == ["2:7D>1"] and table.play("1:9H>3")[0].endswith("run 7D 8H")


@pytest.mark.parametrize("film", [True, False])
def test_a_row_that_leaves_a_column_out_is_called_and_mended(film):
    table = AtTheTable(FIRST, film=film)
    table.player.record(table.kind.parse_move("deal"))
    back = table.mark()
    table.top.lift(table.top.piles[9].cards[-1])
    assert table.look(12) == ["deal", "foul deal"] and back() == ["mended"]


@pytest.mark.parametrize("order", [range(10), range(9, -1, -1)], ids=["from the left", "from the right"])
@pytest.mark.parametrize("pauses", [[2] * 10, [20, 1, 1, 1, 1, 20, 1, 1, 3, 2]], ids=["slowly", "with pauses"])
def test_a_row_may_be_dealt_at_any_pace(order, pauses):
    table, said = AtTheTable(FIRST), []
    for number, seconds in zip(order, pauses, strict=True):
        table.top.put(number, table.top.lift(table.top.piles[STOCK].cards[-1]))
        said += table.look(seconds)
    assert said == ["deal"] and table.game.record.is_whole


def test_a_card_that_is_dug_out_and_laid_on_an_end_column_is_no_start_of_a_row():
    table = AtTheTable(LATE.replace("7D 6C 4H", "TD 6C 4H"))
    last, dug = (table.top.lift(table.top.piles[3].cards[-1]) for _ in range(2))
    table.top.put(3, last)
    table.top.put(0, dug)
    assert table.look(6)[0] == "foul buried 6C 4H"


@pytest.mark.parametrize("film", [True, False])
def test_two_dealt_cards_that_change_places_are_called_and_mended(film):
    table = AtTheTable(LATE, film=film)
    assert table.play("deal") == ["deal"]
    back = table.mark()
    assert table.swap(0, 2) == ["foul rank 4S 7D"] and table.verdict == "broken"
    assert back() == ["mended"] and table.verdict == "unfinished"


def test_half_a_row_that_is_played_on_from_is_not_let_pass():
    table = AtTheTable(LATE)
    for number in range(5):
        table.top.put(number, table.top.lift(table.top.piles[STOCK].cards[-1]))
    assert table.look(20) == []
    table.top.put(1, table.top.lift(table.top.piles[0].cards[-1]))
    assert {"foul deal", "question deal", "gap"} & set(table.look(20))


def test_miscounted_backs_never_leave_more_cards_than_the_decks_hold():
    table = AtTheTable(FIRST).game.record.table
    assert table.with_column(0, table.columns[0]._replace(down=(None,) * 9)).cards_left == 104


def test_a_mixed_run_that_had_room_is_no_foul():
    said = AtTheTable(LATE).play("1:7D>2", "1:9H>3", "2:7D>3")
    assert said == ["1:7D>2", "1:9H>3", "2:7D>3"]


@pytest.mark.parametrize(("ace", "said"), [("9:AH", []), ("10:AD", ["foul foundation AD 2H"])])
def test_only_a_run_in_one_suit_is_taken_off(ace, said):
    table = AtTheTable(LATE)
    assert table.play(f"{ace}>8") == [f"{ace}>8"]
    if said:
        table.top.lift(table.top.piles[7].cards[-13])
    assert table.look(8) == said and len(table.game.record.table.removed) == 13


def test_a_card_that_is_turned_under_others_is_a_peek_unless_they_had_somewhere_to_go():
    table = AtTheTable(FIRST)
    assert table.play("6:QC>2") == ["6:QC>2"]
    back = table.mark()
    table.top.tidy(0, down=4)
    assert table.look() + back() == ["foul peek 9D", "mended"]
    table = AtTheTable(LATE.replace("3: [2C] TS", "3: [2C] 9D").replace("6S 9D", "6S TS"))
    assert table.play("2:8S>3", "3:8S>2") == ["2:8S>3", "3:8S>2"]


def test_of_two_alike_in_a_row_one_moves_and_one_is_corrected():
    table = AtTheTable(LATE)
    assert table.play("5:7S>2") == ["5:7S>2"]
    table.game.name(Spot(Role(COLUMN, 1), 1), *cards("7S 7C"))
    assert [column.up[-1] for column in table.game.record.table.columns[1:5:3]] == list(cards("7C 7S"))


def test_a_row_and_a_move_in_one_go():
    assert AtTheTable(LATE).play("deal", "1:2S>2") == ["deal", "1:2S>2"]


def test_a_freed_card_that_is_left_unturned_gets_a_reminder():
    table = AtTheTable(LATE)
    table.top.put(5, table.top.lift(table.top.piles[2].cards[-1]))
    assert table.look(9) == ["3:TS>6", "reminder"]


def test_a_deal_of_nine_columns_is_called():
    table = AtTheTable(FIRST, is_laid=False)
    table.player.table = table.player.misdealt()
    table.player.lay_out()
    assert table.look(7) == ["table", "foul deal"]


def test_a_game_goes_on_after_a_crash():
    table = AtTheTable(FIRST, SpiderRules(suits=2), saving=True)
    for move in table.player.plan()[:30]:
        table.play(move)
    table.restart()
    assert table.look() == [] and table.play_out()[-1] == "won" and table.verdict == "verified"


@settings(max_examples=2)
@given(seeds)
def test_no_tidy_evening_is_accused(seed):
    counts = simulate(seed, Wishes("spider", habits=0, games=1, slips=[]), Errors()).score.counts
    assert counts["moves"] and not counts["false fouls"]


@settings(max_examples=2)
@given(seeds)
def test_no_slip_that_stands_is_verified(seed):
    counts = simulate(seed, Wishes("spider", games=1, slips=["rank"], mend=False)).score.counts
    assert counts["standing"] and not counts["standing verified"]


def test_a_card_whose_rank_was_misread_is_followed_when_it_moves():
    def misreading(spread):
        ace, nine = (card.number for card in cards("AD 9S"))
        read = [replace(c, chances=naming(nine, 0.9999)) if c.likeliest == ace else c for c in spread.cards]
        return replace(spread, cards=read)

    table = AtTheTable(LATE, reads=misreading)
    table.reads = lambda spread: spread
    assert table.play("10:AD>8")[-1] == "10:AD>8"


def test_a_deal_in_which_two_columns_show_no_backs_is_followed_from_the_start():
    counts = simulate(1021, Wishes("spider")).score.counts
    assert counts["honest won verified"] == counts["honest won"] > 0


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(60021, id="its last row is dealt slowly onto squared backs"),
        pytest.param(60025, id="a card is turned and played at once, onto a column with one overlooked"),
        pytest.param(60003, id="a whole run lies beside one that lacks only its king"),
        pytest.param(60009, id="a dealt ace completes a run that is left lying"),
        pytest.param(60034, id="a card's last reading is its worst"),
        pytest.param(60020, id="print is read as a card, just above one that is dealt"),
        pytest.param(60057, id="the card that is turned looks like the one that left"),
        pytest.param(60121, id="a card is turned and played at once, beside a column that is left unturned"),
        pytest.param(60013, id="a card is played before the row that it came with has shown"),
        pytest.param(70011, id="a card's rank is first read as its runner-up"),
        pytest.param(70014, id="print is read as a card in a whole run that is left lying"),
        pytest.param(70040, id="a card that was turned and played at once is put down to the wrong column"),
        pytest.param(70143, id="a column shows backs after it was thought to have none"),
        pytest.param(70048, id="a run is completed, and other cards take its place at once"),
    ],
)
def test_an_honest_win_is_verified_though(seed):
    counts = simulate(seed, Wishes("spider")).score.counts
    assert counts["honest won"] == counts["honest won verified"] > 0


def test_a_card_that_is_tried_for_under_a_second_is_no_foul_though_no_hand_shows():
    table = AtTheTable(LATE)
    back = table.mark()
    assert table.play("1:7D>3", seconds=1.1) + back() == []


def test_print_that_was_taken_for_a_card_at_first_sight_does_not_break_a_run():
    def with_an_echo(spread):
        first = min((c for c in spread.cards if c.likeliest == cards("9H")[0].number), key=lambda c: c.centre[0])
        echo = replace(first, centre=first.centre + np.array([0, 0.22]), chances=naming(cards("JS")[0].number, 0.9999))
        return replace(spread, cards=[*spread.cards, echo])

    table = AtTheTable(LATE.replace("9H 8H 7D", "9H 8H").replace("4: 7D", "4: 7D 7D"), reads=with_an_echo)
    assert table.game.record.table.columns[0].up == cards("9H JS 8H")
    table.reads = lambda spread: spread
    assert table.play("1:9H>3") == ["1:9H>3"]


def test_a_column_that_is_pushed_together_until_its_middle_is_blank_is_still_followed():
    table = AtTheTable(LATE)
    middle = {card.number for card in cards("JH TH 7H 6H 5H 4H 3H")}

    def blank(spread):
        x = next(card.centre[0] for card in spread.cards if card.likeliest == cards("2H")[0].number)
        is_lost = [abs(card.centre[0] - x) < 0.4 and card.likeliest in middle for card in spread.cards]
        return replace(spread, cards=[card for card, lost in zip(spread.cards, is_lost, strict=True) if not lost])

    table.reads = blank
    assert table.play("10:AD>8") == ["10:AD>8"]


def test_a_game_whose_deal_was_never_seen_whole_is_joined_though_the_player_never_pauses():
    assert simulate(60018, Wishes("spider")).score.counts["missed moves"] < 8


def test_ten_lone_faces_are_not_taken_for_klondike():
    counts = simulate(60068, Wishes("spider")).score.counts
    assert counts["honest won verified"] and not counts["false fouls"]


def test_a_row_that_is_put_back_against_the_rules_is_worded_without_a_card():
    table = AtTheTable(FIRST, SpiderRules(undo=False))
    back = table.mark()
    assert table.play("deal") + back() == ["deal", "foul undo"]
    assert Words("en", table.rules).event(table.events[0]).endswith("Make it again as you did.")


def test_backs_that_are_found_only_after_the_first_look_do_not_lose_the_columns():
    table = AtTheTable(FIRST, is_laid=False)
    table.top.habits.back_step = 0.36
    table.player.lay_out()
    table.reads = lambda spread: replace(spread, cards=[card for card in spread.cards if card.face_up])
    first, table.reads = table.look(), lambda spread: spread
    assert first == ["table"] and table.play("6:QC>2") == ["6:QC>2"]


def test_a_king_that_is_turned_and_goes_with_its_run_at_once_is_followed():
    table = AtTheTable(
        LATE.replace("[4D] KH QH", "[4D] QH").replace("3H 2H /", "3H 2H AH /").replace("[2C] TS", "[2C KH] TS")
    )
    assert table.play("3:TS>6", "8:QH>3") == ["3:TS>6", "8:QH>3"]
    assert len(table.game.record.table.removed) == 13


def test_a_short_run_that_is_held_for_long_and_laid_back_leaves_no_question():
    table = AtTheTable(LATE)
    back = table.mark()
    table.top.lift(table.top.piles[7].cards[-12])
    table.top.turn(7)
    table.look(5)
    back()
    assert not table.game.record.open_questions and not table.game.record.standing
    assert table.play("9:AH>8") == ["9:AH>8"] and len(table.game.record.table.removed) == 13


def test_a_run_with_a_card_that_never_showed_is_taken_off_in_a_game_that_was_joined_late():
    table = AtTheTable(LATE, reads=without(*cards("TH")))
    assert table.play("9:AH>8")[0] == "9:AH>8" and len(table.game.record.table.removed) == 13


def test_a_mixed_run_is_not_excused_by_an_undo_that_there_was_no_time_for():
    counts = simulate(90037, Wishes("spider")).score.counts
    assert counts["standing won"] and not counts["standing verified"]


@pytest.mark.parametrize(("rows", "said"), [(2, ["10:6S>1", "won"]), (24, [])], ids=["knees", "an arm"])
def test_the_last_run_is_seen_to_go_unless_the_bare_table_is_hidden(rows, said):
    table = AtTheTable(
        "game: spider / 1: KS QS JS TS 9S 8S 7S / 3: KH QH JH TH 9H 8H 7H / 5: 6H 5H 4H / 7: 3H 2H AH"
        " / 10: 6S 5S 4S 3S 2S AS",
        is_laid=False,
    )
    table.game = Game(table.rules)
    table.player.lay_out()
    assert table.look() + table.play("5:6H>3") + table.play("7:3H>3") == ["table", "5:6H>3", "7:3H>3"]
    hidden = np.zeros((24, 32), bool)
    hidden[-rows:] = True
    looks = (Look(None, table.time + second, Glimpse(hidden, float(not second))) for second in range(4))
    assert short([event for look in looks for event in table.game.see(look)]) == said


def test_a_run_that_is_built_in_a_gap_from_three_columns_in_one_go_is_followed():
    table = AtTheTable(
        "game: spider / 2: 3S 2H AH 6H JC TS 9D 8S 7C 6D 5C 4H / 3: [5D] 3H 2D AS 8H KH / 4: 4D 3H"
        " / 1: KC QD JS TC 9H 8C 7D 6S 5H 7D QH / 6: [7S] 5S 4H / 10: 2D AC KD QC JS TC 9H",
        SpiderRules(suits=1),
    )
    assert table.play("3:KH>8", "1:QH>8", "2:JC>8") == ["3:KH>8", "1:QH>8", "2:JC>8"]


@pytest.mark.parametrize("unseen", [6, 10])
def test_much_unseen_play_is_not_taken_for_a_new_row(unseen):
    table = AtTheTable(FIRST)
    moves = list(table.player.plan())
    for move in moves[:5]:
        table.play(move, seconds=2)
    said = table.play(*moves[5 : 5 + unseen], seconds=12)
    assert said and "deal" not in said and not any(word.startswith("foul") for word in said)
    assert table.game.record.table.admits(table.player.table)

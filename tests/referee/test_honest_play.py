"""What honest players do, under every setting. None of it may be called a foul."""

import pytest

from kabal.rules import Card
from kabal.rules.klondike import STANDARD, STRICT, Rules
from tests.referee.watching import (
    BARE,
    COLUMNS,
    DEAL,
    MID_GAME,
    PITCH,
    Playing,
    Watching,
    both_starts,
    dealt,
    easy_deal,
    easy_moves,
)
from tests.support import cards
from training.games.beats import Bump

SETTINGS = {
    "standard": STANDARD,
    "strict": STRICT,
    "three": Rules(draw=3, passes=3),
    "take-back": Rules(take_back=True, undo=False),
}
every_setting = pytest.mark.parametrize("rules", SETTINGS.values(), ids=SETTINGS)
with_free_draws = pytest.mark.parametrize(
    "rules", [STANDARD, Rules(draw=3), Rules(passes=1)], ids=["standard", "three", "one pass"]
)


def with_run(rules, start, **options):
    game = Watching(rules, start, **options)
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]
    return game


@both_starts
@every_setting
@pytest.mark.parametrize("film", [True, False], ids=["film", "photos"])
def test_a_move_is_reported_with_the_card_that_it_turned(rules, start, film):
    game = Watching(rules, start, film)
    assert game.first == ["table"]
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.table.columns[4].up == cards("4H")


@both_starts
@pytest.mark.parametrize("turn", [90, 180, 270])
def test_columns_are_counted_as_the_player_sees_them(start, turn):
    assert with_run(STANDARD, start, turn=turn).table.columns[0].up == cards("9S 8H")


def test_a_new_pile_is_not_taken_for_the_waste_while_a_hand_hides_the_stock():
    game = Watching()
    assert "draw" not in game.look(2, drew=True, hand="s", f1="AS")[-1:]
    assert "AS>F" in game.look(drew=True, w="AH") and game.table.waste[-1:] == cards("AH")


@both_starts
def test_building_up(start):
    game = Watching(Rules(build="up"), start, c7="[6] KD" if start is DEAL else "[3] KD")
    assert game.look(c1="", c2="[1] 8H 9S") == ["9S>2"]
    assert game.look(c3="[2] 9D 7C", c6="[4] 2H") == ["foul rank 7C 9D"]


@both_starts
@every_setting
def test_a_resting_hand_does_not_blind_the_rest(rules, start):
    game = Watching(rules, start)
    assert game.look(20, hand="c6") == []
    assert game.look(c1="9S 8H", c2="10H", hand="c6") == ["8H>1"]
    assert game.look() == []


@both_starts
@every_setting
def test_nor_does_a_hand_that_is_not_known_for_one(rules, start):
    game = Watching(rules, start)
    assert game.look(c6="", c7="") == []
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]
    assert game.look(c6=start["c6"], c7=start["c7"]) == []


@both_starts
def test_no_move_is_told_to_a_pile_that_is_hidden(start):
    game = Watching(start=start)
    assert game.look(c1="9S 8H", c2="[1]", hand="c1") == []
    assert game.look(c2="10H") == ["8H>1"]


@both_starts
@every_setting
@pytest.mark.parametrize("left", ["8H", ""], ids=["on the table", "in the hand"])
def test_a_run_moved_in_two_grabs_is_one_move(rules, start, left):
    game = with_run(rules, start)
    assert game.look(1.5, c1=left, c2="10H 9S") + game.look(c1="", c2="10H 9S 8H") == ["9S>2"]


@both_starts
@every_setting
@pytest.mark.parametrize(("seconds", "hand"), [(0.5, None), (2, "c2")])
def test_a_card_tried_on_a_pile_is_nothing(rules, start, seconds, hand):
    game = Watching(rules, start)
    assert game.look(seconds, c2="[1]", c3="[2] 9D 8H", hand=hand) + game.look(c2=DEAL["c2"], c3=DEAL["c3"]) == []


@both_starts
@every_setting
def test_a_card_held_while_thinking(rules, start):
    game = with_run(rules, start)
    assert game.look(60, c1="9S") + game.look(c1="9S 8H") == []


@both_starts
@with_free_draws
def test_the_waste_card_held_while_thinking(rules, start):
    game = Watching(rules, start)
    assert game.look(w="2D") + game.look(w="5S") == ["draw", "draw"]
    assert game.look(30, w="2D", drew=False) + game.look(w="5S", drew=False) == []


@both_starts
@every_setting
def test_a_card_left_unturned_gets_one_gentle_reminder(rules, start):
    game = Watching(rules, start)
    assert game.look(20, c5="[4]", f="AC") == ["AC>F", "reminder"]
    assert game.look(20, via="c5") == []
    assert game.look(c5="[3] 4H") == []
    assert game.table.columns[4].up == cards("4H")


@both_starts
def test_play_goes_on_beside_a_card_that_is_never_turned(start):
    game = Watching(start=start)
    assert game.look(2, c5="[4]", f="AC") + game.look(20, c1="9S 8H", c2="10H") == ["AC>F", "8H>1", "reminder"]


@both_starts
@every_setting
def test_several_moves_at_once(rules, start):
    game = Watching(rules, start)
    moves = game.look(busy=6, c1="9S 8H 7C", c2="10H", c5="[2] 4H", c6="[4] QS", f="2C")
    assert sorted(moves) == ["2C>F", "7C>1", "8H>1", "AC>F"]


@every_setting
def test_a_sprint_to_the_finish(rules):
    runs = {"c1": "KS QH JS", "c2": "KH QS JH", "c3": "KD QC JD", "c4": "KC QD JC"}
    game = Watching(rules, BARE | runs, f="TS TH TD TC")
    said = game.look(busy=12, c1="", c2="", c3="", c4="", f="KS KH KD KC")
    assert (len(said), said[-1:], game.verdict) == (13, ["won"], "finished")


@both_starts
@with_free_draws
def test_a_stock_flicked_through_unseen(rules, start):
    game = Watching(rules, start)
    said = [word for top in ("2D", "5S", "JH") for word in game.look(w=top)]
    said += game.look(busy=4, c6="[5] 7C 6D", w="3S")
    assert set(said) == {"draw", "6D>6"}
    assert game.table.waste[-1] == Card.parse("3S")


@both_starts
@with_free_draws
def test_a_drawn_card_goes_straight_to_a_pile(rules, start):
    game = Watching(rules, start)
    assert game.look(busy=2, c6="[5] 7C 6D", w="3S" if rules.draw == 3 else start["w"], drew=True) == ["draw", "6D>6"]


@both_starts
def test_a_drawn_card_that_goes_back_on_the_stock_is_an_undo(start):
    game = Watching(start=start)
    assert game.look(w="2D") + game.look(w="5S") == ["draw", "draw"]
    assert game.look(w="2D") == ["undo draw"]
    assert game.table.waste[-1] == Card.parse("2D")
    assert game.look(w="5S") == ["draw"]


@both_starts
def test_a_move_may_be_put_back(start):
    game = with_run(STANDARD, start)
    assert game.look(c1="9S", c2="[1] 8H") == ["undo 8H>1"]
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]


@both_starts
@every_setting
def test_the_covered_cards_of_a_squared_pile_are_remembered(rules, start):
    game = with_run(rules, start)
    assert game.look(c1="8H", c4="[?] 10S") == []
    assert game.table.columns[0].up == cards("9S 8H")
    assert len(game.table.columns[3].down) == 3
    assert game.look(c1="", c2="10H 9S 8H") == ["9S>2"]


@both_starts
@every_setting
def test_a_whole_column_slid_into_a_gap_is_the_same_column(rules, start):
    game = with_run(rules, start)
    assert game.look(c1="", c2="10H 9S 8H") == ["9S>2"]
    assert game.look(c1="10H 9S 8H", c2="") == []
    assert game.table.columns[1].up == cards("10H 9S 8H")


@both_starts
@pytest.mark.parametrize(
    "upset",
    [
        {"slide": {"c1": (-0.5, 0.3), "c5": (0.1, 0.5), "s": (-0.6, 0)}},
        {"slide": dict.fromkeys(COLUMNS, (0.7, 0.2)), "busy": 5},
        {"bump": Bump(0.06, 0.7, -0.4)},
        {"bump": Bump(0, PITCH, 0)},
        {"relit": True},
    ],
    ids=["nudged", "slid along", "bumped", "bumped by one column", "relit"],
)
def test_the_game_is_the_same_after_an_upset(start, upset):
    game = with_run(STANDARD, start)
    before = game.table
    assert (game.look(**upset), game.table) == ([], before)
    assert game.look(c1="9S 8H 7C", c6="[4] 4H") + game.look(c5="[3] 5D", f="AC") == ["7C>1", "AC>F"]


@both_starts
def test_a_foundation_that_is_slid_along_is_still_that_foundation(start):
    game = Watching(start=start)
    assert game.look(c5="[3] 2C", f="AC") == ["AC>F"]
    assert game.look(f1="", f2="AC") == []
    assert game.look(c5="[2] 4H", f2="2C") == ["2C>F"]


@both_starts
@every_setting
@pytest.mark.parametrize("place", ["c1", "left", "right"])
def test_a_king_takes_the_empty_column_wherever_it_is_laid(rules, start, place):
    game = with_run(rules, start)
    assert game.look(c1="", c2="10H 9S 8H") == ["9S>2"]
    run = start["c7"].partition(" ")[2]
    assert game.look(c7="[5] 3H" if start is DEAL else "[2] 3H", **{place: run}) == ["KD>1"]
    assert game.table.columns[0].up == cards(run)
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]


@both_starts
@every_setting
def test_the_player_leaves_for_ten_minutes(rules, start):
    game = Watching(rules, start)
    assert game.look(600) + game.look(c1="9S 8H", c2="10H") == ["8H>1"]


@both_starts
@every_setting
def test_the_camera_drops_out(rules, start):
    game = Watching(rules, start)
    assert game.look(dark=600, c1="9S 8H", c2="10H") == ["8H>1"]


@both_starts
def test_the_camera_is_covered(start):
    game = with_run(STANDARD, start)
    lying = dict(game.piles)
    assert game.look(30, **BARE) + game.look(**lying) == []
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]


@every_setting
def test_watching_starts_in_mid_game(rules):
    game = Watching(rules, c1="[?] 9S", c5="[2] QH JS", f="3C", w="2D")
    assert game.first == ["table"]
    assert game.look(c1="[?] 9S 8H", c2="4C") == ["8H>1"]
    assert not game.judgement.from_deal


@both_starts
@every_setting
@pytest.mark.parametrize("place", ["aside", "right"])
@pytest.mark.parametrize(("left", "run"), [("9S", "8H 7C"), ("", "9S 8H 7C")], ids=["a part", "all"])
def test_a_run_is_put_aside_while_its_column_is_straightened(rules, start, place, left, run):
    game = with_run(rules, start)
    assert game.look(c1="9S 8H 7C", c6="[4] 4H") == ["7C>1"]
    assert game.look(10, c1=left, **{place: run}) + game.look(c1="9S 8H 7C", **{place: ""}) == []
    assert game.look(c1="", c2="10H 9S 8H 7C") == ["9S>2"]


@both_starts
def test_one_misread_frame_changes_nothing(start):
    game = Watching(start=start)
    before = game.table
    assert game.look(0.25, c1="9S 8D", w="4H") + game.look(c1="9S", w=start["w"]) == []
    assert game.table == before


@both_starts
def test_an_early_misreading_is_corrected_without_a_foul(start):
    game = Watching(start=start, c2="[1] 6H", doubts={"6H": "8H"})
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]
    assert Card.parse("6H") not in game.table.loose_cards()


@both_starts
def test_a_doubtful_card_is_never_accused(start):
    game = Watching(start=start)
    assert game.look(busy=2, c6="[5] 7C 6S", drew=True, doubts={"6S": "6H"}) == ["draw", "6H>6"]


@both_starts
def test_a_lost_thread_is_a_gap_and_play_goes_on(start):
    game = with_run(STANDARD, start)
    assert game.look(c1="KH QS", c2="JD", c3="[1] 4S 3H", c4="6C", c5="[2] 5D", f="2H") == ["gap", "table"]
    assert game.look(c4="6C 5D", c5="[1] 9C") == ["5D>4"]


def test_being_stuck_is_said_once_the_whole_stock_has_been_seen():
    game = Watching(c1="9S", c2="[1] 9H", c3="[2] 9D", c4="[3] 9C", c5="[4] 5S", c6="[5] 5H", c7="[6] 5D")
    useless = [rank + suit for rank in "2367JQ" for suit in "SHDC"]
    said = [game.look(w=top, s="+" * (top != useless[-1])) for top in useless + useless[:3]]
    assert [number for number, words in enumerate(said, 1) if "stuck" in words] == [24]


@both_starts
def test_a_stock_that_is_read_as_a_face_does_not_make_the_waste_a_foundation(start):
    game = Watching(start=start)
    game.look(w="4D")
    before = game.table
    assert game.look(10, s="JD") + game.look(s="+") == []
    assert game.table == before


@both_starts
def test_the_wastes_top_card_may_lie_askew_beside_it(start):
    game = Watching(start=start)
    assert game.look(w="JS") == ["draw"]
    game.places["heap"] = game.places["w"][0] + 1.2, game.places["w"][1]
    assert game.look(8, w=start["w"], heap="JS", drew=False) + game.look(w="JS", heap="", drew=False) == []


@both_starts
def test_a_covered_card_that_cannot_be_read_is_no_skipped_rank(start):
    game = Watching(start=start)
    assert game.look(c2="10H", c6="[4] 2S", c1="9S 7C") == ["8H>1", "7C>1"]


def test_four_kings_go_up_between_two_photos():
    kings = dict(zip(COLUMNS[3:], ["KS", "KH", "KD", "KC"], strict=True))
    game = Watching(start=BARE | kings | {"c1": "QS", "f1": "JS", "f2": "QH", "f3": "QD", "f4": "QC"}, film=False)
    assert game.look(c1="", f1="QS") == ["QS>F"]
    said = game.look(**dict.fromkeys(kings, ""), f="KS KH KD KC")
    assert (sorted(said[:-1]), said[-1]) == (["KC>F", "KD>F", "KH>F", "KS>F"], "won")


def test_a_deal_with_squared_backs_may_have_begun_at_either_end():
    squared = {name: "[?] " * (name != "c7") + DEAL[name].split()[-1] for name in COLUMNS}
    game = Watching(start=DEAL | squared)
    assert game.look(c4="[?] 10S 9D", c3="[?] 10H") + game.look(c3="[?] 10H 9S", c1="[?] 4D") == ["9D>4", "9S>3"]
    assert game.table.columns[0].up == cards("4D")


def test_a_column_that_is_squared_before_the_first_move_is_no_wrong_deal():
    game = Watching()
    assert game.look(6, c2="[?] 8H") == []


@pytest.mark.parametrize("turn", [0, 180])
def test_squared_columns_are_numbered_from_the_side_that_the_arm_comes_from(turn):
    squared = {name: f"[?] {DEAL[name].split()[-1]}" for name in COLUMNS[1:]}
    game = Watching(start=DEAL | squared, turn=turn)
    assert game.look(c5="[?] 4H", f="AC") + game.look(c1="9S 8H", c2="QH") == ["AC>F", "8H>1"]
    assert [len(column.down) for column in game.table.columns] == [0, 0, 2, 3, 3, 5, 6]
    assert game.game.record.is_whole


def test_a_late_start_with_all_backs_squared_takes_no_column_for_empty():
    game = Watching(start=BARE | {"c1": "9S", "c2": "[?] 7S", "c3": "[?] 10C 9H", "c4": "[?] 5D", "c5": "[?] QD",
                                  "c6": "[?] 4C", "c7": "[?] 2S", "f1": "AD", "s": "+", "w": "JC"})  # fmt: skip
    assert game.look(c2="[?] 3C", c4="[?] 5D 7S") == ["foul rank 7S 5D"]
    assert game.look(c2="[?] 7S", c4="[?] 5D") == ["mended"]


@both_starts
def test_a_card_is_turned_and_played_while_the_hand_still_hides_where_it_went(start):
    game = Watching(start=start, c6="[5] 4C")
    assert game.look(1, c1="9S 8H", c2="", hand="c6") + game.look(c6="[5] 4C 3D", via="") == ["8H>1", "3D>6"]


@both_starts
def test_a_covered_card_that_is_misread_for_a_while_raises_no_question(start):
    game = with_run(STANDARD, start)
    assert game.look(c1="9S 8H 7C", c6="[4] 4H") == ["7C>1"]
    said = [word for top in ("6S", "JD", "3S", "5S") for word in game.look(w=top, misread={"8H": "2H"})]
    assert said == ["draw"] * 4


def test_in_photos_a_card_put_to_one_side_starts_no_foundation():
    game = Watching(film=False)
    assert game.look(c5="[3] 5S", f="AC") == ["AC>F"]
    assert game.look(c2="[1]", aside="8H") + game.look(c2="[1] 8H", aside="") == []


def test_each_finished_foundation_is_turned_face_down():
    game = Playing(easy_deal())
    game.play_each(easy_moves()[:-6])
    said = game.look(f1="[?]")
    for pile, king in (("f2", "KD"), ("f3", "KH")):
        said += game.look(w=king) + game.look(w="", **{pile: king}) + game.look(**{pile: "[?]"})
    said += game.look(w="KS", s="") + game.look(w="", f4="KS")
    assert said == ["draw", "KD>F", "draw", "KH>F", "draw", "KS>F", "won"]
    assert game.verdict == "verified"


def test_a_first_ace_from_a_stock_in_the_hand_is_the_waste_until_it_moves_on():
    game = Watching(s="")
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.look(w="AS") + game.look(w="", f2="AS") == ["draw", "AS>F"]


@both_starts
def test_a_run_is_built_on_and_then_moved_back_to_where_its_last_card_lay(start):
    game = Watching(start=start, c2="[1] 4S", c3="[2] 6S")
    game.look(w="5H")
    assert game.look(busy=3, w=start["w"], c2="7H 6S 5H 4S", c3="[2]") == ["5H>3", "4S>3", "6S>2"]


def test_a_card_that_is_missed_in_a_run_at_first_sight_is_no_foul():
    game = Watching(start=DEAL | {"c2": "[1] 8H 6D 5S", "f1": "AD"})
    assert game.first + game.look(c1="9S 8H 6D 5S", c2="QH") == ["table", "8H>1"]
    assert game.verdict == "unfinished"


@both_starts
def test_a_freed_card_is_turned_and_built_on_before_the_hands_leave(start):
    game = Watching(start=start, c3="[2] 7D", c4="[3] 8S", c5="[4] 6S")
    game.look(busy=3, c3="[1] 7H 6S", c4="[3] 8S 7D", c5="[3] JD")
    moves = [event for event in game.events if event.kind == "move"]
    assert [str(event.move) for event in moves] == ["7D>4", "6S>3"]
    assert moves[1].table.columns[2].up == cards("7H 6S")


def test_a_move_is_put_back_into_a_column_whose_backs_were_never_counted():
    game = Watching(start=BARE | {"c1": "KS QH", "c2": "[?] 9C 8H", "c3": "2D", "c4": "[?] 5D", "c5": "[?] QD",
                                  "c6": "[?] 4C", "c7": "[?] 2S", "f1": "AD", "s": "+", "w": "JC"})  # fmt: skip
    assert game.look(c3="", f1="2D") + game.look(c3="2D", f1="AD") == ["2D>F", "undo 2D>F"]


def test_a_low_card_lies_by_the_foundations_while_its_column_is_straightened():
    game = Watching(c6="[5] 3H")
    assert game.look(c5="[3] 5S", f="AC") == ["AC>F"]
    said = game.look(1.5, c6="[5]", f2="3H") + game.look(2, via="c6") + game.look(c6="[5] 3H", f2="")
    assert said == []


@both_starts
def test_a_doubtful_king_from_the_stock_takes_a_new_place(start):
    game = Watching(start=start, c4="[3] 10D", c6="[5] QH")
    assert game.look(c1="", c4="[3] 10D 9S") == ["9S>4"]
    assert set(game.look(right="KC", w="4D", doubts={"KC": "KS"})) == {"draw", "KC>1"}
    assert game.look(right="KC QH", c6="[4] 2S") == ["QH>1"]


def test_a_king_that_leaves_a_back_behind_has_been_played_and_not_slid():
    game = Watching(start=DEAL | {"c1": "", "c2": "KC QH", "f1": "AD"})
    assert game.look(c1="KC QH", c2="[1]") + game.look(c2="8S") == ["KC>1"]


def test_an_ace_goes_up_beside_the_others_and_the_waste_is_turned_over_in_one_motion():
    game = Watching(Rules(draw=3))
    assert game.look(c5="[3] 4H", f2="AC") == ["AC>F"]
    for top in ("2D", "3S", "4D", "5S", "AH"):
        game.look(w=top)
    said = game.look(busy=2.5, w="", f1="AH", drew=True) + game.look(w="2D")
    assert [word for word in said if word not in ("draw", "redeal")] == ["AH>F"]


def test_by_threes_a_waste_that_shows_before_the_column_that_it_was_played_to_has_not_been_round():
    game = Watching(Rules(draw=3, passes=3), DEAL | {"s": ""})
    game.look(w="2D")
    game.look(w="AH")
    game.look(w="7S", f1="AH")
    said = game.look(2, 2.0, c2="[1] 8H 7S 6H", w="2D", hand="c2") + game.look()
    assert said == ["7S>2", "6H>2"] and game.table.pass_number == 1


def test_a_waste_that_shows_before_the_column_that_it_was_played_to_has_not_been_put_back():
    game = Watching()
    for top in ("2D", "6H", "7S"):
        game.look(w=top)
    said = game.look(2, 2.0, c2="[1] 8H 7S 6H", w="2D", hand="c2", drew=True) + game.look()
    assert said == ["7S>2", "6H>2"] and game.table.pass_number == 1


def test_a_held_card_and_a_flick_through_the_first_pass_by_threes_leave_the_count_of_passes_right():
    game = Watching(Rules(draw=3, passes=3), dealt("4S 3C QD 8C 8H KC 6H") | {"s": ""})
    game.look(w="7S")
    game.look(w="2D", c5="[4] 8H 7S")
    game.look(w="KD", c2="[1] 3C 2D")
    game.look(w="3H")
    game.look(w="2S", c1="4S 3H")
    game.look(w="10C", c1="4S 3H 2S")
    game.look(w="QH")
    game.look(w="10D", c6="[5] KC QH")
    for top in ("4C", "8S", "5D", "2H"):  # the third shows only while the second is held
        game.look(busy=0.6, w=top)
    game.look(busy=1.3, w="JS")
    game.look(w="10C", c3="[2] QD JS")
    for top in ("5S", "5D", "3D", "5H", "8D", "10H"):
        game.look(busy=0.6, w=top)
    assert game.table.pass_number == 2 and game.table.waste[1::3] == cards("TC 5S 5D 3D 5H 8D")
    assert not game.game.record.questions


def test_the_only_card_seen_of_a_waste_may_be_held_in_a_photo_of_the_last_pass():
    game = Watching(Rules(passes=1), MID_GAME | {"w": "7S"}, film=False)
    said = game.look(w="4D") + game.look(c2="[1] 8H 7S")
    assert said[-1] == "7S>2" and not game.game.record.questions and not game.game.record.standing


def test_a_card_on_one_that_was_turned_in_the_same_motion_and_passes_for_a_back_is_no_foul():
    game = Watching(c6="[5] 7C")
    said = game.look(c2="[1] 8H 7C", c6="[5] 9D", c3="[1] 4S", busy=2.5)
    assert "7C>2" in said and not [word for word in said if word.startswith("foul")]

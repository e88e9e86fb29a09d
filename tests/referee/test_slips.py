"""Slips are named by their rule and cards, once, and putting them right is noticed."""

import pytest

from kabal.referee.events import Corrected
from kabal.rules.klondike import STANDARD, STRICT, Rules
from tests.referee.watching import DEAL, Watching, both_starts

UNDER_WAY = [{"c5": "[3] 2C", "f": "AC"}, {"c1": "9S 8H", "c2": "QH"}, {"c5": "[2] 3C", "f": "2C"}]
film_or_photos = pytest.mark.parametrize("film", [True, False], ids=["film", "photos"])


def under_way(rules, start, film=True):
    game = Watching(rules, start, film)
    assert [word for step in UNDER_WAY for word in game.look(**step)] == ["AC>F", "8H>1", "2C>F"]
    return game


def assert_caught_and_mended(game, said, **slip):
    before = dict(game.piles)
    assert game.look(**slip) == [said]
    assert not any(isinstance(event, Corrected) for event in game.events)
    assert game.look(0.5) == []
    assert game.verdict == "broken"
    assert game.look(**before) == ["mended"]
    assert game.verdict == "unfinished"


SLIPS = {
    "foul colour 9S TS": {"c1": "", "c4": "[3] 10S 9S 8H"},
    "foul rank 7C 9D": {"c6": "[4] 4H", "c3": "[2] 9D 7C"},
    "foul foundation 7C 2C": {"c6": "[5]", "f": "7C"},
    "foul foundation QH 2C": {"c2": "", "f": "QH"},
    "foul foundation QH": {"c2": "", "f": "2C QH"},
    "foul peek 4H 7C": {"c6": "[4] 4H 7C"},
}


@both_starts
@film_or_photos
@pytest.mark.parametrize(
    "rules", [STANDARD, STRICT, Rules(draw=3, take_back=True)], ids=["standard", "strict", "three"]
)
@pytest.mark.parametrize("said", SLIPS)
def test_a_slip_is_caught_once_and_its_mending_noticed(said, film, rules, start):
    assert_caught_and_mended(under_way(rules, start, film), said, **SLIPS[said])


@both_starts
@film_or_photos
@pytest.mark.parametrize("place", ["c1", "right"])
@pytest.mark.parametrize("card", ["7C", "2H", "QH"])
def test_only_a_king_takes_an_empty_column(start, film, card, place):
    game = Watching(start=start, film=film, c6=f"[5] {card}")
    # Until one foundation is begun, they might all be meant to lie beside the columns.
    assert game.look(c5="[3] 5C", f="AC") == ["AC>F"]
    assert game.look(c4="[3] 10S 9D", c3="[1] 10H") + game.look(c1="", c3="[1] 10H 9S") == ["9D>4", "9S>3"]
    assert_caught_and_mended(game, f"foul king {card}", c6="[4] 4D", **{place: card})


@both_starts
@film_or_photos
@pytest.mark.parametrize("own_is_up", [True, False], ids=["its own is up", "its own is not"])
def test_a_two_on_another_suits_ace(start, film, own_is_up):
    game = Watching(start=start, film=film, c2="[1] AS", c6="[5] 2S")
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    if own_is_up:
        assert game.look(c2="QH", f2="AS") == ["AS>F"]
    assert_caught_and_mended(game, "foul foundation 2S AC", c6="[4] 5D", f1="2S")


@both_starts
@film_or_photos
def test_a_card_pulled_from_under_others(start, film):
    game = Watching(start=start, film=film, c1="3S", c2="[1] 2H", c3="[2] 4D")
    assert game.look(c1="3S 2H", c2="QH") == ["2H>1"]
    assert_caught_and_mended(game, "foul buried 3S 2H", c1="2H", c3="[2] 4D 3S")


@both_starts
def test_a_card_pulled_from_under_a_columns_backs(start):
    game = under_way(STANDARD, start)
    # Where the backs are counted with doubt, all that speaks against a draw is that no hand was seen at the stock.
    assert game.look(c4="[2] 10S", c6="[5] 7C 6D")[0] in ("foul buried 6D", "question buried 6D")
    game.look(c4="[3] 10S", c6="[5] 7C")
    assert game.verdict == "unfinished"


@both_starts
def test_a_card_pulled_from_the_fan_of_the_waste(start):
    game = Watching(Rules(draw=3), start)
    game.look(w="2S 6D QH")
    assert game.look(w="2S QH", c6="[5] 7C 6D", drew=False) == ["foul buried 6D QH"]


@both_starts
@pytest.mark.parametrize("over_it", ["JH", "5S JH", "5S 3S 2H JH"])
def test_digging_in_a_squared_waste_under_one_pass(start, over_it):
    game = Watching(Rules(passes=1, undo=False), start)
    assert {word for top in ["2S", "6D", *over_it.split()] for word in game.look(busy=0.6, w=top)} == {"draw"}
    assert game.look(busy=3, c6="[5] 7C 6D", via="w") == ["foul buried 6D JH"]
    assert game.verdict == "broken"


@both_starts
def test_a_broken_run_is_moved(start):
    game = Watching(start=start)
    assert game.look(c2="QH", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c3="[1] 5S", c4="[3] 10S 9D 8H") == ["foul run 8H 9D"]


@both_starts
@pytest.mark.parametrize(("rules", "said"), [(STANDARD, "foul take-back 2C"), (Rules(take_back=True), "2C>6")])
def test_taking_back(start, rules, said):
    game = under_way(rules, start)
    assert game.look(c1="9S 8H 7C", c6="[4] 3D") == ["7C>1"]
    assert game.look(c6="[4] 3D 2C", f="AC") == [said]


@both_starts
def test_one_pass_too_many(start):
    game = Watching(Rules(passes=1), start)
    tops = [rank + suit for rank in "23456J" for suit in "SHDC"][: 24 if start is DEAL else 12]
    assert {word for top in tops for word in game.look(w=top, s="+" * (top != tops[-1]))} == {"draw"}
    assert game.look(busy=3, w=tops[0] if start is DEAL else "JC", s="+") == ["foul passes", "draw"]
    assert game.look(w=tops[1] if start is DEAL else tops[0]) == ["draw"]


@both_starts
def test_a_drawn_card_that_goes_back_is_a_foul_without_undo(start):
    game = Watching(Rules(undo=False), start)
    assert game.look(w="6D") + game.look(w="5S") == ["draw", "draw"]
    assert game.look(10, w="6D") == ["question undo 5S"]  # it may only be held
    assert game.look(w=start["w"], c6="[5] 7C 6D", drew=False) == ["foul undo 5S", "6D>6"]
    assert not game.judgement.questions


@both_starts
def test_strict_rules_allow_no_undo_no_split_run_and_no_early_draw(start):
    game = Watching(STRICT, start, c3="[2] 9C")
    assert game.look(w="2D") == ["foul table-first 8H"]
    assert game.look(c1="9S 8H", c2="QH") == ["mended", "8H>1"]
    assert game.look(c1="9S", c3="[2] 9C 8H") == ["foul run 8H"]
    assert game.look(c1="9S 8H", c3="[2] 9C") == ["mended"]
    assert game.look(c1="9S", c2="[1] 8H") == ["foul undo 8H"]


@pytest.mark.parametrize("fault", [{"c4": "[4] 10S"}, {"c4": "[2] 10S"}, {"c7": ""}], ids=["more", "fewer", "six"])
def test_a_wrong_deal(fault):
    game = Watching(**fault)
    assert game.first + game.look(6) == ["table", "foul deal"]
    assert game.look(**DEAL) in (["mended"], ["table"])
    assert game.verdict == "unfinished"


@both_starts
def test_the_same_card_twice(start):
    assert Watching(start=start, c3="[2] 9S").first == ["table", "foul duplicate 9S"]
    assert "foul duplicate 7C" in under_way(STANDARD, start).look(8, w="7C")


def test_a_court_card_that_shows_twice_may_be_the_other_of_its_colour():
    said = under_way(STANDARD, DEAL).look(8, w="KD")
    assert "question duplicate KD" in said and "foul duplicate KD" not in said


@both_starts
def test_playing_on_follows_the_table_as_it_lies_without_repeating(start):
    game = Watching(start=start)
    assert game.look(c2="QH", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c3="[2] 9D 8H 7C", c6="[4] 2S") == ["7C>3"]
    assert game.look(c3="[1] 5S", c4="[3] 10S 9D 8H 7C") == ["foul run 8H 9D"]
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.verdict == "broken"


@both_starts
def test_moving_the_card_on_to_where_it_fits_mends_the_foul(start):
    game = Watching(start=start)
    assert game.look(c2="[1]", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c1="9S 8H", c2="QH", c3="[2] 9D") == ["mended", "8H>1"]


@both_starts
def test_a_skipped_card_that_could_have_been_drawn_is_caught_when_it_turns_up(start):
    game = Watching(start=start, c6="[5] 3C")
    game.look(c5="[3] 4H", f="AC")
    assert game.look(busy=4, c6="[4] 5D", f="3C", drew=True) == ["draw", "2C>F", "3C>F"]
    assert game.look(w="2C") == ["foul foundation 3C AC", "draw"]


@both_starts
@pytest.mark.parametrize(("drew", "said"), [(True, ["draw", "2C>F", "3C>F"]), (False, ["foul foundation 3C AC"])])
def test_a_skipped_card_is_a_foul_if_no_hand_went_near_the_stock(start, drew, said):
    game = Watching(start=start)
    game.look(c5="[3] 3C", f="AC")
    assert game.look(busy=4, c5="[2] 9H", f="3C", drew=drew) == said


@both_starts
def test_a_card_that_was_seen_clearly_is_not_renamed_to_make_a_slip_legal(start):
    game = Watching(start=start)
    # The 9 of clubs, which would hold the 8 of hearts, has not been seen.
    assert game.look(60, c2="QH", c3="[2] 9D 8H") + game.look(60, relit=True) == ["foul colour 8H 9D"]
    assert not any(isinstance(event, Corrected) for event in game.game.record.events)


def test_a_deal_of_eight_columns():
    assert Watching(right="[7] 4H", seconds=8).first[:2] == ["table", "foul deal"]


@both_starts
def test_a_card_pushed_in_under_a_column(start):
    game = Watching(start=start, c1="QH")
    game.look(w="KC")
    assert_caught_and_mended(game, "foul king KC", c1="KC QH", w=start["w"])


def test_a_foul_that_might_be_half_a_move_is_called_when_the_film_ends():
    game = Watching()
    assert game.look(1.5, c1="", c3="[2] 9D 9S") == []
    assert [event.foul.rule for event in game.game.end(game.time)] == ["rank"]


@both_starts
def test_a_foul_that_might_be_half_a_move_is_called_once_play_goes_on(start):
    game = Watching(start=start)
    assert game.look(1.2, c1="", c3="[2] 9D 9S") == []
    assert game.look(1.2, c5="[3] 4H", f="AC") == ["foul rank 9S 9D", "AC>F"]


@both_starts
def test_moving_the_card_on_is_no_mending_once_other_cards_have_been_played(start):
    game = Watching(start=start)
    assert game.look(c2="[1]", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.look(c1="9S 8H", c2="QH", c3="[2] 9D") == ["8H>1"]
    assert game.verdict == "broken"


@both_starts
def test_a_card_on_the_wrong_foundation_is_not_mended_by_covering_it(start):
    game = Watching(start=start, c2="[1] 2C", c6="[5] 2S")
    game.look(c5="[3] 4H", f="AC")
    assert game.look(c6="[5]", f="2S") == ["foul foundation 2S AC"]
    assert "mended" not in game.look(c2="QH", f="2C")
    assert game.verdict == "broken"


@both_starts
def test_a_drawn_card_that_goes_back_is_a_foul_at_once_where_the_waste_is_reached_without_passing_the_stock(start):
    game = Watching(Rules(undo=False), start, slide={"s": (-0.5, 0)})
    assert game.look(w="6D") + game.look(w=start["w"], c6="[5] 7C 6D") == ["draw", "6D>6"]
    assert game.look(w="JH") + game.look(w="QH") == ["draw", "draw"]
    assert game.look(10, w="JH", drew=False) + game.look(w="QH", drew=False) == []  # it was held
    assert game.look(w="JH") == ["foul undo QH"]


@both_starts
def test_a_card_that_was_peeked_at_is_turned_down_under_backs_that_are_then_squared(start):
    game = Watching(start=start, c2="[1] 8H 7S")
    assert game.look(c2="4H 8H 7S") == ["foul peek 4H 8H"]
    assert game.look(c2="[?] 8H 7S") == ["mended"]


@pytest.mark.parametrize("place", ["right", "f2"])
def test_a_card_that_is_left_lying_where_a_pile_could_start_has_been_played_there(place):
    game = Watching(c5="[4] AC", c6="[5] 7C")
    game.look(c5="[3] 4H", f="AC")
    assert game.look(c4="[3] 10S 9D", c3="[1] 10H") + game.look(c1="", c3="[1] 10H 9S") == ["9D>4", "9S>3"]
    assert game.look(2, c6="[5]", **{place: "7C"}) + game.look(2, via="c6") == []  # while its column is straightened
    assert game.look(6, via="c6") == [f"foul {'king' if place == 'right' else 'foundation'} 7C"]


@film_or_photos
def test_two_cards_go_on_each_others_foundations_in_one_motion(film):
    game = Watching(start=DEAL | {"c2": "[1] 2H", "c3": "[2] 2D", "f1": "AD", "f2": "AH"}, film=film)
    said = game.look(busy=2, c2="QH", c3="[1] 5S", f="2H 2D")
    assert sorted(said) == ["foul foundation 2D AH", "foul foundation 2H AD"]


@film_or_photos
def test_a_card_stays_in_the_hand_while_the_one_under_it_is_played(film):
    game = Watching(film=film, c1="JS")
    game.look(c5="[3] 4H", f="AC")
    said = game.look(c2="[1]") + game.look(c2="2C") + game.look(10, c2="", f="2C")
    assert said == ["question buried 2C 8H", "2C>F"]


@both_starts
@film_or_photos
def test_the_middle_card_of_a_fan_cannot_be_drawn_after_a_restart(start, film):
    game = Watching(Rules(draw=3, passes=1), start, film, saving=True)
    game.look(w="4D 5H 2S")
    game.look(w="QH 8S 3C")
    game.restart()
    assert game.look() + game.look(w="QH 3C", c3="[2] 9D 8S", drew=False) == ["foul buried 8S 3C"]


@both_starts
@pytest.mark.parametrize("at_once", [True, False], ids=["at once", "one by one"])
def test_two_moves_are_put_back_without_undo(start, at_once):
    game = Watching(Rules(undo=False), start)
    assert game.look(c1="9S 8H", c2="2S") + game.look(c4="[3] 10S 9D", c3="[1] JH") == ["8H>1", "9D>4"]
    last, first = {"c4": "[3] 10S", "c3": "[2] 9D"}, {"c1": "9S", "c2": "[1] 8H"}
    said = game.look(**last, **first) if at_once else game.look(**last) + game.look(**first)
    assert said == ["foul undo 9D", "foul undo 8H"]


def test_a_king_that_starts_an_eighth_column():
    game = Watching(c3="[2] KS")
    assert game.look(right="KS", c3="[1] 5H") == ["foul king KS"]


def test_a_card_parked_in_an_empty_column_is_called_at_once_if_no_king_could_follow():
    game = Watching(start=DEAL | {"c1": "KS QH JS", "c2": "", "f1": "AD"})
    assert game.look(1.2, c1="KS QH", c2="JS") == ["foul king JS"]


def test_a_peek_at_a_columns_last_card_is_called_though_the_card_on_it_is_played_at_once():
    game = Watching(c2="[1] AD")
    tops = [rank + suit for rank in "23456J" for suit in "SHDC"]
    assert {word for top in tops for word in game.look(1, w=top, s="+" * (top != tops[-1]))} == {"draw"}
    assert game.look(1.2, c2="QS AD") + game.look(c2="QS", f="AD") == ["foul peek QS AD", "AD>F"]


@both_starts
@film_or_photos
@pytest.mark.parametrize("place", ["left", "right"])
def test_an_eighth_column_of_a_whole_run_is_called_and_can_be_put_back(start, film, place):
    game = Watching(start=start | {"c3": "[2] KS QH", "f1": "AH"}, film=film)
    assert_caught_and_mended(game, "foul king KS", c3="[2]", **{place: "KS QH"})


@film_or_photos
def test_nothing_more_is_called_while_an_eighth_column_is_played_on(film):
    game = Watching(start=DEAL | {"c3": "[2] KS QH", "c5": "[4] JS", "f1": "AH"}, film=film)
    assert game.look(left="KS QH", c3="[1] 4D") == ["foul king KS"]
    assert game.look(10, left="KS QH JS", c5="[3] 2D") + game.look(10, w="2H") == []
    assert game.verdict == "broken"


@both_starts
@film_or_photos
@pytest.mark.parametrize("freed", ["[5]", "[4] 4H"], ids=["unturned", "turned"])
def test_a_columns_card_is_laid_on_the_waste(start, film, freed):
    game = Watching(start=start, film=film)
    game.look(w="4D")
    assert_caught_and_mended(game, "foul draw 7C", c6=freed, w="7C", drew=False)


def test_a_card_that_leaves_a_fanned_waste_from_under_its_top_is_dug_out_in_photos_too():
    game = Watching(film=False, c3="[2] 3S")
    for waste in ("2D", "2D TH", "2D TH 5C"):
        game.look(w=waste)
    assert game.look(w="TH 5C", c3="[2] 3S 2D") == ["foul buried 2D 5C"]
    assert game.look(w="2D TH 5C", c3="[2] 3S") == ["mended"]


def test_a_new_card_in_a_photo_is_asked_about_if_a_column_has_lost_a_back():
    game = Watching(film=False)
    assert game.look(c2="[1] 8H 7S", c7="[5] KD")[0] == "question buried 7S"


def test_digging_in_a_squared_waste_in_the_last_pass_is_not_put_down_to_lifted_cards_in_photos():
    game = Watching(Rules(passes=1, undo=False), film=False)
    for top in ("3H", "7S", "9C", "4D"):
        game.look(w=top)
    assert game.look(c2="[1] 8H 7S") == ["foul buried 7S 4D"]

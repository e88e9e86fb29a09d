"""Slips are named by their rule and cards, once, and putting them right is noticed."""

import pytest

from kabal.referee import Event, Record, Referee
from kabal.rules.klondike import STANDARD, STRICT, Rules
from kabal.rules.klondike.typed import from_text
from tests.referee.watching import DEAL, Watching
from tests.support import cards

UNDER_WAY = [{"c5": "[3] 2C", "f": "AC"}, {"c1": "9S 8H", "c2": "QH"}, {"c5": "[2] 3C", "f": "2C"}]


def under_way(rules, film=True):
    game = Watching(rules, film)
    assert [word for step in UNDER_WAY for word in game.look(**step)] == ["AC>F", "8H>1", "2C>F"]
    return game


SLIPS = {
    "foul colour 9S TS": {"c1": "", "c4": "[3] 10S 9S 8H"},
    "foul rank 7C 9D": {"c6": "[4] 4H", "c3": "[2] 9D 7C"},
    "foul foundation 7C 2C": {"c6": "[5]", "f": "7C"},
    "foul foundation QH 2C": {"c2": "", "f": "QH"},
    "foul foundation QH": {"c2": "", "f": "2C QH"},
    "foul peek 4H 7C": {"c6": "[4] 4H 7C"},
}


@pytest.mark.parametrize("rules", [STANDARD, STRICT, Rules(draw=3, take_back=True)])
@pytest.mark.parametrize("film", [True, False])
@pytest.mark.parametrize("said", SLIPS)
def test_a_slip_is_caught_once_and_its_mending_noticed(said, film, rules):
    game = under_way(rules, film)
    before = {f"c{name}": pile for name, pile in game.piles.items()}
    assert game.look(**SLIPS[said]) == [said]
    assert game.look(0.5) == []
    assert game.verdict == "broken"
    assert game.look(**before) == ["mended"]
    assert game.verdict == "unfinished"


def test_only_a_king_takes_an_empty_column():
    game = Watching()
    assert game.look(c4="[3] 10S 9D", c3="[1] 10H") + game.look(c1="", c3="[1] 10H 9S") == ["9D>4", "9S>3"]
    assert game.look(c1="7C", c6="[4] 2H") == ["foul king 7C"]


def test_a_card_pulled_from_under_others():
    game = Watching(c1="3S", c2="[1] 2H", c3="[2] 4D")
    assert game.look(c1="3S 2H", c2="QH") == ["2H>1"]
    assert game.look(c1="2H", c3="[2] 4D 3S") == ["foul buried 3S 2H"]


def test_a_card_pulled_from_the_fan_of_the_waste():
    game = Watching(Rules(draw=3))
    game.look(w="2S 6D QH")
    assert game.look(w="2S QH", c6="[5] 7C 6D") == ["foul buried 6D QH"]


@pytest.mark.parametrize(("rules", "said"), [(STANDARD, "foul take-back 2C"), (Rules(take_back=True), "2C>6")])
def test_taking_back(rules, said):
    game = under_way(rules)
    game.look(c1="9S 8H 7C", c6="[4] 3D")
    assert game.look(c6="[4] 3D 2C", f="AC") == [said]


def test_one_pass_too_many():
    game = Watching(Rules(passes=1))
    tops = [rank + suit for rank in "2345JQ" for suit in "SHDC"]
    assert {word for top in tops for word in game.look(w=top)} == {"draw"}
    assert game.look(w=tops[0]) == ["foul passes", "draw"]
    assert game.look(w=tops[1]) == ["draw"]


def test_strict_rules_allow_no_undo_no_split_run_and_no_early_draw():
    game = Watching(STRICT, c3="[2] 9C")
    assert game.look(w="2D") == ["foul table-first 8H"]
    assert game.look(c1="9S 8H", c2="QH") == ["mended", "8H>1"]
    assert game.look(c1="9S", c3="[2] 9C 8H") == ["foul run 8H"]
    assert game.look(c1="9S 8H", c3="[2] 9C") == ["mended"]
    assert game.look(c1="9S", c2="[1] 8H") == ["foul undo 8H"]


@pytest.mark.parametrize("fault", [{"c4": "[4] 10S"}, {"c7": ""}])
def test_a_wrong_deal(fault):
    game = Watching(**fault)
    assert game.first + game.look(6) == ["table", "foul deal"]
    assert game.look(c4=DEAL["4"], c7=DEAL["7"])[-1] in ("mended", "table")
    assert game.verdict == "unfinished"


def test_the_same_card_twice():
    assert Watching(c3="[2] 9S").first == ["table", "foul duplicate 9S"]
    game = under_way(STANDARD)
    assert "foul duplicate 7C" in game.look(8, w="7C")


def test_playing_on_follows_the_table_as_it_lies_without_repeating():
    game = Watching()
    assert game.look(c2="QH", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c3="[2] 9D 8H 7C", c6="[4] 2S") == ["7C>3"]
    assert game.look(c3="[1] 5S", c4="[3] 10S 9D 8H 7C") == []
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.verdict == "broken"


def test_a_skipped_card_that_could_have_been_drawn_is_caught_when_it_turns_up():
    game = Watching(c6="[5] 3C")
    game.look(c5="[3] 4H", f="AC")
    assert game.look(c6="[4] 5D", f="3C") == ["draw", "2C>F", "3C>F"]
    assert game.look(w="2C") == ["foul foundation 3C AC"]


def test_moving_the_card_on_to_where_it_fits_mends_the_foul():
    game = Watching()
    assert game.look(c2="[1]", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    assert game.look(c1="9S 8H", c2="QH", c3="[2] 9D") == ["mended", "8H>1"]


def wrong_colour():
    game = Watching()
    assert game.look(c2="4S", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    return game, game.events[0].foul


def test_a_foul_that_rested_on_a_misread_card_becomes_the_move_that_it_was():
    game, _ = wrong_colour()
    said = game.referee.correct(*cards("9D 9C"))
    assert [str(event.move or event.kind) for event in said] == ["retracted", "correction", "8H>3"]
    assert game.look(30) == [] and game.referee.record.is_whole and not game.referee.record.standing
    assert game.table.columns[1:3] == from_text("2: 4S / 3: [2] 9C 8H").columns[1:3]


def test_a_correction_holds_after_resuming():
    game = Watching()
    game.referee.correct(*cards("9D 9H"))
    game.referee = Referee(earlier=[Event.from_json(event.to_json()) for event in game.referee.record.events])
    assert game.look(30) == [] and game.table.columns[2].up == cards("9H")


def test_a_retracted_foul_is_not_called_again_but_the_game_cannot_be_verified():
    game, foul = wrong_colour()
    game.referee.retract(foul)
    assert game.look(30) == [] and game.verdict == "unfinished" and not game.referee.record.is_whole


def test_a_house_rule_holds_for_the_rest_of_the_game():
    game, foul = wrong_colour()
    game.referee.allow(foul)
    assert game.look(c1="", c4="[3] 10S 9S") == [] and game.verdict == "unfinished"
    assert game.table.columns[3].up == cards("10S 9S")


def test_a_house_rule_that_is_a_setting_changes_the_rules():
    game = Watching(c2="[1] 2H")
    game.look(c5="[3] 4S", f="AC")
    game.look(c1="9S", c3="[1] 6D", c4="[3] 10S 9D")
    assert game.look(c2="[1] 2H AC", f="") == ["foul take-back AC"]
    game.referee.allow(game.events[0].foul)
    assert Record(STANDARD, game.referee.record.events).rules.take_back


@pytest.mark.parametrize(
    ("may_have_drawn", "said"), [(True, ["draw", "2C>F", "3C>F"]), (False, ["foul foundation 3C AC"])]
)
def test_a_skipped_card_is_a_foul_if_no_hand_went_near_the_stock(may_have_drawn, said):
    game = Watching()
    game.look(c5="[3] 3C", f="AC")
    assert game.look(c5="[2] 4S", f="3C", may_have_drawn=may_have_drawn) == said

"""What was only glimpsed while the hands worked, or is settled by later play."""

from kabal.rules.klondike import Rules
from tests.referee.watching import DEAL, PITCH, Playing, Watching, both_starts, easy_deal, easy_moves
from tests.support import cards

RED_ACES = DEAL | {"f1": "AD", "f2": "AH"}


def test_a_card_that_lay_on_another_suit_is_asked_about_though_it_was_covered():
    game = Watching(start=RED_ACES | {"c2": "[1] 2H", "c3": "[2] 2D", "c4": "[3] 3D"})
    said = game.look(0.3, c2="[1]", f1="2H", hand="c4") + game.look(0.3, busy=2, c3="[2]", hand="c4")
    assert "question foundation 2H AD" in said + game.look(c4="[3]", f1="3D", f2="2H")


def test_a_card_that_was_glimpsed_on_its_foundation_was_not_skipped():
    game = Watching(start=RED_ACES | {"c2": "[1] 3D"})
    said = game.look(0.25, f1="2D", hand="c2") + game.look(c2="[1]", f1="3D")
    assert said == ["draw", "2D>F", "3D>F"]


def test_a_question_about_the_deal_is_withdrawn_when_every_column_runs_out_as_it_should():
    game = Playing(easy_deal(), seconds=0.1)
    asked = game.look(3, c4=game.piles["c4"].replace("[3]", "[2]"), slide={"c4": (0, 0.11)})
    assert asked == ["table", "question deal"]
    assert "retracted" in game.play_each(easy_moves())
    assert game.verdict == "verified"


@both_starts
def test_stock_and_waste_are_carried_to_another_place(start):
    game = Watching(Rules(passes=1), start)
    assert game.look(w="2D") + game.look(w="5S") == ["draw", "draw"]
    said = game.look(1.5, s="", drew=False) + game.look(1, w="", drew=False)
    said += game.look(1.5, w="5S", slide={"w": (2, 6.5)}, drew=False) + game.look(s="+", slide={"s": (2, 6.5)})
    assert said + game.look(w="JH") == ["draw"]


def test_columns_are_slid_together_and_a_queen_takes_the_place_that_is_freed():
    game = Watching(start=DEAL | {"c1": "[1] 9S", "c2": "[3] QS JH", "c3": "", "f1": "AD"})
    slide = dict.fromkeys(["c4", "c5", "c6", "c7", "right"], (-PITCH, 0))
    assert game.look(2, busy=4, slide=slide, c2="[3]", right="QS JH") + game.look(c2="[2] 5H") == ["foul king QS"]


@both_starts
def test_a_card_is_turned_built_on_and_moved_with_its_load(start):
    game = Watching(start=start, c3="[2] AH", c2="[1] 4S", c4="[3] 6S")
    said = game.look(busy=5, c3="[1]", f1="AH", c2="[1]", c4="[3] 6S 5H 4S")
    assert sorted(said) == ["4S>4", "5H>4", "AH>F"]


@both_starts
def test_no_card_is_told_from_a_column_that_a_hand_still_covers(start):
    game = Watching(start=start)
    assert game.look(c5="[4]", f="AC") == ["AC>F"]
    assert game.look(1.5, c6="[5] 7C 6D", hand="c5", via="c5") == []
    assert game.look(c5="[3]") == ["6D>6"]


def test_a_doubtful_card_is_played_under_its_right_name():
    game = Watching(start=RED_ACES | {"c2": "[1] 2H", "c3": "[2] 3D"}, doubts={"2H": "2D"})
    assert game.look(busy=2, c2="QH", c3="[1] 5S", f1="3D") == ["2D>F", "3D>F"]


def test_a_card_that_went_to_a_foundation_under_glare_was_not_skipped():
    game = Watching(c3="[2] 2D")
    assert game.look(w="5S") + game.look(w="AD") == ["draw", "draw"]
    assert game.look(w="5S", drew=False) + game.look(w="KS") == ["draw"]
    game.look(c3="[2]")
    assert game.look(f="2D") == ["AD>F", "2D>F"]
    assert game.table.waste == cards("5S KS") and game.verdict == "unfinished"


def test_a_card_that_never_left_the_waste_was_skipped():
    game = Watching(c3="[2] 2D")
    assert game.look(w="5S") + game.look(w="AD") + game.look(w="KS") == ["draw"] * 3
    assert game.look(c3="[2]", f="2D") == ["foul foundation 2D"]

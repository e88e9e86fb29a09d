"""What honest players do, under every setting. None of it may be called a foul."""

from dataclasses import replace

import pytest

from kabal.rules import Card
from kabal.rules.klondike import STANDARD, STRICT, Rules
from kabal.vision.observation import Pile
from tests.referee.watching import DEAL, Watching, seen
from tests.support import cards

SETTINGS = [STANDARD, STRICT, Rules(draw=3, passes=3), Rules(take_back=True, undo=False)]
every_setting = pytest.mark.parametrize("rules", SETTINGS)
with_free_draws = pytest.mark.parametrize("rules", [STANDARD, Rules(draw=3), Rules(passes=1)])


def with_run(rules):
    game = Watching(rules)
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]
    return game


@every_setting
def test_a_move_is_reported_with_the_card_that_it_turned(rules):
    game = Watching(rules)
    assert game.first == ["table"]
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.events[0].table.columns[4].up == cards("4H")


def test_building_up():
    game = Watching(Rules(build="up"))
    assert game.look(c1="", c2="[1] 8H 9S") == ["9S>2"]
    assert game.look(c3="[2] 9D 7C", c6="[4] 2H") == ["foul rank 7C 9D"]


@every_setting
@pytest.mark.parametrize("partial", [True, False])
def test_a_hand_over_one_side_does_not_blind_the_rest(rules, partial):
    game = Watching(rules)
    assert game.look(c6="", c7="", partial=partial) == []
    assert game.look(c1="9S 8H", c2="10H", partial=partial) == ["8H>1"]
    assert game.look(c6=DEAL["6"], c7=DEAL["7"]) == []


@every_setting
def test_a_run_moved_in_two_grabs_is_one_move(rules):
    game = with_run(rules)
    assert game.look(1.5, c1="8H", c2="10H 9S") + game.look(c1="", c2="10H 9S 8H") == ["9S>2"]
    game = with_run(rules)
    assert game.look(1.5, c1="", c2="10H 9S") + game.look(c2="10H 9S 8H") == ["9S>2"]


@every_setting
@pytest.mark.parametrize(("seconds", "hand"), [(0.5, False), (2, True)])
def test_a_card_tried_on_a_pile_is_nothing(rules, seconds, hand):
    game = Watching(rules)
    assert game.look(seconds, c2="[1]", c3="[2] 9D 8H", partial=hand) + game.look(c2=DEAL["2"], c3=DEAL["3"]) == []


@every_setting
def test_a_card_held_while_thinking(rules):
    game = with_run(rules)
    assert game.look(60, c1="9S") + game.look(c1="9S 8H") == []


@with_free_draws
def test_the_waste_card_held_while_thinking(rules):
    game = Watching(rules)
    assert game.look(w="2D") + game.look(w="5S") == ["draw", "draw"]
    assert game.look(30, w="2D") + game.look(w="5S") == []


@every_setting
def test_a_card_left_unturned_gets_one_gentle_reminder(rules):
    game = Watching(rules)
    assert game.look(20, c5="[4]", f="AC") == ["AC>F", "reminder"]
    assert game.look(c5="[3] 4H") == []
    assert game.table.columns[4].up == cards("4H")


@every_setting
def test_several_moves_at_once(rules):
    game = Watching(rules)
    moves = game.look(c1="9S 8H 7C", c2="10H", c5="[2] 4H", c6="[4] QS", f="2C")
    assert sorted(moves) == ["2C>F", "7C>1", "8H>1", "AC>F"]


@every_setting
def test_a_sprint_to_the_finish(rules):
    runs = {"c1": "KS QH JS", "c2": "KH QS JH", "c3": "KD QC JD", "c4": "KC QD JC"}
    game = Watching(rules, **runs, c5="", c6="", c7="", f="TS TH TD TC", s="0")
    said = game.look(c1="", c2="", c3="", c4="", f="KS KH KD KC")
    assert (len(said), said[-1], game.verdict) == (13, "won", "finished")


@with_free_draws
def test_a_stock_flicked_through_unseen(rules):
    game = Watching(rules)
    said = [word for top in ("2D", "5S", "JH") for word in game.look(w=top)]
    said += game.look(c6="[5] 7C 6D", w="3S")
    assert set(said) == {"draw", "6D>6"}
    assert game.table.waste[-1] == Card.parse("3S")


@with_free_draws
def test_a_drawn_card_goes_straight_to_a_pile(rules):
    game = Watching(rules)
    assert game.look(c6="[5] 7C 6D", w="3S" if rules.draw == 3 else "") == ["draw", "6D>6"]


@every_setting
def test_squared_and_slid_piles_are_the_same_game(rules):
    game = with_run(rules)
    assert game.look(c1="8H", c4="[?] 10S") == []
    assert game.table.columns[0].up == cards("9S 8H")
    assert game.look(c1="", c2="10H 9S 8H") == ["9S>2"]
    assert game.look(c1="10H 9S 8H", c2="") == []
    assert game.table.columns[1].up == cards("10H 9S 8H")


@every_setting
def test_a_king_takes_a_new_place(rules):
    game = with_run(rules)
    game.look(c1="", c2="10H 9S 8H")
    shifted = {f"c{n}": game.piles[str(n + 1)] for n in range(1, 6)}
    assert game.look(**shifted, c6="[5] 3H", c7="KD") == ["KD>1"]
    assert game.look(c4="[3] 4H", f="AC") == ["AC>F"]


@every_setting
def test_a_long_break(rules):
    game = Watching(rules)
    game.referee.see_nothing()
    game.time += 600
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]


@every_setting
def test_watching_starts_in_mid_game(rules):
    game = Watching(rules, c1="[?] 9S", c5="[2] QH JS", f="3C", w="2D")
    assert game.first == ["table"]
    assert game.look(c1="[?] 9S 8H", c2="4C") == ["8H>1"]


@every_setting
def test_a_new_deal_is_a_new_game(rules):
    game = with_run(rules)
    dealt = {f"c{n + 1}": f"[{n}] {card}" for n, card in enumerate(["2D", "QS", "5H", "5D", "JC", "3S", "6C"])}
    assert game.look(**dealt) == ["table"]
    assert game.events[0].new_game
    assert game.referee.record.moves == 0


def test_a_move_may_be_put_back():
    game = with_run(STANDARD)
    assert game.look(c1="9S", c2="[1] 8H") == ["undo 8H>1"]
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]


def test_one_misread_frame_changes_nothing():
    game = Watching()
    before = game.table
    assert game.look(0.05, c1="9S 8D", w="4H") + game.look(c1="9S", w="") == []
    assert game.table == before


def test_an_early_misreading_is_corrected_without_a_foul():
    game = Watching(c2="[1] 6H", doubts={"6H": "8H"})
    assert game.look(c1="9S 8H", c2="10H") == ["8H>1"]
    assert Card.parse("6H") not in game.table.loose_cards()


def test_a_doubtful_card_is_never_accused():
    game = Watching()
    assert game.look(c6="[5] 7C 6S", doubts={"6S": "6H"}) == ["draw", "6H>6"]


def test_a_lost_thread_is_a_gap_and_play_goes_on():
    game = with_run(STANDARD)
    assert game.look(c1="KH QS", c2="JD", c3="[1] 4S 3H", c4="6C", c5="[2] 5D", f="2H") == ["gap", "table"]
    assert game.look(c4="6C 5D", c5="[1] 9C") == ["5D>4"]


def test_the_players_correction_stays():
    game = Watching()
    game.referee.correct(Card.parse("9D"), Card.parse("9H"))
    assert game.look(30) == []
    assert game.table.columns[2].up == cards("9H")


def test_being_stuck_is_said_once_the_whole_stock_has_been_seen():
    game = Watching(c1="9S", c2="[1] 9H", c3="[2] 9D", c4="[3] 9C", c5="[4] 5S", c6="[5] 5H", c7="[6] 5D")
    useless = [rank + suit for rank in "2367JQ" for suit in "SHDC"]
    said = [game.look(w=top) for top in useless + useless[:3]]
    assert [number for number, words in enumerate(said, 1) if "stuck" in words] == [24]


def test_a_stock_that_is_read_as_a_face_does_not_make_the_waste_a_foundation():
    game = Watching()
    game.look(w="4D")
    usual = seen(" / ".join(f"{name}: {pile}" for name, pile in game.piles.items()))
    waste, stock = replace(usual.waste, place=(200, 50)), Pile(down=None, place=(100, 50))
    usual = replace(usual, waste=waste, stock=stock)
    odd = replace(usual, foundations=(waste,), waste=replace(seen("w: JD").waste, place=stock.place), stock=None)
    assert [game.referee.see(reading, 10 + n) for n, reading in enumerate([usual, *[odd] * 9])] == [[]] * 10

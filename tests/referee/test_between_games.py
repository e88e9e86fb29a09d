"""Giving up, sweeping up and dealing again. Rules apply only in play."""

import pytest

from kabal.referee.events import Found
from kabal.rules.klondike import STANDARD, STRICT
from kabal.storage.games import load_game
from tests.referee.watching import BARE, DEAL, Playing, Watching, both_starts, dealt, easy_deal, easy_moves
from tests.support import cards

ANOTHER = dealt("2D QS 5H 5D JC 3S 6C")
either_deal = pytest.mark.parametrize("deal", [ANOTHER, DEAL], ids=["another deal", "the same deal"])
either_setting = pytest.mark.parametrize("rules", [STANDARD, STRICT], ids=["standard", "strict"])


def under_way(start, rules=STANDARD, **options):
    game = Watching(rules, start, **options)
    assert game.look(c1="9S 8H", c2="10H") + game.look(c5="[3] 4H", f="AC") == ["8H>1", "AC>F"]
    return game


def is_new_game(game):
    first = game.game.record.events[0]
    return isinstance(first, Found) and first.new_game and game.game.record.moves == 0 and game.judgement.from_deal


@both_starts
@either_setting
@pytest.mark.parametrize("film", [True, False], ids=["film", "photos"])
def test_a_new_deal_that_is_suddenly_there_is_a_new_game(rules, start, film):
    game = under_way(start, rules, film=film)
    assert game.look(**ANOTHER) == ["table"]
    assert is_new_game(game)


@both_starts
@either_setting
@either_deal
def test_an_abandoned_game_is_swept_up_in_silence_and_saved(rules, start, deal):
    game = under_way(start, rules, saving=True)
    old, path = game.table, game.game.path
    assert game.sweep() == []
    assert game.deal(deal) == ["table"]
    assert is_new_game(game) and game.game.path != path
    assert (game.game.previous.verdict, load_game(path).table) == ("unfinished", old)


@pytest.mark.parametrize("deal", [ANOTHER, dealt("AC AD AH AS 2C 2D 2H")], ids=["another deal", "the same deal"])
def test_a_won_game_is_swept_up_in_silence_and_stays_verified(deal):
    game = Playing(easy_deal())
    assert game.play_each(easy_moves())[-1] == "won"
    assert game.sweep() + game.deal(deal) == ["table"]
    assert is_new_game(game) and game.game.previous.verdict == "verified"


def test_a_slow_first_deal_is_waited_for():
    game = Watching(start=BARE)
    assert game.first + game.deal(DEAL) == ["table"]
    assert is_new_game(game)


@both_starts
def test_a_foul_that_is_followed_at_once_by_sweeping_is_dropped(start):
    game = under_way(start)
    before = game.table
    assert game.look(2, c6="[5]", c3="[2] 9D 7C") == ["foul rank 7C 9D"]
    assert game.sweep() == ["retracted"]
    assert (game.verdict, game.judgement.fouls, game.table) == ("unfinished", (), before)
    assert game.deal(ANOTHER) == ["table"]


def test_a_hand_that_hides_the_heap_does_not_bring_a_dropped_foul_back():
    game = under_way(DEAL)
    assert game.look(2, c6="[5]", c3="[2] 9D 7C") + game.sweep() == ["foul rank 7C 9D", "retracted"]
    assert game.look(hand="heap") == [] and game.game.is_cleared_away


@both_starts
def test_a_foul_that_was_played_on_from_is_not_swept_away(start):
    game = under_way(start)
    assert game.look(c6="[4] 2C", c3="[2] 9D 7C") == ["foul rank 7C 9D"]
    assert game.look(30, c6="[3] QD", f="2C") == ["2C>F"]
    assert (game.sweep(), game.verdict) == ([], "broken")


@both_starts
def test_the_backs_are_turned_up_after_a_lost_game(start):
    game = Watching(start=start, c1="9S", c2="[1] 9H", c3="[2] 9D", c4="[3] 9C", c5="[4] 5S", c6="[5] 5H")
    useless = [rank + suit for rank in "2367" for suit in "SHDC"] + ["JS", "JH", "JD", "QH", "QD", "TS", "TH", "TD"]
    useless = useless if start is DEAL else [top for top in useless if top not in ("2D", "JH", "JD")]
    for top in useless:
        game.look(2, w=top, s="+" * (top != useless[-1]))
    said = game.look(c2="AS 9H") + game.look(c3="4D 8C 9D") + game.look(c4="KS 4H 8S 9C")
    assert said + game.sweep() == []
    assert (game.verdict, game.judgement.fouls) == ("unfinished", ())
    assert [column.down for column in game.table.columns[1:4]] == [cards("AS"), cards("4D 8C"), cards("KS 4H 8S")]


def test_a_game_that_is_swept_up_once_the_win_is_certain_is_finished():
    game = Playing(easy_deal())
    game.play_each(easy_moves()[:27])
    assert not any(column.down for column in game.truth.columns)
    assert game.sweep() == ["won"]
    assert (game.verdict, game.judgement.proof) == ("finished", None)


def test_so_is_one_that_was_joined_late():
    runs = {"c1": "KS QH JS", "c2": "KH QS JH", "c3": "KD QC JD", "c4": "KC QD JC"}
    game = Watching(start=BARE | runs, f="TS TH TD TC")
    assert game.look(c1="KS QH", f1="JS") == ["JS>F"]
    assert (game.sweep(), game.verdict) == (["won"], "finished")


def test_a_game_that_is_swept_up_with_cards_face_down_is_not_won():
    game = Playing(easy_deal())
    game.play_each(easy_moves()[:12])
    assert (game.sweep(), game.verdict) == ([], "unfinished")


def test_a_look_under_the_columns_is_a_foul_if_play_goes_on_after_a_restart():
    game = Watching(saving=True)
    assert game.look(c1="9S 8H", c2="10H") + game.look(c3="4S 5D 9D", c4="2H 6S 3D 10S") == ["8H>1"]
    game.restart()
    assert game.look(c3=DEAL["c3"], c4=DEAL["c4"]) == []
    assert game.look(c5="[3] 4H", f="AC") == ["foul peek 4S", "AC>F"]


def test_a_move_that_comes_with_the_deals_last_card_is_followed_from_the_deal():
    game = Watching(start=DEAL | {"c6": "[5]", "c7": "[5]"})
    assert game.look(c6=DEAL["c6"], c7=DEAL["c7"], c5="[3] 4H", f="AC") == ["table", "AC>F"]
    assert game.game.record.is_whole


@both_starts
def test_a_foundation_that_falls_apart_as_the_sweeping_begins_is_no_foul(start):
    game = Watching(start=start, c6="[5] 2C")
    assert game.look(c5="[3] 4H", f="AC") + game.look(c6="[4] QD", f="2C") == ["AC>F", "2C>F"]
    assert game.look(1.5, f="AC 2C") + game.sweep() == []


@both_starts
def test_a_heap_that_grows_slowly_is_no_lost_thread(start):
    game = under_way(start)
    said = game.look(1.5, c2="", c3="[2] 9D 10H 3S") + game.look(1.5, c4="", c3="[2] 9D 10H 3S 6H 10S")
    assert said + game.look(1.5, c5="", c3="[2] 9D 10H 3S 6H 10S QD 4H") + game.sweep() == []

"""The player's word: corrections, house rules, and answers to questions."""

from dataclasses import replace

import pytest

from kabal.game import Game
from kabal.referee.events import Found, Moved
from kabal.referee.record import Record
from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import DRAW, STANDARD, Rules
from kabal.rules.klondike.typed import from_text
from kabal.storage.games import SavedGame
from kabal.vision.observation import Role, Spot
from tests.referee.watching import (
    DEAL,
    MID_GAME,
    Playing,
    Watching,
    both_starts,
    easy_deal,
    easy_moves,
    questioned,
    short,
)
from tests.support import cards


def wrong_colour(start):
    game = Watching(start=start)
    assert game.look(c2="4S", c3="[2] 9D 8H") == ["foul colour 8H 9D"]
    return game, game.events[0].foul


@both_starts
def test_the_players_correction_stays(start):
    game = Watching(start=start)
    game.game.correct(*cards("9D 9H"))
    assert game.look(30) + game.look(via="c3", relit=True) == []
    assert game.table.columns[2].up == cards("9H")


@both_starts
def test_a_foul_that_rested_on_a_misread_card_becomes_the_move_that_it_was(start):
    game, _ = wrong_colour(start)
    assert short(game.game.correct(*cards("9D 9C"))) == ["retracted", "8H>3"]
    assert game.look(30) == []
    assert (game.judgement.fouls, game.judgement.unseen_after) == ((), ())
    assert game.table.columns[1:3] == from_text("2: 4S / 3: [2] 9C 8H").columns[1:3]


@both_starts
@pytest.mark.parametrize(
    ("then", "said"),
    [
        ({"c6": "[4] 4H", "c2": "[1] 8H 7D"}, ["foul colour 7D 8H"]),
        ({"c6": "[4] 4H", "c3": "[2] 8C 7D"}, ["7D>3"]),
        ({"w": "7H"}, ["draw"]),
    ],
    ids=["a foul on that card", "a move of it", "the other card"],
)
def test_a_correction_that_is_taken_back_leaves_no_trace(start, then, said):
    game = Watching(start=start, c3="[2] 8C", c6="[5] 7D")
    before = game.judgement
    assert short(game.game.correct(*cards("7D 7H")) + game.game.correct(*cards("7H 7D"))) == []
    assert (game.look(), game.judgement) == ([], before)
    assert game.look(**then) + game.look(30) == said


@both_starts
def test_a_retracted_foul_is_not_called_again_but_the_game_cannot_be_verified(start):
    game, foul = wrong_colour(start)
    game.game.appeal(foul, as_house_rule=False)
    assert game.look(30) == [] and game.verdict == "unfinished" and game.judgement.unseen_after


@both_starts
def test_a_house_rule_holds_for_the_rest_of_the_game(start):
    game, foul = wrong_colour(start)
    game.game.appeal(foul, as_house_rule=True)
    assert game.look(c1="", c4="[3] 10S 9S") == ["9S>4"]
    assert (game.verdict, game.judgement.house_rules) == ("unfinished", (Rule.COLOUR,))
    assert game.table.columns[3].up == cards("10S 9S")


@both_starts
def test_a_house_rule_that_is_a_setting_changes_the_rules(start):
    game = Watching(start=start, c2="[1] 2H")
    game.look(c5="[3] 4S", f="AC")
    game.look(c3="[1] 6D", c4="[3] 10S 9D")
    assert game.look(c2="[1] 2H AC", f="") == ["foul take-back AC"]
    game.game.appeal(game.events[0].foul, as_house_rule=True)
    assert Record(STANDARD, game.game.record.events).rules.take_back


def answers(game):
    return [(question.foul.rule, question.honest) for question in game.judgement.questions]


def test_play_goes_on_after_a_question_and_unanswered_the_game_is_only_finished():
    game, _, rest = questioned()
    assert game.play_each(rest) == [*rest, "won"]
    assert (game.verdict, game.judgement.proof, answers(game)) == ("finished", None, [("foundation", None)])


@pytest.mark.parametrize("at_once", [True, False], ids=["at once", "after the win"])
def test_a_game_whose_question_was_answered_can_be_verified(at_once):
    game, foul, rest = questioned()
    game.play_each([] if at_once else rest)
    assert short(game.game.answer(foul, honest=True)) == ["fair"]
    game.play_each(rest if at_once else [])
    assert (game.verdict, answers(game)) == ("verified", [("foundation", True)])
    assert game.judgement.proof.wins(STANDARD)


def test_a_slip_that_is_owned_up_to_is_a_foul():
    game, foul, rest = questioned()
    assert short(game.game.answer(foul, honest=False)) == ["slipped", "foul foundation 8S 6S"]
    game.play_each(rest)
    assert (game.verdict, answers(game)) == ("broken", [("foundation", False)])


def test_only_an_open_question_can_be_answered():
    game, foul, _ = questioned()
    assert game.game.answer(Foul(Rule.KING, (Card.parse("8S"),)), honest=False) == []
    game.game.answer(foul, honest=True)
    assert game.game.answer(foul, honest=False) == []
    assert game.verdict == "unfinished"


def test_an_answer_does_not_verify_a_game_that_was_joined_late():
    game, foul, rest = questioned(joined_after=6)
    assert short(game.game.answer(foul, honest=True)) == ["fair"]
    game.play_each(rest)
    assert (game.verdict, answers(game)) == ("finished", [("foundation", True)])


@both_starts
def test_one_of_two_cards_read_alike_is_corrected_alone(start):
    game = Watching(start=start, c6="[5] 9D")
    assert game.first == ["table", "foul duplicate 9D"]
    assert short(game.game.name(Spot(Role("column", 5), 0), *cards("9D 9H"))) == ["retracted"]
    assert game.look(30) == [] and game.judgement.fouls == game.judgement.unseen_after == ()
    assert [game.table.columns[n].up for n in (2, 5)] == [cards("9D"), cards("9H")]
    assert game.look(c6="[4] 3S", c4="[3] 10S 9D") == ["9H>4"]


def test_a_card_that_is_not_yet_read_can_be_named():
    game = Watching(start=DEAL)
    assert game.look(c5="[4]", f="AC") == ["AC>F"]
    game.game.name(Spot(Role("column", 4), 0), None, Card.parse("4S"))
    assert game.table.columns[4].up == cards("4S") and game.judgement.unseen_after == ()
    assert game.look(c5="[3] 4S") == []


def test_a_count_that_is_corrected_stays():
    game = Watching(start=MID_GAME)
    game.game.count(Role("column", 6), 5)
    assert game.look(30) + game.look(via="c7", relit=True) + game.look(w="4D") == ["draw"]
    assert len(game.table.columns[6].down) == 5


@pytest.mark.parametrize(("counts", "verdict"), [([2], "finished"), ([2, 6], "verified")])
def test_a_wrong_count_verifies_no_game_and_can_be_taken_back(counts, verdict):
    game = Playing(easy_deal())
    for down in counts:
        game.game.count(Role("column", 6), down)
    game.play_each(easy_moves())
    assert (game.verdict == "verified") == (verdict == "verified")


def test_of_two_cards_read_alike_the_one_on_the_waste_can_be_corrected():
    game = Watching(start=MID_GAME, w="9D")
    game.game.name(Spot(Role("waste"), -1), *cards("9D 9H"))
    assert game.look(30) == [] and game.judgement.fouls == ()
    assert (game.table.waste, game.table.columns[2].up) == (cards("9H"), cards("9D"))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_drawn_card_that_was_not_read_can_be_named(draw):
    rules, deal = Rules(draw=draw), replace(easy_deal(), stock=(None,) * 24)
    game = Game(saved=SavedGame(Record(rules, [Found(deal, True), Moved(DRAW, deal.force(DRAW, rules))]), {}))
    game.name(Spot(Role("waste"), -1), None, Card.parse("KH"))
    table = game.record.table
    assert (table.waste[-1:], len(table.stock), game.judgement().unseen_after) == (cards("KH"), 24 - draw, ())

from dataclasses import replace

import pytest
from hypothesis import given, settings

from kabal.referee import Event, Kind, Record, Referee, judge_record
from kabal.rules import Rule
from kabal.rules.klondike import STANDARD, Move
from tests.support import seeds, settings_of_play
from training.chance import Chance
from training.fixtures import WON_DEAL
from training.games.readings import Errors, Simulator
from training.games.script import Player, hinted_moves, shuffled


def follow(seed, rules, habits, referee=None, **slip):
    table, referee = shuffled(seed), referee or Referee(rules)
    moves = hinted_moves(table, rules)
    beats = Player(Chance(seed), rules, habits).play(table, moves, **slip)
    return moves, [event for _, told in Simulator(seed, Errors()).follow(referee, beats) for event in told]


@pytest.fixture(scope="module")
def won():
    return follow(WON_DEAL, STANDARD, habits=0)[1]


@settings(max_examples=12)
@given(seeds, settings_of_play)
def test_a_tidy_game_is_reported_move_for_move(seed, rules):
    moves, events = follow(seed, rules, habits=0)
    assert [e.move for e in events if e.kind == Kind.MOVE and e.move.card] == [move for move in moves if move.card]
    assert not Record(rules, events).unseen


@settings(max_examples=12)
@given(seeds, settings_of_play)
def test_an_honest_player_is_never_accused(seed, rules):
    assert [event for event in follow(seed, rules, habits=1)[1] if event.kind == Kind.FOUL] == []


def test_a_won_game_is_verified_from_its_events_alone(won):
    assert [Event.from_json(event.to_json()).to_json() for event in won] == [event.to_json() for event in won]
    assert judge_record(Record(STANDARD, won)).verdict == "verified"
    assert judge_record(Record(STANDARD, won[:50])).verdict == "unfinished"


def test_a_mended_foul_is_listed_with_its_move():
    judged = judge_record(Record(STANDARD, follow(WON_DEAL, STANDARD, 0, slip=Rule.COLOUR, at=30)[1]))
    assert judged.verdict == "verified"
    assert [(ruling.foul.rule, ruling.mended, ruling.move_number > 30) for ruling in judged.fouls] == [
        ("colour", True, True)
    ]


def test_a_record_with_a_gap_is_only_finished(won):
    judged = judge_record(Record(STANDARD, [*won[:40], Event(Kind.GAP), *won[40:]]))
    assert (judged.verdict, judged.unseen_after) == ("finished", (39,))


def test_the_replay_does_not_take_the_records_word(won):
    forged = [won[0], replace(won[1], move=Move.parse("KS>F")), *won[2:]]
    assert judge_record(Record(STANDARD, forged)).verdict == "broken"
    assert judge_record(Record(STANDARD, [won[0], replace(won[1], table=won[-2].table)])).verdict == "finished"

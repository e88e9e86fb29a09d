"""The verdict as a proof, and what holds of every simulated evening."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings, strategies

from benchmarks.games import replays
from benchmarks.simulated import simulate
from kabal.referee.events import Gap, Moved, Won, parse_event
from kabal.referee.proof import Proof
from kabal.referee.record import Record
from kabal.referee.verdict import judge_record
from kabal.rules.klondike import DRAW, REDEAL, STANDARD, Move, Rules
from kabal.rules.klondike.notation import from_json
from tests.referee.watching import Playing, Watching, easy_deal, easy_moves
from tests.support import cards, seeds
from training.games.evening import SETTINGS, Wishes
from training.games.sightings import Errors
from training.games.slips import Kind

# An evening takes seconds, and a smaller seed is no simpler one.
a_few = settings(max_examples=4, phases=[Phase.generate], suppress_health_check=[HealthCheck.filter_too_much])
any_rules = strategies.sampled_from(SETTINGS)


def told(events, kind):
    return [event for event in events if event["event"] == kind]


@a_few
@given(seeds, any_rules)
def test_a_tidy_game_is_reported_move_for_move(seed, rules):
    wishes = Wishes(rules=rules, habits=0, games=1, slips=(), late_start=False)
    evening, events, (judged,), _ = simulate(seed, wishes, Errors())
    played = [str(move) for move in evening.games[0].moves if move.card]
    assert [event["move"] for event in told(events, "move") if ">" in event["move"]] == played != []
    assert (judged.unseen_after, judged.questions) == ((), ())


@a_few
@given(seeds)
def test_an_honest_player_is_never_accused(seed):
    evening, events, _, _ = simulate(seed, Wishes(games=1, slips=()))
    filmed = sum(len(beat.landings) for beat in evening.beats)
    assert told(events, "foul") == []
    assume(filmed > 5)
    assert len(told(events, "move")) > filmed / 2


def test_a_king_gets_its_second_grab_though_the_back_under_it_was_lost_count_of():
    events = simulate(115, Wishes(games=1, slips=())).events
    assert told(events, "foul") == [] and told(events, "move")


def test_a_look_that_uses_up_the_search_leaves_the_next_no_debt():
    counts = simulate(150375).score.counts  # a column is misread just as an ace goes up
    assert counts["false fouls"] == counts["invented moves"] == 0


@pytest.mark.parametrize(
    "seed",
    [
        *(91097, 91154, 91168, 91182, 91200, 91209, 91257, 91271, 91276, 92029, 92085, 92269, 92467),
        *(92301, 92355, 92458, 94015, 94045, 94049, 94096, 100003, 100042, 100189, 100260, 100372),
    ],
)
def test_hard_evenings_accuse_nobody_falsely_and_verify_just_the_honest(seed):
    counts = simulate(seed).score.counts
    assert counts["false fouls"] == counts["invented moves"] == counts["standing verified"] == 0
    assert (counts["honest won verified"], counts["slips noticed"]) == (counts["honest won"], counts["slips"])


@a_few
@given(seeds)
def test_a_slip_that_stands_is_never_verified(seed):
    evening, _, judgements, _ = simulate(seed, Wishes(games=1, slips=tuple(Kind), mend=False, late_start=False))
    assume(any(slip.stands and not slip.apart for slip in evening.games[0].slips))
    assert judgements and "verified" not in [judged.verdict for judged in judgements]


@pytest.fixture(scope="module")
def won():
    game = Playing(easy_deal())
    assert game.play_each(easy_moves()) == [*easy_moves(), "won"]
    return game.game.record.events


def verdict(events, rules=STANDARD):
    return judge_record(Record(rules, events)).verdict


def test_a_won_game_is_verified_from_its_events_alone(won):
    parsed = [parse_event(event.to_json(), from_json, Move.parse) for event in won]
    assert [event.to_json() for event in parsed] == [event.to_json() for event in won]
    assert (verdict(parsed), verdict(parsed[:50])) == ("verified", "unfinished")


def test_the_proof_is_the_deal_and_the_moves_that_were_made(won):
    proof = judge_record(Record(STANDARD, won)).proof
    assert (proof.deal, list(map(str, proof.moves))) == (easy_deal(), easy_moves())
    assert replays(proof, STANDARD)


@pytest.mark.parametrize(("squared", "wanted"), [(False, "verified"), (True, "finished")])
def test_a_deal_from_the_right_is_proved_only_if_it_was_seen_to_be_one(squared, wanted):
    game = Playing(replace(easy_deal(), columns=easy_deal().columns[::-1]), squared=squared)
    assert game.play_each(easy_moves())[-1] == "won"
    assert verdict(game.game.record.events) == wanted


def test_undone_moves_and_mended_fouls_are_left_out_of_the_proof():
    game, moves = Playing(easy_deal()), easy_moves()
    game.play_each(moves[:6])
    lying, truth = dict(game.piles), game.truth
    assert game.play("3D>3") + game.look(**lying) == ["foul rank 3D 3C", "mended"]
    game.truth = truth
    assert game.play("2H>3") + game.look(**lying) == ["2H>3", "undo 2H>3"]
    game.truth = truth
    game.play_each(moves[6:])
    judged = game.judgement
    assert (judged.verdict, list(map(str, judged.proof.moves))) == ("verified", moves)
    assert [(ruling.foul.rule, ruling.mended, ruling.move_number) for ruling in judged.fouls] == [("rank", True, 7)]


@pytest.mark.parametrize("at_a_time", [2, 3, 8])
def test_flicking_adds_no_draws_and_no_redeals(at_a_time):
    game, moves = Playing(easy_deal()), easy_moves()
    said = game.play_each(moves[:28])
    for _ in range(2):
        for _ in range(24 // at_a_time):
            said += game.play(*[DRAW] * at_a_time, seconds=0.6, busy=0.4 * at_a_time)
        said += game.play(REDEAL)
    said += game.play_each(moves[28:])
    assert [word for word in said if word not in (*moves, "redeal")] == ["won"]
    assert said.count("redeal") == 2 and said.count("draw") <= 72
    proof = game.judgement.proof
    assert proof and replays(proof, STANDARD)
    assert proof.moves.count(REDEAL) <= 2 and proof.moves.count(DRAW) <= 72


@pytest.mark.parametrize("seen", [True, False], ids=["each card seen", "flicked"])
def test_a_game_won_by_digging_in_the_waste_under_one_pass_is_not_verified(seen):
    game, moves = Playing(easy_deal(), Rules(passes=1)), easy_moves()
    game.play_each(moves[:28])
    for _ in range(24 if seen else 6):
        game.play(*[DRAW] * (1 if seen else 4), seconds=1)
    for move in moves[29::2]:
        game.play(move, busy=2, via="w")
    assert game.verdict != "verified"
    assert game.judgement.fouls or game.judgement.questions


def test_a_record_with_a_gap_is_only_finished(won):
    judged = judge_record(Record(STANDARD, [*won[:40], Gap(), *won[40:]]))
    moves = sum(isinstance(event, Moved) for event in won[:40])
    assert (judged.verdict, judged.unseen_after, judged.proof) == ("finished", (moves,), None)


def test_the_replay_does_not_take_the_records_word(won):
    assert verdict([won[0], replace(won[1], move=Move.parse("KS>F")), *won[2:]]) == "broken"
    assert verdict([won[0], replace(won[1], table=won[-2].table), won[-1]]) == "finished"


def swapped(table, pair):
    one, other = cards(pair)
    return table.renamed({one: other, other: one})


FORGERIES = {
    "none": lambda deal, moves: None,
    "stops short": lambda deal, moves: Proof(deal, moves[:-1]),
    "lacks a draw": lambda deal, moves: Proof(deal, moves[:28] + moves[29:]),
    "does not replay": lambda deal, moves: Proof(swapped(deal, "8C KS"), moves),
    "of another deal": lambda deal, moves: Proof(swapped(deal, "AC AD"), moves),
    "of other moves": lambda deal, moves: Proof(deal, (moves[1], moves[0], *moves[2:])),
    "of other hidden cards": lambda deal, moves: Proof(swapped(deal, "7H 7D"), moves),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_proof_verifies_nothing(won, forgery):
    proof = won[-1].proof
    assert verdict([*won[:-1], Won(FORGERIES[forgery](proof.deal, proof.moves))]) == "finished"


def test_a_waste_card_that_is_renamed_during_a_move_leaves_nothing_unseen():
    game = Watching(w="3S", doubts={"3S": "3C"})
    assert game.look(c1="9S 8H", c2="QH", w="3C", drew=False) == ["8H>1"]
    assert game.game.record.is_whole


def test_a_short_run_whose_king_is_unread_is_no_foul_when_the_columns_are_slid_along():
    """In this evening they are slid at 947 s."""
    assert simulate(130_066).score.counts["false fouls"] == 0


def test_a_squared_deal_with_the_stock_in_the_hand_is_known_though_play_begins_at_once():
    counts = simulate(140077).score.counts
    assert counts["new deals recognised"] == counts["new deals"] == 2


def test_a_card_on_the_wrong_foundation_is_called_though_the_cheat_plays_straight_on():
    counts = simulate(140369).score.counts
    assert counts["standing"] and not counts["standing verified"]

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.games import score
from benchmarks.summaries import summary, trace
from kabal.rules.klondike import DRAW, REDEAL, Rules
from kabal.rules.klondike.notation import to_json
from kabal.vision.arrays import project
from kabal.vision.cards.piles import pile_up
from training.decks.deck import BACK
from training.games.beats import Phase, timed
from training.games.evening import Wishes
from training.games.game import Ending
from training.games.sightings import REAL_ERRORS, Errors
from training.games.slips import Kind
from training.games.staging import staged

HONEST = Wishes(rules=Rules(), games=2, slips=(), late_start=False, must_win=True)
MENDED = replace(HONEST, games=1, slips=(Kind.COLOUR,), mend=True)


@cache
def scripted(wishes, seed=1):
    return staged(seed, wishes, Errors())[0]


def told_truly(evening):
    """What a faultless referee would tell of an evening that is watched from the deal."""
    events, judgements, beats = [], [], timed(evening.beats)
    for game in evening.games:
        tables = []
        for beat, _, time, _ in (next(beats) for _ in game.beats):
            if beat.phase == Phase.PLAY and not tables:
                tables.append(game.deal)
                events.append({"event": "table", "time": time, "new_game": True})
            if beat.undone:
                tables.pop()
                events.append({"event": "undo", "time": time})
            for move in beat.moves:
                tables.append(tables[-1].play(move, evening.rules))
                events.append({"event": "move", "time": time, "move": str(move), "table": to_json(tables[-1])})
            if beat.slip:
                events.append({"event": "foul", "time": time, "rule": str(beat.slip.rules[0]), "cards": []})
        verdict = {Ending.WON: "verified", Ending.CERTAIN: "finished"}.get(game.ending, "unfinished")
        judgements.append(SimpleNamespace(verdict=verdict, proof=SimpleNamespace(deal=game.deal, moves=game.moves)))
    return events, judgements


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_evening_replays_and_its_piles_lie_apart(seed):
    evening = scripted(Wishes(slips=(), late_start=False), seed)
    for game in evening.games:
        table = game.deal
        for move in game.moves:
            table = table.play(move, evening.rules)
        assert table.is_won == (game.ending == Ending.WON)
        last = [beat for beat in game.beats if beat.phase == Phase.PLAY][-1]
        showing = {pile[-1].card for pile in last.piles}
        assert {card.number for card in (*table.foundations, *table.waste[-1:])} <= showing
        for one, other in combinations(last.piles, 2):
            assert all(abs(a.x - b.x) > 0.8 or abs(a.y - b.y) > 1.2 for a in one for b in other)


def test_a_seed_gives_the_same_evening():
    assert staged(1, MENDED, Errors())[0].beats == scripted(MENDED).beats


@pytest.mark.parametrize("mend", [True, False])
@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_slip_is_played(kind, mend):
    (game,) = scripted(Wishes(habits=0.5, games=1, slips=(kind,), mend=mend, late_start=False)).games
    assert (game.slips[-1].kind, game.slips[-1].stands) == (kind, not mend)
    assert sum(beat.mends for beat in game.beats) == len(game.slips) * mend
    for before, beat in pairwise(game.beats):
        assert not beat.slip or beat.piles != before.piles


def test_digging_is_counted_apart_only_where_the_card_could_have_been_fetched():
    for rules in Rules(), Rules(passes=3), Rules(draw=3):
        (game,) = scripted(Wishes(rules=rules, habits=0, games=1, slips=(Kind.DUG_WASTE,), mend=True)).games
        assert game.slips[0].apart == (rules == Rules())


def test_the_camera_shows_the_top_cards_where_they_lie_and_no_buried_ones():
    evening, camera = staged(1, replace(MENDED, habits=0), Errors())
    for beat in evening.beats[::10]:
        spread = camera.spread(beat)
        heaps = pile_up([card for card in spread.cards if card.is_there])
        tops = [max(heap.faces, key=lambda card: card.topmost).likeliest if heap.faces else BACK for heap in heaps]
        if all(abs(card.axis[1]) > 0.9 for card in spread.cards):
            assert sorted(tops) == sorted(pile[-1].card for pile in beat.piles)
        pixels = project(spread.to_frame, np.array([card.centre for card in spread.cards]))
        assert ((pixels > 0) & (pixels < spread.size)).all()
    assert sum(card.chances is not None for card in spread.cards) < sum(laid.card != BACK for laid in beat.cards)


def test_looks_come_as_from_a_settler():
    evening, camera = staged(1, HONEST, REAL_ERRORS)
    sights = list(camera.sights(evening.beats, lambda: True))
    assert all(earlier.time < later.time for earlier, later in pairwise(sights))
    assert any(sight.spread is None for sight in sights)
    assert any(sight.glimpse.hidden is not None for sight in sights)
    for _, _, (hidden, busy, stirred, *_) in sights[1:]:
        assert stirred is None or (max(stirred.shape) == 64 and (busy or hidden is not None or not stirred.any()))


@pytest.mark.parametrize("wishes", [HONEST, MENDED])
def test_the_truth_scores_no_fault(wishes):
    evening = scripted(wishes)
    events, judgements = told_truly(evening)
    result = score(evening, events, judgements)
    assert result.faults == []
    assert result.counts["followed"] == result.counts["moves"] > 52
    assert result.counts["slips called"] == len(wishes.slips)
    assert "false fouls: 0" in summary(result.counts) and len(list(trace(evening, events, result))) > len(events)


def test_a_move_to_the_wrong_place_is_both_missed_and_invented():
    evening = scripted(HONEST)
    events, judgements = told_truly(evening)
    event = next(event for event in events if event.get("move", "F")[-1].isdigit())
    event["move"] = event["move"][:-1] + "F"
    counts = score(evening, events, judgements).counts
    assert (counts["missed moves"], counts["invented moves"]) == (1, 1)


def test_a_move_that_is_told_under_a_wrong_name_is_missed_though_the_name_is_corrected():
    evening = scripted(HONEST)
    events, judgements = told_truly(evening)
    event = next(event for event in events if event.get("move", "").endswith(">F"))
    card, event["move"] = event["move"][:2], "KS>F"
    events.append({"event": "correction", "time": event["time"] + 1, "swapped": [card, "KS"]})
    assert score(evening, events, judgements).counts["missed moves"] == 1


def test_a_foul_while_sweeping_is_false_even_if_retracted_and_spoils_the_new_deal():
    evening = scripted(HONEST)
    events, judgements = told_truly(evening)
    time = next(one.still for one in timed(evening.beats) if one.beat.phase == Phase.OVER)
    events += [{"event": name, "time": time, "rule": "rank", "cards": ["2S"]} for name in ("foul", "retracted")]
    counts = score(evening, events, judgements).counts
    assert (counts["false fouls"], counts["false fouls retracted"], counts["new deals recognised"]) == (1, 1, 0)


def test_a_slip_by_another_name_is_noticed_but_not_called():
    evening = scripted(MENDED)
    events, judgements = told_truly(evening)
    next(event for event in events if event["event"] == "foul")["rule"] = "rank"
    counts = score(evening, events, judgements).counts
    assert (counts["slips called"], counts["slips noticed"], counts["false fouls"]) == (0, 1, 0)


def test_a_proof_with_a_needless_trip_through_the_stock_is_faulted():
    evening = scripted(replace(HONEST, habits=0, games=1))
    events, (judgement,) = told_truly(evening)
    judgement.proof.moves = [*[DRAW] * 24, REDEAL, *judgement.proof.moves]
    counts = score(evening, events, [judgement]).counts
    assert (counts["proofs replay"], counts["proofs no longer"]) == (1, 0)


def test_a_cheat_who_is_verified_is_faulted():
    evening = scripted(Wishes(rules=Rules(passes=3), games=1, slips=(Kind.DUG_WASTE,), mend=False, must_win=True))
    opening = {"event": "table", "time": 0, "new_game": True}
    counts = score(evening, [opening], [SimpleNamespace(verdict="verified", proof=None)]).counts
    assert counts >= Counter({"standing won": 1, "standing verified": 1, "slips missed": 1})

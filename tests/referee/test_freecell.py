"""FreeCell, from the deal to the verdict."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from benchmarks.simulated import simulate
from kabal.rules.freecell import FreeCellRules
from tests.referee.playing import AtTheTable, without
from tests.referee.watching import DEAL, Watching
from tests.support import cards, seeds
from training.games.dealing import gather
from training.games.evening import Wishes
from training.games.plain.demos import DEALS
from training.games.sightings import Errors, naming

FIRST = "game: freecell / deal: 1"
LATE = (
    "game: freecell / 1: KS 9H QD JC TH 9S / 2: KH QS / 3: TC KD JS 8H / 4: KC 8S QH / 5: JD 9D 7H 9C / 6: QC TD TS"
    " / 7: JH 8D / 8: 7S 8C / cells: 7D / f: 6S 6H 6D 7C"
)


@pytest.mark.parametrize("film", [True, False])
def test_a_whole_game_is_followed_and_verified(film):
    table = AtTheTable(FIRST, film=film)
    moves = list(map(str, table.player.plan()))
    assert table.first + table.play_out() == ["table", *moves, "won"]
    assert table.verdict == "verified" and list(map(str, table.events[-1].proof.moves)) == moves


@pytest.mark.parametrize(
    ("moves", "foul"),
    [
        (["7D>3"], "colour 7D 8H"),
        (["8H>2"], "rank 8H QS"),
        (["8D>F"], "foundation 8D 6D"),
        (["7H>F"], "buried 7H 9C"),
        (["JS>4"], "run 8H JS"),
        (["6S>C"], "take-back 6S"),
        (["QS>C", "QH>C", "8D>C", "9C>C"], "cells 9C"),
        (["QS>C", "8D>C", "JC>4"], "cells JC TH"),
    ],
)
def test_a_slip_is_called_and_mended(moves, foul):
    table = AtTheTable(LATE)
    assert [word for move in moves[:-1] for word in table.play(move)] == moves[:-1]
    back = table.mark()
    assert table.play(moves[-1]) == [f"foul {foul}"] and table.verdict == "broken"
    assert back() == ["mended"] and table.verdict == "unfinished"


def test_a_card_on_another_suits_foundation_is_no_card_in_a_cell():
    table = AtTheTable(LATE)
    table.top.put(cards("6H")[0].suit, table.top.lift(*cards("7D")))
    assert table.look() == ["foul foundation 7D 6H"]


def test_a_long_run_that_had_room_on_other_columns_is_no_foul():
    table = AtTheTable(LATE.replace("QC TD TS", "QC TS TD"))
    assert table.play("QS>C") + table.play("8D>C") == ["QS>C", "8D>C"]
    said = table.play("9S>6", "JC>4", "9S>4")
    assert said and not [word for word in said if word.startswith(("foul", "question"))]


def test_a_card_that_is_held_or_tried_is_nothing():
    table = AtTheTable(LATE)
    back = table.mark()
    table.top.lift(*cards("7D"))
    assert table.look() + back() == []
    assert table.play("8H>2", seconds=1, rest=(1.3, 1.2)) + back() == []


@pytest.mark.parametrize("is_held", [True, False])
def test_a_run_in_two_grabs_is_one_move(is_held):
    table = AtTheTable(LATE)
    first, second, last = cards("JC TH 9S")
    rest = table.top.lift(last) if is_held else None
    table.top.put(3, table.top.lift(first, through=second))
    said = table.look(0.9)
    table.top.put(3, rest or table.top.lift(last))
    assert said + table.look() == ["JC>4"]


@pytest.mark.parametrize(("undo", "said"), [(True, "undo 9C>C"), (False, "foul undo 9C")])
def test_a_move_that_is_put_back(undo, said):
    table = AtTheTable(LATE, FreeCellRules(undo=undo))
    back = table.mark()
    assert table.play("9C>C") + back() == ["9C>C", said]


def test_a_sprint_is_told_move_by_move():
    moves = ["7D>F", "8D>F", "8C>F", "7S>F", "9C>F", "7H>F", "8H>F", "9D>F"]
    assert sorted(AtTheTable(LATE).play(*moves)) == sorted(moves)


def test_a_covered_card_that_is_overlooked_at_the_deal_costs_nothing():
    table = AtTheTable(FIRST, reads=without(*cards("KD")))
    table.reads = without()
    assert table.play_out()[-1] == "won" and table.verdict == "verified"


def test_a_card_that_is_there_twice_is_never_verified():
    table = AtTheTable(FIRST, is_laid=False)
    table.top.misprints[cards("KD")[0]] = cards("KH")[0]
    table.player.lay_out()
    said = table.look() + table.play_out()
    assert said[:2] == ["table", "question duplicate KH"] and table.verdict in ("broken", "finished")


def test_a_wrong_deal_is_called():
    table = AtTheTable(FIRST, is_laid=False)
    table.player.table = table.player.misdealt()
    table.player.lay_out()
    assert table.look(7) == ["table", "foul deal"]


def test_a_card_that_is_overlooked_while_another_is_found_twice_is_no_wrong_deal():
    table, (lost, twice, above, below) = AtTheTable(FIRST, is_laid=False), cards("4H 5S 4C 3S")
    table.player.lay_out()

    def reads(spread):
        named = {card.likeliest: card for card in spread.cards}
        between = (named[above.number].centre + named[below.number].centre) / 2
        phantom = replace(named[above.number], centre=between, chances=naming(twice.number, 0.9))
        return replace(spread, cards=[*without(lost)(spread).cards, phantom])

    table.reads = reads
    said = table.look(2)
    table.reads = without()
    assert "foul deal" not in said + table.play_out() and table.verdict == "verified"


def test_a_game_goes_on_after_a_crash():
    table = AtTheTable(FIRST, saving=True)
    for move in table.player.plan()[:10]:
        table.play(move)
    table.restart()
    assert table.look() == [] and table.play_out()[-1] == "won" and table.verdict == "verified"


def test_a_foul_can_be_made_a_house_rule():
    table = AtTheTable(LATE)
    table.play("7D>3")
    table.game.appeal(table.events[0].foul, as_house_rule=True)
    assert table.play("8C>5") == ["8C>5"] and table.verdict == "unfinished"


def test_a_table_with_no_move_left_is_stuck():
    table = AtTheTable(FIRST, FreeCellRules(cells=1))
    assert table.play("6S>C") == ["6S>C", "stuck"]


def test_a_slow_deal_after_klondike_is_one_new_game():
    klondike, table = Watching(), AtTheTable(FIRST, is_laid=False)
    klondike.game.play_next_by(klondike.game.record.rules, FreeCellRules())
    assert klondike.look(c1="9S 8H", c2="2D") + klondike.sweep() == ["8H>1"]
    table.game, table.time = klondike.game, klondike.time
    said = []
    for name, card, _ in (laid for row in table.player.dealing() for laid in row):
        table.top.put(name, [card])
        said += table.look(2)
    assert said == ["table"] and table.game.record.deal == table.player.table


def test_klondike_after_freecell_is_a_new_game():
    table = AtTheTable(FIRST)
    table.play("6S>C")
    gather(table.player.take)
    assert [word for beat in table.player.take.beats[2:] for word in table.show(beat)] == []
    klondike = Watching(resumed=table.game, start=DEAL)
    assert klondike.first == ["table"] and klondike.game.previous.moves == 1
    assert klondike.look(c1="9S 8H", c2="2D") == ["8H>1"]


@settings(max_examples=6)
@given(seeds)
def test_no_honest_evening_is_accused(seed):
    counts = simulate(seed, Wishes("freecell", games=1, slips=[]), Errors()).score.counts
    assert counts["moves"] and not counts["false fouls"]


@settings(max_examples=6)
@given(seeds)
def test_no_slip_that_stands_is_verified(seed):
    counts = simulate(
        seed, Wishes("freecell", games=1, slips=["colour", "rank", "broken_run"], mend=False)
    ).score.counts
    assert counts["standing"] and not counts["standing verified"]


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(60044, id="the first cell lies in an odd place"),
        pytest.param(60114, id="a misread suit shows a card that was built"),
        pytest.param(60145, id="a card is held whose name another is read as"),
    ],
)
def test_no_foul_is_called_where(seed):
    assert not simulate(seed, Wishes("freecell")).score.counts["false fouls"]


def test_a_misread_card_at_a_late_start_does_not_turn_a_foundation_into_a_cell():
    assert not simulate(60101, Wishes("freecell")).score.counts["false fouls"]


def test_a_late_game_with_one_card_overlooked_is_not_taken_for_klondike():
    assert not simulate(60076, Wishes("freecell")).score.counts["missed moves"]


def test_a_wrong_deal_is_called_as_soon_as_its_last_card_is_down():
    counts = simulate(60063, Wishes("freecell")).score.counts
    assert counts["slips deal called"] == counts["slips deal"] > 0


def test_a_covered_face_that_is_half_read_as_a_card_does_not_keep_that_one_from_being_built():
    counts = simulate(70043, Wishes("freecell")).score.counts
    assert counts["honest won verified"] and not counts["false fouls"]


@pytest.mark.parametrize("film", [True, False])
def test_a_ninth_column_is_called_and_the_deal_after_it_is_verified(film):
    table = AtTheTable(FIRST, film=film, is_laid=False)
    bare, dealt = dict(table.top.piles), [card for row in table.player.dealing() for _, card, _ in row]
    table.top.clear_place(8, (8 * table.top.habits.pitch, 0))
    for number, card in enumerate(dealt):
        table.top.put(number % 9, [card])
    assert table.look() + table.look(20.0) == ["table", "foul deal"] and table.verdict == "broken"
    table.top.piles = bare
    table.player.lay_out(last=6)
    assert table.look()[-1:] in (["table"], ["mended"])
    assert table.play_out()[-1] == "won" and table.verdict == "verified"


@pytest.mark.parametrize(("slip", "onward"), [("7D>1", "7D>2"), ("2S>1", "2S>7")])
def test_a_slip_is_mended_by_moving_its_card_straight_on(slip, onward):
    table = AtTheTable(f"game: freecell / {DEALS['freecell']}")
    assert table.play(slip, seconds=8)[0].startswith("foul rank")
    assert table.play(onward) == ["mended", onward] and table.verdict == "unfinished"

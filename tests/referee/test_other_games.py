"""What holds in FreeCell, Pyramid and Spider alike, and evenings that once went wrong."""

from itertools import pairwise

import pytest

from benchmarks.simulated import simulate
from kabal.page.history import list_games
from tests.referee.playing import AtTheTable
from training.games.beats import Beat
from training.games.dealing import gather
from training.games.evening import Wishes
from training.games.plain.demos import DEALS
from training.games.plain.evening import deal


@pytest.mark.parametrize(
    ("typed", "move"), [("game: freecell / deal: 1", "6S>C"), (f"game: pyramid / {DEALS['pyramid']}", "4H+9C")]
)
def test_sweeping_up_and_laying_the_same_deal_slowly_is_one_new_game(typed, move):
    table = AtTheTable(typed)
    table.play(move)
    gather(table.player.take)
    beats = table.player.take.beats[2:]
    table.sit_down(typed)
    deal(table.player)
    assert [word for beat in beats for word in table.show(beat)] + table.look() == ["table"]


@pytest.mark.parametrize(
    ("game", "seed", "fault"),
    [
        pytest.param("freecell", 1024, "cheats verified", id="a card is dug out too quickly for a detour"),
        pytest.param("freecell", 1041, "cheats verified", id="a long run moves too quickly for a detour"),
        pytest.param("freecell", 1045, "cheats verified", id="the true one of two twins is read clearly"),
        pytest.param("freecell", 1007, "false fouls", id="two renamings would excuse a foul"),
        pytest.param("freecell", 1019, "missed moves", id="a card goes from its cell to the next foundation"),
        pytest.param("freecell", 100062, "false fouls", id="a whole column is slid into an empty one's place"),
        pytest.param("freecell", 100088, "false fouls", id="a dim face is half read as a card that lies elsewhere"),
        pytest.param("freecell", 100134, "false fouls", id="a hand hides a column, and its neighbour passes for it"),
        pytest.param("freecell", 130084, "cheats verified", id="a card that was put back goes on to a cell"),
        pytest.param("freecell", 130110, "cheats verified", id="a card that was put back is played again much later"),
        pytest.param("pyramid", 130020, "cheats verified", id="a pass too many ends where the last one did"),
        pytest.param("pyramid", 110014, "cheats verified", id="the stock is back after the last pass"),
        pytest.param("pyramid", 110038, "false fouls", id="a card of the talon is laid on the heap"),
        pytest.param("pyramid", 1002, "false fouls", id="a drawn card is held until its partner is lifted"),
        pytest.param("pyramid", 1000, "false fouls", id="the waste's top card left with an unseen one"),
        pytest.param("pyramid", 1045, "false new games", id="a pyramid has runs in suit, as Spider has"),
        pytest.param("spider", 1022, "false fouls", id="the next deal begins on a nearly bare table"),
        pytest.param("spider", 60126, "false fouls", id="a move is covered by the next row before it has shown"),
        pytest.param("spider", 60128, "false fouls", id="three moves at once look like two and a foul"),
        pytest.param("spider", 100070, "false fouls", id="a column's only card lies a little out of line"),
        pytest.param("spider", 1019, "false fouls", id="the columns are not as they were thought to be"),
    ],
)
def test_an_evening_in_which(game, seed, fault):
    counts = simulate(seed, Wishes(game)).score.counts
    assert counts["moves"] and not counts[fault]


def test_a_twin_that_goes_on_showing_is_asked_about_once():
    assert simulate(160106, Wishes("pyramid")).score.counts["needless questions"] <= 1


def test_a_deal_whose_names_are_put_right_is_not_dealt_anew():
    assert not simulate(160076, Wishes("freecell")).score.counts["false new games"]


def test_a_table_that_no_story_fits_is_one_gap_for_as_long_as_it_lies_so():
    events = simulate(160000, Wishes("freecell")).events
    found = [after["table"] for event, after in pairwise(events) if event["event"] == "gap"]
    assert found and all(one != other for one, other in pairwise(found))


@pytest.mark.parametrize("game", ["pyramid", "spider"])
def test_a_win_is_taken_back_when_its_last_cards_lie_there_again(game):
    table = AtTheTable(f"game: {game} / {DEALS[game]}", saving=True)
    *moves, last = table.player.plan()
    for move in moves:
        table.play(move, seconds=1.5)
    back = table.mark()
    assert table.play(last) == [str(last), "won"]
    assert back() == [f"undo {last}"] and table.verdict == "unfinished" and list_games()["won"] == 0
    assert table.play(last) == [str(last), "won"] and table.verdict == "verified" and list_games()["won"] == 1


def test_a_certain_win_that_was_only_covered_is_verified_when_it_is_played_out():
    table = AtTheTable(f"game: freecell / {DEALS['freecell']}")
    moves = list(table.player.plan())
    for move in moves[:25]:
        table.play(move, seconds=1.2)
    assert table.show(Beat((), 30, busy=2)) + table.look(10) == ["won"] and table.verdict == "finished"
    for move in moves[25:]:
        table.play(move, seconds=1.2)
    assert table.verdict == "verified"


def test_a_first_move_that_was_swept_up_is_no_foul_when_the_same_deal_is_laid_anew():
    typed = f"game: pyramid / {DEALS['pyramid']}"
    table = AtTheTable(typed)
    assert table.play("4H+TS", seconds=5) == ["foul sum 4H TS"]
    gather(table.player.take)
    beats = table.player.take.beats[2:]
    table.sit_down(typed)
    deal(table.player)
    assert [word for beat in beats for word in table.show(beat)] + table.look() == ["retracted", "table"]

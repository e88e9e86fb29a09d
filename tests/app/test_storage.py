"""Saved games, in today's format and the one before."""

import json
import shutil

import pytest

from benchmarks.games import replays
from kabal.game import Game
from kabal.referee.proof import Proof
from kabal.rules.klondike import Move, Rules
from kabal.rules.klondike.notation import from_json
from kabal.storage.games import GameFile, open_game
from tests.referee.watching import Playing, Watching, both_starts, easy_deal, easy_moves, questioned, short
from tests.support import FIXTURES, cards, kabal

VERIFIED = FIXTURES / "game-format-1-verified.jsonl"


def as_json(events):
    return [event.to_json() for event in events]


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_game_opens_as_it_was_saved():
    game, foul, rest = questioned(rules=Rules(passes=3), saving=True)
    game.game.answer(foul, honest=True)
    game.play_each(rest)
    saved = open_game(game.game.path)
    assert lines_of(game.game.path)[0]["format"] == 2
    assert (saved.record.rules, as_json(saved.record.events)) == (Rules(passes=3), as_json(game.game.record.events))
    assert saved.memory.keys() == {"phase", "dropped", "map", "referee"}
    assert Game(saved=saved).judgement().proof == game.judgement.proof is not None


@pytest.mark.parametrize("film", [True, False], ids=["film", "photos"])
def test_a_game_that_is_restarted_again_and_again_is_verified(film):
    game, moves, said = Playing(easy_deal(), film=film, saving=True), easy_moves(), []
    path = game.game.path
    for first in range(0, len(moves), 15):
        game.restart()
        said += game.look() + game.play_each(moves[first : first + 15])
    assert said == [*moves, "won"]
    assert (game.game.path, game.verdict, game.judgement.proof.deal) == (path, "verified", easy_deal())


@both_starts
def test_a_restart_keeps_the_foundations_places(start):
    game = Watching(start=start, saving=True, c2="[1] AS", c6="[5] 2S")
    assert game.look(c5="[3] 4H", f1="AC") + game.look(c2="QH", f2="AS") == ["AC>F", "AS>F"]
    game.restart()
    assert game.look(c6="[4] 5D", f1="2S") == ["foul foundation 2S AC"]


@both_starts
def test_a_restart_keeps_a_correction(start):
    game = Watching(start=start, saving=True)
    game.game.correct(*cards("9D 9H"))
    game.restart()
    assert game.look(30) == [] and game.table.columns[2].up == cards("9H")


@both_starts
def test_a_restart_keeps_the_order_of_the_waste(start):
    game = Watching(Rules(passes=1, undo=False), start, saving=True)
    for top in ("2S", "6D", "5S", "3S", "2H", "JH"):
        game.look(w=top)
    before = game.table
    game.restart()
    assert (game.look(), game.table) == ([], before)
    assert game.look(busy=3, c6="[5] 7C 6D", via="w") == ["foul buried 6D JH"]


def test_a_restart_keeps_an_open_question():
    game, foul, rest = questioned(saving=True)
    game.restart()
    assert game.look() == []
    assert short(game.game.answer(foul, honest=True)) == ["fair"]
    game.play_each(rest)
    assert game.verdict == "verified"


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[: len(line) // 2],
        lambda _: '{"memory": 7}',
        lambda _: '{"memory": {"map": {"plane": [], "piles": 1}, "referee": {"notes": "x"}}}',
    ],
    ids=["cut short", "no object", "nonsense"],
)
@pytest.mark.parametrize("which", [5, -1])
def test_a_damaged_line_of_memory_loses_no_event(damage, which):
    game, moves = Playing(easy_deal(), saving=True), easy_moves()
    game.play_each(moves[:12])
    told, lines = as_json(game.game.record.events), game.game.path.read_text().splitlines()
    number = [n for n, line in enumerate(lines) if line.startswith('{"memory"')][which]
    lines[number] = damage(lines[number])
    game.game.path.write_text("\n".join(lines) + "\n")
    game.restart()
    assert as_json(game.game.record.events) == told
    assert game.look() + game.play_each(moves[12:]) == [*moves[12:], "won"]
    assert Game(saved=open_game(game.game.path)).judgement().verdict == "verified"


def test_a_map_is_rebuilt_where_no_column_is_left():
    game, moves = Playing(easy_deal(), saving=True), easy_moves()
    game.play_each(moves[:36])
    lines = game.game.path.read_text().splitlines(keepends=True)
    game.game.path.write_text("".join(line for line in lines if not line.startswith('{"memory"')))
    game.restart()
    assert game.look() + game.play_each(moves[36:]) == [*moves[36:], "won"]


def test_a_verified_game_of_format_1_stays_verified_and_gets_a_proof(tmp_path):
    copy = shutil.copy(VERIFIED, tmp_path / "game.jsonl")
    done = kabal("verify", copy, "--json")
    judged = done.lines[0]
    assert (done.returncode, judged["verdict"]) == (0, "verified")
    assert replays(Proof(from_json(judged["deal"]), tuple(map(Move.parse, judged["moves"]))), Rules(draw=3))
    assert copy.read_bytes() == VERIFIED.read_bytes()


@pytest.mark.parametrize("kept", [10, 60, 125])
def test_a_game_of_format_1_resumes_by_rebuilding_its_map(home, kept):
    (path := home / "games" / "old.jsonl").parent.mkdir(parents=True)
    events = lines_of(VERIFIED)[1:]
    while events[kept]["time"] == events[kept - 1]["time"]:  # what one look told stays together
        kept += 1
    path.write_text("".join(VERIFIED.read_text().splitlines(keepends=True)[: 1 + kept]))
    saved = open_game(path)
    game = Playing(saved.record.table, resumed=Game(saved=saved, file=GameFile(path)))
    # Only a stretch is played on, since the old record's guesses at the stock do not add up over several passes.
    later = [event for event in events[kept:-1] if event["time"] < events[kept]["time"] + 30]
    said, tables = game.first, {event["time"]: event["table"] for event in later}
    for table in tables.values():
        game.truth = from_json(table)
        said += game.play(busy=2, drew=None)
    rest = [event["move"] for event in later if ">" in event.get("move", "")]
    assert [word for word in said if word not in ("draw", "redeal", "won")] == rest != []
    saved = open_game(path)
    assert lines_of(path)[0]["format"] == 2 and "map" in saved.memory
    pairs = zip(events[:kept], as_json(saved.record.events[:kept]), strict=True)
    assert all(old.items() <= new.items() for old, new in pairs)

"""From films and folders, through the real reader and referee, to saved games."""

import json
import shutil
import subprocess
import sys
from itertools import pairwise

import cv2
import pytest

from kabal.rules.klondike import STANDARD, Rules
from kabal.rules.klondike.notation import from_json
from kabal.solver.klondike.heuristic import advise
from kabal.storage.settings import Settings, load_settings
from tests.referee.watching import easy_deal
from tests.support import FIXTURES, kabal
from training.fixtures import WON_DEAL, Studio, after
from training.games.script import hinted_moves, piles_of, shuffled

pytestmark = pytest.mark.usefixtures("kernel")
MOVES = [str(move) for move in hinted_moves(shuffled(WON_DEAL), STANDARD)]


def told(lines, kind):
    return [line for line in lines if line["event"] == kind]


def photos(folder, moves):
    folder.mkdir()
    for number in moves:
        cv2.imwrite(str(folder / f"{number}.jpg"), Studio().photo(piles_of(after(number))))
    return folder


def test_a_film_of_a_whole_game(tmp_path):
    deal = easy_deal()
    moves, film = [str(move) for move in hinted_moves(deal, STANDARD)], tmp_path / "game.mp4"
    Studio().film(film, deal, habits=0, slip_at=3, size=(960, 540))
    lines = kabal("watch", film, "--json", "--no-hints").lines
    assert [line["move"] for line in told(lines, "move")] == moves
    assert [line["rule"] for line in told(lines, "foul")] == ["colour"]
    assert [len(told(lines, kind)) for kind in ("table", "mended", "gap", "won")] == [1, 1, 0, 1]
    assert (lines[-1]["event"], lines[-1]["verdict"]) == ("end", "verified")
    assert (lines[-1]["deal"], lines[-1]["moves"]) == (deal.to_json(), moves)
    done = kabal("verify", lines[-1]["game"], "--json")
    assert (done.returncode, done.lines[0]["verdict"]) == (0, "verified")
    assert [(foul["rule"], foul["mended"]) for foul in done.lines[0]["fouls"]] == [("colour", True)]


def test_the_demo_follows_the_hints_from_the_deal_mends_one_foul_and_saves_nothing(home):
    lines = kabal("demo", "--no-browser", "--json").lines
    assert [line["event"] for line in lines if line["event"] in ("foul", "mended", "gap", "won")] == [
        "foul",
        "mended",
        "won",
    ]
    assert lines[-1]["verdict"] == "verified" and not home.exists()
    game = [line for line in lines if line["event"] in ("hint", "move")]
    for hint, move in (pair for pair in pairwise(game) if pair[1]["event"] == "move"):
        assert (hint["event"], hint["move"]) == ("hint", move["move"])
    first_run = [advise(from_json(line["table"])).move for line in [*told(lines, "table"), *told(lines, "move")]]
    assert list(map(str, first_run[:-1])) == lines[-1]["moves"]


def test_a_folder_of_photos_is_a_game_that_can_be_resumed_after_a_crash(tmp_path):
    lines = kabal("watch", photos(tmp_path / "first", range(6)), "--json", "--no-hints").lines
    assert [(line["time"], line["move"]) for line in told(lines, "move")] == list(enumerate(MOVES[:5], 2))
    assert not told(lines, "hint")
    with open(lines[-1]["game"], "a") as file:  # noqa: PTH123
        file.write('{"event": "move", "ti')
    remembered = kabal("hint", "-", "--json", stdin=json.dumps(lines[-1]["table"])).lines
    assert kabal("hint", lines[-1]["game"], "--json").lines == remembered

    more = kabal("watch", photos(tmp_path / "second", range(6, 9)), "--json", "--resume", "last").lines
    assert [line["move"] for line in told(more, "move")] == MOVES[5:8]
    assert more[-1]["game"] == lines[-1]["game"]
    assert kabal("verify", more[-1]["game"], "--json").lines[0]["unseen_after"] == []


def test_every_reported_event_survives_a_kill(tmp_path, home):
    command = [sys.executable, "-m", "kabal", "watch", photos(tmp_path / "game", range(12)), "--json", "--no-hints"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watching:
        reported = [json.loads(watching.stdout.readline()) for _ in range(4)]
        watching.kill()
    (game,) = (home / "games").glob("[!.]*")
    saved = [json.loads(line) for line in game.read_text().splitlines() if line.startswith('{"event"')][:4]
    assert [line | {"why": said["why"]} for line, said in zip(saved, reported, strict=True)] == reported
    assert kabal("verify", game, "--json").lines[0]["verdict"] == "unfinished"


def test_a_game_goes_on_where_it_cannot_be_saved(tmp_path, home):
    home.write_text("a file is in the way")
    done = kabal("watch", photos(tmp_path / "game", range(3)), "--json")
    assert len(told(done.lines, "move")) == 2
    assert (done.returncode, done.stderr.count("cannot be saved")) == (0, 1)


def test_stored_files_of_format_1_open(home):
    judged = kabal("verify", FIXTURES / "game-format-1.jsonl", "--json").lines[0]
    assert (judged["verdict"], [foul["mended"] for foul in judged["fouls"]]) == ("finished", [True])
    home.mkdir()
    shutil.copy(FIXTURES / "deck-format-1.npz", home / "deck.npz")
    assert kabal("read", FIXTURES / "midgame.jpg", "--json").lines[0]["sure"]
    shutil.copy(FIXTURES / "settings-format-1.json", home / "settings.json")
    rules = Settings().rules | {"klondike": Rules(draw=3, passes=3, take_back=True)}
    assert load_settings() == Settings(rules, "nb", "nudge", speech=False)


@pytest.mark.parametrize(
    ("change", "words"), [(('"format": 1', '"format": 3'), "upgrade"), (('"rules"', '"x"'), "not a saved game")]
)
def test_a_game_that_cannot_be_opened_says_why(tmp_path, change, words):
    (tmp_path / "game.jsonl").write_text((FIXTURES / "game-format-1.jsonl").read_text().replace(*change))
    done = kabal("verify", tmp_path / "game.jsonl")
    assert done.returncode == 2 and words in done.stderr

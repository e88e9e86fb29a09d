"""The machine lets the player down. Each fault gets a clear line or a fallback, and no saved game is lost."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from kabal import models
from kabal.solver.cache import cache_folder
from tests.support import FIXTURES, kabal
from training.fixtures import Studio, after
from training.games.script import piles_of

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it stages the fault in Linux's way")
DEMO = [sys.executable, "-m", "kabal", "demo", "--no-browser", "--no-hints", "--json"]


@on_linux
def test_a_disk_that_fills_up_stops_the_saving_and_keeps_what_was_saved(tmp_path, home):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    (folder := tmp_path / "photos").mkdir()
    for number in range(4):
        cv2.imwrite(str(folder / f"{number}.jpg"), Studio().photo(piles_of(after(number))))
    whole = Path(kabal("watch", folder, "--json", "--no-hints").lines[-1]["game"])
    room = whole.read_bytes().rindex(b'{"event"') + 20  # so that it fills up within the last move
    whole.unlink()
    done = kabal("watch", folder, "--json", "--no-hints", preexec_fn=small_disk)
    assert (done.returncode, len(done.lines), done.stderr.count("cannot be saved")) == (0, 5, 1)
    (game,) = (home / "games").glob("[!.]*")
    assert kabal("verify", game, "--json").lines[0]["unseen_after"] == []


@on_linux
def test_a_closed_pipe_ends_quietly_and_a_full_one_says_so():
    with subprocess.Popen(DEMO, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as demo:
        demo.stdout.readline()
        demo.stdout.close()
        assert (demo.stderr.read(), demo.wait()) == (b"", 141)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(DEMO, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "free some space" in done.stderr


@pytest.mark.parametrize(
    "line",
    [b"\xff\x00 junk", b'{"event": "foul", "time": 1}', b'{"event": "won", "time": NaN}', b"[" * 9999],
    ids=["junk", "no rule", "no time", "deep"],
)
def test_a_damaged_line_of_a_saved_game_is_a_gap(tmp_path, line):
    lines = (FIXTURES / "game-format-1.jsonl").read_bytes().split(b"\n")
    (tmp_path / "game.jsonl").write_bytes(b"\n".join([*lines[:10], line, *lines[10:]]))
    judged = kabal("verify", tmp_path / "game.jsonl", "--json").lines[0]
    assert judged["verdict"] == "finished" and judged["unseen_after"]


@pytest.mark.parametrize(("network", "command"), [("namer", "read"), ("value-one", "hint")])
def test_a_damaged_model_is_refused(tmp_path, kernel, network, command):
    copy = shutil.copytree(models.FOLDER, tmp_path / "models")
    next(copy.glob(f"{network}-*")).write_bytes(b"damaged")
    script = f"""
import pathlib, kabal.models as models
models.FOLDER = pathlib.Path({str(copy)!r})
models.load.__defaults__ = (models.FOLDER,)
from kabal.cli import main
main()
"""
    done = subprocess.run(
        [sys.executable, "-c", script, command, FIXTURES / "deal.jpg"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (2, f"The {network} model is missing or damaged: install Kabal again.\n")


def test_a_hint_is_given_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for name in ("KABAL_HOME", "KABAL_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "file" / "folder"))
    done = kabal("hint", FIXTURES / "midgame.jpg", "--json")
    assert (done.returncode, done.lines[0]["move"]) == (0, "2S>F")


def test_a_damaged_kernel_cache_is_compiled_again(tmp_path, kernel, monkeypatch):
    copy = shutil.copytree(cache_folder(), tmp_path / cache_folder().name)
    for path in copy.rglob("*.safe_cards-*"):
        path.write_bytes(path.read_bytes()[:20])
    monkeypatch.setenv("KABAL_CACHE", str(tmp_path))
    table = json.dumps(json.loads((FIXTURES / "tables.json").read_text())["deal"])
    assert kabal("solve", "-", "--json", stdin=table).lines[0]["winnable"]


def test_version_help_and_completion(monkeypatch):
    assert kabal("--version").stdout.startswith("kabal, version ")
    assert "kabal review last" in kabal("review", "-h").stdout
    for name, value in {"_KABAL_COMPLETE": "bash_complete", "COMP_WORDS": "kabal re", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert kabal().stdout.split() == ["plain,read", "plain,review"]

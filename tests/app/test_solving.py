"""`solve`, `review`, and hints while the kernel is not there."""

import json
import signal
import subprocess
import sys

import pytest
from filelock import FileLock

from benchmarks.deals import numbered
from kabal.referee.events import Found, Moved
from kabal.rules.klondike import STANDARD, Move, Rules
from kabal.rules.klondike.notation import to_json
from kabal.rules.klondike.typed import from_text, to_text
from kabal.solver.cache import cache_folder
from kabal.storage.games import GameFile
from tests.support import FIXTURES, kabal

pytestmark = pytest.mark.usefixtures("kernel")
# The queen of hearts must stay to hold the jack of spades, which covers the other red queen and its own 10.
TRAP = "1: [2] JS / 2: QH / 3: KH / 4: KD / 5: KC / 6: KS / 7: QS / f: 9S JH JD QC / s: 0"


def saved(text, *moves):
    table, file = from_text(text), GameFile()
    file.add([Found(table, new_game=True)], STANDARD, {})
    for move in map(Move.parse, moves):
        file.add([Moved(move, table := table.play(move))], STANDARD, {})
    file.close()
    return file.path


def test_solve_answers_each_line_with_a_line_that_replays():
    tables = [json.dumps(to_json(numbered(23))), to_text(numbered(15)).replace("\n", "/"), "1: [1] KS"]
    done = kabal("solve", "-", "--json", "--draw", "3", stdin="\n".join(tables))
    won, lost, unknown = done.lines
    table = numbered(23)
    for move in won["moves"]:
        table = table.play(Move.parse(move), Rules(draw=3))
    assert table.is_won and won["winnable"] and won["nodes"] > 0
    assert (lost["winnable"], lost["moves"]) == (False, [])
    assert "every card" in unknown["error"] and done.returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_stops_a_search():
    command = [sys.executable, "-m", "kabal", "solve", "-", "--json", "--draw", "3", "--seconds", "1000"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A background job, and all that it starts, ignores Ctrl-C.
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes) as solving:
        solving.stdin.write("".join(json.dumps(to_json(numbered(seed))) + "\n" for seed in (23, 306)).encode())
        solving.stdin.flush()
        solving.stdout.readline()
        solving.send_signal(signal.SIGINT)
        said, complaint = solving.communicate(timeout=60)
    assert (solving.returncode, said, complaint.strip()) == (130, b"", b"")


def test_review_names_the_move_that_lost_and_calls_it_a_mistake():
    found = kabal("review", saved(TRAP, "QS>3", "QH>F"), "--json").lines[0]
    assert (found["winnable"], found["lost_at"], found["played"], found["mistake"]) == (1, 2, "QH>F", True)
    assert (
        found["better"] == ["JS>2"]
        and "This was better: Put the jack of spades on the queen of hearts. That uncovers" in found["why"]
    )


def test_review_gives_a_chance_until_the_hidden_cards_are_typed_in():
    deal = numbered(15)  # it cannot be won
    hidden = " / ".join(f"{n}: {' '.join(map(str, c.down))}" for n, c in enumerate(deal.columns, 1))
    columns = " / ".join(f"{n + 1}: [{n}] {column.up[0]}" for n, column in enumerate(deal.columns))
    saved(f"{columns} / s: {' '.join(map(str, deal.stock))}", "draw")
    assert 0.3 < kabal("review", "last", "--json").lines[0]["winnable"] < 1
    assert "could not have been won" in kabal("review", "last", "--hidden", hidden).stdout
    assert "Column 3 has 2 cards" in kabal("review", "last", "--hidden", "3: AS").stderr


def test_a_simple_hint_stands_in_while_the_kernel_compiles(tmp_path, monkeypatch):
    (tmp_path / cache_folder().name).mkdir()
    monkeypatch.setenv("KABAL_CACHE", str(tmp_path))
    with FileLock(tmp_path / cache_folder().name / "compiling.lock"):
        answer = kabal("hint", FIXTURES / "midgame.jpg", "--json").lines[0]
    assert (answer["move"], answer["notes"], answer["chance"]) == ("2S>F", ["stand_in"], None)
    assert "simple hint" in answer["why"]

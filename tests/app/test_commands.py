import json
import shutil

import cv2
import numpy as np
import pytest

from tests.support import FIXTURES, fixture_table, kabal, visible

pytestmark = pytest.mark.usefixtures("kernel")
DEAL = FIXTURES / "deal.jpg"


def test_read_goes_on_past_a_bad_file():
    done = kabal("read", "gone.jpg", FIXTURES / "foul.jpg", "--json")
    bad, good = done.lines
    assert (done.returncode, bad["file"], list(bad)) == (2, "gone.jpg", ["file", "error"])
    assert (good["file"], good["sure"], visible(good)) == (
        str(FIXTURES / "foul.jpg"),
        True,
        visible(fixture_table("foul")),
    )
    assert [(foul["rule"], foul["cards"]) for foul in good["fouls"]] == [("colour", ["8H", "9D"])]


def test_read_draws_the_table_and_saves_pictures_without_overwriting(tmp_path):
    photo = shutil.copy(FIXTURES / "foul.jpg", tmp_path / "blå bær.jpg")
    done = kabal("read", photo, photo, "--annotate", tmp_path / "out", "--lang", "nb")
    assert "8♥!" in done.stdout and "Hjerter 8 kan ikke ligge på ruter 9" in done.stdout
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["blå bær-read-2.png", "blå bær-read.png"]


def test_a_terminal_without_suit_signs_gets_letters(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "8H!" in kabal("read", FIXTURES / "foul.jpg").stdout


def test_the_language_is_the_systems_unless_given(monkeypatch):
    monkeypatch.setenv("LC_ALL", "nb_NO.UTF-8")
    assert kabal("hint", "-", stdin="1: AS").stdout.startswith("Legg spar ess på grunnbunken.")
    assert kabal("--lang", "en", "hint", "-", stdin="1: AS").stdout.startswith("Put the ace of spades")


def test_hint_takes_a_photo_and_table_files(tmp_path):
    assert kabal("hint", FIXTURES / "midgame.jpg", "--json").lines[0]["move"] == "2S>F"
    (tmp_path / "table.json").write_text(f"```json\n{json.dumps(fixture_table('foul'), indent=2)}\n```\n")
    (tmp_path / "typed.txt").write_text("1: 9♠\r\n2: [1] hjerter 8\r\n", encoding="utf-16")
    assert kabal("hint", tmp_path / "table.json", "--json").lines[0]["move"] == "4D>6"
    assert kabal("hint", tmp_path / "typed.txt", "--json", "--seconds", "1").lines[0]["move"] == "8H>1"


def test_hint_says_when_it_is_unsure_of_the_photo(tmp_path):
    picture = cv2.imread(str(FIXTURES / "midgame.jpg"))
    cv2.imwrite(str(tmp_path / "far.png"), cv2.resize(picture, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA))
    assert "Not sure" in kabal("hint", tmp_path / "far.png", "--json").stderr
    assert "Not sure" not in kabal("hint", FIXTURES / "midgame.jpg", "--json").stderr


def test_hint_answers_line_by_line_and_flags_override_their_preset():
    lines = "w: AS 5H / s: 0\nnonsense\nf: KS KH KD KC\n"
    done = kabal("hint", "-", "--json", "--rules", "strict", "--passes", "2", stdin=lines)
    assert [line.get("move", "error") for line in done.lines] == ["redeal", "error", None]
    assert done.returncode == 2
    assert kabal("hint", "-", "--json", "--rules", "strict", stdin=lines).lines[0]["move"] is None


@pytest.mark.parametrize(
    ("photo", "verdict", "status", "words"),
    [
        ("won", "finished", 0, "cards beneath the kings were not seen"),
        ("fanned", "finished", 0, "All 52 cards lie in order"),
        ("midgame", "unfinished", 1, "of the 52 cards"),
        ("foul", "broken", 1, "8 of hearts cannot lie on"),
        ("misbuilt", "broken", 1, "Misplaced: the 7 of diamonds and the 7 of hearts."),
        ("short", "broken", 1, "Missing: the 9 of clubs."),
    ],
)
def test_verify_a_photo(photo, verdict, status, words):
    done = kabal("verify", FIXTURES / f"{photo}.jpg", "--json")
    assert (done.lines[0]["verdict"], done.returncode) == (verdict, status)
    assert words in done.lines[0]["why"]


@pytest.mark.parametrize("command", ["read", "hint", "watch", "verify", "learn"])
@pytest.mark.parametrize("fault", ["missing", "junk", "empty", "no table"])
def test_bad_input_gets_one_line_and_status_2(tmp_path, command, fault):
    path = tmp_path / "photo.jpg"
    contents = {"junk": b"no picture", "empty": b"", "no table": (FIXTURES / "no-table.jpg").read_bytes()}
    if fault in contents:
        path.write_bytes(contents[fault])
    done = kabal(command, path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert str(path) in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [["watch", "97"], ["read"], ["hint", "-", "--draw", "2"], ["dance"], ["verify", __file__], ["hint", __file__]],
)
def test_no_camera_and_bad_usage_get_one_line_and_status_2(arguments):
    done = kabal(*arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_doctor_says_what_to_change(tmp_path):
    cv2.imwrite(str(tmp_path / "dark.png"), cv2.imread(str(DEAL))[:, :900] // 5)
    models, view = kabal("doctor", tmp_path / "dark.png", "--json").lines
    assert models == {"check": "models"}
    assert {"dark", "cut_off"} <= {advice["flaw"] for advice in view["view"]}


def test_in_the_dark_the_light_is_blamed_and_not_the_fans(tmp_path):
    dark = cv2.imread(str(FIXTURES / "midgame.jpg")) / 28
    grainy = np.clip(dark + np.random.default_rng(1).normal(0, 4, dark.shape), 0, 255)
    cv2.imwrite(str(tmp_path / "dark.png"), grainy.astype(np.uint8))
    (reading,) = kabal("read", tmp_path / "dark.png", "--json").lines
    assert [advice["flaw"] for advice in reading["view"]] == ["dark"]


def test_a_deck_is_learned_used_and_forgotten(home):
    assert kabal("learn", FIXTURES / "deck.jpg", "--json").lines == [{"cards": 52}]
    assert visible(kabal("read", DEAL, "--json").lines[0]) == visible(fixture_table("deal"))
    assert kabal("learn", FIXTURES / "deck.jpg", "--add", "--json").lines == [{"cards": 52}]
    (home / "deck.npz").write_bytes(b"damaged")
    assert "kabal learn --forget" in kabal("read", DEAL).stderr
    assert kabal("learn", "--forget").returncode == kabal("read", DEAL).returncode == 0
    assert kabal("learn", "--forget").stdout == "No deck has been learned.\n"

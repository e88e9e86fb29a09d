"""The server over plain requests."""

import json
import shutil
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import pytest

from benchmarks.browser import serving
from kabal.following import Watcher
from kabal.page.guard import UPLOADS_A_SECOND
from kabal.page.routes import LARGEST_UPLOAD
from kabal.page.session import Camera, Session
from kabal.page.view import view
from kabal.storage.settings import Settings
from tests.support import FIXTURES, kabal

pytestmark = pytest.mark.usefixtures("kernel")


def ask(address, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", urlsplit(address).port, timeout=60)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, named)
    reply = connection.getresponse()
    reply.text = reply.read().decode(errors="replace")
    connection.close()
    return reply


def test_other_sites_and_oversized_or_odd_requests_are_refused():
    with serving() as (_, (address,)):
        assert address.startswith("http://127.0.0.1:")
        assert ask(address, "/api/state").status == ask(address, "/api/stop", b"", Origin=address[:-1]).status == 200
        for headers in ({"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Sec_Fetch_Site": "same-site"}):
            assert ask(address, "/api/picture", **headers).status == 403
            assert ask(address, "/api/demo", b"", **headers).status == 403
        assert json.loads(ask(address, "/api/state").text)["stage"] == "idle"
        assert ask(address, "/api/photo/read", b"", Content_Length=LARGEST_UPLOAD + 1).status == 413
        assert ask(address, "/../routes.py").status == 404
        for path, body in [("settings", '{"rules": {"draw": 2}}'), ("correct", "[]"), ("delete", '{"game": "../x"}')]:
            assert ask(address, f"/api/{path}", body).status == 400
        statuses = (ask(address, "/api/frame", b"x").status for _ in range(100 * UPLOADS_A_SECOND))
        assert 429 in statuses


def test_the_paths_of_the_first_release_still_answer(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "game-format-1.jsonl", home / "games" / "a.jsonl")
    photo, game, foul = (FIXTURES / "deal.jpg").read_bytes(), {"game": "a.jsonl"}, {"rule": "king", "cards": ["2S"]}
    commands = {
        "words": {}, "settings": {"hints": "never"}, "games": {}, "unfinished": {}, "replay": game, "review": game,
        "demo": {}, "stop": {}, "film": {"camera": "x"}, "begin": {}, "new": {},
        "correct": {"card": "2S", "really": "2C"}, "retract": foul, "allow": foul, "forget": {}, "delete": game,
    }  # fmt: skip
    requests = [(path, None) for path in ("/", "/main.js", "/api/state", "/api/games/a.jsonl")]
    requests += [("/api/photo/read", photo), ("/api/picture", None)]
    requests += [("/api/photo/teach", (FIXTURES / "deck.jpg").read_bytes())]
    requests += [(f"/api/{command}", json.dumps(given)) for command, given in commands.items()]
    with serving() as (_, (address,)):
        statuses = {path: ask(address, path, body).status for path, body in requests}
        assert statuses == dict.fromkeys(statuses, 200)
        assert ask(address, "/api/frame?camera=x", photo).status == 204


def test_with_a_phone_only_the_secret_lets_anyone_in():
    with serving("--port", "0", "--phone") as (_, addresses):
        if not addresses:
            pytest.skip("this machine is on no network")
        own = addresses[1]
        assert [ask(own, path).status for path in ("/", "/api/state", "/api/phone.svg", "/?key=%C3%A6")] == [403] * 4
        cookie = ask(own, f"/?{urlsplit(own).query}").headers["Set-Cookie"].partition(";")[0]
        assert [ask(own, "/api/state", Cookie=given).status for given in (cookie, cookie + "x")] == [200, 403]
        assert ask(own, "/api/phone.svg", Cookie=cookie).status == 200


def test_a_taken_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = kabal("--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "--port" in done.stderr


def test_two_kabals_run_at_once_but_never_write_one_game(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "game-format-1.jsonl", home / "games" / "a.jsonl")
    resume = json.dumps({"camera": "x", "game": "a.jsonl"})
    with serving("--lang", "en") as (_, (first,)), serving("--lang", "en") as (_, (second,)):
        assert first != second and ask(first, "/api/film", resume).status == 200
        assert "another Kabal" in ask(second, "/api/film", resume).text
        assert "another Kabal" in ask(second, "/api/delete", resume).text
        ask(first, "/api/stop", b"")
        assert ask(second, "/api/film", resume).status == 200


def test_the_list_of_games_counts_wins_and_survives_a_damaged_file(home):
    (home / "games").mkdir(parents=True)
    game = (FIXTURES / "game-format-1.jsonl").read_text()
    for name, text in enumerate([game, game, game[: len(game) // 2], game, "junk"]):
        (home / "games" / f"{name}.jsonl").write_text(text)
    with serving() as (_, (address,)):
        listed = json.loads(ask(address, "/api/games", b"").text)
    assert [game["outcome"] for game in listed["games"]] == ["damaged", "won", "unfinished", "won", "won"]
    assert [listed[name] for name in ("played", "won", "streak", "best_streak")] == [4, 3, 1, 2]


@pytest.mark.parametrize("content", ['{"format": 2, "hints": "sung"}', "{"])
def test_settings_that_cannot_be_read_are_never_overwritten_and_no_picture_is_stored(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    with serving() as (_, (address,)):
        ask(address, "/api/settings", '{"hints": "never"}')
        ask(address, "/api/film", '{"camera": "x"}')
        for _ in range(300):
            ask(address, "/api/frame?camera=x", (FIXTURES / "deal.jpg").read_bytes())
            if (state := json.loads(ask(address, "/api/state").text))["game"]:
                break
            time.sleep(0.1)
    assert state["settings"]["hints"] == "never" and len(state["errors"]) == 1
    assert (home / "settings.json").read_text() == content
    assert {path.suffix for path in home.rglob("[!.]*.*")} == {".json", ".jsonl"}


def test_the_page_says_why_it_is_blind_and_saves_a_clip_when_asked(home):
    dark = cv2.imencode(".jpg", cv2.imread(str(FIXTURES / "deal.jpg")) // 60)[1].tobytes()
    with serving() as (_, (address,)):
        ask(address, "/api/settings", '{"language": "en", "hints": "never"}')
        ask(address, "/api/film", '{"camera": "x"}')
        assert "Nothing has been filmed" in ask(address, "/api/clip", b"").text

        def film_until(picture, wanted):
            for _ in range(300):
                ask(address, "/api/frame?camera=x", picture)
                time.sleep(0.1)
                if wanted(state := json.loads(ask(address, "/api/state").text)):
                    break
            return state

        assert film_until((FIXTURES / "deal.jpg").read_bytes(), lambda state: state["game"])["warning"] is None
        assert "dark" in film_until(dark, lambda state: "dark" in (state["warning"] or ""))["warning"]
        assert not (home / "clips").exists()
        name = json.loads(ask(address, "/api/clip", b"").text)["name"]
    (clip,) = (home / "clips").glob("*.mp4")
    assert clip.name == name
    assert kabal("watch", clip, "--json", "--no-hints").lines[0]["event"] == "table"


def test_a_frame_that_fails_is_told_of_and_the_next_is_read(monkeypatch, caplog):
    def kinds():
        for _ in range(600):
            session.offer("x", (FIXTURES / "deal.jpg").read_bytes())
            time.sleep(0.1)
            yield view(session)["status"]["kind"]

    with closing(Session(Settings(hints="never"))) as session:
        session.film(Camera("x"))
        with monkeypatch.context() as patched:
            patched.setattr(Watcher, "look", lambda *_: 1 / 0)
            assert "trouble" in kinds() and "trouble" in kinds()
        assert "play" in kinds()
    assert caplog.text.count("ZeroDivisionError") == 1


def test_the_computer_is_kept_awake_only_for_a_phone(tmp_path, monkeypatch):
    staged = f"""
import contextlib, pathlib, types
def running(**_):
    pathlib.Path({str(tmp_path / "awake")!r}).touch()
    return contextlib.nullcontext()
keep = types.SimpleNamespace(running=running)
"""
    (tmp_path / "wakepy.py").write_text(staged)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for flags in ((), ("--phone",)):
        with serving("--port", "0", *flags) as (_, addresses):
            if not addresses:
                pytest.skip("this machine is on no network")
            ask(addresses[-1], "/")
        assert (tmp_path / "awake").exists() == bool(flags)

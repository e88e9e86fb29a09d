"""The page in a real Chromium, with rendered pictures as its camera."""

import json
import re
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium, filmed, opening, serving, write_camera_file
from kabal.rules import Rule
from tests.page.driving import drawn, events, in_chromium, kind, opened, press
from tests.referee.watching import questioned
from tests.support import FIXTURES, fixture_table
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.arms import Arm

pytestmark = in_chromium


def still(tmp_path, name):
    return write_camera_file(tmp_path / "still.y4m", [cv2.imread(str(FIXTURES / f"{name}.jpg"))] * 2, rate=5)


def test_a_covered_table_is_told_of_and_a_clip_can_be_saved(tmp_path, home, address):
    table = cv2.imread(str(FIXTURES / "deal.jpg"))
    covered = table.copy()
    Arm(Chance(1), Materials(), 110).draw(covered, np.array([330, 400]), 0.1)
    with chromium(write_camera_file(tmp_path / "film.y4m", [table] * 30 + [covered] * 40, rate=5)) as browser:
        page = opened(browser, address, viewport={"width": 1280, "height": 800})
        press(page, "Start the camera")
        expect(page.locator("#warning")).to_contain_text("A hand covers the table")
        press(page, "Save the last 30 s")
        expect(page.locator("#alert p")).to_have_text("The last half minute is saved.")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save a copy").click()
        (clip,) = (home / "clips").glob("*.mp4")
        assert download.value.path().read_bytes() == clip.read_bytes()


def test_a_filmed_game_is_followed_with_hints_a_foul_and_its_mending(tmp_path, home, address):
    beats = opening(5, 2.5, Rule.COLOUR)
    beats[0], beats[-1] = replace(beats[0], seconds=9), replace(beats[-1], seconds=10)
    assert any(beat.slip for beat in beats)
    frames = list(filmed(beats, (960, 540)).frames(beats))[::2]
    with chromium(write_camera_file(tmp_path / "film.y4m", (frame.picture for frame in frames), rate=5)) as browser:
        page = opened(browser, address)
        press(page, "Start the camera")
        kind(page, "foul")
        foul = page.locator("#sentence").inner_text()
        expect(page.locator("#marks .wrong")).to_have_count(2)
        expect(page.locator("#drawing .wrong")).to_have_count(2)
        kind(page, "hint")
        expect(page.locator("#marks .arrow")).to_have_count(1)
        expect(page.locator("#remark")).to_have_text("That is put right.")
        hint = page.locator("#sentence").inner_text()
        played = [str(move) for beat in beats for move in beat.moves if move.card]
        for _ in range(200):
            if (followed := [e["move"] for e in events(home) if e["event"] == "move" and ">" in e["move"]]) == played:
                break
            page.wait_for_timeout(200)
        spoken = page.evaluate("spoken")
        assert page.evaluate("unshown") == []
    assert followed == played != []
    assert "red goes on black" in foul and foul in spoken and "That is put right." in spoken
    assert any(text.startswith(hint) for text in spoken)
    assert [event["event"] for event in events(home) if event["event"] in ("foul", "mended", "gap")] == [
        "foul",
        "mended",
    ]


def test_a_correction_is_kept_through_a_reload_and_seen_by_a_second_client(tmp_path, home, address):
    card = fixture_table("deal")["columns"][0]["up"][0]
    with chromium(still(tmp_path, "deal")) as browser:
        page = opened(browser, address)
        press(page, "Start the camera")
        kind(page, "hint")
        drawn(page, card).press("Enter")
        page.locator('#answers [value="KD"]').click()
        expect(drawn(page, "KD")).to_be_visible()
        page.reload()
        expect(page.locator("#picture video")).to_be_visible()
        second = opened(browser, address, viewport={"width": 390, "height": 800})
        for client in (page, second):
            kind(client, "hint")
            expect(drawn(client, "KD")).to_be_visible()
            expect(drawn(client, card)).to_have_count(0)
        expect(second.locator("#picture img")).to_be_visible()
        assert second.evaluate("document.documentElement.scrollWidth") == 390
        assert [event.get("really") for event in events(home)] == [None, "KD"]


def test_hints_on_request_in_norwegian_and_the_settings_are_remembered(tmp_path, home, address):
    with chromium(still(tmp_path, "midgame")) as browser:
        page = opened(browser, address)
        press(page, "Settings")
        for choice in ("A nudge first", "Draw three", "Norsk"):
            page.get_by_label(choice).check()
        press(page, re.compile("^Ferdig$"))
        press(page, "Start kameraet")
        expect(page.locator("#sentence")).to_have_text("Se på kolonne 6.")
        expect(page.locator("#marks .arrow")).to_have_count(0)
        page.keyboard.press("h")
        expect(page.locator("#sentence")).to_have_text("Legg spar 2 på grunnbunken.")
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["hints"], stored["language"], stored["rules"]["draw"]) == ("nudge", "nb", 3)


def test_a_foul_becomes_a_house_rule(tmp_path, home, address):
    with chromium(still(tmp_path, "foul")) as browser:
        page = opened(browser, address)
        press(page, "Start the camera")
        press(page, "Allow as a house rule")
        kind(page, "hint")
    assert [event["event"] for event in events(home)] == ["table", "foul", "allowed"]


@pytest.mark.parametrize(
    ("button", "honest", "then"), [("Yes, it was fair", True, "wait"), ("No, I slipped", False, "foul")]
)
def test_a_question_is_spoken_and_answered_with_one_tap(tmp_path, home, address, button, honest, then):
    questioned(saving=True)[0].game.close()
    # With no cards in view, the game stays as it was saved.
    bare = write_camera_file(tmp_path / "bare.y4m", [np.full((480, 640, 3), (72, 112, 38), np.uint8)] * 2, rate=5)
    with chromium(bare) as browser:
        page = opened(browser, address)
        page.locator("#resume").click()
        kind(page, "question")
        question = page.locator("#sentence").inner_text()
        press(page, button)
        kind(page, then)
        expect(page.locator("#remark")).to_contain_text("Thank you")
        expect(page.get_by_role("button", name=button)).to_have_count(0)
        spoken = page.evaluate("spoken")
    assert [event["honest"] for event in events(home) if event["event"] == "answer"] == [honest]
    assert "8 of spades" in question and any(question in text for text in spoken)


def test_photos_and_past_games_need_no_camera(tmp_path, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "game-format-1.jsonl", home / "games" / "2026 æ&#1.jsonl")
    with serving() as (process, addresses), chromium() as browser:
        page = opened(browser, addresses[0])
        press(page, "Start the camera")
        expect(page.locator("#alert")).to_contain_text("No camera was found")
        for name, content in (("<b>x.jpg", b"junk"), ("won.jpg", (FIXTURES / "fanned.jpg").read_bytes())):
            with page.expect_file_chooser() as choosing:
                press(page, "Use a photo")
            choosing.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})
            if content == b"junk":
                expect(page.locator("#alert")).to_contain_text("<b>x.jpg is not a picture")
        expect(page.locator("#because")).to_contain_text("All 52 cards lie in order")
        press(page, "Finish")

        page.get_by_role("link", name="My games").click()
        page.get_by_role("link", name=re.compile("Came out")).click()
        page.locator("#step").fill("1")
        expect(page.locator("#step-text")).to_contain_text("Move 1")
        with page.expect_download() as export:
            page.get_by_role("link", name="Save a copy").click()
        assert export.value.path().read_bytes() == (FIXTURES / "game-format-1.jsonl").read_bytes()
        press(page, "Delete")
        page.locator("#answers button").click()
        expect(page.locator("#no-games")).to_be_visible()
        process.terminate()
        expect(page.locator("#gone")).to_contain_text("start Kabal again")


def test_a_refused_camera_gets_a_cure(tmp_path, address):
    with chromium(still(tmp_path, "deal"), allowed=False) as browser:
        page = opened(browser, address)
        press(page, "Start the camera")
        expect(page.locator("#alert")).to_contain_text("address bar")


def test_a_phone_films_over_https_and_reconnects_to_the_same_game(tmp_path, home):
    with serving("--port", "0", "--phone") as (_, addresses), chromium(still(tmp_path, "deal")) as browser:
        if not addresses:
            pytest.skip("this machine is on no network")
        link, own = re.sub(r"//[\d.]+", "//127.0.0.1", addresses[0]), addresses[1]
        stranger = opened(browser, link.partition("?")[0] + "?key=guess")
        expect(stranger.locator("body")).to_contain_text("Scan the QR code")
        assert stranger.locator("meta[name=viewport]").count() == 1
        laptop, phone = opened(browser, own), opened(browser, link)
        expect(laptop.locator("#pairing img")).to_be_visible()
        press(phone, "Start the camera")
        kind(laptop, "hint")
        phone.context.set_offline(True)
        expect(laptop.locator("#because")).to_contain_text("Wake the phone")
        phone.context.set_offline(False)
        kind(laptop, "hint")
    assert len(events(home)) == 1


def test_hands_free_a_nudge_comes_to_one_who_sits_still_and_then_the_move(tmp_path, address):
    with chromium(still(tmp_path, "midgame")) as browser:
        page = opened(browser, address)
        press(page, "Settings")
        page.get_by_label("When I sit still").check()
        press(page, re.compile("^Done$"))
        press(page, "Start the camera")
        kind(page, "play")
        expect(page.locator("#sentence")).to_contain_text("Look at", timeout=25_000)
        expect(page.locator("#marks .arrow")).to_have_count(0)
        expect(page.locator("#message")).to_have_attribute("data-kind", "hint", timeout=20_000)

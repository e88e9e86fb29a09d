"""A game on the page: what is shown, spoken and saved agree."""

import json
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from benchmarks.deals import follow_hints, numbered
from kabal.referee.events import Fouled, Gap, Stuck
from kabal.rules import Foul, Rule
from kabal.rules.klondike import DRAW, STANDARD, Rules
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike import advise
from kabal.solver.klondike.knowledge import as_seen
from tests.page.driving import (
    CAMERAS,
    correct,
    drawn,
    events,
    filmed,
    in_chromium,
    kind,
    opened,
    press,
    save,
    says,
    show,
    spoken,
    start,
)
from tests.support import cards
from training.fixtures import WON_DEAL, after
from training.games.script import hinted_moves, shuffled

pytestmark = in_chromium
BARE = np.full((480, 640, 3), (72, 112, 38), np.uint8)
WON = from_text("f: KS KH KD KC / s: 0")


def told(home):
    return [event["event"] for event in events(home)]


def test_a_game_that_ends_with_a_foul_standing_is_no_win_and_can_be_appealed(page):
    last = from_text("1: KS / f: QS KH KD KC / s: 0")
    path = save(last, Fouled(Foul(Rule.BURIED, cards("QS"))), "KS>F")
    show(page, filmed(WON))
    page.evaluate("(game) => import('./camera.js').then((camera) => camera.startFilming({game}))", path.name)
    says(page, "sentence", "but a foul stands")
    says(page, "standing", "queen of spades")
    assert "but a foul stands" in spoken(page) and "come out" not in spoken(page)
    press(page, "Allow as a house rule")
    kind(page, "won")
    says(page, "remark", "That is now a house rule.")
    assert "come out" in spoken(page)


def test_a_lost_thread_is_shown(page):
    start(page, filmed(after(45)))
    kind(page, "hint")
    show(page, filmed(after(150)))
    says(page, "remark", "I lost the thread")
    assert "I lost the thread" in spoken(page)


def test_the_same_table_resumes_its_game_and_new_game_asks_first(page, home):
    name = save(after(44), str(hinted_moves(shuffled(WON_DEAL), STANDARD)[44]))
    start(page, filmed(after(45)))
    says(page, "remark", "that game goes on")
    press(page, "New game")
    press(page, "Cancel")
    kind(page, "hint")
    press(page, "New game")
    page.locator("#answers button").click()
    says(page, "sentence", "Gather the cards")
    press(page, "Go on with this game")
    kind(page, "hint")
    assert list((home / "games").glob("[!.]*")) == [name] and "gap" not in told(home)
    press(page, "New game")
    page.locator("#answers button").click()
    show(page, filmed(after(0)))
    kind(page, "hint")
    assert len(list((home / "games").glob("[!.]*"))) == 2


def test_new_game_with_four_kings_lying_is_no_other_win(page, home):
    start(page, filmed(from_text("2: KS / f: QS KH KD KC / s: 0")))
    kind(page, "hint")
    show(page, filmed(WON))
    kind(page, "won")
    press(page, "New game")
    says(page, "sentence", "Gather the cards")
    page.wait_for_timeout(3500)
    kind(page, "gather")
    assert spoken(page).count("come out") == told(home).count("won") == 1


def test_a_stuck_game_stays_stuck_after_a_draw(page):
    table = from_text("1: [1] 9S / 2: [1] 9C / 3: [2] 5S / 4: [3] 5C / 5: [4] 3S / 6: [5] 3C / 7: [6] 7S / s: 7C JS")
    save(table, "draw", Stuck(), "draw")
    page.evaluate("fetch('api/settings', {method: 'POST', body: '{\"hints\": \"never\"}'})")
    show(page, BARE)
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Did not come out").click()
    press(page, "Go on with this game")
    says(page, "sentence", "is stuck")


@pytest.mark.parametrize(
    ("fault", "cause"), [({"plugged": []}, "is unplugged"), ({"allowed": False}, "may not use the camera")]
)
def test_a_camera_that_is_lost_gets_its_own_cause_and_is_retried_after_a_reload(page, home, fault, cause):
    start(page, "deal")
    kind(page, "hint")
    page.evaluate("cameras.change", fault)
    says(page, "because", cause)
    page.reload()
    page.wait_for_timeout(6000)
    says(page, "because", cause)
    page.evaluate("cameras.change", {"plugged": [{"deviceId": "usb", "label": "USB"}], "allowed": True})
    kind(page, "hint")
    assert told(home) == ["table"]


def test_a_choice_that_kabal_never_got_is_not_shown_and_the_complaints_go_when_it_is_back(browser):
    with serving() as (process, (address,)):
        page = opened(browser, address)
        expect(page.locator("#start")).to_be_visible()
        process.terminate()
        process.wait()
    says(page, "gone", "does not answer")
    press(page, "Watch the demo")
    says(page, "alert", "did not get that")
    press(page, "Settings")
    page.get_by_label("Draw three").click()
    says(page, "unsaved", "nothing was changed")
    expect(page.get_by_label("Draw one")).to_be_checked()
    with serving("--port", str(urlsplit(address).port)):
        for complaint in ("#gone", "#alert", "#unsaved"):
            expect(page.locator(complaint)).to_be_hidden()
        expect(page.get_by_label("Draw one")).to_be_checked()


def test_in_a_game_one_of_two_cards_read_alike_and_a_count_can_be_corrected(page, home):
    columns = "1: 9H / 2: [2S] 4C / 3: [2S 2S] JD / 4: [2S 2S] 9H 8S / 5: [2S] 8D / 6: [2S] 3D / 7: [2S] 5H"
    start(page, filmed(from_text(f"{columns} / f: AS / s: 2C")))
    kind(page, "foul")
    press(page, "The camera misread")
    press(page, "The 9 of hearts (Column 4)")
    page.locator('#answers [value="9D"]').click()
    kind(page, "hint")
    page.get_by_role("button", name="Column 5, 1 face down").click()
    page.locator('#answers [value="4"]').click()
    expect(page.get_by_role("button", name="Column 5, 4 face down")).to_be_visible()
    page.wait_for_timeout(3000)
    columns = [event for event in events(home) if "table" in event][-1]["table"]["columns"]
    assert (columns[0]["up"], columns[3]["up"], columns[4]["down"]) == (["9H"], ["9D", "8S"], 4)


def test_the_passes_foul_and_the_rules_say_what_holds(page):
    rules, table = Rules(passes=2, build="up"), replace(after(45), pass_number=2)
    save(table, "draw", Fouled(Foul(Rule.PASSES)), rules=rules)
    show(page, BARE)
    page.reload()
    page.locator("#resume").click()
    says(page, "sentence", "the limit is 2")
    says(page, "sentence", "under Settings")
    press(page, "Rules")
    says(page, "rules", "a red 9 on a black 8")
    says(page, "rules", "Draw one, 2 passes.")


def test_the_demo_is_labelled_and_shows_a_deal_a_hint_followed_a_foul_mended_and_a_win(page, home):
    press(page, "Watch the demo")
    says(page, "label", "Demo")
    says(page, "sentence", "being dealt")
    says(page, "sentence", "Put the ace of spades")
    expect(page.locator('#drawing [data-key^="foundation"][data-card="AS"]')).to_be_visible()
    kind(page, "foul")
    says(page, "remark", "That is put right.")
    says(page, "label", "fast forward")
    expect(page.locator("#because")).to_contain_text("Verified", timeout=240_000)
    assert not home.exists()


def test_a_flag_for_one_run_is_never_saved_as_a_setting(browser, home):
    with serving("--port", "0", "--draw", "3", demo=["--no-hints"]) as (_, (address,)):
        page = opened(browser, address, CAMERAS)
        says(page, "sentence", "Your move.")
        press(page, "Settings")
        with page.expect_response("**/api/settings"):
            page.get_by_label("Speech and sound").uncheck()
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["speech"], stored["hints"], stored["language"], stored["rules"]["draw"]) == (
        False,
        "always",
        None,
        1,
    )


def test_a_correction_outlives_a_restart_though_no_move_was_made(page, home):
    start(page, filmed(after(0)))
    kind(page, "hint")
    correct(page, page.locator("#drawing button.card").first, "KD")
    expect(drawn(page, "KD")).to_be_visible()
    press(page, "Finish")
    press(page, "Start the camera")
    says(page, "remark", "that game goes on")
    expect(drawn(page, "KD")).to_be_visible()
    assert told(home)[:2] == ["table", "correction"]


def test_deleting_the_game_that_is_being_played_is_asked_about_and_told(page, browser, address):
    save(after(45), Gap())
    page.reload()
    show(page, BARE)
    page.locator("#resume").click()
    other = opened(browser, f"{address}#games")
    expect(page.locator("#play")).to_be_visible()
    other.locator("#game-list a").click()
    press(other, "Delete")
    says(other, "question-title", "being played now")
    other.locator("#answers button").click()
    says(page, "alert", "has been deleted")


def test_on_its_side_a_phone_keeps_the_buttons_in_view_however_much_is_said(page):
    page.set_viewport_size({"width": 667, "height": 340})
    save(after(45), Fouled(Foul(Rule.PASSES)), "draw", rules=Rules(passes=2))
    page.reload()
    show(page, filmed(after(45).force(DRAW)))
    page.locator("#resume").click()
    kind(page, "hint")
    for name in ("Allow as a house rule", "Finish"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


def test_a_run_of_draws_is_spoken_once_and_counted_down(page):
    game = follow_hints(numbered(0), STANDARD, advise)
    table, line = next((as_seen(t), a.line) for t, a in game if t.pass_number > 1 and a.line[:5] == (DRAW,) * 5)
    draws, path = next(n for n, move in enumerate(line) if move != DRAW), save(table)
    show(page, filmed(table))
    page.evaluate("(game) => import('./camera.js').then((camera) => camera.startFilming({game}))", path.name)
    for left in range(draws, draws - 3, -1):
        says(page, "sentence", f"Draw {left} cards, to")
        show(page, filmed(table := table.play(DRAW)))
    assert spoken(page).count("Draw ") == 1

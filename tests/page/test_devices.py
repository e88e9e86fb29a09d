"""What phones and other browsers do with cameras and voices, staged in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.driving import CAMERAS, choose_file, in_chromium, jpeg, kind, opened, says, start

pytestmark = in_chromium
SELFIE = {"deviceId": "a", "label": "front", "facingMode": "user"}
REAR = {"deviceId": "b", "label": "rear", "facingMode": "environment"}
BUILT_IN, USB = {"deviceId": "c", "label": "built in"}, {"deviceId": "usb", "label": "USB"}
_VOICES = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => VOICES.map(([name, lang, is]) => ({name, lang, default: is, localService: true}));
speechSynthesis.speak = ({text, voice}) => { if (text) window.speaker = voice.name; };
navigator.audioSession = {type: "auto"};
"""


def test_a_phone_whose_cameras_get_new_ids_does_not_turn_to_the_selfie_camera(page):
    page.evaluate("cameras.change", {"plugged": [SELFIE, REAR]})
    start(page, "deal")
    kind(page, "hint")
    renamed = [
        camera | {"deviceId": camera["deviceId"] * 2, "label": camera["label"] + "2"} for camera in (SELFIE, REAR)
    ]
    page.evaluate("cameras.change", {"plugged": renamed})
    page.wait_for_function("() => cameras.used.length > 1")
    assert page.evaluate("cameras.used") == ["rear", "rear2"]


def test_no_other_webcam_takes_the_place_of_one_that_is_unplugged(page):
    page.evaluate("cameras.change", {"plugged": [BUILT_IN, USB]})
    start(page, "deal")
    page.locator("#cameras").select_option(label="USB")
    page.wait_for_function("() => cameras.used.length > 1")
    kind(page, "hint")
    page.evaluate("cameras.change", {"plugged": [BUILT_IN]})
    says(page, "because", "is unplugged")
    page.evaluate("cameras.change", {"plugged": [BUILT_IN, USB | {"deviceId": "another port"}]})
    kind(page, "hint")
    assert page.evaluate("cameras.used") == ["built in", "USB", "USB"]


def test_filming_needs_neither_the_pages_timers_nor_its_preview(page):
    start(page, "deal")
    kind(page, "hint")
    page.get_by_role("link", name="My games").click()
    page.evaluate("() => { window.setTimeout = () => 0; document.querySelector('#picture video').srcObject = null; }")
    for _ in range(4):
        page.wait_for_event("request", lambda request: "api/frame" in request.url)
    assert page.evaluate("document.querySelector('#source').checkVisibility()")


@pytest.mark.parametrize(
    ("voices", "wanted"),
    [
        ([["Bad News", "en-US", True], ["Bubbles", "en-US", True], ["Daniel", "en-GB", True]], "Daniel"),
        ([["Norsk", "nob-NOR-f00", True], ["English", "eng-US-f00", False]], "English"),
        ([["Daniel", "en-GB", False], ["Chosen", "en_US", True]], "Chosen"),
    ],
    ids=["Safari", "Firefox on Android", "a default"],
)
def test_a_plain_voice_is_chosen_and_the_silent_switch_is_overruled(browser, address, voices, wanted):
    page = opened(browser, address, _VOICES.replace("VOICES", json.dumps(voices)))
    choose_file(page, "#photo", jpeg("foul"))
    kind(page, "foul")
    assert page.evaluate("[speaker, navigator.audioSession.type]") == [wanted, "playback"]


def test_a_browser_that_is_too_old_is_told_so(browser, address):
    for page in (
        opened(browser, address, CAMERAS, "delete AbortSignal.timeout"),
        opened(browser, address, java_script_enabled=False),
    ):
        expect(page.get_by_text("a newer browser")).to_be_visible()
    expect(opened(browser, address).get_by_text("a newer browser")).to_be_hidden()

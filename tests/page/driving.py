"""What a player does on the page."""

import base64
import json
from pathlib import Path

import cv2
import pytest
from playwright.sync_api import expect

from benchmarks.browser import CHROMIUM
from kabal.referee.events import Found, Moved
from kabal.rules.klondike import STANDARD, Move
from kabal.storage.games import GameFile
from tests.support import FIXTURES
from training.fixtures import Studio
from training.games.script import piles_of
from training.scenes.layout import Laid

in_chromium = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed: put it on the PATH, or set KABAL_CHROMIUM"),
    pytest.mark.usefixtures("kernel"),
]
expect.set_options(timeout=40_000)
CAMERAS = (Path(__file__).parent / "cameras.js").read_text()
LISTENER = """
Object.assign(window, {spoken: [], unshown: []});
speechSynthesis.speak = ({text}) => {
  const shown = document.querySelector("#message").textContent;
  spoken.push(text);
  unshown.push(...text.split(/(?<=[.!?]) /).filter((sentence) => !shown.includes(sentence)));
};
"""


def opened(browser, address, *scripts, **options):
    page = browser.new_context(ignore_https_errors=True, **options).new_page()
    for script in (LISTENER, *scripts):
        page.add_init_script(script)
    page.goto(address)
    return page


def jpeg(picture):
    """Of a fixture's name, or of pixels."""
    if isinstance(picture, str):
        return (FIXTURES / f"{picture}.jpg").read_bytes()
    return cv2.imencode(".jpg", picture)[1].tobytes()


def filmed(table):
    """From a camera that stands still, whatever lies there."""
    studio = Studio()
    corners = [Laid(0, 0, studio.habits.row_y), Laid(0, 6 * studio.habits.pitch, 3.2)]
    return studio.shot(corners).picture(studio.habits.lay(piles_of(table)))


def show(page, picture):
    page.evaluate("cameras.show", base64.b64encode(jpeg(picture)).decode())


def start(page, picture):
    show(page, picture)
    page.locator("#start").click()


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").last.click()


def choose_file(page, button, content, name="table.jpg"):
    with page.expect_file_chooser() as choosing:
        page.locator(button).click()
    choosing.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})


def kind(page, wanted):
    expect(page.locator("#message")).to_have_attribute("data-kind", wanted)


def says(page, line, words):
    expect(page.locator(f"#{line}")).to_contain_text(words)


def spoken(page):
    return " ".join(page.evaluate("spoken"))


def drawn(page, card):
    return page.locator(f'#drawing [data-card="{card}"]')


def correct(page, card, really):
    card.click(position={"x": 8, "y": 5})
    page.locator(f'#answers [value="{really}"]').click()


def save(table, *happenings, rules=STANDARD):
    """A game of moves, as they are typed, and of events."""
    file = GameFile()
    file.add([Found(table, new_game=True)], rules, {})
    for event in happenings:
        if isinstance(event, str):
            event = Moved(Move.parse(event), table := table.force(Move.parse(event), rules))
        file.add([event], rules, {})
    file.close()
    return file.path


def events(home):
    (game,) = (home / "games").glob("[!.]*")
    return [json.loads(line) for line in game.read_text().splitlines() if line.startswith('{"event"')]

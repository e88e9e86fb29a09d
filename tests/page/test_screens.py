"""Every screen, at each size and in both languages: it fits, axe-core passes it, and the keyboard reaches all."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from kabal.referee.events import Asked, Fouled
from kabal.rules import Foul, Rule
from tests.page.driving import choose_file, in_chromium, jpeg, kind, save, says, show
from tests.support import FIXTURES, ROOT, cards
from training.fixtures import after

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
LAPTOP, PHONE, ON_ITS_SIDE = (1280, 800), (320, 568), (667, 340)
SIZES = [LAPTOP, (390, 800), PHONE, (844, 390), ON_ITS_SIDE]
pytestmark = in_chromium

_OUTSIDE = """(isWhole) => [...document.querySelectorAll("header *, main *, dialog[open] *")].filter((node) => {
  const box = node.getBoundingClientRect(), isCut = box.left < -1 || box.right > innerWidth + 1;
  return box.width && !node.closest("svg, #fan") && (isCut || (isWhole && box.bottom + scrollY > innerHeight + 1));
}).map((node) => node.id || node.outerHTML.slice(0, 60))"""
_CONTROLS = """[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button, input, select")]
  .filter((node) => node.checkVisibility() && (node.type !== "radio" || node.checked))"""


def enter(control):
    expect(control).to_be_visible()
    control.press("Enter")


def screens(page, home):
    """Goes to each in turn, and gives its name."""
    shutil.copy(FIXTURES / "game-format-1.jsonl", home / "games" / "2020.jsonl")
    expect(page.locator("#resume")).to_be_visible()
    yield "home"
    for dialog in ("settings", "rules"):
        enter(page.locator(f"nav [data-opens={dialog}]"))
        yield dialog
        page.keyboard.press("Escape")
    enter(page.locator("nav a"))
    expect(page.locator("#game-list a")).to_have_count(2)
    yield "games"
    for link in (page.locator("#game-list a").first, page.locator("#game-list a").last):
        enter(link)
        expect(page.locator("#replayed .card").first).to_be_visible()
        expect(page.locator("#review")).not_to_contain_text("…")
        yield "replay"
        page.go_back()
    enter(page.locator(".brand"))
    show(page, "midgame")
    enter(page.locator("#resume"))
    expect(page.locator("#standing")).to_be_visible()
    yield "play, with a foul standing and a question"
    enter(page.locator("#drawing button.card").first)
    yield "correcting"
    page.keyboard.press("Escape")
    enter(page.locator("#stop"))
    enter(page.locator("#guide"))
    kind(page, "guide")
    yield "play, guided"
    enter(page.locator("#stop"))
    for name, wanted in (("foul", "foul"), ("midgame", "hint"), ("fanned", "won")):
        choose_file(page, "#photo" if name == "foul" else "#other-photo", jpeg(name))
        kind(page, wanted)
        yield f"play, with a photo: {name}"


@pytest.fixture(params=["en", "nb"])
def tour(request, page, home):
    doubt = Foul(Rule.FOUNDATION, cards("8S 6S"))
    save(after(45), Fouled(Foul(Rule.BURIED, cards("QS"))), Asked(doubt), "draw")
    page.evaluate("(body) => fetch('api/settings', {method: 'POST', body})", json.dumps({"language": request.param}))
    page.reload()
    return screens(page, home)


def test_every_screen_fits_and_the_keyboard_reaches_every_control(page, tour):
    faults = {}
    for name in tour:
        for size in SIZES:
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            if outside := page.evaluate(_OUTSIDE, name.startswith("play") and size[0] > size[1]):
                faults[name, size] = outside[:4]
        page.evaluate(f"window.unreached = new Set({_CONTROLS}.map((node) => node.dataset.key ?? node))")
        for _ in range(page.evaluate("unreached.size") + 3):
            page.keyboard.press("Tab")
            page.evaluate("unreached.delete(document.activeElement.dataset.key ?? document.activeElement)")
        if unreached := page.evaluate("[...unreached].map((node) => node.outerHTML ?? node)"):
            faults[name, "keyboard"] = unreached
    assert faults == {} and name.endswith("fanned")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")
def test_axe_core_passes_every_screen(page, tour):
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(AXE.read_text())
    faults = {}
    for name in tour:
        for size, scheme in ((LAPTOP, "light"), (PHONE, "dark"), (ON_ITS_SIDE, "light")):
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            page.emulate_media(color_scheme=scheme)
            for fault in page.evaluate("axe.run({preload: false})")["violations"]:
                faults[name, size, fault["id"]] = [node["html"][:90] for node in fault["nodes"][:2]]
    assert faults == {} and name.endswith("fanned")


def test_on_a_phone_a_new_photos_result_is_in_view(page):
    page.set_viewport_size({"width": 360, "height": 640})
    choose_file(page, "#photo", jpeg("foul"))
    kind(page, "foul")
    choose_file(page, "#other-photo", jpeg("fanned"))
    says(page, "sentence", "come out")
    expect(page.locator("#sentence")).to_be_in_viewport(ratio=1)

"""Photos, past games and decks on the page."""

import re
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from kabal.rules import Card
from kabal.rules.klondike.typed import from_text
from kabal.vision.arrays import project
from tests.page.driving import choose_file, correct, drawn, in_chromium, jpeg, kind, press, save, says
from tests.support import FIXTURES
from training.decks.deck import BACK
from training.fixtures import Studio
from training.scenes.layout import Laid, suits_in_rows
from training.scenes.shot import Camera

pytestmark = in_chromium
PITCH = 1.3
DEAL = ["9H", "4C", "JD", "6S", "8D", "AC", "5H"]


def dealt(faces=DEAL, **others):
    """Each of the other cards, or `stock`, lies at its column and its depth."""
    cards = [Laid(BACK, PITCH * n, 0.22 * depth) for n in range(7) for depth in range(n)]
    cards += [Laid(Card.parse(face).number, PITCH * n, 0.22 * n) for n, face in enumerate(faces)]
    named = {name: BACK if name == "stock" else Card.parse(name).number for name in others}
    return cards + [Laid(named[name], PITCH * n, y) for name, (n, y) in others.items()]


def photo(page, cards, spoil=lambda picture, _view: picture):
    shot = Studio().shot(cards)
    choose_file(page, "#photo", jpeg(spoil(shot.picture(cards), shot.view)))
    expect(page.locator("#drawing button.card").first).to_be_visible()
    return shot.view


def corner(locator):
    box = locator.bounding_box()
    return np.array([box["x"], box["y"]])


@pytest.mark.parametrize(
    "others",
    [
        {"stock": (6, -1.9), "QS": (5, -1.9), "AD": (0, -1.9), "AS": (1, -1.9), "AH": (3, -1.9)},
        {"stock": (0, 3.6), "QS": (1, 3.6), "AH": (3, -1.9), "AD": (4, -1.9), "AS": (5, -1.9)},
        {"stock": (0, -1.9), "QS": (1, -1.9), "AS": (7.6, -0.9), "AD": (7.6, 0.7), "AH": (7.6, 2.3)},
    ],
    ids=["the stock on the right", "the stock below", "the foundations beside"],
)
def test_the_drawing_lies_as_the_table_does(page, others):
    photo(page, dealt(**others))
    kind(page, "hint")
    lying = {name: np.array(place) for name, place in others.items() if name != "stock"} | {"9H": np.zeros(2)}
    shown = {name: corner(drawn(page, name)) for name in lying}
    for one in lying:
        for other in lying:
            is_apart = abs(lying[one] - lying[other]) > (0.95, 1.4)
            assert (np.sign(shown[one] - shown[other]) == np.sign(lying[one] - lying[other]))[is_apart].all()


def test_correcting_one_of_two_cards_read_alike_leaves_the_other(page):
    photo(page, dealt([*DEAL[:6], "9H"], stock=(0, -1.9)))
    kind(page, "foul")
    correct(page, drawn(page, "9H").last, "4C")
    says(page, "alert", "The 4 of clubs has been seen elsewhere")
    correct(page, drawn(page, "9H").last, "9D")
    kind(page, "hint")
    assert [drawn(page, card).get_attribute("data-key") for card in ("9H", "9D")] == ["column 0 0", "column 6 0"]


def test_an_unread_card_can_be_named_and_a_count_corrected(page):
    def blanked(picture, view):
        for side in (1, -1):
            index = side * np.array([(-0.48, -0.68), (-0.2, -0.68), (-0.2, -0.2), (-0.48, -0.2)]) + (2 * PITCH, 0.44)
            cv2.fillConvexPoly(picture, project(view, index).round().astype(np.int32), (90, 90, 90))
        return picture

    photo(page, dealt(stock=(0, -1.9)), blanked)
    correct(page, drawn(page, "??"), "JD")
    expect(drawn(page, "JD")).to_have_attribute("data-key", "column 2 0")
    page.get_by_role("group", name="Column 7").locator(".back").first.click(position={"x": 9, "y": 2})
    page.locator('#answers [value="5"]').click()
    expect(page.get_by_role("button", name="Column 7, 5 face down")).to_be_visible()


def test_a_swap_is_told_of_and_the_arrow_starts_at_the_card_that_is_meant(page):
    view = photo(page, dealt(stock=(0, -1.9)))
    says(page, "sentence", "ace of clubs")
    correct(page, drawn(page, "4C"), "AC")
    says(page, "remark", "I had read as the ace of clubs is now taken for the 4 of clubs")
    says(page, "sentence", "ace of clubs")
    start = np.array(re.match(r"M(\S+) (\S+?)Q", page.locator("#marks .arrow").get_attribute("d")).groups(), float)
    assert abs(project(np.linalg.inv(view), start) - (PITCH, 0.22)).max() < 0.3


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "table.jpg is empty"), (jpeg("no-table"), "No kabal")], ids=["empty", "refused"]
)
def test_a_refused_photo_leaves_no_verdict_standing(page, content, cause):
    choose_file(page, "#photo", jpeg("fanned"))
    kind(page, "won")
    choose_file(page, "#other-photo", content)
    says(page, "alert", cause)
    expect(page.locator("#play")).to_be_hidden()


def test_a_correction_that_makes_the_table_impossible_is_warned_of(page):
    choose_file(page, "#photo", jpeg("midgame"))
    correct(page, drawn(page, "5D"), "AS")
    says(page, "warning", "cannot lie as they are drawn")


def test_a_finish_that_lacks_a_king_gets_its_verdict(page):
    cards = [Laid(card, 1.4 * (card // 13), 0.42 * (card % 13)) for card in range(51)]
    choose_file(page, "#photo", jpeg(Studio().shot(cards, Camera((1200, 1200), plain=True)).picture(cards)))
    says(page, "sentence", "Unfinished: 51 of the 52")
    says(page, "because", "Missing: the king of clubs")
    expect(page.locator("#marks .arrow")).to_have_count(0)


def test_a_foul_is_said_once_and_a_hint_hides_no_warning(page):
    choose_file(page, "#photo", jpeg("misbuilt"))
    says(page, "because", "Misplaced")
    assert page.locator("#play").inner_text().count(page.locator("#sentence").inner_text()) == 1
    choose_file(page, "#other-photo", jpeg(cv2.imread(str(FIXTURES / "deal.jpg"))[:, :900]))
    kind(page, "hint")
    says(page, "warning", "cut off")


def test_settings_show_the_deck_that_is_taught_and_ask_before_a_part_replaces_it(page):
    studio = Studio()
    hearts = [card for card in suits_in_rows(studio.deck.aspect, 1.15) if card.card // 13 == 1]
    part = jpeg(studio.shot(hearts, Camera((1600, 800), tilt=12, plain=True)).picture(hearts))
    press(page, "Settings")
    says(page, "taught", "No deck has been learned")
    expect(page.locator("#forget")).to_be_hidden()
    choose_file(page, "#teach-photo", jpeg("deck"))
    says(page, "taught", "knows 52 cards")
    for answer, known in (
        ("Cancel", "52 cards"),
        ("Yes, add", "52 cards"),
        ("No, learn", "13 cards of your deck: hearts"),
    ):
        choose_file(page, "#teach-photo", part)
        says(page, "question-title", "shows 13 cards")
        page.locator("#question").get_by_role("button", name=answer).click()
        says(page, "taught", known)
    choose_file(page, "#teach-photo", jpeg("deal"))
    expect(page.locator("#taught")).to_have_text(re.compile("No whole suit .* knows 13 cards"))
    press(page, "Forget the deck")
    says(page, "taught", "No deck has been learned")


@pytest.mark.parametrize("width", [820, 1280])
def test_a_won_game_can_be_replayed_and_once_deleted_is_gone_from_the_history(page, home, width):
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "game-format-1.jsonl", home / "games" / "a.jsonl")
    page.set_viewport_size({"width": width, "height": 800})
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Came out").click()
    assert page.locator("#replayed .card").first.bounding_box()["width"] > 35
    press(page, "Delete")
    page.locator("#answers button").click()
    expect(page.locator("#no-games")).to_be_visible()
    page.evaluate("location.hash = 'game/a.jsonl'")
    expect(page).to_have_url(re.compile("#games$"))
    expect(page.locator("#game")).to_be_hidden()


def test_a_damaged_game_and_a_mistyped_card_are_told_of_in_plain_words(page, home):
    save(from_text("1: 9D / 2: [1] 4C / 3: [2] JD / 4: [3] 6S / 5: [4] 8D / 6: [5] TC / 7: [6] 5H / s: 24"), "draw")
    (home / "games" / "1.jsonl").write_text("junk")
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Damaged").click()
    expect(page.locator("#verdict")).to_have_text("This game is damaged, and cannot be opened.")
    expect(page.locator("#delete")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Unfinished").click()
    page.locator("#typed").fill("2: 9D")
    press(page, "Check")
    says(page, "review", "The 9 of diamonds has been seen elsewhere")

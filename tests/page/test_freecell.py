"""FreeCell on the page."""

import numpy as np
from playwright.sync_api import expect

from kabal.rules.freecell import STANDARD, Move
from kabal.rules.freecell.deals import numbered
from tests.page.driving import (
    choose_file,
    correct,
    drawn,
    events,
    in_chromium,
    jpeg,
    kind,
    press,
    says,
    show,
    spoken,
    start,
)
from tests.support import cards
from training.chance import Chance
from training.fixtures import Studio
from training.games.beats import flat
from training.games.plain.freecell import FreeCellPlayer
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Laid

pytestmark = in_chromium
BARE = np.full((720, 1280, 3), (72, 112, 38), np.uint8)


class Dealer:
    def __init__(self, table):
        chance, studio = Chance(6), Studio()
        top = Tabletop(chance, studio.habits, FreeCellPlayer.places(chance, studio.habits), 8)
        self.player, self._shot = (
            FreeCellPlayer(Take(chance, top, 0), table, STANDARD),
            studio.shot([Laid(0, -0.5, -2), Laid(0, 9.6, 3.4)]),
        )
        self.player.lay_out()

    def after(self, *moves):
        for move in moves:
            self.player.record(Move.parse(move))
        return self._shot.picture(flat(self.player.top.lying))


def test_a_game_is_told_from_the_table_followed_and_looked_back_on(page, home):
    dealer = Dealer(numbered(1))
    start(page, dealer.after())
    kind(page, "hint")
    expect(page.locator("#drawing .card")).to_have_count(52)
    expect(page.locator("#drawing .cell.empty")).to_have_count(4)
    expect(page.locator("#marks .arrow")).to_have_count(1)
    show(page, dealer.after("6S>C"))
    expect(page.locator('#drawing .cell [data-card="6S"]')).to_be_visible()
    show(page, dealer.after("9C>1"))
    says(page, "sentence", "The 9 of clubs cannot lie on the 6 of diamonds")
    assert "cannot lie on" in spoken(page) and [event["event"] for event in events(home)] == ["table", "move", "foul"]
    press(page, "Rules")
    says(page, "rules", "A free cell holds one card")
    page.keyboard.press("Escape")
    page.locator("nav a").click()
    says(page, "game-list", "FreeCell")
    page.locator("#game-list a").click()
    expect(page.locator("#replayed .card")).to_have_count(52)


def test_a_numbered_deal_is_guided_and_checked(page):
    page.get_by_role("radio", name="FreeCell").check()
    says(page, "rules-chosen", "Free cells: 4.")
    show(page, BARE)
    page.locator("#guide").click()
    says(page, "sentence", "Lay eight cards in a row")
    press(page, "Deal by number")
    page.get_by_role("spinbutton").fill("1")
    page.keyboard.press("Enter")
    says(page, "sentence", "From the left: the jack of diamonds, the 2 of diamonds, the 9 of hearts")
    for _ in range(6):
        press(page, "Next")
    one, other = cards("KD KC")
    show(page, Dealer(numbered(1).renamed({one: other, other: one})).after())
    press(page, "Done")
    says(page, "sentence", "Card 2 in column 1 should be the king of diamonds")
    show(page, Dealer(numbered(1)).after())
    says(page, "remark", "That is deal 1.")
    kind(page, "hint")


def test_a_photo_gets_a_hint_by_its_own_rules_and_can_be_corrected(page):
    choose_file(page, "#photo", jpeg(Dealer(numbered(1)).after("6S>C")))
    kind(page, "hint")
    press(page, "Settings")
    expect(page.get_by_role("radio", name="Draw three")).to_be_hidden()
    page.locator('[name="cells"][value="1"]').check()
    page.keyboard.press("Escape")
    kind(page, "over")
    correct(page, drawn(page, "6S"), "6C")
    expect(page.locator('#drawing .cell [data-card="6C"]')).to_be_visible()


def test_the_demo_is_that_of_the_chosen_game(page):
    page.get_by_role("radio", name="FreeCell").check()
    says(page, "rules-chosen", "Free cells")
    page.locator("#demo").click()
    kind(page, "hint")
    expect(page.locator("#drawing .cell")).to_have_count(4)

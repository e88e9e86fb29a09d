"""Pyramid and Spider on the page."""

import pytest
from playwright.sync_api import expect

from tests.page.driving import choose_file, correct, drawn, events, in_chromium, jpeg, kind, press, says, show, start
from tests.page.test_freecell import BARE
from tests.referee.playing import AtTheTable
from training.fixtures import Studio
from training.games.beats import flat
from training.games.plain.demos import DEALS
from training.scenes.layout import Laid

pytestmark = in_chromium


class Dealer:
    def __init__(self, game):
        self.table = AtTheTable(f"game: {game} / {DEALS[game]}", is_laid=False)
        self.table.player.lay_out()
        self._shot = Studio().shot([*flat(self.table.top.lying), Laid(0, 6, 3)])

    def after(self, *moves):
        for move in moves:
            self.table.player.record(self.table.kind.parse_move(move))
        return self._shot.picture(flat(self.table.top.lying))


@pytest.mark.parametrize(
    ("game", "move", "slip", "words", "rule"),
    [
        ("pyramid", "4H+9C", "3D+JD", "do not make 13", "Two free cards that make 13"),
        ("spider", "6:QC>2", "5:9H>1", "cannot lie on the king of spades", "Only a falling run in one suit"),
    ],
)
def test_a_game_is_told_from_the_table_followed_and_looked_back_on(page, home, game, move, slip, words, rule):
    dealer = Dealer(game)
    start(page, dealer.after())
    kind(page, "hint")
    expect(page.locator("#drawing .card.moved").first).to_be_visible()
    before = page.locator("#drawing").inner_html()
    show(page, dealer.after(move))
    page.wait_for_function("(before) => document.querySelector('#drawing').innerHTML !== before", arg=before)
    show(page, dealer.after(slip))
    says(page, "message", words if game == "spider" else "13")
    assert [event["event"] for event in events(home)][:2] == ["table", "move"]
    press(page, "Rules")
    says(page, "rules", rule)
    page.keyboard.press("Escape")
    page.locator("nav a").click()
    says(page, "game-list", game.title())
    page.locator("#game-list a").click()
    expect(page.locator('#replayed [data-card="KS"]')).to_be_visible()


@pytest.mark.parametrize(
    ("game", "first", "steps", "cards"), [("Pyramid", "Lay one card", 7, 29), ("Spider", "two decks", 6, 55)]
)
def test_the_deal_is_guided(page, game, first, steps, cards):
    page.get_by_role("radio", name=game).check()
    says(page, "rules-chosen", "3 passes" if game == "Pyramid" else "Four suits")
    show(page, BARE)
    page.locator("#guide").click()
    says(page, "sentence", first)
    for _ in range(steps - 1):
        press(page, "Next")
    expect(page.locator("#drawing .card")).to_have_count(cards)


def test_in_a_photo_of_spider_a_card_may_take_the_name_of_another(page):
    choose_file(page, "#photo", jpeg(Dealer("spider").after()))
    kind(page, "hint")
    correct(page, drawn(page, "KS"), "KC")
    expect(drawn(page, "KC")).to_have_count(2)
    press(page, "Settings")
    page.locator('[name="suits"][value="1"]').check()
    page.keyboard.press("Escape")
    press(page, "Rules")
    says(page, "in-force", "suits are ignored")

"""Which piles are Spider's columns, from cards at places."""

from dataclasses import replace

from kabal.rules import Card
from kabal.vision.layouts.spider.report import read_table, shows_spider
from kabal.vision.observation import Flaw
from tests.vision.test_layouts import PITCH, pile, spread, table
from training.games.sightings import naming

TOPS = ["9H", "4C", "JD", "6S", "8D", "TC", "5H", "2S", "KD", "7C"]


def test_backs_in_the_first_and_the_ninth_column_are_no_klondike():
    assert shows_spider(spread(table([f"## {top}" if n % 2 == 0 else top for n, top in enumerate(TOPS)])))


def test_a_column_whose_backs_are_not_found_keeps_its_place():
    columns = table([f"#### {top}" if top != "6S" else "" for top in TOPS])
    reading = read_table(spread([*columns, pile("6S", 3 * PITCH, 1.2)]))
    assert [str(column.cards[-1]) for column in reading.columns] == TOPS


def test_a_doubtful_face_does_not_take_a_name_that_lies_twice_already():
    seen = spread(table([f"## {top}" for top in ["AS", "AS", *TOPS[3:], "AS"]]))
    spade, club = (Card.parse(name).number for name in ("AS", "AC"))
    last = max((card for card in seen.cards if card.likeliest == spade), key=lambda card: card.centre[0])
    cards = [replace(card, chances=naming(spade, 0.7, club)) if card is last else card for card in seen.cards]
    assert str(read_table(replace(seen, cards=cards)).columns[-1].cards[-1]) == "AC"


def test_a_stripe_of_the_cloth_between_ten_columns_is_no_eleventh():
    piles = [pile(f"## {top}", (n + (n > 3)) * PITCH, 0) for n, top in enumerate(TOPS)]
    reading = read_table(spread([*piles, pile("#", 4 * PITCH, 0)]))
    assert [str(column.cards[-1]) for column in reading.columns] == TOPS


def test_a_stock_that_shows_is_not_taken_for_runs_that_have_gone():
    columns = [f"{'#' * down} {top}" for down, top in zip([4, 4, 4, 4, 2, 2, 2, 2, 2, 2], TOPS, strict=True)]
    reading = read_table(spread(table(columns, above=["#", "", "", "AS", "AH"])))
    assert len(reading.table.stock) == 40 and Flaw.COUNTS not in reading.flaws


def test_backs_that_do_not_add_up_are_given_as_the_reason_to_doubt():
    reading = read_table(spread(table([f"#### {top}" for top in TOPS], above=["#"])))
    assert not reading.sure and Flaw.COUNTS in reading.flaws

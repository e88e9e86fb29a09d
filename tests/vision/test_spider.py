"""Which piles are Spider's columns, from cards at places."""

from kabal.vision.layouts.spider.report import read_table, shows_spider
from tests.vision.test_layouts import PITCH, pile, spread, table

TOPS = ["9H", "4C", "JD", "6S", "8D", "TC", "5H", "2S", "KD", "7C"]


def test_backs_in_the_first_and_the_ninth_column_are_no_klondike():
    assert shows_spider(spread(table([f"## {top}" if n % 2 == 0 else top for n, top in enumerate(TOPS)])))


def test_a_column_whose_backs_are_not_found_keeps_its_place():
    columns = table([f"#### {top}" if top != "6S" else "" for top in TOPS])
    reading = read_table(spread([*columns, pile("6S", 3 * PITCH, 1.2)]))
    assert [str(column.cards[-1]) for column in reading.columns] == TOPS

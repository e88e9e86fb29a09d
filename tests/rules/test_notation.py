import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from kabal.rules import DECK, Card, NotationError, Problem
from kabal.rules.klondike import Move
from kabal.rules.klondike.notation import check_deck, from_json, to_json
from kabal.rules.klondike.typed import from_text, to_text
from tests.support import random_game, seeds, settings_of_play


@pytest.mark.parametrize("text", ["TH", "10H", "h10", "10♥", "Hjerter 10", "ten of hearts", " th ", "10♥\ufe0f", "♡10"])
def test_a_card_has_many_spellings(text):
    assert str(Card.parse(text)) == "TH"


def test_every_card_and_move_round_trips():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    for text in ("draw", "redeal", "7D>3", "AS>F"):
        assert str(Move.parse(text)) == text


@given(seeds, settings_of_play)
def test_tables_round_trip(seed, rules):
    for table in random_game(seed, rules, 40):
        assert from_json(json.loads(json.dumps(to_json(table)))) == table
        assert from_text(to_text(table)) == table


@pytest.mark.parametrize("stock", [["??", "5H"], 3, True, False, None])
@pytest.mark.parametrize("down", [["??", "6C"], 2, 0, None])
def test_partly_unknown_tables_round_trip(stock, down):
    columns = [{"down": down, "up": ["??", "4C"]}] + [{"down": 0, "up": []}] * 6
    value = {"columns": columns, "foundations": ["AH", "3S"], "waste": ["2D"], "stock": stock, "pass": 2}
    table = from_json(value)
    assert to_json(table) == value
    assert from_text(to_text(table)) == table


def test_typed_tables_take_friendly_cards():
    typed = from_text("# mandag\n1: spar konge, hjerter dame\r\n2: [1] 10♦; 9c\nAvkastbunke: ace of clubs")
    assert typed == from_text("1: KS QH / 2: [1] TD 9C / w: AC")


@pytest.mark.parametrize(
    "text",
    [
        "7-er kabal, 25/12: as it lay\n\n1: KS QH\n\n2: [1] JD\nstock: 20",
        "Kabal\r1;ks;qh;;\r2;[1];jd\rSTOCK;20;;",
        '"1","KS","QH"\n"2","[1]","JD"\n"stock","20"',
        "Kolonne 1\tspar K\thjerter D\nKolonne 2\t[1]\tRuter Kn\nTrekkbunke\t20",
        "1 K♠\ufe0f D♥\ufe0f\n2 [1] jack of diamonds\nstock 20",
    ],
)
def test_a_table_may_be_typed_in_many_ways(text):
    assert from_text(text) == from_text("1: KS QH / 2: [1] JD / s: 20")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1: 1X", Problem.CARD),
        ("8: KS", Problem.EXTRA_COLUMN),
        ("colum 1: KS", Problem.LINE),
        *((f"1: {text}", Problem.AMBIGUOUS) for text in ("K5", "5k", "DH", "HD", "DK", "KK")),
        ("1: KS / 1: KH", Problem.LINE),
        ("", Problem.FIELD),
        ("1: KS / pass: 0", Problem.FIELD),
        ("1: KS / 2: KS", Problem.TWICE),
        ("1: 2S / f: 3S", Problem.TWICE),
        ("1: [30] KS / s: 30", Problem.TOO_MANY),
    ],
)
def test_a_bad_table_names_its_problem(text, problem):
    with pytest.raises(NotationError) as refused:
        check_deck(from_text(text))
    assert refused.value.problem == problem


@settings(max_examples=300)
@given(strategies.text("1278:[]/?+ ,\nKSHT0fwſİ♥>"))
def test_any_text_is_understood_or_refused_cleanly(text):
    for parse, write in ((from_text, to_text), (Move.parse, str), (Card.parse, str)):
        with suppress(NotationError):
            assert parse(write(parse(text))) == parse(text)

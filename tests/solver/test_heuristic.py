from dataclasses import replace

import pytest
from hypothesis import given

from kabal.rules.klondike import STANDARD, Rules
from kabal.rules.klondike.outlook import is_stuck
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike import Reason
from kabal.solver.klondike.heuristic import advise
from tests.support import random_game, seeds, settings_of_play


@pytest.mark.parametrize(
    ("table", "move", "reason"),
    [
        ("1: [1] 9S / 2: [3] AH / s: 0", "AH>F", Reason.SAFE),
        ("1: 9S / 2: 9C 8D / 3: [2] 8H / s: 0", "8H>1", Reason.UNCOVERS),
        ("1: 9S / 2: [1] 8D / 3: [4] 8H / s: 0", "8H>1", Reason.UNCOVERS),
        ("1: 9S / 2: 8H / 3: [1] KD / 4: 5S / 5: 5C / 6: 2S / 7: 2C / s: 0", "8H>1", Reason.ROOM_FOR_KING),
        ("1: 9S / 2: 8H / s: 5", "draw", Reason.DRAW_TO_SEE),
        ("1: 5H / f: 4H / s: 9D 4S", "draw", Reason.DRAW_TO_REACH),
        ("1: [1] 5S / w: 4H 9H / s: 0", "redeal", Reason.DRAW_TO_REACH),
        ("1: [1] 5S / w: 9H / s: 0", "None", Reason.STUCK),
        ("1: [2] / s: 0", "None", Reason.UNKNOWN_CARD),
        ("f: KS KH KD KC", "None", Reason.WON),
    ],
)
def test_the_advice_of_the_rule_books(table, move, reason):
    advice = advise(from_text(table))
    assert (str(advice.move), advice.reason) == (move, reason)


def test_a_card_is_taken_back_only_where_that_is_allowed():
    table = from_text("1: [1] 2H / 2: [1] 4D / f: 3S / s: 0")
    assert advise(table).move is None
    assert str(advise(table, Rules(take_back=True)).move) == "3S>2"


@given(seeds, settings_of_play)
def test_hints_asked_afresh_are_legal_and_never_circle(seed, rules):
    table = next(random_game(seed, rules))
    seen, visited = set(), set()
    while move := advise(replace(table, stock=tuple(c if c in seen else None for c in table.stock)), rules).move:
        position = replace(table, pass_number=1), len(seen)
        assert position not in visited
        visited.add(position)
        table = table.play(move, rules)
        seen.update(table.waste)
    assert table.is_won or is_stuck(replace(table, stock=tuple(c if c in seen else None for c in table.stock)), rules)


@given(seeds)
def test_face_down_cards_make_no_difference(seed):
    for table in list(random_game(seed, STANDARD))[::8]:
        hidden = tuple(column._replace(down=(None,) * len(column.down)) for column in table.columns)
        assert advise(table) == advise(replace(table, columns=hidden))


def test_no_card_is_taken_back_on_a_way_that_the_next_hint_would_leave():
    rules = Rules(take_back=True)
    table = from_text(
        "1: KD QS JH TS / 2: QH JC TD 9C 8H 7C 6H 5S / 3: [1] 8S 7D 6S / 4: 5C / 5: [2] KH QC JD TC"
        " / 6: [4] 8C 7H 6C 5D 4C 3D / 7: [2] QD / f: 3C 5H 3S / w: TH 9S 7S / s: 2D KC"
    )
    visited = set()
    while (move := advise(table, rules).move) and len(visited) < 40:
        assert table not in visited
        visited.add(table)
        table = table.play(move, rules)

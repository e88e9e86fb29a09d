import random

import pytest
from hypothesis import given

from kabal.games import parse_table
from kabal.rules import DECK, NotationError
from kabal.rules.pyramid import DRAW, REDEAL, STANDARD, STRICT, Move, PyramidRules, Table
from kabal.rules.pyramid.notation import from_json
from tests.support import cards, seeds

LATE = "1: KS / 2: 2D 9C / 3: JH - 4S / turned: 9H / waste: 4D JC / stock: QS ?? / pass: 3"


def table(typed=LATE, rules=STANDARD):
    return parse_table(typed, "pyramid", lambda _: rules)[1]


def random_game(seed):
    chance = random.Random(seed)
    now = Table.deal(chance.sample(DECK, 52))
    while moves := list(now.moves()):
        yield now
        now = now.play(chance.choice(moves))


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("4S+9H", None),
        ("9h + 4s", None),
        ("draw", None),
        ("JH+4S", "sum"),
        ("JH>F", "sum"),
        ("KS>F", "buried"),
        ("9C+4S", "buried"),
        ("2D+JC", "buried"),
        ("4D+9H", "buried"),
        ("redeal", "draw"),
    ],
)
def test_a_move_is_legal_or_names_its_rule(move, rule):
    foul = table().foul(Move.parse(move))
    assert (foul and foul.rule) == rule


def test_a_draw_lays_the_turned_card_on_the_waste_and_a_redeal_keeps_the_order():
    drawn = table().play(DRAW).play(DRAW)
    assert (drawn.waste, drawn.turned) == (cards("4D JC 9H QS"), (None,))
    assert drawn.foul(REDEAL).rule == "passes"
    assert drawn.play(REDEAL, PyramidRules(passes=4)).stock == (*cards("4D JC 9H QS"), None)


def test_the_strict_game_is_won_only_when_all_has_gone():
    assert table("1: - / waste: 2D").is_won and not table("1: - / waste: 2D", STRICT).is_won


@pytest.mark.parametrize(
    "typed", ["1: KS QS", "8: KS", "1: KS / waste: KS", "1: KS / stock: 25", "1: KS / turned: 2D 3D"]
)
def test_an_impossible_table_is_refused(typed):
    with pytest.raises(NotationError):
        table(typed)


@given(seeds)
def test_no_card_is_lost_and_every_table_and_move_is_read_back(seed):
    for now in random_game(seed):
        assert sorted((*now.loose_cards(), *now.removed)) == sorted(DECK) and from_json(now.to_json()) == now
        assert all(Move.parse(str(move)) == move and not now.foul(move) for move in now.moves())

import pytest
from hypothesis import given

from kabal.rules import DECK, Foul, IllegalMoveError, Rule
from kabal.rules.klondike import DRAW, REDEAL, STANDARD, STRICT, Move, Rules
from kabal.rules.klondike.outlook import is_stuck
from kabal.rules.klondike.typed import from_text
from tests.support import cards, random_game, seeds, settings_of_play

UP = Rules(build="up")


@pytest.mark.parametrize(
    ("table", "move", "rules", "rule", "named"),
    [
        ("1: 9S / 2: 8H", "8H>1", STANDARD, None, ""),
        ("1: 9D / 2: 8H", "8H>1", STANDARD, Rule.COLOUR, "8H 9D"),
        ("1: TS / 2: 8H", "8H>1", STANDARD, Rule.RANK, "8H TS"),
        ("1: TD / 2: 9S 8H 7C", "9S>1", STANDARD, None, ""),
        ("2: [1] QH", "QH>1", STANDARD, Rule.KING, "QH"),
        ("2: [1] KH QS", "KH>1", STANDARD, None, ""),
        ("1: [2] / 2: [1] KH", "KH>1", STANDARD, Rule.KING, "KH"),
        ("1: 2S / f: AS", "2S>F", STANDARD, None, ""),
        ("1: 2C / f: AS", "2C>F", STANDARD, Rule.FOUNDATION, "2C"),
        ("1: 3S / f: AS", "3S>F", STANDARD, Rule.FOUNDATION, "3S AS"),
        ("1: 8S / 2: 9D", "9D>1", UP, None, ""),
        ("1: 8C / 2: 9D", "9D>1", UP, None, ""),
        ("1: 9S / 2: 8H", "8H>1", UP, Rule.RANK, "8H 9S"),
        ("1: 2S AH / f: AS", "2S>F", STANDARD, Rule.BURIED, "2S AH"),
        ("1: 9S / w: 8H 2C", "8H>1", STANDARD, Rule.BURIED, "8H 2C"),
        ("1: 9S / s: 8H", "8H>1", STANDARD, Rule.BURIED, "8H"),
        ("1: TD / 2: 9S 4H", "9S>1", STANDARD, Rule.RUN, "4H 9S"),
        ("1: 9C / 2: 9S 8H", "8H>1", STANDARD, None, ""),
        ("1: 9C / 2: 9S 8H", "8H>1", STRICT, Rule.RUN, "8H"),
        ("1: 3H / f: 2S", "2S>1", STANDARD, Rule.TAKE_BACK, "2S"),
        ("1: 3H / f: 2S", "2S>1", Rules(take_back=True), None, ""),
        ("w: 2S", "draw", STANDARD, Rule.DRAW, ""),
        ("w: 2S / s: 3", "redeal", STANDARD, Rule.DRAW, ""),
        ("w: 2S / s: 0 / pass: 40", "redeal", STANDARD, None, ""),
        ("w: 2S / s: 0", "redeal", STRICT, Rule.PASSES, ""),
        ("w: 2S / s: 0 / pass: 2", "redeal", Rules(passes=3), None, ""),
        ("1: AS / s: 3", "draw", STRICT, Rule.TABLE_FIRST, "AS"),
        ("1: 9S / 2: [1] 8H / s: 3", "draw", STRICT, Rule.TABLE_FIRST, "8H"),
        ("1: 9S / 2: 8H / s: 3", "draw", STRICT, Rule.TABLE_FIRST, "8H"),
        ("1: KS / w: AS / s: 3", "draw", STRICT, None, ""),
    ],
)
def test_a_move_is_legal_or_names_its_foul(table, move, rules, rule, named):
    table = from_text(table if "s:" in table else table + " / s: 0")
    assert table.foul(Move.parse(move), rules) == (rule and Foul(rule, cards(named)))


def test_playing_turns_the_freed_card_and_leaves_the_old_table_alone():
    before = from_text("1: TD / 2: [2C 3C] 9S 8H")
    assert before.play(Move.parse("9S>1")) == from_text("1: TD 9S 8H / 2: [2C] 3C")
    assert before == from_text("1: TD / 2: [2C 3C] 9S 8H")


def test_a_freed_card_that_is_not_known_stays_unknown():
    assert from_text("1: [2] AS").play(Move.parse("AS>F")) == from_text("1: [1] ?? / f: AS")


def test_draw_three_takes_what_is_left_and_a_redeal_keeps_the_order():
    rules = Rules(draw=3)
    table = from_text("s: 2S 3S 4S 5S").play(DRAW, rules)
    assert table == from_text("w: 2S 3S 4S / s: 5S")
    assert table.play(DRAW, rules).play(REDEAL, rules) == from_text("s: 2S 3S 4S 5S / pass: 2")


def test_an_illegal_move_is_not_played():
    with pytest.raises(IllegalMoveError) as refused:
        from_text("1: 9D / 2: 8H").play(Move.parse("8H>1"))
    assert refused.value.foul.rule == Rule.COLOUR


@pytest.mark.parametrize(
    ("table", "rule", "named"),
    [
        ("1: 9D 8H", Rule.COLOUR, "8H 9D"),
        ("1: 9D 7S", Rule.RANK, "7S 9D"),
        ("1: 9D / w: 9D", Rule.DUPLICATE, "9D"),
        ("1: 2H / f: 5H", Rule.FOUNDATION, "5H 2H"),
        ("f: 2H 5H", Rule.FOUNDATION, "5H 2H"),
    ],
)
def test_a_position_names_its_fouls(table, rule, named):
    assert from_text(table).fouls() == [Foul(rule, cards(named))]


def test_won_needs_four_kings_and_nothing_else():
    assert from_text("f: KS KH KD KC").is_won
    assert not from_text("1: KC / f: KS KH KD QC").is_won
    assert not from_text("1: 5C / f: KS KH KD KC").is_won


@pytest.mark.parametrize(
    ("table", "rules", "stuck"),
    [
        ("1: [1] 5S / s: 9H 2C", STANDARD, True),
        ("1: [1] 5S / s: 9H ??", STANDARD, False),
        ("1: [1] 5S / w: 4H 9H / s: 0", STANDARD, False),
        ("1: [1] 5S / w: 4H 9H / s: 0", STRICT, True),
        ("1: [1] 5S / s: 4H 9H 9D", Rules(draw=3), True),
        ("1: [1] 9S 8H / 2: [1] 9C / s: 0", STANDARD, True),
        ("1: [1] 2S AH / 2: [1] 2C / f: AS / s: 0", STANDARD, False),
        ("1: [1] 2H / 2: [1] 4D / f: 3S / s: 0", STANDARD, True),
        ("1: [1] 2H / 2: [1] 4D / f: 3S / s: 0", Rules(take_back=True), False),
        ("1: [2] / s: 0", STANDARD, False),
    ],
)
def test_stuck(table, rules, stuck):
    assert is_stuck(from_text(table), rules) == stuck


@given(seeds, settings_of_play)
def test_legal_play_keeps_the_deck_whole_and_the_position_legal(seed, rules):
    for table in random_game(seed, rules):
        assert sorted(table.loose_cards() + table.built_cards()) == sorted(DECK)
        assert table.fouls(rules) == []


@given(seeds, settings_of_play)
def test_the_legal_moves_are_exactly_those_without_a_foul(seed, rules):
    every = [DRAW, REDEAL, *(Move.of(card, place) for card in DECK for place in (None, *range(7)))]
    for table in list(random_game(seed, rules))[::10]:
        assert set(table.moves(rules)) == {move for move in every if table.foul(move, rules) is None}

import random

import pytest
from hypothesis import given, strategies

from kabal.rules import DECK, Card, NotationError
from kabal.rules.freecell import CELL, FOUNDATION, FreeCellRules, Move
from kabal.rules.freecell.deals import numbered
from kabal.rules.freecell.notation import TYPING, from_json
from tests.support import cards, seeds

any_cells = strategies.builds(FreeCellRules, cells=strategies.integers(0, 4))
FULL = "2: 2S / 3: 2C / 4: 2H / 5: 2D / 6: 3S / 7: 3C / 8: JD"


def typed(text):
    return TYPING.read(text, from_json)


def random_game(seed, rules, length=60):
    chance, table = random.Random(seed), numbered(seed + 1)
    for _ in range(length):
        yield table
        if not (moves := list(table.moves(rules))):
            return
        table = table.play(chance.choice(moves), rules)


@pytest.mark.parametrize(("number", "row"), [(1, "JD 2D 9H JC 5D 7H 7C 5H"), (617, "7D AD 5C 3S 5S 8C 2D AH")])
def test_a_numbered_deal_is_microsofts(number, row):
    table = numbered(number)
    assert tuple(column[0] for column in table.columns) == cards(row)
    assert list(map(len, table.columns)) == [7] * 4 + [6] * 4 and typed(f"deal: {number}") == table


@pytest.mark.parametrize(
    ("table", "move", "rule", "named"),
    [
        ("1: 8H / 2: 9D", "8H>2", "colour", "8H 9D"),
        ("1: 8H / 2: 10S", "8H>2", "rank", "8H TS"),
        ("1: 3H / f: AH", "3H>F", "foundation", "3H AH"),
        ("1: 2H", "2H>F", "foundation", "2H"),
        ("1: AH 5S", "AH>F", "buried", "AH 5S"),
        ("1: 6H 5S", "6H>C", "buried", "6H 5S"),
        ("1: 8H 5S / 2: 9S", "8H>2", "run", "5S 8H"),
        ("1: 3S / f: 2H", "2H>1", "take-back", "2H"),
        ("1: 5S / cells: KS KH KD KC", "5S>C", "cells", "5S"),
        (f"1: 10S 9H 8S / {FULL} / cells: KS KH KD", "TS>8", "cells", "TS 9H"),
    ],
)
def test_fouls(table, move, rule, named):
    assert typed(table).foul(Move.parse(move)) == (rule, cards(named))


@pytest.mark.parametrize(("held", "empty", "onto", "into"), [(4, 1, 2, 1), (3, 1, 4, 2), (4, 2, 4, 2), (2, 2, 12, 6)])
def test_a_run_moves_as_one_if_it_could_card_by_card(held, empty, onto, into):
    run = [f"{rank}{'HS'[n % 2]}" for n, rank in enumerate("QJT98765432")]
    others = " / ".join(f"{n}: {card}" for n, card in enumerate(["2D", "3D", "4D", "5D", "6D"][empty - 1 :], 3))
    for length in range(1, len(run) + 1):
        table = typed(
            f"1: {' '.join(run[:length])} / 2: KS / {others} / cells: {' '.join(['2C', '3C', '4C', '5C'][:held])}"
        )
        assert [table.foul(Move.parse(f"QH>{n}")) is None for n in (2, 8)] == [length <= onto, length <= into]


@given(seeds, any_cells)
def test_legal_play_keeps_the_deck_whole_and_tables_round_trip(seed, rules):
    for table in random_game(seed, rules):
        assert sorted(table.loose_cards() + table.built_cards()) == sorted(DECK) and len(table.cells) <= rules.cells
        assert from_json(table.to_json()) == table


@given(seeds, any_cells)
def test_the_legal_moves_are_exactly_those_without_a_foul(seed, rules):
    every = [Move(card, place) for card in DECK for place in range(FOUNDATION + 1)]
    for table in list(random_game(seed, rules))[::15]:
        assert set(table.moves(rules)) == {move for move in every if table.foul(move, rules) is None}
    assert [Move.parse(str(move)) for move in every] == every and Move.parse("7d > c") == (Card.parse("7D"), CELL)


@pytest.mark.parametrize("text", ["deal: 0", "deal: 5 / 1: KS", "9: KS", "1: [2] KS", "1: ??", "waste: KS / 1: 2S"])
def test_what_is_no_freecell_is_refused(text):
    with pytest.raises(NotationError):
        typed(text)

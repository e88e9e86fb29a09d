"""FreeCell at first sight, from cards at places."""

from dataclasses import replace

import numpy as np
import pytest

from kabal.rules import Card, Rule
from kabal.rules.freecell import STANDARD, FreeCellRules
from kabal.rules.freecell.deals import numbered
from kabal.rules.freecell.notation import TYPING, from_json
from kabal.vision.layouts.freecell.report import read_table, shows_freecell
from kabal.vision.observation import Flaw
from tests.vision.test_layouts import ABOVE, PITCH, pile, spread
from training.arrangements.samples import any_game
from training.arrangements.seeing import see
from training.chance import Chance
from training.games.sightings import naming

DEAL = numbered(1)
LATE = TYPING.read("1: KS 9H QD / 2: JH / 4: QH KD / 5: 10H / 7: KC QS / 8: KH / c: JD QC / f: JS 8H 10D JC", from_json)


def laid(table, cells_first=True, without=""):
    above = [str(card) for card in table.cells] + [""] * (4 - len(table.cells))
    built = [str(card) for card in table.foundations] + [""] * (4 - len(table.foundations))
    columns = [" ".join(str(card) for card in column if str(card) != without) for column in table.columns]
    row = above + built if cells_first else built + above
    return [pile(text, PITCH * n, y) for y, texts in ((0, columns), (ABOVE, row)) for n, text in enumerate(texts)]


def doubting(seen, card, chances):
    number = Card.parse(card).number
    return replace(
        seen, cards=[replace(one, chances=chances) if one.likeliest == number else one for one in seen.cards]
    )


@pytest.mark.parametrize("table", [DEAL, LATE], ids=["a deal", "late"])
@pytest.mark.parametrize("cells_first", [True, False])
@pytest.mark.parametrize("turned", [False, True])
def test_a_table_is_told_for_freecell_and_read(table, cells_first, turned):
    seen = spread(laid(table, cells_first), turned=turned)
    assert shows_freecell(seen) and read_table(seen).table == table


@pytest.mark.parametrize("is_built", [True, False])
def test_a_lone_two_is_a_foundation_only_if_its_ace_is_nowhere_else(is_built):
    ace, two = Card.parse("AH"), Card.parse("2H")
    columns = tuple(
        tuple(card for card in column if card != two and (card != ace or not is_built)) for column in DEAL.columns
    )
    table = replace(DEAL, columns=columns, **{"foundations" if is_built else "cells": (two,)})
    assert read_table(spread(laid(table))).table == table


@pytest.mark.parametrize(
    "chances", [naming(Card.parse("9S").number, 0.7, Card.parse("9C").number), np.full(52, 1 / 52)]
)
def test_a_card_in_doubt_takes_the_name_that_the_deck_has_left(chances):
    assert read_table(doubting(spread(laid(DEAL)), "9C", chances)).table == DEAL


def test_a_card_that_is_missed_or_there_twice_is_told_of():
    missed = read_table(spread(laid(DEAL, without="9C")))
    assert not missed.sure and Flaw.TIGHT in missed.flaws and missed.fouls(STANDARD) == []
    twice = read_table(doubting(spread(laid(DEAL)), "9C", naming(Card.parse("9S").number, 0.9999)))
    assert not twice.sure and [foul.rule for foul in twice.fouls(STANDARD)] == [Rule.DUPLICATE]


def test_a_card_too_many_in_the_cells_is_a_foul():
    columns = (*(column[:-1] for column in DEAL.columns[:2]), *DEAL.columns[2:])
    reading = read_table(spread(laid(replace(DEAL, columns=columns, cells=(DEAL.columns[0][-1], DEAL.columns[1][-1])))))
    assert [len(reading.fouls(FreeCellRules(cells=cells))) for cells in (2, 1)] == [0, 1]


def test_klondike_is_hardly_ever_taken_for_it():
    chance = Chance("no freecell")
    assert sum(shows_freecell(see(chance, any_game(chance)).spread) for _ in range(1000)) <= 3


@pytest.mark.parametrize("count", [7, 9])
def test_a_deal_into_another_number_of_columns_is_a_foul(count):
    names = [str(card) for column in DEAL.columns for card in column]
    seen = spread([pile(" ".join(names[n::count]), PITCH * n, 0) for n in range(count)])
    assert shows_freecell(seen) and [foul.rule for foul in read_table(seen).fouls(STANDARD)] == [Rule.DEAL]

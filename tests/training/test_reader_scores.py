"""The reader's benchmarks allow what no picture can show, and no more."""

import pytest

from benchmarks.finishes import laid_out, spread_of
from benchmarks.rendered import numberings
from kabal.rules.klondike import Column, Table
from tests.support import cards
from training.chance import Chance

EMPTY, KING, BACKED = Column(), Column((), cards("KS")), Column((None, None), cards("9H"))


def test_columns_may_be_numbered_from_either_end_if_their_backs_allow_it():
    table = Table(columns=(EMPTY, EMPTY, KING, BACKED, EMPTY, EMPTY, EMPTY))
    assert sorted(one.columns.index(KING) for one in numberings(table)) == [1, 2, 3, 4, 5]


def test_a_table_with_both_end_columns_has_one_numbering():
    table = Table(columns=(KING, *[EMPTY] * 5, BACKED))
    assert list(numberings(table)) == [table]


@pytest.mark.parametrize("fault", ["swap", "gap"])
def test_a_fault_inside_a_pile_is_only_laid_out_where_it_shows(fault):
    assert {spread_of(laid_out(Chance(seed), fault, 0.4)[0]) for seed in range(20)} == {"sideways", "downward"}

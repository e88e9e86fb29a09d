"""A deal's counts, weighed against the lengths of its columns."""

import pytest

from kabal.referee.klondike.misdeals import likeliest_misdeal
from kabal.vision.observation import Pile
from tests.referee.watching import Watching

HEADS = (0.3, 0.29, 0.3, 0.39, 0.36, 0.31, 0.32)  # card widths, as a handheld camera measured them
COUNTED = (0, 1, 2, 4, 6, 7, 8)


@pytest.mark.parametrize(
    ("lengths", "is_wrong"),
    [((0, 0.16, 0.33, 0.5, 0.69, 0.83, 1.05), False), ([0.17 * down for down in COUNTED], True)],
    ids=["a patterned back", "too many cards"],
)
def test_many_columns_that_are_counted_too_long_accuse_only_if_they_are_so_long(lengths, is_wrong):
    faces = [pile.faces for pile in Watching().game.reading().columns]
    fans = [(head, head + length) for head, length in zip(HEADS, lengths, strict=True)]
    found = likeliest_misdeal([Pile(up, down, fan=fan) for up, down, fan in zip(faces, COUNTED, fans, strict=True)])
    assert found.is_worth_asking == found.is_beyond_doubt == is_wrong

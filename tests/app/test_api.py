import doctest

import numpy as np
import pytest

import kabal
from tests.support import ROOT


def test_the_manuals_examples(kernel, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert not failed and tried > 10


@pytest.mark.parametrize(
    "call",
    [
        lambda: kabal.read_photo("gone.jpg"),
        lambda: kabal.read_photo(np.zeros((9, 9), np.uint8)),
        lambda: kabal.read_photo(np.zeros((1, 900, 3), np.uint8)),
        lambda: kabal.check_move("1: KS", "KS>9"),
        lambda: kabal.check_move({"columns": []}, "draw"),
        lambda: kabal.check_move("1: KS", "draw", lang="sv"),
        lambda: list(kabal.watch([])),
        lambda: kabal.hint(617, game="freecell"),
        lambda: kabal.hint("1: KS", rules=kabal.PyramidRules),
        lambda: kabal.check_move("1: KS", None, game="pyramid"),
    ],
)
def test_bad_input_raises_one_kind_of_error(call):
    with pytest.raises(kabal.KabalError):
        call()

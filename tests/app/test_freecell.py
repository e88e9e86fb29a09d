"""FreeCell through the command line and Python."""

import json

import pytest

import kabal as package
from kabal.rules.freecell import Move
from kabal.rules.freecell.deals import numbered
from tests.support import FIXTURES, kabal

LAST_CARDS = "1: KS QS / cells: KH / foundations: JS QH KD KC"


def test_a_table_names_its_game_or_takes_the_flags():
    lines = [json.dumps(numbered(1).to_json()), "Game: FreeCell / deal: 11982", "1: [QS] KS / f: JS KH KD KC / s: 0"]
    won, lost, klondike = kabal("solve", "-", "--json", stdin="\n".join(lines)).lines
    table = numbered(1)
    for move in won["moves"]:
        table = table.play(Move.parse(move))
    assert table.is_won and lost["winnable"] is False and klondike["winnable"]
    few = kabal("solve", "-", "--json", "--game", "freecell", "--cells", 0, stdin="deal: 1").lines
    assert few[0]["winnable"] is False


def test_a_hint_for_a_file_in_norwegian(tmp_path):
    (tmp_path / "bord.txt").write_text(
        "Søndag\nspill: freecell\n1: KS QS\nceller: KH\ngrunnbunker: JS QH KD KC\n", "utf-16"
    )
    said = kabal("hint", tmp_path / "bord.txt", "--lang", "nb").stdout
    assert said.endswith("på grunnbunken. Ingen andre kort trenger det lenger.\n")


@pytest.mark.parametrize(
    ("arguments", "table", "words"),
    [
        (("hint", "-", "--game", "freecell", "--draw", 3), LAST_CARDS, "--draw is no rule of FreeCell"),
        (("hint", "-", "--rules", "strict"), "game: freecell / deal: 1", "--rules strict is no rule of FreeCell"),
        (("hint", "-", "--cells", 2), "1: KS", "--cells is no rule of Klondike"),
        (("hint", "-", "--game", "klondike"), "game: freecell / deal: 1", "it is FreeCell, and not Klondike"),
        (("hint", "-", "--game", "freecell", "--cells", 0), LAST_CARDS, "these rules have 0"),
        (("solve", "-", "--game", "freecell"), "1: KS / 8: QS", "has 2 cards"),
        (("solve", "-", "--game", "freecell"), "1: KS / 9: QS", "FreeCell has eight"),
        (("solve", "-", "--game", "freecell"), "1: KS / cells: KS", "KS is there twice"),
        (("read", FIXTURES / "deal.jpg", "--game", "freecell"), "", "cannot yet see FreeCell"),
    ],
)
def test_what_does_not_fit_the_game_gets_one_line(arguments, table, words):
    done = kabal(*arguments, stdin=table)
    assert done.returncode == 2 and words in done.stderr.splitlines()[-1]


def test_in_python_the_game_is_named_or_follows_from_the_rules():
    assert package.check_move(LAST_CARDS, "QS>C", game="freecell") is None
    assert package.check_move(LAST_CARDS, "QS>C", rules=package.FreeCellRules(cells=1))["rule"] == "cells"
    assert package.hint({"game": "freecell", "deal": 11982})["notes"] == ["lost"]
    for wrong in ({"game": "freecell", "rules": package.Rules()}, {"game": "whist"}):
        with pytest.raises(package.KabalError):
            package.hint(LAST_CARDS, **wrong)

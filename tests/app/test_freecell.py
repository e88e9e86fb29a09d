"""FreeCell through the command line and Python."""

import json

import cv2
import pytest

import kabal as package
from kabal.rules.freecell import Move
from kabal.rules.freecell.deals import numbered
from tests.support import FIXTURES, kabal
from training.arrangements.freecell import lay
from training.chance import Chance
from training.fixtures import Studio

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
        (("read", FIXTURES / "deal.jpg", "--game", "freecell"), "", "No FreeCell was found"),
        (("watch", FIXTURES / "ending.mp4", "--game", "freecell"), "", "cannot yet follow"),
    ],
)
def test_what_does_not_fit_the_game_gets_one_line(arguments, table, words):
    done = kabal(*arguments, stdin=table)
    assert done.returncode == 2 and words in done.stderr.splitlines()[-1]


def test_a_photo_is_told_for_freecell_and_read_solved_advised_on_and_verified(tmp_path):
    cards, photo = lay(Chance(3), numbered(617), 0.42), tmp_path / "deal.png"
    cv2.imwrite(str(photo), Studio().shot(cards).picture(cards))
    (reading,) = kabal("read", photo, "--json", "--annotate", tmp_path).lines
    assert reading.items() >= numbered(617).to_json().items() and reading["sure"]
    assert package.read_photo(photo)["columns"] == reading["columns"]
    assert kabal("hint", photo, "--json").lines[0]["move"] == package.hint("deal: 617", game="freecell")["move"]
    assert kabal("solve", photo, "--json").lines[0]["winnable"]
    assert kabal("verify", photo, "--json").lines[0]["verdict"] == "unfinished"
    assert "--draw is no rule of FreeCell" in kabal("read", photo, "--draw", 3).stderr


@pytest.mark.parametrize(("photo", "verdict"), [("won", "finished"), ("misbuilt", "broken")])
def test_a_finish_is_verified_as_any_other(photo, verdict):
    done = kabal("verify", FIXTURES / f"{photo}.jpg", "--game", "freecell", "--cells", 2, "--json")
    assert done.lines[0]["verdict"] == verdict
    assert len(package.read_photo(FIXTURES / "won.jpg", game="freecell")["foundations"]) == 4


def test_in_python_the_game_is_named_or_follows_from_the_rules():
    assert package.check_move(LAST_CARDS, "QS>C", game="freecell") is None
    assert package.check_move(LAST_CARDS, "QS>C", rules=package.FreeCellRules(cells=1))["rule"] == "cells"
    assert package.hint({"game": "freecell", "deal": 11982})["notes"] == ["lost"]
    for wrong in ({"game": "freecell", "rules": package.Rules()}, {"game": "whist"}):
        with pytest.raises(package.KabalError):
            package.hint(LAST_CARDS, **wrong)

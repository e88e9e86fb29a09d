"""FreeCell through the command line and Python."""

import json

import cv2
import pytest

import kabal as package
from kabal.games import GAMES, parse_table
from kabal.referee.events import Found, Moved
from kabal.rules import DECK
from kabal.rules.freecell import STANDARD, Move
from kabal.rules.freecell.deals import numbered
from kabal.storage.games import GameFile
from kabal.vision.sources.files import open_source
from tests.support import FIXTURES, kabal
from training.arrangements.freecell import lay
from training.chance import Chance
from training.fixtures import Studio
from training.scenes.layout import Laid
from training.scenes.shot import Camera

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
        (("watch", FIXTURES / "ending.mp4", "--game", "freecell", "--draw", 3), "", "--draw is no rule of FreeCell"),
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


def test_a_finish_that_is_fanned_towards_the_player_is_not_taken_for_four_columns():
    fans = [Laid(card.number, 1.4 * (card.number // 13), 0.4 * card.rank) for card in sorted(DECK)]
    read = package.read_photo(Studio().shot(fans, Camera((1280, 960), fill=0.85)).picture(fans), game="freecell")
    assert sorted(read["foundations"]) == ["KC", "KD", "KH", "KS"] and not read["fouls"]


@pytest.mark.parametrize("title", ["FreeCell", "FreeCell,,", '"FreeCell";;;'])
def test_a_spreadsheets_first_cell_names_the_game(title):
    assert parse_table(f"{title}\r\n8:,KS,\r\nf:,QS KH KD KC,\r\n")[0].name == "freecell"


def test_in_python_the_game_is_named_or_follows_from_the_rules():
    assert package.check_move(LAST_CARDS, "QS>C", game="freecell") is None
    assert package.check_move(LAST_CARDS, "QS>C", rules=package.FreeCellRules(cells=1))["rule"] == "cells"
    assert package.hint({"game": "freecell", "deal": 11982})["notes"] == ["lost"]
    for wrong in ({"game": "freecell", "rules": package.Rules()}, {"game": "whist"}):
        with pytest.raises(package.KabalError):
            package.hint(LAST_CARDS, **wrong)


def test_the_demo_is_told_for_freecell_followed_with_hints_saved_and_verified():
    events = kabal("watch", GAMES["freecell"].demo, "--json").lines
    told = [event for event in events if event["event"] != "hint"]
    assert [event["event"] for event in told if event["event"] != "move"] == ["table", "foul", "mended", "won", "end"]
    assert told[0]["table"]["game"] == "freecell" and told[-1]["verdict"] == "verified"
    assert next(event["move"] for event in events if event["event"] == "hint") == told[1]["move"]
    table = parse_table(told[-1]["deal"])[1]
    for move in told[-1]["moves"]:
        table = table.play(Move.parse(move))
    assert table.is_won and kabal("verify", told[-1]["game"], "--json").lines[0]["verdict"] == "verified"


def test_in_python_a_film_names_its_own_game():
    frames = ((frame.time, frame.picture) for frame in open_source(str(GAMES["freecell"].demo)).frames)
    foul = next(event for event in package.watch(frames, lang="nb") if event["event"] == "foul")
    assert foul["table"]["game"] == "freecell" and "kan ikke ligge på" in foul["why"]


def test_a_review_names_the_move_that_lost_it():
    table, file = numbered(617), GameFile()
    file.add([Found(table, new_game=True)], STANDARD, {})
    for _ in range(4):  # the cells are filled from one column, which frees nothing
        move = Move(table.columns[0][-1], 8)
        file.add([Moved(move, table := table.play(move))], STANDARD, {})
    file.close()
    (review,) = kabal("review", "last", "--json").lines
    assert (review["winnable"], review["still_winnable"], review["mistake"]) == (1, 0, True)
    tables = [event["table"] for event in map(json.loads, file.path.read_text().splitlines()) if "table" in event]
    before, after = (package.hint(tables[review["lost_at"] + n])["chance"] for n in (-1, 0))
    assert (before, after) == (1, 0) and package.check_move(tables[review["lost_at"] - 1], review["better"][0]) is None


def test_a_late_table_that_may_be_a_klondike_with_a_slip_says_so():
    table = parse_table("1: KS QH JS / 2: KH QD / 3: KD QS JH / 4: KC QC JD / 5: JC / f: TS TH TD TC", "freecell")[1]
    cards = lay(Chance(3), table, 0.42)
    picture = Studio().shot(cards).picture(cards)
    assert package.read_photo(picture)["view"][0]["flaw"] == "which_game"
    assert "which_game" not in str(package.read_photo(picture, game="freecell")["view"])


def test_a_review_says_so_where_a_foul_leaves_no_game():
    table, file = numbered(1), GameFile()
    file.add([Found(table, new_game=True)], package.FreeCellRules(cells=0), {})
    file.add([Moved(move := Move.parse("6S>C"), table.force(move))], STANDARD, {})
    file.close()
    assert "a foul stands" in kabal("review", "last").stdout


def test_a_hint_for_a_photo_names_the_one_card_that_is_missing(tmp_path):
    columns = [*numbered(1).columns[:-1], numbered(1).columns[-1][:-1]]
    laid = [Laid(card.number, 1.3 * n, 0.42 * y) for n, column in enumerate(columns) for y, card in enumerate(column)]
    cv2.imwrite(str(photo := tmp_path / "short.png"), Studio().shot(laid).picture(laid))
    done = kabal("hint", photo, "--lang", "en")
    assert done.returncode == 2 and done.stderr.splitlines()[-1].startswith("The 10 of clubs was not found.")

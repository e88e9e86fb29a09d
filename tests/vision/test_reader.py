import json
import shutil

import cv2
import numpy as np
import pytest

from benchmarks.photos import lamplit
from kabal import models
from kabal.rules import DECK, Card, Rule
from kabal.rules.klondike import STANDARD
from kabal.rules.klondike.notation import to_json
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.doubt import settle
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import Flaw
from kabal.vision.sources.pictures import load_picture, photos_in
from tests.support import FIXTURES, ROOT, cards, fixture_table, visible
from training.fixtures import Studio, after
from training.games.script import piles_of
from training.scenes.shot import Camera

SHARED = ROOT.parent / "shared" / "tables"


def read(reader, picture):
    return read_table(reader.read(picture))


def photo(name):
    return load_picture(FIXTURES / f"{name}.jpg")


@pytest.mark.parametrize(
    ("name", "table"), [("deal", "deal"), ("midgame", "midgame"), ("norwegian", "midgame"), ("foul", "foul")]
)
def test_a_table_is_read_whole(reader, name, table):
    reading, truth = read(reader, photo(name)), fixture_table(table)
    found = to_json(reading.table)
    assert visible(found) == visible(truth)
    miscounts = [abs(a["down"] - len(b["down"] or [])) for a, b in zip(found["columns"], truth["columns"], strict=True)]
    assert sum(miscounts) <= 1  # the edges of backs are the faintest thing on a table
    assert reading.stock
    assert reading.sure or name == "deal"  # there, a thin strip of one back might be a covered face


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_camera_may_stand_anywhere(reader, turns, mirrored):
    picture = np.rot90(photo("midgame")[:, :: -1 if mirrored else 1], turns).copy()
    assert visible(to_json(read(reader, picture).table)) == visible(fixture_table("midgame"))


@pytest.mark.parametrize(
    "camera",
    [
        Camera((1920, 1080), tilt=55, turn=180),
        Camera((1920, 1080), tilt=20, turn=35),
        Camera((640, 480)),
        Camera((4000, 3000), fill=0.33, plain=True),
    ],
)
def test_tilted_turned_small_and_distant_views(reader, camera):
    picture = Studio().photo(piles_of(after(45)), camera)
    assert visible(to_json(read(reader, picture).table)) == visible(fixture_table("midgame"))


@pytest.mark.parametrize("left", [2, 6, 16])
def test_late_games(reader, left):
    table = after(-left)
    found = to_json(read(reader, Studio().photo(piles_of(table))).table)
    # With so few columns left, nothing shows which of the seven they are.
    (columns, *rest), (true_columns, *true_rest) = visible(found), visible(to_json(table))
    assert (list(filter(None, columns)), rest) == (list(filter(None, true_columns)), true_rest)


def test_an_illegal_table_is_read_as_it_lies(reader):
    assert [(foul.rule, foul.cards) for foul in read(reader, photo("foul")).fouls()] == [(Rule.COLOUR, cards("8H 9D"))]


@pytest.mark.parametrize(
    "picture", [photo("no-table"), np.zeros((480, 640, 3), np.uint8), np.zeros((1, 900, 3), np.uint8)]
)
def test_no_table_is_invented(reader, picture):
    with pytest.raises(NoTableError):
        read(reader, picture)


def test_a_column_that_is_cut_off_is_said_so(reader):
    picture = photo("deal")
    x = read(reader, picture).columns[6].faces[0].corners[0][0]
    reading = read(reader, picture[:, : int(x) - 10].copy())
    assert not reading.sure and Flaw.CUT_OFF in reading.flaws


def test_a_covered_index_is_a_doubt_and_no_foul(reader):
    picture = photo("foul")
    x, y = np.int32(read(reader, picture).columns[0].faces[0].corners[0])
    cv2.circle(picture, (x + 14, y + 22), 19, (255, 255, 255), -1)
    reading = read(reader, picture)
    assert not reading.sure
    assert [foul.rule for foul in reading.fouls()] == [Rule.COLOUR]  # the one that is really there


@pytest.mark.parametrize(("chance", "settled"), [(0.7, "8S"), (0.999, "8H")])
def test_priors_settle_a_doubtful_card_but_never_a_clear_one(chance, settled):
    chances = np.full((2, 52), 1e-7)
    chances[0, Card.parse("9D").number] = 1
    chances[1, [Card.parse("8H").number, Card.parse("8S").number]] = chance, 1 - chance
    names, _ = settle(chances, [(0, 1)], [], [], STANDARD)
    assert str(DECK[names[1]]) == settled


def test_a_damaged_model_is_refused(tmp_path):
    for path in models.FOLDER.glob("*.onnx"):
        shutil.copy(path, tmp_path)
    with next(tmp_path.glob("namer-*")).open("ab") as file:
        file.write(b"x")
    with pytest.raises(models.DamagedModelError):
        Reader(folder=tmp_path)


def test_the_model_card_names_the_shipped_files():
    card = (models.FOLDER / "README.md").read_text(encoding="utf-8")
    assert [path.name in card for path in models.FOLDER.glob("*.onnx")] == [True] * 6


@pytest.mark.skipif(not SHARED.exists(), reason="the real photos in ../shared/tables are not here")
def test_real_photos(reader):
    labels = [json.loads(line) for line in (SHARED / "labels.jsonl").read_text().splitlines()]
    labels = [label for label in labels if "??" not in str(label["columns"])]
    readings = [read(reader, cv2.imread(str(SHARED / label["file"]))) for label in labels]
    right = [visible(to_json(r.table)) == visible(label) for r, label in zip(readings, labels, strict=True)]
    assert sum(right) >= 0.93 * len(labels)
    assert all(ok for ok, reading in zip(right, readings, strict=True) if reading.sure)


@pytest.mark.skipif(not SHARED.exists(), reason="the real photos in ../shared/tables are not here")
def test_the_heads_of_columns_are_no_sideways_fan_when_a_weak_lamp_puts_their_ranks_in_doubt(reader):
    reading = read(reader, lamplit(load_picture(SHARED / "eyeplay" / "01.jpg")))
    assert [column.cards[0] for column in reading.columns] == list(cards("7S 9C TH 6D 8D TC 5D"))


def test_four_kings_on_a_wide_dark_table_are_not_burnt_out(reader):
    picture = Studio().photo(piles_of(after(10_000)), Camera((1920, 1440), tilt=35, fill=0.6, plain=True))
    cloth = (picture[..., 1] > picture[..., 2].astype(int) + 30)[..., None]
    found = reader.read(np.where(cloth, picture // 3, picture)).cards
    assert {DECK[card.likeliest] for card in found if card.presence > 0.9} == set(cards("KS KH KD KC"))


@pytest.mark.skipif(not SHARED.exists(), reason="the real photos in ../shared/tables are not here")
def test_no_table_is_invented_in_real_photos_of_other_things(reader):
    photos = list(photos_in(SHARED / "not-tables"))
    assert photos
    for photo in photos:
        with pytest.raises(NoTableError):
            read_table(reader.read(load_picture(photo)))


def test_a_deck_that_is_laid_out_to_be_learnt_shows_four_whole_foundations(reader):
    assert read(reader, photo("deck")).table.is_won

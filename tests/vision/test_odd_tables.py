"""Finishes, odd decks and jokers, through the pixels."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import ImageFont

from kabal import KabalError, models, read_photo
from kabal.referee.klondike.photo import judge_reading
from kabal.rules import Card
from kabal.rules.klondike import STANDARD
from kabal.rules.klondike.notation import to_json
from kabal.rules.klondike.typed import from_text
from kabal.vision.arrays import project, similarity
from kabal.vision.cards.learning import label_rows
from kabal.vision.cards.namer import name, with_slants
from kabal.vision.cards.networks import Network
from kabal.vision.cards.reader import Reader
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import CLEAR, SURE, Flaw
from kabal.wording import Words
from tests.support import fixture_table, visible
from training.chance import Chance
from training.decks.deck import BACK, JOKER, Deck
from training.decks.materials import Materials
from training.decks.oddities import Oddities
from training.fixtures import Studio, after
from training.games.script import piles_of
from training.scenes.layout import Laid, suits_in_rows
from training.scenes.shot import Camera

SUITS = [list(range(13 * suit, 13 * suit + 13)) for suit in range(4)]
SWAPPED = [[*SUITS[0][:4], 5, 4, *SUITS[0][6:]], *SUITS[1:]]
GAPPED = [[card for card in suit if card != 20] for suit in SUITS]
SHORT = [*SUITS[:3], SUITS[3][:-1]]


def judged(reader, cards, seed=17, **camera):
    picture = Studio(seed).shot(cards, Camera((1920, 1080), plain=True, **camera)).picture(cards)
    return judge_reading(read_table(reader.read(picture)))


def in_rows(suits, step):
    return [Laid(card, n * step, row * 1.75) for row, suit in enumerate(suits) for n, card in enumerate(suit)]


def in_arcs(suits, turn, radius):
    return [
        Laid(card, 5 * (pile % 2) + radius * math.sin(angle), 2.8 * (pile // 2) - radius * math.cos(angle), angle)
        for pile, suit in enumerate(suits)
        for card, angle in ((card, (n - 6) * turn) for n, card in enumerate(suit))
    ]


@pytest.mark.parametrize(
    ("suits", "verdict"), [(SUITS, "finished"), (SWAPPED, "broken"), (GAPPED, "broken"), (SHORT, "unfinished")]
)
@pytest.mark.parametrize(("seed", "step", "tilt"), [(17, 0.3, 10), (3, -0.55, 45)])
def test_a_finish_that_is_spread_sideways(reader, suits, verdict, seed, step, tilt):
    judgement = judged(reader, in_rows(suits, step), seed, tilt=tilt)
    assert judgement.verdict == verdict
    assert Card.parse("8H") in judgement.missing or suits != GAPPED


@pytest.mark.parametrize(("suits", "verdict"), [(SUITS, "finished"), (SWAPPED, "broken")])
def test_a_finish_that_is_fanned_in_arcs(reader, suits, verdict):
    judgement = judged(reader, in_arcs(suits, 0.1, 2.6))
    assert (judgement.verdict, judgement.unseen_cards) == (verdict, ())
    assert set(map(str, judgement.misplaced)) <= {"5S", "6S"} and Flaw.UNCLEAR_PILES not in judgement.flaws


@pytest.mark.parametrize("seed", [17, 18, 19])
def test_a_finish_that_is_fanned_as_in_a_hand_is_not_accused(reader, seed):
    assert judged(reader, in_arcs(SUITS, 0.16, 1.0), seed).verdict == "finished"


def test_a_column_whose_indices_lie_beyond_the_edge_is_called_cut_off(reader):
    piles = piles_of(after(0))
    picture = Studio().photo(replace(piles, columns=[[12, 24, 49], *piles.columns[1:]]))
    first = read_table(reader.read(picture)).columns[0]
    left, right = (edge(x for x, _ in first.faces[0].corners) for edge in (min, max))
    assert Flaw.CUT_OFF in read_table(reader.read(picture[:, round(0.65 * left + 0.35 * right) :].copy())).flaws


def test_four_kings_that_fill_the_picture(reader):
    kings = [Laid(suit[-1], 1.2 * (n % 2), 1.7 * (n // 2)) for n, suit in enumerate(SUITS)]
    assert judged(reader, kings, tilt=50, fill=0.98).verdict == "finished"


def test_a_verdict_on_a_poor_view_says_what_to_change(reader):
    judgement = judged(reader, in_rows(SUITS, 0.3), fill=0.3)
    assert Flaw.FAR in judgement.flaws and judgement.verdict != "broken"
    assert "move the camera closer" in Words("en", STANDARD).judgement(judgement)


@pytest.mark.parametrize("oddities", [Oddities(four_colours=True), Oddities(barred_queen=True)])
@pytest.mark.parametrize("seed", [17, 18])
def test_odd_faces_are_named_without_teaching(reader, oddities, seed):
    reading = read_table(reader.read(Studio(seed, oddities=oddities).photo(piles_of(after(45)))))
    assert visible(to_json(reading.table)) == visible(fixture_table("midgame"))


@pytest.mark.parametrize("step", [0.4, 0.88, 1.1])
def test_a_four_colour_deck_is_taught_suit_by_suit_though_two_look_alike(reader, step):
    cards = in_rows(SUITS, step)
    studio = Studio(oddities=Oddities(four_colours=True))
    surveyed, names = reader.indices(studio.shot(cards, Camera((2400, 1500), plain=True)).picture(cards))
    truth = 13 * names.suits.argmax(axis=1) + names.ranks.argmax(axis=1)
    blue_as_spades = names.suits + 1.5 * names.suits[:, 2:3].clip(0) * (1, 0, 0, 0)
    deck = label_rows(surveyed.indices, replace(names, suits=blue_as_spades))
    told = {crop.tobytes(): card for crop, card in zip(names.crops, truth, strict=True)}
    right = {card for crop, card in zip(deck.crops, deck.cards, strict=True) if told[crop.tobytes()] == card}
    assert len(right) >= 50


@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("seed", [0, 1])
def test_taught_letters_that_look_like_mirrored_digits_are_read_the_right_way_round(
    reader, tmp_path, seed, is_mirrored
):
    (font := tmp_path / "font.ttf").write_bytes(ImageFont.load_default(20).font_bytes)
    studio = Studio(seed)
    studio.deck = Deck(Chance(seed), Materials(fonts=[font]), alphabet="A C W P")
    rows = suits_in_rows(studio.deck.aspect, 1.1)
    surveyed, names = reader.indices(studio.shot(rows, Camera((2400, 1500), plain=True)).picture(rows))
    courts = [Laid(card, 1.4 * n, 0) for n, card in enumerate([11, 12, 25, 38, 51])]
    picture = studio.shot(courts).picture(courts)
    spread = Reader(label_rows(surveyed.indices, names)).read(cv2.flip(picture, 1) if is_mirrored else picture)
    assert sorted(card.likeliest for card in spread.cards) == [laid.card for laid in courts]


@pytest.mark.parametrize("name", ["7C", "5S", "9D", "4H"])
def test_the_large_pips_settle_an_index_that_is_in_doubt(reader, name):
    number = Card.parse(name).number
    cards = [Laid(card, 1.4 * n, 0) for n, card in enumerate([number, 1, 20, 36, 48])]
    picture = Studio().shot(cards).picture(cards)
    surveyed, names = reader.indices(picture)
    is_red = np.array([-1, 1, 1, -1]) * (names.suits[:, 1:3].max(axis=1) - names.suits[:, ::3].max(axis=1))[:, None]
    colour_alone = replace(names, suits=is_red, ranks=np.zeros_like(names.ranks))
    assert number in [card.likeliest for card in reader.cards(picture, surveyed, colour_alone).cards]


def test_a_second_look_at_a_covered_index_leaves_it_open_to_its_fan(reader):
    cards = [Laid(card, pile * 1.4, n * 0.36) for pile, suit in enumerate(SUITS) for n, card in enumerate(suit)]
    picture = Studio(3).shot(cards, Camera((1600, 1400), plain=True)).picture(cards)
    surveyed, names = reader.indices(picture)
    suits = np.eye(4)[names.suits.argmax(axis=1)]
    in_doubt = replace(names, suits=22 * suits + 20 * suits[:, ::-1])
    covered = [card for card in reader.cards(picture, surveyed, in_doubt).cards if card.is_read and not card.both_ends]
    assert SURE < max(card.chances.max() for card in covered) < CLEAR


def test_the_one_of_a_wide_ten_is_no_ace(reader):
    cards = [Laid(card, 1.4 * n, 0) for n, card in enumerate([22, 1, 20, 36, 48])]
    picture = Studio().shot(cards).picture(cards)
    surveyed, names = reader.indices(picture)
    is_ten = (names.ranks.argmax(axis=1) == 9) & (names.suits.argmax(axis=1) == 1)
    ones = replace(surveyed.indices[is_ten], point=surveyed.indices.point[is_ten] - (0.1, 0))
    both = {field: np.concatenate([rows, rows[is_ten]]) for field, rows in vars(names).items()}
    both["ranks"][len(is_ten) :] = 20 * np.eye(13)[0]
    spread = reader.cards(picture, replace(surveyed, indices=surveyed.indices + ones), replace(names, **both))
    assert sorted(card.likeliest for card in spread.cards if card.is_read and card.is_there) == [1, 20, 22, 36, 48]


@pytest.mark.parametrize("back", ["black", "borderless"])
def test_backs_with_no_border_are_counted(reader, back):
    reading = read_table(reader.read(Studio(oddities=Oddities(back=back)).photo(piles_of(after(0)))))
    assert sum(abs(column.down - dealt) for dealt, column in enumerate(reading.columns)) <= 1


@pytest.mark.parametrize("joker", ["lettered", "starred", "initialled"])
@pytest.mark.parametrize("column", [0, 4])
def test_a_joker_in_a_deal_is_pointed_out(reader, joker, column):
    piles = piles_of(after(0))
    columns = [[BACK] * n + [JOKER] if n == column else cards for n, cards in enumerate(piles.columns)]
    reading = read_table(reader.read(Studio(oddities=Oddities(joker=joker)).photo(replace(piles, columns=columns))))
    (face,) = reading.columns[column].faces
    assert face.card is None and "joker" in Words("en", STANDARD).doubt(face)
    assert not reading.sure and not reading.fouls()
    assert face.is_joker and Flaw.JOKER in reading.flaws


def test_cards_that_are_too_small_to_read_are_refused_as_that():
    cards = [Laid(card, 0.35 * card + card // 13, 0) for card in range(52)]
    picture = Studio(3).shot(cards, Camera((1920, 1080), tilt=50, fill=0.8, plain=True)).picture(cards)
    with pytest.raises(KabalError, match="move the camera closer"):
        read_photo(cv2.GaussianBlur(picture, (0, 0), 2.6), lang="en")


def test_an_index_that_was_taken_for_straighter_than_it_is_is_tried_turned(reader):
    surveyed, names = reader.indices(Studio().photo(piles_of(after(0))))
    namer, indices, turn = Network("namer", models.FOLDER), surveyed.indices, similarity(1, 0.7)
    chosen = np.arange(len(indices))[:, None] == names.genuine.argmax()
    askew = {
        part: np.where(chosen, project(turn, held), held)
        for part, held in vars(indices).items()
        if part in ("first", "second")
    }
    surveyed, missed = name(namer, replace(surveyed, indices=replace(indices, **askew)))
    found = name(namer, with_slants(namer, surveyed, missed))[1]
    assert missed.legible < found.legible == names.legible


@pytest.mark.parametrize("step", [0.14, 0.17])
def test_a_king_that_is_nearly_covered_is_read_or_else_advised_on(reader, step):
    studio = Studio()
    studio.habits.face_step = step
    table = from_text(
        "1: KH QC / 2: [5C] 9D / 3: [2C 3C] 4D / 4: [5D 6D 7D] JS / 5: [8D] 2H / 6: [6C 7C 8C] 5S / 7: [9C] 2D"
    )
    reading = read_table(reader.read(studio.photo(piles_of(replace(table, stock=(None,) * 9)))))
    assert reading.columns[0].cards == table.columns[0].up or (Flaw.TIGHT in reading.flaws and not reading.sure)


def test_a_deal_with_thinly_fanned_backs_is_counted(reader):
    studio = Studio()
    studio.habits.back_step = 0.08
    reading = read_table(reader.read(studio.photo(piles_of(after(0)), Camera((1920, 1080), plain=True))))
    assert [column.down for column in reading.columns] == list(range(7))


def test_a_top_card_under_a_cup_is_said_to_be_covered(reader):
    picture = Studio().photo(piles_of(after(0)))
    corners = np.array(read_table(reader.read(picture)).columns[3].faces[-1].corners)
    cv2.circle(picture, corners[2:].mean(axis=0).astype(int), int(0.7 * math.dist(*corners[:2])), (60, 40, 150), -1)
    reading = read_table(reader.read(picture))
    assert not reading.sure and Flaw.COVERED in reading.flaws


@pytest.mark.parametrize(("rows", "step"), [([SUITS[0] + SUITS[1], SUITS[2] + SUITS[3]], 0.35), (SUITS, 1.15)])
def test_a_finish_may_lie_in_two_ribbons_or_with_its_cards_apart(reader, rows, step):
    cards = in_rows(rows, step)
    reading = read_table(reader.read(Studio().shot(cards, Camera((1920, 1080), plain=True)).picture(cards)))
    judged = judge_reading(reading)
    assert (judged.verdict, judged.unseen_cards) == ("finished", ())


def test_a_shuffled_deck_in_two_ribbons_is_told_to_be_parted_if_it_is_a_finish():
    deck = Chance(1).sample(range(52), 52)
    cards = in_rows([deck[:26], deck[26:]], 0.35)
    with pytest.raises(KabalError, match="lay the four suits apart"):
        read_photo(Studio().shot(cards, Camera((1920, 1080), plain=True)).picture(cards))


def test_faces_that_are_all_but_covered_are_not_counted_as_backs(reader):
    studio = Studio()
    studio.habits.face_step = 0.13
    table = from_text(
        "1: KH / 2: 9D 8C 7H 6S 5H / 3: [2C 3C] 4D / 4: [5D 6D 7D] JS / 5: [8D] 2H / 6: [6C 7C] 5S / 7: [9C] 2D"
    )
    reading = read_table(reader.read(studio.photo(piles_of(replace(table, stock=(None,) * 9)))))
    assert reading.columns[1].down in (0, None)


@pytest.mark.parametrize("step", [0.3, 0.42])
def test_twins_that_lie_on_each_other_are_two_cards(reader, step):
    columns = [[12, 3, 3, 2], [20, 20], [40, 7, 33, 33]]
    cards = [Laid(card, 1.3 * x, step * y) for x, column in enumerate(columns) for y, card in enumerate(column)]
    found = reader.read(Studio().shot(cards).picture(cards)).cards
    assert sorted(card.likeliest for card in found if card.is_read and card.is_there) == sorted(c.card for c in cards)


def test_a_grey_photo_is_called_that_and_accuses_nobody(reader):
    grey = cv2.cvtColor(cv2.cvtColor(Studio().photo(piles_of(after(45))), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    reading = read_table(reader.read(grey))
    assert Flaw.GREY in reading.flaws and not reading.sure and not reading.fouls()

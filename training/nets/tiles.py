"""The finder's samples: small views of random tables, with their indices and card ends marked."""

from collections.abc import Iterator

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, cross, length, project, similarity
from kabal.vision.cards import tensors
from training.chance import Chance
from training.decks.deck import BACK, JOKER, Deck
from training.decks.ink import HEIGHT, WIDTH
from training.decks.materials import Materials
from training.scenes.arms import Arm
from training.scenes.camera import photograph
from training.scenes.decoys import add_decoy, loud_cloth
from training.scenes.layout import Habits, Laid, Piles, scattered
from training.scenes.painter import card_to_table, paint, perspective, uncovered
from training.scenes.spreads import any_spread
from training.scenes.surfaces import add_clutter, table_top

SIDE = 256
_SIZE = (SIDE, SIDE)
CELLS = SIDE // tensors.STRIDE
MOST_MARKS = 160
TILES_A_DECK = 5
_DECKS_AN_ARM = 30

# A mark is a row: its score channel (or -1 for none), whether it is clear enough to insist on,
# a point, two vectors as in `tensors`, and the share of its card that shows.
KIND, CLEAR, POINT, FIRST, SECOND, SHOWN = 0, 1, slice(2, 4), slice(4, 6), slice(6, 8), 8

_CARD = np.array([WIDTH, HEIGHT])
_GRID = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_BODY = np.array([(x, y) for x in np.linspace(0.08, 0.92, 5) for y in np.linspace(0.06, 0.94, 5)]) * _CARD
_END = np.array([(x, y) for y in (0.012, 0.06) for x in (0.3, 0.5, 0.7)]) * _CARD
_CELL_CENTRES = (np.mgrid[:CELLS, :CELLS][::-1].reshape(2, -1).T + 0.5) * tensors.STRIDE - 0.5


def tiles(chance: Chance, materials: Materials) -> Iterator[tuple[Image, Floats]]:
    while True:
        arm = Arm(chance, materials, chance.uniform(45, 90))
        for _ in range(_DECKS_AN_ARM):
            deck = Deck.any(chance, materials)
            cards = _random_table(chance, deck)
            for _ in range(TILES_A_DECK):
                yield _tile(chance, materials, deck, cards, arm)


def _random_table(chance: Chance, deck: Deck) -> list[Laid]:
    if chance.odds(0.06):
        return scattered(chance, 14, 7)
    if chance.odds(0.24):
        return any_spread(chance, deck.aspect)
    habits = Habits(chance, deck.aspect, untidiness=chance.spread(0.4, 4))
    if chance.odds(0.3):
        habits.face_step = chance.uniform(0.14, 0.5) * deck.aspect
    if chance.odds(0.3):
        habits.back_step = chance.choice([0.01, chance.uniform(0.03, 0.15), chance.uniform(0.4, 0.7)])
    if chance.odds(0.2):
        habits.pitch = chance.uniform(1, 1.15)
    return scattered(chance, chance.choice([0, 0, 1]), 8) + habits.lay(Piles.any(chance))


def _tile(chance: Chance, materials: Materials, deck: Deck, cards: list[Laid], arm: Arm) -> tuple[Image, Floats]:
    # The reader looks twice: at the frame as it is, then at the table straightened. Most tiles show the latter.
    straightened = chance.odds(0.55)
    if straightened:
        pixels, turn = tensors.CARD_PIXELS * chance.spread(0.84, 1.2), chance.gauss(0, 0.07)
        turn *= 8 if chance.odds(0.1) else 1  # a card that lies askew
        tilt = chance.uniform(0, 0.65)
    else:
        pixels, turn = chance.spread(26, 150), chance.choice([chance.gauss(0, 0.15), chance.uniform(0, 6.3)])
        turn += chance.choice([0, 0, np.pi / 2])
        tilt = chance.uniform(0, 0.6) if chance.odds(0.3) else chance.uniform(0.6, 1.2)
    towards = chance.uniform(0, 6.3) if straightened or chance.odds(0.25) else chance.gauss(0, 0.1)
    shear = np.eye(3)
    shear[0, 1] = chance.gauss(0, 0.3 * tilt**2)  # off to one side, a tilted camera sees the cards lean
    aim = chance.choice(cards)
    away = 4 if chance.odds(0.08) else 0.6
    view = similarity(pixels, turn, SIDE / 2, SIDE / 2) @ shear
    view = view @ perspective(tilt, towards, chance.uniform(16, 30))
    view = view @ similarity(1, 0, chance.gauss(-aim.x, away), chance.gauss(-aim.y, away))

    picture = loud_cloth(chance, view, _SIZE) if chance.odds(0.14) else table_top(chance, materials, _SIZE)
    if chance.odds(0.3):
        add_clutter(chance, picture)
    for _ in range(chance.choice([0, 0, 0, 0, 1, 3])):
        add_decoy(chance, picture, view, *project(np.linalg.inv(view), chance.arrays().uniform(0, SIDE, 2)))
    painted = paint(picture, deck, cards, view)
    hidden = np.zeros((SIDE, SIDE), np.uint8)
    if chance.odds(0.09):
        hidden = arm.draw(picture, chance.arrays().uniform(0, SIDE, 2), chance.uniform(0, 6.3))
    if chance.odds(0.08):
        # The frame's edge, beyond which a straightened view is blank.
        edge = cv2.boxPoints(((chance.choice([-200, 456]), 128), (chance.uniform(420, 560), 900), chance.gauss(0, 9)))
        outside = edge[:, :: chance.choice([1, -1])].astype(np.int32)
        cv2.fillPoly(picture, [outside], (0, 0, 0))
        cv2.fillPoly(hidden, [outside], (255,))
    return _photographed(chance, picture, straightened), _marks(deck, painted, view, hidden)


def _photographed(chance: Chance, picture: Image, straightened: bool) -> Image:
    noise = chance.spread(0.7, 11)
    if not straightened or chance.odds(0.6):
        return photograph(chance, picture, chance.spread(0.35, 1.4 if straightened else 0.9), noise)
    # Small cards are enlarged in the straightening, and those of a tilted view most along one direction.
    across = chance.uniform(0.42, 1)
    down = max(across * chance.uniform(0.45, 1), 0.33)
    small = cv2.resize(picture, (round(SIDE * across), round(SIDE * down)), interpolation=cv2.INTER_AREA)
    return cv2.resize(photograph(chance, small, chance.spread(0.3, 0.9), 0.7 * noise), _SIZE)


def _marks(deck: Deck, cards: list[Laid], view: Floats, hidden: Image) -> Floats:
    rows = []
    for number, laid in enumerate(cards):
        # Each feature: its kind, where to test that it shows, its point, and its first vector's tip.
        features = []
        for end in (_END, _CARD - _END):
            point = np.array([WIDTH / 2, 0.0 if end is _END else HEIGHT])
            kind = tensors.BACK_SCORE if laid.card == BACK else tensors.FACE_SCORE
            features.append((kind, end, point, point * (0, 1)))
        if laid.card != BACK:
            place = deck.index_place(laid.card)
            for x in (place.x, WIDTH - place.x)[: 1 + (deck.four_indices and laid.card != JOKER)]:
                rank, pip = np.array([x, place.y]), np.array([x, place.y + place.drop])
                glyph = rank + _GRID * (place.width, place.height) * 0.36
                features.append((tensors.INDEX_SCORE, glyph, rank, pip))
                features.append((tensors.INDEX_SCORE, _CARD - glyph, _CARD - rank, _CARD - pip))
        to_table = card_to_table(laid, deck.aspect)
        probes = project(to_table, np.vstack([_BODY, *(feature[1] for feature in features)]))
        pixels = project(view, probes).round().astype(int)
        x, y = pixels.clip(0, SIDE - 1).T
        free = uncovered(probes, cards[number + 1 :], deck.aspect)
        shows = free & (hidden[y, x] < 128) & ((pixels >= 0) & (pixels < SIDE)).all(axis=1)
        start = len(_BODY)
        for kind, tests, point, tip in features:
            seen, start = shows[start : start + len(tests)], start + len(tests)
            if seen.sum() < (3 if kind == tensors.INDEX_SCORE else 1):
                continue
            clear = seen.sum() >= 8 if kind == tensors.INDEX_SCORE else (seen[:3] & seen[3:]).sum() >= 2
            at, first, centre = project(view @ to_table, np.array([point, tip, _CARD / 2]))
            rows.append([kind, clear, *at, *(first - at), *(centre - at), free[: len(_BODY)].mean()])
    marks = np.full((MOST_MARKS, 9), -1, np.float32)
    if rows:
        marks[: len(rows)] = sorted(rows, key=lambda row: not row[CLEAR])[:MOST_MARKS]
    return marks


def varied(chance: Chance, picture: Image, marks: Floats) -> tuple[Image, Floats]:
    """A tile flipped and tinted, so that it can be shown several times."""
    marks = marks[marks[:, KIND] >= 0].copy()
    for axis in (0, 1):
        if chance.odds(0.5):
            picture = cv2.flip(picture, 1 - axis)
            marks[:, 2 + axis : 8 : 2] *= -1
            marks[:, 2 + axis] += SIDE - 1
    # An end's first vector runs to the corner that has the card on its right hand.
    backwards = (marks[:, KIND] != tensors.INDEX_SCORE) & (cross(marks[:, FIRST], marks[:, SECOND]) < 0)
    marks[backwards, FIRST] *= -1
    return cv2.transform(picture, np.diag(chance.colour(0.9, 1.1) * chance.uniform(0.75, 1.15))), marks


def targets(marks: Floats) -> tuple[Floats, Floats]:
    """What the finder should answer in each cell, and how much each answer counts."""
    wanted = np.zeros((tensors.FINDER_CHANNELS, CELLS * CELLS), np.float32)
    weights = np.zeros_like(wanted)
    weights[:3] = 1
    is_index = marks[:, KIND] == tensors.INDEX_SCORE
    families = [(marks[is_index], tensors.INDEX_SHAPE, [0]), (marks[~is_index], tensors.END_SHAPE, [1, 2])]
    for family, shape, scores in families:
        if not len(family):
            continue
        distances = length(_CELL_CENTRES[:, None] - family[:, POINT])
        owner = (distances + 4 * (1 - family[:, CLEAR])).argmin(axis=1)
        distance = distances[np.arange(len(owner)), owner]
        cells = np.flatnonzero(distance < 10)
        mark, distance = family[owner[cells]], distance[cells]
        hit = (distance < 6.5) & (mark[:, CLEAR] > 0)
        weights[np.ix_(scores, cells[~hit])] = 0
        wanted[mark[hit, KIND].astype(int), cells[hit]] = 1
        offset = (mark[:, POINT] - _CELL_CENTRES[cells]) / tensors.STRIDE
        wanted[shape, cells] = np.hstack([offset, mark[:, 4:8] / tensors.REACH, mark[:, SHOWN:]]).T
        # Errors count relative to the card's size, and most in the short vector that turns the namer's crop.
        size = np.sqrt(50 / np.maximum(length(mark[:, SECOND]), 15))
        emphasis = np.array([0.7, 0.7, *[4 if scores == [0] else 1.2] * 2, 1, 1, 0.5])
        weights[shape, cells] = emphasis[:, None] * size * np.where(hit, 1, 0.3)
    return wanted.reshape(-1, CELLS, CELLS), weights.reshape(-1, CELLS, CELLS)

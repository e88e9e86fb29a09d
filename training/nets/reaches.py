"""The hand network's samples: small views of tables with arms over them, and of things that are no arms."""

from collections.abc import Iterator

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, similarity
from kabal.vision.tracking.skin import STRIDE
from training.chance import Chance
from training.decks.deck import Deck
from training.decks.materials import Materials
from training.scenes.arms import Arm
from training.scenes.camera import photograph
from training.scenes.layout import Habits, Laid, Piles, scattered
from training.scenes.painter import paint, perspective
from training.scenes.surfaces import add_clutter, table_top

SIDE = 160
_SIZE = (SIDE, SIDE)
_TABLES_A_DECK, _VIEWS_A_TABLE = 12, 2


def reaches(chance: Chance, materials: Materials) -> Iterator[tuple[Image, Floats]]:
    while True:
        deck = Deck.any(chance, materials)
        for _ in range(_TABLES_A_DECK):
            pixels = chance.spread(9, 38)
            table = _table(chance, materials, deck, pixels)
            for _ in range(_VIEWS_A_TABLE):
                yield _reached_over(chance, materials, deck, table.copy(), pixels)


def _surface(chance: Chance, materials: Materials) -> Image:
    return cv2.resize(table_top(chance, materials, (2 * SIDE, 2 * SIDE)), _SIZE, interpolation=cv2.INTER_AREA)


def _table(chance: Chance, materials: Materials, deck: Deck, pixels: float) -> Image:
    picture = _surface(chance, materials)
    for _ in range(chance.choice([0, 1, 1, 2, 3])):  # the floor, a cloth or a chair, beyond a straight edge
        centre = chance.uniform(-0.2, 1.2) * SIDE, chance.uniform(-0.2, 1.2) * SIDE
        turn = chance.choice([0, 90, chance.uniform(0, 180)]) + chance.gauss(0, 5)
        box = cv2.boxPoints((centre, (chance.spread(4, 160), chance.spread(60, 500)), turn))
        _lay(chance, picture, box, _surface(chance, materials))
    if chance.odds(0.3):
        add_clutter(chance, picture)
    if chance.odds(0.8):
        cards = Habits(chance, deck.aspect, chance.spread(0.5, 4)).lay(Piles.any(chance))
        cards = scattered(chance, 20, 8) if chance.odds(0.1) or not cards else cards
        aim = chance.choice(cards)
        view = similarity(pixels, chance.choice([chance.gauss(0, 0.1), chance.uniform(0, 6.3)]), SIDE / 2, SIDE / 2)
        view = view @ perspective(chance.uniform(0, 0.9), 0, 25)
        paint(picture, deck, cards, view @ similarity(1, 0, chance.gauss(-aim.x, 1.5), chance.gauss(-aim.y, 1.5)))
    for _ in range(chance.choice([0, 0, 1, 2, 4, 8])):
        _add_thing(chance, materials, picture, pixels)
    return picture


def _add_thing(chance: Chance, materials: Materials, picture: Image, pixels: float) -> None:
    """A cup, a bun or a phone: it is rounded and pasted in, as a hand is, and may have its colour."""
    turns = np.linspace(0, 2 * np.pi, chance.choice([5, 40, 40]))
    radius = 1 + sum(chance.gauss(0, 0.09) * np.cos(waves * turns + chance.uniform(0, 6.3)) for waves in (2, 3, 4))
    outline = np.column_stack([np.cos(turns) * chance.spread(1, 3), np.sin(turns)]) * np.c_[radius]
    matrix = similarity(pixels * chance.spread(0.2, 1.3), chance.uniform(0, 6.3))[:2, :2]
    texture = _surface(chance, materials)
    if chance.odds(0.3):
        texture = cv2.transform(texture, np.diag(np.array([0.55, 0.72, 1]) * chance.uniform(70, 240)) / texture.mean())
    _lay(chance, picture, outline @ matrix + (chance.uniform(0, SIDE), chance.uniform(0, SIDE)), texture)


def _lay(chance: Chance, picture: Image, outline: Floats, texture: Image) -> None:
    mask = np.zeros(_SIZE, np.uint8)
    cv2.fillPoly(mask, [outline.astype(np.int32)], (255,), cv2.LINE_AA)
    cover = mask.astype(np.float32) / 255
    soft = cv2.blur(cover, (chance.randint(2, 14),) * 2)
    shadow = np.roll(soft, (chance.randint(-5, 5), chance.randint(-5, 5)), axis=(0, 1)) * chance.uniform(0, 0.6)
    rounded = 1 - chance.uniform(0, 0.9) * (1 - soft)
    picture[:] = picture * ((1 - cover) * (1 - shadow))[..., None] + texture * (cover * rounded)[..., None]


def _reached_over(
    chance: Chance, materials: Materials, deck: Deck, picture: Image, pixels: float
) -> tuple[Image, Floats]:
    mask: Image = np.zeros(_SIZE, np.uint8)
    for _ in range(chance.choice([0, 1, 1, 1, 1, 2])):
        near = pixels * chance.choice([1, 1, chance.spread(1, 2)])  # a raised hand looks larger
        place, angle = np.array([chance.uniform(0, SIDE), chance.uniform(0, SIDE)]), chance.uniform(0, 6.3)
        held = [Laid(chance.randrange(53), 0, 0, chance.uniform(0, 6.3))]
        holding = chance.choice([None, None, None, "under", "under", "over"])
        if holding == "under":
            paint(picture, deck, held, similarity(near, 0, *place))
        smear = chance.arrays().normal(0, 0.12 * near, 2) if chance.odds(0.3) else None
        covered = Arm(chance, materials, min(near, 50)).draw(picture, place, angle, smear)
        if holding == "over":  # the stock, held in the palm: what it covers is as hidden as the rest
            paint(picture, deck, held, similarity(near, 0, *place))
        mask = cv2.max(mask, covered)
    picture = photograph(chance, picture, chance.uniform(0.25, 0.8), chance.spread(0.5, 5))
    return picture, cv2.resize(mask, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)

"""Drawn ornament: court figures, card backs and cloths."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.ink import HEIGHT, WIDTH, stamp, stamp_both_ends

COURT_INKS = [(40, 40, 200), (50, 190, 235), (150, 70, 30), (30, 30, 30), (240, 240, 240)]
BACK_INKS = [(40, 35, 190), (150, 60, 25), (90, 30, 15), (70, 60, 220), (50, 120, 30), (30, 30, 30)]


def court_figure(chance: Chance) -> Image:
    """A two-headed figure in a patterned robe."""
    half = np.full((100, 120, 3), 255, np.uint8)
    robe = np.full_like(half, chance.choice(COURT_INKS[:3]))
    for _ in range(16):
        corners = np.array([(chance.randint(0, 120), chance.randint(40, 110)) for _ in range(3)])
        cv2.fillPoly(robe, [corners], chance.choice(COURT_INKS), cv2.LINE_AA)
        cv2.polylines(robe, [corners], True, COURT_INKS[3], 1, cv2.LINE_AA)
    shoulders = cv2.ellipse(np.zeros((100, 120), np.uint8), (60, 104), (62, 52), 0, 0, 360, (1,), -1)
    half[shoulders > 0] = robe[shoulders > 0]
    x = chance.randint(58, 72)
    cv2.ellipse(half, (x, 40), (22, 20), 0, 0, 360, chance.choice(COURT_INKS[1:4]), -1, cv2.LINE_AA)
    cv2.ellipse(half, (x, 40), (14, 19), 0, 0, 360, (205, 222, 250), -1, cv2.LINE_AA)
    for eye in (-6, 6):
        cv2.circle(half, (x + eye, 37), 2, COURT_INKS[3], -1, cv2.LINE_AA)
    crown = np.array([(-18, 25), (-23, 4), (-9, 14), (0, 2), (9, 14), (23, 4), (18, 25)]) + np.array([x, 0])
    cv2.fillPoly(half, [crown], chance.choice(COURT_INKS[:2]), cv2.LINE_AA)
    return np.vstack([half, half[::-1, ::-1]])


def weave(chance: Chance, width: int, height: int) -> Floats:
    """A repeating pattern, in 0 to 1."""
    period = chance.randint(2, 16)
    kind = chance.randrange(3)
    if kind == 0:
        cell = cv2.resize(chance.arrays().random((4, 4), np.float32), (period, period))
        cell = np.hstack([cell, cell[:, ::-1]])
        cell = np.vstack([cell, cell[::-1]])
    else:
        y, x = np.mgrid[: 2 * period, : 2 * period] * np.pi / period
        cell = (np.sin(x + y) * np.sin(x - y) if kind == 1 else np.sin(x) + np.sin(y)) / 2 + 0.5
    cell = np.clip((cell - chance.uniform(0.3, 0.7)) * 6 + 0.5, 0, 1).astype(np.float32)
    return np.tile(cell, (height // len(cell) + 1, width // len(cell) + 1))[:height, :width]


def drawn_back(chance: Chance, paper: Floats, glyphs: list[Image], texture: Image | None) -> Image:
    if chance.odds(0.6):
        ink = np.clip(np.array(chance.choice(BACK_INKS), np.float32) + chance.colour(-25, 25), 0, 255)
    else:
        ink = chance.colour()
    if texture is not None and chance.odds(0.25):
        pattern: Floats = cv2.resize(texture[..., 1], (WIDTH, HEIGHT)).astype(np.float32)
        pattern = np.clip((pattern - pattern.mean()) / (4 * pattern.std() + 1) + 0.35, 0, 1)
    elif chance.odds(0.15):
        swirl = cv2.resize(chance.arrays().random((5, 4)), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
        pattern = (np.sin(swirl * chance.uniform(5, 25)) / 2 + 0.5) * chance.uniform(0.3, 0.8)
    else:
        pattern = weave(chance, WIDTH, HEIGHT) * chance.choice([0, 0.3, 0.6, 0.9, 1])
    back = (ink + (paper - ink) * pattern[..., None]).astype(np.uint8)
    bordered = chance.odds(0.66)
    inset = rim = chance.randint(5, 18)
    for _ in range(chance.choice([0, 1, 2, 3, 5]) if bordered else chance.choice([0, 0, 0, 1])):
        # Frames within frames, each of which looks much like the next card's edge.
        inset += chance.randint(4, 13)
        if chance.odds(0.5):
            band = weave(chance, WIDTH - 2 * inset, HEIGHT - 2 * inset) * chance.uniform(0.4, 1)
            back[inset:-inset, inset:-inset] = ink + (paper - ink) * band[..., None]
        colour = chance.choice([ink, paper]).tolist()
        cv2.rectangle(back, (inset, inset), (WIDTH - inset, HEIGHT - inset), colour, chance.randint(1, 4))
    for y in chance.choice([(), (), (126,), (75, 177)]):
        for radius in sorted((chance.randint(6, 42) for _ in range(4)), reverse=True):
            cv2.circle(back, (90, y), radius, chance.choice([ink, paper]).tolist(), chance.choice([-1, 2, 3]))
    if chance.odds(0.25 if bordered else 0.65):
        _advertise(chance, back, glyphs, paper if chance.odds(0.75) else chance.colour())
    if bordered:
        back[:rim] = back[-rim:] = back[:, :rim] = back[:, -rim:] = paper
    return back


def _advertise(chance: Chance, back: Image, glyphs: list[Image], colour: Floats) -> None:
    """A firm's name, along the card or across it."""
    size, along = chance.randint(14, 64), chance.odds(0.55)
    size = size if along else min(size, 34)
    bolder = np.ones((chance.randint(1, 9),) * 2, np.uint8)
    letters = [cv2.dilate(np.pad(chance.choice(glyphs), 6), bolder) for _ in range(chance.randint(4, 10))]
    word = np.hstack([cv2.resize(letter, (int(size * chance.uniform(0.4, 0.6)), size)) for letter in letters])
    if along:
        stamp(back, np.rot90(word[:, :225]), WIDTH / 2, HEIGHT / 2, colour)
    else:
        printer = chance.choice([stamp, stamp_both_ends])
        printer(back, word[:, :150], WIDTH / 2 + chance.gauss(0, 15), chance.uniform(25, 126), colour)

"""Suit signs of random build."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.ink import trimmed

_STEPS = np.linspace(0, 1, 20)[:, None]


def drawn_pips(chance: Chance) -> list[Image]:
    """Masks of a spade, a heart, a diamond and a club."""
    spade = _heart(chance) * (1, -chance.uniform(0.76, 0.86)) + (0, 0.82)
    waist = chance.uniform(0.17, 0.25)
    side = _curve((0, 0), (waist * 0.7, 0.2), (0.5 - 0.2, 0.5 - waist * 0.7), (0.5, 0.5))
    diamond = np.vstack([side, (side * (1, -1) + (0, 1))[::-1]])
    leaf = chance.uniform(0.2, 0.26)
    circle = leaf * np.hstack([np.cos(_STEPS * 2 * np.pi), np.sin(_STEPS * 2 * np.pi)])
    low, neck = chance.uniform(0.54, 0.62), chance.uniform(0.04, 0.14)
    core = np.array([(0, 0.3), (neck, 0.35), (0.3, low), (0, low + 0.05)])
    club = [np.add(circle, (0, leaf)), np.add(circle, (0.5 - leaf, low)), core, _stem(chance)]
    return [_mirrored(parts) for parts in ([spade, _stem(chance)], [_heart(chance)], [diamond], club)]


def _curve(*controls: tuple[float, float]) -> Floats:
    a, b, c, d = np.array(controls)
    t = _STEPS
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)


def _heart(chance: Chance) -> Floats:
    cleft, shoulder = chance.uniform(0.15, 0.3), chance.uniform(0.22, 0.33)
    lobe = _curve((0, cleft), (0.06, -0.09), (0.5, -0.07), (0.5, shoulder))
    flank = (chance.uniform(0.08, 0.25), chance.uniform(0.66, 0.8))
    return np.vstack([lobe, _curve((0.5, shoulder), (0.5, shoulder + 0.22), flank, (0, 1))])


def _stem(chance: Chance) -> Floats:
    thick, foot = chance.uniform(0.015, 0.05), chance.uniform(0.09, 0.24)
    return np.vstack([[(0, 0.5)], _curve((thick, 0.5), (thick, 0.8), (thick, 0.92), (foot, 1)), [(0, 1)]])


def _mirrored(right_halves: list[Floats]) -> Image:
    mask = np.zeros((112, 112), np.uint8)
    for outline in right_halves:
        cv2.fillPoly(mask, [(outline * 100 + (55, 6)).round().astype(np.int32)], (255,), cv2.LINE_AA)
    return trimmed(np.maximum(mask, mask[:, ::-1]))

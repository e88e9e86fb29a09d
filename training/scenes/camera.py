"""Spoils a clean picture in a camera's own order: light, colour, blur, noise, sharpening, JPEG."""

from functools import cache

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance

_NOISE_SIDE = 512


def photograph(chance: Chance, picture: Image, blur: float, noise: float) -> Image:
    """`blur` is the lens's, in pixels; `noise` is the sensor's, in grey levels."""
    size = picture.shape[1::-1]
    arrays = chance.arrays()
    light = 1 - cv2.resize(arrays.random((3, 3), np.float32), size) * chance.uniform(0, 0.45)
    if chance.odds(0.3):
        shadow = cv2.resize(arrays.random((3, 4), np.float32), size, interpolation=cv2.INTER_CUBIC)
        light *= 1 - np.clip((shadow - 0.55) * chance.spread(3, 40), 0, 1) * chance.uniform(0.15, 0.55)
    seen: Floats = picture.astype(np.float32) * cv2.merge([light] * 3)
    if chance.odds(0.25):
        glare = cv2.resize(arrays.random((4, 4), np.float32), size, interpolation=cv2.INTER_CUBIC)
        glare = np.clip((glare - 0.5) * 2, 0, 1) * chance.uniform(0.2, 0.75)
        seen += (255 - seen) * cv2.merge([glare] * 3)
    seen = cv2.transform(seen, _colour_response(chance))
    seen = cv2.GaussianBlur(seen, (0, 0), blur * chance.uniform(0.8, 1.2), sigmaY=blur)
    if chance.odds(0.1):
        streak = np.zeros((5, 5), np.float32)
        streak[2, 2] = streak[2 + chance.randint(-1, 1), 3] = streak[2 + chance.randint(-1, 1), 1] = 1 / 3
        seen = cv2.filter2D(seen, -1, streak)
    seen = cv2.scaleAdd(_grain(chance, *size), noise, seen)
    if chance.odds(0.4):
        sharpening = chance.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(seen, (0, 0), chance.uniform(0.8, 1.8))
        seen = cv2.addWeighted(seen, 1 + sharpening, soft, -sharpening, 0)
    curve = (255 * np.linspace(0, 1, 256) ** chance.spread(0.7, 1.45)).astype(np.uint8)
    photo = cv2.LUT(cv2.convertScaleAbs(np.maximum(seen, 0)), curve)
    if chance.odds(0.75):
        packed = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(30, 95)])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return photo


def _colour_response(chance: Chance) -> Floats:
    saturation = chance.uniform(0.55, 1.25)
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([0.114, 0.587, 0.299])
    warmth = chance.gauss(0, 0.1)
    gains = np.array([1 - warmth, 1, 1 + warmth]) * chance.colour(0.96, 1.04) * chance.uniform(0.65, 1.35)
    veil = chance.choice([0, 0, chance.uniform(0, 0.3)])
    return np.hstack([mixing * gains[:, None] * (1 - veil), gains[:, None] * 235 * veil])


@cache
def _noise_banks() -> list[Floats]:
    """From fine to blotchy. Fresh noise for each picture would cost more than all the rest."""
    arrays = np.random.default_rng(0)
    white = arrays.standard_normal((_NOISE_SIDE, _NOISE_SIDE, 3), np.float32) * 0.6
    white += arrays.standard_normal((_NOISE_SIDE, _NOISE_SIDE, 1), np.float32) * 0.8
    return [white, cv2.GaussianBlur(white, (0, 0), 0.7) * 2, cv2.GaussianBlur(white, (0, 0), 1.3) * 2.8]


def _grain(chance: Chance, width: int, height: int) -> Floats:
    bank = chance.choice(_noise_banks())
    if max(width, height) > _NOISE_SIDE:
        bank = np.tile(bank, (height // _NOISE_SIDE + 1, width // _NOISE_SIDE + 1, 1))
    x, y = chance.randint(0, bank.shape[1] - width), chance.randint(0, bank.shape[0] - height)
    return bank[y : y + height, x : x + width]

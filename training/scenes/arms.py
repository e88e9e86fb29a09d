"""Hands on their arms, in any skin tone, bare or in a sleeve, with their shadows."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.surfaces import table_top

_CUT_OUT_PIXELS = 70  # to a card's width, in a photographed hand
_LENGTH, _BREADTH = 22, 4  # of the whole picture of an arm, in card widths
_GRIP = 0.55  # card widths from the fingertips to the middle of the card that they are on
_SKINS = np.array([(205, 215, 245), (150, 180, 230), (105, 145, 200), (70, 100, 155), (45, 62, 98), (32, 40, 58)])


class Arm:
    """Drawn once, at `pixels` to a card's width, with its fingers to the left."""

    def __init__(self, chance: Chance, materials: Materials, pixels: float) -> None:
        self._pixels = pixels
        photographed = materials.hands and chance.odds(0.93)
        hand = _toned(chance, chance.choice(materials.hands) if photographed else _drawn_hand(chance))
        scale = pixels / _CUT_OUT_PIXELS * chance.uniform(0.82, 1.12)
        stretch = {"fx": scale * chance.uniform(0.85, 1.1), "fy": scale * chance.uniform(0.85, 1.1)}
        hand = cv2.resize(hand, None, interpolation=cv2.INTER_AREA, **stretch)  # type: ignore[call-overload]
        self._picture = _with_arm(chance, materials, hand[:: chance.choice([1, -1])], pixels)
        fingers = self._picture[:, : round(2 * _GRIP * pixels), 3]
        self._grip = _GRIP * pixels, float(np.average(np.arange(len(fingers)), weights=fingers.sum(axis=1) + 1e-6))
        self._shadow = np.array([chance.gauss(0, 0.5), chance.gauss(0, 0.5)]) * pixels
        self._shade, self._softness = chance.uniform(0.05, 0.55), chance.spread(0.08, 0.8)

    def draw(self, picture: Image, place: Floats, angle: float, smear: Floats | None = None) -> Image:
        """Puts the fingers at `place`, with the arm leaving at `angle` radians, and returns the mask that it hides.

        `smear` is how many pixels it moves while the shutter is open.
        """
        matrix = similarity(1, angle, *place) @ similarity(1, 0, -self._grip[0], -self._grip[1])
        corners = project(matrix, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self._picture.shape[1::-1])
        margin = abs(self._shadow).max() + self._pixels
        left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + margin, picture.shape[1::-1]).astype(int)
        mask = np.zeros(picture.shape[:2], np.uint8)
        if right <= left or bottom <= top:
            return mask
        size, part = (right - left, bottom - top), picture[top:bottom, left:right]
        layer = cv2.warpAffine(self._picture, (similarity(1, 0, -left, -top) @ matrix)[:2], size)
        if smear is not None:
            layer = cv2.blur(layer, (abs(smear) + 1).astype(int).tolist())
        mask[top:bottom, left:right] = alpha = cv2.extractChannel(layer, 3)
        shadow = cv2.warpAffine(alpha, similarity(1, 0, *self._shadow)[:2], size, borderMode=cv2.BORDER_REPLICATE)
        shadow = cv2.blur(shadow, (int(self._softness * self._pixels) + 1,) * 2)
        lit = cv2.multiply(
            cv2.convertScaleAbs(shadow, alpha=-self._shade, beta=255), cv2.bitwise_not(alpha), scale=1 / 255
        )
        part[:] = cv2.add(
            cv2.multiply(part, cv2.merge([lit] * 3), scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
        )
        return mask


def _drawn_hand(chance: Chance) -> Image:
    mask, palm = np.zeros((180, 250), np.uint8), np.array([125, 90])
    cv2.line(mask, (125, 90), (260, 90), (255,), 66)
    cv2.line(mask, (125, 90), (150, 90), (255,), 90)
    for finger in (-1.1, -0.42, -0.14, 0.14, 0.42):
        turn = np.pi + finger + chance.gauss(0, 0.06)
        tip = palm + chance.uniform(75, 112) * np.array([np.cos(turn), np.sin(turn)])
        cv2.line(mask, palm.tolist(), tip.astype(int).tolist(), (255,), 19, cv2.LINE_AA)
    shade = cv2.convertScaleAbs(cv2.blur(mask, (18, 18)), alpha=chance.uniform(0, 0.4), beta=140)
    return cv2.merge([shade, shade, shade, mask])[:, cv2.boundingRect(mask)[0] :]


def _toned(chance: Chance, hand: Image) -> Image:
    """Keeps the hand's light and shade, and gives it another skin."""
    usual = np.median(hand[::4, ::4][hand[::4, ::4, 3] > 200][:, :3], axis=0) + 1
    if usual[2] > 1.1 * usual[0] and chance.odds(0.3):
        return hand
    tone = chance.uniform(0, len(_SKINS) - 1)
    skin = np.array([np.interp(tone, range(len(_SKINS)), part) for part in _SKINS.T]) * chance.colour(0.92, 1.08)
    return cv2.transform(hand, np.diag([*(skin / usual), 1]))


def _with_arm(chance: Chance, materials: Materials, hand: Image, pixels: float) -> Image:
    """With its colours multiplied by its opacity."""
    height, width = round(_BREADTH * pixels), round(_LENGTH * pixels)
    breadths = (hand[..., 3] > 127).sum(axis=0)
    wrist = int(np.flatnonzero(breadths >= 0.45 * breadths.max())[-1] - 0.06 * pixels)
    rows = np.flatnonzero(hand[:, wrist, 3] > 127)
    picture = cv2.warpAffine(hand[:, :wrist], similarity(1, 0, 0, height // 2 - int(rows.mean()))[:2], (width, height))
    picture = picture.astype(np.float32)
    along = (np.arange(width, dtype=np.float32) - wrist) / pixels
    across = (np.arange(height, dtype=np.float32)[:, None] - height // 2) / pixels
    half = np.interp(along, (0, 3, 8), (len(rows) / 2 / pixels, chance.uniform(0.5, 0.72), chance.uniform(0.6, 0.9)))

    def wrap(start: float, stop: float, halves: Floats, colours: Floats, folds: float) -> None:
        cover = np.clip((halves - abs(across)) * pixels + 0.5, 0, 1) * ((along >= start) & (along < stop))
        rounded = 1 - chance.uniform(0.05, 0.5) * np.minimum((across / halves + chance.gauss(0, 0.2)) ** 2, 1.3)
        coarse = chance.arrays().random((chance.randint(5, 16), chance.randint(15, 90)), np.float32)
        shade = rounded * (1 + folds * (cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC) - 0.5))
        cover = np.where(picture[..., 3] > 0, cover, cover > 0)[..., None]
        opacity = np.clip((halves - abs(across)) * pixels + 0.5, 0, 1) * 255 * ((along >= start) & (along < stop))
        picture[..., :3] += cover * (colours * shade[..., None] - picture[..., :3])
        picture[..., 3] = np.maximum(picture[..., 3], opacity)

    wrap(0, _LENGTH, half, 1.08 * np.median(hand[rows, max(wrist - 3, 0) : wrist + 1, :3], axis=(0, 1)), 0.15)
    if chance.odds(0.15):  # a watch
        wrap(0, chance.uniform(0.1, 0.4), half + 0.04, chance.colour(10, chance.choice([50, 220])), 0.5)
    if chance.odds(0.7):
        cuff = chance.choice([chance.uniform(-0.7, 0.3), chance.uniform(-0.7, 0.3), chance.uniform(0, 5)])
        ripples = np.interp(along, np.arange(-2, _LENGTH, 0.7), chance.arrays().normal(0, 0.04, 35))
        cloth = table_top(chance, materials, (width, height)) * chance.choice([1, 1, 0.3])
        wrap(cuff, _LENGTH, half + chance.uniform(0.06, 0.3) + ripples, cloth, chance.uniform(0.1, 0.7))
    picture[..., :3] *= picture[..., 3:] / 255
    bend = chance.gauss(0, 0.2) * np.clip(along, -2, 0) + chance.gauss(0, 0.1) * np.clip(along - 4, 0, 4)
    grid_x, grid_y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    return cv2.remap(cv2.convertScaleAbs(picture), grid_x, grid_y + (bend * pixels).astype(np.float32), 1)

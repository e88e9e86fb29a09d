"""The card maker's lettering, which text fonts lack: even strokes, boxy bowls and slab serifs."""

import cv2
import numpy as np

from kabal.vision.arrays import Image
from training.chance import Chance
from training.decks.ink import trimmed

Stroke = list[tuple[float, float]]  # points in a unit box, y downward


class Lettering:
    """One random hand, in which every glyph is drawn."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._roundness = chance.uniform(0.5, 1.05)
        self._serifs = chance.odds(0.65)
        self._width = chance.uniform(30, 50)
        weight = chance.uniform(7, 15)
        pen = (round(weight), round(weight * chance.choice([1, 1, 0.85, 0.65, 0.45])))
        self._pen = cv2.getStructuringElement(chance.choice([cv2.MORPH_RECT, cv2.MORPH_ELLIPSE]), pen)

    def glyph(self, letter: str) -> Image:
        strokes, serifs = self._digit(letter) if letter.isdigit() else self._letter(letter)
        mask = np.zeros((120, 110), np.uint8)
        for stroke in strokes + (serifs if self._serifs else []):
            points = np.array(stroke) * (self._width, 68) + (28, 16)
            cv2.polylines(mask, [points.round().astype(np.int32)], False, (255,), 1, cv2.LINE_8)
        return trimmed(cv2.dilate(mask, self._pen))

    def _arc(self, x: float, y: float, rx: float, ry: float, start: float = 0, stop: float = 360) -> Stroke:
        angles = np.radians(np.linspace(start, stop, 33))
        across, down = (np.sign(v) * np.abs(v) ** self._roundness for v in (np.cos(angles), np.sin(angles)))
        return list(zip(x + rx * across, y + ry * down, strict=True))

    def _digit(self, digit: str) -> tuple[list[Stroke], list[Stroke]]:
        arc, odds, between = self._arc, self._chance.odds, self._chance.uniform
        bowl = between(0.28, 0.35)
        match digit:
            case "0":
                return [arc(0.5, 0.5, 0.4, 0.5)], []
            case "1":
                return [[(0.5, 0), (0.5, 1)]], [[(0.25, 0.14), (0.5, 0)], [(0.28, 1), (0.72, 1)]] * odds(0.3)
            case "2":
                spine = [(0.5, 0.53), *arc(0.5, 0.9, 0.5, 0.34, 255, 180)] if odds(0.5) else []
                return [[*arc(0.5, 0.26, 0.48, 0.26, 175, 390), *spine, (0, 1), (1, 1)]], [[(1, 1), (1, 0.83)]]
            case "3" if odds(0.6):
                belly = arc(0.5, 1 - bowl, 0.5, bowl, -95, 165)
                return [[(0.03, 0), (0.95, 0), (0.4, 1 - 2 * bowl), *belly]], [[(0.03, 0), (0.03, 0.16)]]
            case "3":
                return [arc(0.48, 0.23, 0.45, 0.23, 195, 450) + arc(0.5, 0.73, 0.5, 0.27, -90, 165)], []
            case "4":
                bar = between(0.64, 0.75)
                return [[(0.76, 1), (0.76, 0), (-0.05, bar), (1.05, bar)]], [[(0.5, 1), (1.02, 1)]]
            case "5":
                return [[(0.92, 0), (0.08, 0), *arc(0.5, 1 - bowl, 0.5, bowl, -150, 160)]], []
            case "6" | "9":
                neck = arc(0.5, 0.3, 0.5, 0.3, 180, 330) if odds(0.6) else arc(0.8, 0.62, 0.8, 0.62, 180, 268)
                six = [arc(0.5, 1 - bowl, 0.5, bowl), [(0, 1 - bowl), *neck]]
                return six if digit == "6" else [[(1 - x, 1 - y) for x, y in stroke] for stroke in six], []
            case "7":
                foot = between(0.25, 0.45)
                leg = [(0.68, 0.33), (foot + 0.08, 0.68)] if odds(0.6) else []
                serifs: list[Stroke] = [[(0, 0), (0, 0.18)], [(foot - 0.2, 1), (foot + 0.22, 1)]]
                return [[(0, 0), (1, 0), *leg, (foot, 1)]], serifs[: 1 + odds(0.25)]
            case _:
                return [arc(0.5, 0.23, between(0.38, 0.48), 0.23), arc(0.5, 0.73, 0.5, 0.27)], []

    def _letter(self, letter: str) -> tuple[list[Stroke], list[Stroke]]:
        arc, odds, between = self._arc, self._chance.odds, self._chance.uniform

        def slab(x: float, y: float) -> Stroke:
            return [(x - 0.2, y), (x + 0.2, y)]

        def bowl(top: float, bottom: float, right: float) -> Stroke:
            curve = arc(0.45, (top + bottom) / 2, right - 0.45, (bottom - top) / 2, -90, 90)
            return [(0.1, top), *curve, (0.1, bottom)]

        stem: Stroke = [(0.1, 0), (0.1, 1)]
        stem_serifs = [slab(0.1, 0), slab(0.1, 1)]
        match letter:
            case "A":
                return [[(0, 1), (0.5, 0), (1, 1)], [(0.17, 0.7), (0.83, 0.7)]], [slab(0, 1), slab(1, 1)]
            case "V":
                return [[(0, 0), (0.5, 1), (1, 0)]], [slab(0, 0), slab(1, 0)]
            case "J":
                hook = [(0.8, 0), *arc(0.4, 0.76, 0.4, 0.24, 0, 180), (0, between(0.62, 0.78))]
                return [hook], [[(between(0.35, 0.58), 0), (1.05, 0)]]
            case "Q":
                tail: Stroke = [(between(0.35, 0.6), between(0.6, 0.8)), (1.05, between(0.95, 1.12))]
                wave: Stroke = [(-0.1, 0.72), (0.35, 0.66), (0.65, 0.82), (0.9, 1.02), (1.12, 0.98)]
                return [arc(0.5, 0.48, 0.48, 0.48), wave if odds(0.35) else tail], []
            case "K":
                arms: list[Stroke] = [[(0.92, 0), (0.1, between(0.52, 0.68))], [(0.4, 0.4), (0.95, 1)]]
                return [stem, *arms], [*stem_serifs, slab(0.88, 0), slab(0.92, 1)]
            case "E":
                bars: list[Stroke] = [[(0.95, 0), *stem, (0.95, 1)], [(0.1, 0.48), (0.68, 0.48)]]
                return bars, [*stem_serifs, [(0.95, 0), (0.95, 0.18)], [(0.95, 1), (0.95, 0.8)]]
            case "B":
                return [stem, bowl(0, 0.47, 0.9), bowl(0.47, 1, 1)], stem_serifs
            case "D":
                return [stem, bowl(0, 1, 1)], stem_serifs
            case "R":
                return [stem, bowl(0, 0.52, 0.92), [(0.5, 0.52), (0.95, 1)]], [*stem_serifs, slab(0.95, 1)]
            case "n":
                return [[(0.1, 0.35), (0.1, 1)], [*arc(0.48, 0.58, 0.38, 0.23, 180, 360), (0.86, 1)]], []
        raise ValueError(f"no strokes for {letter!r}")

"""What a real camera in a real room adds to a film: shake, exposure, focus, flicker, noise and someone's knees."""

from enum import StrEnum, auto

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, similarity
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.surfaces import table_top

_TICKS, _PATH = 10, 600  # a second; and in all, before the shake repeats
_JITTER, _WANDER = 0.0016, 0.004  # of the long side, in a hand: from frame to frame, and over some seconds
_TWIST = np.array([0.006, 0.005, 0.006, 0.006])  # in a hand: turn, zoom, and tilt both ways
_LAG, _REFOCUSES = 0.5, 25.0  # seconds that exposure and focus take; and between two hunts for focus


class Mount(StrEnum):
    STEADY = auto()
    WOBBLY = auto()
    HANDHELD = auto()

    @property
    def shake(self) -> float:
        return {"steady": 0.0, "wobbly": 0.25, "handheld": 1.0}[self]


class Sensor:
    """One camera, from the moment that it is switched on."""

    def __init__(self, chance: Chance, materials: Materials, mount: Mount, size: tuple[int, int]) -> None:
        self._chance, self._size, self._shake = chance, size, mount.shake
        arrays = chance.arrays()
        shifts = _wavering(arrays, 2, 12) * _WANDER + _wavering(arrays, 2, 1) * _JITTER
        if materials.shake is not None:  # there and back, less the slow drift that a player corrects
            real = np.concatenate([materials.shake, materials.shake[::-1]])
            shifts = np.roll(real - cv2.GaussianBlur(real, (1, 0), 1, sigmaY=10), chance.randrange(len(real)), axis=0)
        self._shifts, self._twists = shifts, _wavering(arrays, 4, 8) * _TWIST
        self._gains, self._blur, self._time = chance.colour(0.6, 1.3), 2.0, 0.0
        self._wanted: Floats | None = None
        self.hunting = chance.uniform(0.05, 0.2) if chance.odds(0.25) else 0.0  # exposure, under a flickering lamp
        self._knees = table_top(chance, materials, (size[0] // 24, 2 * size[1]))
        self._knees = (self._knees * cv2.resize(arrays.random((14, 2)), self._knees.shape[1::-1])[..., None]).astype(
            "B"
        )
        self._grain = [arrays.integers(0, 7, (size[1], size[0], 3), np.uint8) for _ in range(3)]

    def take(self, scene: Frame) -> Frame:
        chance, time, height = self._chance, scene.time, self._size[1]
        passed, self._time, tick = time - self._time, time, round(time * _TICKS)
        pose = np.concatenate([path[tick % len(path)] for path in (self._shifts, self._twists)])
        picture = self._shaken(scene.picture, pose * self._shake)
        fidget = round(height / 2 * (1 + 0.2 * np.sin(1.9 * time) * np.sin(0.37 * time)))
        picture[:, : self._knees.shape[1]] = self._knees[fidget : fidget + height]
        if self._blur > 0.5:
            picture = cv2.GaussianBlur(picture, (0, 0), self._blur * max(self._size) / 1280)
        picture = cv2.transform(picture, np.diag(self._gains * (1 + self.hunting * np.sin(2.3 * time))))
        if self.hunting:
            bands = 1 + self.hunting / 2 * np.sin(np.arange(height) / height * 31 + 17 * time)
            for top in range(0, height, 8):
                picture[top : top + 8] = cv2.convertScaleAbs(picture[top : top + 8], alpha=bands[top])

        level = scene.picture[::32, ::32].mean(axis=(0, 1)) + 1
        self._wanted = level if self._wanted is None else self._wanted
        lag = np.exp(-passed / _LAG)
        self._gains = lag * self._gains + (1 - lag) * np.clip(self._wanted / level, 0.7, 1.4)
        self._blur = 2.0 if chance.odds(passed / _REFOCUSES) else self._blur * lag
        return Frame(cv2.add(picture, chance.choice(self._grain), dst=picture), time)

    def _shaken(self, picture: Image, pose: Floats) -> Image:
        if not self._shake:
            return picture.copy()
        (x, y, turn, zoom, *tilt), side, middle = pose, max(self._size), np.divide(self._size, 2)
        lean = np.vstack([np.eye(3)[:2], (*np.divide(tilt, side), 1)])
        matrix = similarity(1 + zoom, turn, *np.add(middle, (x * side, y * side))) @ lean @ similarity(1, 0, *-middle)
        return cv2.warpPerspective(picture, matrix, self._size, borderMode=cv2.BORDER_REPLICATE)


def _wavering(arrays: np.random.Generator, count: int, ticks: float) -> Floats:
    """So many smooth paths that end where they began, each with a spread of one."""
    weights = np.exp(-2 * (np.pi * np.fft.rfftfreq(_PATH) * ticks) ** 2)[:, None]
    paths = np.fft.irfft(np.fft.rfft(arrays.standard_normal((_PATH, count)), axis=0) * weights, axis=0)
    return np.asarray((paths - paths.mean(axis=0)) / paths.std(axis=0))

"""Knows hands and sleeves by their looks, with the hand network."""

from pathlib import Path

import cv2
import numpy as np

from kabal import models
from kabal.vision.arrays import Floats, Image, sigmoid
from kabal.vision.cards.networks import Network

STRIDE = 4  # pixels to a cell of the network's mask
_SIDE, _NEAR_SIDE, _MULTIPLE = 256, 96, 32


class HandFinder:
    def __init__(self, folder: Path = models.FOLDER) -> None:
        self._network = Network("hands", folder)

    def __call__(self, picture: Image, cells: tuple[int, ...], near: bool = False) -> Floats:
        """The chance that a hand or a sleeve covers each of so many rows and columns of cells.

        With `near`, it looks for one that is close to the camera.
        """
        scale = (_NEAR_SIDE if near else _SIDE) / max(picture.shape) / _MULTIPLE
        size = [max(round(side * scale), 1) * _MULTIPLE for side in picture.shape[1::-1]]
        logits = self._network(hands_input(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)))[0][0, 0]
        return sigmoid(cv2.resize(logits, cells[::-1]))


def hands_input(picture: Image) -> Floats:
    """One picture as the network takes it, with its exposure evened out."""
    brightest = max(float(np.percentile(picture[::4, ::4], 98)), 40)
    return np.asarray(picture.transpose(2, 0, 1)[None] * np.float32(1 / brightest) - np.float32(0.5))

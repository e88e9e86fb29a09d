"""Asks the finder and the namer several times over, and takes the mean. A photo has the time, and a film has not."""

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Answering

_XS = np.array([shape.start + n for shape in (tensors.INDEX_SHAPE, tensors.END_SHAPE) for n in (0, 2, 4)])
_TO_A_CORNER = slice(tensors.END_SHAPE.start + 2, tensors.END_SHAPE.start + 4)
_FLIPS = ((1, 1), (-1, -1), (-1, 1), (1, -1))
SHIFTS = ((0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))  # of a crop, in pixels


def flipping(finder: Answering, pixels: Floats) -> list[Floats]:
    grids = []
    for x, y in _FLIPS:
        grid = finder(np.ascontiguousarray(pixels[..., ::y, ::x]))[0][..., ::y, ::x].copy()
        grid[:, _XS] *= x
        grid[:, _XS + 1] *= y
        grid[:, _TO_A_CORNER] *= x * y  # it runs to the corner that has the card on its right hand
        grids.append(grid)
    return [np.mean(grids, axis=0)]


def shifting(namer: Answering, crops: Floats) -> list[Floats]:
    answers = [namer(np.roll(crops, shift, axis=(2, 3))) for shift in SHIFTS]
    return [np.mean(parts, axis=0) for parts in zip(*answers, strict=True)]

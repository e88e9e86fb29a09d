"""Tells backs from the planks, checks and stripes in which the finder sees them."""

import numpy as np

from kabal.vision.arrays import Floats, Image, sampled
from kabal.vision.cards.finder import Marks

_BEYOND_DOUBT = 0.985  # the finder's score
_ALIKE = 0.115  # of the lightest shade there; about 1 in 200 rendered backs differs less
# Around an end: from and to, in half widths across the card and in half heights into it.
_INSIDE = (-0.95, 0.95, 0.02, 0.3)
_OUTSIDE = ((-1.7, -1.1, -0.2, 0.5), (1.1, 1.7, -0.2, 0.5), (-0.95, 0.95, -0.4, -0.1))


def without_cloth(picture: Image, ends: Marks) -> Marks:
    """A doubtful back is no card if it has the shades of all that lies around it. The ends are in pixels."""
    doubtful = np.flatnonzero((ends.back > 0.5) & (ends.score < _BEYOND_DOUBT))
    kept = np.ones(len(ends), bool)
    if len(doubtful):
        kept[doubtful] = _contrast(picture, ends[doubtful]) > _ALIKE
    return ends[kept]


def _contrast(picture: Image, ends: Marks) -> Floats:
    patches = np.array([_INSIDE, *_OUTSIDE])
    across, inward = (np.linspace(patches[:, n], patches[:, n + 1], 9).T for n in (0, 2))
    points = ends.point + across[:, :, None, None, None] * ends.first + inward[:, None, :, None, None] * ends.second
    colours = sampled(picture, points.reshape(len(patches), -1, len(ends), 2) / picture.shape[1::-1])
    shades = np.percentile(colours, (10, 50, 90), axis=1)  # by percentile, patch, end and colour
    return np.asarray(abs(shades[:, 1:] - shades[:, :1]).max(axis=(0, 1, 3)) / (shades.max(axis=(0, 1, 3)) + 20))

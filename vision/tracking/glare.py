"""Finds where a lamp's reflection has burnt the cards out of the picture."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project
from kabal.vision.cards.spread import Spread
from kabal.vision.tracking.thumbnails import CELL, grown, scaling

_BURNT = 242  # in all three colours
_BROADER_THAN_A_CARD = 1.1
_STILL_READ = 3  # cards within a patch, which show that it is only a white table


def burnt_out(small: Image, spread: Spread, piles: Floats | None) -> Floats:
    """The cells of a thumbnail where no card could be seen. `piles` are those where cards lay before."""
    cells = np.zeros((small.shape[0] // CELL, small.shape[1] // CELL), bool)
    cards = [card for card in spread.cards if card.is_there]
    white = cv2.inRange(small, np.full(3, _BURNT), np.full(3, 255))
    if not cards or not white.any():
        return cells
    to_small = scaling(spread.size[::-1], small.shape) @ spread.to_frame
    corners = np.clip(
        project(to_small, np.array([card.corners for card in cards])), 0, np.subtract(small.shape[1::-1], 1)
    )
    across = int(np.clip(_BROADER_THAN_A_CARD * np.median(length(corners[:, 1] - corners[:, 0])), 3, 99)) | 1
    broad = cv2.morphologyEx(white, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across, across)))
    count, patches, _, middles = cv2.connectedComponentsWithStats(broad)
    hull = cv2.convexHull(corners.reshape(-1, 2).astype(np.float32))
    x, y = corners.mean(axis=1)[[card.clarity > 0.9 for card in cards]].astype(int).T
    for patch in range(1, count):
        here = patches[CELL // 2 :: CELL, CELL // 2 :: CELL] == patch
        was_a_pile = piles is not None and here.any() and piles[here].mean() > 0.5
        is_among_cards = cv2.pointPolygonTest(hull, middles[patch].tolist(), False) > 0
        if (was_a_pile or is_among_cards) and (patches[y, x] == patch).sum() < _STILL_READ:
            cells |= grown(here)
    return cells

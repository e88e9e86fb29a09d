"""Finds where a lamp's reflection has burnt the cards out of the picture."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project
from kabal.vision.cards.spread import Spread
from kabal.vision.observation import LEGIBLE
from kabal.vision.tracking.thumbnails import BURNT, CELL, grown, scaling

_BROAD = 1.1  # card widths, more than the blank middle of a card
_WHITE_TABLE = 15  # square card widths, more than a lamp's reflection takes
_ONE_CARD, _ON_IT = 2.0, 0.5  # square card widths, and card widths from its centre
_NEIGHBOUR, _LEVEL = 2.0, 1.2  # card widths to the next pile, sideways and lengthways


def burnt_out(small: Image, spread: Spread, piles: Floats | None) -> Floats:
    """The cells of a thumbnail where a pile may lie unseen. `piles` are those where cards lay before."""
    cells = np.zeros((small.shape[0] // CELL, small.shape[1] // CELL), bool)
    centres = np.array([card.centre for card in spread.cards if card.is_there])
    white = cv2.inRange(small, np.full(3, BURNT), np.full(3, 255))
    if not len(centres) or not white.any():
        return cells
    to_small = scaling(spread.size[::-1], small.shape) @ spread.to_frame
    card = float(np.median(length(project(to_small, centres + np.array([1, 0])) - project(to_small, centres))))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(np.clip(_BROAD * card, 3, 99)) | 1,) * 2)
    broad = cv2.morphologyEx(white, cv2.MORPH_OPEN, disc)
    if cv2.countNonZero(broad) > _WHITE_TABLE * card**2:
        return cells
    count, patches, stats, middles = cv2.connectedComponentsWithStats(broad)
    read = np.reshape([one.centre for one in spread.cards if one.both_ends and one.clarity > LEGIBLE], (-1, 2))
    for patch in range(1, count):
        middle = project(np.linalg.inv(to_small), middles[patch])
        if stats[patch, cv2.CC_STAT_AREA] < _ONE_CARD * card**2 and (length(read - middle) < _ON_IT).any():
            continue  # the blank middle of a card that is read at both ends
        here = patches[CELL // 2 :: CELL, CELL // 2 :: CELL] == patch
        across, along = (centres - middle).T
        sides = np.sign(across[(abs(across) < _NEIGHBOUR) & (abs(along) < _LEVEL)])
        is_between_piles = piles is None and {-1, 1} <= set(sides)
        if is_between_piles or (piles is not None and here.any() and piles[here].mean() > 0.4):
            cells |= grown(here)
    return cells

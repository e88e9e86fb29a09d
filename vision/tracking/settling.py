"""Picks the frames worth reading: those in which some part of the table has changed, and lies still again.

It knows hands by their motion, and by their reaching in from the picture's edge, not by their skin.
"""

from typing import NamedTuple

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from kabal.vision.sources.frames import Frame

_THUMBNAIL, _CELL = 384, 6  # pixels
_STILL = 0.18  # seconds without motion
_RESTING = 2.0  # seconds after which what reaches in from the edge is taken for part of the table
_BESIDE_A_HAND = 0.45  # seconds that a change must lie still while a hand is in view
_SLOWEST_REPEAT = 1.0
_BLIND = 0.45  # seconds between frames, in which a hand could come and go
_AROUND = np.ones((3, 3), np.uint8)


class Glimpse(NamedTuple):
    hidden: Image | None  # a small mask of the picture, where hands are
    busy: float  # seconds of motion since the last glimpse
    stirred: Image | None = None  # a small mask of where that motion was; None if it is not known


class Settler:
    def __init__(self) -> None:
        self._last: Image | None = None

    def _begin(self, small: Image, time: float) -> None:
        self._last, self._time = small, time
        self._known, self._older = small.copy(), small.copy()
        cells = (small.shape[0] // _CELL, small.shape[1] // _CELL)
        self._moved = np.full(cells, -np.inf)
        self._familiar = np.full(cells, float(time))  # when each cell last looked like the known table
        self._read = self._changed = time
        self._busy, self._unread = 0.0, True
        self._hidden, self._stirred = np.zeros(cells, bool), np.ones(cells, bool)

    def look(self, frame: Frame, again: bool = False) -> Glimpse | None:
        """`again` asks for another reading even if nothing has changed."""
        small, time = _thumbnail(frame.picture), frame.time
        if self._last is None or self._last.shape != small.shape or time < self._time:
            self._begin(small, time)
            return None
        motion = _differs(small, self._last)
        self._busy += (time - self._time) * (motion.any() or time - self._time > 1)
        self._stirred |= motion | (time - self._time > _BLIND)
        self._last, self._time = small, time
        self._moved[motion] = time

        changed = _differs(small, self._known)
        foreign = changed & _differs(small, self._older) if changed.any() else changed
        self._familiar[~foreign] = time
        hidden = self._hands(foreign, time) if changed.any() else self._moving(time)
        if not self._is_due(changed, hidden, again):
            return None

        shown = ~hidden.repeat(_CELL, axis=0).repeat(_CELL, axis=1)
        # Only under a hand at rest is the older picture worth keeping: it comes back when the hand leaves.
        rested = _reaching_in(foreign & ~hidden).repeat(_CELL, axis=0).repeat(_CELL, axis=1)
        replaced = changed.repeat(_CELL, axis=0).repeat(_CELL, axis=1) & shown
        self._older[replaced] = np.where(rested[..., None], self._known, small)[replaced]
        self._known[shown] = small[shown]
        glimpse = Glimpse(hidden if hidden.any() else None, self._busy, self._stirred | hidden)
        self._read, self._busy, self._unread, self._hidden = time, 0.0, False, hidden
        self._stirred = hidden.copy()
        return glimpse

    def _is_due(self, changed: Floats, hidden: Floats, again: bool) -> bool:
        waited = self._time - self._read
        if hidden.mean() >= 0.5:
            return False
        if self._unread or ((changed | self._hidden) & ~hidden).any():
            # A hand that is on its way out is worth waiting for.
            settled = changed & ~hidden & (self._time - self._moved > _BESIDE_A_HAND)
            if not hidden.any() or (waited >= _BESIDE_A_HAND and settled.any()):
                self._changed = self._time
                return True
        if hidden.any() and not self._hidden.any():
            return again and waited >= _SLOWEST_REPEAT
        return again and waited >= min((self._time - self._changed) / 3, _SLOWEST_REPEAT)

    def _moving(self, time: float) -> Floats:
        return np.asarray(time - self._moved < _STILL)

    def _hands(self, foreign: Floats, time: float) -> Floats:
        moving = self._moving(time)
        _, blobs = cv2.connectedComponents(cv2.dilate((foreign | moving).astype(np.uint8), _AROUND))
        if (blobs > 0).mean() > 0.35 and not moving.any():
            return moving  # the light has changed, or the camera was bumped
        recent = _reaching_in(foreign & (time - self._familiar < _RESTING))
        return np.asarray(np.isin(blobs, np.unique(blobs[moving | recent])))


def _thumbnail(picture: Image) -> Image:
    scale = _THUMBNAIL / max(picture.shape)
    size = [max(round(side * scale / _CELL), 1) * _CELL for side in picture.shape[1::-1]]
    return cv2.resize(cv2.resize(picture, [2 * side for side in size]), size, interpolation=cv2.INTER_AREA)


def _differs(first: Image, second: Image) -> Floats:
    """Which cells differ by more than the noise, once the exposure is allowed for."""
    ratio = (first[::8, ::8].sum(axis=2) + 10.0) / (second[::8, ::8].sum(axis=2) + 10.0)
    blue, green, red = cv2.split(cv2.absdiff(first, cv2.convertScaleAbs(second, alpha=float(np.median(ratio)))))
    difference = cv2.max(cv2.max(blue, green), red)
    brightest = np.percentile(first[::8, ::8], 98)
    # A change of light all over also raises the median, and must not pass for noise.
    noise = min(4 * np.median(difference[::8, ::8]) + 4, max(0.16 * brightest, 14))
    limit = max(0.11 * brightest, noise)
    strong = cv2.compare(difference, np.array([limit]), cv2.CMP_GT)
    cells = cv2.resize(strong, None, fx=1 / _CELL, fy=1 / _CELL, interpolation=cv2.INTER_AREA)
    return np.asarray(cells > 2.5 * 255 / _CELL**2)


def _reaching_in(cells: Floats) -> Floats:
    """The patches that cross the picture's edge, over an arm's breadth."""
    _, blobs = cv2.connectedComponents(cells.astype(np.uint8))
    labels, counts = np.unique(np.concatenate([blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]]), return_counts=True)
    return np.asarray(np.isin(blobs, labels[(labels > 0) & (counts >= 3)]))

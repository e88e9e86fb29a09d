"""What has moved on the table since a frame was last read, whatever the camera did meanwhile."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from kabal.vision.tracking.steadying import Steadier
from kabal.vision.tracking.thumbnails import carried, differs, grown, inner, joined, outermost, without_specks

_BLIND = 0.45  # seconds between frames, in which a hand could come and go
_STILL_AT_IT = 1.5  # seconds; a hand that flicks through the stock hardly seems to move
_SWINGING = 60.0  # thumbnail pixels a second, which smear the cards


class Motion:
    """Its cells are those of the frame that was last read."""

    def __init__(self, small: Image, time: float, piles: Floats, hidden: Floats, stirred: Floats) -> None:
        self.steady, self.time = small, time  # the latest thumbnail, as the first one's camera would have seen it
        self.stirred, self.busy = stirred, 0.0
        self.in_view = np.ones_like(piles)
        self.swung = -np.inf  # when the camera last did
        self.moved = -np.inf  # when something on the table last did
        self._hidden = hidden
        self.attend(piles)

    def attend(self, piles: Floats) -> None:
        self.piles, self.zone = piles, piles | inner(piles.shape)  # outside the zone, motion matters to nobody
        self.steadier = Steadier(self.steady, piles, self._hidden)

    def is_unchanged(self, small: Image, time: float) -> bool:
        """A quick test, for an idle table and a camera that stands still. If it holds, the frame is passed over."""
        if time - self.time > _BLIND or differs(self.steadier.steadied(small), self.steady, self.zone).any():
            return False
        self.time = time
        return True

    def follow(self, small: Image, time: float) -> Floats:
        """Gives the cells that have just moved."""
        passed, self.time, steadier = time - self.time, time, self.steadier
        if steadier.follow(small) > _SWINGING * max(passed, 0.1):
            self.swung = time
        steady, was_in_view = steadier.steadied(small), self.in_view
        self.in_view = np.ones_like(was_in_view)
        if steadier.drift >= 1:
            beyond = carried(~self.in_view, np.linalg.inv(steadier.matrix), beyond=1)
            self.in_view = ~grown(beyond) & ~outermost(beyond.shape)
        moved = without_specks(differs(steady, self.steady, self.in_view & was_in_view))
        on_the_table = moved & joined(grown(moved), moved & self.zone)
        self.steady = steady
        if on_the_table.any() or passed > 1:
            self.busy += time - self.moved if time - self.moved < _STILL_AT_IT else passed
            self.moved = time
        self.stirred = self.stirred | _swept(on_the_table) | (passed > _BLIND)
        return moved


def _swept(moved: Floats) -> Floats:
    """A quick hand has also passed between where it was and where it is."""
    swept = moved.astype(np.uint8)
    for outline in cv2.findContours(grown(moved).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillConvexPoly(swept, cv2.convexHull(outline), (1,))
    return moved | ~grown(swept == 0)

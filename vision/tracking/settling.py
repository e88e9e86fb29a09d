"""Picks the frames worth reading: those in which some part of the table has changed, and lies still again."""

from typing import NamedTuple

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from kabal.vision.observation import Obstacle
from kabal.vision.sources.frames import Frame
from kabal.vision.tracking.cover import BESIDE_A_HAND, RESTING, STILL, Cover
from kabal.vision.tracking.skin import HandFinder
from kabal.vision.tracking.steadying import Steadier
from kabal.vision.tracking.thumbnails import (
    CELL,
    brightest,
    carried,
    differs,
    grown,
    in_pixels,
    inner,
    joined,
    scaling,
    thumbnail,
    without_specks,
)

_SLOWEST_REPEAT, _PUZZLED = 1.0, 0.25  # seconds
_BLIND = 0.45  # seconds between frames, in which a hand could come and go
_IDLE_CHECK, _BUSY_CHECK = 0.8, 0.25  # seconds between closer looks at a table that lies idle, or has a hand on it
_SWINGING, _ADRIFT = 60.0, 30.0  # thumbnail pixels a second, which smear the cards; and from the last reading
_CLEARER = 1.3  # times the detail that the table was last read whole with
_UNLIT, _DIMMED = 24, 0.3  # grey levels, and the share of the light that there was
_MOSTLY = 0.3  # of the piles


class Glimpse(NamedTuple):
    """Its masks are small, and span the picture."""

    hidden: Image | None  # where hands are
    busy: float  # seconds of motion since the last glimpse
    stirred: Image | None = None  # where that motion was; None if it is not known
    changed: Image | None = None  # what looks otherwise than at the last glimpse; None to have it all read
    moved: Floats | None = None  # the homography from the last glimpse's pixels to this one's


class Settler:
    """`obstacle` says what keeps the latest frame from being read, if it should be."""

    def __init__(self, finder: HandFinder) -> None:
        self._finder = finder
        self._last: Image | None = None
        self.obstacle: Obstacle | None = None

    def _begin(self, small: Image, time: float) -> None:
        cells = (small.shape[0] // CELL, small.shape[1] // CELL)
        self._last, self._cover = small, Cover(self._finder, small, time, cells)
        self._time = self._read = self._changed = self._checked = self._tried = self._swung = time
        self._read_whole = time
        self._busy, self._unread, self._detail, self._light = 0.0, True, 0.0, 0.0
        self._hidden, self._stirred, self._in_view = np.zeros(cells, bool), np.ones(cells, bool), np.ones(cells, bool)
        self._was_covered = self._knows_piles = False
        self.attend(None)

    @property
    def thumbnail(self) -> Image:
        assert self._last is not None
        return self._last

    @property
    def piles(self) -> Floats | None:
        """The cells where cards lie, if that is known."""
        return self._piles if self._knows_piles else None

    @property
    def still_for(self) -> float:
        return self._cover.still_for(self._zone)

    def attend(self, outlines: Floats | None, unseen: Floats | None = None) -> None:
        """Where the cards lie in the frame that was just passed on: their corners, in shares of its size.

        With None, all but the picture's edge is the table. Piles stay where they were under hands and `unseen` cells.
        """
        assert self._last is not None
        before, self._knows_piles = self.piles if outlines is not None else None, outlines is not None
        self._piles = table = inner(self._hidden.shape)
        if outlines is not None:
            cards = np.zeros(table.shape, np.uint8)
            for corners in np.clip(outlines, -1, 2) * table.shape[::-1]:
                cv2.fillConvexPoly(cards, corners.astype(np.int32), (1,))
            self._piles = grown(cards)
            if before is not None:
                self._piles |= before & (self._hidden if unseen is None else self._hidden | unseen)
        self._zone = table | self._piles
        self._steadier = Steadier(self._last, self._piles, self._hidden)

    def look(self, frame: Frame, again: bool = False) -> Glimpse | None:
        """`again` asks for another reading even if nothing has changed."""
        small, time = thumbnail(frame.picture), frame.time
        if self._last is None or self._last.shape != small.shape or time < self._time:
            self._begin(small, time)
            return None
        if not self._follow(small, time, again):
            return None
        if brightest(small) < min(_UNLIT, _DIMMED * self._light):
            self.obstacle, self._unread, self._stirred[:] = Obstacle.DARK, True, True
        elif time - self._swung < STILL:
            self.obstacle = Obstacle.MOVING
        elif (hidden := self._if_due(again)) is not None:
            return self._pass_on(small, hidden, frame.picture.shape)
        return None

    def _follow(self, small: Image, time: float, again: bool) -> bool:
        """Notes what has moved on the table. False for a frame of an idle table, which is looked at no closer."""
        assert self._last is not None
        passed, self._time, steady = time - self._time, time, self._steadier.steadied(small)
        self._stirred |= passed > _BLIND
        is_idle = not (again or self._unread) and self.still_for > RESTING
        if is_idle and time - self._checked < _IDLE_CHECK and not differs(steady, self._last, self._zone).any():
            return False
        if self._steadier.follow(small) > _SWINGING * max(passed, 0.1):
            self._swung = time
        steady, self._checked = self._steadier.steadied(small), time
        was_in_view = self._in_view
        self._in_view = np.ones_like(was_in_view)
        if steady is not small:
            self._in_view = ~grown(carried(~self._in_view, np.linalg.inv(self._steadier.matrix), beyond=1))
            self._in_view &= inner(was_in_view.shape, 1 / max(was_in_view.shape)) | (self._steadier.drift < 1)
        motion = without_specks(differs(steady, self._last, self._in_view & was_in_view))
        self._last = steady
        self._cover.see(steady, time, motion, self._in_view)
        motion = joined(grown(motion), motion & self._zone) & motion
        self._busy += passed * (motion.any() or passed > 1)
        self._stirred |= motion
        return True

    def _if_due(self, again: bool) -> Floats | None:
        """The hidden cells, if this frame is to be read."""
        cover, piles, waited = self._cover, self._piles, self._time - self._read
        moving = cover.moved_within(STILL)
        changed = without_specks(cover.changed & self._zone)
        settled = changed & ~cover.moved_within(BESIDE_A_HAND)
        touched = (self._stirred & piles) | (self._hidden & (piles if (moving & self._zone).any() else self._zone))
        wants_all = self._unread or self._steadier.drift > _ADRIFT or self._detail_now() > _CLEARER * self._detail
        if (moving & piles).any():
            is_all_over = (moving | cover.changed)[piles].mean() > 0.6 and moving.mean() > _MOSTLY
            self.obstacle = Obstacle.MOVING if is_all_over else Obstacle.HAND
            if is_all_over or self._time - self._tried < _BUSY_CHECK or not (settled.any() or again or self._unread):
                return None
        elif not (wants_all or again or (changed & ~moving).any() or touched.any()):
            self.obstacle = None
            return None
        self._tried, hidden = self._time, cover.hidden(self._zone, self._in_view)
        share = hidden[piles].mean() if piles.any() else 0.0
        is_covered = bool((hidden & piles).any())
        self.obstacle = (
            Obstacle.HAND if is_covered and (share > _MOSTLY or (touched & piles & ~self._hidden).any()) else None
        )
        if hidden.mean() >= 0.5:
            return None
        # A hand that is on its way out is worth waiting for.
        if (
            waited >= BESIDE_A_HAND and (without_specks(settled & ~hidden, 5).any() or self._unread)
            if is_covered
            else wants_all or ((changed | touched) & ~hidden).any()
        ):
            self._changed = self._time
        elif not again or waited < (
            _SLOWEST_REPEAT
            if is_covered and not self._was_covered
            else min((self._time - self._changed) / 3, _SLOWEST_REPEAT)
        ):
            return None
        # A game that is still puzzled deserves a fresh look at it all, once for each change.
        is_puzzled = self._time - self._changed > _PUZZLED and self._read_whole < self._changed and not is_covered
        self._was_covered, self._unread = is_covered, wants_all or is_puzzled
        self._read_whole = self._time if self._unread else self._read_whole
        self.obstacle = self.obstacle if share > _MOSTLY else None
        return hidden

    def _detail_now(self) -> float:
        """It grows as a camera finds its focus and exposure."""
        assert self._last is not None
        edges = cv2.convertScaleAbs(cv2.Laplacian(cv2.extractChannel(self._last, 1), cv2.CV_16S))
        return cv2.mean(edges, in_pixels(self._piles).astype(np.uint8))[0]

    def _pass_on(self, small: Image, hidden: Floats, shape: tuple[int, ...]) -> Glimpse:
        """This frame becomes the reference."""
        matrix, shrink = self._steadier.matrix, scaling(shape, small.shape)
        changed = (self._cover.changed | (self._piles & ~self._in_view)) & ~hidden
        changed = carried(joined(changed, self._zone), matrix)
        stirred = carried(self._stirred | joined(hidden, self._zone), matrix, beyond=float(self._stirred.all()))
        self._cover.accept(small, hidden, matrix)
        self._last, hidden = small, carried(hidden, matrix)
        moved = np.linalg.inv(shrink) @ matrix @ shrink
        glimpse = Glimpse(
            hidden if hidden.any() else None, self._busy, stirred, None if self._unread else changed, moved
        )
        self._piles, self._zone = carried(self._piles, matrix), carried(self._piles, matrix) | inner(hidden.shape)
        self._hidden = joined(hidden, self._zone)
        self._stirred, self._in_view = self._hidden.copy(), np.ones_like(hidden)
        self._steadier = Steadier(small, self._piles, hidden)
        self._detail = max(self._detail_now(), 0 if self._unread else self._detail)
        self._read, self._busy, self._unread, self._light = self._time, 0.0, False, brightest(small)
        return glimpse

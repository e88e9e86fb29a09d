"""Picks the frames worth reading: those in which some part of the table has changed, and lies still again."""

from typing import NamedTuple

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from kabal.vision.observation import Obstacle
from kabal.vision.sources.frames import Frame
from kabal.vision.tracking.cover import BESIDE_A_HAND, RESTING, STILL, Cover
from kabal.vision.tracking.motion import Motion
from kabal.vision.tracking.skin import HandFinder
from kabal.vision.tracking.thumbnails import (
    CELL,
    brightest,
    carried,
    detail,
    grown,
    inner,
    joined,
    scaling,
    thumbnail,
    without_specks,
)

_SLOWEST_REPEAT = 1.0  # seconds
_PUZZLED = 0.25  # seconds after a change, from which one more look reads it all
_IDLE_CHECK, _BUSY_CHECK = 0.8, 0.25  # seconds between closer looks at a table that lies idle, or has a hand on it
_ADRIFT = 30.0  # thumbnail pixels from the view that was last read
_CLEARER = 1.3  # times the detail that the table was read with
_UNLIT, _DIMMED = 24, 0.3  # grey levels, and the share of the light that there was
_MUCH, _MOST = 0.3, 0.6  # of the piles, or of the picture


class Glimpse(NamedTuple):
    """Its masks are small, and span the picture."""

    hidden: Image | None  # where hands are
    busy: float  # seconds of motion since the last glimpse
    stirred: Image | None = None  # where that motion was; None if it is not known
    changed: Image | None = None  # what looks otherwise than at the last glimpse; None to have it all read
    moved: Floats | None = None  # the homography from the last glimpse's pixels to this one's


class Settler:
    """`obstacle` says what keeps the latest frame from being read, if it should be."""

    _motion: Motion

    def __init__(self, finder: HandFinder) -> None:
        self._finder, self._shape = finder, (0,)
        self.obstacle: Obstacle | None = None

    def _begin(self, small: Image, time: float) -> None:
        nowhere = np.zeros((small.shape[0] // CELL, small.shape[1] // CELL), bool)
        self._motion = Motion(small, time, inner(nowhere.shape), nowhere, ~nowhere)
        self._cover, self._hidden = Cover(self._finder, small, time, nowhere.shape), nowhere
        self._read = self._read_whole = self._changed = self._checked = self._tried = time  # when it last was
        self._detail = self._light = 0.0
        self._is_unread, self._was_covered, self._knows_piles = True, False, False

    @property
    def thumbnail(self) -> Image:
        return self._motion.steady

    @property
    def piles(self) -> Floats | None:
        """The cells where cards lie, if that is known."""
        return self._motion.piles if self._knows_piles else None

    @property
    def still_for(self) -> float:
        return self._motion.time - self._cover.last_moved(self._motion.zone)

    def attend(self, outlines: Floats | None, unseen: Floats | None = None) -> None:
        """Where the cards lie in the frame that was just passed on: their corners, in shares of its size.

        With None, all but the picture's edge is the table. Piles stay under hands, and may lie in `unseen` cells.
        """
        piles = inner(self._hidden.shape)
        if outlines is not None:
            cards = np.zeros(piles.shape, np.uint8)
            for corners in np.clip(outlines, -1, 2) * piles.shape[::-1]:
                cv2.fillConvexPoly(cards, corners.astype(np.int32), (1,))
            piles = grown(cards)
            if self.piles is not None:
                piles |= self.piles & self._hidden
            piles |= False if unseen is None else unseen
        self._knows_piles = outlines is not None
        self._motion.attend(piles)

    def look(self, frame: Frame, again: bool = False) -> Glimpse | None:
        """`again` asks for another reading even if nothing has changed."""
        small, time = thumbnail(frame.picture), frame.time
        if self._shape != frame.picture.shape or time < self._motion.time:
            self._shape = frame.picture.shape
            self._begin(small, time)
            return None
        motion = self._motion
        is_idle = not (again or self._is_unread) and self.still_for > RESTING
        if is_idle and time - self._checked < _IDLE_CHECK and motion.is_unchanged(small, time):
            return None
        moved, self._checked = motion.follow(small, time), time
        self._cover.see(motion.steady, time, moved, motion.in_view)
        if brightest(small) < min(_UNLIT, _DIMMED * self._light):
            self.obstacle, self._is_unread, motion.stirred = Obstacle.DARK, True, np.ones_like(moved)
        elif time - motion.swung < STILL:
            self.obstacle = Obstacle.MOVING
        else:
            return self._if_due(small, again)
        return None

    def _if_due(self, small: Image, again: bool) -> Glimpse | None:
        cover, motion, time = self._cover, self._motion, self._motion.time
        piles, zone, moving = motion.piles, motion.zone, cover.moved_within(STILL)
        changed = without_specks(cover.changed & zone)
        settled = changed & ~cover.moved_within(BESIDE_A_HAND)
        touched = (motion.stirred & piles) | (self._hidden & (piles if (moving & zone).any() else zone))
        wants_all = self._is_unread or motion.steadier.drift > _ADRIFT
        wants_all |= detail(motion.steady, piles) > _CLEARER * self._detail
        # The hand network is slow, so it is spared the frames that could not be read anyway.
        if (moving & piles).any():
            is_all_over = (moving | cover.changed)[piles].mean() > _MOST and moving.mean() > _MUCH
            self.obstacle = Obstacle.MOVING if is_all_over else Obstacle.HAND
            if is_all_over or time - self._tried < _BUSY_CHECK or not (settled.any() or again or self._is_unread):
                return None
        elif not (wants_all or again or (changed & ~moving).any() or touched.any()):
            self.obstacle = None
            return None

        self._tried, hidden = time, cover.hidden(zone, motion.in_view)
        is_covered, is_much_covered = bool((hidden & piles).any()), (hidden & piles).sum() > _MUCH * piles.sum()
        has_news = (touched & piles & ~self._hidden).any()
        self.obstacle = Obstacle.HAND if is_much_covered or (is_covered and has_news) else None
        if is_covered:  # a hand that is on its way out is worth waiting for
            is_new = time - self._read >= BESIDE_A_HAND and (
                self._is_unread or without_specks(settled & ~hidden, 5).any()
            )
        else:
            is_new = wants_all or ((changed | touched) & ~hidden).any()
        if hidden.mean() >= 0.5 or not (is_new or (again and self._may_repeat(is_covered))):
            return None
        self._changed = time if is_new else self._changed
        is_puzzled = time - self._changed > _PUZZLED and self._read_whole < self._changed and not is_covered
        self.obstacle, self._was_covered = self.obstacle if is_much_covered else None, is_covered
        return self._pass_on(small, hidden, whole=wants_all or is_puzzled)

    def _may_repeat(self, is_covered: bool) -> bool:
        """Ever more seldom, the longer the table has lain so."""
        time = self._motion.time
        pause = _SLOWEST_REPEAT if is_covered and not self._was_covered else (time - self._changed) / 3
        return time - self._read >= min(pause, _SLOWEST_REPEAT)

    def _pass_on(self, small: Image, hidden: Floats, whole: bool) -> Glimpse:
        """This frame becomes the one that the next are steadied on."""
        motion, matrix, shrink = self._motion, self._motion.steadier.matrix, scaling(self._shape, small.shape)
        changed = (self._cover.changed | (motion.piles & ~motion.in_view)) & ~hidden
        changed = carried(joined(changed, motion.zone), matrix)
        on_the_table = joined(hidden, motion.zone)
        stirred = carried(motion.stirred | on_the_table, matrix, beyond=float(motion.stirred.all()))
        self._cover.accept(small, hidden, matrix)

        hidden, self._hidden = carried(hidden, matrix), carried(on_the_table, matrix)
        self._motion = Motion(small, motion.time, carried(motion.piles, matrix), hidden, self._hidden)
        if on_the_table.any():  # the hand has not left
            self._motion.moved = motion.moved
        self._detail = max(detail(small, self._motion.piles), 0 if whole else self._detail)
        self._read, self._read_whole = motion.time, motion.time if whole else self._read_whole
        self._is_unread, self._light = False, brightest(small)
        moved = np.linalg.inv(shrink) @ matrix @ shrink
        return Glimpse(hidden if hidden.any() else None, motion.busy, stirred, None if whole else changed, moved)

"""Follows the table's plane from one thumbnail to the next, by landmarks that are first of all the cards."""

from functools import cached_property

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, similarity
from kabal.vision.tracking.thumbnails import CELL, grown, inner

_ON_CARDS, _ELSEWHERE = 60, 25  # landmarks
_FEWEST, _ENOUGH = 8, 0.3  # that must agree, and their share
_IN_PLACE, _AGREEING, _NEGLIGIBLE = 0.25, 0.8, 0.1  # pixels
_WIDE = 0.12  # of the picture: more than an arm's landmarks span
_FAINTEST = 3e-4  # of a corner; noise has them too
_LOGARITHM = (np.log1p(np.arange(256) / 24) * 103).astype(np.uint8)


class Steadier:
    """`matrix` leads from the reference's pixels to those of the latest thumbnail."""

    def __init__(self, reference: Image, cards: Floats, covered: Floats) -> None:
        """`cards` and `covered` are cells: where the cards lie, and what must not be held on to."""
        self._small, self._cards, self._covered = reference, cards, covered
        self._last: Image | None = None
        self.matrix: Floats = np.eye(3)
        height, width = reference.shape[:2]
        self._corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], float)

    @cached_property
    def _reference(self) -> Image:
        return _texture(self._small)

    @cached_property
    def _landmarks(self) -> Floats:
        usable, elsewhere = ~grown(self._covered), inner(self._cards.shape) & ~self._cards
        return _corners(self._reference, (usable & self._cards, _ON_CARDS), (usable & elsewhere, _ELSEWHERE))

    @property
    def drift(self) -> float:
        """How many pixels the view has moved from the reference."""
        return self._apart(self.matrix, np.eye(3))

    def follow(self, small: Image) -> float:
        """Gives how many pixels the view has just moved. Where that cannot be told, it is taken to stand still."""
        now, before = _texture(small), self.matrix
        found = _fit(self._reference, now, self._landmarks, before)
        if found is None:  # a knock may carry them too far to be tracked
            halves = (cv2.pyrDown(texture).astype(np.float32) - 128 for texture in (self._reference, now))
            x, y = cv2.phaseCorrelate(*halves)[0]
            found = _fit(self._reference, now, self._landmarks, similarity(1, 0, 2 * x, 2 * y))
        if found is None:  # the cards are covered or gone, so whatever shows in both frames must do
            last = self._reference if self._last is None else self._last
            step = _fit(last, now, _corners(last, (inner(self._cards.shape), _ON_CARDS)), np.eye(3), _WIDE)
            found = before if step is None else step @ before
        self._last, self.matrix = now, found
        return self._apart(found, before)

    def steadied(self, small: Image) -> Image:
        """As the reference's camera would have seen it."""
        if self.drift < _NEGLIGIBLE:
            return small
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(small, self.matrix, small.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def _apart(self, first: Floats, second: Floats) -> float:
        return float(length(project(first, self._corners) - project(second, self._corners)).max())


def _texture(small: Image) -> Image:
    """The same in any light."""
    grey = cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOGARITHM)
    return cv2.addWeighted(grey, 1, cv2.blur(grey, (31, 31)), -1, 128)


def _corners(texture: Image, *wanted: tuple[Floats, int]) -> Floats:
    """In each set of cells, so many of the strongest that stand apart."""
    strength = cv2.cornerMinEigenVal(texture, 5)
    y, x = np.nonzero((strength == cv2.dilate(strength, np.ones((11, 11), np.uint8))) & (strength > _FAINTEST))
    points = np.column_stack([x, y])[np.argsort(-strength[y, x])]
    column, row = points.T // CELL
    return np.concatenate([points[cells[row, column]][:most] for cells, most in wanted]).astype(np.float32)


def _fit(before: Image, now: Image, landmarks: Floats, guess: Floats, least_span: float = 0.0) -> Floats | None:
    needed = max(_FEWEST, _ENOUGH * len(landmarks))
    if len(landmarks) < needed:
        return None
    expected = project(guess, landmarks).astype(np.float32)
    places, tracked, _ = cv2.calcOpticalFlowPyrLK(
        before, now, landmarks, expected.copy(), winSize=(13, 13), maxLevel=3, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    chosen = tracked.ravel() > 0
    # Landmarks that have stayed show that the others were slid, and that the camera was not moved.
    stayed = chosen & (length(places - expected) < _IN_PLACE)
    chosen = stayed if stayed.sum() >= needed else chosen
    if chosen.sum() < needed:
        return None
    was, places = landmarks[chosen], places[chosen]
    rigid = cv2.estimateAffinePartial2D(was, places, ransacReprojThreshold=_AGREEING, maxIters=200)[0]
    if rigid is None:
        return None
    matrix = np.vstack([rigid, (0, 0, 1)])
    misses = length(project(matrix, was) - places)
    if len(was) >= 3 * _FEWEST and np.median(misses) > _NEGLIGIBLE:
        tilted = cv2.findHomography(was, places, cv2.RANSAC, _AGREEING, maxIters=200)[0]
        if tilted is not None and np.median(others := length(project(tilted, was) - places)) < 0.6 * np.median(misses):
            matrix, misses = tilted, others
    agreeing = was[misses < _AGREEING]
    if len(agreeing) < needed or cv2.contourArea(cv2.convexHull(agreeing)) < least_span * now.size:
        return None
    return matrix if 0.5 < np.linalg.det(matrix[:2, :2]) < 2 else None

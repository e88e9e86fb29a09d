"""The player's arm, which reaches in from their side of the table and crosses whatever lies in its way."""

import numpy as np

from kabal.vision.arrays import Floats, cross, unit
from training.games.beats import Point

_PALM = 0.8  # card widths from the card that the fingers are on
_SHOULDER = np.array([5.0, 20.0])
_FINGERTIPS, _HAND, _WRIST = 0.55, 0.7, 0.5  # ahead of that card; and half the breadth at the palm, and behind it
_ELBOW = 20.0  # as far towards the player as a picture reaches, but short of a tilted camera's horizon


def towards_shoulder(place: Point) -> Floats:
    return unit(_SHOULDER - place)


def outline(place: Point) -> Floats:
    """A convex polygon round the arm whose fingers are at that place."""
    back = towards_shoulder(place)
    length = (_ELBOW - place[1]) / back[1]
    side = [(-_FINGERTIPS, _WRIST), (_PALM, _HAND), (length, _WRIST)]
    corners = np.array(side + [(along, -across) for along, across in side[::-1]])
    return np.asarray(place + corners @ np.array([back, (back[1], -back[0])]))


def covers(place: Point, points: Floats) -> Floats:
    back, offsets = towards_shoulder(place), points - place
    along = offsets @ back
    return np.asarray((along > -_FINGERTIPS) & (abs(cross(offsets, back)) < np.where(along < 2 * _PALM, _HAND, _WRIST)))

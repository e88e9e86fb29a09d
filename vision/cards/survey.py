"""Looks at a frame twice: as it is, to find the table's plane, then straightened, to find the cards."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, similarity, unit
from kabal.vision.cards.cloth import without_cloth
from kabal.vision.cards.finder import Marks, find
from kabal.vision.cards.networks import Answering
from kabal.vision.cards.plane import CARD_HEIGHT, fit_plane
from kabal.vision.cards.tensors import CARD_PIXELS
from kabal.vision.errors import NoTableError

_GLANCES = (640, 320, 1280)  # long sides at which to look for the cards, until they are of a good size
_SMALLEST_CARD = 34  # pixels wide, for the finder
_DETAIL = 130  # pixels to a card's width, beyond which the networks gain nothing
_MARGIN = 0.45  # card widths around the outermost cards
_CARD = np.array([0.5, CARD_HEIGHT / 2]) + _MARGIN  # from its centre
_SURE_INDEX = 0.8
_WITNESSES = 3
_A_ROW = 6  # indices, which is more than one card has
_PILE = 1.4  # and more, where the cards are so small or so slanted that one may have been missed
_SURE_GLANCE = 0.05  # of the frame's long side
_WIDEST_VIEW = 28  # card widths
_QUARTER_TURN = np.array([[0, 1 / CARD_HEIGHT, 0], [-CARD_HEIGHT, 0, 0], [0, 0, 1]])
_DOWN = np.array([0, CARD_HEIGHT / 2])  # from an end to its card's centre


@dataclass(frozen=True)
class Survey:
    """Marks in table coordinates, whose unit is a card's width."""

    indices: Marks
    ends: Marks
    to_frame: Floats
    picture: Image  # the frame, brightened and shrunk to what the namer can use
    to_picture: Floats

    def through(self, matrix: Floats) -> "Survey":
        back = np.linalg.inv(matrix)
        indices, ends = self.indices.through(matrix), self.ends.through(matrix)
        return Survey(indices, ends, self.to_frame @ back, self.picture, self.to_picture @ back)


def survey(finder: Answering, frame: Image, earlier: Survey | None = None) -> Survey:
    """An `earlier` survey, in this frame, says where else to look, since a glance may miss a pile."""
    try:
        indices, ends, gains = _glance(finder, frame)
    except NoTableError:  # as with four kings on a loud cloth
        if earlier is None:
            raise
        ends, gains = _remembered(earlier, frame)
        indices = ends[:0]
    to_table = fit_plane(ends, indices[indices.score > _SURE_INDEX])
    picture, shrink = _prepared(frame, ends, gains)
    to_frame = np.linalg.inv(to_table)
    return _refined(
        finder,
        Survey(indices.through(to_table), ends.through(to_table), to_frame, picture, shrink @ to_frame),
        frame,
        earlier,
    )


def crosswise(finder: Answering, surveyed: Survey, frame: Image) -> Survey:
    """As if the cards' sides had been taken for their ends. A tilt makes cards square, and a row like a column."""
    turned = surveyed.through(_QUARTER_TURN)
    ends = turned.ends
    upright = replace(
        ends,
        point=ends.centre - _DOWN,
        first=np.full_like(ends.first, (0.5, 0)),
        second=np.full_like(ends.first, _DOWN),
    )
    return _refined(finder, replace(turned, ends=upright), frame, None)


def _refined(finder: Answering, surveyed: Survey, frame: Image, earlier: Survey | None) -> Survey:
    """Looks at the table straightened, and fits the plane again, until that changes little."""
    ends = surveyed.ends
    for _ in range(4):
        low, high = _bounds(ends, _in_fans(surveyed.indices), surveyed.to_frame, frame.shape[1::-1])
        if earlier and len(known := earlier.indices[earlier.indices.score > _SURE_INDEX]):
            centres = np.nan_to_num(project(np.linalg.inv(surveyed.to_frame) @ earlier.to_frame, known.centre))
            centres = np.clip(centres, -_WIDEST_VIEW / 2, _WIDEST_VIEW / 2)
            low, high = np.minimum(low, centres.min(axis=0) - _CARD), np.maximum(high, centres.max(axis=0) + _CARD)
        indices, all_ends = marks_within(finder, surveyed, low, high)
        before = _clear(all_ends, indices)
        better = fit_plane(before, indices[indices.score > _SURE_INDEX])
        surveyed, ends = replace(surveyed, indices=indices, ends=all_ends).through(better), before.through(better)
        centres = np.vstack([before.centre, _in_fans(indices)])
        beyond = (centres - (0.4, 0.55) < low).any() or (centres + np.array([0.4, 0.55]) > high).any()
        stretch = np.log(
            np.stack([length(ends.first) / length(before.first), length(ends.second) / length(before.second)])
        )
        if abs(stretch).max() < 0.2 and not beyond:
            break
    return replace(surveyed, ends=surveyed.ends[card_sized(surveyed.ends)])


def in_new_frame(earlier: Survey, frame: Image, moved: Floats) -> Survey:
    """The same marks, in a frame to whose pixels `moved` leads."""
    to_frame = moved @ earlier.to_frame
    picture, shrink = _prepared(frame, *_remembered(replace(earlier, to_frame=to_frame), frame))
    return Survey(earlier.indices, earlier.ends, to_frame, picture, shrink @ to_frame)


def marks_within(finder: Answering, surveyed: Survey, low: Floats, high: Floats) -> tuple[Marks, Marks]:
    """The indices and ends between those corners of the table."""
    from_view = similarity(1 / CARD_PIXELS, 0, *low)
    size = np.ceil((high - low) * CARD_PIXELS).astype(int).tolist()
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(surveyed.picture, surveyed.to_picture @ from_view, size, flags=flags)
    indices, ends = _found(finder, view)
    return indices.through(from_view), ends.through(from_view)


def _found(finder: Answering, picture: Image) -> tuple[Marks, Marks]:
    indices, ends = find(finder, picture)
    return indices, _without_sides(without_cloth(picture, ends), indices[indices.score > 0.6])


def _without_sides(ends: Marks, indices: Marks) -> Marks:
    """In a sideways fan, a card's long side passes for an end. The indices nearest to it then lie across it."""
    if len(indices) < _WITNESSES:
        return ends
    distances = length(ends.point[:, None] - indices.point) / (length(ends.first)[:, None] + 1e-6)
    is_across = (abs(unit(ends.second) @ unit(indices.first).T) < 0.55) & (distances < 3)
    nearest = distances.argsort(axis=1)[:, :_WITNESSES]
    return ends[~np.take_along_axis(is_across, nearest, axis=1).all(axis=1) | (ends.back > 0.5)]


def _prepared(frame: Image, ends: Marks, gains: Floats) -> tuple[Image, Floats]:
    picture, shrink = _shrunk(frame, _DETAIL / (2 * np.percentile(length(ends.first), 25)))
    return cv2.transform(picture, gains), shrink


def _glance(finder: Answering, frame: Image) -> tuple[Marks, Marks, Floats]:
    """The indices and card ends in the frame's pixels, and the gains that make its brightest paper white."""
    for side in _GLANCES:
        small, shrink = _shrunk(frame, side / max(frame.shape), enlarge=True)
        gains = _whitening(np.percentile(small[::4, ::4].reshape(-1, 3), 98.5, axis=0))
        whitened = cv2.transform(small, gains)
        indices, ends = _found(finder, whitened)
        clear = ends[ends.score > 0.6]
        if len(clear) >= 6 and 2 * np.median(length(clear.first)) >= _SMALLEST_CARD:
            break
    ends, back = _clear(ends, indices), np.linalg.inv(shrink)
    # A few cards on a dark table are less than the picture's brightest part, and would be burnt out.
    return indices.through(back), ends.through(back), np.minimum(gains, _whitening(0.9 * _paper(small, ends)))


def _remembered(earlier: Survey, frame: Image) -> tuple[Marks, Floats]:
    """What a glance would give, if the cards lie as they did."""
    ends = _clear(earlier.ends, earlier.indices).through(earlier.to_frame)
    step = max(max(frame.shape) // 80, 1)
    gains = _whitening(np.percentile(frame[::step, ::step].reshape(-1, 3), 98.5, axis=0))
    return ends, np.minimum(gains, _whitening(0.9 * _paper(frame, ends)))


def _whitening(brightest: Floats) -> Floats:
    return np.diag(np.clip(225 / np.maximum(brightest, max(0.45 * brightest.max(), 1)), 1, 8))


def _paper(picture: Image, ends: Marks) -> Floats:
    """The colour of the cards' lightest parts."""
    across, inward = np.meshgrid(np.linspace(-0.9, 0.9, 9), np.linspace(0.05, 0.5, 5))
    points = ends.point + across.reshape(-1, 1, 1) * ends.first + inward.reshape(-1, 1, 1) * ends.second
    x, y = np.clip(points.reshape(-1, 2), 0, np.subtract(picture.shape[1::-1], 1)).astype(int).T
    return np.asarray(np.percentile(picture[y, x], 85, axis=0))


def _clear(ends: Marks, indices: Marks) -> Marks:
    """Of two cards at least, or of the top card of a row."""
    ends = ends[(ends.score > 0.5) & (length(ends.first) > 0) & (length(ends.second) > 0.5 * length(ends.first))]
    if len(ends) < (2 if (indices.score > _SURE_INDEX).sum() >= _A_ROW else 4):
        raise NoTableError
    return ends


def card_sized(ends: Marks) -> Floats:
    # Between two borderless backs it is unclear whose end it is, and the vectors cancel out.
    return np.asarray((length(ends.first) < 0.72) & ((length(ends.first) > 0.33) | (ends.back > 0.5)))


def _in_fans(indices: Marks) -> Floats:
    """The centres of the cards with a clear index. In a sideways fan, only the top card shows its ends."""
    is_card_sized = abs(length(indices.second) - 0.7) < 0.25
    return indices[(indices.score > _SURE_INDEX) & is_card_sized & _is_within_reach(indices)].centre


def _is_within_reach(marks: Marks) -> Floats:
    return np.asarray((abs(marks.point) < _WIDEST_VIEW / 2).all(axis=1))


def _bounds(ends: Marks, others: Floats, to_frame: Floats, size: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Around the cards, with room for a pile that the glance may have missed."""
    ends = ends[card_sized(ends) & _is_within_reach(ends)]
    if not len(ends):
        raise NoTableError
    pixels = np.percentile(length(ends.through(to_frame).second), 10) * 2 / CARD_HEIGHT
    reach = _CARD + _PILE * (pixels < _SURE_GLANCE * max(size))
    gaps = np.diff(np.sort(ends.centre[:, 0]))
    pitch = min(np.median([*gaps[gaps > 0.7], 1.2]) + 0.15, 1.8)
    if gaps.sum() < 5.6 * pitch:  # fewer than seven columns' breadth
        reach[0] = max(reach[0], pitch + 0.8)
    centres = np.vstack([ends.centre, others])
    return centres.min(axis=0) - reach, centres.max(axis=0) + reach


def _shrunk(frame: Image, scale: float, enlarge: bool = False) -> tuple[Image, Floats]:
    """The frame at about that scale, and the homography from its pixels to the result's."""
    picture = frame
    while scale * frame.shape[1] <= picture.shape[1] / 2 and min(picture.shape[:2]) > 3:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    if enlarge or scale * frame.shape[1] < 0.75 * picture.shape[1]:
        picture = cv2.resize(picture, [max(round(side * scale), 1) for side in frame.shape[1::-1]])
    x, y = np.divide(picture.shape[1::-1], frame.shape[1::-1])
    return picture, np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])

"""Reads a film's frames, and looks for cards anew only where the table has changed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, sampled
from kabal.vision.cards.finder import Marks
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.spread import Spread
from kabal.vision.cards.survey import Survey, card_sized, in_new_frame, marks_within
from kabal.vision.errors import NoTableError

_AFFECTED = np.array([0.3, 0.7])  # card widths around a change, within which marks may look otherwise
_CONTEXT = np.array([0.5, 0.55])  # and more, that the finder must see
_SAME_MARK = 0.1
_MOST_AREA = 45.0  # square card widths, beyond which it is as quick to read it all
_FEWEST_ENDS, _MORE_ENDS = 12, 1.5  # that fix the plane well; and times as many, which would fix it better
_MOST_UPDATES = 40  # before small errors add up


class Updater:
    """Every index is named afresh in each frame, which is quick. Only the places of the others are remembered."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._last: Survey | None = None
        self._unseen: Image | None = None  # what hands covered when it was all read
        self._updates = self._fitted_ends = 0

    def read(self, picture: Image, changed: Image | None, hidden: Image | None, moved: Floats | None) -> Spread:
        """`changed` and `hidden` are small masks of the picture, and `moved` leads to its pixels from the last one's.

        What was under a hand is remembered as it lay. Raises NoTableError as the reader does.
        """
        last, self._last = self._last, None
        if last and changed is not None and moved is not None and self._updates < _MOST_UPDATES:
            hidden = np.zeros_like(changed) if hidden is None else hidden
            if self._unseen is not None:
                changed, self._unseen = changed | (self._unseen & ~hidden), self._unseen & hidden
            with suppress(NoTableError):
                if updated := self._updated(in_new_frame(last, picture, moved), changed, hidden, picture.shape[1::-1]):
                    spread, self._last = self._reader.spread(picture, updated)
                    self._updates += 1
                    return spread
        self._unseen = hidden
        earlier = replace(last, to_frame=moved @ last.to_frame) if last and moved is not None else None
        spread, self._last = self._reader.spread(picture, self._reader.survey(picture, earlier))
        self._updates, self._fitted_ends = 0, _clear_ends(self._last)
        return spread

    def _updated(self, survey: Survey, changed: Image, hidden: Image, size: tuple[int, ...]) -> Survey | None:
        def shows(marks: Marks) -> Floats:
            return ~sampled(hidden, np.nan_to_num(project(survey.to_frame, marks.point) / size))

        boxes = _boxes(changed, np.linalg.inv(survey.to_frame), size)
        if not sum(map(_work, boxes)) < _MOST_AREA:
            return None
        for low, high in boxes:
            indices, ends = marks_within(self._reader.finder, survey, low - _CONTEXT, high + _CONTEXT)
            survey = replace(
                survey,
                indices=_renewed(survey.indices, indices, low, high, shows),
                ends=_renewed(survey.ends, ends[card_sized(ends)], low, high, shows),
            )
        return survey if _FEWEST_ENDS <= _clear_ends(survey) <= _MORE_ENDS * self._fitted_ends else None


def _clear_ends(survey: Survey) -> int:
    return int((survey.ends.score > 0.5).sum())


def _work(box: Floats) -> float:
    """The area that the finder must see for it."""
    return float((box[1] - box[0] + 2 * _CONTEXT).prod())


def _boxes(changed: Image, to_table: Floats, size: tuple[int, ...]) -> list[Floats]:
    """The low and high corners of what must be looked at again. Two are joined where that saves work."""
    count, patches = cv2.connectedComponents(changed.astype(np.uint8))
    boxes: list[Floats] = []
    for patch in range(1, count):
        cells = np.argwhere(patches == patch)[:, None, ::-1] + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
        points = project(to_table, cells.reshape(-1, 2) / changed.shape[::-1] * size)
        boxes.append(np.array([points.min(axis=0) - _AFFECTED, points.max(axis=0) + _AFFECTED]))

    joined: list[Floats] = []
    while boxes:
        box = boxes.pop()
        for number, other in enumerate(joined):
            both = np.array([np.minimum(box[0], other[0]), np.maximum(box[1], other[1])])
            if _work(both) < _work(box) + _work(other):
                del joined[number]
                boxes.append(both)
                break
        else:
            joined.append(box)
    return joined


def _renewed(old: Marks, new: Marks, low: Floats, high: Floats, shows: Callable[[Marks], Floats]) -> Marks:
    """A mark on the box's border is neither lost nor doubled."""
    new = new[((new.point > low - _SAME_MARK) & (new.point < high + _SAME_MARK)).all(axis=1) & shows(new)]
    again = (length(old.point[:, None] - new.point) < _SAME_MARK).any(axis=1)
    return old[~again & (((old.point < low) | (old.point > high)).any(axis=1) | ~shows(old))] + new

"""What covers the table: whatever moves, looks like a hand, or has just reached in from the picture's edge."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, similarity
from kabal.vision.tracking.skin import HandFinder
from kabal.vision.tracking.thumbnails import BURNT, CELL, carried, differs, grown, in_pixels, inner, joined, outermost

STILL = 0.18  # seconds without motion
BESIDE_A_HAND = 0.45  # seconds that a change must lie still while a hand is at the cards
RESTING = 2.0  # seconds
# Seconds until what reaches in is taken for the table: if it is unlike a hand, and if it is a little like one.
_UNLIKE, _IN_DOUBT = 1.2, 15.0
_TRUSTED = 4.0  # seconds for which looks alone make a hand of what has been there from the start, and never stirs
_PLAINLY, _SURELY, _PERHAPS = 0.95, 0.8, 0.2  # chances of a hand
_WHOLE_HAND = 40  # cells
_DEEP = 0.2  # of the picture's long side, further than knees come
_ALL_OVER = 0.35  # of the picture
_LONG_AGO = -1e9


class Cover:
    """Keeps a picture of the table without hands. All its thumbnails are steadied."""

    def __init__(self, finder: HandFinder, small: Image, time: float, cells: tuple[int, ...]) -> None:
        self._finder, self._small, self._time = finder, small, time
        self._known = self._older = small
        self._moved = np.full(cells, _LONG_AGO)
        self._familiar = np.full(cells, float(time))  # when each cell last looked like the known table
        self._unseen, self._start = np.ones(cells, bool), time  # where a hand may have been all along
        self.changed = self._foreign = np.zeros(cells, bool)
        self._has_older = np.zeros(cells, bool)
        self._was_bare = np.zeros(cells, bool)  # where the known table looks like no hand
        self._resting = np.zeros(cells, bool)  # hands whose arms were seen, and that have not stirred since
        self._seams = np.zeros(cells, bool)  # where the known picture joins parts that were seen in different light
        self._looks: Floats | None = None
        self._looked, self._is_new = time, True

    def moved_within(self, seconds: float) -> Floats:
        return np.asarray(self._time - self._moved < seconds)

    def last_moved(self, zone: Floats) -> float:
        return float(self._moved[zone].max(initial=self._start))

    def see(self, small: Image, time: float, motion: Floats, in_view: Floats) -> None:
        self._familiar[~self._foreign] = self._time = time
        self._small, self._moved[motion] = small, time
        self._resting &= ~joined(self._resting, motion, 3)
        if self._is_new:  # a camera's first frames are often discoloured
            self._known = self._older = small
        self.changed = differs(small, self._known, in_view)
        may_be_back = self._older is not self._known and self.changed.any()
        self._foreign = differs(small, self._older, self.changed) if may_be_back else self.changed
        self._foreign = self._foreign & ~self._seams

    def hidden(self, zone: Floats, in_view: Floats) -> Floats:
        """Motion outside the `zone` hides only its own cells."""
        moving, hands = self.moved_within(STILL), self._hands(zone)
        patches = grown(self._foreign | moving | hands)
        edge = grown(~in_view) | outermost(zone.shape)
        assert self._looks is not None
        patience = np.where(joined(grown(self._foreign), self._looks > _PERHAPS / 2, 4), _IN_DOUBT, _UNLIKE)
        arrived = self._foreign & (self._time - self._familiar < patience)
        reaching = joined(joined(grown(arrived), arrived & edge, 2), inner(zone.shape, _DEEP))
        if patches.mean() > _ALL_OVER and not hands.any():  # the light has changed, or the camera was bumped
            reaching[:] = False
        hidden = joined(patches, (moving & zone) | reaching | hands)
        # Where the whole arm can be made out, what has lain still beside it is the table.
        clear = joined(patches, joined(hands, ~inner(zone.shape))) & ~grown(hands | self.moved_within(BESIDE_A_HAND))
        return np.asarray((hidden & ~clear) | grown(moving))

    def _hands(self, zone: Floats) -> Floats:
        """Looks alone are not enough, or a hand printed on the cloth would hide a pile for good."""
        if self._looks is None or (self._moved[zone] > self._looked).any() or self._time - self._looked > RESTING:
            self._looks, self._looked = self._finder(self._small, zone.shape), self._time
            if (self._foreign & (self._looks < _PERHAPS)).mean() > _ALL_OVER / 3:
                self._looks = np.maximum(self._looks, self._finder(self._small, zone.shape, near=True) * self._foreign)
        hands = joined(self._looks > _PERHAPS, self._looks > _SURELY, 3)
        burnt = self._small[CELL // 2 :: CELL, CELL // 2 :: CELL].min(axis=2) > BURNT
        is_plain = joined(hands, (self._looks > _PLAINLY) & inner(zone.shape, _DEEP / 2) & ~burnt, _WHOLE_HAND)
        is_attached = joined(grown(hands | self._foreign, 2), ~inner(zone.shape)) | joined(hands, self._resting)
        self._resting = hands & is_attached & self._foreign  # a pale sleeve soon passes for the table
        hands &= is_plain | is_attached | joined(hands, self.moved_within(RESTING / 2))
        unstirred = self._time - self.last_moved(self._unseen & zone)
        is_deep = joined(hands & is_attached, inner(zone.shape, _DEEP), 3)
        from_the_start = self._unseen & ((is_deep & (unstirred < _TRUSTED)) | (is_plain & (unstirred < _IN_DOUBT)))
        patches = cv2.connectedComponents(hands.astype(np.uint8))[1].astype(int)
        new = np.bincount(patches.ravel(), (grown(self._foreign & zone) | from_the_start).ravel())
        is_new = (new >= 0.3 * np.bincount(patches.ravel()))[patches]
        # On a cloth of its own shade, an arm differs only where it lies on a card.
        has_come = joined(hands, (self._looks > _SURELY) & self._was_bare & zone, _WHOLE_HAND // 4)
        return np.asarray(hands & (is_new | (has_come & joined(hands, grown(self.changed, 2) & zone))))

    def accept(self, small: Image, hidden: Floats, matrix: Floats) -> None:
        """What shows is the table from now on, as in this thumbnail, to which `matrix` leads from the steadied ones."""
        # Only under a thing that reached in is the older picture worth keeping: it comes back when that leaves.
        rested = joined(self._foreign | hidden, outermost(hidden.shape), 3) & inner(hidden.shape)
        rested &= self._foreign & ~hidden
        self._has_older &= hidden | ~self.changed
        known = older = _patched(small, self._known, hidden, matrix)
        if (self._has_older | rested).any():
            older = _patched(_patched(known, self._older, self._has_older, matrix), self._known, rested, matrix)
        self._known, self._older, self._is_new = known, older, False
        self._has_older, hidden = carried(self._has_older | rested, matrix), carried(hidden, matrix)
        self._moved, self._familiar = carried(self._moved, matrix, _LONG_AGO), carried(self._familiar, matrix)
        under_hands = (carried(cells, matrix) & hidden for cells in (self._foreign, self._unseen, self._resting))
        self._foreign, self._unseen, self._resting = under_hands
        self._seams = (carried(self._seams, matrix) & hidden) | (grown(hidden) & grown(~hidden))
        if self._looks is not None:
            self._looks = carried(self._looks, matrix)
            self._was_bare = np.where(hidden, carried(self._was_bare, matrix), self._looks < _PERHAPS)


def _patched(picture: Image, earlier: Image, cells: Floats, matrix: Floats) -> Image:
    """With those cells of an earlier thumbnail, from which `matrix` leads to this one."""
    if not cells.any():
        return picture
    left, top, width, height = cv2.boundingRect(mask := in_pixels(carried(cells, matrix)).astype(np.uint8))
    patched, part = picture.copy(), np.s_[top : top + height, left : left + width]
    if width:
        matrix = similarity(1, 0, -left, -top) @ matrix
        warped = cv2.warpPerspective(earlier, matrix, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
        np.copyto(patched[part], warped, where=mask[part][..., None] > 0)
    return patched

"""A camera, a settler and a reader in one, without any pixels. It tells nothing that a picture would not."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Spread
from kabal.vision.tracking.settling import Glimpse
from training.chance import Chance
from training.games.arm import outline
from training.games.beats import Beat, flat, timed
from training.games.sightings import Errors, Eyesight, Sighting, naming
from training.scenes.shot import Shot

_CELLS = 64  # along a mask's long side
_SETTLING, _QUICKEST_REPEAT, _SLOWEST_REPEAT = 0.2, 0.1, 1.0  # seconds
_FEWEST_ENDS = 4  # in which a reader finds the table's plane
_AROUND = np.ones((3, 3), np.uint8)


class Sight(NamedTuple):
    spread: Spread | None
    time: float
    glimpse: Glimpse


class SimulatedCamera:
    """Only the aim and the deck of `shot` are used."""

    def __init__(self, chance: Chance, shot: Shot, errors: Errors) -> None:
        self._chance, self._errors, self._size, self._aspect = chance, errors, shot.camera.size, shot.deck.aspect
        self._aim = self._view = shot.view
        self._eyesight = Eyesight(chance.fork(), errors, shot.deck.aspect, shot.deck.four_indices)
        self._flickering = chance.fork()  # so that a watcher who looks more often meets the same table
        self._scale = _CELLS / max(self._size)
        self._shape = round(self._size[1] * self._scale), round(self._size[0] * self._scale)

    def sights(self, beats: Iterable[Beat], is_wanted: Callable[[], bool]) -> Iterator[Sight]:
        """One when the hands have left or come to rest, and more for as long as another `is_wanted`."""
        before: Beat | None = None
        for beat, _, still, end in timed(beats):
            if beat.bump:
                self._view = self._aim @ similarity(1, *beat.bump)
            if beat.bump or beat.relit:
                self._eyesight.blink()
            spread = self.spread(beat)
            hidden = self._mask([outline(beat.rest)]) if beat.rest else None
            quiet = Glimpse(hidden, 0.0, self._mask([]) if hidden is None else hidden)
            time, busy = still + _SETTLING, beat.dark or beat.busy or _QUICKEST_REPEAT * bool(beat.bump or beat.relit)
            if busy or not before:
                yield Sight(self._flickered(spread), time, Glimpse(hidden, busy, self._stirred(before, beat)))
            while is_wanted():
                time += min(max(_QUICKEST_REPEAT, (time - still) / 3), _SLOWEST_REPEAT)
                if time >= end:
                    break
                yield Sight(self._flickered(spread), time, quiet)
            before = beat

    def spread(self, beat: Beat) -> Spread | None:
        found = [sighting for pile in beat.piles for sighting in self._eyesight.see(pile, beat.rest)]
        if sum(1 + one.both_ends for one in found) < _FEWEST_ENDS:
            return None
        found.sort(key=lambda one: (one.chances is None, not one.face_up, -one.indices, -one.presence))
        places = np.array([one[:3] for one in found])
        to_plane = self._plane(places[:, :2])
        centres = project(to_plane, places[:, :2]) + self._chance.arrays().normal(0, 0.006, (len(found), 2))
        axes = np.stack([-np.sin(places[:, 2]), np.cos(places[:, 2])], axis=1) @ to_plane[:2, :2].T
        axes /= np.hypot(*axes.T)[:, None]
        cards = list(map(Sighting.found, found, centres, axes))
        return Spread(cards, self._view @ np.linalg.inv(to_plane), self._size)

    def _plane(self, centres: Floats) -> Floats:
        """A reader fits it afresh to each picture: amid the cards, with its y down the picture."""
        chance, middle = self._chance, np.sort(centres, axis=0)[len(centres) // 2]
        here, nearer = project(self._view, np.array([middle, middle + np.array([0, 1])]))
        across, down = nearer - here
        upside_down = math.atan2(down, abs(across)) + chance.gauss(0, 0.03) < 0
        fit = similarity(chance.gauss(1, 0.007), math.pi * upside_down + chance.gauss(0, 0.006))
        return np.asarray(fit @ np.diag([1, CARD_HEIGHT / self._aspect, 1]) @ similarity(1, 0, *-middle))

    def _flickered(self, spread: Spread | None) -> Spread | None:
        chance = self._flickering
        if spread is None or not chance.odds(self._errors.flicker):
            return spread
        cards = list(spread.cards)
        if faces := [n for n, card in enumerate(cards) if card.chances is not None]:
            number = chance.choice(faces)
            cards[number] = replace(cards[number], chances=naming(chance.randrange(52), 0.9999))
        return replace(spread, cards=cards)

    def _stirred(self, before: Beat | None, beat: Beat) -> Image | None:
        if beat.dark:
            return None
        if not before or beat.bump or beat.relit:
            return np.ones(self._shape, bool)
        arms = [outline(place) for place in (before.rest, *(point.place for point in beat.path), beat.rest) if place]
        swept = [np.concatenate(pair) for pair in pairwise(arms)] or arms
        was, now = ({id(pile): pile for pile in one.piles} for one in (before, beat))
        gone, come = (set(flat(tuple(a[key] for key in a.keys() - b.keys()))) for a, b in ((was, now), (now, was)))
        corners = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]) * (1, self._aspect)
        # Cards that lie on each other stir the same cells.
        changed = {(round(laid.x, 1), round(laid.y, 1)) for laid in gone ^ come}
        return self._mask([*swept, *(corners + place for place in changed)])

    def _mask(self, shapes: Sequence[Floats]) -> Image:
        """The cells that the shapes' hulls reach into."""
        fine = np.zeros((2 * self._shape[0], 2 * self._shape[1]), np.uint8)
        to_cells = similarity(2 * self._scale) @ self._view
        for shape in shapes:
            cv2.fillConvexPoly(fine, cv2.convexHull(project(to_cells, shape).astype(np.int32)), (1,))
        return np.asarray(cv2.dilate(fine, _AROUND)[::2, ::2] > 0)

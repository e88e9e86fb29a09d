"""Films a script, with hands."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity, unit
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.decks.materials import Materials
from training.games.arm import towards_shoulder
from training.games.beats import Beat, Lying, Point, flat, timed
from training.scenes.arms import Arm
from training.scenes.painter import paint
from training.scenes.shot import Shot

RATE = 10  # frames a second
_LONGEST_STILL = 20.0  # seconds of a pause that are filmed; the rest is cut
_SHUTTER = 0.01  # seconds
_REACH = 7.0  # card widths from which a hand comes


class Film:
    def __init__(self, chance: Chance, shot: Shot, materials: Materials | None = None, grain: bool = True) -> None:
        """With `materials`, the hands are photographed ones, and each reaches in from its own side."""
        self._chance, self._shot, self._aim = chance, shot, shot.view
        self._arms = [Arm(chance.fork(), materials or Materials(), shot.card_pixels) for _ in range(2)]
        self._shoulders = np.array([(chance.uniform(-14, 2), 14), (chance.uniform(6, 22), 14)]) if materials else None
        self._grain = grain and not shot.camera.plain
        self._side = 0  # which of the two arms is at work
        self._painted: tuple[Lying, Image] | None = None

    def frames(self, beats: Iterable[Beat]) -> Iterator[Frame]:
        """No frames come while the camera is out, so the time jumps."""
        before: Beat | None = None
        for beat, start, still, end in timed(beats):
            if beat.bump:
                self._shot.view = self._aim @ similarity(1, *beat.bump)
            if beat.bump or beat.relit:
                self._shot.light += beat.relit
                self._painted = None
            if self._shoulders is not None and not (before and before.rest):
                self._side = int(self._chance.odds(0.7))
            if before and not beat.dark:
                for time in _times(start, still):
                    yield Frame(self._moving(before, beat, (time - start + 0.5 / RATE) / beat.busy), time)
            picture = self._table(beat.piles)
            if beat.rest:
                picture = self._with_hand(picture.copy(), beat.rest)
            grainy = picture, self._grainy(picture) if self._grain else picture
            for number, time in enumerate(_times(still, min(end, still + _LONGEST_STILL))):
                yield Frame(grainy[number % 2], time)
            before = beat

    def _moving(self, before: Beat, beat: Beat, progress: float) -> Image:
        """The hand goes from waypoint to waypoint, and the table changes as it reaches each."""
        places = [place for place in (before.rest, *(point.place for point in beat.path), beat.rest) if place]
        first, last = (np.add(place, _REACH * self._back(place)) for place in (places[0], places[-1]))
        route = np.array([before.rest or first, *(point.place for point in beat.path), beat.rest or last])
        step = min(progress, 1) * (len(route) - 1)
        eased = step - np.sin(2 * np.pi * step) / (2 * np.pi)  # a hand slows down to take a card, or to lay one
        x, y = (float(np.interp(eased, range(len(route)), route[:, axis])) for axis in range(2))
        tables = [before.piles, *(point.piles for point in beat.path), beat.piles]
        leg = min(int(step), len(route) - 2)
        lying, ahead = ({laid.card for laid in flat(piles)} for piles in (tables[int(step)], tables[leg + 1]))
        (dx, dy), picture = (x, y) - route[leg + 1], self._table(tables[int(step)]).copy()
        if carried := (ahead - lying) & {laid.card for laid in flat(before.piles)}:
            cards = [replace(c, x=c.x + dx, y=c.y + dy) for c in flat(tables[leg + 1]) if c.card in carried]
            paint(picture, self._shot.deck, cards, self._shot.view)
        speed = np.diff(project(self._shot.view, route[leg : leg + 2]), axis=0)[0] * (len(route) - 1) / beat.busy
        return self._with_hand(picture, (x, y), np.clip(speed * (1 - np.cos(2 * np.pi * step)) * _SHUTTER, -40, 40))

    def _back(self, place: Point) -> Floats:
        return towards_shoulder(place) if self._shoulders is None else unit(self._shoulders[self._side] - place)

    def _table(self, piles: Lying) -> Image:
        if self._painted is None or self._painted[0] != piles:
            self._painted = piles, self._shot.picture(flat(piles))
        return self._painted[1]

    def _with_hand(self, picture: Image, place: Point, smear: Floats | None = None) -> Image:
        fingers, wrist = project(self._shot.view, place + np.outer((0, 2), self._back(place)))
        self._arms[self._side].draw(picture, fingers, _direction(wrist - fingers), smear)
        return picture

    def _grainy(self, picture: Image) -> Image:
        grain = self._chance.arrays().integers(0, 5, picture.shape, np.uint8)
        return cv2.addWeighted(picture, 1, grain, 1, -2)


def write_video(path: Path, frames: Iterable[Frame], size: tuple[int, int]) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, size)
    if not writer.isOpened():
        raise OSError(f"cannot write {path}")
    for frame in frames:
        writer.write(frame.picture)
    writer.release()


def _times(start: float, stop: float) -> Iterator[float]:
    return (number / RATE for number in range(math.ceil(start * RATE), math.ceil(stop * RATE)))


def _direction(vector: Floats) -> float:
    return float(np.arctan2(vector[1], vector[0]))

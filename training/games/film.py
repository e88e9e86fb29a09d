"""Films a scripted game, with hands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from kabal.vision.sources.frames import Frame
from training.chance import Chance
from training.games.script import Beat
from training.scenes.layout import Habits, Laid, Piles
from training.scenes.shot import Shot
from training.scenes.surfaces import add_hand

RATE = 10  # frames a second
_REACH = 3  # frames for a hand to come, and as many to go


class Film:
    def __init__(self, chance: Chance, shot: Shot, habits: Habits) -> None:
        self._chance, self._shot, self._habits = chance, shot, habits
        self._skin = chance.getrandbits(32)
        self.hands_left: list[float] = []  # the time at which the hands had left each beat's table

    def frames(self, beats: Iterable[Beat]) -> Iterator[Frame]:
        count = 0
        for picture in self._pictures(beats):
            if isinstance(picture, int):
                self.hands_left.append((count + picture) / RATE)
            else:
                yield Frame(picture, count / RATE)
                count += 1

    def _pictures(self, beats: Iterable[Beat]) -> Iterator[Image | int]:
        """A number marks a change to the table, and says in how many frames the hands will have left."""
        shot, chance = self._shot, self._chance
        cards: list[Laid] = []
        before = None
        for beat in beats:
            if beat.disturbed:
                shot.view = similarity(1, chance.gauss(0, 0.008), chance.gauss(0, 7), chance.gauss(0, 5)) @ shot.view
                shot.light += 1
            earlier, cards = cards, lay(self._habits, beat)
            after = shot.picture(cards)
            taken = [laid for laid in earlier if laid not in cards] or cards[-1:]
            put = [laid for laid in cards if laid not in earlier] or taken
            if before is None or beat.disturbed:
                yield 0
            else:
                if any(move.card is None for move in beat.moves):
                    stock = self._habits.lay(Piles([[]] * 7, [[]] * 4, [], 1))
                    yield from (self._reaching(before, top, away) for top in stock[-1:] for away in (0.5, 0))
                yield from (self._reaching(before, taken[-1], 1 - step / (_REACH - 1)) for step in range(_REACH))
                yield _REACH
                for step in range(1 if beat.hand_stays else _REACH):
                    yield self._reaching(after, put[-1], step / (_REACH - 1))
            still = after
            if beat.hand_stays:
                still = self._reaching(after, put[-1], 0.22)
            elif beat.resting_on is not None:
                still = self._reaching(after, Laid(0, beat.resting_on * self._habits.pitch, 0), 0.1)
            grainy = cycle([still, still if shot.camera.plain else self._grainy(still)])
            yield from (next(grainy) for _ in range(round(beat.seconds * RATE)))
            before = after

    def _reaching(self, picture: Image, card: Laid, away: float) -> Image:
        hand, elbow = project(
            self._shot.view, np.array([(card.x, card.y + 0.8 + 4 * away), (card.x + 0.3, card.y + 7)])
        )
        picture = picture.copy()
        add_hand(Chance(self._skin), picture, hand[0], hand[1], self._shot.card_pixels, _direction(elbow - hand))
        return picture

    def _grainy(self, picture: Image) -> Image:
        grain = self._chance.arrays().integers(0, 5, picture.shape, np.uint8)
        return cv2.addWeighted(picture, 1, grain, 1, -2)


def lay(habits: Habits, beat: Beat) -> list[Laid]:
    columns = [column[-1:] if n in beat.squared else column for n, column in enumerate(beat.piles.columns)]
    return habits.lay(replace(beat.piles, columns=columns))


def extent(habits: Habits, beats: Sequence[Beat]) -> list[Laid]:
    """Cards enough to aim a camera at the whole game."""
    return [laid for beat in beats for laid in lay(habits, beat)]


def write_video(path: Path, frames: Iterable[Frame], size: tuple[int, int]) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), RATE, size)
    if not writer.isOpened():
        raise OSError(f"cannot write {path}")
    for frame in frames:
        writer.write(frame.picture)
    writer.release()


def _direction(vector: Floats) -> float:
    return float(np.arctan2(vector[1], vector[0]))

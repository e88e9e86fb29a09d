"""What is poor about the view of a table whose piles have their roles from the map."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from kabal.vision.arrays import Floats, inside
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.layouts.sides import downward
from kabal.vision.observation import COLUMN, Face, Flaw, as_point


def with_its_view(reading: AnyReading, spread: Spread, to_frame: Floats) -> AnyReading:
    lasts = [pile.faces[-1] for role, pile in reading.piles.items() if role.kind == COLUMN and pile.faces]
    ends = np.array([np.mean(face.corners, axis=0) for face in lasts]).reshape(-1, 2)
    flaws = [*(spread.find_flaws() if reading.doubts else ()), *[Flaw.CUT_OFF] * (not inside(ends, spread.size).all())]
    flaws = jokers(reading.faces) + flaws
    return replace(reading, sure=not reading.doubts, flaws=tuple(flaws), towards_player=as_point(downward(to_frame)))


def jokers(faces: Iterable[Face]) -> list[Flaw]:
    return [Flaw.JOKER] * any(face.is_joker for face in faces)

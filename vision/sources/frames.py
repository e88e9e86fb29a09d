"""What a source gives."""

from enum import StrEnum, auto
from typing import NamedTuple

from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError

FRAME_GAP = 0.09  # seconds; closer frames tell nothing new about cards


class Frame(NamedTuple):
    picture: Image
    time: float  # seconds into the source, or a photo's number from 1


class Signal(StrEnum):
    LOST = auto()
    BACK = auto()


Notice = Signal | SourceError  # what befell a source that carries on

"""Reads a table from a picture."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from kabal import models
from kabal.rules import STANDARD, Rules
from kabal.vision.arrange import arrange
from kabal.vision.arrays import Image, project
from kabal.vision.cards import Lying, group
from kabal.vision.namer import name
from kabal.vision.networks import Network
from kabal.vision.reading import Reading
from kabal.vision.report import report
from kabal.vision.survey import survey


class Reader:
    def __init__(self, folder: Path = models.FOLDER) -> None:
        self._finder, self._namer = Network("finder", folder), Network("namer", folder)

    def read(
        self, picture: Image, rules: Rules = STANDARD, previous: Reading | None = None, hidden: Image | None = None
    ) -> Reading:
        surveyed, names = name(self._namer, survey(self._finder, picture))
        cards = group(surveyed.indices, names, surveyed.ends)
        size = picture.shape[1], picture.shape[0]
        arranged = arrange(cards, surveyed.to_frame, size, previous)
        return report(arranged, size, rules)

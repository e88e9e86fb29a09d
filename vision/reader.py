"""Reads a table from a picture."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from kabal import models
from kabal.rules.klondike import STANDARD, Rules
from kabal.vision.arrays import Floats, Image, project
from kabal.vision.cards.body import with_body_pips
from kabal.vision.cards.grouping import FoundCard, group
from kabal.vision.cards.learning import LearnedDeck
from kabal.vision.cards.namer import Names, name
from kabal.vision.cards.networks import Network
from kabal.vision.cards.quality import flaws_of
from kabal.vision.cards.survey import Survey, survey
from kabal.vision.layouts.klondike.arrange import arrange
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import report


class Reader:
    """Holds the networks, which take a moment to load."""

    def __init__(self, deck: LearnedDeck | None = None, folder: Path = models.FOLDER) -> None:
        self._finder, self._namer = Network("finder", folder), Network("namer", folder)
        self._taught = deck.prepare(self._namer) if deck else None

    def read(
        self, picture: Image, rules: Rules = STANDARD, previous: Reading | None = None, hidden: Image | None = None
    ) -> Reading:
        """`previous` is a reading by the same camera, unmoved, and `hidden` a mask of where hands are."""
        surveyed, names, cards = self.cards(picture)
        size = picture.shape[1], picture.shape[0]
        if hidden is not None:
            cards = [card for card in cards if not _is_hidden(card, surveyed.to_frame, size, hidden)]
        reading = report(arrange(cards, surveyed.to_frame, size, previous), size, rules)
        if not reading.sure:
            reading = replace(reading, flaws=(*flaws_of(picture, surveyed, names), *reading.flaws))
        return reading if hidden is None else replace(reading, partial=True, sure=False)

    def indices(self, picture: Image) -> tuple[Survey, Names]:
        surveyed, names = name(self._namer, survey(self._finder, picture))
        return surveyed, self._taught.adapt(names) if self._taught else names

    def cards(self, picture: Image) -> tuple[Survey, Names, list[FoundCard]]:
        """Every card in a picture, whatever game they make."""
        surveyed, names = self.indices(picture)
        cards = group(surveyed.indices, names, surveyed.ends)
        return surveyed, names, with_body_pips(self._namer, surveyed, names, cards)


def _is_hidden(card: FoundCard, to_frame: Floats, size: tuple[int, int], hidden: Image) -> bool:
    points = project(to_frame, np.array([card.centre, card.centre - 0.6 * card.axis]))
    x, y = np.clip(points / size, 0, 0.999).T * np.array(hidden.shape[::-1])[:, None]
    return bool(hidden[y.astype(int), x.astype(int)].any())

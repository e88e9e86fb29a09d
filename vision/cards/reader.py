"""Finds and names every card in a picture, whatever game they make."""

from functools import partial
from pathlib import Path

from kabal import models
from kabal.vision.arrays import Image
from kabal.vision.cards.body import with_body_pips
from kabal.vision.cards.grouping import group
from kabal.vision.cards.learning import LearnedDeck
from kabal.vision.cards.namer import Names, name
from kabal.vision.cards.networks import Network
from kabal.vision.cards.quality import flaws_of, glare_spots
from kabal.vision.cards.spread import Spread
from kabal.vision.cards.survey import Survey, survey


class Reader:
    """Holds the networks, which take a moment to load."""

    def __init__(self, deck: LearnedDeck | None = None, folder: Path = models.FOLDER) -> None:
        self.finder, self._namer = Network("finder", folder), Network("namer", folder)
        self._taught = deck.prepare(self._namer) if deck else None

    def read(self, picture: Image) -> Spread:
        """Raises NoTableError where there are too few cards to tell the table's plane."""
        return self.spread(picture, self.survey(picture))[0]

    def survey(self, picture: Image, earlier: Survey | None = None) -> Survey:
        return survey(self.finder, picture, earlier)

    def spread(self, picture: Image, surveyed: Survey) -> tuple[Spread, Survey]:
        """Names what a survey found. The survey comes back the right way round, if it was mirrored."""
        surveyed, names = self._named(surveyed)
        cards = with_body_pips(self._namer, surveyed, names, group(surveyed.indices, names, surveyed.ends))
        size = picture.shape[1], picture.shape[0]
        flaws, glare = partial(flaws_of, picture, surveyed, names), partial(glare_spots, surveyed, names, cards)
        return Spread(cards, surveyed.to_frame, size, flaws, glare), surveyed

    def indices(self, picture: Image) -> tuple[Survey, Names]:
        return self._named(self.survey(picture))

    def _named(self, surveyed: Survey) -> tuple[Survey, Names]:
        surveyed, names = name(self._namer, surveyed)
        return surveyed, self._taught.adapt(names) if self._taught else names

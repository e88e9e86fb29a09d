"""Finds and names every card in a picture, whatever game they make."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from kabal import models
from kabal.vision.arrays import Image
from kabal.vision.cards.backs import beneath
from kabal.vision.cards.careful import flipping, shifting
from kabal.vision.cards.grouping import group
from kabal.vision.cards.learning import LearnedDeck
from kabal.vision.cards.namer import Names, name, name_both_ways, with_slants
from kabal.vision.cards.networks import Answering, Network
from kabal.vision.cards.pips import with_large_pips
from kabal.vision.cards.quality import flaws_of, glare_spots
from kabal.vision.cards.rows import with_rows_in_line
from kabal.vision.cards.spread import Spread
from kabal.vision.cards.survey import Survey, crosswise, survey
from kabal.vision.errors import NoTableError

_MOSTLY = 0.5
_CLEARLY = 0.03  # an A or an 8 fits a taught deck about as well either way round


class Reader:
    """Holds the networks, which take a moment to load."""

    def __init__(self, deck: LearnedDeck | None = None, folder: Path = models.FOLDER) -> None:
        self.finder, self._namer = Network("finder", folder), Network("namer", folder)
        self._pips, self._backs = Network("pips", folder), Network("backs", folder)
        self._taught = deck.prepare(self._namer) if deck else None

    def read(self, picture: Image) -> Spread:
        """Raises NoTableError where there are too few cards to tell the table's plane."""
        return self.cards(picture, *self.indices(picture))

    def survey(self, picture: Image, earlier: Survey | None = None) -> Survey:
        return survey(self.finder, picture, earlier)

    def spread(self, picture: Image, surveyed: Survey) -> tuple[Spread, Survey]:
        """Names what a survey found. The survey comes back the right way round, if it was mirrored."""
        surveyed, names = self._named(self._namer, surveyed)
        return self.cards(picture, surveyed, names, in_a_film=True), surveyed

    def indices(self, picture: Image) -> tuple[Survey, Names]:
        """Where few can be named, the cards may lie across the way that they seemed to."""
        finder, namer = partial(flipping, self.finder), partial(shifting, self._namer)
        surveyed = survey(finder, picture)
        tries = [self._named(namer, surveyed)]
        if tries[0][1].legible < _MOSTLY * (surveyed.indices.score > 0.5).sum():
            with suppress(NoTableError):
                tries.append(self._named(namer, crosswise(finder, surveyed, picture)))
        surveyed, names = max(tries, key=lambda one: one[1].legible)
        slanted = with_slants(self._namer, surveyed, names)
        return (surveyed, names) if slanted is surveyed else self._named(namer, slanted)

    def cards(self, picture: Image, surveyed: Survey, names: Names, in_a_film: bool = False) -> Spread:
        """A film waits for a frame whose ranks are legible. Large pips would make a blurred one seem so."""
        cards = group(with_rows_in_line(surveyed.indices, names, surveyed.ends), names, surveyed.ends)
        cards = with_large_pips(self._pips, surveyed, cards, ranks_too=not in_a_film)
        size = picture.shape[1], picture.shape[0]
        flaws, glare = cache(partial(flaws_of, picture, surveyed, names)), partial(glare_spots, surveyed, names, cards)
        return Spread(cards, surveyed.to_frame, size, flaws, glare, partial(beneath, self._backs, surveyed))

    def _named(self, namer: Answering, surveyed: Survey) -> tuple[Survey, Names]:
        if not (taught := self._taught):
            return name(namer, surveyed)
        # Odd letters mislead the namer: a P is a mirrored 9.
        (surveyed, names), (mirrored, others) = name_both_ways(namer, surveyed)
        if taught.fit(others) > max(taught.fit(names) + _CLEARLY, 0):
            surveyed, names = mirrored, others
        return surveyed, taught.adapt(names)

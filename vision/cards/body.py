"""A second opinion on the suit of an ace, a two or a three, whose large pips lie outside the namer's crop."""

from dataclasses import replace

import cv2
import numpy as np

from kabal.rules import DECK
from kabal.vision.arrays import Image
from kabal.vision.cards import tensors
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.namer import Names
from kabal.vision.cards.networks import Network
from kabal.vision.cards.survey import Survey

_PIXELS = 64  # to a card's width
_STRIP = (40, 80)  # down the card's middle
_PIP = (10, 12)  # its size in a crop
_TRUST, _MOST_WEIGHT = 0.9, 8.0  # of the namer's lead, and in nats
_ORNATE = 3.0  # nats for spades: a black ace that is not plainly a club is the one with an ornament
_SETTLED = 1 - 1e-6
_RED, _BLACK = (1, 2), (0, 3)  # places among the suits


def with_body_pips(namer: Network, survey: Survey, names: Names, cards: list[FoundCard]) -> list[FoundCard]:
    return [
        _reconsidered(namer, survey, names, card) if card.both_ends and card.shown > 0.7 else card for card in cards
    ]


def _reconsidered(namer: Network, survey: Survey, names: Names, card: FoundCard) -> FoundCard:
    """Sets the large pip in the small one's place, and asks the namer again."""
    if card.chances is None or (named := DECK[card.chances.argmax()]).rank > 3 or card.chances.max() > _SETTLED:
        return card
    (first, second), lead = _RED if named.is_red else _BLACK, 0.0
    if crops := [_composite(names.crops[card.indices[0]], pip) for pip in _pips(survey, card)]:
        suits = namer(tensors.namer_input(np.array(crops)))[0][:, tensors.SUITS]
        votes = suits[:, first] - suits[:, second]
        # An ace may lie either way up. Upside down, a heart looks less like a heart, but no more like a diamond.
        lead = votes.max() if named.is_red and named.rank == 1 else votes.mean()
    lead += _ORNATE * (named.rank == 1 and not named.is_red)
    odds = np.exp(np.clip(_TRUST * lead, -_MOST_WEIGHT, _MOST_WEIGHT) * np.array([[0.5], [-0.5]]))
    chances = card.chances.reshape(4, 13).copy()
    weighed = chances[[first, second]] * odds
    chances[[first, second]] = weighed * chances[[first, second]].sum() / weighed.sum()
    return replace(card, chances=chances.ravel())


def _pips(survey: Survey, card: FoundCard) -> list[Image]:
    """The outermost pip at each end, upright."""
    matrix = tensors.placing(np.divide(_STRIP, 2), card.centre, card.axis / _PIXELS)
    strip = tensors.cut(survey.picture, survey.to_picture @ matrix, _STRIP)
    darkest = cv2.GaussianBlur(strip.min(axis=2), (3, 3), 0)
    paper, ink = np.percentile(darkest, (70, 1))
    blobs = cv2.connectedComponentsWithStats((darkest < (paper + ink) / 2).astype(np.uint8))[2][1:]
    left, top, wide, high, area = blobs.T
    solid = (area > 0.4 * wide * high) & (wide > 6) & (high > 0.8 * wide) & (high < 1.9 * wide)
    central = (abs(left + wide / 2 - _STRIP[0] / 2) < 7) & (left > 0) & (top > 0) & (top + high < _STRIP[1])
    found = sorted(blobs[solid & central].tolist(), key=lambda blob: blob[1])
    assert card.likeliest is not None
    if len(found) != card.likeliest % 13 + 1:
        return []
    first, last = (strip[y - 1 : y + high + 1, x - 1 : x + wide + 1] for x, y, wide, high, _ in (found[0], found[-1]))
    return [first, last[::-1, ::-1]]


def _composite(crop: Image, pip: Image) -> Image:
    x, y = round(tensors.CROP_RANK[0]), round(tensors.CROP_RANK[1] + tensors.CROP_DROP)
    wide, high = _PIP
    paper = np.percentile(crop[4:32, 18:30], 85, axis=(0, 1))
    composite = crop.copy()
    composite[y - 6 :, x - 8 :] = composite[:, x + 9 :] = composite[:, : x - 8] = paper
    small = cv2.resize(pip, (wide + 2, high + 2), interpolation=cv2.INTER_AREA)
    toned = small * paper / (np.percentile(pip, 90, axis=(0, 1)) + 1)
    composite[y - 6 : y + high - 4, x - 6 : x + wide - 4] = np.minimum(toned, paper)
    return composite

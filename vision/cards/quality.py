"""Says what is poor about a view, from how its indices look."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.namer import Names, has_no_colour
from kabal.vision.cards.survey import Survey
from kabal.vision.observation import SURE, Flaw, Point

_FEWEST_PIXELS = 8.0  # from a rank to its pip
_DARKEST_PAPER = 87
_LEAST_SHARPNESS = 0.21  # the steepest edge in a crop, as a share of its contrast for each pixel
_SOFTEST_EDGE, _USUAL_SIDE = 0.08, 1280  # the same in a whole picture of so many pixels
_WASHED_OUT = 0.55  # of the usual contrast


def _is_dark(picture: Image) -> bool:
    return bool(np.percentile(picture[::8, ::8, 1], 98.5) < _DARKEST_PAPER)


def _has_no_edge(picture: Image) -> bool:
    """However far away they are, cards in focus have sharp edges."""
    scale = min(_USUAL_SIDE / max(picture.shape), 1)
    grey = cv2.resize(picture[..., 1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    slopes = abs(cv2.Sobel(cv2.GaussianBlur(grey, (3, 3), 0), -1, 0, 1, scale=1 / 8))
    return bool(np.percentile(slopes, 99.95) < _SOFTEST_EDGE * np.ptp(np.percentile(grey[::4, ::4], (0.2, 99.8))))


def flaws_of(picture: Image, survey: Survey, names: Names) -> list[Flaw]:
    clear = survey.indices.score > 0.5
    if not clear.any():
        return [Flaw.BLURRED if _has_no_edge(picture) else Flaw.FAR]
    index, ink, paper = _inked(names, clear)
    slopes = np.array([np.percentile(abs(cv2.Sobel(crop, -1, 0, 1, scale=1 / 8)), 95) for crop in index])
    far = np.percentile(length(survey.indices[clear].through(survey.to_frame).first), 20) < _FEWEST_PIXELS
    is_soft = _has_no_edge(picture) if far else np.median(slopes / (paper - ink + 1)) < _LEAST_SHARPNESS
    found = {
        Flaw.FAR: far and not is_soft,
        Flaw.DARK: _is_dark(picture),
        Flaw.GREY: has_no_colour(names.crops),
        Flaw.BLURRED: is_soft,
        Flaw.GLARE: _washed_out(ink, paper).any(),
    }
    return [flaw for flaw, present in found.items() if present]


def glare_spots(survey: Survey, names: Names, cards: list[FoundCard]) -> list[Point]:
    """The middles of the cards that are in doubt because glare washes them out, in the picture's pixels."""
    doubtful = [card for card in cards if card.is_there and card.indices and card.clarity < SURE]
    if not doubtful:
        return []
    _, ink, paper = _inked(names, np.ones(len(survey.indices), bool))
    washed = _washed_out(ink, paper) & (paper > 235)
    middles = [project(survey.to_frame, card.centre) for card in doubtful if washed[list(card.indices)].all()]
    return [(float(x), float(y)) for x, y in middles]


def _inked(names: Names, chosen: Floats) -> tuple[Floats, Floats, Floats]:
    """Those indices, and the levels of their ink and their paper."""
    index = names.crops[chosen, 4:32, 17:31, 1].astype(np.float32)
    ink, paper = np.percentile(index, (4, 90), axis=(1, 2))
    return index, ink, paper


def _washed_out(ink: Floats, paper: Floats) -> Floats:
    contrast = (paper - ink) / (paper + 1)
    return np.asarray((contrast < _WASHED_OUT * np.percentile(contrast, 30)) & (paper >= np.median(paper)))

"""What hands cover and have touched, on the table's plane."""

from collections.abc import Sequence

import numpy as np

from kabal.vision.arrays import Floats, Image, project
from kabal.vision.cards.spread import Spread
from kabal.vision.observation import Attention
from kabal.vision.tracking.settling import Glimpse

_ALONG = np.linspace(0, 1, 7)[:, None, None]
_ACROSS = np.array([(-0.28, 0.0), (0.0, 0.0), (0.28, 0.0)])
_NEIGHBOURS = np.array([(-1.2, 0.0), (0.0, 0.0), (1.2, 0.0)])
_BEYOND = np.array([0.0, 0.55])  # from a card's centre to near its end


def attention(piles: Sequence[Floats], glimpse: Glimpse, to_frame: Floats, size: tuple[int, int]) -> list[Attention]:
    """Each pile is given by the centres of its first and its last card."""
    first, last = np.array(piles).reshape(-1, 2, 1, 1, 2).transpose(1, 0, 2, 3, 4)
    points = first - _BEYOND + _ALONG * (last - first + 2 * _BEYOND) + _ACROSS
    shares = np.nan_to_num(project(to_frame, points) / size)
    # A pile that has left the picture is as good as hidden.
    hidden = np.asarray(((shares < 0) | (shares >= 1)).any(axis=-1)).all(axis=(1, 2))
    if glimpse.hidden is not None:
        hidden |= _sampled(glimpse.hidden, shares)[:, :, 1].any(axis=1)
    touch = np.ones(len(points)) if glimpse.stirred is None else _sampled(glimpse.stirred, shares).mean(axis=(1, 2))
    return [Attention(bool(covered), float(share)) for covered, share in zip(np.ravel(hidden), touch, strict=True)]


def is_at_the_cards(glimpse: Glimpse, spread: Spread) -> bool:
    """Whether a hand is on them or just beside, where it may hide more, and not merely in the picture."""
    if glimpse.hidden is None:
        return False
    centres = np.array([card.centre for card in spread.cards if card.is_there]).reshape(-1, 1, 2)
    shares = np.nan_to_num(project(spread.to_frame, centres + _NEIGHBOURS) / spread.size)
    return bool(_sampled(glimpse.hidden, shares).any())


def _sampled(mask: Image, shares: Floats) -> Floats:
    cells = (np.clip(shares, 0, 0.999) * mask.shape[::-1]).astype(int)
    return np.asarray(mask[cells[..., 1], cells[..., 0]])

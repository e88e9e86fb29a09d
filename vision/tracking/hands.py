"""What hands cover and have touched, on the table's plane."""

from collections.abc import Sequence

import numpy as np

from kabal.vision.arrays import Floats, project, sampled
from kabal.vision.cards.spread import Spread
from kabal.vision.observation import Attention
from kabal.vision.tracking.map import TableMap
from kabal.vision.tracking.settling import Glimpse
from kabal.vision.tracking.thumbnails import inner, joined

_ALONG = np.linspace(0, 1, 7)[:, None, None]
_ACROSS = np.array([(-0.28, 0.0), (0.0, 0.0), (0.28, 0.0)])
_NEIGHBOURS = np.array([(-1.2, 0.0), (0.0, 0.0), (1.2, 0.0)])
_AN_ARM = 0.6  # the most of the picture that it stirs
_PAST_THE_CARDS = 2.5  # card widths, which no fingers reach
_BEYOND = np.array([0.0, 0.55])  # from a card's centre to near its end


def attention(piles: Sequence[Floats], glimpse: Glimpse, to_frame: Floats, size: tuple[int, int]) -> list[Attention]:
    """Each pile is given by the centres of its first and its last card."""
    first, last = np.array(piles).reshape(-1, 2, 1, 1, 2).transpose(1, 0, 2, 3, 4)
    points = first - _BEYOND + _ALONG * (last - first + 2 * _BEYOND) + _ACROSS
    shares = np.nan_to_num(project(to_frame, points) / size)
    # A pile that has left the picture is as good as hidden.
    hidden = np.asarray(((shares < 0) | (shares >= 1)).any(axis=-1)).all(axis=(1, 2))
    if glimpse.hidden is not None:
        hidden |= sampled(glimpse.hidden, shares)[:, :, 1].any(axis=1)
    touch = np.ones(len(points)) if glimpse.stirred is None else sampled(glimpse.stirred, shares).mean(axis=(1, 2))
    return [Attention(bool(covered), float(share)) for covered, share in zip(np.ravel(hidden), touch, strict=True)]


def is_at_the_cards(glimpse: Glimpse, spread: Spread) -> bool:
    """Whether a hand is on them or just beside, where it may hide more, and not merely in the picture."""
    if glimpse.hidden is None:
        return False
    # A white cuff may pass for a card, but never for one with a name.
    cards = (card for card in spread.cards if card.is_there and (card.indices or not card.face_up))
    centres = np.array([card.centre for card in cards]).reshape(-1, 1, 2)
    shares = np.nan_to_num(project(spread.to_frame, centres + _NEIGHBOURS) / spread.size)
    return bool(sampled(joined(glimpse.hidden, inner(glimpse.hidden.shape)), shares).any())


def reaching_side(glimpse: Glimpse, table_map: TableMap, size: tuple[int, int]) -> int:
    """1 where an arm reached in from the side of the map's player, -1 from across the table, and 0 if unclear."""
    if glimpse.stirred is None or glimpse.stirred.mean() > _AN_ARM:
        return 0
    cells = (np.argwhere(glimpse.stirred)[:, ::-1] + 0.5) / glimpse.stirred.shape[::-1] * size
    along = project(np.linalg.inv(table_map.to_frame), cells)[:, 1]
    heads = [site.head[1] for site in table_map.sites.values()]
    return int((along > max(heads) + _PAST_THE_CARDS).any()) - int((along < min(heads) - _PAST_THE_CARDS).any())

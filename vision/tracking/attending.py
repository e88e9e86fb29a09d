"""Squares a reading with what the film has shown, and tells the settler where the cards are."""

from dataclasses import replace

import numpy as np

from kabal.vision.arrays import project
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.spread import Spread
from kabal.vision.tracking.glare import burnt_out
from kabal.vision.tracking.settling import Glimpse, Settler
from kabal.vision.tracking.thumbnails import RIM

_SAME_PILE = (0.6, 3.0)  # card widths, sideways and lengthways


def attended(settler: Settler, spread: Spread, glimpse: Glimpse) -> tuple[Spread, Glimpse]:
    """What glare has burnt out counts as hidden."""
    spread = replace(spread, cards=_without_clothes(spread))
    burnt = burnt_out(settler.thumbnail, spread, settler.piles)
    corners = np.array([card.corners for card in spread.cards if card.is_there]).reshape(-1, 4, 2)
    settler.attend(project(spread.to_frame, corners) / spread.size if len(corners) else None, burnt)
    if not burnt.any():
        return spread, glimpse
    x, y = (np.median(np.argwhere(burnt), axis=0)[::-1] + 0.5) / burnt.shape[::-1] * spread.size
    hidden = burnt if glimpse.hidden is None else burnt | glimpse.hidden
    return replace(spread, find_glare=lambda: [(x, y)]), glimpse._replace(hidden=hidden)


def _without_clothes(spread: Spread) -> list[FoundCard]:
    """A checked shirt at the picture's edge looks like the ends of backs, but never like a whole card."""
    is_firm = np.array([bool(card.indices) or card.both_ends for card in spread.cards], bool)
    centres = np.array([card.centre for card in spread.cards]).reshape(-1, 2)
    pixels, rim = project(spread.to_frame, centres), RIM * max(spread.size)
    is_inside = ((pixels > rim) & (pixels < np.subtract(spread.size, rim))).all(axis=1)
    is_in_a_pile = (abs(centres[:, None] - centres[is_firm]) < _SAME_PILE).all(axis=2).any(axis=1)
    return [card for card, kept in zip(spread.cards, is_inside | is_in_a_pile, strict=True) if kept]

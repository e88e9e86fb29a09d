"""Puts the map on a new picture. While the camera stands still its pixels do; after a bump, the known cards do."""

import numpy as np

from kabal.vision.arrays import HALF_TURN, Floats, length, project
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.spread import Spread
from kabal.vision.tracking.map import TableMap

_UNMOVED, _NUDGED = 0.2, 0.55  # card widths
_AGREEING = (0.9, 0.5, 0.4)  # the same, in each round of fitting: two pictures' planes differ a little
_MOST_PLAYED_ALIKE = 4  # cards
_STIFFNESS = 2.0  # against stretching the map to fit a few cards


def align(table_map: TableMap, spread: Spread) -> tuple[TableMap, list[FoundCard]]:
    """The map and the cards on one plane, with the player's side down."""
    matrix = np.linalg.inv(spread.to_frame) @ table_map.to_frame
    was, now = _landmarks(table_map, spread.cards)
    unmoved = now[length(project(matrix, was) - now) < _UNMOVED]
    # Cards that are still in place across the table show that the others were slid, and the camera was not moved.
    if len(unmoved) < 0.6 * len(now) and (len(unmoved) < 2 or np.ptp(unmoved[:, 0]) < 1):
        fitted, agreeing = _fit(was, now)
        # A few cards that were all played the same way, as in a finish, look like a bump too.
        in_place = 2 * _piles_in_place(table_map, matrix, spread.cards, _UNMOVED / 2) - 1
        is_far = length(project(fitted, was) - project(matrix, was)).mean() > 1
        near = _piles_in_place(table_map, matrix, spread.cards, _NUDGED) - 1 if is_far else 0
        is_turned = fitted[1, 1] * matrix[1, 1] < 0  # as it seems to be when two cards change places
        alike = _MOST_PLAYED_ALIKE if is_turned else min(max(in_place, near), _MOST_PLAYED_ALIKE)
        if agreeing > max(len(unmoved), alike) and agreeing >= max(2, 0.4 * len(now)):
            matrix = fitted
    far, near = project(matrix, table_map.upright)
    # Where all lay squared at first, the player's side was a guess, which the first run settles.
    leaning = _fan_direction(spread.cards) if table_map.fan_step is None else 0
    if (leaning or near[1] - far[1]) >= 0:
        return table_map.through(matrix, spread.to_frame), spread.cards
    return table_map.through(HALF_TURN @ matrix, spread.to_frame @ HALF_TURN), [card.turned() for card in spread.cards]


def fanned_side(table_map: TableMap, spread: Spread) -> float:
    """Above zero where runs are fanned towards the map's player, and below where away."""
    far, near = project(np.linalg.inv(spread.to_frame) @ table_map.to_frame, table_map.upright)
    return float((near - far)[1] * _fan_direction(spread.cards))


def _piles_in_place(table_map: TableMap, matrix: Floats, cards: list[FoundCard], reach: float) -> int:
    """How many piles have a card where their first one lay, whatever its name."""
    heads = np.array([site.head for site in table_map.sites.values() if not site.is_empty]).reshape(-1, 1, 2)
    centres = np.array([card.centre for card in cards if card.is_there]).reshape(-1, 2)
    return int((length(project(matrix, heads) - centres) < reach).any(axis=1).sum())


def _fan_direction(cards: list[FoundCard]) -> float:
    """Above zero where whole cards lie further along y than those that they cover."""
    faces = [card for card in cards if card.chances is not None and card.presence > 0.9]
    steps = (
        top.centre - card.centre
        for card in faces
        if card.shown < 0.55
        for top in faces
        if top.both_ends and top.shown > 0.8
    )
    return float(sum(np.sign(along) for across, along in steps if abs(across) < 0.12 and 0.25 < abs(along) < 0.65))


def _landmarks(table_map: TableMap, cards: list[FoundCard]) -> tuple[Floats, Floats]:
    """Every pairing of a card on the map with one of that name in the picture."""
    found: dict[int | None, list[Floats]] = {}
    for card in cards:
        if card.presence > 0.8 and card.chances is not None:
            found.setdefault(card.likeliest, []).append(card.centre)
    pairs = [
        (spot, centre)
        for site in table_map.sites.values()
        for name, spot in zip(site.names, site.spots[2:], strict=True)
        for centre in found.get(name, ())
    ]
    was, now = np.array(pairs).reshape(-1, 2, 2).transpose(1, 0, 2)
    return was, now


def _fit(was: Floats, now: Floats) -> tuple[Floats, int]:
    """The shift, with or without a half turn, that most pairs agree on, stretched to fit them; and how many do."""
    best, most = np.eye(3), 0
    for sign in (1, -1):
        shifts = now - sign * was
        agree = length(shifts[:, None] - shifts) < _AGREEING[0]
        chosen = agree[agree.sum(axis=1).argmax()]
        for reach in _AGREEING:
            if not chosen.any():
                break
            old, new = was[chosen] - was[chosen].mean(axis=0), now[chosen] - now[chosen].mean(axis=0)
            stiff = _STIFFNESS * np.eye(2)
            stretch = np.linalg.solve(old.T @ old + stiff, old.T @ new + sign * stiff).T
            shift = now[chosen].mean(axis=0) - stretch @ was[chosen].mean(axis=0)
            matrix = np.vstack([np.column_stack([stretch, shift]), (0, 0, 1)])
            chosen = length(project(matrix, was) - now) < reach
        if chosen.sum() > most and not _is_one_run(was[chosen]):
            best, most = matrix, int(chosen.sum())
    return best, most


def _is_one_run(spots: Floats) -> bool:
    """A long one that is played to another column may be most of the cards in view."""
    return len(spots) > _MOST_PLAYED_ALIKE and bool(np.ptp(spots[:, 0]) < _NUDGED)

"""Puts right where the cards of a sideways fan lie. An index there has a card's edge on either side of it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kabal.vision.arrays import Floats, cross, groups_of, length, softmax, unit
from kabal.vision.cards.finder import Marks
from kabal.vision.cards.namer import Names

_TO_THE_MIDDLE = 0.39  # card widths across, from an index
_STEP, _LONG_STEP, _LEVEL = 0.8, 1.3, 0.25  # to the next index: across, across within a suit, and along
_STRAIGHT_FOR = 0.7  # card widths; a fan may bend
_FEWEST = 4  # ranks in a fan
_TOP_CARD_VOTES = 4
_ANOTHER_RANK = 0.1  # the chance that two indices have the same, below which they are two cards'


def with_rows_in_line(indices: Marks, names: Names, ends: Marks) -> Marks:
    """All the cards of one fan reach from their indices the same way: towards the card that shows whole."""
    is_whole = _show_whole(indices, names, ends)
    down, suits = unit(indices.first), names.suits.argmax(axis=1)
    second, shown = indices.second.copy(), indices.shown.copy()
    feet = indices.point + down * (second * down).sum(axis=1, keepdims=True)  # on the card's middle line
    for row in _rows(indices, names, feet, ~is_whole):
        middle = row[length(feet[row] - feet[row].mean(axis=0)).argmin()]
        facing = np.sign(down[row] @ down[middle])[:, None]
        is_near = length(feet[row] - feet[row, None]) < _STRAIGHT_FOR
        axes = unit(is_near @ (facing * down[row]))
        across = axes[:, ::-1] * (1, -1)
        places = feet[row] @ across.mean(axis=0)
        tops = feet[is_whole & (suits == np.bincount(suits[row]).argmax()) & (names.genuine > 0)]
        outermost = feet[row][[places.argmin(), places.argmax()]]
        before, after = (length(outermost[:, None] - tops) < _LONG_STEP).any(axis=1).astype(int)
        way = np.sign((second[row] * across).sum() + _TOP_CARD_VOTES * (after - before))
        reach = np.median(length(feet[row] - indices.point[row]))
        second[row] = way * _TO_THE_MIDDLE * across + reach * facing * axes
        if before or after:
            shown[row] = np.minimum(shown[row], 0.6)
    return replace(indices, second=second, shown=shown)


def _show_whole(indices: Marks, names: Names, ends: Marks) -> Floats:
    """Whether each is a corner of a card whose end shows, and that has no other rank's index on it."""
    down, ranks, seen = unit(indices.first), names.ranks.argmax(axis=1), ends[ends.score > 0.5]
    has_an_end = (length(indices.centre[:, None] - seen.centre) < 0.22).any(axis=1)
    apart = indices.point - indices.centre[:, None]
    is_on_it = (abs(cross(apart, down[:, None])) < 0.46) & (abs((apart * down[:, None]).sum(axis=2)) < 0.72)
    is_foreign = (ranks != ranks[:, None]) & (indices.score > 0.5) & (names.genuine > 0)
    in_a_corner = abs(cross(indices.second, down)) > 0.27
    return np.asarray(has_an_end & in_a_corner & (indices.shown > 0.7) & ~(is_on_it & is_foreign).any(axis=1))


def _rows(indices: Marks, names: Names, feet: Floats, covered: Floats) -> Iterator[Floats]:
    clear = np.flatnonzero(covered & (indices.score > 0.25) & (names.genuine > -1))
    down, ranks, suits = (
        unit(indices.first[clear]),
        names.ranks[clear].argmax(axis=1),
        names.suits[clear].argmax(axis=1),
    )
    apart = feet[clear] - feet[clear, None]
    across, along = cross(apart, down[:, None]), (apart * down[:, None]).sum(axis=2)
    is_level = (abs(along) < _LEVEL) & (abs(down @ down.T) > 0.9)
    # Among the heads of columns, an index is next to its own card's other corner, which may have its rank.
    reach = np.where(suits == suits[:, None], _LONG_STEP, _STEP)
    beside = is_level & (across > 0.08) & (across < np.minimum(reach, 1)) & (down @ down.T > 0)
    nearest = np.where(beside, across, np.inf).argmin(axis=1) if len(clear) else clear
    chances = softmax(names.ranks[clear])
    follows = beside & (nearest[:, None] == np.arange(len(clear))) & (chances @ chances.T < _ANOTHER_RANK)
    chains = [chain for chain in groups_of(follows) if len(set(ranks[chain])) >= _FEWEST]
    if chains:
        linked = is_level & (abs(across) < reach)
        yield from (clear[row] for row in groups_of(linked) if any(chain[0] in row for chain in chains))

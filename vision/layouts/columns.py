"""A row of columns on the map, as most games have. The unit is a card's width."""

from collections.abc import Sequence

import numpy as np

from kabal.vision.arrays import Floats, length
from kabal.vision.cards.faces import column_faces
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.observation import COLUMN, IN_ROW, Role
from kabal.vision.tracking.identity import Sites
from kabal.vision.tracking.map import Site

USUAL_PITCH, _WIDEST_PITCH = 1.33, 2.0


def heads(sites: Sites, *kinds: str) -> Floats:
    return np.array([site.head for role, site in sites.items() if role.kind in kinds]).reshape(-1, 2)


def nearest(heap: Heap, others: Floats) -> float:
    return float(length(heap.centres[:, None] - others).min(initial=np.inf))


def lies_in_row(place: Floats, columns: Floats) -> tuple[bool, bool]:
    """Whether it lies in line with the columns, and whether among them."""
    if not len(columns):
        return False, False
    neighbours = columns[np.argsort(abs(columns[:, 0] - place[0]))[:3], 1]
    in_row = bool(abs(place[1] - np.median(neighbours)) < IN_ROW)
    return in_row, in_row and bool(columns[:, 0].min() - 0.6 < place[0] < columns[:, 0].max() + 0.6)


def as_any_column(heap: Heap, sites: Sites, count: int, nats: float) -> dict[Role, float]:
    """It takes the number of the nearest empty column, but none is ruled out: one may have been emptied."""
    roles = {(role := Role(COLUMN, number)): sites.get(role) for number in range(count)}
    return {
        role: nats + (0.02 * float(length(site.head - heap.head)) + 0.3 * (not site.is_empty) if site else 0)
        for role, site in roles.items()
    }


def in_order(column: Heap) -> list[FoundCard]:
    fanned = column.spread[1] > 0.2  # else the order is that in which they show
    return sorted(column_faces(column), key=lambda card: fanned * (card.centre[1] + 0.08 * card.topmost))


def empty_sites(sites: Sites, count: int) -> dict[Role, Site]:
    """Where the empty columns would lie."""
    numbers = sorted(role.number for role in sites if role.kind == COLUMN)
    if not numbers:
        return {}
    laid = np.array([sites[Role(COLUMN, number)].head for number in numbers])
    pitch = (laid[-1, 0] - laid[0, 0]) / (numbers[-1] - numbers[0]) if len(numbers) > 1 else USUAL_PITCH
    empty = {}
    for number in set(range(count)) - set(numbers):
        beyond = number - np.clip(number, numbers[0], numbers[-1])
        place = np.array(
            [np.interp(number, numbers, laid[:, 0]) + beyond * pitch, np.interp(number, numbers, laid[:, 1])]
        )
        if all(length(site.head - place) > 0.9 for site in sites.values()):
            empty[Role(COLUMN, number)] = Site.empty(place)
    return empty


def slots(heads: Floats, count: int, above: Sequence[float] = ()) -> list[int]:
    """Each column's number, from how far across it lies.

    A gap counts for as many as would fit, and the piles `above` the columns show where they begin.
    """
    gaps = np.concatenate([np.diff(heads), np.diff(np.sort(above))])
    pitch = np.median(gaps[gaps < _WIDEST_PITCH]) if (gaps < _WIDEST_PITCH).any() else USUAL_PITCH
    span = np.clip(round(np.ptp(heads) / pitch), len(heads) - 1, count - 1)
    steps, shares = np.ones(len(heads) - 1), np.diff(heads) * span / (np.ptp(heads) or 1)
    while steps.sum() < span:
        steps[(shares - steps).argmax()] += 1
    first = np.clip(round((heads[0] - min([heads[0], *above])) / pitch), 0, count - 1 - span)
    return [int(slot) for slot in first + np.cumsum([0, *steps])]

"""What the card stage would find of an arrangement: with other things about, missed cards and invented ones."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kabal.vision.arrays import HALF_TURN, Floats, project, similarity
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import HEIGHT, Placed
from training.chance import Chance
from training.games.beats import Point
from training.games.sightings import REAL_ERRORS, Eyesight, Sighting, naming

_PIXELS = 100  # to a card's width
NO_PILE = -1


class Seen(NamedTuple):
    spread: Spread
    piles: list[int]  # for each of its cards, the number of the pile that it lies in
    is_turned: bool  # whether the player sits at its plane's far side


def see(chance: Chance, piles: list[Placed]) -> Seen:
    poor = chance.choice([0.3, 1, 1, 4])
    errors = replace(
        REAL_ERRORS,
        doubted=0.02 * poor,
        misnamed=0.004 * poor,
        missed=0.008 * poor,
        invented=0.005 * poor,
        miscounted=0.12 * poor**0.7,
    )
    eyesight = Eyesight(chance, errors, HEIGHT, four_indices=chance.odds(0.5))
    edgeless = chance.uniform(0.2, 1) * chance.odds(0.12)  # the backs are black, or have no border
    found = [
        (number, _worn(chance, one, poor))
        for number, pile in enumerate(piles)
        if pile.cards and not chance.odds(0.002 * poor)
        for one in eyesight.see(pile.cards)
        if one.face_up or not chance.odds(edgeless * (0.3 if one.both_ends else 1))
    ]
    if chance.odds(0.12):  # the lettering on the backs passes for more edges
        share, edges = chance.uniform(0.2, 0.8), [(n, one) for n, one in found if not one.face_up and not one.both_ends]
        found += [(number, _echo(chance, edge)) for number, edge in edges if chance.odds(share)]
    places = np.array([pile.head for pile in piles] + [(c.x, c.y) for pile in piles for c in pile.cards])
    found += [(NO_PILE, thing) for thing in _things(chance, piles, places)]
    laid = np.array([one[:3] for _, one in found]).reshape(-1, 3)
    to_frame, size = _framing(chance, places if chance.odds(0.5) or not found else laid[:, :2])
    beyond = (abs(project(to_frame, laid[:, :2]) / size - 0.5) - 0.5) * size
    in_view = beyond.max(axis=1) < 0.2 * _PIXELS
    is_turned = bool(to_frame[1, 1] < 0)
    warp = np.eye(3) + chance.arrays().normal(0, [[0.02, 0.02, 0], [0.015, 0.03, 0], [0.001, 0.002, 0]])
    to_plane = warp @ np.diag([1, CARD_HEIGHT / HEIGHT, 1]) @ similarity(1, 0, *-np.median(places, axis=0))
    to_plane = HALF_TURN @ to_plane if is_turned else to_plane
    axes = np.stack([-np.sin(laid[:, 2]), np.cos(laid[:, 2])], axis=1) * (-1 if is_turned else 1)
    cards = [
        (number, one.found(centre, axis))
        for (number, one), centre, axis, shows in zip(found, project(to_plane, laid[:, :2]), axes, in_view, strict=True)
        if shows
    ]
    spread = Spread([card for _, card in cards], to_frame @ np.linalg.inv(to_plane), (int(size[0]), int(size[1])))
    return Seen(spread, [number for number, _ in cards], is_turned)


def _echo(chance: Chance, edge: Sighting) -> Sighting:
    return edge._replace(y=edge.y + chance.uniform(0.08, 0.3), presence=chance.uniform(0.5, 0.99))


def _worn(chance: Chance, seen: Sighting, poor: float) -> Sighting:
    """A real card is found less neatly: faintly, from one end only, or with no name."""
    if chance.odds(0.04 * poor):
        return seen._replace(presence=chance.uniform(0.5, 0.98), both_ends=seen.both_ends and chance.odds(0.6))
    if seen.face_up and chance.odds(0.004 * poor):
        return seen._replace(chances=None, indices=0, is_joker=False)
    return seen


def _things(chance: Chance, piles: list[Placed], places: Floats) -> list[Sighting]:
    """Slips that mark empty places, a joker, the box, spare cards, and patterns in the cloth."""
    things = []
    if chance.odds(0.06):
        marked, face_up = {Part.FOUNDATION} if chance.odds(0.7) else set(range(len(Part) + 7)), chance.odds(0.6)
        empty = [pile.head for pile in piles if pile.part in marked and not pile.cards]
        things += [_thing(chance, head, 0.05, chance.uniform(0.5, 1), face_up) for head in empty]
    low, high = places.min(axis=0), places.max(axis=0)

    def somewhere(reach: float) -> Point:
        return chance.uniform(low[0] - reach, high[0] + reach), chance.uniform(low[1] - reach, high[1] + reach)

    def free() -> list[Point]:
        tries = (somewhere(3.5) for _ in range(5))
        return next(([place] for place in tries if (abs(places - place) > (1.5, 1.8)).any(axis=1).all()), [])

    for _ in range(chance.odds(0.16) * chance.choice([1, 1, 2, 3])):
        things += [
            _thing(chance, at, chance.choice([0.1, 2]), chance.uniform(0.8, 1), chance.odds(0.5)) for at in free()
        ]
    for _ in range(chance.odds(0.05) * chance.randint(1, 9)):
        name = naming(chance.randrange(52), 0.9999)
        things += [
            _thing(chance, at, chance.choice([0.15, 2, 2]), 0.999, True)._replace(chances=name, indices=2)
            for at in free()
        ]
    for _ in range(chance.odds(0.25) * int(chance.spread(1, 6))):
        faint = _thing(chance, somewhere(1.5), chance.choice([0.1, 2]), chance.uniform(0.45, 0.85), chance.odds(0.3))
        guess = naming(chance.randrange(52), chance.uniform(0.1, 0.9)) if faint.face_up else None
        things.append(
            faint._replace(
                shown=chance.uniform(0.2, 1), both_ends=chance.odds(0.15), chances=guess, indices=faint.face_up
            )
        )
    return things


def _thing(chance: Chance, place: Point, turn: float, presence: float, face_up: bool) -> Sighting:
    """A joker is known for one, or its index passes for some card's, faintly."""
    seen = Sighting(
        *place, chance.gauss(0, turn), chance.uniform(0.85, 1), presence, face_up, both_ends=chance.odds(0.8)
    )
    if face_up and chance.odds(0.25):
        return seen._replace(indices=2, is_joker=True, presence=chance.choice([presence, 0.999, 0.999]))
    if face_up and chance.odds(0.2):
        return seen._replace(chances=np.full(52, 0.8 / 52) + 0.2 * naming(chance.randrange(52), 0.99), indices=1)
    return seen


def _framing(chance: Chance, places: Floats) -> tuple[Floats, Floats]:
    """From the table to a picture around those places, which now and then cuts some off; and its size."""
    turn = similarity(_PIXELS, math.pi / 2 * chance.choices([0, 2, 1, 3], [11, 6, 1.5, 1.5])[0] + chance.gauss(0, 0.06))
    pixels = project(turn, places)
    margins = np.array([chance.uniform(-1.5, 0.5) if chance.odds(0.012) else chance.spread(0.7, 7) for _ in range(4)])
    low, high = pixels.min(axis=0) - margins[:2] * _PIXELS, pixels.max(axis=0) + margins[2:] * _PIXELS
    return similarity(1, 0, *-low) @ turn, np.maximum(high - low, _PIXELS)

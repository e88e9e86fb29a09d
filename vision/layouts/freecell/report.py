"""Turns a spread into a reading, and decides whether it is FreeCell, and whether to be sure of it."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK
from kabal.rules.cards import stack_under
from kabal.rules.freecell import COLUMNS
from kabal.vision.arrays import inside, project
from kabal.vision.cards.faces import ANY_NAME, NAMEABLE, outlines
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.freecell.overlooked import with_overlooked
from kabal.vision.layouts.freecell.reading import Reading
from kabal.vision.layouts.freecell.roles import Roles, roles_on
from kabal.vision.layouts.matching import matched
from kabal.vision.layouts.sides import downward, sides
from kabal.vision.observation import Face, Flaw, Pile, as_point

_MISSED = 0.004  # the odds that a card which lies there is overlooked
_ASIDE = 0.4  # card widths from the card beneath
_NEARLY_WHOLE, _HALF = 13, 26  # cards by which the deck may fail to add up: to tell the game, and where it is told


class Arranged(NamedTuple):
    roles: Roles  # with those cards alone that the deck has room for
    faces: dict[int, Face]  # by the id of the card that each stands for

    @property
    def columns(self) -> dict[int, list[FoundCard]]:
        return dict(zip(self.roles.slots, self.roles.columns, strict=True)) if self.roles.columns else {}


def shows_freecell(spread: Spread, or_its_deal: bool = False) -> bool:
    """Where a picture fits Klondike too, it is that."""
    if (roles := _likeliest(spread)) is None:
        return False
    return (roles.misfit < _NEARLY_WHOLE and roles.is_no_klondike) or (or_its_deal and roles.is_being_dealt)


def arrange(spread: Spread) -> Arranged:
    """Raises NoTableError where the cards make no game."""
    roles = _likeliest(spread)
    if roles is None or roles.misfit > _HALF:
        raise NoTableError
    roles = roles._replace(columns=with_overlooked(roles.columns))
    faces = _faces(roles)
    *columns, cells, tops = (
        [card for card in cards if id(card) in faces] for cards in (*roles.columns, roles.cells, roles.foundations)
    )
    return Arranged(roles._replace(columns=list(filter(None, columns)), cells=cells, foundations=tops), faces)


def read_table(spread: Spread) -> Reading:
    return report(arrange(spread), spread)


def report(arranged: Arranged, spread: Spread) -> Reading:
    (roles, faces), by_slot = arranged, arranged.columns
    to_frame, laid = roles.side.to_frame, roles.columns

    def pile(*cards: FoundCard) -> Pile:
        there = tuple(faces[id(card)] for card in cards)
        return Pile(there, place=as_point(project(to_frame, cards[0].centre)) if cards else None)

    *columns, ninth = (pile(*by_slot.get(slot, ())) for slot in range(COLUMNS + 1))
    cells, tops = (tuple(map(pile, cards)) for cards in (roles.cells, roles.foundations))
    built = [card for top in tops for card in stack_under(top.cards[0])]
    deck = Counter([*built, *(card for one in (*columns, ninth, *cells) for card in one.cards)])
    lasts = np.reshape([column[-1].centre for column in roles.columns], (-1, 2))
    is_cut_off = not inside(project(to_frame, lasts), spread.size).all()
    is_guessed = any(not card.is_read for column in laid for card in column)
    found = {
        Flaw.JOKER: any(face.is_joker for face in faces.values()),
        Flaw.CUT_OFF: is_cut_off,
        Flaw.UNCLEAR_PILES: any(abs(a.centre[0] - b.centre[0]) > _ASIDE for one in laid for a, b in pairwise(one)),
        Flaw.TIGHT: (deck.total() < len(DECK) or is_guessed) and not is_cut_off,
        Flaw.NUMBERING: bool(laid) and (len(laid) < COLUMNS - 1 or not {0, COLUMNS - 1} <= by_slot.keys()),
    }
    flaws = [flaw for flaw, is_there in found.items() if is_there]
    sure = not flaws and deck == Counter(DECK) and all(face.sure for face in faces.values())
    flaws = flaws if sure else [*spread.find_flaws(), *flaws]
    towards = as_point(downward(to_frame))
    return Reading(tuple(columns), cells, tops, ninth, sure=sure, flaws=tuple(flaws), towards_player=towards)


def _likeliest(spread: Spread) -> Roles | None:
    """Where nothing else shows the player's side, the cells and foundations lie at the far one."""

    def cost(roles: Roles) -> float:
        heads = [column[0].centre[1] for column in roles.columns]
        nearer = sum(card.centre[1] > min(heads, default=0) for card in (*roles.cells, *roles.foundations))
        backward = sum(face.axis[1] < 0 and not face.both_ends for column in roles.columns for face in column)
        return float(roles.misfit + backward + 0.1 * nearer - 0.01 * downward(roles.side.to_frame)[1])

    ways = (roles for side in sides(spread, rows=False) for roles in roles_on(side))
    return min((roles for roles in ways if roles.may_be_a_game), key=cost, default=None)


def _faces(roles: Roles) -> dict[int, Face]:
    """By the id of the card that each stands for. Those that the deck has no room for are left out."""
    cards = [*(face for column in roles.columns for face in column), *roles.cells, *roles.foundations]
    looks = np.array([ANY_NAME if card.chances is None else card.chances for card in cards])
    under = [card.number for top in roles.foundations for card in stack_under(DECK[top.likeliest or 0])[:-1]]
    chances = matched(looks, np.array([card.presence for card in cards]), np.isin(range(len(DECK)), under), _MISSED)
    faces = {}
    for card, own, row, corners in zip(cards, looks, chances, outlines(cards, roles.side.to_frame), strict=True):
        if card.is_joker or row.sum() > 0.5:
            name = DECK[row.argmax()] if row.max() > NAMEABLE and not card.is_joker else None
            faces[id(card)] = Face(name, row / row.sum(), own, float(row.sum()), corners, card.is_joker)
    return faces

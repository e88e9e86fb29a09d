"""Turns an arrangement into a reading, and decides whether to be sure of it."""

from itertools import pairwise

import numpy as np

from kabal.rules import DECK
from kabal.rules.cards import is_the_deck, stack_under
from kabal.rules.klondike import STANDARD, Rules
from kabal.vision.arrays import Floats, inside, project
from kabal.vision.cards.counting import Count, count_down
from kabal.vision.cards.faces import (
    ANY_NAME,
    NAMEABLE,
    column_faces,
    foundation_faces,
    outlines,
    waste_faces,
)
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Beneath, Spread
from kabal.vision.cards.tightness import are_tight, may_hide_a_card
from kabal.vision.layouts.klondike.arrange import Arrangement, arrange
from kabal.vision.layouts.klondike.doubt import settle
from kabal.vision.layouts.klondike.features import Part
from kabal.vision.layouts.klondike.layout import Cast
from kabal.vision.layouts.klondike.numbering import has_a_gap_outside
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.sides import downward
from kabal.vision.layouts.tracked import jokers
from kabal.vision.observation import LEGIBLE, SURE, Face, Flaw, Pile, as_point

_CLEAR_LAYOUT = 0.95  # as a chance
_COVERED = 0.5  # the chance of a face that was not found
_PLAINLY_ON_TOP = 0.08


def read_table(spread: Spread, rules: Rules = STANDARD) -> Reading:
    """Raises NoTableError where the cards make no game."""
    return report(arrange(spread), spread, rules)


def report(arranged: Arrangement, spread: Spread, rules: Rules) -> Reading:
    size, layout, cards = spread.size, arranged.layout, arranged.cards
    columns, foundations = layout.columns, layout.of(Part.FOUNDATION)
    waste, stock = layout.only(Part.WASTE), layout.only(Part.STOCK)

    in_columns = [column_faces(column) if column else [] for column in columns]
    on_foundations = [foundation_faces(pile.heap) for pile in foundations]
    on_waste = waste_faces(waste.heap) if waste else []
    faces_by_id = _settled(in_columns, on_foundations, on_waste, arranged.to_frame, rules)

    def pile(cast: Cast | None, faces: list[FoundCard], down: int | None = 0, counted: bool = False) -> Pile:
        place = as_point(project(arranged.to_frame, cast.heap.head)) if cast else None
        has_its_kind = not cast or cast.kind_chance * arranged.view_chance >= SURE
        return Pile(tuple(faces_by_id[id(face)] for face in faces), down, counted, place, has_its_kind=has_its_kind)

    laid = [column for column in columns if column]
    beneath = spread.find_beneath(arranged.to_frame, laid) if spread.find_beneath and laid else None
    flaws, is_unclear = jokers(faces_by_id.values()), arranged.chance < _CLEAR_LAYOUT
    named = [[faces_by_id[id(face)] for face in faces] for faces in (*in_columns, on_waste)]
    all_show = not stock and _is_the_whole_deck(named, [faces_by_id[id(faces[-1])] for faces in on_foundations])
    if all_show:
        counts = [Count(0, True)] * len(columns)
    else:
        counts = _counts(columns, cards, beneath)
        has_a_gap = has_a_gap_outside(columns, arranged.to_frame, size, either_way=is_unclear)
        if has_a_gap or _is_cut_off(columns, arranged.to_frame, size):
            flaws.append(Flaw.CUT_OFF)
    strays = [face for pile in layout.of(Part.STRAY) for face in pile.heap.faces if face.chances is not None]
    only_numbers = None in columns and layout.kind_chance * arranged.view_chance >= _CLEAR_LAYOUT
    only_numbers |= all_show and sum(map(len, named)) == 1  # the last card plays alike from a column and the waste
    if (is_unclear and not only_numbers) or any(map(_is_surely_a_card, strays)):
        flaws.append(Flaw.UNCLEAR_PILES)
    elif is_unclear:
        flaws.append(Flaw.NUMBERING)
    hiding = [faces for c, faces in zip(columns, in_columns, strict=True) if c and may_hide_a_card(c, faces, cards)]
    doubted = [face for faces in in_columns for face in faces if not faces_by_id[id(face)].sure]
    is_covering = any(len(faces) > 1 for faces in hiding) or (beneath and beneath.covered.max() > _COVERED)
    if is_covering or are_tight(in_columns, doubted, rules.build) or are_tight(on_foundations):
        flaws.append(Flaw.TIGHT)

    deciding = [*(f for faces in in_columns + on_foundations for f in faces), *on_waste[-1:]]
    played = [pile.heap for pile in layout.piles if pile.part < Part.STOCK and pile.heap.faces]
    are_plain = all(_top_is_plain(heap, arranged.to_frame, size) for heap in played) and not hiding
    sure = (
        not flaws
        and all(faces_by_id[id(face)].sure for face in deciding)
        and are_plain
        and not (any(map(_skips_a_card, on_foundations)) and spread.find_flaws())  # it may lie in the glare
    )
    of_the_view = () if sure else spread.find_flaws()
    if not (are_plain or flaws or of_the_view):
        flaws.append(Flaw.COVERED)
    if Flaw.DARK in of_the_view:  # then piles only seem to be unclear or tight
        flaws = [flaw for flaw in flaws if flaw in (Flaw.CUT_OFF, Flaw.JOKER)]
    return Reading(
        columns=tuple(map(pile, map(layout.only, range(len(columns))), in_columns, *zip(*counts, strict=True))),
        foundations=tuple(map(pile, foundations, on_foundations)),
        waste=pile(waste, on_waste),
        stock=stock and pile(stock, [], None),
        sure=sure,
        flaws=(*of_the_view, *flaws),
        towards_player=as_point(downward(arranged.to_frame)),
        strays=tuple(DECK[f.likeliest] for f in strays if f.likeliest is not None and f.clarity > SURE),
    )


def _settled(
    columns: list[list[FoundCard]],
    foundations: list[list[FoundCard]],
    waste: list[FoundCard],
    to_frame: Floats,
    rules: Rules,
) -> dict[int, Face]:
    """By the id of the card that each stands for."""
    faces = [face for pile in (*columns, *foundations, waste) for face in pile]
    row = {id(face): number for number, face in enumerate(faces)}
    looks = np.array([ANY_NAME if f.chances is None else f.chances for f in faces]).reshape(-1, 52)
    runs, builds = (
        [(row[id(a)], row[id(b)]) for pile in piles for a, b in pairwise(pile)] for piles in (columns, foundations)
    )
    names, chances = settle(looks, runs, builds, [row[id(pile[-1])] for pile in foundations], rules)
    faces_by_id = {}
    for face, name, settled, alone, corners in zip(
        faces, names, chances, looks, outlines(faces, to_frame), strict=True
    ):
        if face.chances is None:
            settled = alone
        card = DECK[name] if settled[name] > NAMEABLE else None
        faces_by_id[id(face)] = Face(card, settled, alone, face.presence, corners, face.is_joker)
    return faces_by_id


def _is_the_whole_deck(piles: list[list[Face]], tops: list[Face]) -> bool:
    """Then no card lies face down, or outside the picture."""
    built = [card for top in tops if top.card for card in stack_under(top.card)]
    return is_the_deck([*built, *(face.card for pile in piles for face in pile if face.card)])


def _counts(columns: list[Heap | None], cards: list[FoundCard], beneath: Beneath | None) -> list[Count]:
    """Faces that are nearly covered pass for backs. Where there are such, more than were dealt is no count."""
    counts = count_down(columns, range(len(columns)), cards, beneath.backs if beneath else None)
    if beneath is None or beneath.covered.max() <= _COVERED:
        return counts
    return [Count(None, False) if (count.down or 0) > dealt else count for dealt, count in enumerate(counts)]


def _is_cut_off(columns: list[Heap | None], to_frame: Floats, size: tuple[int, int]) -> bool:
    """Whether a column runs out of the picture, or a card in one has its index beyond the edge."""
    laid = [column for column in columns if column]
    points = [column.centres[-1] for column in laid]
    points += [corner for column in laid for face in column.faces if not face.is_read for corner in face.corners]
    return not inside(project(to_frame, np.reshape(points, (-1, 2))), size).all()


def _is_surely_a_card(stray: FoundCard) -> bool:
    """Nothing covers a card that lies apart, so a faint corner alone is a pattern in the cloth."""
    return stray.presence > 0.8 and (stray.both_ends or stray.clarity > LEGIBLE)


def _skips_a_card(fan: list[FoundCard]) -> bool:
    names = {face.likeliest for face in fan if face.likeliest is not None}
    return len(names) > 2 and max(names) - min(names) >= len(names)


def _top_is_plain(heap: Heap, to_frame: Floats, size: tuple[int, int]) -> bool:
    """The last card shows whole, as far as the picture reaches, and no other could be on top."""
    top = heap.faces[-1]
    if not inside(project(to_frame, top.corners), size).all():
        return True
    return top.both_ends and all(face.topmost < top.topmost - _PLAINLY_ON_TOP for face in heap.faces[:-1])

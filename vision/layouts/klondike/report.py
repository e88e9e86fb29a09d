"""Turns an arrangement into a reading, and decides whether to be sure of it."""

from itertools import pairwise

import numpy as np

from kabal.rules import DECK
from kabal.rules.klondike import Rules
from kabal.vision.arrays import Floats, length, project
from kabal.vision.cards.counting import count_down
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.layouts.klondike.arrange import Arrangement, inside
from kabal.vision.layouts.klondike.doubt import settle
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.roles import is_run
from kabal.vision.observation import Face, Flaw, Pile, Point

_NAMEABLE = 0.25
_CLEAR_LAYOUT = 2.2  # nats


def report(arranged: Arrangement, size: tuple[int, int], rules: Rules) -> Reading:
    layout, heaps, cards = arranged.layout, arranged.heaps, arranged.cards
    columns = [None if n is None else heaps[n] for n in layout.columns]
    foundations = [heaps[n] for n in layout.foundations]
    waste = None if layout.waste is None else heaps[layout.waste]

    in_columns = [_column_faces(column) if column else [] for column in columns]
    on_foundations = [_foundation_faces(heap) for heap in foundations]
    on_waste = _waste_faces(waste) if waste else []
    faces_by_id = _settled(in_columns, on_foundations, on_waste, arranged.to_frame, rules)

    def pile(heap: Heap | None, faces: list[FoundCard], down: int | None = 0, counted: bool = False) -> Pile:
        place = _point(project(arranged.to_frame, heap.head)) if heap else None
        return Pile(tuple(faces_by_id[id(face)] for face in faces), down, counted, place)

    counts = count_down(columns, cards)
    flaws = []
    last_cards = np.array([column.centres[-1] for column in columns if column]).reshape(-1, 2)
    if not inside(project(arranged.to_frame, last_cards), size).all() or _gap_outside(columns, arranged.to_frame, size):
        flaws.append(Flaw.CUT_OFF)
    strays = [heaps[n] for n in layout.strays]
    if arranged.margin < _CLEAR_LAYOUT or any(
        face.indices and face.presence > 0.8 for heap in strays for face in heap.faces
    ):
        flaws.append(Flaw.UNCLEAR_PILES)

    deciding = [*(f for faces in in_columns + on_foundations for f in faces), *on_waste[-1:]]
    played = [heap for heap in (*columns, *foundations, waste) if heap and heap.faces]
    sure = (
        not flaws
        and all(faces_by_id[id(face)].sure for face in deciding)
        and all(_top_is_plain(heap, arranged.to_frame, size) for heap in played)
        and not any(_may_hide_a_card(c, faces, cards) for c, faces in zip(columns, in_columns, strict=True) if c)
    )
    return Reading(
        columns=tuple(map(pile, columns, in_columns, *zip(*counts, strict=True))),
        foundations=tuple(map(pile, foundations, on_foundations)),
        waste=pile(waste, on_waste),
        stock=None if layout.stock is None else pile(heaps[layout.stock], [], None),
        sure=sure,
        flaws=tuple(flaws),
        towards_player=_point(arranged.towards_player),
    )


def _point(point: Floats) -> Point:
    return float(point[0]), float(point[1])


def _column_faces(column: Heap) -> list[FoundCard]:
    """Leaves out the lone corners that are likelier some other card's, misread, than cards of their own."""
    faces = list(column.faces)
    top = max(faces, key=lambda face: face.topmost, default=None)
    for face in sorted(column.faces, key=lambda face: face.presence):
        if len(face.indices) > 1 or face is top or top is None:
            continue
        others = [other for other in faces if other is not face]
        level = any(abs(other.centre[1] - face.centre[1]) < 0.1 for other in others)
        from_beneath = face.axis[1] < 0 or (top.both_ends and top.shown > 0.8 and face.centre[1] > top.centre[1])
        if (level or from_beneath or face.presence < 0.88) and not _belongs_under(face, others):
            faces = others
    return faces


def _belongs_under(face: FoundCard, others: list[FoundCard]) -> bool:
    """Whether it is clearly seen, and in a run with the card that lies on it."""
    following = next((other for other in others if other.centre[1] > face.centre[1] - 0.1), None)
    if face.chances is None or face.likeliest is None or following is None or following.likeliest is None:
        return False
    run = [DECK[face.likeliest], DECK[following.likeliest]]
    return bool(face.chances.max() > 0.3 and is_run(run) and all(other.likeliest != face.likeliest for other in others))


def _foundation_faces(heap: Heap) -> list[FoundCard]:
    named = [face for face in heap.fanned if face.chances is not None]
    return named if len(named) > 2 else named[-1:]


def _waste_faces(heap: Heap) -> list[FoundCard]:
    """Older cards peek out of a heap in no order, so only a fan tells more than the top card."""
    fan = [face for face in heap.fanned[:-1] if face.chances is not None]
    tidy = len(heap.fanned) == len(heap.faces) and all(len(face.indices) > 0 for face in fan)
    return [*(fan if tidy else []), heap.faces[-1]]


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
    looks = np.array([np.full(52, 1 / 52) if f.chances is None else f.chances for f in faces]).reshape(-1, 52)
    runs, builds = (
        [(row[id(a)], row[id(b)]) for pile in piles for a, b in pairwise(pile)] for piles in (columns, foundations)
    )
    names, chances = settle(looks, runs, builds, [row[id(pile[-1])] for pile in foundations], rules)
    faces_by_id = {}
    for face, name, settled, alone in zip(faces, names, chances, looks, strict=True):
        if face.chances is None:
            settled = alone
        outline = face.corners if face.axis[1] > 0 else np.roll(face.corners, 2, axis=0)
        corners = tuple(map(_point, project(to_frame, outline)))
        card = DECK[name] if settled[name] > _NAMEABLE else None
        faces_by_id[id(face)] = Face(card, settled, alone, face.presence, corners)
    return faces_by_id


def _gap_outside(columns: list[Heap | None], to_frame: Floats, size: tuple[int, int]) -> bool:
    """Whether a column that seems empty would lie outside the picture."""
    slots = [slot for slot, column in enumerate(columns) if column]
    if not 2 <= len(slots) < len(columns):
        return False
    first, last = (column.head for column in (columns[slots[0]], columns[slots[-1]]) if column)
    places = first + (np.array([[0], [len(columns) - 1]]) - slots[0]) * (last - first) / (slots[-1] - slots[0])
    return not inside(project(to_frame, places), size).all()


def _top_is_plain(heap: Heap, to_frame: Floats, size: tuple[int, int]) -> bool:
    """The last card shows whole, as far as the picture reaches, and no other could be on top."""
    top = heap.faces[-1]
    if not inside(project(to_frame, top.corners), size).all():
        return True
    return top.both_ends and all(face.topmost < top.topmost - 0.15 for face in heap.faces[:-1])


def _may_hide_a_card(column: Heap, faces: list[FoundCard], cards: list[FoundCard]) -> bool:
    """Whether a face was glimpsed in the column that none of its cards explains."""
    for card in cards:
        if (
            card.face_up
            and not any(card is face for face in faces)
            and (card.chances is not None or card.presence > 0.5)
        ):
            apart = min((float(length(card.centre - face.centre)) for face in faces), default=1)
            within = (abs(column.centres - card.centre) < (0.4, 0.8)).all(axis=1).any()
            if within and apart > (0.17 if card.chances is None else 0.06):
                return True
    return False

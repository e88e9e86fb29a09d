"""Groups indices and ends into cards. A card's corners vote on its name."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kabal.rules.cards import KING
from kabal.vision.arrays import Floats, cross, length, sigmoid, softmax, unit
from kabal.vision.cards.finder import Marks
from kabal.vision.cards.namer import Names
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.observation import SURE

_LATER_VOTES = 0.6  # a card's corners err together
_SLIP = 2e-4  # the chance that any one index is misnamed, however clear it looks
_PLAIN_JOKER = 3.0  # as a logit
_LEAST_STEP = 0.18  # card widths between two indices in a column


@dataclass(frozen=True)
class FoundCard:
    """A card on the table, in table coordinates."""

    centre: Floats
    axis: Floats  # along the card, from the end that is seen best
    shown: float
    presence: float  # the chance that there is a card here at all
    face_up: bool = True
    chances: Floats | None = None  # (52,), or None where no index was read
    indices: tuple[int, ...] = ()  # the survey's rows
    both_ends: bool = False
    is_joker: bool = False

    @property
    def is_read(self) -> bool:
        return self.chances is not None or self.is_joker

    @cached_property
    def likeliest(self) -> int | None:
        return None if self.chances is None else int(self.chances.argmax())

    @property
    def is_there(self) -> bool:
        return self.presence > (0.8 if self.face_up and not self.is_read else 0.45)

    @property
    def clarity(self) -> float:
        return 0.0 if self.chances is None else self.presence * float(self.chances.max())

    @property
    def topmost(self) -> float:
        """Highest for the card that lies on top of a pile."""
        return self.shown + 0.12 * len(self.indices) + 0.2 * self.both_ends

    @property
    def corners(self) -> Floats:
        down, across = self.axis * CARD_HEIGHT / 2, self.axis[::-1] * (0.5, -0.5)
        return np.asarray(self.centre + np.array([-down - across, -down + across, down + across, down - across]))

    def turned(self) -> "FoundCard":
        """As seen from the table's other side."""
        return replace(self, centre=-self.centre, axis=-self.axis)


def group(indices: Marks, names: Names, ends: Marks) -> list[FoundCard]:
    """Every card that may be there, faces first."""
    genuine = sigmoid(names.genuine)[:, None]
    chances = softmax(names.suits)[:, :, None] * softmax(names.ranks)[:, None, :]
    chances = (1 - _SLIP) * genuine * chances.reshape(-1, 52) + (1 - (1 - _SLIP) * genuine) / 52
    evidence = _logit(indices.score) + np.clip(np.maximum(names.genuine, names.jokers) - 2.5, -8, 3)
    face_ends, back_ends = ends[ends.back <= 0.5], ends[ends.back > 0.5]
    faces = [
        _face(rows, indices, chances, evidence, face_ends)
        for rows in _corners_of_one_card(indices, chances, np.flatnonzero(evidence > -5))
    ]
    faces = [_or_joker(face, names) for face in faces if face.presence > 0.15]
    faces = without_echoes([face for face in faces if not any(_is_the_one_of(face, ten) for ten in faces)], indices)
    claimed = np.zeros(len(face_ends), bool)
    for face in faces:
        claimed |= _ends_of(face.centre, face.axis, face_ends) & (face.presence > 0.5)
    return faces + _from_ends(face_ends[~claimed], face_up=True) + _from_ends(back_ends, face_up=False)


def _logit(scores: Floats) -> Floats:
    return np.asarray(np.log((scores + 0.02) / (1.02 - scores)))


def _corners_of_one_card(indices: Marks, chances: Floats, rows: Floats) -> list[list[int]]:
    marks, down = indices[rows], unit(indices.first[rows])
    apart = marks.point[:, None] - marks.point
    miss = length(marks.centre[:, None] - marks.centre)
    twist = abs(cross(down[:, None], down))
    # Two indices at one end lie level with each other, which tells cards apart in a tight column.
    step = abs((apart * unit(down[:, None] + down)).sum(axis=2)) * (down @ down.T > 0)
    agreement = np.log(52 * chances[rows] @ chances[rows].T + 0.03)
    kinship = 2.5 + agreement - np.minimum((miss / 0.12) ** 2 / 2, miss * 12) - (twist / 0.2) ** 2 - (step / 0.1) ** 2
    kinship[length(apart) < 0.4] = -np.inf
    groups = {number: [number] for number in range(len(rows))}
    pairs = np.argwhere(np.triu(kinship > 0))
    for a, b in pairs[np.argsort(-kinship[tuple(pairs.T)])]:
        first, second = groups[a], groups[b]
        if first is not second and kinship[np.ix_(first, second)].mean() > 0:
            first += second
            groups.update(dict.fromkeys(second, first))
    return [rows[members].tolist() for number, members in groups.items() if members[0] == number]


def _face(rows: list[int], indices: Marks, chances: Floats, evidence: Floats, ends: Marks) -> FoundCard:
    rows = sorted(rows, key=lambda row: -chances[row].max())
    marks = indices[np.array(rows)]
    down = unit(marks.first)
    facing = np.sign(down @ down[marks.score.argmax()] + 1e-9)
    centre, axis = marks.score @ marks.centre / marks.score.sum(), unit((marks.score * facing) @ down)
    own = ends[_ends_of(centre, axis, ends)]
    backing = 4 * own.score.max(initial=0) - 2
    votes = np.array([1] + [_LATER_VOTES] * (len(rows) - 1)) @ np.log(chances[rows])
    return FoundCard(
        centre,
        axis,
        shown=float(np.concatenate([marks.shown, own.shown]).mean()),
        presence=float(sigmoid(np.maximum(evidence[rows], evidence[rows].max() / 4 - 1).sum() + backing)),
        chances=softmax(votes),
        indices=tuple(rows),
        both_ends=bool(facing.min() < 0 or (own.second[own.score > 0.5] @ axis < 0).any()),
    )


def _or_joker(face: FoundCard, names: Names) -> FoundCard:
    rows = list(face.indices)
    is_joker = names.jokers[rows].max() > max(names.genuine[rows].max(), _PLAIN_JOKER)
    return replace(face, chances=None, is_joker=True) if is_joker else face


def _is_the_one_of(face: FoundCard, ten: FoundCard) -> bool:
    """The 1 of a wide 10 passes for an index of its own, and for an ace's."""
    if face.likeliest is None or face.likeliest % KING or ten.likeliest != face.likeliest + 9:
        return False
    return bool(length(face.centre - ten.centre) < 0.15 and abs(face.shown - ten.shown) < 0.2)


def without_echoes(faces: list[FoundCard], indices: Marks) -> list[FoundCard]:
    """Drops a corner that failed to join its card, and so stands as a second card of that name and place."""
    kept: list[FoundCard] = []
    for face in sorted(faces, key=lambda face: (-len(face.indices), -face.presence)):
        namesakes = [other for other in kept if face.likeliest == other.likeliest and _is_at(face, other)]
        if all(_are_fanned(face, other, indices) for other in namesakes):
            kept.append(face)
    return kept


def _are_fanned(face: FoundCard, other: FoundCard, indices: Marks) -> bool:
    """Whether one's index lies below the other's, as no two of one card's do. Spider has every card twice."""
    mine, theirs = indices[np.array(face.indices)], indices[np.array(other.indices)]
    down, apart = unit(mine.first)[:, None], theirs.point - mine.point[:, None]
    is_below = (abs((apart * down).sum(axis=2)) > _LEAST_STEP) & (abs(cross(apart, down)) < _LEAST_STEP)
    are_clear = np.minimum(mine.score[:, None], theirs.score) > 0.6
    return min(face.presence, other.presence) > SURE and bool(
        (is_below & are_clear & (down[:, 0] @ unit(theirs.first).T > 0.9)).any()
    )


def _is_at(face: FoundCard, other: FoundCard) -> bool:
    """A corner that is put on its index's wrong side is off by most of a card's width."""
    offset = face.centre - other.centre
    return bool(length(offset) < 0.5 or (length(offset) < 0.9 and abs(offset @ other.axis) < 0.2))


def _ends_of(centre: Floats, axis: Floats, ends: Marks) -> Floats:
    offset = ends.centre - centre
    return np.asarray((abs(offset @ axis) < 0.15) & (abs(cross(offset, axis)) < 0.3))


def _from_ends(ends: Marks, face_up: bool) -> list[FoundCard]:
    """Cards of which no index was read: one for each end, or for two that face each other."""
    cards, free = [], ends.score > 0.2
    axes = unit(ends.second)
    centres = ends.point + axes * CARD_HEIGHT / 2
    for end in np.argsort(-ends.score):
        if not free[end]:
            continue
        free[end] = False
        miss = np.where(free & (axes @ axes[end] < -0.9), length(centres - centres[end]), np.inf)
        paired = bool(miss.min() < 0.22 and ends.shown[end] + ends.shown[miss.argmin()] > 1)
        free[miss.argmin()] &= not paired
        cards.append(
            FoundCard(
                centres[end], axes[end], float(ends.shown[end]), float(ends.score[end]), face_up, both_ends=paired
            )
        )
    return cards

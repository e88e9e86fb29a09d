"""How well a table of Spider fits one look. Costs are in nats."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

from kabal.referee.evidence import LIFTED, MISREAD, Evidence
from kabal.referee.hands import Hands
from kabal.rules import Card
from kabal.rules.cards import KING, Cards
from kabal.rules.spider import COLUMNS, Column, Table
from kabal.vision.observation import COLUMN, Observation, Role

AMISS = 4.5  # a face that costs more is not of that card's rank
_OTHER_SUIT, _HALF_COVERED = 3.0, 5.0  # the most that a face weighs against a suit; and that a doubtful one weighs
_UNNAMED = 1.2  # a face shows where the card is not yet known
_OVERLOOKED, _COVERED = 2.0, 0.1  # a covered card does not show; and each next one, as in a column that is squared
_ALSO_LIFTED = 0.5  # each card beyond the first that is away
_EARLY = 0.01  # so that faces which are left over are those at the end
_GONE = 8.0  # the end of a column has been away for too long to be in the hand
_BACKS_LEFT = 2.0  # under the faces of a column that is thought to have none
_NAMEABLE = 2.0  # against all but a few names
_THINNEST = 0.07  # card widths of each back that must show, for a column's length to count them

Pairing = tuple[float, tuple[int | None, ...]]


class Fit(NamedTuple):
    cost: float
    depths: tuple[int | None, ...] = ()  # of the card that each face is
    away: int = 0  # cards at the column's end that do not show


def cost_of(face: Evidence, card: Card | None) -> float:
    if card is None:
        return min(_UNNAMED, face.weight)
    if not (cost := face.cost(card)):
        return 0.0
    alike = (other for name, other in face.costs.items() if name.rank == card.rank)
    return min(cost, _OTHER_SUIT + min(alike, default=cost))


class Look:
    """A `patient` one takes missing cards for ones in the hand."""

    def __init__(
        self,
        observation: Observation,
        faces: Sequence[Sequence[Evidence]],
        cast: Mapping[Role, int],
        hands: Hands,
        patient: bool,
        start: Table,
        may_have_phantoms: bool,
    ) -> None:
        self.observation, self.cast, self.patient = observation, cast, patient
        roles = [Role(COLUMN, number) for number in range(COLUMNS)]
        self.faces = [faces[cast[role]] if role in cast else [] for role in roles]
        self.was_empty, self.may_have_phantoms = [not column.up for column in start.columns], may_have_phantoms
        self.removed = len(start.removed)
        self.is_bare = [role not in cast for role in roles]
        self.has_backs = [role in cast and observation.piles[cast[role]].pile.down != 0 for role in roles]
        hidden = {role for role, place in observation.places.items() if place.hidden}
        self.hidden = {role.number for role in roles if role in hidden and role not in cast}
        self.untouched = {role.number for role in roles if not hands.touch(role)}
        fans = {role.number: observation.piles[pile].pile.fan for role, pile in cast.items()}
        self._reaches = {n: fan[1] - fan[0] for n, fan in fans.items() if fan}  # of the backs
        self.fit, self.changes = cache(self._fit), cache(self._changes)

    def fits(self, table: Table) -> list[Fit]:
        return list(map(self.fit, range(COLUMNS), table.columns))

    def is_amiss(self, number: int, column: Column) -> bool:
        """Whether it may have changed."""
        return number not in self.untouched or self.fit(number, column).cost > 1

    def redealt(self, table: Table) -> list[int]:
        """The columns that show nothing but backs, though none was left in them."""
        emptied = (n for n, (down, up) in enumerate(table.columns) if not down and None not in up)
        return [n for n in emptied if self.has_backs[n] and not self.faces[n]]

    def backs_left_over(self, table: Table, number: int) -> float:
        """About how many more that column shows than it has, going by how the others are fanned."""
        counts = {n: len(table.columns[n].down) for n in self._reaches}
        steps = [self._reaches[n] / count for n, count in counts.items() if count and n != number]
        if number not in counts or not steps or median(steps) < _THINNEST:
            return 0.0
        return max(self._reaches[number] / median(steps) - counts[number], 0.0)

    def _changes(self, number: int, column: Column) -> tuple[Cards, Sequence[Evidence]]:
        """The cards at its end that may have left, and the faces that may have come.

        Names repeat, so the cheapest pairing may be wrong. What plainly lies as it did is paired from the head too.
        """
        if number in self.hidden:
            return (), ()
        faces, up = self.faces[number], column.up
        shown, kept = self._paired(number, column)
        same = next(
            (n for n, (face, card) in enumerate(zip(faces, up, strict=False)) if not card or face.cost(card)), None
        )
        same = min(len(faces), len(up)) if same is None else same
        if len(up) - same <= KING and (same or len(faces) > 1 or not kept):
            shown, kept = min(shown, same), min(kept, same)
        return up[kept:], faces[shown:]

    def beyond(self, number: int, column: Column) -> Sequence[Evidence]:
        """The faces that have come, by the cheapest pairing alone. It sees past a card that is overlooked."""
        return self.faces[number][self._paired(number, column)[0] :]

    def grown_by(self, number: int, column: Column) -> int | None:
        """None unless its last card still shows."""
        shown, kept = self._paired(number, column)
        return len(self.faces[number]) - shown if kept == len(column.up) else None

    def _paired(self, number: int, column: Column) -> tuple[int, int]:
        """How many faces and cards there are, up to the last that agree."""
        pairs = enumerate(zip(self.faces[number], self.fit(number, column).depths, strict=True))
        agreeing = ((n + 1, d + 1) for n, (face, d) in pairs if d is not None and self._is(face, column.up[d]))
        return max(agreeing, default=(0, 0))

    def named(self, number: int, column: Column, warily: bool = False) -> Cards:
        """Its face-up cards, with names for those that had none. `warily`, not where the card beneath has gone too."""
        if None not in column.up:
            return column.up
        depths = self.fit(number, column).depths
        if warily and (beneath := column.up.index(None) - 1) >= 0 and beneath not in depths:
            return column.up
        pairs = zip(depths, self.faces[number], strict=False)
        read = {depth: face.names[0] for depth, face in pairs if face.names and face.rest > _NAMEABLE}
        return tuple(card or read.get(depth) for depth, card in enumerate(column.up))

    def built_on(self, number: int, column: Column) -> Sequence[Card]:
        """The names that its unnamed last card may have, if other cards have come onto it since."""
        faces, up = self.faces[number], column.up
        if up[-1:] != (None,) or None in up[:-1]:
            return ()
        beyond = self.changes(number, column._replace(up=up[:-1]))[1] if up[1:] else faces
        return beyond[0].names[:2] if beyond[1:] else ()

    @staticmethod
    def _is(face: Evidence, card: Card | None) -> bool:
        return card is not None and cost_of(face, card) < min(AMISS, face.weight + 0.1)

    def _fit(self, number: int, column: Column) -> Fit:
        if number in self.hidden:
            return Fit(0.0)
        faces, cards = self.faces[number], column.up
        if cards == (None,) and not faces:  # it has yet to be turned
            return Fit(_GONE * self.is_bare[number], (), self.is_bare[number])
        if not cards and not faces:
            return Fit(_GONE * self.has_backs[number])
        same = 0
        while same < min(len(faces), len(cards)) - 2 and cards[same] and not faces[same].cost(cards[same]):
            same += 1
        rest = self._lined_up(faces[same:], cards[same:])
        depths = (*range(same), *(depth if depth is None else depth + same for depth in rest.depths))
        return Fit(rest.cost + _BACKS_LEFT * (self.has_backs[number] and not column.down), depths, rest.away)

    def _lined_up(self, faces: Sequence[Evidence], cards: Cards) -> Fit:
        """The cheapest way to pair them in order. Each entry is for the pairings that end with that many cards."""
        best: list[Pairing] = [(0.0, ()), *[(math.inf, ())] * len(cards)]
        for face in faces:
            is_plain = face is faces[-1] or face.is_beyond_doubt
            most = face.weight if is_plain else min(face.weight, _HALF_COVERED)
            unpaired = [*((most if card or not face.is_clear else MISREAD) + _EARLY for card in cards), most]
            unpaired[0] = max(unpaired[0], face.weight * face.is_clear)  # print shows between cards, not above them
            last, best = best, [(cost + unpaired[n], (*depths, None)) for n, (cost, depths) in enumerate(best)]
            skipping: Pairing = math.inf, ()
            for depth, card in enumerate(cards):
                before = last[depth] if last[depth][0] <= skipping[0] else skipping
                is_the_one_beneath = card is None and before is skipping and not face.cost(cards[depth - 1])
                paired = min(cost_of(face, card), most + _EARLY)
                # It is seldom both misread and found beyond a stretch that does not show.
                paired *= 2 if card and before is skipping and before[1] else 1
                if (cost := before[0] + paired + _GONE * is_the_one_beneath) < best[depth + 1][0]:
                    best[depth + 1] = cost, (*before[1], depth)
                begins = last[depth][0] + _OVERLOOKED
                skipping = (
                    (begins, last[depth][1])
                    if begins < skipping[0] + _COVERED
                    else (skipping[0] + _COVERED, skipping[1])
                )
        ends = (Fit(cost + self._away(len(cards) - n), depths, len(cards) - n) for n, (cost, depths) in enumerate(best))
        return min(ends, key=lambda fit: fit.cost)

    def _away(self, count: int) -> float:
        return (LIFTED if self.patient else _GONE) + _ALSO_LIFTED * min(count - 1, KING) if count else 0.0

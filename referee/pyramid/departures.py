"""When each card left the table, by all the looks that there were. Most that show a card gone are never believed."""

import math
from statistics import median
from typing import NamedTuple

from kabal.referee.evidence import Evidence
from kabal.rules import Card
from kabal.rules.cards import KING
from kabal.rules.pyramid import COVERS, Table
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED
from kabal.vision.observation import ASIDE, STOCK, WASTE, Observation, Role

REACHED = 0.3  # the share of the stock that a hand passes over to draw
_DRAWN_AND_PAIRED = 0.55  # seconds, at the quickest
_TWO_PAIRS, _OF_USUAL, _REMEMBERED = 1.8, 1.7, 20  # with a draw: seconds, and times the usual of so many motions


class _Motion(NamedTuple):
    """Of the hands, from one clear look to the next."""

    seconds: float = 0.0
    at_the_stock: bool = False
    brought_a_card: bool = False  # to the talon's top
    took_a_card: bool = False  # from the pyramid


class Departures:
    """Times are counted in motions."""

    def __init__(self) -> None:
        self.wrong_pair: set[Card] = set()  # they went too quickly for each to have had a partner of its own
        self.went_covered: set[Card] = set()  # they may only be overlooked, until their covers go
        self.overlooked: set[Role] = set()  # places that stopped showing while nothing moved
        self._showing: set[Role] = set()
        self._motions, self._going_on = [_Motion()], _Motion()
        self._went: dict[Card, int] = {}  # from the pyramid
        self._shown: dict[Card, int] = {}  # on top of the talon, last
        self._tops: dict[Role, Card] = {}
        self._tops_before: dict[Card, dict[Role, Card]] = {}  # each card of the pyramid went
        self._latest: Observation | None = None

    def note(self, observation: Observation, table: Table) -> None:
        if observation is self._latest:
            return
        self._latest, places = observation, observation.places
        showed, self._showing = self._showing, {one.role for one in observation.piles}
        self.overlooked = (self.overlooked | (set() if observation.busy else showed)) - self._showing
        at_the_stock = STOCK not in places or places[STOCK].touch > REACHED
        self._going_on = _Motion(self._going_on.seconds + observation.busy, self._going_on.at_the_stock or at_the_stock)
        if any(place.hidden for place in places.values()):
            return
        faces = [(one.role, one.pile.cards[-1]) for one in observation.piles if one.pile.faces]
        tops = {role: card for role, card in faces if card and role in (TURNED, WASTE)}
        if self._going_on.seconds:
            is_new = not set(tops.values()) <= set(self._tops.values())
            self._motions.append(self._going_on._replace(brought_a_card=is_new))
        self._going_on = _Motion()
        drawn = table.waste + table.turned
        is_undrawn = set(tops.values()).issubset(drawn[-3:]) and (bool(tops) or len(drawn) < 2)
        is_undrawn |= bool(tops) and tops == self._tops  # though the last look may not have been believed
        gone = self._from_the_pyramid({role for role, _ in faces}, table)
        self._tops_before |= dict.fromkeys(gone, self._tops)
        off_the_talon = self._from_the_talon(tops)
        is_undrawn |= bool(tops) and not self._motions[-1].at_the_stock  # so a new top lay beneath the old one
        if gone:
            self._motions[-1] = self._motions[-1]._replace(took_a_card=True)
        if is_undrawn:  # or they have only been covered
            gone |= off_the_talon
            self.wrong_pair = gone if observation.piles and self._are_a_hasty_pair(gone) else self.wrong_pair
        # Either may only have been held, until it is back or its true partner goes.
        heaps = (one.pile.faces[-1] for one in observation.piles if one.pile.faces and one.role.kind == ASIDE.kind)
        partners = {card for card in gone if all(card.rank + other.rank != KING for other in gone)} | {
            face.card for face in heaps if face.card and face.card not in table.removed and Evidence(face, {}).is_clear
        }
        is_back = not self.wrong_pair.isdisjoint(card for role, card in faces if role.kind != ASIDE.kind)
        is_told = self.wrong_pair.isdisjoint(self._went)
        if is_back or is_told or any(a.rank + b.rank == KING for a in partners for b in self.wrong_pair):
            self.wrong_pair = set()

    def _from_the_pyramid(self, showing: set[Role], table: Table) -> set[Card]:
        unshown = {n: card for n, held in enumerate(table.places) for card in held if card and _at(n) not in showing}
        away = [card for place, card in unshown.items() if showing.isdisjoint(map(_at, COVERS[place]))]
        self.went_covered = {card for card in unshown.values() if card not in away or card in self.went_covered}
        earlier, self._went = self._went, {card: self._went.get(card, self._now) for card in away}
        return self._went.keys() - earlier.keys()

    def _from_the_talon(self, tops: dict[Role, Card]) -> set[Card]:
        earlier, self._tops = self._tops, tops
        self._shown |= dict.fromkeys(tops.values(), self._now)
        is_covered = TURNED in earlier and earlier[TURNED] == tops.get(WASTE)
        return set() if is_covered else set(earlier.values()) - set(tops.values())

    def _are_a_hasty_pair(self, gone: set[Card]) -> bool:
        ranks = [card.rank for card in gone]
        is_wrong = len(gone) == 2 and KING not in (*ranks, sum(ranks)) and not gone.isdisjoint(self._went)
        return is_wrong and self._motions[-1].seconds < max(_TWO_PAIRS, _OF_USUAL * self._usual)

    def is_played_past(self, card: Card) -> bool:
        """Whether play has gone on without it, so that it is no longer only held."""
        went = self._went.get(card, self._now)
        later = self._motions[went + 1 :]
        return any(motion.brought_a_card for motion in later) or any(at > went for at in self._went.values())

    def may_have_a_drawn_partner(self, card: Card) -> bool:
        """The two of a pair may be picked up in a motion each, and either first."""
        if (went := self._went.get(card)) is None or card in self.wrong_pair:
            return False
        before, then = self._motions[max(went - 1, 0)], self._motions[went]
        is_in_one = then.at_the_stock and then.seconds >= max(_DRAWN_AND_PAIRED, self._usual)
        is_in_two = before.at_the_stock and before.seconds >= 2 * _DRAWN_AND_PAIRED and not before.took_a_card
        return is_in_one or is_in_two

    def left_the_talon_alone(self, card: Card) -> bool:
        """The turned card and the waste lie apart, as they did before it went. A draw would have changed both."""
        return card in self._went and len(self._tops) == 2 and self._tops_before[card] == self._tops

    def has_outlasted(self, partner: Card, card: Card) -> bool:
        """Whether it has shown on the talon since that card went."""
        return self._shown.get(partner, -1) > self._went.get(card, math.inf)

    def went_apart(self, one: Card, other: Card) -> bool:
        """Whether something else was done between their going."""
        first, last = sorted(self._went.get(card, self._shown.get(card, self._now) + 1) for card in (one, other))
        if not self._went.keys() & {one, other} or last > self._now:
            return False
        is_another = sum(at in (first, last) for card, at in self._went.items() if card not in (one, other))
        return last > first + 1 or (last > first and (self._motions[first].brought_a_card or bool(is_another)))

    @property
    def _usual(self) -> float:
        """The seconds of one motion."""
        latest = [motion.seconds for motion in self._motions[-_REMEMBERED:]]
        return median([*latest, *[0] * (_REMEMBERED // 2 - len(latest))])  # a few say little

    @property
    def _now(self) -> int:
        return len(self._motions) - 1


def _at(place: int) -> Role:
    return Role(PLACE, place)

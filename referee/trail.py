"""What has shown on top of each pile between two stories. In a sprint, most looks are never believed."""

from collections.abc import Collection
from dataclasses import dataclass, field

from kabal.referee.evidence import Evidence
from kabal.rules import Card
from kabal.vision.observation import NEW, Observation, Role

_LAY_THERE = 1.5  # seconds of the hands' work; a card that is only tried is lifted sooner


@dataclass
class Trail:
    _clock: float = 0.0
    _tops: dict[Role, dict[Card, tuple[float, float]]] = field(default_factory=dict)  # first and last seen, in order

    def note(self, observation: Observation) -> None:
        self._clock += min(observation.busy, _LAY_THERE)
        for pile, role in ((seen.pile, seen.role) for seen in observation.piles):
            if role.number != NEW and pile.faces and (face := Evidence(pile.faces[-1], {})).is_clear:
                tops, card = self._tops.setdefault(role, {}), face.names[0]
                while card in tops and next(reversed(tops)) != card:  # what covered it has been lifted again
                    tops.popitem()
                tops[card] = tops.get(card, (self._clock,))[0], self._clock

    def showed(self, role: Role, card: Card) -> bool:
        return card in self._tops.get(role, {})

    def covered(self, role: Role) -> list[Card]:
        """The cards that lay there for a while, until another came."""
        tops = list(self._tops.get(role, {}).items())
        return [card for card, (first, last) in tops[:-1] if last - first >= _LAY_THERE]

    def forget(self, roles: Collection[Role]) -> None:
        self._tops = {role: tops for role, tops in self._tops.items() if role not in roles}

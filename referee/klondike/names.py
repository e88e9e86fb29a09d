"""How well each card's name is known. In Klondike a name is one card, so what was seen of it follows the name."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from kabal.referee.evidence import MISREAD, Evidence
from kabal.rules import Card

_PAST = 0.35  # the weight of earlier places: a camera and a deck repeat their errors
FIRM = 7.0  # nats; a name with this much behind it is not in doubt


class Looks(NamedTuple):
    """The nats against each name."""

    costs: Mapping[Card, float]
    rest: float

    def cost(self, card: Card) -> float:
        return self.costs.get(card, self.rest)

    def mixed(self, own: float, other: "Looks", share: float) -> "Looks":
        costs = {card: own * self.cost(card) + share * other.cost(card) for card in (*self.costs, *other.costs)}
        rest = own * self.rest + share * other.rest
        return Looks({card: cost for card, cost in costs.items() if cost < rest - 0.1}, rest)


_NOTHING = Looks({}, 0.0)


class Names:
    def __init__(self) -> None:
        self._seen: dict[Card, tuple[Hashable, Looks, Looks]] = {}  # its place, the looks there, and all its looks
        self.corrected: dict[Card, Card] = {}  # by the player's word: what the camera reads, and what it is

    def learn(self, card: Card, face: Evidence, place: Hashable) -> None:
        now = Looks(face.costs, face.rest)
        was, here, total = self._seen.get(card, (None, _NOTHING, _NOTHING))
        if was != place:
            self._seen[card] = place, now, now.mixed(1, total, _PAST)
        elif now != here:
            blended = here.mixed(0.6, now, 0.4)
            self._seen[card] = place, blended, blended.mixed(1, total.mixed(1, here, -1), 1)

    def trust(self, card: Card) -> None:
        """For a card of which only the name was saved."""
        looks = Looks({card: 0.0}, MISREAD)
        self._seen.setdefault(card, (None, looks, looks))

    def has_seen(self, card: Card) -> bool:
        return card in self._seen

    def against(self, card: Card, other: Card) -> float:
        """The evidence that the card called so is not really the other."""
        if card in self.corrected.values():
            return 10 * MISREAD
        looks = self._seen[card][2] if card in self._seen else _NOTHING
        return max(looks.cost(other) - looks.cost(card), 0.0)

    def rivals(self, card: Card) -> list[Card]:
        looks = self._seen[card][2] if card in self._seen else _NOTHING
        return [other for other in looks.costs if other != card]

    def firmness(self, card: Card) -> float:
        looks = self._seen[card][2] if card in self._seen else _NOTHING
        unlisted = 10 * MISREAD if card in self.corrected.values() else max(looks.rest - looks.cost(card), 0)
        return min([unlisted, *(self.against(card, other) for other in self.rivals(card))])

    def doubtful(self) -> list[Card]:
        return [card for card in self._seen if self.firmness(card) < FIRM]

    def swap(self, first: Card, second: Card) -> None:
        names = {first: second, second: first}
        self._seen = {names.get(card, card): seen for card, seen in self._seen.items()}

    def take_word(self, card: Card, really: Card) -> None:
        """A correction that leads back to what the camera reads leaves no trace."""
        self.swap(card, really)
        read = next((name for name, meant in self.corrected.items() if meant == card), card)
        self.corrected = {name: card if meant == really else meant for name, meant in self.corrected.items()}
        self.corrected = {name: meant for name, meant in (self.corrected | {read: really}).items() if name != meant}

    def to_json(self) -> dict[str, Any]:
        looks = {
            str(card): {str(name): round(cost, 1) for name, cost in total.costs.items()} | {"": round(total.rest, 1)}
            for card, (_, _, total) in self._seen.items()
        }
        return {"looks": looks, "corrected": {str(read): str(really) for read, really in self.corrected.items()}}

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Names":
        names = cls()
        for card, costs in value["looks"].items():
            looks = Looks({Card.parse(name): float(cost) for name, cost in costs.items() if name}, float(costs[""]))
            names._seen[Card.parse(card)] = None, looks, looks
        names.corrected = {Card.parse(read): Card.parse(really) for read, really in value["corrected"].items()}
        return names

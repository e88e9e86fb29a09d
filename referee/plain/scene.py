"""What a game must say of one look, with its piles given their roles. Costs are in nats."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import Placing, Wait
from kabal.rules import Card, Foul
from kabal.rules.game import T
from kabal.vision.observation import Role

QUICKEST_MOVE = 0.35  # seconds


class Position(NamedTuple, Generic[T]):
    table: T
    undone: int | None = 0  # of the record's last entries; None once anything else has been done

    @property
    def key(self) -> T:
        return self.table


def step(deed: Deed, table: T, move: Any = None, foul: Foul | None = None, **more: Any) -> Step[Position[T]]:
    return Step(deed, Position(table, None), move, foul, may_be_tried=deed == Deed.MOVE and "onto" in more, **more)


class Shortfall(NamedTuple):
    """What a story leaves open. The first five are an account's."""

    strangers: tuple[Card, ...]
    departed: int
    piles: int
    is_swept: bool
    has_news: bool
    holds: bool  # a card that it moves is not where it should have come
    waits: Wait | None = None


@dataclass
class Names:
    """What is known of the reader's names in one game."""

    doubted: set[Card] = field(default_factory=set)  # they have never been read clearly where they are thought to lie
    corrected: dict[Card, Card] = field(default_factory=dict)  # by the player

    def to_json(self) -> dict[str, Any]:
        corrected = {str(card): str(really) for card, really in self.corrected.items()}
        return {"doubted": sorted(map(str, self.doubted)), "corrected": corrected}

    @classmethod
    def from_json(cls, value: Any) -> "Names":
        corrected = {Card.parse(card): Card.parse(really) for card, really in value["corrected"].items()}
        return cls(set(map(Card.parse, value["doubted"])), corrected)


class Scene(Protocol[T]):
    def misfit(self, table: T) -> float: ...
    def distance(self, table: T) -> float:
        """Of what is left to do that the misfit does not show."""

    def ways(self, table: T, thorough: bool) -> Iterable[tuple[float, tuple[Step[Position[T]], ...]]]:
        """Those that may bring the table nearer to what shows, legal or not."""

    def seconds(self, done: Step[Position[T]]) -> float:
        """The least that the hands need for it."""
        return QUICKEST_MOVE * (done.deed == Deed.MOVE)

    def may_follow(self, story: Story[Position[T]], done: Step[Position[T]]) -> bool:
        """Nobody puts a move back only to make it again."""
        return done.move not in [one.move for one in story.steps if one.deed == Deed.UNDO][-1:]

    def shortfall(self, story: Story[Position[T]]) -> Shortfall: ...
    def settle(self, table: T) -> tuple[Placing, Collection[Role]]:
        """That table is believed. Gives what the map should take from it, and the piles that are understood."""

"""What the referee asks of the part that knows a game, and the answers that it gets."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol

from kabal.referee.events import Asked, Event, Fouled
from kabal.referee.hands import Hands
from kabal.referee.record import Record
from kabal.referee.stamina import Budget
from kabal.referee.stories import Story
from kabal.rules import Card, Foul
from kabal.rules.game import M, T
from kabal.vision.observation import Casting, FirstSight, Observation, Role, Spot

MANY_PILES = 3  # when so many have left their places, the cards are being swept up


class Progress(Enum):
    DEALING = auto()
    MISDEALT = auto()  # the wrong number of piles, unless the dealer has only paused
    DEALT = auto()
    UNDER_WAY = auto()


@dataclass(frozen=True)
class Opening(Generic[T]):
    """A table at first sight."""

    progress: Progress
    table: T
    sight: FirstSight
    foul: Foul | None = None
    backed: bool = False  # it could hardly be taken for cards that are being cleared away
    orderly: bool = True  # its columns are runs, unlike a heap
    deal: T | None = None  # that it can have come from by a move or two


class Wait(NamedTuple):
    """After this, what is in the hand, or aside, wants another explanation."""

    seconds: float
    of_stillness: bool = False  # they begin again whenever the hands move


@dataclass(frozen=True)
class Account:
    """A story, the roles that it gives the piles, and what it leaves open."""

    story: Story[Any]
    casting: Casting
    claim: Hashable  # the same for two looks that tell the same
    strangers: tuple[Card, ...]  # clear faces that it does not explain
    departed: int  # piles that show nothing of what they held
    piles: int
    is_swept: bool  # a pile is gone that no move could have taken away
    has_news: bool  # a card shows that the game has not shown before, or a foundation has risen
    waits: Wait | None
    detail: Any  # the umpire's own

    @property
    def is_sweeping(self) -> bool:
        return self.is_swept and not self.has_news


class Finding(NamedTuple):
    honest: Account
    accusing: Account | None

    def in_doubt(self) -> "Finding":
        """With a foul that can only be asked about."""
        if self.accusing is None or (story := self.accusing.story).charge is None:
            return self
        charge = replace(story.charge, doubtful=True)
        steps = tuple(charge if step is story.charge else step for step in story.steps)
        return Finding(self.honest, replace(self.accusing, story=replace(story, steps=steps, charge=charge)))


class Placing(NamedTuple):
    """What the map should take from an observation that was believed."""

    casting: Casting
    emptied: Collection[Role]


@dataclass(frozen=True)
class Excess(Generic[T, M]):
    """The table has, or has had, a pile more than the game allows. Nothing is followed meanwhile."""

    news: Event[T, M] | None  # the foul, or its mending


class Umpire(Protocol[T, M]):
    """It holds the memory of one game, beside its record."""

    @property
    def vouched_for(self) -> set[Card]:
        """By the player's word."""

    def opening(self, sight: FirstSight) -> Opening[T]: ...

    def begin(self, record: Record[T, M, Any], sight: FirstSight) -> None:
        """The record's table is that sight."""

    def recognise(self, sight: FirstSight) -> Mapping[Role, Role]:
        """Which pile of the game each of the sight's is, by what it holds."""

    def turn_round(self) -> T:
        """The table, before any move, with its piles numbered from the other end."""

    def excess(self, observation: Observation) -> Excess[T, M] | None: ...

    def weigh(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        """Unless the table is `in_play`, it is not worth a long search."""

    def accept(self, account: Account, asked: bool) -> tuple[list[Event[T, M]], Placing, list[Role]]:
        """Also gives the piles that are now understood."""

    def as_it_lies(self, account: Account, observation: Observation) -> FirstSight | None:
        """By the map's roles. None where the map no longer fits."""

    def lying(self, sight: FirstSight) -> T:
        """The table to carry on from after a gap."""

    def faults(self, sight: FirstSight, lost: Account | None) -> Iterator[Fouled[T, M] | Asked[T, M]]:
        """What is wrong with a table, however it came about."""

    def turned_up(self, account: Account) -> tuple[T, tuple[Card, ...]] | None:
        """If the face-down cards are being shown: the table with those that can be named, and the cards."""

    def remarks(self, account: Account) -> list[tuple[Event[T, M], float]]:
        """What should be said if the table stays so, each with its seconds."""

    def hear(self, remark: Event[T, M]) -> None:
        """The remark has been made."""

    def conclusions(self, renamed: bool) -> list[Event[T, M]]:
        """What follows from the record as it now stands: mendings, a win, or that the game is stuck."""

    def unwon(self, observation: Observation, hands: Hands) -> list[Event[T, M]]:
        """The winning moves undone, if their cards lie there again. A covered table looks like a cleared one."""

    def is_certain(self) -> bool:
        """Whether the win is, so that the cards may be cleared away."""

    def take_word(self, card: Card, really: Card) -> None: ...
    def take_name(self, spot: Spot, card: Card | None, really: Card) -> list[Event[T, M]]: ...
    def take_count(self, pile: Role, down: int) -> list[Event[T, M]]: ...
    def rules_changed(self) -> None: ...
    def to_json(self) -> dict[str, Any]: ...

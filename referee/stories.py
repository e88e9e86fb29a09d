"""Finds the cheapest honest story that explains an observation, and the cheapest that accuses. Costs are in nats."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kabal.referee.stamina import Budget
from kabal.rules import Card, Foul

FOUL = 5.0
WORTH_ASKING = 1.5  # a foul that is at most this much dearer than honest play may well have been made
_WHILE_HOLDING = 1.5  # each move that is made with other cards still in the hand
_LONGEST = 120
_CHEAPEST_STEP = 0.09


class State(Protocol):
    @property
    def key(self) -> Hashable: ...


S = TypeVar("S", bound=State)


class Deed(Enum):
    MOVE = auto()
    STOCK = auto()  # draws and redeals, as many as it takes
    TURN = auto()
    UNDO = auto()
    MEND = auto()
    RENAME = auto()
    REVISE = auto()  # of a guess, such as a count
    HOLD = auto()  # cards are in the hand, or out of sight, so the story has no end yet
    OTHER = auto()  # a foul that is no move


@dataclass(frozen=True)
class Step(Generic[S]):
    deed: Deed
    after: S
    move: Any = None
    foul: Foul | None = None  # that it commits; for a mending, that it mends
    swapped: tuple[Card, ...] = ()
    doubtful: bool = False  # its foul may be asked about, but not called
    half_done: bool = False  # its foul may be the first of two grabs
    onto: Hashable = None  # the pile that a move ends on
    may_be_tried: bool = False  # its card may only be held against that pile
    was_seen: bool = False  # its foul showed by itself, whatever must be supposed of the play after it

    @property
    def accuses(self) -> bool:
        return self.foul is not None and self.deed != Deed.MEND


Way = tuple[float, tuple[Step[S], ...]]  # steps that belong together, and their price without a foul's own


@dataclass(frozen=True)
class Story(Generic[S]):
    state: S
    steps: tuple[Step[S], ...] = ()
    price: float = 0.0  # of what it supposes
    misfit: float = 0.0  # of what it leaves unexplained
    charge: Step[S] | None = None  # the first step that is a foul

    @property
    def cost(self) -> float:
        return self.price + self.misfit

    @property
    def card_moves(self) -> int:
        return sum(step.deed == Deed.MOVE for step in self.steps)

    def has(self, deed: Deed) -> bool:
        return any(step.deed == deed for step in self.steps)


class Plot(Protocol[S]):
    """A game's steps and measures, aimed at one observation."""

    def ways(self, story: Story[S], thorough: bool) -> Iterable[Way[S]]: ...
    def misfit(self, state: S) -> float: ...
    def distance(self, state: S) -> float:
        """Of what is left to do that the misfit does not show."""

    def toil(self, state: S) -> int:
        """What it takes to go on from there, beside trying the ways, counted in ways."""

    def goes_with(self, foul: Foul, earlier: list[Foul]) -> bool:
        """Whether it may be part of the same slip as those that the story already holds."""

    def price_of(self, foul: Foul) -> float | None:
        """None for what is allowed, or follows from a foul that has been called."""


class Rivals(NamedTuple, Generic[S]):
    honest: Story[S]
    accusing: Story[S] | None


def search(start: Story[S], plot: Plot[S], bound: float, thorough: bool, budget: Budget) -> Rivals[S]:
    """Stories that suppose more than `bound` are of no use."""
    width, patience = (14, 4) if thorough else (4, 2)
    honest, accusing, beam = start, None, [start]
    prices = {(start.state.key, False): start.price}
    most_promising, idle = start.cost + plot.distance(start.state), 0
    for _ in range(_LONGEST):
        bound = min(bound, honest.cost)
        limits = {False: bound, True: min(bound + WORTH_ASKING, accusing.cost if accusing else float("inf"))}
        grown: dict[Hashable, Story[S]] = {}
        for story in (
            story for story in beam if story.misfit > _CHEAPEST_STEP and story.price < limits[bool(story.charge)]
        ):
            budget.spent += 0 if budget.is_out else plot.toil(story.state)  # or the next looks would pay for nothing
            for way in () if budget.is_out else plot.ways(story, thorough):
                budget.spent += 1
                if (longer := _extended(story, way, plot)) and longer.price < limits[bool(longer.charge)]:
                    key = longer.state.key, bool(longer.charge)
                    if longer.price < prices.get(key, float("inf")):
                        prices[key] = longer.price
                        grown[key] = replace(longer, misfit=plot.misfit(longer.state))
        if not grown:
            break
        ranked = sorted(grown.values(), key=lambda story: story.cost + plot.distance(story.state))
        fair, foul = ([story for story in ranked if bool(story.charge) == charged] for charged in (False, True))
        honest = min([honest, *fair], key=lambda story: story.cost)
        accusing = min([*filter(None, [accusing]), *foul], key=lambda story: story.cost, default=None)
        # A foul explains much at once, and must not crowd out the honest stories that take longer.
        beam = fair[:width] + foul[: width // 2]
        promise = min(story.cost + plot.distance(story.state) for story in (*fair[:1], *foul[:1]))
        most_promising, idle = (promise, 0) if promise < most_promising else (most_promising, idle + 1)
        if idle > patience and not (fair and plot.distance(fair[0].state) and idle < 4 * patience):
            break
    return Rivals(honest, accusing)


def _extended(story: Story[S], way: Way[S], plot: Plot[S]) -> Story[S] | None:
    price, charge, steps = story.price + way[0], story.charge, list(way[1])
    price += _WHILE_HOLDING * sum(step.deed == Deed.MOVE for step in steps) * story.has(Deed.HOLD)
    for place, step in enumerate(steps):
        if not step.accuses or not step.foul:
            continue
        extra = plot.price_of(step.foul)
        if extra is None or (charge and charge.foul == step.foul):
            price, steps[place] = price + 1.0 * (extra is None), replace(step, foul=None)
        elif charge:
            earlier = [other.foul for other in (*story.steps, *steps[:place]) if other.foul and other.accuses]
            if not plot.goes_with(step.foul, earlier):
                return None
            price += extra / 2
        else:
            price, charge = price + extra, step
    return Story(steps[-1].after, (*story.steps, *steps), price, 0.0, charge)

"""What the steps are aimed at, and what they need to know of the belief that they start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kabal.referee.evidence import Evidence
from kabal.referee.hands import Hands
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.scene import Scene
from kabal.referee.klondike.talon import Effort
from kabal.referee.klondike.talon.notes import UNHURRIED
from kabal.referee.klondike.types import KlondikeRecord
from kabal.referee.stories import Deed, Step, Story
from kabal.rules import DECK, Card
from kabal.rules.cards import KING, Build
from kabal.rules.klondike import Column
from kabal.vision.observation import STOCK

Way = tuple[float, tuple[Step[Belief], ...]]

_DRAWS_A_SECOND = 5
_EACH_FURTHER_MOVE, _MORE = 0.57, 0.45  # of the time for a single move, which includes coming and going
_GRAZED, ONTO_THE_STOCK = 0.1, 0.6  # of the stock; a hand covers the latter to take a card, or to lay one
_CHEAP = 0.5  # nats; a face that costs less is that card
_SHOWN = 5.0  # and one that costs less may be


@dataclass(frozen=True)
class Clues:
    scene: Scene
    record: KlondikeRecord
    memory: Memory
    hands: Hands
    film: bool
    patient: bool  # whether cards may still be in the hand, or put down for a moment

    @cached_property
    def doubtful(self) -> list[Card]:
        return self.memory.names.doubtful()

    @cached_property
    def effort(self) -> Effort:
        draws = 2 + _DRAWS_A_SECOND * self.hands.busy
        touched = self.scene.stock.pile is None or self.scene.stock.touch > _GRAZED
        return Effort(int(min(draws, UNHURRIED - 1)) if self.film and draws < float("inf") else UNHURRIED, touched)

    @cached_property
    def named(self) -> set[Card]:
        """Every name that some face may have."""
        faces = (*(face for view in self.scene.views for face in view.faces), *self.scene.aside)
        return {name for face in faces for name in face.names}

    @property
    def waste_names(self) -> list[Card]:
        return [name for face in self.scene.waste.faces[-1:] for name in face.names]

    def haste(self, moves: int) -> float:
        """From 1, if the hands were no longer at it than so many moves take, to -1, if they had time for more."""
        usual = self.memory.ways.pace * (1 + _EACH_FURTHER_MOVE * (moves - 1))
        return min(max((usual + _MORE * self.memory.ways.pace - self.hands.longest) / (0.3 * usual), -1), 1)

    def went_to_the_stock(self, share: float = ONTO_THE_STOCK) -> bool:
        """Whether a hand has just lain on so much of it, as this player's does not for the waste alone."""
        was_on_it = self.scene.stock.pile is not None and self.hands.latest_touch(STOCK) > share
        return self.film and self.memory.ways.spares_the_stock and was_on_it

    @property
    def is_any_hidden(self) -> bool:
        return any(view.hidden for view in self.scene.views)


class Aim(NamedTuple):
    """A place where the observation puts a card."""

    card: Card
    number: int  # of the column or the foundation
    on_foundation: bool
    face: Evidence | None  # None for a card that is only implied by the one on it
    depth: int = 0  # of the face in its column
    on_its_way: bool = False  # it was laid there, and then moved on with the card beneath


def _is_a_toss_up(face: Evidence) -> bool:
    return sum(face.cost(name) < 2 * _CHEAP for name in face.names) > 1


class Stand:
    """Where a story has got to."""

    def __init__(self, story: Story[Belief], clues: Clues) -> None:
        self.story, self.belief, scene = story, story.state, clues.scene
        self.held = clues.memory.belief.known - self.belief.known if story.has(Deed.HOLD) else frozenset()
        self.matches = list(scene.matches(self.belief))
        # A face that could as well be another card may be the one that was turned when this left.
        self.in_place = {
            card
            for face, card, view in self.matches
            if card and face.cost(card) < _CHEAP and not (view.touch and _is_a_toss_up(face))
        }
        self.showing = {card for face, card, _ in self.matches if card and face.cost(card) < _SHOWN}
        self.unexplained = {
            face
            for face, card, view in self.matches
            # In a poor view many covered cards read otherwise, and no story is wanted for each.
            if face.cost(card) >= _CHEAP and (card is None or face.is_clear or face is view.faces[-1] or view.touch)
        }
        self.aims = [
            Aim(name, number, False, face, depth)
            for number, view in enumerate(scene.columns)
            for depth, face in enumerate(view.faces)
            if face in self.unexplained
            for name in face.names
            if name not in self.held
        ]
        free = {*(column.up[-1] for column in self.belief.columns if column.up), self.belief.talon.best.top}
        kings = sorted(card for card in free - self.showing if card and card.rank == KING)
        if clues.film and self.aims and clues.effort.touched and clues.haste(1) < 0:
            free |= set(DECK) - (self.belief.known - self.belief.talon.known)
        build = clues.record.rules.build
        for aim in list(self.aims):  # a card that has left its place may lie unread under the one that shows
            if self.belief.columns[aim.number] == Column():
                self.aims += [Aim(king, aim.number, False, None) for king in kings if aim.card.fits_on(king, build)]
            for top in filter(None, self.belief.columns[aim.number].up[-1:]):
                between = (card for card in sorted(filter(None, free - self.showing)) if card.fits_on(top, build))
                self.aims += [Aim(card, aim.number, False, None) for card in between if aim.card.fits_on(card, build)]
        self.aims += self._on_their_way(scene, build)
        for number, (view, stack) in enumerate(zip(scene.foundations, self.belief.foundations, strict=True)):
            for face in (face for face in view.faces[-1:] if face in self.unexplained or not face.is_clear):
                for name in (name for name in face.names if name not in stack and name not in self.held):
                    self.aims.append(Aim(name, number, True, face))
                    height = stack[-1].rank if stack else 0
                    if name.rank > height + 1 and (not stack or stack[-1].suit == name.suit):
                        self.aims.append(Aim(Card(height + 1, name.suit), number, True, None))

    def _on_their_way(self, scene: Scene, build: Build) -> Iterator[Aim]:
        """A run may have been built on before it was moved."""
        tops = {column.up[-1]: number for number, column in enumerate(self.belief.columns) if column.up}
        for number, view in enumerate(scene.columns):
            for lower, upper in pairwise(view.faces):
                if lower in self.unexplained and lower.is_clear and upper.is_clear:
                    source = tops.get(lower.names[0], number)
                    if source != number and upper.names[0].fits_on(lower.names[0], build):
                        yield Aim(upper.names[0], source, False, None, on_its_way=True)

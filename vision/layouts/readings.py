"""What the reading of any game's table can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from kabal.rules import DECK, Card, Foul
from kabal.vision.arrays import Floats
from kabal.vision.observation import Face, Flaw, Pile, Point, Role, Spot


@dataclass(frozen=True, kw_only=True)
class AnyReading(ABC):
    sure: bool = False  # of every face-up card, and of its pile
    flaws: tuple[Flaw, ...] = ()
    towards_player: Point = (0.0, 1.0)

    @property
    @abstractmethod
    def table(self) -> Any: ...

    @property
    @abstractmethod
    def piles(self) -> dict[Role, Pile]: ...

    @abstractmethod
    def fouls(self, rules: Any) -> list[Foul]: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def titled(self) -> list[tuple[Pile, str]]:
        """Each pile with a letter or two, for an annotated picture."""

    @property
    def faces(self) -> list[Face]:
        return [face for pile in self.piles.values() for face in pile.faces]

    @property
    def doubts(self) -> list[Face]:
        return [face for face in self.faces if not face.sure]

    def places(self) -> dict[Role, Floats]:
        """Where each pile begins, in the picture's pixels."""
        return {role: np.array([pile.place]) for role, pile in self.piles.items() if pile.place}

    def with_faces(self, change: Callable[[Face], Face]) -> Self:
        return self._with_piles(lambda pile: replace(pile, faces=tuple(map(change, pile.faces))))

    def corrected(self, card: Card, really: Card) -> Self:
        """By the player's word. A card that was read as the true name takes the wrong one, and is in doubt."""

        def named(face: Face) -> Face:
            if face.card == card:
                return _certain(face, really)
            return replace(face, card=card) if face.card == really else face

        return self.with_faces(named)

    def named(self, spot: Spot, really: Card) -> Self:
        """By the player's word on that card alone."""
        meant = self.piles[spot.role].faces[spot.depth]
        return self.with_faces(lambda face: _certain(face, really) if face is meant else face)

    def counted(self, role: Role, down: int) -> Self:
        return self._with_piles(
            lambda pile: replace(pile, down=down, counted=True) if pile is self.piles[role] else pile
        )

    def _with_piles(self, change: Callable[[Pile], Pile]) -> Self:
        def changed(held: Any) -> Any:
            if isinstance(held, Pile):
                return change(held)
            return tuple(map(changed, held)) if type(held) is tuple else held

        return replace(self, **{name: changed(held) for name, held in vars(self).items()})


def numbered(kind: str, piles: Iterable[Pile]) -> dict[Role, Pile]:
    return {Role(kind, number): pile for number, pile in enumerate(piles)}


def _certain(face: Face, card: Card) -> Face:
    chances = np.eye(len(DECK))[card.number]
    return replace(face, card=card, chances=chances, looks=chances, presence=1.0, is_joker=False)

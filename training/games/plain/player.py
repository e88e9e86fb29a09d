"""What a player does in any game: moves, with a real player's habits, and slips."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from kabal.rules import DECK, Card, Rule
from kabal.rules.game import M, T
from training.chance import Chance
from training.games.beats import Landing, Slipped
from training.games.fidgets import fidget
from training.games.places import Places
from training.games.player import THINKING
from training.games.tabletop import Name
from training.games.take import Take
from training.scenes.layout import Habits

UNDO, DEAL, DUPLICATE = "undo", "deal", "duplicate"  # the kinds of slip that every game has
UNTIL_MENDED = 5.0, 8.0  # seconds
Row = list[tuple[Name, Card, bool]]  # each card with its pile, and whether it lies face up


class Slip(NamedTuple, Generic[T]):
    rules: tuple[Rule, ...]  # any of these is a right name for it
    do: Callable[[], None]
    table: T | None  # to play on from; None where nobody could


class PlainPlayer(ABC, Generic[T, M]):
    """`table` is the game as it stands, with every card known."""

    COLUMNS: ClassVar[int]
    SETTINGS: ClassVar[Sequence[Any]]
    SLIPS: ClassVar[Sequence[str]]  # its own kinds

    def __init__(self, take: Take, table: T, rules: Any) -> None:
        self.take, self.top, self.table, self.rules = take, take.top, table, rules
        self.is_misdealing = False  # in a way that no table can hold

    @property
    def seen(self) -> T:
        """The table without the cards that the player has not seen."""
        return self.table

    @staticmethod
    @abstractmethod
    def places(chance: Chance, layout: Habits) -> Places: ...

    @staticmethod
    @abstractmethod
    def shuffled(chance: Chance, rules: Any) -> T: ...

    @abstractmethod
    def dealing(self) -> list[Row]:
        """The table as it stands, in the order that it is laid."""

    @abstractmethod
    def plan(self) -> Sequence[M]:
        """The rest of the game, to a win if one is found."""

    @abstractmethod
    def carry(self, move: M) -> None: ...

    @abstractmethod
    def landings(self, move: M) -> list[Landing]: ...

    @abstractmethod
    def slips(self, kind: str) -> Iterator[Slip[T]]: ...

    @abstractmethod
    def misdealt(self) -> T:
        """The deal, with a card in the wrong place."""

    @abstractmethod
    def regrets(self) -> list[M]:
        """Legal moves that could be put back."""

    def misprint(self) -> None:
        """Gives a card the face of another."""
        card = self.take.chance.choice(DECK)
        self.top.misprints[card] = self.take.chance.choice(
            [other for other in DECK if other.rank == card.rank and other != card]
        )

    def lifted(self, move: M) -> Card | None:
        """The card that the hand takes first, if it can be held."""
        return move.card

    def hurries(self, move: M, then: M) -> bool:
        return len(self.take.moves) < 4 and self.take.sometimes(0.12)

    def is_certain(self) -> bool:
        return False

    def lay_out(self, last: int = 0) -> None:
        """At once, with the hands seen at the `last` few cards."""
        for name, card, is_up in (laid for row in self.dealing() for laid in row):
            self.top.put(name, [card], up=is_up)
        del self.top.path[: len(self.top.path) - last]

    def record(self, move: M) -> None:
        """Makes it, with no pause."""
        self.take.record_any(move, self.landings(move))
        self.carry(move)
        self.table = self.table.force(move, self.rules)

    def make(self, move: M, then: M | None) -> None:
        """If the move after it is given, that may come before the hands leave."""
        take = self.take
        if not take.moves:
            fidget(take)
            self._hesitate(move)
        self.record(move)
        if take.dark:
            goes_on = len(take.moves) < 2 and take.chance.odds(0.3)
        else:
            goes_on = then is not None and self.hurries(move, then)
        if not (then and goes_on):
            take.pause(*THINKING)

    def regret(self, move: M, slip: Slipped | None = None) -> None:
        """Makes a legal move, and puts it back."""
        before = dict(self.top.piles)
        self.take.record_any(move, self.landings(move))
        self.carry(move)
        self.take.pause(1.5, 3)
        self.top.restore(before)
        self.take.note(f"puts back {move}")
        self.take.pause(*(UNTIL_MENDED if slip else (1.5, 3)), undone=move, slip=slip)

    def _hesitate(self, move: M) -> None:
        take, top = self.take, self.top
        before = dict(top.piles)
        if take.sometimes(0.001):
            take.dark = take.chance.spread(3, 60)
            take.note("unseen, as the camera drops out:")
        elif self.rules.undo and take.sometimes(0.012) and (regrets := self.regrets()):
            self.regret(take.chance.choice(regrets))
        elif take.sometimes(0.04) and (card := self.lifted(move)):
            top.lift(card, through=None if top.count else card)
            take.note(f"holds {top.misprints.get(card, card)}")
            take.pause(1.5, 4)
            top.restore(before)
        elif take.sometimes(0.03) and (tries := list(self.slips("rank"))):
            take.chance.choice(tries).do()
            x, y = top.path[-1].place
            take.note("tries a card")
            take.pause(0.4, 1.2, rest=(x, y + 0.7))
            top.restore(before)

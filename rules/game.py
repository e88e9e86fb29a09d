"""What the shared code may ask of any game's tables, moves and settings."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from kabal.rules.cards import Card
from kabal.rules.fouls import Foul


class AnyRules(Protocol):
    game: ClassVar[str]

    @property
    def undo(self) -> bool: ...
    def allowing(self, foul: Foul) -> Self | None: ...


class AnyMove(Protocol):
    @property
    def card(self) -> Card | None:
        """None for a move that only works the stock."""

    def renamed(self, names: Mapping[Card, Card]) -> Self: ...


class AnyTable(Protocol):
    game: ClassVar[str]
    holds_twins: ClassVar[bool]  # if not, a card that lies twice goes under another's name

    @property
    def is_won(self) -> bool: ...
    @property
    def is_dealt(self) -> bool: ...
    def __hash__(self) -> int: ...
    def foul(self, move: Any, rules: Any) -> Foul | None: ...
    def force(self, move: Any, rules: Any) -> Self: ...
    def gist_of(self, move: Any) -> object:
        """What makes it the same move in a proof as it was at the table. None if even that cannot be seen."""

    def loose_cards(self) -> Sequence[Card | None]: ...
    def shows_as(self, other: Self) -> bool: ...
    def admits(self, other: Self) -> bool: ...
    def renamed(self, names: Mapping[Card, Card]) -> Self: ...
    def to_json(self) -> dict[str, Any]: ...


class InAnyTurn(NamedTuple):
    """The gist of a move that a proof must hold, though perhaps earlier or later than it was told."""

    gist: Hashable


T = TypeVar("T", bound=AnyTable)
M = TypeVar("M", bound=AnyMove)
R = TypeVar("R", bound=AnyRules)


def played_out(table: T, line: Iterable[AnyMove], rules: AnyRules) -> T | None:
    """None if a move is a foul."""
    for move in line:
        if table.foul(move, rules):
            return None
        table = table.force(move, rules)
    return table

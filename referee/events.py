"""What the referee reports. A game's record is a list of these, and the verdict derives from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic

from kabal.referee.proof import Proof
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import M, T


@dataclass(frozen=True, kw_only=True)
class Happening:
    """What every event has."""

    kind: ClassVar[str]
    time: float = 0.0
    unseen: bool = False  # it rests on play that was not seen, so the game cannot be verified

    def to_json(self) -> dict[str, Any]:
        value: dict[str, Any] = {"event": self.kind, "time": round(self.time, 3)}
        for name in sorted((field.name for field in fields(self)), key=lambda name: name == "table"):
            held = getattr(self, name)
            if name == "honest" or (name != "time" and held is not None and held is not False and held != ()):
                value |= _WRITERS[name](held) if name in _WRITERS else {name: held}
        return value


@dataclass(frozen=True)
class Found(Happening, Generic[T]):
    """A game is first seen, or found again after a gap."""

    kind = "table"
    table: T
    new_game: bool = False
    again: bool = False  # the cards of an earlier game were put back for a second try


@dataclass(frozen=True)
class Moved(Happening, Generic[T, M]):
    kind = "move"
    move: M
    table: T
    guessed: tuple[Card, ...] = ()  # the cards that it draws or removes, whose suits did not show


@dataclass(frozen=True)
class Undone(Happening, Generic[T, M]):
    kind = "undo"
    move: M
    table: T


@dataclass(frozen=True)
class Fouled(Happening, Generic[T, M]):
    """With a move but no table, it is about a move that was told earlier."""

    kind = "foul"
    foul: Foul
    move: M | None = None
    table: T | None = None


@dataclass(frozen=True)
class Asked(Happening, Generic[T, M]):
    """Honest play and this foul look the same. It has a table where no legal move could be told instead."""

    kind = "question"
    foul: Foul
    move: M | None = None
    table: T | None = None


@dataclass(frozen=True)
class Answered(Happening):
    kind = "answer"
    foul: Foul
    honest: bool


@dataclass(frozen=True)
class Mended(Happening, Generic[T]):
    kind = "mended"
    foul: Foul
    table: T | None = None


@dataclass(frozen=True)
class Retracted(Happening, Generic[T]):
    """A foul was none. With a table, it was only the start of clearing up, and the game ended at that table."""

    kind = "retracted"
    foul: Foul
    table: T | None = None


@dataclass(frozen=True)
class Allowed(Happening):
    """The player makes a house rule of a foul."""

    kind = "allowed"
    foul: Foul


@dataclass(frozen=True)
class Turned(Happening, Generic[T]):
    """A card showed later than the move that freed it."""

    kind = "turned"
    table: T


@dataclass(frozen=True)
class Corrected(Happening, Generic[T]):
    """A doubtful name or a guess gave way to better evidence, or to the player's word."""

    kind = "correction"
    table: T
    swapped: tuple[Card, ...] = ()  # two names that change places, in all that has been told
    misread: tuple[Card, ...] = ()  # the same by the player's word: the name that was read, and the true one

    @property
    def names(self) -> dict[Card, Card]:
        pair = self.swapped or self.misread
        return dict(zip(pair, reversed(pair), strict=True))


@dataclass(frozen=True)
class Reminded(Happening):
    """A freed card has not been turned."""

    kind = "reminder"
    column: int  # from 0


@dataclass(frozen=True)
class Gap(Happening):
    kind = "gap"


@dataclass(frozen=True)
class Stuck(Happening):
    kind = "stuck"


@dataclass(frozen=True)
class Won(Happening, Generic[T, M]):
    """It is `unseen` where the cards were swept up once the win was certain."""

    kind = "won"
    proof: Proof[T, M] | None = None
    foul_stands: bool = False


Event = (
    Found[T] | Moved[T, M] | Undone[T, M] | Fouled[T, M] | Asked[T, M] | Answered | Mended[T] | Retracted[T] | Allowed
    | Turned[T] | Corrected[T] | Reminded | Gap | Stuck | Won[T, M]
)  # fmt: skip
AnyEvent = Event[Any, Any]

KINDS: Mapping[str, Any] = {event.kind: event for event in Happening.__subclasses__()}
_WRITERS: Mapping[str, Callable[[Any], dict[str, Any]]] = {
    "table": lambda table: {"table": table.to_json()},
    "move": lambda move: {"move": str(move)},
    "foul": lambda foul: {"rule": str(foul.rule), "cards": [str(card) for card in foul.cards]},
    "column": lambda column: {"column": column + 1},
    "swapped": lambda cards: {"swapped": [str(card) for card in cards]},
    "guessed": lambda cards: {"guessed": [str(card) for card in cards]},
    "misread": lambda cards: {"read": str(cards[0]), "really": str(cards[1])},
    "proof": lambda proof: proof.to_json(),
}


def table_of(event: Event[T, M]) -> T | None:
    """The table after it, where it tells one."""
    table: T | None = getattr(event, "table", None)
    return table


def parse_event(value: Mapping[str, Any], table: Callable[[Any], T], move: Callable[[str], M]) -> Event[T, M]:
    """Raises ValueError, KeyError or TypeError at a value that is no event."""
    readers: dict[str, tuple[str, Callable[[], Any]]] = {
        "table": ("table", lambda: table(value["table"])),
        "move": ("move", lambda: move(value["move"])),
        "foul": ("rule", lambda: Foul(Rule(value["rule"]), tuple(map(Card.parse, value["cards"])))),
        "column": ("column", lambda: int(value["column"]) - 1),
        "swapped": ("swapped", lambda: (Card.parse(value["swapped"][0]), Card.parse(value["swapped"][1]))),
        "guessed": ("guessed", lambda: tuple(map(Card.parse, value["guessed"]))),
        "misread": ("really", lambda: (Card.parse(value["read"]), Card.parse(value["really"]))),
        "proof": ("deal", lambda: Proof(table(value["deal"]), tuple(map(move, value["moves"])))),
    }
    if not math.isfinite(time := float(value["time"])):
        raise ValueError("an event needs its time")
    kind, held = KINDS[value["event"]], {}
    for name in (field.name for field in fields(kind)):
        if name in readers and readers[name][0] in value:
            held[name] = readers[name][1]()
        elif name in value and name not in readers:
            held[name] = time if name == "time" else bool(value[name])
    event: Event[T, M] = kind(**held)
    return event

"""What the referee reports. A game's record is a list of these, and everything else derives from it."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import Move, Table
from kabal.rules.klondike.notation import from_json, to_json


class Kind(StrEnum):
    TABLE = auto()
    MOVE = auto()
    FOUL = auto()
    MENDED = auto()
    UNDO = auto()
    GAP = auto()
    TURNED = auto()  # a card was seen later than the move that freed it
    CORRECTION = auto()  # what was believed gave way to better evidence, or to the player's word
    RETRACTED = auto()  # the player says that a foul was none
    ALLOWED = auto()  # the player makes a house rule of a foul
    REMINDER = auto()  # a freed card has not been turned
    STUCK = auto()
    WON = auto()


@dataclass(frozen=True)
class Event:
    kind: Kind
    table: Table | None = None  # after the event
    move: Move | None = None
    foul: Foul | None = None
    column: int | None = None  # from 0: where a card waits to be turned
    unseen: bool = False  # it rests on play that was not seen, so the game cannot be verified
    new_game: bool = False
    time: float = 0.0
    misread: tuple[Card, Card] | None = None  # by the player's word: the name that was read, and the true one

    def to_json(self) -> dict[str, Any]:
        value: dict[str, Any] = {"event": str(self.kind), "time": round(self.time, 3)}
        if self.move:
            value["move"] = str(self.move)
        if self.foul:
            value |= {"rule": str(self.foul.rule), "cards": [str(card) for card in self.foul.cards]}
        if self.column is not None:
            value["column"] = self.column + 1
        if self.misread:
            value |= {"read": str(self.misread[0]), "really": str(self.misread[1])}
        value |= {flag: True for flag in ("unseen", "new_game") if getattr(self, flag)}
        return value | ({"table": to_json(self.table)} if self.table else {})

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Event":
        event = cls(
            Kind(value["event"]),
            from_json(value["table"]) if "table" in value else None,
            Move.parse(value["move"]) if "move" in value else None,
            Foul(Rule(value["rule"]), tuple(map(Card.parse, value["cards"]))) if "rule" in value else None,
            value["column"] - 1 if "column" in value else None,
            bool(value.get("unseen")),
            bool(value.get("new_game")),
            float(value["time"]),
            (Card.parse(value["read"]), Card.parse(value["really"])) if "really" in value else None,
        )
        if not math.isfinite(event.time):
            raise ValueError("an event needs its time")
        if event.kind == Kind.MOVE and not (event.move and event.table):
            raise ValueError("a move event needs its move and its table")
        if event.kind == Kind.FOUL and not event.foul:
            raise ValueError("a foul event needs its rule")
        return event

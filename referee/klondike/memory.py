"""All that the referee knows of a game beyond its record. It is saved with the game."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any

from kabal.referee.klondike.belief import FOUNDATIONS, Belief
from kabal.referee.klondike.names import Names
from kabal.referee.klondike.talon import Act, Effort, Note, Talon
from kabal.referee.klondike.types import KlondikeRecord
from kabal.referee.klondike.ways import Ways
from kabal.rules import Card
from kabal.rules.cards import stack_under
from kabal.rules.klondike import COLUMNS, DRAW, Rules, Table
from kabal.rules.klondike.notation import from_json

_AT_A_USUAL_PACE = Effort(draws=10)


@dataclass
class Memory:
    belief: Belief
    names: Names = field(default_factory=Names)
    miscounts: list[int] = field(default_factory=lambda: [0] * COLUMNS)  # of each column's backs, as last seen
    seen_bare: set[int] = field(default_factory=set)  # empty columns whose place has been seen with nothing on it
    supposed: set[Card] = field(default_factory=set)  # taken to have gone from the stock under a foundation's top
    ways: Ways = field(default_factory=Ways)
    missed: set[Card] = field(default_factory=set)  # left the waste's top when they could be built, and showed nowhere

    @classmethod
    def of(cls, table: Table, rules: Rules, tops: Mapping[int, Card | None] | None = None) -> "Memory":
        """`tops` says which foundation lies where."""
        tops = dict(enumerate(table.foundations)) if tops is None else tops
        stacks = tuple(stack_under(tops.get(number)) for number in range(FOUNDATIONS))
        return cls(Belief(table.columns, stacks, Talon.of(table, rules)))

    @classmethod
    def recalled(cls, record: KlondikeRecord) -> "Memory":
        """From the record alone, for a game that was saved without its memory."""
        assert record.table
        memory = cls.of(record.table, record.rules)
        talon = talon_in(record)
        if talon.known.isdisjoint(_laid(record.table)) and talon.best.passes == record.table.pass_number:
            memory.belief = memory.belief.with_talon(talon)
        for card in memory.belief.known:
            memory.names.trust(card)
        for event in record.events:
            if misread := getattr(event, "misread", ()):
                memory.names.take_word(*misread)
        return memory

    def swap(self, first: Card, second: Card) -> None:
        """In all but the belief and the names."""
        self.supposed = {{first: second, second: first}.get(card, card) for card in self.supposed}
        self.missed -= {first, second}

    def to_json(self) -> dict[str, Any]:
        talon = self.belief.talon
        return {
            "foundations": [[str(card) for card in stack] for stack in self.belief.foundations],
            "start": talon.start.to_json(),
            "notes": {str(number): note.to_json() for number, note in enumerate(talon.notes)},
            "names": self.names.to_json(),
            "miscounts": list(self.miscounts),
            "bare": sorted(self.seen_bare),
            "supposed": sorted(map(str, self.supposed)),
            "ways": asdict(self.ways),
            "missed": sorted(map(str, self.missed)),
        }

    @classmethod
    def from_json(cls, value: Mapping[str, Any], table: Table, rules: Rules) -> "Memory":
        notes = [Note.from_json(value["notes"][str(number)]) for number in range(len(value["notes"]))]
        stacks = tuple(tuple(map(Card.parse, value["foundations"][number])) for number in range(FOUNDATIONS))
        belief = Belief(table.columns, stacks, Talon.of(from_json(value["start"]), rules, notes))
        if replace(belief.table, waste=table.waste, stock=table.stock, pass_number=table.pass_number) != table:
            raise ValueError("the memory is of another table")
        miscounts = [int(value["miscounts"][number]) for number in range(COLUMNS)]
        supposed, missed = set(map(Card.parse, value["supposed"])), set(map(Card.parse, value.get("missed", ())))
        names, ways = Names.from_json(value["names"]), Ways.from_json(value.get("ways", {}))
        return cls(belief, names, miscounts, set(map(int, value["bare"])), supposed, ways, missed)


def talon_in(record: KlondikeRecord) -> Talon:
    """As far as the moves since the last gap tell."""
    assert record.table
    return Talon.of(record.played[0].before if record.played else record.table, record.rules, _notes_in(record))


def _laid(table: Table) -> set[Card | None]:
    return {*table.built_cards(), *(card for column in table.columns for card in column.up)}


def _notes_in(record: KlondikeRecord) -> list[Note]:
    """Of the draws that were told together, only the last was seen."""
    notes = []
    for entry, following in pairwise([*record.played, None]):
        assert entry
        move, time = entry.move, record.events[entry.place].time
        if move and move.card and move.card in entry.before.waste:
            act = Act.PLAYED if entry.before.waste[-1] == move.card else Act.DUG
            notes.append(Note(act, move.card, _AT_A_USUAL_PACE, at=entry.place))
        elif move and not move.card and not (following and record.events[following.place].time == time):
            top = entry.after.waste[-1] if entry.after.waste else None
            notes += [Note(Act.SHOWN, top, _AT_A_USUAL_PACE, at=entry.place)] * (top is not None or move != DRAW)
    return notes

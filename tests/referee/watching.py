"""Shows the referee typed tables, with no pixels."""

from dataclasses import replace

from kabal.referee import Kind, Referee, judge_record
from kabal.rules import Card
from kabal.rules.klondike import STANDARD
from kabal.rules.klondike.typed import from_text
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Pile
from training.games.readings import sighting

DEAL = {
    "1": "9S", "2": "[1] 8H", "3": "[2] 9D", "4": "[3] 10S", "5": "[4] AC", "6": "[5] 7C", "7": "[6] KD",
    "f": "", "w": "", "s": "+",
}  # fmt: skip


def seen(text, doubts=None, **fields):
    """`doubts` maps a card to its runner-up."""
    table, doubts = from_text(text), doubts or {}

    def faces(cards):
        rivals = [doubts.get(str(card)) for card in cards]
        return tuple(
            sighting(card.number, 0.6, Card.parse(rival).number) if rival else sighting(card.number)
            for card, rival in zip(cards, rivals, strict=True)
        )

    columns = tuple(
        Pile(faces(up), None if down is None else len(down), down is not None) for down, up in table.columns
    )
    tops = tuple(Pile(faces([top])) for top in table.foundations)
    reading = Reading(columns, tops, Pile(faces(table.waste)), Pile() if table.stock else None, sure=not doubts)
    return replace(reading, **fields)


class Watching:
    """Starts from DEAL. Each look changes some piles, as `c2="[1] 8H"` or `w="4D"`, and they stay so."""

    def __init__(self, rules=STANDARD, film=True, **start):
        self.referee, self.piles, self.time = Referee(rules, film), dict(DEAL), 0.0
        self.first = self.look(**start)

    def look(self, seconds=4.0, busy=1.0, partial=False, doubts=None, may_have_drawn=True, **changes):
        """What was said, as short strings."""
        self.piles |= {name.removeprefix("c"): pile for name, pile in changes.items()}
        reading = seen(" / ".join(f"{name}: {pile}" for name, pile in self.piles.items()), doubts, partial=partial)
        end = self.time + seconds
        self.events = self.referee.see(reading, self.time, busy, may_have_drawn)
        while self.referee.is_waiting and self.time + 0.1 < end:
            self.time += 0.1
            self.events += self.referee.see(reading, self.time, 0, may_have_drawn=False)
        self.time = end
        return [_short(event) for event in self.events if event.kind not in (Kind.TURNED, Kind.CORRECTION)]

    @property
    def table(self):
        return self.referee.record.table

    @property
    def verdict(self):
        return judge_record(self.referee.record).verdict


def _short(event):
    if event.kind == Kind.FOUL:
        return " ".join(["foul", event.foul.rule, *map(str, event.foul.cards)])
    if event.kind == Kind.MOVE:
        return str(event.move)
    return f"undo {event.move}" if event.kind == Kind.UNDO else str(event.kind)

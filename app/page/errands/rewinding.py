"""For a second try: leads the cards back, a move at a time, and checks each step."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kabal.errors import InputError
from kabal.page.errands.errand import Errand, Lesson, Said, Sight
from kabal.page.games import SHOWINGS
from kabal.referee.record import AnyRecord, Played
from kabal.reviewing import honest_turns
from kabal.rules import DECK
from kabal.wording import Words
from kabal.wording.moves import Told
from kabal.wording.rewinding import leafing_back, putting_back

_AT_ONCE = 6  # steps that a quick player may take between two clear looks
_RIGHT_FOR, _WRONG_FOR = 0.2, 2.5  # seconds


class Step(NamedTuple):
    told: list[Told]
    table: Any  # after it
    marks: list[str]


class Rewinding(Errand):
    """A step is checked by what it changes, so that a card which is misread elsewhere does not hold it up."""

    def __init__(self, record: AnyRecord, number: int, better: Any = None, lost_it: bool = False) -> None:
        """To before the move of that number, or as near to it as the game was followed."""
        super().__init__(record.rules)
        turns = [turn for turn in honest_turns(record) if turn.number >= number]
        if not turns or record.is_won:
            raise InputError("nothing to try again")
        self.start = turns[0].before
        self.lesson = Lesson(turns[0].move, better) if lost_it and turns[0].number == number else None
        self._number, self._showing = turns[0].number, SHOWINGS[record.rules.game]
        self._steps = [Step([("back.as it ended", {})], record.table, []), *self._back(turns, record.table)]
        self._seen: tuple[set[object], float] = set(), 0.0  # and since when
        self._go_to(0)

    def see(self, sight: Sight) -> None:
        if not sight.table or self.is_done:
            return
        shown = self._shows(sight.table)
        if shown != self._seen[0]:
            self._seen = shown, sight.time
        lain = sight.time - self._seen[1]
        if lain >= _WRONG_FOR and sight.table.is_dealt and self._is_another_game(shown):
            self.start, self.is_done = None, True
            return
        near = range(self._at, min(self._at + _AT_ONCE, len(self._steps)))
        reached = max((number for number in near if self._is_reached(number, shown)), default=None)
        if reached is not None and lain >= _RIGHT_FOR:
            self._go_to(reached + 1)
        self._is_amiss = bool(self._at and reached is None and shown != self._as_left and lain >= _WRONG_FOR)

    def skip(self) -> None:
        """The player says that the step is done."""
        self._go_to(self._at + 1)

    def said(self, words: Words) -> Said:
        text = " ".join(words.say(phrase, **values) for phrase, values in self._steps[self._at].told)
        aside = words.say("back.step", number=self._number, step=self._at + 1, steps=len(self._steps))
        text = words.say("back.amiss", text=text) if self._is_amiss else text
        return Said(text, aside=aside, choices=["it is done"])

    def _is_another_game(self, shown: set[object]) -> bool:
        return all(2 * len(shown & self._shows(step.table)) < len(shown) for step in self._steps)

    def _is_reached(self, number: int, shown: set[object]) -> bool:
        wanted = self._shows(table := self._steps[number].table)
        if self._showing.drawn(table)[-1:] == (None,):  # so any card may show there
            shown = shown - {("drawn", card) for card in DECK}
        if not self._at:
            return wanted == shown
        before = self._shows(self._steps[self._at - 1].table)
        is_plain = wanted != before  # or nothing would tell it from standing still
        return is_plain and wanted - before <= shown <= wanted | (self._as_left - before)

    def _go_to(self, number: int) -> None:
        self.is_done, self._at = number >= len(self._steps), min(number, len(self._steps) - 1)
        _, self.table, self.marks = self._steps[self._at]
        self._as_left, self._is_amiss = self._seen[0], False

    def _shows(self, table: Any) -> set[object]:
        return self._showing.lying(table) | {("drawn", card) for card in self._showing.drawn(table)[-1:] if card}

    def _back(self, turns: Sequence[Played[Any, Any]], table: Any) -> Iterator[Step]:
        """Draws are known from the tables, since many are never told as moves."""
        for turn in (turn for turn in reversed(turns) if str(turn.move) not in ("draw", "redeal")):
            yield from self._leafing(table, turn.after)
            table, told = turn.before, list(putting_back(turn.move, turn.before, turn.after))
            yield Step(told, table, self._showing.marks(turn.move, table))
        yield from self._leafing(table, self.start)

    def _leafing(self, table: Any, earlier: Any) -> Iterator[Step]:
        now, then = self._showing.drawn(table), self._showing.drawn(earlier)
        is_recounted = now[-1:] == then[-1:] and any(now[-1:])
        if len(now) != len(then) and not is_recounted:
            yield Step([leafing_back(now, then)], earlier, [])

"""A scene's ways, with those that every game has: moves and fouls that are put back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from kabal.referee.plain.scene import Position, Scene, step
from kabal.referee.record import Played, Record
from kabal.referee.stories import FOUL, Deed, Step, Story, Way
from kabal.rules import Foul, Rule
from kabal.rules.game import T

_MENDING, _UNDOING, _EACH_FURTHER = 0.2, 0.7, 0.6  # nats
_HASTE = 2.0  # each move that there was no time for
_LEFT_UNMENDED = 1.0  # a card that was laid wrongly goes on to its right place by way of its old one


@dataclass(frozen=True)
class PlainPlot(Generic[T]):
    scene: Scene[T]
    record: Record[T, Any, Any]
    put_back: Callable[[Played[T, Any], T], T | None]
    most_moves: float  # that the hands have had time for

    def ways(self, story: Story[Position[T]], thorough: bool) -> Iterator[Way[Position[T]]]:
        table, undone = story.state
        played, standing = self.record.played, self.record.standing
        if undone is not None and undone < len(played):
            entry = played[-1 - undone]
            if entry.move and (before := self.put_back(entry, table)):
                yield self._undoing(entry, Position(before, undone + 1))
        mended = [done.foul for done in story.steps if done.deed == Deed.MEND]
        fouled = [entry for entry in standing if entry.move and entry.foul not in mended]
        for entry in fouled:
            if before := self.put_back(entry, table):
                yield 2 * _MENDING, (step(Deed.MEND, before, entry.move, entry.foul),)
        misplaced = {entry.move.card for entry in fouled if entry.move} - {None}
        deepest = [done.move for done in story.steps if done.deed == Deed.UNDO][-1:]
        for price, steps in self.scene.ways(table, thorough):
            if any(one.move in deepest for one in steps):  # nobody puts a move back only to make it again
                continue
            price += _LEFT_UNMENDED * any(one.move and one.move.card in misplaced for one in steps)
            moves = sum(one.deed == Deed.MOVE for one in steps)
            yield price + _HASTE * min(max(story.card_moves + moves - self.most_moves, 0), moves), steps

    def _undoing(self, entry: Played[T, Any], before: Position[T]) -> Way[Position[T]]:
        if entry.foul:
            return _MENDING, (Step(Deed.MEND, before, entry.move, entry.foul),)
        is_allowed = self.record.rules.undo or any(one.move == entry.move for one in self.record.open_questions)
        foul = None if is_allowed else Foul(Rule.UNDO, tuple(filter(None, [entry.move and entry.move.card])))
        price = _UNDOING + _EACH_FURTHER * (before.undone != 1)
        return price, (Step(Deed.UNDO, before, entry.move, foul),)

    def misfit(self, state: Position[T]) -> float:
        return self.scene.misfit(state.table)

    def distance(self, state: Position[T]) -> float:
        return self.scene.distance(state.table)

    def toil(self, state: Position[T]) -> int:
        return 4

    def goes_with(self, foul: Foul, earlier: list[Foul]) -> bool:
        return all(foul.rule == other.rule == Rule.UNDO for other in earlier)

    def price_of(self, foul: Foul) -> float | None:
        record = self.record
        called = [*(entry.foul for entry in record.standing), *(one.foul for one in record.questions)]
        alike = [other for other in (*called, *record.retracted) if other and other.rule == foul.rule]
        follows = any(foul.rule == Rule.FOUNDATION or set(foul.cards) & set(other.cards) for other in alike)
        return None if follows or foul.rule in record.waived else FOUL

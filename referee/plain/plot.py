"""A scene's ways, with those that every game has: moves and fouls that are put back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from kabal.referee.plain.scene import QUICKEST_MOVE, Position, Scene, step
from kabal.referee.record import Played, Record
from kabal.referee.stories import FOUL, Deed, Step, Story, Way
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import T

_MENDING, _UNDOING, _EACH_FURTHER = 0.2, 0.7, 0.6  # nats
_HASTE = 2.0  # each move that there was no time for
_LEFT_UNMENDED = 1.0  # a card that was laid wrongly goes on to its right place by way of its old one
_UNSEEN_MENDING = 6.0  # where it is too late for a card to go on by way of its old place
_TOGETHER = 4  # moves
_NO_TIME = 5.5
_RENAMED_AGAIN = 2.0


def detours(steps: Sequence[Step[Any]]) -> bool:
    """Whether a card is put aside and fetched again. The table then looks as if a rule had been broken."""
    cards = [done.move.card for done in steps if done.deed in (Deed.MOVE, Deed.UNDO) and done.move.card]
    return len(cards) > 2 and len(set(cards)) < len(cards)


def _is_a_plain_move(steps: Sequence[Step[Any]], card: Card) -> bool:
    return steps[0].deed == Deed.MOVE and steps[0].move.card == card and not any(done.foul for done in steps)


@dataclass(frozen=True)
class PlainPlot(Generic[T]):
    scene: Scene[T]
    record: Record[T, Any, Any]
    undoable: Sequence[Played[T, Any]]
    put_back: Callable[[Played[T, Any], T], T | None]
    seconds: float  # that the hands have had
    may_detour: bool  # whether, at this player's pace, they had the time to move a card twice

    def ways(self, story: Story[Position[T]], thorough: bool) -> Iterator[Way[Position[T]]]:
        table, undone = story.state
        played, standing = self.undoable, self.record.standing
        if undone is not None and undone < len(played):
            entry = played[-1 - undone]
            if entry.move and (before := self.put_back(entry, table)):
                yield self._undoing(entry, Position(before, undone + 1))
        for entry in self._told_with_the_last() if undone == 0 else ():
            if entry.move and not entry.foul and (before := self.put_back(entry, table)):
                yield self._undoing(entry, Position(before, None))
        mended = [done.foul for done in story.steps if done.deed == Deed.MEND]
        fouled = [entry for entry in standing if entry.foul not in mended and entry.before != entry.after]
        offered = self.scene.ways(table, thorough)
        found = [way for way in offered if all(self.scene.may_follow(story, one) for one in way[1])]
        for entry in fouled:
            if before := self.put_back(entry, table):
                mending = step(Deed.MEND, before, entry.move, entry.foul)
                yield 2 * _MENDING, (mending,)
                if not story.steps and not self._is_too_late(entry):
                    yield from self._moving_on(mending, found, thorough)
        misplaced = {entry.move.card for entry in fouled if entry.move} - {None}
        too_late = {one.move.card for one in standing if one.move and one.foul in mended and self._is_too_late(one)}
        left = self.seconds - sum(map(self.scene.seconds, story.steps))
        for price, steps in found:
            price += _LEFT_UNMENDED * any(one.move and one.move.card in misplaced for one in steps)
            price += _UNSEEN_MENDING * any(one.move and {one.move.card, None} & too_late for one in steps)
            if not self.may_detour and detours((*story.steps, *steps)) and not detours(story.steps):
                price += _NO_TIME
            price += _RENAMED_AGAIN * (story.has(Deed.RENAME) and steps[0].deed == Deed.RENAME)
            needed = sum(map(self.scene.seconds, steps))
            yield price + _HASTE * min(max(needed - left, 0), needed) / QUICKEST_MOVE, steps

    def _moving_on(
        self, mending: Step[Position[T]], found: Sequence[Way[Position[T]]], thorough: bool
    ) -> Iterator[Way[Position[T]]]:
        """The card goes straight to where it could have gone at first: one motion, with no hand at its old place."""
        card = mending.move and mending.move.card
        direct = [(price, way[-1].after.table) for price, way in found if card and _is_a_plain_move(way, card)]
        for _, steps in self.scene.ways(mending.after.table, thorough) if direct else ():
            prices = [price for price, table in direct if table == steps[-1].after.table]
            if prices and _is_a_plain_move(steps, card):
                yield min(prices) + _MENDING, (mending, *steps)

    def _is_too_late(self, entry: Played[T, Any]) -> bool:
        """Only the same move mends an undo, and any other foul must be seen put back once play has gone on."""
        called, last = (self.record.events[one.place].time for one in (entry, [entry, *self.record.played][-1]))
        return called != last or bool(entry.foul and entry.foul.rule == Rule.UNDO)

    def _told_with_the_last(self) -> list[Played[T, Any]]:
        """Any of those may have been made last."""
        times = [self.record.events[entry.place].time for entry in self.undoable[-_TOGETHER:]]
        earlier = zip(self.undoable[-_TOGETHER:-1], times, strict=False)
        return [entry for entry, time in earlier if time == times[-1]]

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
        follows = any(
            foul.rule in (Rule.FOUNDATION, Rule.DEAL) or set(foul.cards) & set(other.cards) for other in alike
        )
        return None if follows or foul.rule in record.waived else FOUL

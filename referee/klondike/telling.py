"""Turns a story that is believed into the events that a player would recognise."""

from dataclasses import replace

from kabal.referee.events import Asked, Corrected, Fouled, Mended, Moved, Turned, Undone, table_of
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.talon import Act, Talon
from kabal.referee.klondike.talon.lines import Line
from kabal.referee.klondike.types import KlondikeEvent, KlondikeRecord
from kabal.referee.stories import Deed, Step, Story
from kabal.rules import Foul, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import DRAW, REDEAL, Move, Table, Uncounted


def tell(
    start: Belief, story: Story[Belief], record: KlondikeRecord, asked: bool
) -> tuple[list[KlondikeEvent], Belief]:
    """The events, and the belief after them. If the story's foul is only `asked` about, it is told as a question."""
    teller, talon, places = _Teller(record, asked), start.talon, []
    for step, line in zip(story.steps, _lines(start, story), strict=True):
        if _adds_a_note(talon, step):
            places.append(len(record.events) + len(teller.events))
        teller.tell(step, line)
        talon = step.after.talon
    teller.reach(story.state.table)
    stamps = iter(places)
    notes = tuple(note if note.at >= 0 else note._replace(at=next(stamps, len(record.events))) for note in talon.notes)
    return teller.events, story.state.with_talon(replace(talon, notes=notes))


def _adds_a_note(before: Talon, step: Step[Belief]) -> bool:
    notes = step.after.talon.notes
    return step.deed in (Deed.STOCK, Deed.MOVE) and bool(notes) and notes[:-1] == before.notes


def _lines(start: Belief, story: Story[Belief]) -> list[Line]:
    """The talon's order after each step, by what is known at the story's end."""
    talons = [start.talon, *(step.after.talon for step in story.steps)]
    line, lines = talons[-1].best, []
    for step, before in reversed(list(zip(story.steps, talons, strict=False))):
        lines.append(line)
        if _adds_a_note(before, step) and line.parent:
            line = line.parent
        elif step.after.talon is not before:
            line = before.best
    return lines[::-1]


class _Teller:
    def __init__(self, record: KlondikeRecord, asked: bool) -> None:
        assert record.table
        self.events: list[KlondikeEvent] = []
        self._record, self._asked, self._table = record, asked, record.table
        self._standing = list(record.standing)

    def tell(self, step: Step[Belief], line: Line) -> None:
        table = step.after.table_with(line)
        match step.deed:
            case Deed.STOCK:
                self._draw(step, line)
            case Deed.MOVE:
                self._owed_is_played(step.move)
                self._uncover(step, table)
                self._move(step.move, table, step.foul)
            case Deed.UNDO if not step.foul:
                self._add(Undone(step.move, table))
            case Deed.MEND if step.foul:
                self._standing = [entry for entry in self._standing if entry.foul != step.foul]
                self._add(Mended(step.foul, table))
            case Deed.RENAME:
                self._add(Corrected(table, swapped=step.swapped))
            case Deed.OTHER if step.foul and step.move:
                self._add(Asked(step.foul, step.move) if self._asked else Fouled(step.foul, step.move))
            case _ if step.foul:
                self._add(Asked(step.foul, step.move, table) if self._asked else Fouled(step.foul, step.move, table))
            case _:
                self.reach(table)

    def reach(self, table: Table) -> None:
        """A card that has only got its name is told with the move before, where there is one."""
        if table == self._table:
            return
        if not self._table.admits(table):
            self._add(Corrected(table))
        elif self.events and isinstance(last := self.events[-1], Moved | Fouled | Turned | Undone) and last.table:
            self.events[-1], self._table = replace(last, table=table), table
        else:
            self._add(Turned(table))

    def _add(self, *events: KlondikeEvent) -> None:
        for event in events:
            self.events.append(event)
            self._table = table_of(event) or self._table

    def _move(self, move: Move, table: Table, foul: Foul | None) -> None:
        undone = next((e for e in self._standing if e.foul and e.foul.rule == Rule.UNDO and e.move == move), None)
        since = [entry.move for entry in self._record.played if undone and entry.place > undone.place]
        since += [event.move for event in self.events if isinstance(event, Moved)]
        if undone and undone.foul and not foul and not any(other and other.card for other in since):
            self._standing.remove(undone)
            self._add(Mended(undone.foul, table))
        elif foul:
            self._add(Asked(foul, move, table) if self._asked else Fouled(foul, move, table))
        else:
            self._add(Moved(move, self._with_the_talon_as_told(move, table)))
            self.reach(table)

    def _with_the_talon_as_told(self, move: Move, table: Table) -> Table:
        """Another order of the talon may have become the likeliest meanwhile. That is a correction, and no gap."""
        if not move.card or (expected := self._table.force(move, self._record.rules)).admits(table):
            return table
        return replace(table, waste=expected.waste, stock=expected.stock, pass_number=expected.pass_number)

    def _uncover(self, step: Step[Belief], after: Table) -> None:
        """A card that proves to have been played before the last draws is first put back on top of the waste."""
        card, table = step.move.card, self._table
        covered = (*table.waste[:-1], *(table.stock if isinstance(table.stock, tuple) else ()))
        if card and card in covered and not step.foul:
            self.reach(replace(table, waste=(*after.waste, card), stock=after.stock, pass_number=after.pass_number))

    def _owed_is_played(self, move: Move) -> None:
        """Drawing too early is put right by playing the card that was owed, before any other."""
        played = [entry for entry in self._record.played if entry.foul or (entry.move and entry.move.card)]
        for entry in (entry for entry in played[-1:] if entry in self._standing):
            if entry.foul and entry.foul.rule == Rule.TABLE_FIRST and entry.foul.cards[0] == move.card:
                self._standing.remove(entry)
                self._add(Mended(entry.foul))

    def _draw(self, step: Step[Belief], line: Line) -> None:
        """Up to the card that then shows, or is about to be played."""
        talon, drawing, foul = step.after.talon, line.drawing, step.foul
        note, final = talon.notes[-1], step.after.table_with(line)
        if note.act == Act.PLAYED:
            final = replace(final, waste=(*final.waste, note.card))
        rule = foul.rule if foul else None
        if drawing.to_the_end and line.parent:
            self._turn(line.parent.rest, (), talon, foul if rule == Rule.TABLE_FIRST else None)
            self.reach(replace(self._table, stock=()))
            if self._table.waste:
                redealt = self._table.force(REDEAL, talon.rules)
                redealt = redealt if talon.counted else replace(redealt, stock=Uncounted.SEEN)
                self._move(REDEAL, redealt, foul if rule == Rule.PASSES else None)
        early = rule == Rule.TABLE_FIRST and not any(isinstance(event, Fouled | Asked) for event in self.events)
        rest = final.stock if isinstance(final.stock, tuple) else ()
        self._turn(drawing.drawn, rest, talon, foul if early else None)
        self.reach(final)
        if foul and rule not in (Rule.PASSES, Rule.TABLE_FIRST):
            self._tell_found(foul, drawing.drawn)

    def _turn(self, cards: Cards, rest: Cards, talon: Talon, foul: Foul | None) -> None:
        rules = talon.rules
        if not cards:
            return
        stock = self._table.stock
        self.reach(replace(self._table, stock=cards + rest if talon.counted else stock or Uncounted.SEEN))
        for card in cards[:: rules.draw] if talon.counted else cards:
            drawn = self._table.force(DRAW, rules)
            drawn = drawn if talon.counted else replace(drawn, waste=(*drawn.waste[:-1], card))
            excused = any(entry.foul and entry.foul.rule == Rule.TABLE_FIRST for entry in self._standing)
            if not foul and not excused and self._table.foul(DRAW, rules):
                self._add(Corrected(drawn))  # it was drawn unseen, at a time when that was allowed
            else:
                self._move(DRAW, drawn, foul)
            foul = None

    def _tell_found(self, foul: Foul, drawn: Cards) -> None:
        """The card that came up is at fault, and not the draw. The table before it is kept, for mending."""
        table = self._table
        if not self._asked and drawn and table.waste:
            self._add(Corrected(replace(table, waste=(*table.waste[:-1], None))))
        self._add(Asked(foul) if self._asked else Fouled(foul, None, table))

"""The steps by which a story may go on. Each is aimed at something that the reading shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from kabal.referee.edits import put_back, renamed, unseen_again, with_face
from kabal.referee.events import Event, Kind
from kabal.referee.memory import Memory
from kabal.referee.record import Played, Record
from kabal.referee.scene import Scene, Seen, confusable
from kabal.referee.talon import Way, ways_to_bring, ways_to_redeal
from kabal.rules import Card, Column, Foul, Move, Rule, Table
from kabal.rules.cards import KING

# In nats. A foul's own cost is added by the search.
_MOVE, _DETOUR, _TURN, _TURN_UNSEEN, _UNDO, _MEND = 0.5, 1.2, 0.1, 0.7, 1.5, 0.1
_RENAME, _VANISHED_TWIN, _MISCOUNT, _OVERLOOKED = 1.0, 4.0, 5.5, 3.5
_TWICE = 2.0  # against renaming a card whose name shows in another place
_NEVER_SEEN, _OUT_OF_NOWHERE = 0.8, 1.2


@dataclass(frozen=True)
class Aim:
    card: Card
    column: int | None  # None for its foundation
    seen: Seen | None  # None for a card that a foundation's top only implies
    depth: int = 0  # of the sighting in its column


class Steps:
    def __init__(self, scene: Scene, record: Record, memory: Memory, busy: float) -> None:
        self._scene, self._record, self._memory, self._busy = scene, record, memory, busy
        self._rules, self._doubts = record.rules, cache(memory.doubts)
        self._aims = [
            Aim(name, number, seen, depth)
            for number, column in enumerate(scene.columns)
            for depth, seen in enumerate(column)
            for name in seen.names
        ]
        tops = {name: seen for seen in scene.foundations for name in seen.names}
        implied = {Card(rank, top.suit) for top in tops for rank in range(1, top.rank + 1)}
        self._aims += [Aim(card, None, tops.get(card)) for card in sorted(implied)]
        # Three cards cannot be drawn without changing the waste's top.
        top = record.table.waste[-1] if record.table and record.table.waste else None
        unchanged = bool(top and scene.waste and scene.waste[-1].names[:1] == [top])
        self._drawing_shows = _OVERLOOKED * (unchanged and record.rules.draw == 3)
        self._on_waste = {name for seen in scene.waste for name in seen.names}

    def onward(self, table: Table, thorough: bool) -> Iterator[Way]:
        """A thorough search also tries detours, and doubts what it has believed."""
        loose = set(filter(None, table.loose_cards()))
        built = set(table.built_cards()) - loose
        known = loose | built
        matches = list(self._scene.matches(table))
        placed = {card for seen, card in matches if card and seen.cost(card) < 0.5}
        for aim in self._aims:
            if aim.card not in (placed if aim.column is not None else built):
                yield from self._toward(table, aim, known)
        yield from self._waste_steps(table)
        yield from self._skipped(table, built)
        yield from self._turnings(table, known)
        yield from self._renamings(table, known, matches, thorough)
        if thorough:
            for move in table.card_moves(self._rules):
                if move.column is not None and not self._is_shuffle(table, move):
                    yield _DETOUR, (Event(Kind.MOVE, table.force(move, self._rules), move),)

    def backward(self, table: Table, story: tuple[Event, ...]) -> Iterator[Way]:
        """Mending a foul, or putting back the latest move that the story has not put back yet."""
        done = {event.foul if event.kind == Kind.MENDED else event.move for event in story}
        done |= {Move.of(e.foul.cards[0]) for e in story if e.foul and e.foul.rule == Rule.UNDO}
        for entry in self._record.standing:
            if entry.foul and entry.foul not in done and self._has_left(entry):
                for earlier in put_back(table, entry):
                    yield _MEND, (Event(Kind.MENDED, earlier, foul=entry.foul),)
        entries = [e for e in self._record.played if e.move and e.move.card and not e.foul and e.move not in done]
        if entries and all(event.kind in (Kind.UNDO, Kind.MENDED) or event.foul for event in story):
            entry = entries[-1]
            card = entry.move.card if entry.move else None
            if card and self._has_left(entry):
                yield from self._unskipped(table, entries[-2:])
                foul = None if self._rules.undo else Foul(Rule.UNDO, (card,))
                for earlier in put_back(table, entry):
                    yield _UNDO, (Event(Kind.FOUL if foul else Kind.UNDO, earlier, None if foul else entry.move, foul),)

    def _unskipped(self, table: Table, entries: list[Played]) -> Iterator[Way]:
        """A card leaves its foundation, and shows that the one beneath was only supposed to be there."""
        supposed = entries[0].move
        if len(entries) == 2 and supposed and supposed.card and not self._memory.has_seen(supposed.card):
            for lifted in put_back(table, entries[1]):
                for earlier in put_back(lifted, entries[0]):
                    undone = (Event(Kind.UNDO, lifted, entries[1].move), Event(Kind.UNDO, earlier, supposed))
                    yield _UNDO, (*undone, Event(Kind.CORRECTION, unseen_again(earlier, supposed.card)))

    def _has_left(self, entry: Played) -> bool:
        """Whether the entry's card shows somewhere else than where it was put."""
        if entry.foul and entry.foul.rule == Rule.PEEK:
            return not self._scene.partial and all(aim.card != entry.foul.cards[0] for aim in self._aims)
        if entry.move is None or entry.move.card is None:
            return False
        card, places = entry.move.card, {a.column for a in self._aims if a.card == entry.move.card and a.seen}
        if entry.foul and entry.move.column is None and any(aim.card == card for aim in self._aims):
            return bool(places - {None}) or not places or self._sees_what_was_covered(entry)
        returned_beneath = bool(entry.foul and not places and not self._scene.partial and card in entry.before.waste[:-1])
        return bool(places - {entry.move.column}) or card in self._on_waste or returned_beneath or (
            bool(entry.foul) and not places and self._sees_what_was_covered(entry)
        )

    def _sees_what_was_covered(self, entry: Played) -> bool:
        covered = set(entry.before.foundations) - set(entry.after.foundations)
        return any(aim.card in covered and aim.seen for aim in self._aims if aim.column is None)

    def _toward(self, table: Table, aim: Aim, known: set[Card]) -> Iterator[Way]:
        card, move = aim.card, Move.of(aim.card, aim.column)
        source = table.column_of(card)
        if source == aim.column is not None or self._is_shuffle(table, move):
            return
        fits = move in table.places_for(card, self._rules)
        if not fits and not self._lies_there(table, aim):
            return
        ways: list[Way] = []
        if source is not None or card in table.foundations or card in self._memory.on_waste[:-1]:
            ways.append((0.0, ()))
        if source is None and card not in table.built_cards() and not self._face_down(table, card):
            brought = ways_to_bring(table, card, self._rules, self._memory, self._busy)
            ways += [(cost + self._drawing_shows * bool(events), events) for cost, events in brought]
        if card not in known:
            no_room = isinstance(table.stock, tuple) and None not in table.waste + table.stock
            ways = [(cost + (_NEVER_SEEN + _OVERLOOKED * no_room) * (aim.seen is None), told) for cost, told in ways]
            for number, (down, up) in enumerate(table.columns):
                if number != aim.column and (up == (None,) or (down is None and not up)):
                    cost = _TURN_UNSEEN + _NEVER_SEEN * (aim.seen is None) + (not up)
                    ways.append((cost, (Event(Kind.TURNED, with_face(table, number, 0, card)),)))
        for cost, events in ways:
            before = (events[-1].table if events else None) or table
            for event in self._landings(before, move):
                # A card that nobody saw leave its place may be a misreading, so it takes more to accuse.
                cost_here = cost + _OUT_OF_NOWHERE * bool(events and event.foul)
                blind = aim.column is not None and before.columns[aim.column].up[-1:] == (None,)
                yield cost_here + _MOVE + _OVERLOOKED * (blind and not event.foul), (*events, event)

    def _lies_there(self, table: Table, aim: Aim) -> bool:
        """Whether the card clearly lies on what the table has on top at that place."""
        if not aim.seen or not self._memory.recognises(aim.seen, aim.card):
            return False
        if aim.column is None:
            return True
        up = table.columns[aim.column].up
        if aim.depth == 0:
            return not up or up == (None,) or len(self._scene.columns[aim.column]) == 1
        return bool(up) and self._scene.columns[aim.column][aim.depth - 1].cost(up[-1]) < 3

    def _landings(self, table: Table, move: Move) -> Iterator[Event]:
        assert move.card
        foul = table.foul(move, self._rules)
        if move.column is not None:
            down, up = table.columns[move.column]
            pile = self._scene.piles[move.column]
            if up == (None,) and pile.counted and pile.down == len(down or ()) + 1:  # on a card not yet turned
                column = Column((*(down or ()), None), ())
                table, foul = table.with_column(move.column, column), Foul(Rule.KING, (move.card,))
        if foul is None:
            yield Event(Kind.MOVE, table.force(move, self._rules), move)
        elif move.column is None and foul.rule == Rule.FOUNDATION:
            lifted = table.without(move.card, alone=True)[0]
            for covered in (None, *lifted.foundations):
                tops = (*(top for top in lifted.foundations if top != covered), move.card)
                cards = (move.card, covered) if covered else (move.card,)
                yield Event(Kind.FOUL, replace(lifted, foundations=tops), move, Foul(Rule.FOUNDATION, cards))
        else:
            yield Event(Kind.FOUL, table.force(move, self._rules), move, foul)
            if foul.rule == Rule.RUN or move.column is None:
                return
        if move.column is not None and (source := table.column_of(move.card)) is not None:
            top = table.columns[source].up[-1]
            if top and top != move.card:  # pulled out from under the others
                down, up = table.columns[move.column]
                pulled = table.without(move.card, alone=True)[0].with_column(move.column, Column(down, (*up, move.card)))
                yield Event(Kind.FOUL, pulled, move, Foul(Rule.BURIED, (move.card, top)))

    def _waste_steps(self, table: Table) -> Iterator[Way]:
        if not self._scene.waste:
            yield from () if self._scene.partial else ways_to_redeal(table, self._rules)
            return
        for card in self._scene.waste[-1].names:
            on_table = table.column_of(card) is not None or card in table.built_cards() or self._face_down(table, card)
            if not on_table and table.waste[-1:] != (card,):
                yield from ways_to_bring(table, card, self._rules, self._memory, self._busy)

    def _skipped(self, table: Table, built: set[Card]) -> Iterator[Way]:
        """A card that was taken to have gone unseen to its foundation turns up in the waste after all."""
        for seen in self._scene.waste[-1:]:
            card = seen.names[0] if seen.clear else None
            if card in built and card and card not in table.foundations and not self._memory.has_seen(card):
                above, beneath = Card(card.rank + 1, card.suit), Card(card.rank - 1, card.suit)
                if self._record.from_deal and self._memory.has_seen(above):
                    foul = Foul(Rule.FOUNDATION, (above, beneath) if beneath.rank else (above,))
                    yield 0.0, (Event(Kind.FOUL, replace(table, waste=(*table.waste, card)), foul=foul),)

    def _turnings(self, table: Table, known: set[Card]) -> Iterator[Way]:
        """Cards that show for the first time in a column."""
        talon = {*table.waste, *(table.stock if isinstance(table.stock, tuple) else ())}
        miscount = _MISCOUNT if self._record.from_deal and not self._record.unseen else _MOVE + 2
        for aim in self._aims:
            if aim.column is None or aim.seen is None:
                continue
            card, number, (down, up) = aim.card, aim.column, table.columns[aim.column]
            if aim.depth == 0 and card.rank == KING and up == (None,) and not self._scene.piles[number].down:
                yield miscount, (Event(Kind.CORRECTION, table.with_column(number, Column())),)
            if card in known and card not in talon:
                continue
            if up[aim.depth : aim.depth + 1] == (None,) and card in talon:
                freed = renamed(table, {card: None})
                turned = Event(Kind.TURNED, with_face(freed, number, aim.depth, card))
                yield min(self._memory.firmness(card), _VANISHED_TWIN) + _RENAME, (Event(Kind.CORRECTION, freed), turned)
            elif card in talon:
                continue
            elif up[aim.depth : aim.depth + 1] == (None,) or (down is None and not up and not aim.depth):
                yield _TURN, (Event(Kind.TURNED, with_face(table, number, aim.depth, card)),)
            elif aim.depth == 0 and not up:
                yield miscount, (Event(Kind.CORRECTION, with_face(table, number, 0, card), unseen=True),)
            elif aim.seen.clear:
                yield from self._beneath(table, aim, number)

    def _beneath(self, table: Table, aim: Aim, number: int) -> Iterator[Way]:
        """A new card under cards that are known: overlooked until now, or turned too early."""
        down, up = table.columns[number]
        following = self._scene.columns[number][aim.depth + 1 : aim.depth + 2]
        for depth, card in enumerate(up):
            if not card or not following or following[0].cost(card) > 1:
                continue
            grown = (*up[:depth], aim.card, *up[depth:])
            if card.fits_on(aim.card, self._rules) and (self._record.unseen or not self._record.from_deal):
                yield _OVERLOOKED, (Event(Kind.CORRECTION, table.with_column(number, Column(down, grown))),)
            elif depth == 0 and down != ():
                peeked = table.with_column(number, Column(down and down[:-1], grown))
                yield 0.0, (Event(Kind.FOUL, peeked, foul=Foul(Rule.PEEK, (aim.card, card))),)

    def _renamings(self, table: Table, known: set[Card], matches: list[tuple[Seen, Card | None]], thorough: bool) -> Iterator[Way]:
        memory = self._memory
        differing = ((card, name) for seen, card in matches if card for name in seen.names if name != card)
        pairs = {(card, name): memory.against(card, name) for card, name in differing}
        elsewhere = {name for seen, card in matches for name in seen.names[:1] if name != card}
        pairs |= {pair: min(cost, _TWICE) for pair, cost in pairs.items() if pair[0] in elsewhere}
        if thorough:
            visible = [card for column in table.columns for card in column.up if card] + [*table.foundations]
            visible += filter(None, table.waste[-1:])
            pairs |= {(card, name): memory.against(card, name) for card in visible for name in self._doubts(card)}
            # One card is gone and a likeness of it has come from nowhere: they are one and the same.
            gone = set(visible) - {card for seen, card in matches if card and seen.cost(card) < 3}
            fresh = {name for seen in self._scene.everything for name in seen.names[:1]} - known
            for card, name in ((card, name) for card in sorted(gone) for name in sorted(fresh)):
                if confusable(card, name):
                    pairs[card, name] = min(memory.against(card, name), _VANISHED_TWIN)
        built = set(table.built_cards() if pairs else ())
        for (card, name), cost in pairs.items():
            if card == name or card in built or name in built or memory.is_pinned(card):
                continue
            names: dict[Card, Card | None] = {card: name}
            if name in known:
                names[name], cost = card, cost + memory.against(name, card)
            if cost < 7 and _breaks(after := renamed(table, names), self) <= _breaks(table, self):
                yield cost + _RENAME, (Event(Kind.CORRECTION, after),)

    def _is_shuffle(self, table: Table, move: Move) -> bool:
        """A king that only changes columns is a pile that was slid along."""
        source = table.column_of(move.card) if move.card else None
        if source is None or move.column is None or table.columns[move.column].up:
            return False
        return not table.columns[source].down and table.columns[source].up[0] == move.card and (
            table.columns[source].down is not None
        )

    @staticmethod
    def _face_down(table: Table, card: Card) -> bool:
        return any(down and card in down for down, _ in table.columns)


def _breaks(table: Table, steps: Steps) -> int:
    runs = (pair for column in table.columns for pair in pairwise(column.up))
    return sum(bool(a and b and not b.fits_on(a, steps._rules)) for a, b in runs)

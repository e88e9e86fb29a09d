"""All the orders of the talon that fit what was seen. Draws are easily missed, so none is supposed without need."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import takewhile

from kabal.referee.evidence import LIFTED
from kabal.referee.klondike.talon.lines import NO_ROOM, Drawing, Line, StockState
from kabal.referee.klondike.talon.notes import UNHURRIED, Act, Note, StockSign
from kabal.referee.klondike.talon.reaching import (
    by_threes,
    emptied,
    in_order,
    reordered,
    under_a_draw_put_back,
    under_a_lifted_card,
)
from kabal.referee.klondike.talon.signs import played_straight, with_fan, with_stock
from kabal.rules import Card, Rule
from kabal.rules.cards import Cards, renamed
from kabal.rules.klondike import Rules, Table, Uncounted
from kabal.rules.klondike.table import Stock

_WITHIN_REACH = 9.0  # nats behind the likeliest line
_MOST_LINES, _MOST_BY_THREES = 24, 1000
_NEW_NAME = 1.5  # a doubtful card is likelier one that is known to lie there than any given one of the unseen
_FLICKED = 10  # cards of a stock in the hand that may have gone by unseen
_TIME_TO_FLICK = 6  # draws
_FAR_ON = 4  # draws
_OUT_OF_ORDER = 3.0  # beside the foul's own price


@dataclass(frozen=True, eq=False)
class Talon:
    rules: Rules
    start: Table  # of which only the talon matters
    notes: tuple[Note, ...]
    best: Line
    find_lines: Callable[[], tuple[Line, ...]]  # lazy, since most talons are only priced
    exact: bool  # whether every card has its own place
    parent: Callable[[], "Talon"] | None = None  # before the last note; lazy, since few renamings are ever believed
    _rewritten: dict[tuple[Note, ...], "Talon"] = field(default_factory=dict, init=False, repr=False)
    _next: dict[Note, list[tuple[float, "Talon"]]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, table: Table, rules: Rules, notes: Iterable[Note] = ()) -> "Talon":
        """From a deal's counted stock, or from the waste's known cards in a game that is joined late."""
        stock = table.stock if isinstance(table.stock, tuple) else ()
        exact = rules.draw == 3 and isinstance(table.stock, tuple)
        waste = table.waste if exact else tuple(filter(None, table.waste))
        cards = waste + (stock if exact else tuple(filter(None, stock)))
        under, left = (0, 0) if exact else (table.waste.count(None), stock.count(None))
        state = StockState.THERE if table.stock == Uncounted.SEEN else StockState.IN_HAND
        line = Line(cards, len(waste), under, left, table.pass_number, state)
        return cls(rules, table, (), line, lambda: (line,), exact)._followed_by(notes)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The likeliest first."""
        return self.find_lines()

    @property
    def counted(self) -> bool:
        return isinstance(self.start.stock, tuple)

    @cached_property
    def key(self) -> Hashable:
        return self.best.key, self.notes[-1][:2] if self.notes else None

    @cached_property
    def known(self) -> frozenset[Card]:
        return frozenset(filter(None, self.best.cards))

    @property
    def just_played(self) -> bool:
        """Whether what lies on top has not been seen since."""
        return bool(self.notes) and self.notes[-1].act == Act.PLAYED

    @property
    def has_been_through(self) -> bool:
        line = self.best
        may_be_out = line.stock != StockState.THERE and not any(line.rest) and len(line.rest) <= _FLICKED
        return line.passes > 1 or may_be_out

    @property
    def has_guessed_a_pass(self) -> bool:
        """Whether a redeal was counted that nothing showed but a card far out of its turn."""
        line = self.best
        while before := line.parent:
            unseen = len(before.rest) + len(line.drawing.drawn)
            if line.drawing.to_the_end and before.stock != StockState.RAN_OUT and unseen > _FAR_ON * self.rules.draw:
                return True
            line = before
        return False

    @property
    def last_fan(self) -> tuple[Card, ...]:
        return self.notes[-1].beneath if self.notes else ()

    def stock_of(self, line: Line) -> Stock:
        if self.counted:
            return line.rest
        if line.stock == StockState.RAN_OUT:
            return ()
        return Uncounted.SEEN if line.stock == StockState.THERE else Uncounted.OUT_OF_VIEW

    def after(self, note: Note) -> list[tuple[float, "Talon"]]:
        """The talon and its price if the note is honest, and for each rule that it may have broken."""
        if note not in self._next:
            self._next[note] = list(self._outcomes(note))
        return self._next[note]

    def rewritten(self, notes: Iterable[Note]) -> "Talon":
        if (notes := tuple(notes)) not in self._rewritten:
            self._rewritten[notes] = self._from_the_fork(notes)
        return self._rewritten[notes]

    def _from_the_fork(self, notes: tuple[Note, ...]) -> "Talon":
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(notes, self.notes, strict=False)))
        talon = self
        while talon.parent and len(talon.notes) > shared:
            talon = talon.parent()
        return replace(talon, notes=notes[: len(talon.notes)])._followed_by(notes[len(talon.notes) :])

    @cached_property
    def before_last_draw(self) -> "Talon | None":
        """None where the waste's top came to light by a play, and not by a draw."""
        top, notes = self.best.top, list(self.notes)
        if self.best.drawing.lifted:
            return None
        while notes and notes[-1].act == Act.SHOWN and top in notes[-1].names:
            notes.pop()
        if top is None or len(notes) == len(self.notes):
            return None
        earlier = self.rewritten(notes)
        uncovered = earlier.best.top == top or (earlier.just_played and len(earlier.best.waste) == len(self.best.waste))
        return None if uncovered else earlier

    def without(self, act: Act, card: Card) -> "Talon":
        """As if that had never been seen."""
        return self.rewritten(note for note in self.notes if note.act != act or card not in note.names)

    def played_when_last_shown(self, card: Card) -> "Talon | None":
        """None if it has never been noted on top of the waste."""
        for number, note in reversed(list(enumerate(self.notes, 1))):
            if note.act == Act.SHOWN and card in note.names:
                played = Note(Act.PLAYED, card, note.effort, at=note.at)
                return self.rewritten((*self.notes[:number], played, *self.notes[number:]))
        return None

    def renamed(self, names: Mapping[Card, Card]) -> "Talon":
        if not any(
            not names.keys().isdisjoint((*note.names, *note.beneath)) for note in self.notes
        ) and self.known.isdisjoint(names):
            return self

        def anew(line: Line) -> Line:
            return line._replace(cards=renamed(line.cards, names), last=line.last and names.get(line.last, line.last))

        lines = cache(lambda: tuple(map(anew, self.lines)))
        notes = tuple(note.renamed(names) for note in self.notes)
        parent = cache(lambda: earlier().renamed(names)) if (earlier := self.parent) else None
        return Talon(self.rules, self.start.renamed(names), notes, anew(self.best), lines, self.exact, parent)

    def history(self) -> tuple[Cards, list[Note]]:
        """The likeliest order in which the stock was dealt, and the notes of what then lay on top of the waste."""
        talon = Talon.of(self.start, self.rules, self.notes)
        line, order = talon.best, list(talon.best.cards)
        uncovered, put_back, shown = None, None, list[Note]()
        for note in reversed(talon.notes):
            assert line.parent
            if note.act != Act.SHOWN:
                beneath = uncovered or line.top
                after = order.index(beneath) + 1 if beneath in order else 0
                order.insert(line.mark if talon.exact else len(order) if note.card == line.last else after, note.card)
            elif not line.drawing.lifted and not (put_back and put_back == line.top):
                shown.insert(0, note._replace(card=line.top))
            put_back = line.parent.top if line.drawing.put_back else put_back if put_back == line.top else None
            uncovered, line = note.card if line.drawing.earlier else None, line.parent
        return (*order, *[None] * (talon.best.under + talon.best.left)), shown

    def _followed_by(self, notes: Iterable[Note]) -> "Talon":
        talon = self
        for note in notes:
            outcomes = [later for _, later in talon._outcomes(note)]
            talon = min(outcomes, key=lambda later: later.notes[-1].broke not in (None, note.broke), default=talon)
        return talon

    def _outcomes(self, note: Note) -> Iterator[tuple[float, "Talon"]]:
        found = self._followers(note, only_the_best=True)
        for broke, lines in found.items():
            if lines:
                best, notes = min(lines, key=lambda line: line.cost), (*self.notes, note._replace(broke=broke))
                kept = cache(partial(self._kept, note, broke))
                yield (
                    best.cost - self.best.cost,
                    Talon(self.rules, self.start, notes, best, kept, self.exact, lambda: self),
                )
        if self.exact and note.act != Act.DUG and not found[None]:
            for price, talon in self._loosened().after(note)[:1]:
                notes = (*self.notes, note._replace(broke=Rule.DRAW))
                yield price + _OUT_OF_ORDER, replace(talon, notes=notes, parent=lambda: self)

    def _kept(self, note: Note, broke: Rule | None) -> tuple[Line, ...]:
        most = _MOST_BY_THREES if self.exact else _MOST_LINES
        return tuple(_likeliest(self._followers(note)[broke], most, self.rules.passes is not None))

    def _followers(self, note: Note, only_the_best: bool = False) -> dict[Rule | None, list[Line]]:
        """The lines that can come of the note, by the rule that they break."""
        found: dict[Rule | None, list[Line]] = {None: [], Rule.PASSES: []}
        lines, passes = self.lines, self.rules.passes
        limit, cheapest = self.best.cost + 2 * _WITHIN_REACH, math.inf
        for line in lines:
            if only_the_best and line.cost >= cheapest:
                break
            for later in self._lines_after(line, note, min(limit, cheapest) if only_the_best else limit):
                is_beyond = later.passes > line.passes and passes is not None and later.passes > passes
                found[Rule.PASSES if is_beyond else None].append(later)
                cheapest = cheapest if is_beyond else min(cheapest, later.cost)
                if not is_beyond and not (passes and later.passes > lines[-1].passes):
                    limit = min(limit, later.cost + _WITHIN_REACH)
        return found

    def _lines_after(self, line: Line, note: Note, limit: float) -> Iterator[Line]:
        if note.act == Act.DUG:
            yield from self._dug(line, note.card)
            return
        just_showed = bool(self.notes) and self.notes[-1].stock == StockSign.SHOWS and not self.just_played
        for card, cost in ((note.card, 0.0), *note.rivals):
            cost += _NEW_NAME * (any(name in line.cards for name in note.names) and card not in line.cards)
            # It peeked out of the waste just now, though its place there is not known.
            lay_beneath = card not in line.cards and not self.just_played and card in self.last_fan
            for later in self._reached(line, card, note, limit - line.cost - cost):
                if lay_beneath and not later.drawing.to_the_end and not later.drawing.lifted:
                    later = later._replace(cost=later.cost + NO_ROOM)
                later = later._replace(cost=later.cost + cost) if cost else later
                if later.cost > limit:
                    continue
                if note.act == Act.PLAYED:
                    yield played_straight(later).without(later.mark - 1)
                elif later.drawing.lifted:
                    yield from with_stock(later, note.stock, self.counted, just_showed=False)
                else:
                    for fanned in with_fan(later, note.beneath, self.exact, self.counted):
                        yield from with_stock(fanned, note.stock, self.counted, just_showed)

    def _reached(self, line: Line, card: Card | None, note: Note, spare: float) -> Iterator[Line]:
        if card is None:
            yield emptied(line, note.effort, 3 if self.exact else 1)
        elif spare > 0:
            if self.exact:
                yield from by_threes(line, card, note.effort, spare)
            else:
                yield from in_order(line, card, note.effort, self.counted, self.rules.draw * self.just_played)
            # In the last pass, a card from the waste must mean one more; and played unseen, that it was dug out.
            may_be_misplaced = card in line.rest or (note.act == Act.SHOWN and line.passes != self.rules.passes)
            if note.act == Act.SHOWN and self.exact and self.rules.undo and not self.just_played:
                yield from under_a_draw_put_back(line, card, note.effort)
            elif not self.exact and line.passes > 1 and may_be_misplaced:
                yield from reordered(line, card, note.effort, self.just_played and note.act == Act.SHOWN)
            # In photos, a lifted card would excuse any digging, unless it is the only one that was ever seen.
            is_filmed, is_alone = note.effort.draws < UNHURRIED, not self.counted and len(line.cards) == 1
            if note.act == Act.SHOWN and (is_filmed or is_alone) and not self.just_played and spare > LIFTED:
                was_quick = bool(self.notes) and self.notes[-1].effort.draws < _TIME_TO_FLICK
                was_at_the_stock = is_filmed and note.effort.touched and note.stock == StockSign.SHOWS
                doubt = 2.5 * was_quick + 2.0 * was_at_the_stock
                yield from under_a_lifted_card(line, card, self.exact, self.counted, doubt)

    def _dug(self, line: Line, card: Card | None) -> Iterator[Line]:
        child = line._replace(drawing=Drawing(), parent=line)
        if card in line.cards:
            yield child.without(line.cards.index(card))
        elif self.exact:
            yield from (child.without(place) for place in range(line.mark - 1) if line.cards[place] is None)
        elif line.under or not self.counted:
            yield child._replace(under=max(line.under - 1, 0))
        else:
            yield child._replace(left=max(line.left - 1, 0), cost=line.cost + (1.0 if line.left else NO_ROOM))

    def _loosened(self) -> "Talon":
        """Once a card has come out of its turn, the threes can no longer be counted."""
        line = self.best
        waste, rest = (tuple(filter(None, part)) for part in (line.waste, line.rest))
        line = line._replace(
            cards=waste + rest, mark=len(waste), under=line.waste.count(None), left=line.rest.count(None)
        )
        return Talon(self.rules, self.start, self.notes, line, lambda: (line,), False)


def _likeliest(lines: list[Line], most: int, limited: bool) -> list[Line]:
    lines.sort(key=lambda line: line.cost)
    kept: dict[Hashable, Line] = {}
    thrifty = 0
    for line in lines:
        # A few that have used fewer passes are kept at any price, so that nobody is accused for want of them.
        is_thrifty = limited and line.passes < lines[0].passes and thrifty < _MOST_LINES
        if not is_thrifty and (len(kept) >= most or line.cost > lines[0].cost + _WITHIN_REACH):
            continue
        thrifty += is_thrifty
        kept.setdefault(line.key if limited else line._replace(passes=0).key, line)
    return list(kept.values())

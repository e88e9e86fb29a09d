"""Plays a game by the hints, with a real player's habits, and says what lies on the table at each pause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kabal.rules import DECK, Card, Rule, Suit
from kabal.rules.cards import KING, Cards
from kabal.rules.klondike import Column, Move, Rules, Table
from kabal.solver.klondike.heuristic import advise
from training.chance import Chance
from training.decks.deck import BACK
from training.games.slips import Slip, slips
from training.scenes.layout import Piles


@dataclass(frozen=True)
class Beat:
    """The table as it lies after the hands have done something."""

    piles: Piles
    seconds: float = 1.0  # until they do the next thing
    moves: tuple[Move, ...] = ()  # the legal moves that led here
    slip: Rule | None = None
    mends: bool = False
    hand_stays: bool = False  # on the card that it brought
    resting_on: int | None = None  # a column under the other hand
    squared: frozenset[int] = field(default_factory=frozenset)  # columns of which only the last card shows
    disturbed: bool = False  # the camera was bumped, or the light changed


def shuffled(seed: int) -> Table:
    return Table.deal(Chance(f"deal {seed}").sample(DECK, 52))


def hinted_moves(table: Table, rules: Rules) -> list[Move]:
    """The game that comes of following the rules of thumb, until it is won or stuck."""
    moves: list[Move] = []
    seen = set(table.waste)
    while True:
        assert isinstance(table.stock, tuple)
        line = advise(replace(table, stock=tuple(c if c in seen else None for c in table.stock)), rules).line
        if not line:
            return moves
        for move in line:
            moves.append(move)
            table = table.play(move, rules)
            seen.update(table.waste)


def piles_of(table: Table, suits: Sequence[Suit] = tuple(Suit)) -> Piles:
    """A table with every card known, with its foundations in that order."""

    def numbers(cards: Cards) -> list[int]:
        return [card.number for card in cards if card]

    assert isinstance(table.stock, tuple)
    columns = [[BACK] * len(down or ()) + numbers(up) for down, up in table.columns]
    foundations = [[Card(rank + 1, suit).number for rank in range(table.height(suit))] for suit in suits]
    return Piles(columns, foundations, numbers(table.waste), len(table.stock))


class Player:
    """`habits` scales how often each honest habit shows: 0 is a robot, and 1 a fidgety person."""

    def __init__(self, chance: Chance, rules: Rules, habits: float = 1.0) -> None:
        self._chance, self._rules, self._habits = chance, rules, habits
        self._suits = chance.sample(list(Suit), 4)
        self._places = list(range(7))  # which column lies at each place

    def play(
        self, table: Table, moves: Sequence[Move], slip: Rule | None = None, mend: bool = True, at: int = 0
    ) -> Iterator[Beat]:
        """Makes the slip at the first chance from move `at` on. Unless it is mended, the game ends there."""
        yield self._beat(table, 2.0)
        made: tuple[Move, ...] = ()
        for number, move in enumerate([*moves, None]):
            if slip and number >= at and not made:
                # Moving the card that was just played again may be an undo.
                last = next((earlier.card for earlier in reversed(moves[:number]) if earlier.card), None)
                options = (s for s in slips(table, self._rules) if not (s.move and last and s.move.card == last))
                if chosen := [option for option in options if option.rule == slip]:
                    yield self._slipped(table, self._chance.choice(chosen))
                    if not mend:
                        return
                    yield replace(self._beat(table, 1.5), mends=True)
                    slip = None
            if move is None:
                return
            if not made:
                yield from self._hesitations(table, move)
            before, table, made = table, table.play(move, self._rules), (*made, move)
            if number + 1 < len(moves) and self._hurries(table, made):
                continue
            self._find_place(move)
            seconds = self._chance.uniform(0.9, 1.6) if number + 1 < len(moves) else 2.5
            freed = [n for n in range(7) if before.columns[n].down != table.columns[n].down]
            if freed and self._sometimes(0.3):
                down, up = table.columns[freed[0]]
                yield self._beat(table.with_column(freed[0], Column((*(down or ()), *up), ())), seconds, made)
                made = ()
            yield self._beat(table, seconds, made)
            made = ()

    def _sometimes(self, share: float) -> bool:
        return self._chance.odds(share * self._habits)

    def _hurries(self, table: Table, made: tuple[Move, ...]) -> bool:
        """Whether the next move comes before the hands leave."""
        if not table.stock and not table.waste and not any(column.down for column in table.columns):
            return len(made) < 8 and self._sometimes(0.7)
        return len(made) < 4 and self._sometimes(0.12 if made[-1].card else 0.25)

    def _beat(self, table: Table, seconds: float, moves: tuple[Move, ...] = ()) -> Beat:
        piles = piles_of(table, self._suits)
        return Beat(replace(piles, columns=[piles.columns[column] for column in self._places]), seconds, moves)

    def _slipped(self, table: Table, slip: Slip) -> Beat:
        if slip.covered is None or slip.move is None or slip.move.card is None:
            return replace(self._beat(slip.table, 4.5), slip=slip.rule)
        beat = self._beat(table.without(slip.move.card)[0], 4.5)
        wrong = slip.move.card.number
        piles = [[*pile, *[wrong] * (slip.covered.number in pile)] for pile in beat.piles.foundations]
        return replace(beat, piles=replace(beat.piles, foundations=piles), slip=slip.rule)

    def _hesitations(self, table: Table, move: Move) -> Iterator[Beat]:
        chance = self._chance
        if self._sometimes(0.015):
            yield replace(self._beat(table, chance.uniform(2, 5)), resting_on=chance.choice([0, 6]))
        if self._sometimes(0.01):
            yield replace(self._beat(table, 1.5), disturbed=True)
        if self._sometimes(0.01):
            yield replace(self._beat(table, 2), squared=frozenset(chance.sample(range(7), 2)))
        if move.card is None:
            return
        source = table.column_of(move.card)
        if self._sometimes(0.04) and move.card not in table.foundations:
            yield self._beat(_in_hand(table, move.card), chance.uniform(1.5, 4))
        elif self._sometimes(0.03):
            tries = [s for s in slips(table, self._rules) if s.move and s.move.card == move.card and not s.covered]
            for slip in tries[:1]:
                yield replace(self._beat(_unturned(slip.table, table), chance.uniform(0.4, 1.2)), hand_stays=True)
        elif source is not None and table.columns[source].up[-1] != move.card and self._sometimes(0.25):
            last = table.columns[source].up[-1]
            assert last
            yield self._beat(_unturned(_in_hand(table.force(move, self._rules), last), table), 0.8)

    def _find_place(self, move: Move) -> None:
        """A king may start its column beside the others, rather than in the gap."""
        if move.card and move.card.rank == KING and move.column is not None and self._sometimes(0.25):
            self._places.remove(move.column)
            self._places.append(move.column)


def _in_hand(table: Table, card: Card) -> Table:
    return _unturned(table.without(card)[0], table)


def _unturned(after: Table, before: Table) -> Table:
    """With the card that was freed still face down."""
    for number, (was, now) in enumerate(zip(before.columns, after.columns, strict=True)):
        if was.down != now.down:
            after = after.with_column(number, Column(was.down, ()))
    return after

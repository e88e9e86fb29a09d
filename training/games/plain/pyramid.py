"""A player of Pyramid."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import ClassVar

from kabal.rules import DECK, Card, Rule
from kabal.rules.cards import KING
from kabal.rules.pyramid import COVERS, DRAW, REDEAL, ROWS, STRICT, Move, PyramidRules, Table
from kabal.solver.pyramid.exact import solve
from training.chance import Chance
from training.games.beats import REMOVED, Landing
from training.games.places import Places
from training.games.places import Row as Side
from training.games.plain.player import PlainPlayer, Row, Slip
from training.games.script import named
from training.games.tabletop import CELL, PYRAMID, STOCK, WASTE
from training.games.take import Take
from training.scenes.layout import Habits

TURNED, PAIRS = f"{CELL} 0", f"{CELL} 1"
_NODES = 100_000


class PyramidPlayer(PlainPlayer[Table, Move]):
    """The pyramid's top is the origin. One whose places are `in_order` lays each turned card straight on the waste."""

    COLUMNS = 0
    SETTINGS: ClassVar = [*[PyramidRules()] * 4, PyramidRules(passes=2), PyramidRules(undo=False), STRICT]
    SLIPS: ClassVar = ["wrong_sum", "wrong_sum", "lone_card", "covered_card", "covered_card", "passes"]

    def __init__(self, take: Take, table: Table, rules: PyramidRules) -> None:
        super().__init__(take, table, rules)
        habits = self.top.habits
        self._pitch, self._step = habits.pitch, _step(habits)
        self._pairs = take.chance.choice(["up", "up", "down", "down", "out of view"])
        self._shown: set[Card] = set()
        self.top.clear_place(PYRAMID, (0, 0))

    @property
    def seen(self) -> Table:
        stock = tuple(card if card in self._shown else None for card in self.table.stock)
        return replace(self.table, stock=stock)

    @staticmethod
    def places(chance: Chance, layout: Habits) -> Places:
        """The talon lies below the pyramid, or beside its top; and the removed pairs away from it."""
        is_below, side, pitch = chance.odds(0.5), chance.choice([1, 1, -1]), layout.pitch + 0.15
        y = 6 * _step(layout) + layout.aspect * chance.uniform(1.15, 1.4) if is_below else chance.uniform(-0.3, 0)
        reach = 1.2 + layout.pitch * (0.3 + layout.aspect / _step(layout)) / 2
        first = chance.uniform(-3, -1.5) * pitch if is_below else -reach - 2 * pitch - 0.6
        fan = 0.6 * (layout.waste_style == "fanned" and side < 0)
        stock, turned, waste = ((side * (first + n * pitch + fan * (n == 2)), y) for n in range(3))
        is_straight = chance.odds(0.5)
        pairs = side * (reach + chance.uniform(0.5, 1.5)), chance.uniform(-0.3, 0)
        if is_straight:
            turned, waste = waste, (turned[0] + side * fan, y)
        return Places(
            Side.BELOW if is_below else Side.BESIDE, stock, waste, (stock,) * 4, is_straight, math.inf, (turned, pairs)
        )

    @staticmethod
    def shuffled(chance: Chance, rules: PyramidRules) -> Table:
        return Table.deal(chance.sample(DECK, len(DECK)), rules)

    def dealing(self) -> list[Row]:
        table, rows = self.table, list[Row]()
        laid = [[named(table.places[place]) for place in places] for places in ROWS]
        extra = named(table.stock[-len(ROWS) - 1 :]) * self.is_misdealing
        for number, held in enumerate([*laid, [[card] for card in extra]]):
            for across, cards in enumerate(held):
                self.top.spots |= dict.fromkeys(cards, ((across - number / 2) * self._pitch, number * self._step))
            rows.append([(PYRAMID, card, True) for cards in held for card in cards])
        rest: Row = [(STOCK, card, False) for card in reversed(named(table.stock)) if card not in extra]
        rest += [(WASTE, card, True) for card in named(table.waste)]
        rest += [(self._turned, card, True) for card in named(table.turned)]
        return [row for row in (*rows, rest) if row]

    def plan(self) -> Sequence[Move]:
        """One who finds no win takes every pair that shows, until the passes are used up."""
        table, moves = self.table, list(solve(self.table, self.rules, max_nodes=_NODES).moves)
        while not moves or (table is not self.table and not table.is_won):
            if (move := next(table.moves(self.rules), None)) is None:
                break
            moves.append(move)
            table = table.force(move)
        return moves

    def carry(self, move: Move) -> None:
        top = self.top
        if not move.cards and top.piles[TURNED].cards:
            top.put(WASTE, top.lift(top.piles[TURNED].cards[0]))
        if move == DRAW:
            top.put(self._turned, top.lift(top.piles[STOCK].cards[-1]))
        elif move == REDEAL:
            top.redeal()
        else:
            self._remove(move.cards, may_pause=not self.take.dark)

    def record(self, move: Move) -> None:
        if not self.take.moves:
            self._shown |= {*named(self.table.turned + self.table.waste[-1:])}
        super().record(move)

    def landings(self, move: Move) -> list[Landing]:
        """A card that is drawn and removed in one go may never show."""
        return [Landing(card, REMOVED, card in self._shown or card not in self.table.talon) for card in move.cards]

    def lifted(self, move: Move) -> Card | None:
        return next((card for card in move.cards if card not in self.table.talon and card.rank < KING), None)

    def hurries(self, move: Move, then: Move) -> bool:
        share = 0.12 if move.cards else 0.25
        return len(self.take.moves) < 4 and self.take.sometimes(share)

    def regrets(self) -> list[Move]:
        return [move for move in self.table.moves(self.rules) if move.cards and self.lifted(move)]

    def misdealt(self) -> Table:
        """With an eighth row."""
        self.is_misdealing = True
        return self.table

    def misprint(self) -> None:
        """Both lie in the pyramid, or one of them might never show."""
        cards = [card for held in self.table.places for card in named(held)]
        card, other = self.take.chance.choice([(a, b) for a, b in combinations(cards, 2) if a.rank == b.rank])
        self.top.misprints[card] = other

    def slips(self, kind: str) -> Iterator[Slip[Table]]:
        """Only near misses, as people make them."""
        table, free = self.table, self.table.free_cards()
        on_top = [card for card in free if card not in table.talon]
        showing = on_top + named((table.waste + table.turned)[-1:])
        places = [
            n for n, held in enumerate(table.places) if held and sum(bool(table.places[c]) for c in COVERS[n]) == 1
        ]
        half_free = [(card, {*(table.places[c] for c in COVERS[n])}) for n in places for card in named(table.places[n])]
        is_seen_going = self._pairs == "up" and all(card.rank > 1 for card in free)
        wrong: dict[str, list[tuple[Card, ...]]] = {
            "wrong_sum": [
                (a, b)
                for a, b in combinations(showing, 2)
                if abs(a.rank + b.rank - KING) == 1 and KING not in (a.rank, b.rank)
            ],
            "lone_card": [(card,) for card in on_top if card.rank == KING - 1 and is_seen_going],
            "covered_card": [
                (a, b) for a, covers in half_free for b in showing if a.rank + b.rank == KING and (b,) not in covers
            ],
        }
        for cards in wrong.get(kind, ()):
            rule = Rule.BURIED if kind == "covered_card" else Rule.SUM
            yield Slip((rule,), partial(self._remove, cards), table.force(Move.removing(*cards)))
        if (
            kind == "passes"
            and (foul := table.foul(REDEAL, self.rules))
            and foul.rule == Rule.PASSES
            and table.talon[1:]
        ):
            yield Slip((Rule.PASSES,), self._go_round_again, table.force(REDEAL).force(DRAW))

    @property
    def _turned(self) -> str:
        return WASTE if self.top.places.in_order else TURNED

    def _go_round_again(self) -> None:
        self.carry(REDEAL)
        self.carry(DRAW)

    def _remove(self, cards: Sequence[Card], may_pause: bool = False) -> None:
        """The two of a pair are picked up one after the other."""
        take, top = self.take, self.top
        order, each_by_itself = take.chance.sample(cards, len(cards)), take.chance.odds(0.3)
        for number, card in enumerate(order):
            if number and may_pause and take.sometimes(0.1):
                take.note("one at a time")
                take.pause(0.4, 1.2)
            top.lift(card, through=card)
            laid = [card] if each_by_itself else take.chance.sample(cards, len(cards)) * (card == order[-1])
            if laid and self._pairs != "out of view":
                top.put(PAIRS, laid, up=self._pairs == "up")


def _step(habits: Habits) -> float:
    """From one row to the next."""
    return min(1.8 * habits.face_step, 0.7 * habits.aspect)

"""A player of FreeCell."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar

from kabal.rules import DECK, Card, Rule
from kabal.rules.freecell import CELL, COLUMNS, FOUNDATION, FreeCellRules, Move, Table
from kabal.rules.freecell.table import Pile
from kabal.solver.freecell.exact import solve
from training.chance import Chance
from training.games import beats, tabletop
from training.games.fidgets import find_place
from training.games.places import Places
from training.games.places import Row as Side
from training.games.plain.player import PlainPlayer, Row, Slip
from training.scenes.layout import Habits

_NODES = 20_000


class FreeCellPlayer(PlainPlayer[Table, Move]):
    COLUMNS = COLUMNS
    SETTINGS: ClassVar = [*[FreeCellRules()] * 4, FreeCellRules(cells=3), FreeCellRules(undo=False)]
    SLIPS: ClassVar = ["colour", "rank", "wrong_suit", "skipped_card", "dug_column", "broken_run", "long_run"]
    SLIPS += ["cell_too_many", "take_back"]

    @staticmethod
    def places(chance: Chance, layout: Habits) -> Places:
        """Cells and foundations share a row, on either side."""
        is_below, gap = chance.odds(0.1), chance.choice([0, chance.uniform(0, 0.8)])
        longest = 13 * layout.face_step if is_below else math.inf
        y = longest + 1.3 * layout.aspect if is_below else layout.row_y
        row = [(n * layout.pitch + gap * ((n > 3) - 0.5), y) for n in range(-1, 9)]
        row = row if chance.odds(0.7) else row[::-1]
        foundations, cells = tuple(row[5:9]), tuple(row[4::-1])  # the outermost cell is one too many
        return Places(
            Side.BELOW if is_below else Side.ABOVE, cells[0], cells[0], foundations, chance.odds(0.5), longest, cells
        )

    @staticmethod
    def shuffled(chance: Chance, rules: FreeCellRules) -> Table:
        return Table.deal(chance.sample(DECK, len(DECK)))

    def dealing(self) -> list[Row]:
        columns = list(enumerate(self.table.columns))
        depths = range(max(map(len, self.table.columns)))
        rows: list[Row] = [[(n, pile[depth], True) for n, pile in columns if depth < len(pile)] for depth in depths]
        played: Row = [(f"{tabletop.CELL} {n}", card, True) for n, card in enumerate(self.table.cells)]
        played += [(self.top.foundation(card.suit), card, True) for card in self.table.built_cards()]
        return rows + [played] * bool(played)

    def plan(self) -> Sequence[Move]:
        """One who finds no win makes a few moves, and gives up."""
        table, moves = self.table, list(solve(self.table, self.rules, max_nodes=_NODES).moves)
        for _ in range(0 if moves else 8):
            if options := [move for move in table.moves(self.rules) if move.card not in {m.card for m in moves}]:
                moves.append(self.take.chance.choice(options))
                table = table.force(moves[-1])
        return moves

    def carry(self, move: Move) -> None:
        take, run = self.take, self.table.run_from(move.card) or (move.card,)
        if move.place < CELL and len(run) > 1 and not take.dark and take.sometimes(0.25):
            cut, is_held = take.chance.randrange(1, len(run)), take.chance.odds(0.6)
            find_place(take, move.place, may_roam=False)
            if is_held:
                self.top.lift(run[cut])
            self.top.put(move.place, self.top.lift(move.card, through=run[cut - 1]))
            take.note("in two grabs")
            take.pause(0.4, 0.9)
            self.top.put(move.place, run[cut:] if is_held else self.top.lift(run[cut]))
        else:
            self._lay(run if move.place < CELL else (move.card,), move.place)

    def landings(self, move: Move) -> list[beats.Landing]:
        if move.place >= CELL:
            return [beats.Landing(move.card, beats.CELL if move.place == CELL else beats.FOUNDATION)]
        return [beats.Landing(move.card, str(next(reversed(self.table.columns[move.place]), beats.GAP)))]

    def hurries(self, move: Move, then: Move) -> bool:
        if move.place == then.place == FOUNDATION and self.is_certain():
            return len(self.take.moves) < 12 and self.take.sometimes(0.7)
        return super().hurries(move, then)

    def is_certain(self) -> bool:
        return all(a.rank >= b.rank for column in self.table.columns for a, b in pairwise(column))

    def regrets(self) -> list[Move]:
        """Only those whose way back is no legal move."""
        lying = ((move, self.table.beneath(move.card)) for move in self.table.moves(self.rules))
        return [move for move, lower in lying if lower and not move.card.fits_on(lower)]

    def misdealt(self) -> Table:
        """A long column gets one more, which does not fit."""
        table, chance = self.table, self.take.chance
        while True:
            card, number = table.columns[chance.randrange(4, COLUMNS)][-1], chance.randrange(4)
            if not card.fits_on(table.columns[number][-1]):
                return table.without((card,)).laying((card,), number)

    def slips(self, kind: str) -> Iterator[Slip[Table]]:
        """Only near misses, as people make them."""
        table = self.table
        for card in (*table.loose_cards(), *table.foundations):
            run = table.run_from(card) or (card,)
            for place in range(FOUNDATION + 1):
                foul = table.foul(Move(card, place), self.rules)
                if foul and place != table.column_of(card) and (cards := self._slipping(kind, run, place, foul.rule)):
                    after = table.without(cards).laying(cards, place)
                    is_playable = foul.rule != Rule.FOUNDATION and len(after.cells) <= self.rules.cells
                    rules = (Rule.BURIED,) if cards != run else (foul.rule,)
                    yield Slip(rules, partial(self._lay, cards, place), after if is_playable else None)
            others = [top for top in table.foundations if top.suit != card.suit and top.rank == card.rank - 1]
            if kind == "wrong_suit" and run == (card,) and card not in table.foundations:
                yield from (Slip((Rule.FOUNDATION,), partial(self._lay, run, FOUNDATION, top), None) for top in others)

    def _slipping(self, kind: str, run: Pile, place: int, rule: Rule) -> Pile:
        """The cards that a slip of that kind would move, where moving them all breaks that rule."""
        table, card = self.table, run[0]
        lower = table.columns[place][-1] if place < CELL and table.columns[place] else None
        fits = card.fits_on(lower) if lower else place == FOUNDATION and card.rank == table.height(card.suit) + 1
        is_it = {
            "colour": rule == Rule.COLOUR,
            "rank": rule == Rule.RANK and lower and lower.is_red != card.is_red and lower.rank - card.rank in (0, 2),
            "skipped_card": rule == Rule.FOUNDATION and card.rank - 2 == table.height(card.suit) > 0,
            "dug_column": fits and 1 < len(run) < 4 and not run[1].fits_on(card),
            "broken_run": fits and rule == Rule.RUN and len(run) < 4,
            "long_run": rule == Rule.CELLS and len(run) > 1,
            "cell_too_many": rule == Rule.CELLS and place == CELL and card not in table.cells,
            "take_back": rule == Rule.TAKE_BACK and fits and card.rank > 1 and not self._was_just_built(card),
        }.get(kind)
        return () if not is_it else run[:1] if kind == "dug_column" else run

    def _was_just_built(self, card: Card) -> bool:
        """Taking it back might then be an undo."""
        return any(move.card == card for beat in self.take.beats[-6:] for move in (*beat.moves, *self.take.moves))

    def _lay(self, cards: Pile, place: int, onto: Card | None = None) -> None:
        top, chance = self.top, self.take.chance
        if place < CELL:
            find_place(self.take, place, may_roam=chance.odds(0.3))
        names = [f"{tabletop.CELL} {n}" for n in range(self.rules.cells + 1)]
        free = [name for name in names if not top.piles[name].cards]
        lifted = top.lift(cards[0], through=cards[-1])
        if place == CELL:
            top.put(free[0] if top.places.in_order else chance.choice(free[:-1] or free), lifted)
        else:
            top.put(place if place < CELL else top.foundation((onto or cards[0]).suit), lifted)

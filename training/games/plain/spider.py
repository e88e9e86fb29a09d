"""A player of Spider."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from kabal.rules import DECK, Card, Rule, Suit
from kabal.rules.cards import KING
from kabal.rules.spider import CARDS, COLUMNS, DEAL, Column, Move, SpiderRules, Table
from kabal.solver.spider.exact import solve
from training.chance import Chance
from training.games.beats import GAP, REMOVED, Landing
from training.games.fidgets import find_place
from training.games.places import Places
from training.games.places import Row as Side
from training.games.plain.player import PlainPlayer, Row, Slip
from training.games.script import named
from training.games.tabletop import CELL, STOCK
from training.games.take import Take
from training.scenes.layout import Habits

_NODES, _HOPELESS_MOVES = 500_000, 40
_RUNS = f"{CELL} 0"


class SpiderPlayer(PlainPlayer[Table, Move]):
    """On the tabletop each card has a name of its own, and is printed with its face."""

    COLUMNS = COLUMNS
    SETTINGS: ClassVar = [*(SpiderRules(suits=suits) for suits in (1, 1, 2, 2, 2, 4)), SpiderRules(suits=1, undo=False)]
    SLIPS: ClassVar = ["rank", "rank", "mixed_run", "dug_column", "deal_on_a_gap", "peek", "short_run"]

    def __init__(self, take: Take, table: Table, rules: SpiderRules) -> None:
        super().__init__(take, table, rules)
        self._runs = take.chance.choice(["up", "down", "out of view"])
        self._printed_as: dict[int, Card] = {}  # by column: the face of the first card that is up

    @property
    def seen(self) -> Table:
        return self.table.as_seen()

    @staticmethod
    def places(chance: Chance, layout: Habits) -> Places:
        """Long columns are pushed together."""
        stock, runs = chance.sample([(n * layout.pitch, layout.row_y) for n in (0, 4, 9)], 2)
        return Places(Side.ABOVE, stock, stock, (stock,) * 4, True, chance.uniform(6, 8), (runs,))

    @staticmethod
    def shuffled(chance: Chance, rules: SpiderRules) -> Table:
        return Table.deal(chance.sample(DECK * 2, CARDS))

    def dealing(self) -> list[Row]:
        piles = [[(card, False) for card in down] + [(card, True) for card in up] for down, up in self.table.columns]
        rows: list[Row] = []
        for is_up in (False, True):
            halves = [[card for card, up in pile if card and up == is_up] for pile in piles]
            for depth in range(max(map(len, halves))):
                faces = {n: half[depth] for n, half in enumerate(halves) if depth < len(half)}
                faces |= self._printed_as if is_up and not depth else {}
                rows.append([(n, self._printed(face), is_up) for n, face in faces.items()])
        stock: Row = [(STOCK, self._printed(card), False) for card in reversed(named(self.table.stock))]
        return rows + [stock] * bool(stock)

    def plan(self) -> Sequence[Move]:
        """One who finds no win makes some moves, and gives up."""
        table, moves = self.table, list(solve(self.table, self.rules, max_nodes=_NODES).moves)
        for _ in range(0 if moves or table.is_won else _HOPELESS_MOVES):
            options = [
                move for move in table.moves(self.rules) if move.card and move.card not in {m.card for m in moves[-9:]}
            ]
            if options or table.may_deal:
                moves.append(self.take.chance.choice(options or [DEAL]))
                table = table.force(moves[-1], self.rules)
        return moves

    def carry(self, move: Move) -> None:
        laid = self.table.laid(move)
        if move.card:
            self._lay(move.source, len(self.table.columns[move.source].cards_from(move.card)), move.target)
        else:
            self._deal()
        for number in (n for n, column in enumerate(laid.columns) if len(column.run(self.rules)) == KING):
            self._linger(0.5, "leaves the run lying")
            self._take_off(number, KING)
        if self.top.unturned:
            self._linger(0.15, "waits to turn")
        for number in self.top.unturned:
            self.top.turn(number)

    def landings(self, move: Move) -> list[Landing]:
        return [landing(move, self.table.force(move, self.rules))] if move.card else []

    def lifted(self, move: Move) -> Card | None:
        count = len(self.table.columns[move.source].cards_from(move.card)) if move.card else 0
        return self.top.piles[move.source].cards[-count] if count else None

    def regrets(self) -> list[Move]:
        """Only those that turn no card, and whose way back is no legal move."""
        table, regretted = self.table, []
        for move in (move for move in table.moves(self.rules) if move.card):
            after, column = table.force(move, self.rules), table.columns[move.source]
            is_plain = after.removed == table.removed and len(column.cards_from(move.card)) < len(column.up)
            regretted += [move] * bool(is_plain and after.foul(Move(move.target, move.card, move.source), self.rules))
        return regretted

    def misdealt(self) -> Table:
        """With nine columns."""
        self.is_misdealing = True
        return self.table.with_column(COLUMNS - 1, Column())

    def misprint(self) -> None:
        """So many of the first row that one is too many."""
        face = named(self.table.columns[0].up)[0]
        self._printed_as = dict.fromkeys(range(self.rules.copies + 1), face)
        self.is_misdealing = True

    def slips(self, kind: str) -> Iterator[Slip[Table]]:
        """Only near misses, as people make them."""
        table, rules = self.table, self.rules
        if kind == "deal_on_a_gap" and table.stock and not table.may_deal:
            yield Slip((Rule.EMPTY,), self._deal, table.force(DEAL, rules))
        for source, column in enumerate(table.columns):
            up, run = named(column.up), len(column.run(rules))
            if kind == "peek" and column.down:
                yield Slip((Rule.PEEK,), partial(self.top.tidy, source, len(column.down) - 1), None)
            for count in (KING - 1, KING) if kind == "short_run" else ():
                if [card.rank for card in up[-count:]] == list(range(KING, KING - count, -1)) and len(up) > count:
                    yield Slip((Rule.FOUNDATION,), partial(self._take_off, source, count), None)
            for count, target in (
                (c, t) for c in range(1, min(len(up), run + 2)) for t in range(COLUMNS) if t != source
            ):
                if (host := next(reversed(named(table.columns[target].up)), None)) and self._is(
                    kind, up[-count:], host, run
                ):
                    yield self._slip(kind, Move(source, up[-count], target), count)

    def _is(self, kind: str, cards: list[Card], host: Card, run: int) -> bool:
        fits, has_room = host.rank == cards[0].rank + 1, self._has_a_host(cards[-run:][0])
        return {
            "rank": len(cards) == run and host.rank - cards[0].rank in (0, 2),
            "mixed_run": fits and len(cards) == run + 1 and cards[0].rank == cards[1].rank + 1 and not has_room,
            "dug_column": fits
            and len(cards) == run + 1
            and cards[0].rank != cards[1].rank + 1
            and cards[0] not in cards[1:],
        }.get(kind, False)

    def _has_a_host(self, head: Card) -> bool:
        return any(not up or (up[-1] and up[-1].rank == head.rank + 1) for _, up in self.table.columns)

    def _slip(self, kind: str, move: Move, count: int) -> Slip[Table]:
        if kind == "dug_column":
            return Slip((Rule.BURIED,), partial(self._lay, move.source, count, move.target, is_alone=True), None)
        after = self.table.force(move, self.rules)
        rule = Rule.RANK if kind == "rank" else Rule.RUN
        return Slip(
            (rule,),
            partial(self._lay, move.source, count, move.target),
            after if after.removed == self.table.removed else None,
        )

    def _printed(self, face: Card) -> Card:
        card = Card(KING + 1 + len(self.top.misprints), Suit.SPADES)
        self.top.misprints[card] = face
        return card

    def _linger(self, share: float, doing: str) -> None:
        if not self.take.dark and self.take.sometimes(share):
            self.take.note(doing)
            self.take.pause(0.5, 2.5)

    def _find_place(self, number: int) -> None:
        """One with no habits has closed no gap."""
        if self.take.sometimes(1):
            find_place(self.take, number, may_roam=False)

    def _lay(self, source: int, count: int, target: int, is_alone: bool = False) -> None:
        self._find_place(target)
        card = self.top.piles[source].cards[-count]
        self.top.put(target, self.top.lift(card, through=card if is_alone else None))

    def _deal(self) -> None:
        for number in range(COLUMNS):
            self._find_place(number)
            self.top.put(number, self.top.lift(self.top.piles[STOCK].cards[-1]))

    def _take_off(self, number: int, count: int) -> None:
        run = self.top.lift(self.top.piles[number].cards[-count])
        if self._runs != "out of view":
            self.top.put(_RUNS, run[::-1], up=self._runs == "up")


def landing(move: Move, after: Table) -> Landing:
    """By the table that it led to."""
    assert move.card
    column = after.columns[move.target]
    count = len(column.cards_from(move.card))
    beneath = column.up[-count - 1 : -count]
    is_on_it = count and (not beneath or (beneath[0] and beneath[0].rank == move.card.rank + 1))
    return Landing(move.card, REMOVED if not is_on_it else f"a {move.card.rank + 1}" if beneath else GAP)

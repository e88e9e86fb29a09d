"""Spider, for the registry. Its solver is imported late, since Numba is slow to import."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from statistics import mode
from typing import Any

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.games.kind import Kind
from kabal.referee.record import Record
from kabal.referee.spider.hindsight import with_hindsight
from kabal.referee.spider.umpire import SpiderUmpire
from kabal.referee.verdict import Judgement, Verdict
from kabal.reviewing import Reviewer, honest_turns
from kabal.rules import DECK, Card, NotationError, Problem
from kabal.rules.cards import KING, stack_under
from kabal.rules.spider import CARDS, STANDARD, Column, Move, SpiderRules, Table, notation
from kabal.solver.solution import Solution
from kabal.solver.spider.advice import Advice, Reason
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.spider.places import SpiderLayout
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.layouts.spider.report import read_table, shows_spider
from kabal.vision.observation import Casting, Observation
from kabal.wording import Words, spider
from kabal.wording.hints import Hint

SpiderRecord = Record[Table, Move, SpiderRules]
_EACH_DEALING, _DEALINGS = 2.0, 5  # seconds, and their number in a review


class Spider(Kind[Table, Move, SpiderRules]):
    name, title, other_names, typing = "spider", "Spider", ("edderkopp",), notation.TYPING
    presets: Mapping[str, SpiderRules] = {"standard": STANDARD}
    deck = DECK * 2
    from_json, parse_move = staticmethod(notation.from_json), staticmethod(Move.parse)

    def checked(self, table: Table, rules: SpiderRules) -> Table:
        return notation.check_decks(table, rules).cleared(rules)

    def card_left_in_place(self, table: Table, move: Move) -> Card | None:
        return move.card if move.source == move.target else None

    def dealt(self, deck: Sequence[Card], rules: SpiderRules) -> Table:
        return Table.deal(deck)

    def unseen(self, table: Table, rules: SpiderRules) -> list[Card]:
        return table.unseen_cards(rules)

    def filled(self, table: Table, names: Sequence[Card]) -> Table:
        return table.filled(names)

    def shows(self, spread: Spread, in_a_film: bool = False) -> bool:
        return shows_spider(spread, or_its_deal=in_a_film)

    def read(self, spread: Spread, rules: SpiderRules, picture: Image | None = None) -> Reading:
        return read_table(spread)

    def judge(self, reading: Reading, rules: SpiderRules) -> Judgement[Table, Move]:
        """A finish is the eight runs side by side, fanned or squared."""
        judged, runs = super().judge(reading, rules), reading.runs
        if judged.fouls or not runs:
            return replace(judged, table=reading.table.cleared(rules))
        broken = [run for run in runs if len(run) > 1 and Column(up=run).run(rules) != run]
        whole = [stack_under(Card(KING, run[0].suit)) if len(run) == 1 else run for run in runs if run not in broken]
        columns = (*(Column(up=run) for run in broken), *Table().columns[len(broken) :])
        table = Table(columns, removed=tuple(chain(*whole)))
        if len(table.removed) < CARDS:
            misplaced = (min(_out_of_turn(run, rules), _out_of_turn(run[::-1], rules), key=len) for run in broken)
            return replace(judged, table=table, misplaced=tuple(chain(*misplaced)))
        unseen = (card for run, all_of in zip(runs, whole, strict=True) for card in all_of if card not in run)
        return Judgement(Verdict.FINISHED, table, unseen_cards=tuple(dict.fromkeys(unseen)))

    def table_of(self, reading: Reading) -> Table:
        return reading.table

    def layout(self, rules: SpiderRules) -> SpiderLayout:
        return SpiderLayout()

    def umpire(self, record: SpiderRecord, film: bool, saved: Mapping[str, Any] | None) -> SpiderUmpire:
        return SpiderUmpire(record, film, saved)

    def reading_of(self, observation: Observation, casting: Casting) -> Reading:
        return Reading.of([pile for pile, _ in observation.piles], casting)

    def compile(self) -> None:
        from kabal.solver.spider.exact import compile_now

        compile_now()

    def solvable(self, table: Table, rules: SpiderRules) -> Table:
        if None in table.loose_cards():
            raise InputError("not all known")
        if len(table.loose_cards()) % KING:
            raise NotationError(Problem.TOO_FEW, len(table.loose_cards()), game=self.name)
        return table.cleared(rules)

    def solve(self, table: Table, rules: SpiderRules, seconds: float) -> Solution[Move]:
        from kabal.solver.spider.exact import solve

        return solve(table, rules, time.monotonic() + seconds)

    def advise(
        self, table: Table, rules: SpiderRules, seconds: float | None = None, is_stale: Callable[[], bool] = bool
    ) -> Advice:
        from kabal.solver.spider.hints import advise

        self.compile()
        return advise(table, rules)

    def stand_in(self, table: Table, rules: SpiderRules) -> Advice:
        return Advice(Reason.COMPILING)

    def worded(self, words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Hint:
        return spider.hint(words, advice, table, doubts)

    def chance(self, table: Table, rules: SpiderRules) -> float | None:
        return 1.0 if table.is_won else None

    def _review(self, words: Words, record: SpiderRecord, hidden: str) -> Answer:
        assert record.table
        last = self._with_hidden(record.table, hidden, record.rules) if hidden.strip() else record.table
        reviewer = Reviewer(self, words, record)
        if (found := with_hindsight(honest_turns(record), last)) is None:
            return reviewer.silence("review.too little")
        tables = list(accumulate(found[1], lambda table, move: table.force(move, record.rules), initial=found[0]))
        return reviewer.by_chance(tables, tables[-1].unseen_cards(record.rules), _EACH_DEALING, _DEALINGS)

    def _with_hidden(self, table: Table, hidden: str, rules: SpiderRules) -> Table:
        """They are typed as a table whose columns hold those alone."""
        typed, columns = self.typing.read(hidden, self.from_json), []
        for number, (own, given) in enumerate(zip(table.columns, typed.columns, strict=True), 1):
            if given.up and len(given.down + given.up) != len(own.down):
                raise InputError("hidden mismatch", column=number, count=len(own.down))
            columns.append(Column(given.down + given.up or own.down, own.up))
        stock = typed.stock if len(typed.stock) == len(table.stock) else table.stock
        return notation.check_decks(Table(tuple(columns), stock, table.removed), rules)


def _out_of_turn(run: Sequence[Card], rules: SpiderRules) -> list[Card]:
    suit = mode(map(rules.suit_of, run))
    return [card for depth, card in enumerate(run) if (card.rank, rules.suit_of(card)) != (KING - depth, suit)]

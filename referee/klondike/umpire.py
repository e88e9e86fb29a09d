"""Klondike's answers to the referee."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from kabal.referee.events import Asked, Fouled, Mended, Moved, Reminded, Stuck, Won
from kabal.referee.evidence import MISREAD, Evidence
from kabal.referee.hands import Hands
from kabal.referee.klondike import amending, deals, endings, faults, hindsight
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.eighth import eighth_column
from kabal.referee.klondike.learning import completed, learn, recognised, spot
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.misdeals import likeliest_misdeal
from kabal.referee.klondike.proving import prove
from kabal.referee.klondike.steps.clues import Clues
from kabal.referee.klondike.talon import Talon
from kabal.referee.klondike.telling import tell
from kabal.referee.klondike.types import KlondikeEvent, KlondikeRecord
from kabal.referee.klondike.weighing import weigh
from kabal.referee.stamina import Budget
from kabal.referee.umpire import Account, Excess, Finding, Opening, Placing
from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import Column, Move, Table
from kabal.rules.klondike.outlook import is_stuck
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import FOUNDATION, FirstSight, Observation, Pile, Role, Spot

# Seconds for which each must last, in a film.
_UNTURNED_LASTS = 5.0
_MISDEAL_LASTS = 1.5
_BAFFLING = 20.0  # nats
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, IndexError, OverflowError)


class _Weighed(NamedTuple):
    gist: object
    shades: object
    budget: Budget
    finding: Finding
    proven: object  # the claims of the last search that did not run out


class KlondikeUmpire:
    def __init__(self, record: KlondikeRecord, film: bool, saved: Mapping[str, Any] | None = None) -> None:
        self._record, self._film = record, film
        self._memory = Memory.of(Table(), record.rules)
        self._reminded: set[object] = set()
        self._weighed: dict[bool, _Weighed] = {}  # a repeated look needs no new search
        self._stuck: tuple[Table | None, bool] = None, False
        if record.table:
            try:
                self._memory = Memory.from_json(saved or {}, record.table, record.rules)
            except _MALFORMED:
                self._memory = Memory.recalled(record)

    def opening(self, sight: FirstSight) -> Opening[Table]:
        return deals.opening_of(sight, self._record.rules)

    def begin(self, record: KlondikeRecord, sight: FirstSight) -> None:
        assert record.table
        names, ways = self._memory.names if record is self._record else None, self._memory.ways
        cast = {role: sight.piles[number] for role, number in sight.casting.items()}
        tops = {role.number: pile.cards[-1] for role, pile in cast.items() if role.kind == FOUNDATION and pile.faces}
        tops = {number: top for number, top in tops.items() if top in record.table.foundations}
        self._record, self._memory, self._reminded = record, Memory.of(record.table, record.rules, tops), set()
        self._weighed.clear()
        self._memory.ways = ways
        self._memory.names.corrected = names.corrected if names else {}
        for role, pile in cast.items():
            for face in (face for face in pile.faces if face.card in self._memory.belief.known):
                assert face.card
                self._memory.names.learn(face.card, Evidence(face, {}), spot(role, face is pile.faces[-1], 1))

    def recognise(self, sight: FirstSight) -> Mapping[Role, Role]:
        return recognised(sight, self._memory.belief)

    def turn_round(self) -> Table:
        belief, is_deal = self._memory.belief, self._record.deal is not None
        pairs = zip(belief.columns, reversed(belief.columns), strict=True)
        columns = tuple(Column(here.down, there.up) if is_deal else there for here, there in pairs)
        self._memory = replace(self._memory, belief=replace(belief, columns=columns), seen_bare=set())
        self._weighed.clear()
        return self._memory.belief.table

    def excess(self, observation: Observation) -> Excess[Table, Move] | None:
        return eighth_column(observation, self._memory.belief, self._record)

    def weigh(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        gist, last = (observation.gist, hands.gist, len(self._record.events), in_play), self._weighed.get(patient)
        # The search over a baffling table is long, so a flicker of doubt is not worth another.
        is_settled = last and (last.shades == observation.shades or last.finding.honest.story.cost >= _BAFFLING)
        if last and last.gist == gist and is_settled and not budget.goes_further(last.budget):
            return last.finding
        finding = weigh(observation, self._record, self._memory, hands, budget, self._film, patient, in_play)
        claims = [account.claim for account in finding if account]
        proven = (last and last.proven) if budget.is_out else claims
        finding = finding if claims == proven else finding.in_doubt()  # an honest story may have been missed
        self._weighed[patient] = _Weighed(gist, observation.shades, budget, finding, proven)
        return finding

    def accept(self, account: Account, asked: bool) -> tuple[list[KlondikeEvent], Placing, list[Role]]:
        clues: Clues = account.detail
        self._weighed.clear()
        story = completed(account.story, clues)
        events, belief = tell(self._memory.belief, story, self._record, asked)
        events = hindsight.covered_up(story, clues) + events
        if self._film and [type(event) for event in events] == [Moved] and not clues.is_any_hidden:
            from_the_waste = self._memory.belief.talon.known != belief.talon.known and _moves_a_card(events[0])
            stock = clues.scene.stock
            self._memory.ways.learn(clues.hands.longest, stock.touch if from_the_waste and stock.pile else None)
        understood = learn(self._memory, story, belief, clues.scene)
        return events, Placing(account.casting, _emptied(belief, clues)), understood

    def as_it_lies(self, account: Account, observation: Observation) -> FirstSight | None:
        clues: Clues = account.detail
        if (account.departed > 2 or any(face.is_clear for face in clues.scene.aside)) and observation.afresh():
            return None
        piles = tuple(pile for pile, _ in observation.piles)
        return FirstSight(piles, account.casting, all(face.sure for pile in piles for face in pile.faces))

    def lying(self, sight: FirstSight) -> Table:
        table = deals.as_it_lies(Reading.of(sight.piles, sight.casting))
        table = table.renamed(self._memory.names.corrected)
        return replace(table, pass_number=self._memory.belief.talon.best.passes)

    def faults(self, sight: FirstSight, lost: Account | None) -> Iterator[Fouled[Table, Move] | Asked[Table, Move]]:
        yield from map(Fouled[Table, Move], faults.fouls_by_place(lost.detail) if lost else ())
        for foul in faults.lying_fouls(Reading.of(sight.piles, sight.casting, sight.sure), self._record):
            # A foundation that nobody saw being started may be the waste.
            if foul.rule != Rule.FOUNDATION or not self._film:
                yield Fouled(foul)
            elif not any(question.foul.rule == foul.rule for question in self._record.open_questions):
                yield Asked(foul)

    def turned_up(self, account: Account) -> tuple[Table, tuple[Card, ...]] | None:
        if account.story.misfit < MISREAD / 2 or self._record.table is None:
            return None
        return endings.turned_up(
            account.detail, self._record.table, endings.seems_lost(self._memory.belief, self._record.rules)
        )

    def remarks(self, account: Account) -> list[tuple[KlondikeEvent, float]]:
        views, columns = account.detail.scene.columns, self._memory.belief.columns
        remarks: list[tuple[KlondikeEvent, float]] = [
            (Reminded(number), _UNTURNED_LASTS)
            for number, (view, column) in enumerate(zip(views, columns, strict=True))
            if column.awaits_card and view.pile and not view.faces and (number, column) not in self._reminded
        ]
        if self._record.played and self._record.played[-1].foul:  # the card is to be covered again, not turned
            remarks = []
        piles = [view.pile for view in views if view.pile]
        on_the_deal = self._on_the_deal(piles) if len(piles) == len(views) else None
        return [*remarks, on_the_deal] if on_the_deal else remarks

    def _on_the_deal(self, piles: list[Pile]) -> tuple[KlondikeEvent, float] | None:
        record, foul = self._record, Foul(Rule.DEAL)
        called = [entry for entry in record.standing if entry.foul == foul]
        is_settled = foul in self._reminded and not called and not record.open_questions
        if record.moves or record.retracted or Rule.DEAL in record.waived or is_settled:
            return None
        found = likeliest_misdeal(piles)
        seems_right = found and (not found.is_worth_asking if called else found.evidence < 0)
        if seems_right or (not found and deals.is_rightly_dealt(piles)):
            self._reminded.add(foul)  # a count that is wrong after this comes of tidying
            if any(question.foul == foul for question in record.open_questions):
                return Mended(foul), 0.0
            return (Mended(foul, called[0].before), 0.0) if called and called[0].before.is_dealt else None
        if called or record.questions or not (record.deal and found and found.is_worth_asking):
            return None
        return Fouled(foul, None, found.table) if found.is_beyond_doubt else Asked(foul), _MISDEAL_LASTS

    def hear(self, remark: KlondikeEvent) -> None:
        if isinstance(remark, Reminded):
            self._reminded.add((remark.column, self._memory.belief.columns[remark.column]))
        elif self._record.table and not isinstance(remark, Asked):
            fresh = Memory.of(self._record.table, self._record.rules)
            self._memory = replace(fresh, names=self._memory.names, ways=self._memory.ways)

    def conclusions(self, renamed: bool) -> list[KlondikeEvent]:
        record = self._record
        assert record.table
        events = faults.after_renaming(record) if renamed else []
        if events := events or faults.gone_fouls(record) or hindsight.cleared(record, self._memory.names):
            return events
        if record.table.is_won:
            if record.won and record.won.proof:
                return []
            won = Won(prove(record, self._memory.belief.talon), foul_stands=bool(record.standing))
            return [won] if record.won is None or record.won.unseen or won.proof else []
        said = record.is_stuck or (Stuck in self._reminded and self._is_stuck())
        self._reminded = self._reminded | {Stuck} if self._is_stuck() else self._reminded - {Stuck}
        return [Stuck()] if self._is_stuck() and not said else []

    def unwon(self, observation: Observation, hands: Hands) -> list[KlondikeEvent]:
        return []  # its last card is seen where it goes

    def is_certain(self) -> bool:
        record = self._record
        return record.table is not None and not record.standing and endings.is_certain(record.table, record.rules)

    def take_word(self, card: Card, really: Card) -> None:
        self._memory.belief = self._memory.belief.renamed({card: really, really: card})
        self._memory.names.take_word(card, really)
        self._memory.swap(card, really)

    def take_name(self, spot: Spot, card: Card | None, really: Card) -> list[KlondikeEvent]:
        return amending.name(self._memory, self._record, spot, card, really)

    def take_count(self, pile: Role, down: int) -> list[KlondikeEvent]:
        return amending.count(self._memory, self._record, pile.number, down)

    @property
    def vouched_for(self) -> set[Card]:
        """By the player's word."""
        return set(self._memory.names.corrected.values())

    def rules_changed(self) -> None:
        talon = self._memory.belief.talon
        self._memory.belief = self._memory.belief.with_talon(Talon.of(talon.start, self._record.rules, talon.notes))

    def to_json(self) -> dict[str, Any]:
        return self._memory.to_json()

    def _is_stuck(self) -> bool:
        table = self._record.table
        if table and table != self._stuck[0]:
            self._stuck = table, self._memory.belief.talon.counted and is_stuck(table, self._record.rules)
        return self._stuck[1]


def _moves_a_card(event: KlondikeEvent) -> bool:
    return isinstance(event, Moved) and event.move.card is not None


def _emptied(belief: Belief, clues: Clues) -> list[Role]:
    line = belief.talon.best
    empty = [column == Column() for column in belief.columns] + [not stack for stack in belief.foundations]
    empty += [not line.waste, clues.scene.stock.is_bare]
    return [view.role for view, nothing in zip(clues.scene.views, empty, strict=True) if nothing]

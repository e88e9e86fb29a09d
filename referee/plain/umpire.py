"""The answers to the referee that are the same for every game whose whole state is a table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from typing import Any, Generic

from kabal.referee.events import Asked, Corrected, Event, Fouled, Mended, Moved, Retracted, Stuck, Turned, Undone, Won
from kabal.referee.evidence import LIFTED
from kabal.referee.hands import Hands
from kabal.referee.plain.pace import Pace
from kabal.referee.plain.plot import PlainPlot, detours
from kabal.referee.plain.scene import QUICKEST_MOVE, Names, Position, Scene
from kabal.referee.proof import Proof
from kabal.referee.record import Played, Record
from kabal.referee.ruling import BEYOND_DOUBT
from kabal.referee.stamina import Budget
from kabal.referee.stories import FOUL, WORTH_ASKING, Deed, Step, Story, search
from kabal.referee.umpire import MANY_PILES, Account, Excess, Finding, Placing, Wait
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import M, R, T
from kabal.vision.observation import FirstSight, Observation, Role, Spot

_NOTHING_AMISS, _MUDDLED = 0.9, 11.5  # nats; the last is more than one misread face
_ROUNDABOUT, _EACH_MOVE = 2.0, 1.5
_TWIN_LASTS = 0.6  # seconds
_HELD = Wait(8.0)


class PlainUmpire(ABC, Generic[T, M, R]):
    def __init__(self, record: Record[T, M, R], film: bool, saved: Mapping[str, Any] | None = None) -> None:
        self.record, self.film, self.names = record, film, Names()
        self._weighed: dict[bool, tuple[object, Budget, Finding]] = {}  # a repeated look needs no new search
        self._pace, self._stretch = Pace(), inf
        self._residue = 0.0  # what the last story that was believed left unexplained
        self.forget()
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            self.names = Names.from_json(saved)

    @abstractmethod
    def forget(self) -> None:
        """Sets up what is remembered of one game beside its record."""

    @abstractmethod
    def scenes(self, observation: Observation, hands: Hands, patient: bool) -> Iterator[tuple[float, Scene[T]]]:
        """One for each likely casting of the piles, with its price, the cheapest first."""

    @abstractmethod
    def doubted_in(self, sight: FirstSight) -> set[Card]: ...

    @abstractmethod
    def is_stuck(self) -> bool: ...

    @abstractmethod
    def twins(self, scene: Any) -> Iterator[tuple[Card, bool]]:
        """The names that are plainly read once too often, each with whether its face shows whole."""

    @abstractmethod
    def is_no_twin(self, card: Card, scene: Any) -> bool:
        """Whether that has been cleared up."""

    def is_doubtful(self, accusing: Story[Position[T]], charge: Step[Position[T]]) -> bool:
        """Whether its foul may only be asked about."""
        return False

    def is_baseless(self, charge: Step[Position[T]]) -> bool:
        """Whether its piles have long been misunderstood, so that it is not even worth a question."""
        return False

    @property
    def undoable(self) -> list[Played[T, M]]:
        """From the last one and back."""
        return self.record.played

    def put_back(self, entry: Played[T, M], table: T) -> T | None:
        """The table with that move undone, if nothing stands in the way."""
        return entry.before if entry.after == table else None

    def proof(self) -> Proof[T, M] | None:
        deal, moves = self.record.deal, tuple(entry.move for entry in self.record.played if entry.move)
        proof = Proof(deal, moves) if deal and self.record.is_whole else None
        return proof if proof and proof.wins(self.record.rules) else None

    @property
    def table(self) -> T:
        assert self.record.table
        return self.record.table

    @property
    def vouched_for(self) -> set[Card]:
        """By the player's word."""
        return set(self.names.corrected.values())

    def begin(self, record: Record[T, M, R], sight: FirstSight) -> None:
        corrected = self.names.corrected if record is self.record else {}
        self.record, self.names = record, Names(self.doubted_in(sight), corrected)
        self._weighed.clear()
        self._residue = 0.0
        self.forget()

    def weigh(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        gist = observation.gist, observation.shades, hands.gist, len(self.record.events), in_play
        last, self._stretch = self._weighed.get(patient), hands.longest
        if not last or last[0] != gist or budget.goes_further(last[1]):
            last = self._weighed[patient] = gist, budget, self._search(observation, hands, budget, patient, in_play)
        return last[2]

    def accept(self, account: Account, asked: bool) -> tuple[list[Event[T, M]], Placing, list[Role]]:
        self._weighed.clear()
        placing, understood = account.detail.settle(account.story.state.table)
        self._residue = account.story.misfit
        if account.story.card_moves == 1 and self._stretch < inf:
            self._pace.note(self._stretch)
        events: list[Event[T, M]] = []
        for done in self._with_what_is_unmended(account.story):
            if done.deed == Deed.TURN and events and isinstance(freeing := events[-1], Moved):
                events[-1] = replace(freeing, table=done.after.table)
            else:
                events.append(_told(done, asked))
        return events, placing, list(understood)

    def remarks(self, account: Account) -> list[tuple[Event[T, M], float]]:
        """A face that stays a twin too many is a question while it is covered, and a foul once it shows whole."""
        record = self.record
        standing, asked = [entry.foul for entry in record.standing], [question.foul for question in record.questions]
        twins = [] if Rule.DUPLICATE in record.waived else list(self.twins(account.detail))
        shown = {card for card, _ in twins}
        for card, is_whole in twins:
            foul = Foul(Rule.DUPLICATE, (card,))
            if foul not in standing + record.retracted and (is_whole or foul not in asked):
                return [(Fouled(foul) if is_whole else Asked(foul), _TWIN_LASTS)]
        unsettled = filter(None, (*standing, *(question.foul for question in record.open_questions)))
        unseen = (one for one in unsettled if one.rule == Rule.DUPLICATE and one.cards[0] not in shown)
        gone = [one for one in unseen if self.is_no_twin(one.cards[0], account.detail)]
        return [(Mended(foul), 0.0) for foul in gone[:1]]

    def conclusions(self, renamed: bool) -> list[Event[T, M]]:
        record = self.record
        if renamed and (gone := self._gone_fouls()):
            return gone
        if self.table.is_won:
            is_news = record.won is None or record.won.unseen
            return [Won(self.proof(), foul_stands=bool(record.standing))] * is_news
        return [Stuck()] if not record.is_stuck and not record.standing and self.is_stuck() else []

    def unwon(self, observation: Observation, hands: Hands) -> list[Event[T, M]]:
        record = self.record
        last = [entry for entry in record.played if record.won and record.events[entry.place].time == record.won.time]
        if not last or any(entry.foul for entry in last):
            return []
        for price, scene in islice(self.scenes(observation, hands, patient=False), 1):
            if price + scene.misfit(last[0].before) + LIFTED < min(scene.misfit(self.table), self._residue + FOUL):
                return [Undone(entry.move, entry.before) for entry in reversed(last) if entry.move]
        return []

    def take_word(self, card: Card, really: Card) -> None:
        self.names.corrected[card] = really
        self.names.doubted -= {really}

    def to_json(self) -> dict[str, Any]:
        return self.names.to_json()

    # What only Klondike's squared backs, spare column and hidden counts call for.
    def turn_round(self) -> T:
        return self.table

    def excess(self, observation: Observation) -> Excess[T, M] | None:
        return None

    def as_it_lies(self, account: Account, observation: Observation) -> FirstSight | None:
        return None

    def turned_up(self, account: Account) -> tuple[T, tuple[Card, ...]] | None:
        return None

    def hear(self, remark: Event[T, M]) -> None:
        self._weighed.clear()

    def take_name(self, spot: Spot, card: Card | None, really: Card) -> list[Event[T, M]]:
        return []

    def take_count(self, pile: Role, down: int) -> list[Event[T, M]]:
        return []

    def rules_changed(self) -> None:
        self._weighed.clear()

    def _with_what_is_unmended(self, story: Story[Position[T]]) -> Iterator[Step[Position[T]]]:
        """Half a wrong pair may be put right. The other half is then a foul of its own, and no move."""
        before, mended = self.table, set[Rule]()
        for done in story.steps:
            if done.deed == Deed.MEND and done.foul:
                mended.add(done.foul.rule)
            foul = done.deed == Deed.MOVE and not done.foul and before.foul(done.move, self.record.rules)
            yield replace(done, foul=foul) if foul and foul.rule in mended else done
            before = done.after.table

    def _gone_fouls(self) -> list[Event[T, M]]:
        """Those that were none, by the cards' true names."""
        rules = self.record.rules
        for entry in self.record.standing:
            foul, move = entry.foul, entry.move
            if foul and move and not entry.before.foul(move, rules) and entry.before.force(move, rules) == entry.after:
                return [Retracted(foul)]
        return []

    def _search(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        """Nobody is accused before a thorough search for an honest story has failed."""
        found: dict[bool, tuple[Story[Position[T]], Scene[T]]] = {}  # the cheapest, by whether it accuses
        starts: list[tuple[Story[Position[T]], Scene[T]]] = []
        seconds, may_detour = QUICKEST_MOVE + hands.busy, self._pace.allows_a_detour(hands.busy)

        def try_from(start: Story[Position[T]], scene: Scene[T], thorough: bool) -> None:
            bound = found[False][0].cost if found else inf
            plot = PlainPlot(scene, self.record, self.undoable, self.put_back, seconds, may_detour)
            is_amiss = start.misfit > _NOTHING_AMISS
            for story in filter(None, search(start, plot, bound, thorough, budget) if is_amiss else [start]):
                if (accuses := bool(story.charge)) not in found or story.cost < found[accuses][0].cost:
                    found[accuses] = story, scene

        for price, scene in self.scenes(observation, hands, patient):
            if found and price >= found[False][0].cost:
                break
            starts.append((Story(Position(self.table), (), price, scene.misfit(self.table)), scene))
            unchanged = self._account(*starts[0], patient)
            if unchanged.departed > MANY_PILES and (unchanged.is_sweeping or not in_play):
                return Finding(unchanged, None)
            try_from(*starts[-1], thorough=False)
        honest = self._account(*found[False], patient)
        is_rivalled = True in found and found[True][0].cost < honest.story.cost + WORTH_ASKING
        is_over = honest.is_sweeping and honest.departed >= MANY_PILES
        if in_play and (is_rivalled or self._is_suspect(honest)) and not is_over:
            for start in starts[:2]:
                try_from(*start, thorough=True)
            honest = self._account(*found[False], patient)
        if True not in found or ((charge := found[True][0].charge) and self.is_baseless(charge)):
            return Finding(honest, None)
        is_partly_hidden = self.film and any(place.hidden for place in observation.places.values())
        if is_partly_hidden and found[True][0].cost > self._residue + 2 * FOUL:  # a pile may pass for its neighbour
            return Finding(replace(honest, story=held(honest.story)) if honest.strangers else honest, None)
        if honest.waits and self.film and honest.story.cost < found[True][0].cost + BEYOND_DOUBT:
            # It will soon be plain whether the cards are only held. Until then, no pile is given another's role.
            is_recast = honest.story.price > LIFTED and not honest.story.steps
            return Finding(replace(honest, story=held(honest.story)) if is_recast else honest, None)
        finding, accusing = Finding(honest, self._account(*found[True], patient)), found[True][0]
        is_possible = sum(map(honest.detail.seconds, honest.story.steps)) <= seconds
        is_possible &= may_detour or not detours(honest.story.steps)
        is_in_doubt = budget.is_out or self._is_unproven(honest.story, accusing, is_possible)
        return finding.in_doubt() if is_in_doubt else finding

    def _is_suspect(self, honest: Account) -> bool:
        """Whether a quick search may have missed a plainer story."""
        story, moves = honest.story, honest.story.card_moves
        is_roundabout = story.has(Deed.REVISE) or story.price > _ROUNDABOUT + _EACH_MOVE * moves
        is_muddled = story.misfit > self._residue + _MUDDLED
        return bool(honest.strangers or honest.is_swept or is_muddled or (moves and is_roundabout))

    def _is_unproven(self, honest: Story[Position[T]], accusing: Story[Position[T]], is_possible: bool) -> bool:
        record = self.record
        fits_as_well = honest.misfit < accusing.misfit + WORTH_ASKING and honest.price < accusing.price + FOUL
        is_muddled = max(self._residue, accusing.misfit) > _MUDDLED
        # Honest play explains all that is new, and the foul only what was misunderstood before.
        is_old = honest.card_moves and _NOTHING_AMISS < honest.misfit < self._residue + _NOTHING_AMISS
        may_be_put_back = record.rules.undo and record.unseen and not record.played  # from before a gap
        is_doubtful = accusing.charge and self.is_doubtful(accusing, accusing.charge)
        return bool((is_possible and fits_as_well) or is_muddled or is_old or may_be_put_back or is_doubtful)

    def _account(self, story: Story[Position[T]], scene: Scene[T], patient: bool) -> Account:
        strangers, departed, piles, is_swept, has_news, holds, waits = scene.shortfall(story)
        if holds and patient and self.film:
            story, waits = held(story), _HELD
        claim = story.state.table, tuple((done.deed, done.move, done.foul) for done in story.steps)
        return Account(story, {}, claim, strangers, departed, piles, is_swept, has_news, waits, scene)


def held(story: Story[Position[T]]) -> Story[Position[T]]:
    return replace(story, steps=(*story.steps, Step(Deed.HOLD, story.state)))


def _told(done: Step[Position[T]], asked: bool) -> Event[T, Any]:
    table = done.after.table
    if done.foul and done.accuses:
        return (Asked if asked else Fouled)(done.foul, done.move, table)
    if done.foul:
        return Mended(done.foul, table)
    if done.move:
        return (Undone if done.deed == Deed.UNDO else Moved)(done.move, table)
    return Turned(table) if done.deed == Deed.TURN else Corrected(table, done.swapped)

"""Follows a table through the phases of its games, and decides when a story is believed."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from typing import Generic

from kabal.referee.events import (
    Allowed,
    Answered,
    Asked,
    Corrected,
    Event,
    Fouled,
    Found,
    Gap,
    Mended,
    Moved,
    Retracted,
    Turned,
    Won,
)
from kabal.referee.hands import Hands
from kabal.referee.patience import Patience
from kabal.referee.record import Record
from kabal.referee.ruling import Call, ruling
from kabal.referee.stories import Deed
from kabal.referee.umpire import Account, Opening, Placing, Progress, Umpire
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import M, R, T
from kabal.vision.observation import Observation, Role

# Seconds for which something must last, in a film, before it is believed.
_GATHERED_LASTS = 1.0
_LOST_LASTS = 2.5
_SHORT_DEAL_LASTS = 5.0
_AT_ONCE = 10.0  # a foul this soon before the cards are gathered was the start of that
_MANY_PILES = 3
_OTHER_CARDS = 14.0  # nats; a deal that the game explains no better than this is another


class Phase(StrEnum):
    WAITING = auto()
    DEALING = auto()
    PLAYING = auto()
    OVER = auto()
    GATHERING = auto()


class Referee(Generic[T, M, R]):
    """After each observation, `new_map` or `placing` says what the map should take from it, if anything."""

    def __init__(self, umpire: Umpire[T, M], record: Record[T, M, R], film: bool) -> None:
        self.record, self.next_rules, self.film = record, record.rules, film
        self.phase = Phase.WAITING if record.table is None else Phase.OVER if record.is_won else Phase.PLAYING
        self.new_map: Mapping[Role, Role] | None = None
        self.placing: Placing | None = None
        self._umpire, self._patience, self._hands = umpire, Patience(film), Hands()
        self._time, self._told = 0.0, list[Event[T, M]]()
        self._dropped: list[Event[T, M]] = []  # fouls that stand again if the game turns out to go on
        self._was_cleared = False
        self._short: Foul | None = None  # of the deal that was last seen

    @property
    def is_waiting(self) -> bool:
        """Whether another observation is wanted, even if nothing moves."""
        return self._patience.is_waiting

    @property
    def _has_begun(self) -> bool:
        return bool(self.record.moves) or any(entry.move for entry in self.record.played)

    def see(self, observation: Observation, time: float) -> list[Event[T, M]]:
        self._time, self._told, self.new_map, self.placing = time, [], None, None
        self._patience.look(time)
        self._hands.note(observation)
        if self.record.table is None or self.record.table.is_won:
            self._await_game(observation)
        elif not observation.places:  # the game was saved without a map
            self.new_map = self._umpire.recognise(sight) if (sight := observation.afresh()) else None
        else:
            self._follow(observation)
        return self._told

    def end(self, time: float) -> list[Event[T, M]]:
        """Nothing more will be seen, so cards that were last seen leaving have left."""
        self._time, self._told = time, []
        if self._patience.is_claimed("gathering"):
            self._clear_up()
        return self._told

    def correct(self, card: Card, really: Card) -> list[Event[T, M]]:
        """The player's word that a card was misread. The two names change places."""
        self._told = []
        if self.record.table and card != really:
            self._umpire.take_word(card, really)
            self._tell(Corrected(self.record.table.renamed({card: really, really: card}), misread=(card, really)))
            self._conclude(renamed=True)
        return self._told

    def retract(self, foul: Foul) -> list[Event[T, M]]:
        """The player's word that a foul was none. What really happened was not seen."""
        return self._hear(foul, Retracted(foul, unseen=True))

    def allow(self, foul: Foul) -> list[Event[T, M]]:
        """The foul is a house rule for the rest of the game."""
        told = self._hear(foul, Allowed(foul))
        self._umpire.rules_changed()
        return told + self._reconsider()

    def answer(self, foul: Foul, honest: bool) -> list[Event[T, M]]:
        self._told = []
        for question in [question for question in self.record.open_questions if question.foul == foul][:1]:
            self._tell(Answered(foul, honest), *[Fouled[T, M](foul, question.move)] * (not honest))
        return self._told

    def _hear(self, foul: Foul, event: Event[T, M]) -> list[Event[T, M]]:
        self._told = []
        if any(entry.foul == foul for entry in self.record.standing):
            self._tell(event)
        return self._told

    def _reconsider(self) -> list[Event[T, M]]:
        self._told = []
        if self.record.table:
            self._conclude()
        return self._told

    def _tell(self, *events: Event[T, M]) -> None:
        for event in events:
            self._told.append(replace(event, time=self._time))
            self.record.add(self._told[-1])

    def _opening(self, observation: Observation) -> Opening[T] | None:
        return self._umpire.opening(sight) if (sight := observation.afresh()) else None

    def _await_game(self, observation: Observation) -> None:
        """The first may be joined anywhere, but cards that are being cleared away look like a game too."""
        if (opening := self._opening(observation)) is None:
            return
        if opening.progress in (Progress.DEALING, Progress.SHORT):
            self.phase, self._short = Phase.DEALING, opening.foul
        if self.phase == Phase.DEALING and opening.deal and not self._short:  # the first move came with the last card
            opening = replace(opening, progress=Progress.DEALT, table=opening.deal)
        seconds = {Progress.DEALT: 0.0, Progress.SHORT: _SHORT_DEAL_LASTS}.get(opening.progress)
        if opening.progress == Progress.UNDER_WAY and (self.phase == Phase.WAITING or opening.backed or self._short):
            seconds = 0.0 if self.phase == Phase.WAITING or self._short else _LOST_LASTS
        elif opening.progress == Progress.UNDER_WAY and self.record.table is None:
            seconds = _SHORT_DEAL_LASTS
        if seconds is not None and self._patience.lasts(("game", opening.table), seconds):
            self._begin(opening)

    def _begin(self, opening: Opening[T]) -> None:
        sight = opening.sight
        record, umpire = self.record, self._umpire
        misdealt = self._short if opening.progress != Progress.DEALT else None
        is_redealt = record.deal is not None and not record.standing
        if record.table is None or record.is_won or self._has_begun or self._was_cleared or is_redealt:
            self.record = Record(record.rules if record.table is None else self.next_rules)
            self._tell(Found(opening.table, new_game=True))
        else:  # nothing was played, so this is still the same game's deal
            fouls = [entry.foul for entry in record.standing if entry.foul and entry.foul != misdealt]
            self._tell(*map(Mended[T], fouls), Corrected(opening.table))
        umpire.begin(self.record, sight)
        standing = [entry.foul for entry in self.record.standing]
        fouls = [misdealt] if misdealt else umpire.faults(sight, None)[:1]
        self._tell(*(Fouled(foul) for foul in fouls if foul not in standing))
        self._was_cleared = False
        self.phase, self.new_map, self._hands, self._dropped, self._short = Phase.PLAYING, {}, Hands(), [], None
        self._conclude()

    def _follow(self, observation: Observation) -> None:
        umpire, lasts, in_play = self._umpire, self._patience.lasts, self.phase == Phase.PLAYING
        finding = umpire.weigh(observation, self._hands, True, in_play)
        honest, hidden = finding.honest, any(place.hidden for place in observation.places.values())
        if self.film and honest.waits and not hidden and lasts("waits", honest.waits):
            finding = umpire.weigh(observation, self._hands, False, in_play)
        call = ruling(finding, hidden)
        account = call.account
        opening = self._opening(observation) if self._may_be_another_deal(account) else None
        if (
            opening
            and opening.progress == Progress.DEALT
            and (opening.backed or account.strangers or not self._has_begun)
        ):
            if lasts(("game", opening.table)):
                self._clear_up()
                self._begin(opening)
        elif account.departed >= min(_MANY_PILES, max(account.piles - 1, 2)):
            self._gather(observation, account)
        elif shown := umpire.turned_up(finding.honest):
            self._look_under(*shown)
        elif self._is_lost(account, hidden):
            self._carry_on(observation, account)
        elif self._may_believe(call) and self._has_lasted(self._unless_asked(call)):
            self._accept(call)

    def _unless_asked(self, call: Call) -> Call:
        asked = call.question and any(question.foul == call.question.foul for question in self.record.questions)
        return call._replace(question=None, seconds=0.0) if asked else call

    def _has_lasted(self, call: Call) -> bool:
        """A foul's time runs on while other moves are made."""
        story, lasts = call.account.story, self._patience.lasts
        charge = story.charge or call.question
        agreed = not story.steps or lasts(call.account.claim, 0.0 if charge else call.seconds)
        return (not charge or lasts((call.verdict, charge.foul), call.seconds)) and agreed

    def _may_be_another_deal(self, account: Account) -> bool:
        """Squared columns look like a deal too, but the game explains them."""
        story, record = account.story, self.record
        if not self._has_begun:
            replaced = bool(record.standing and (account.strangers or story.has(Deed.HOLD)))
            return replaced or story.cost > _OTHER_CARDS or (record.deal is None and not record.unseen)
        undone = sum(step.deed == Deed.UNDO and step.move.card is not None for step in story.steps)
        puzzling = len(account.strangers) > 1 or account.departed > 1 or story.cost > _OTHER_CARDS
        return puzzling or undone >= _MANY_PILES or self._was_cleared

    def _may_believe(self, call: Call) -> bool:
        account = call.account
        if account.story.has(Deed.HOLD) or len(account.strangers) > 1:
            return False
        if self._was_cleared and account.story.has(Deed.UNDO):  # the same deal is being laid again
            return False
        # Two piles may lie under a hand that is not known for one, and a card be played elsewhere.
        plain = account.story.has(Deed.MOVE) and not account.strangers and not account.story.charge
        if account.departed > 1 and not plain:
            return False
        return self.phase == Phase.PLAYING or not (account.strangers or account.story.charge)

    def _accept(self, call: Call) -> None:
        account, record = call.account, self.record
        moves = account.story.has(Deed.MOVE)
        if self.phase != Phase.PLAYING and (self.phase != Phase.OVER or moves):
            self._tell(*self._dropped)
            self.phase, self._dropped, self._was_cleared = Phase.PLAYING, [], False
        foul = call.question.foul if call.question and not account.story.charge else None
        if call.question and foul and all(question.foul != foul for question in record.questions):
            self._tell(Asked(foul, call.question.move))
        events, self.placing, understood = self._umpire.accept(account, asked=call.question is not None)
        self._tell(*events)
        self._hands.settle(understood, moved=any(isinstance(event, Moved | Fouled) for event in events))
        if events:
            self._conclude(renamed=account.story.has(Deed.RENAME))
        for remark, seconds in self._umpire.remarks(account) if self.film and self.phase == Phase.PLAYING else ():
            if self._patience.lasts(remark, seconds):
                self._tell(remark)
                self._umpire.hear(remark)
        if record.table and record.table.is_won:
            self.phase = Phase.OVER

    def _conclude(self, renamed: bool = False) -> None:
        while events := self._umpire.conclusions(renamed):
            self._tell(*events)
            renamed = False

    def _gather(self, observation: Observation, account: Account) -> None:
        """Many piles have left their places. They are being cleared away, or the thread is lost."""
        opening, lasts = self._opening(observation), self._patience.lasts
        under_way = opening is not None and opening.progress == Progress.UNDER_WAY
        is_akin = account.departed < account.piles - 1 and self.phase != Phase.DEALING
        if under_way and account.has_news and is_akin and self.phase != Phase.OVER:
            if lasts("lost", _LOST_LASTS):
                self._carry_on(observation, account)
            return
        if self.phase in (Phase.PLAYING, Phase.OVER) and lasts("gathering", _GATHERED_LASTS):
            self._clear_up()
        if self.phase in (Phase.GATHERING, Phase.DEALING):
            self._was_cleared = True
            if account.has_news or not under_way:
                self._await_game(observation)

    def _clear_up(self) -> None:
        if self.phase in (Phase.PLAYING, Phase.OVER):
            self._drop_fresh_fouls()
            if not self.record.is_won and self._umpire.is_certain():
                self._tell(Won(unseen=True))
        self.phase = Phase.GATHERING

    def _drop_fresh_fouls(self) -> None:
        record, at_once = self.record, _AT_ONCE if self.film else 1
        while record.played and (entry := record.played[-1]).foul and entry in record.standing:
            called = record.events[entry.place]
            if not isinstance(called, Fouled) or not called.table or not 0 <= self._time - called.time <= at_once:
                return
            if entry.foul.rule in (Rule.PASSES, Rule.DUPLICATE, Rule.TABLE_FIRST, Rule.DEAL):
                return  # no sweeping looks like these
            self._dropped.insert(0, called)
            self._tell(Retracted(entry.foul, entry.before))

    def _look_under(self, table: T, cards: tuple[Card, ...]) -> None:
        """The player has given up, and turns the face-down cards. It is a foul only if play goes on."""
        if not self._patience.lasts(("turned up", cards), _GATHERED_LASTS):
            return
        if self.phase == Phase.PLAYING:
            self._drop_fresh_fouls()
            self.phase, self._dropped = Phase.OVER, [Fouled(Foul(Rule.PEEK, cards[:1]))]
        if self.record.table and self.record.table != table and self.record.table.admits(table):
            self._tell(Turned(table))

    def _is_lost(self, account: Account, hidden: bool) -> bool:
        strangers = account.strangers
        if not strangers or hidden or self.phase == Phase.OVER or (account.is_swept and not account.has_news):
            return False
        return self._patience.lasts(("lost", strangers), _LOST_LASTS if len(strangers) > 1 else 2 * _LOST_LASTS)

    def _carry_on(self, observation: Observation, account: Account) -> None:
        """No story fits, so the table is taken as it lies."""
        umpire = self._umpire
        on_the_map = umpire.as_it_lies(account, observation)
        if (sight := on_the_map or observation.afresh()) is None:
            return
        fouls = umpire.faults(sight, account if on_the_map else None)
        self._tell(Gap(), Found(umpire.lying(sight)))
        umpire.begin(self.record, sight)
        self._tell(*map(Fouled[T, M], fouls[:1]))
        self.phase, self._hands, self._dropped = Phase.PLAYING, Hands(), []
        if on_the_map:
            self.placing = Placing(sight.casting, [role for role in observation.places if role not in sight.casting])
        else:
            self.new_map = {}
        self._conclude()

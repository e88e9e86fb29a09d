"""Decides what each observation means: a story to believe, another deal, cards being cleared away, or a lost thread."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic

from kabal.referee.events import Asked, Corrected, Event, Fouled, Found, Gap, Moved
from kabal.referee.evidence import LIFTED
from kabal.referee.hands import Hands, Jumps
from kabal.referee.patience import Patience
from kabal.referee.phases import Phase, Phases
from kabal.referee.ruling import FOUL_LASTS, Call, Outcome, ruling
from kabal.referee.scribe import Scribe
from kabal.referee.stamina import Budget, Stamina
from kabal.referee.stories import Deed, Story
from kabal.referee.suspicion import is_played_on_from, is_played_past
from kabal.referee.umpire import MANY_PILES, Account, Excess, Finding, Opening, Placing, Progress
from kabal.rules.game import M, R, T
from kabal.vision.observation import ASIDE, Observation, Role

# Seconds for which something must last, in a film, before it is believed.
_GATHERED_LASTS = 1.0
_LOST_LASTS = _EXCESS_LASTS = 2.5
_SMEARED_LASTS = 8.0  # a camera has found its focus again by then, or never will
_LEFT_BEHIND = 15.0  # of a clear view of new cards, in which no story was believed
_SMEARED = 12.0  # nats, beyond what was unexplained before
_MANY_UNDONE = 3  # moves at once
_MOST_LOOSE = 3  # piles, besides those that pass for foundations; with more, the table is only littered
_OTHER_CARDS = 14.0  # nats; a deal that the game explains no better than this is another


class Referee(Generic[T, M, R]):
    """After each observation, `new_map` or `placing` says what the map should take from it, if anything."""

    def __init__(self, scribe: Scribe[T, M, R], film: bool) -> None:
        self._scribe, self._umpire, self._hands = scribe, scribe.umpire, Hands()
        self.patience, self._stamina, self._jumps = Patience(film), Stamina(), Jumps()
        self.phases = Phases(scribe, self.patience)
        self.new_map: Mapping[Role, Role] | None = None
        self.placing: Placing | None = None
        self._pending: Call | None = None  # a foul that waits only in case it is half of something else
        self._suspected: Call | None = None  # the latest such, or a question, for as long as nothing is believed
        self._awaited: Story[Any] | None = None  # an honest one that waits likewise
        self._residue = 0.0  # what the last story that was believed left unexplained
        self._behind = 0.0  # the seconds since then in which new cards were in clear view

    def see(self, observation: Observation, time: float) -> None:
        self._scribe.time, self.new_map, self.placing, self._pending = time, None, None, None
        self.patience.look(time)
        self._hands.note(observation := self._jumps.allowed_for(observation))
        table = self._scribe.record.table
        if table and table.is_won and (undone := self._unwon(observation)):
            self._scribe.tell(*undone)
            self.phases.play_on()
        elif table is None or (table.is_won and not self._may_mend_the_win(observation)):
            self._await_game(observation)
        elif not observation.places:  # the game was saved without a map
            self.new_map = self._umpire.recognise(sight) if (sight := observation.afresh()) else None
        elif self.phases.now == Phase.PLAYING and (excess := self._umpire.excess(observation)):
            self._heed(excess)
        else:
            self._follow(observation)

    def end(self, time: float) -> None:
        """Nothing more will be seen, so what was last seen stays so."""
        self._scribe.time, self.new_map, self.placing = time, None, None
        if self.patience.is_claimed("gathering"):
            self.phases.clear_up()
        elif self._pending:
            self._tell(self._pending)

    def turn_round(self, time: float) -> None:
        """The player proves to sit on the other side."""
        self._scribe.time, self._hands = time, Hands()
        self._scribe.tell(Corrected(self._umpire.turn_round()))

    def _unwon(self, observation: Observation) -> list[Event[T, M]]:
        may_show_again = self.phases.now == Phase.OVER and observation.piles and observation.places
        undone = self._umpire.unwon(observation, self._hands) if may_show_again else []
        return undone if undone and self.patience.lasts("unwon", _GATHERED_LASTS) else []

    def _may_mend_the_win(self, observation: Observation) -> bool:
        """The move that ended the game was a foul, and its cards are back."""
        record = self._scribe.record
        foul = record.played[-1].foul if record.standing and record.played and self.phases.now == Phase.OVER else None
        shown = {card for pile, _ in observation.piles for card in pile.cards}
        if not (foul and foul.cards and shown.issuperset(foul.cards)):
            return False
        honest = self._search(observation, hidden=False, patient=True).honest
        return honest.story.has(Deed.MEND) and not honest.strangers

    def _opening(self, observation: Observation) -> Opening[T] | None:
        return self._umpire.opening(sight) if (sight := observation.afresh()) else None

    def _await_game(self, observation: Observation) -> None:
        opening = self._opening(replace(observation, has_a_hand=False))
        # A whole deal has no pile that a hand could hide. Of any other table that cannot be known.
        if observation.has_a_hand and not (opening and opening.progress == Progress.DEALT and opening.backed):
            self.patience.keep("under way")
            return
        if opening and (opening := self.phases.await_game(opening)):
            self._begin(opening)

    def _begin(self, opening: Opening[T]) -> None:
        self.phases.begin(opening)
        self.new_map = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        """For a table that is taken as it lies just now."""
        self._hands = Hands(0.0, 0.0) if self.patience.film else Hands()
        self._suspected, self._awaited, self._behind = None, None, 0.0

    def _heed(self, excess: Excess[T, M]) -> None:
        if excess.news and self.patience.lasts(excess.news, _EXCESS_LASTS * isinstance(excess.news, Fouled)):
            self._scribe.tell(excess.news)
            self.patience.is_waiting = True  # what has been played meanwhile is still to be told

    def _follow(self, observation: Observation) -> None:
        lasts, hidden = self.patience.lasts, any(place.hidden for place in observation.places.values())
        if hidden:  # or a player who never pauses would never be seen to have lost the referee
            self.patience.keep("lost", ("waits", False))
        finding, call = self._weigh(observation, hidden)
        if self._suspected and not hidden and is_played_past(self._suspected, finding, call):
            if lasts("played past"):
                self._tell(self._suspected)
                self._follow(observation)
            return
        account = call.account
        self._behind += self.patience.since_last_look * (account.has_news and not hidden)
        if deal := self._another_deal(observation, account):
            if lasts(("game", deal.table)):
                self.phases.clear_up()
                self._begin(deal)
        elif account.departed >= min(MANY_PILES, max(account.piles - 1, 2)):
            self._gather(observation, account)
        elif not self._plays_on(finding.honest) and (shown := self._umpire.turned_up(finding.honest)):
            if lasts(("turned up", shown[1]), _GATHERED_LASTS):
                self.phases.look_under(*shown)
        elif self._is_lost(observation, account, hidden) or self._is_left_behind(observation, hidden):
            self._carry_on(observation, account)
        elif (
            self._may_believe(account)
            and not self._is_hidden(observation, account)
            and not self._is_smeared(observation, account)
            and self._has_lasted(call, hidden or observation.has_a_hand)
        ):
            self._accept(call, hidden)

    def _weigh(self, observation: Observation, hidden: bool) -> tuple[Finding, Call]:
        finding = self._search(observation, hidden, patient=True)
        wait = finding.honest.waits if self.patience.film and not hidden else None
        if wait and self.patience.lasts(("waits", wait.of_stillness and self._hands.busy), wait.seconds):
            finding = self._search(observation, hidden, patient=False)
            return finding, ruling(finding, hidden, self._residue, has_waited=wait.seconds)
        call = ruling(finding, hidden, self._residue)
        # A fingertip may hold the card, and one who is stuck is about to turn up the cards or sweep them.
        may_go_on = call.outcome == Outcome.FOUL and (observation.has_a_hand or self._scribe.record.is_stuck)
        return finding, ruling(finding, True, self._residue) if may_go_on else call

    def _search(self, observation: Observation, hidden: bool, patient: bool) -> Finding:
        budget = Budget(self._stamina.allowance(self._scribe.time, hidden) if self.patience.film else math.inf)
        finding = self._umpire.weigh(observation, self._hands, budget, patient, self.phases.now == Phase.PLAYING)
        self._stamina.left -= budget.spent
        record = self._scribe.record
        # A game that is broken, and has been lost sight of, need no longer be like any that the rules know.
        return finding.in_doubt() if record.standing and record.unseen else finding

    def _another_deal(self, observation: Observation, account: Account) -> Opening[T] | None:
        """Squared columns look like a deal too, but the game explains them."""
        story, record = account.story, self._scribe.record
        is_laid_anew = self.phases.was_cleared and bool(self.phases.dropped)  # after a foul in the very first move
        if record.has_begun:
            undone = sum(step.deed == Deed.UNDO and step.move.card is not None for step in story.steps)
            suspect = len(account.strangers) > 1 or account.departed > 1 or undone >= _MANY_UNDONE
            suspect |= self.phases.was_cleared
        else:
            replaced = bool(record.standing and (account.strangers or story.has(Deed.HOLD)))
            suspect = replaced or is_laid_anew or (record.deal is None and not record.unseen)
        opening = self._opening(observation) if suspect or story.cost > _OTHER_CARDS else None
        is_fresh = opening and (opening.backed or account.strangers or not record.has_begun)
        as_found = [event.table for event in record.events[:1] if isinstance(event, Found)]  # before any renaming
        is_the_same = opening and opening.table in (record.table, *as_found)
        is_the_same = is_the_same and record.table == record.deal and not (record.has_begun or is_laid_anew)
        return opening if opening and opening.progress == Progress.DEALT and is_fresh and not is_the_same else None

    def _is_hidden(self, observation: Observation, account: Account) -> bool:
        """Whether hands may cover just what would speak against the story."""
        story, places = account.story, observation.places
        is_only_absence = not story.steps and self.phases.now != Phase.PLAYING
        # A new pile passes for the waste, while the real one grows under the hand.
        is_a_guess = story.has(Deed.STOCK) and not story.has(Deed.MOVE) and not account.casting.keys() <= places.keys()
        is_doubted = is_only_absence or is_a_guess or self.phases.was_cleared
        return any(place.hidden for place in places.values()) and is_doubted

    def _is_smeared(self, observation: Observation, account: Account) -> bool:
        """Whether the cards have only just become hard to read, as when the camera hunts for its focus."""
        fits_badly = account.story.misfit > self._residue + _SMEARED and not observation.is_legible
        return fits_badly and not self.patience.lasts("smeared", _SMEARED_LASTS)

    def _may_believe(self, account: Account) -> bool:
        story = account.story
        if story.has(Deed.HOLD) or len(account.strangers) > 1:
            return False
        if self.phases.was_cleared and story.has(Deed.UNDO):  # the same deal is being laid again
            return False
        is_plain = not account.strangers and not story.charge
        # Two piles may lie under a hand that is not known for one, and a card be played elsewhere.
        if account.departed > 1 and not (is_plain and story.has(Deed.MOVE)):
            return False
        return self.phases.now == Phase.PLAYING or is_plain or self._plays_on(account)

    def _plays_on(self, account: Account) -> bool:
        """Whether someone who seemed to have given up makes move after move, whatever else shows."""
        is_whole = not account.is_swept and not account.departed
        return self.phases.now == Phase.OVER and account.story.card_moves > 1 and is_whole

    def _has_lasted(self, call: Call, hidden: bool) -> bool:
        """A foul's time runs on while other moves are made, but begins again while the hands only tidy."""
        story, lasts = call.account.story, self.patience.lasts
        asked = [question.foul for question in self._scribe.record.questions]
        charge = story.charge or (call.question if call.question and call.question.foul not in asked else None)
        seconds = 0.0 if charge or call.question else self._must_wait(call, hidden)
        agreed = not (story.steps or seconds) or lasts(call.account.claim, seconds)
        if charge is None:
            return agreed
        if story.charge and not hidden and lasts(("lies there", call.outcome, charge.foul), FOUL_LASTS):
            self._pending, self._suspected = call if call.outcome == Outcome.FOUL else None, call
        is_alone = call.outcome == Outcome.FOUL and charge.half_done and len(story.steps) == 1
        return lasts((call.outcome, charge.foul, is_alone and self._hands.busy), call.seconds) and agreed

    def _must_wait(self, call: Call, hidden: bool) -> float:
        """A quick player never sits still for as long as a doubtful story would like."""
        if hidden or not 0 < call.seconds < math.inf:
            return call.seconds
        if self._awaited and is_played_on_from(self._awaited, call.account):
            return 0.0
        self._awaited = call.account.story if call.account.story.steps else None
        return call.seconds

    def _tell(self, call: Call) -> tuple[Placing, list[Role], bool]:
        """Gives what the map may take from it, the piles that are understood, and whether a card was moved."""
        scribe, phases, story = self._scribe, self.phases, call.account.story
        self._pending = self._suspected = self._awaited = None
        self._behind = 0.0
        is_as_before, self._residue = story.misfit < self._residue + LIFTED, story.misfit
        if phases.now != Phase.OVER or story.has(Deed.MOVE) or (phases.has_peeked_once and is_as_before):
            phases.play_on()
        foul = call.question.foul if call.question and not story.charge else None
        if call.question and foul and all(question.foul != foul for question in scribe.record.questions):
            scribe.tell(Asked(foul, call.question.move))
        events, placing, understood = self._umpire.accept(call.account, asked=call.question is not None)
        scribe.tell(*events)
        if events:
            scribe.conclude(renamed=story.has(Deed.RENAME))
        if scribe.record.table and scribe.record.table.is_won:
            phases.now = Phase.OVER
        return placing, understood, any(isinstance(event, Moved | Fouled) for event in events)

    def _accept(self, call: Call, hidden: bool) -> None:
        self.placing, understood, moved = self._tell(call)
        if not hidden:  # or the card may be under the hand, and its source be forgotten
            self._hands.settle(understood, moved)
        if self.patience.film and self.phases.now == Phase.PLAYING:
            for remark, seconds in self._umpire.remarks(call.account):
                if self.patience.lasts(remark, seconds):
                    self._scribe.tell(remark)
                    self._umpire.hear(remark)

    def _gather(self, observation: Observation, account: Account) -> None:
        """Many piles have left their places. They are being cleared away, or the thread is lost."""
        opening, phases, self._suspected = self._opening(observation), self.phases, None
        under_way = opening is not None and opening.progress == Progress.UNDER_WAY
        is_akin = account.departed < account.piles - 1 and phases.now in (Phase.PLAYING, Phase.GATHERING)
        is_a_game = opening is not None and under_way and opening.orderly and (opening.backed or not phases.was_cleared)
        if is_a_game and account.has_news and is_akin and not phases.dropped:
            if self.patience.lasts(("lost", account.departed), _LOST_LASTS):
                self._carry_on(observation, account)
            return
        if not phases.is_between_games and self.patience.lasts("gathering", _GATHERED_LASTS):
            phases.clear_up()
        if phases.is_between_games:
            phases.was_cleared = True
            if account.has_news or not under_way:
                self._await_game(observation)

    def _is_lost(self, observation: Observation, account: Account, hidden: bool) -> bool:
        if not account.strangers or hidden or account.is_sweeping or self.phases.now == Phase.OVER:
            return False
        # Cards that have only changed places may be on their way into a heap.
        longer = 4 if account.is_swept or not account.has_news else 2 if len(account.strangers) == 1 else 1
        if not self.patience.lasts("lost", longer * _LOST_LASTS):
            return False
        opening = self._opening(observation)
        return opening is None or opening.orderly or self.patience.lasts("lost", 4 * _LOST_LASTS)

    def _is_left_behind(self, observation: Observation, hidden: bool) -> bool:
        """Each look may have its story, and yet play go on before any has lasted."""
        if self._behind < _LEFT_BEHIND or hidden or self.phases.now != Phase.PLAYING:
            return False
        opening = self._opening(observation)
        return opening is not None and opening.orderly and self.patience.lasts(("behind", opening.table))

    def _carry_on(self, observation: Observation, account: Account) -> None:
        """No story fits, so the table is taken as it lies."""
        scribe, umpire = self._scribe, self._umpire
        on_the_map = umpire.as_it_lies(account, observation)
        sight = on_the_map or observation.afresh()
        if sight is None or (not on_the_map and sum(role.kind == ASIDE.kind for role in sight.casting) > _MOST_LOOSE):
            return
        self.phases.play_on()
        fault = None if scribe.record.standing else next(umpire.faults(sight, account if on_the_map else None), None)
        table, last = umpire.lying(sight), scribe.record.events[-1]
        if not (isinstance(last, Found) and last.table == table and scribe.record.unseen):  # as a twin never fits
            scribe.tell(Gap(), Found(table))
        umpire.begin(scribe.record, sight)
        scribe.tell(*filter(None, [fault]))
        self._start_afresh()
        if on_the_map:
            self.placing = Placing(sight.casting, [role for role in observation.places if role not in sight.casting])
        else:
            self.new_map = {}
        scribe.conclude()

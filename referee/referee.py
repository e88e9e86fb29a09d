"""Decides when a story is believed, and when the thread is lost."""

from collections.abc import Iterable
from dataclasses import replace

from kabal.referee.appeals import allowing, correcting, retracting
from kabal.referee.deals import as_it_lies, dealt_table, is_another_deal, is_misdealt
from kabal.referee.events import Event, Kind
from kabal.referee.memory import Memory
from kabal.referee.record import Record
from kabal.referee.scene import BEYOND_DOUBT, Seen, is_clear, without_doubles
from kabal.referee.steps import Hands
from kabal.referee.stories import Story, explain, is_known
from kabal.referee.telling import tell
from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import STANDARD, Rules, Table
from kabal.rules.klondike.outlook import is_stuck
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Flaw

# Seconds for which something must last, in a film, before it is reported.
_FOUL_LASTS = 0.6
_HALF_DONE_LASTS = 2.5  # a foul that may be the first of two grabs, or one with a hand still near
_DEAL_LASTS = 4.0
_LOST_LASTS = 2.5
_UNTURNED_LASTS = 5.0
_OF_POSITION = (Rule.COLOUR, Rule.RANK, Rule.FOUNDATION, Rule.DUPLICATE)
_FANCIFUL = 12.0  # nats; a story that has to suppose this much accuses nobody
_HALF_DONE = (Rule.BURIED, Rule.RUN, Rule.TABLE_FIRST)


class Referee:
    """Follows one table. In a `film`, nothing is believed until two readings agree; photos are taken singly."""

    def __init__(self, rules: Rules = STANDARD, film: bool = True, earlier: Iterable[Event] = ()) -> None:
        self.record = Record(rules, earlier)
        self.film = film
        self._memory = Memory()
        self._time, self._hands = 0.0, Hands(may_have_drawn=True)
        self._since: dict[object, float] = {}  # when each claim that still holds was first made
        self._claims: dict[object, float] = {}
        self._latest: tuple[object, Story] | None = None  # a reading that is repeated needs no new search
        self._waiting = False
        self._reminded: set[object] = set()
        self._told: list[Event] = []
        for card in filter(None, self.record.table.loose_cards() if self.record.table else ()):
            self._memory.trust(card)
        for misread in filter(None, (event.misread for event in self.record.events)):
            self._memory.take_word(*misread)
        self._memory.passes.has_guessed = bool(self.record.events)

    @property
    def is_waiting(self) -> bool:
        """Whether another reading is wanted, even if nothing moves."""
        return self._waiting

    def see(
        self, reading: Reading, time: float, busy: float = float("inf"), may_have_drawn: bool = True
    ) -> list[Event]:
        """Since the last reading there were `busy` seconds of motion, and maybe a hand near the stock."""
        self._hands = Hands(self._hands.busy + busy, self._hands.may_have_drawn or may_have_drawn)
        self._time, self._waiting = time, False
        self._since, self._claims, self._told = self._claims, {}, []
        reading = self._memory.places.restored(reading) if self.film else reading
        self._judge(self._memory.with_players_word(without_doubles(reading)))
        return self._told

    def see_nothing(self) -> None:
        """A frame showed no table, so nothing that waits to be confirmed has lasted."""
        self._claims, self._waiting = {}, False

    def correct(self, card: Card, really: Card) -> list[Event]:
        """The player's word that a card was misread. It stays corrected."""
        if events := correcting(self.record, card, really):
            self._memory.take_word(card, really)
        return self._hear(events)

    def retract(self, foul: Foul) -> list[Event]:
        """The player's word that a foul was none."""
        return self._hear(retracting(self.record, foul))

    def allow(self, foul: Foul) -> list[Event]:
        """The foul is a house rule for the rest of the game."""
        return self._hear(allowing(self.record, foul))

    def _hear(self, events: list[Event]) -> list[Event]:
        self._told, self._latest = [], None
        self._tell(*events)
        return self._told

    def _judge(self, reading: Reading) -> None:
        record, dealt = self.record, dealt_table(reading)
        if record.table is None or record.table.is_won or (dealt and not record.moves and not record.from_deal):
            wanted = dealt or (None if record.table else as_it_lies(reading))
            if wanted is None or reading.partial or not self._lasts(("start", wanted.columns)):
                return
            self._start(wanted)
        elif dealt and is_another_deal(dealt, record.table):
            if not self._lasts(("start", dealt.columns)):
                return
            self._start(dealt)
        assert record.table
        gist = (record.table, len(record.events), _gist(reading))
        if self._latest is None or self._latest[0] != gist:
            self._latest = gist, explain(record.table, reading, record, self._memory, self._hands)
        story = self._latest[1]
        strangers = story.scene.unexplained(story.table)
        if self._is_lost(story, strangers, reading):
            return
        if story.events and not self._believes(story, strangers, reading):
            return
        self._accept(story, reading)
        self._check_deal(reading)
        if self.film:
            self._remind(story)

    def _lasts(self, claim: object, seconds: float = 0.0) -> bool:
        """Whether the reading before made this claim too, and it has held for that long."""
        self._claims[claim] = self._since.get(claim, self._time)
        held = not self.film or (claim in self._since and self._time - self._since[claim] >= seconds)
        self._waiting |= not held
        return held

    def _tell(self, *events: Event) -> None:
        for event in events:
            self._told.append(replace(event, time=self._time))
            self.record.add(self._told[-1])

    def _start(self, table: Table) -> None:
        self._memory = Memory()
        self._reminded.clear()
        self._hands = Hands(float("inf"), may_have_drawn=True)
        self._tell(Event(Kind.TABLE, table, new_game=True))

    def _is_lost(self, story: Story, strangers: list[Seen], reading: Reading) -> bool:
        """Where no story fits for long, says so and takes the table as it lies."""
        if reading.partial:
            return len(strangers) > 1
        if len(strangers) < 2 and not (strangers and reading.sure):
            return False
        claim = ("lost", *(seen.names[0] for seen in strangers))
        if not self._lasts(claim, _LOST_LASTS if len(strangers) > 1 else 2 * _LOST_LASTS):
            return len(strangers) > 1
        self._carry_on(reading)
        return True

    def _carry_on(self, reading: Reading) -> None:
        self._tell(Event(Kind.GAP), Event(Kind.TABLE, as_it_lies(reading)))
        self._memory.order = Memory.order
        self._tell(*(Event(Kind.FOUL, foul=foul) for foul in self._position_fouls(reading)[:1]))
        self._conclude()

    def _position_fouls(self, reading: Reading) -> list[Foul]:
        clear = {face.card for face in reading.faces if is_clear(face, BEYOND_DOUBT)}
        fouls = reading.fouls(self.record.rules) if reading.sure else []
        return [foul for foul in fouls if clear.issuperset(foul.cards) and not is_known(foul, self.record)]

    def _believes(self, story: Story, strangers: list[Seen], reading: Reading) -> bool:
        if not story.fouls:
            return self._lasts(("story", story.table))
        foul = story.fouls[0]
        if story.price > _FANCIFUL:
            if not reading.partial and self._lasts(("fanciful", story.table), _LOST_LASTS):
                self._carry_on(reading)
            return False
        shown = {card for seen, card in story.scene.matches(story.table) if card and self._is_plain(seen, card, foul)}
        in_columns = [card for card in foul.cards if story.table.column_of(card) is not None]
        if strangers or Flaw.UNCLEAR_PILES in reading.flaws or not shown.issuperset(in_columns):
            # Too unclear to accuse anyone. If it stays so, the thread is lost.
            if not reading.partial and self._lasts(("unclear", foul), 2 * _LOST_LASTS):
                self._tell(Event(Kind.GAP), Event(Kind.TABLE, story.table))
            return False
        half_done = foul.rule in _HALF_DONE or reading.partial
        return self._lasts(foul, _HALF_DONE_LASTS if half_done else _FOUL_LASTS)

    def _is_plain(self, seen: Seen, card: Card, foul: Foul) -> bool:
        """Whether the card is beyond doubt, or is an old one whose every other name would be as wrong."""
        if self._memory.recognises(seen, card):
            return True
        if foul.rule not in (Rule.RANK, Rule.PEEK) or foul.cards[1] != card or seen.names[:1] != [card]:
            return False
        first, rules = foul.cards[0], self.record.rules
        fits = (first.fits_on(name, rules.build) or name.fits_on(first, rules.build) for name in seen.names)
        return self._memory.has_seen(card) and seen.weight > 4 and not any(fits)

    def _accept(self, story: Story, reading: Reading) -> None:
        before, events = self.record.table, tell(story, self.record)
        self._tell(*events)
        assert before and self.record.table
        self._memory.passes.follow(before, events, self.record.table, None if reading.partial else bool(reading.stock))
        self._memory.learn(story.scene, self.record.table)
        self._memory.places.learn(reading, self.record.table)
        # A card that was drawn may be held for long, so the touch counts until something is played.
        holding = self._hands.may_have_drawn and bool(self.record.moves) and not any(event.move for event in events)
        self._hands, self._latest = Hands(0.0, holding), None
        if events:
            self._conclude()

    def _conclude(self) -> None:
        table = self.record.table
        assert table
        for entry in self.record.standing:
            # A fault that was found lying there is put right when it is gone.
            found = entry.foul and not entry.move and entry.foul.rule in _OF_POSITION
            if found and entry.foul and all(foul.rule != entry.foul.rule for foul in table.fouls(self.record.rules)):
                self._tell(Event(Kind.MENDED, foul=entry.foul))
        if table.is_won:
            self._tell(Event(Kind.WON))
        elif isinstance(table.stock, tuple) and is_stuck(table, self.record.rules):
            if Kind.STUCK not in self._reminded:
                self._tell(Event(Kind.STUCK))
            self._reminded.add(Kind.STUCK)
        else:
            self._reminded.discard(Kind.STUCK)

    def _check_deal(self, reading: Reading) -> None:
        """Faults that were there before the first move."""
        record, foul = self.record, Foul(Rule.DEAL)
        if record.moves:
            return
        if not is_misdealt(reading):
            if is_known(foul, record) and dealt_table(reading) and all(pile.counted for pile in reading.columns):
                self._tell(Event(Kind.MENDED, foul=foul))
        elif self.film and not is_known(foul, record) and self._lasts(foul, _DEAL_LASTS):
            self._tell(Event(Kind.FOUL, foul=foul))
        for found in self._position_fouls(reading)[:1]:
            if self._lasts(found, _FOUL_LASTS):
                self._tell(Event(Kind.FOUL, foul=found))

    def _remind(self, story: Story) -> None:
        for number, (column, pile) in enumerate(zip(story.table.columns, story.scene.piles, strict=True)):
            waiting = (number, len(column.down or ()))
            unturned = column.up == (None,) and pile.down and not pile.faces
            if unturned and waiting not in self._reminded and self._lasts(waiting, _UNTURNED_LASTS):
                self._reminded.add(waiting)
                self._tell(Event(Kind.REMINDER, column=number))


def _gist(reading: Reading) -> object:
    piles = (*reading.columns, *reading.foundations, reading.waste)
    return reading.partial, [(pile.down, [(face.card, is_clear(face)) for face in pile.faces]) for pile in piles]

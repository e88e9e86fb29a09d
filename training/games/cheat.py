"""Makes one slip with real cards, and then mends it or plays on."""

from dataclasses import replace

from kabal.rules import Card, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import DRAW, Move
from training.games.beats import Slipped
from training.games.places import Row
from training.games.player import THINKING, Player
from training.games.sightings import exposures
from training.games.slips import DUG, ON_FOUNDATION, Kind, Slip, revealed, slips
from training.games.tabletop import WASTE

UNTIL_MENDED = 3.5, 6.0  # seconds
_MOST_DIGS = 13


class Cheat:
    """Slips at the first chance from move `at` on."""

    def __init__(self, player: Player, kind: Kind, stands: bool, at: int = 0, late_start: bool = False) -> None:
        self._player, self._take, self._top = player, player.take, player.top
        self._kind, self._stands, self._at, self._late_start = kind, stands, at, late_start
        self.slipped: Slipped | None = None
        self._misbuilt: Card | None = None
        self.has_put_it_back = False  # a slip that was meant to stand
        self._home: tuple[Move, Cards] | None = None  # the move that would, and what the card lay on
        self._cover: Card | None = None  # that lay on a card which has just been dug out of its run
        self._owed: Card | None = None
        self._digs = _MOST_DIGS * (kind == Kind.DUG_WASTE and stands and player.take.chance.odds(0.6))

    def before(self, number: int, planned: Move | None) -> None:
        """Called before each move, and once more when none is left."""
        player = self._player
        if self.slipped is None:
            if number >= self._at and any(slips(self._kind, player.table, player.rules, planned, self._stands)):
                player.settle()
                options = slips(self._kind, player.table, player.rules, planned, self._stands)
                if playable := [slip for slip in options if self._is_playable(slip)]:
                    self._make(self._take.chance.choice(playable))
        elif self._cover:
            self._see_past_the_dig(planned)
        elif self._digs and (planned is None or (planned.card is None and self._take.chance.odds(0.3))):
            self._dig_again(self.slipped.apart)
        if self._home and planned and planned == self._home[0] and planned.column is not None:
            self.has_put_it_back |= player.table.columns[planned.column].up[-1:] == self._home[1]
        if self._owed and planned and planned.card:  # to play the card that was owed puts an early draw right
            self.has_put_it_back, self._owed = self.has_put_it_back or planned.card == self._owed, None
        # The cheat counts a wrongly built card as played, once its own foundation has caught up with it.
        if self._misbuilt and player.table.height(self._misbuilt.suit) == self._misbuilt.rank - 1:
            player.table, self._misbuilt = player.table.force(Move.of(self._misbuilt)), None

    def _is_playable(self, slip: Slip) -> bool:
        """Leaves out what is no slip, and what no watcher could know to be one."""
        beats, rules, card = self._take.beats, self._player.rules, slip.move.card
        if (first := (slip.after or slip).move).card and self._player.came_from.get(first.card, "") == first.column:
            return False  # that is an undo
        match slip.kind:
            case Kind.PASSES:
                return not self._late_start or rules.passes == 1
            case Kind.DUG_BACKS:
                return self._stands or self._top.habits.back_step > 0.05
            case Kind.DUG_WASTE:
                return self._has_shown(card) or (rules.draw == 3 and not self._late_start)
            case Kind.DUPLICATE:
                return not self._has_shown(revealed(self._player.table, slip.move, rules)) and bool(self._twins(slip))
            case Kind.KING | Kind.TAKE_BACK:
                # To move a card that was just played may be to undo that.
                return card not in [landing.card for beat in beats for landing in beat.landings][-3:]
        return True

    def _has_shown(self, card: Card | None) -> bool:
        tops = (pile[-1].card for beat in self._take.beats if not beat.rest for pile in beat.piles)
        return card is not None and card.number in tops

    def _twins(self, slip: Slip) -> list[Card]:
        """Cards that end a column both before and after the move."""
        pairs = zip(self._player.table.columns, slip.table.columns, strict=True)
        return [was.up[-1] for was, now in pairs if was == now and was.up and was.up[-1]]

    def _make(self, slip: Slip) -> None:
        player, take, top = self._player, self._take, self._top
        self.slipped = self._truth(slip)
        if slip.kind == Kind.UNDO:
            player.regret(slip.move, self.slipped)
            if not self._stands:
                take.record(slip.move, player.table)
                player.carry(slip.move)
                player.turn_freed()
                player.table = player.table.force(slip.move, player.rules)
                take.note("mends")
                take.pause(1.5, 2.5, mends=True)
            return
        if slip.kind == Kind.DUPLICATE:
            self._bring_out_twin(slip)
            return
        if slip.kind == Kind.DUG_COLUMN and self._stands and slip.move.card and slip.move.column is not None:
            cards = top.piles[top.holder(slip.move.card)].cards
            self._cover = cards[cards.index(slip.move.card) + 1]
        card = (slip.after or slip).move.card
        if self._stands and card and (origin := player.table.column_of(card)) is not None:
            up = player.table.columns[origin].up
            self._home = Move.of(card, origin), up[: up.index(card)][-1:]
        earlier = []
        for step in filter(None, (slip.after, slip)):
            earlier.append(dict(top.piles))
            truth = self._truth(step)
            self._handle(step)
            take.pause(*(THINKING if self._stands else UNTIL_MENDED), slip=truth)
        if self._stands:
            self._play_on(slip)
            return
        for piles in reversed(earlier):
            top.restore(piles)
            take.note("mends")
            take.pause(1.5, 2.5, mends=True)

    def _handle(self, slip: Slip) -> None:
        player, top, card = self._player, self._top, slip.move.card
        source = top.holder(card) if card else WASTE
        self._take.note(f"SLIP {slip.kind}: {card if slip.kind == Kind.PEEK else slip.move} {slip.onto or ''}".strip())
        if slip.kind == Kind.PEEK:
            top.tidy(source, down=top.piles[source].down - 1)
        elif card and slip.onto:
            top.build(top.lift(card)[0], slip.onto)
        else:
            player.carry(slip.move, alone=slip.kind in DUG)
        if slip.kind == Kind.PASSES:
            player.carry(DRAW)
        if slip.kind == Kind.DUG_BACKS or (slip.kind == Kind.DUG_COLUMN and self._take.chance.odds(0.5)):
            top.tidy(source)
        if self._stands or self._kind == Kind.BROKEN_RUN or self._take.sometimes(0.3):
            player.turn_freed()

    def _play_on(self, slip: Slip) -> None:
        player = self._player
        if slip.kind == Kind.TABLE_FIRST and (foul := player.table.foul(DRAW, player.rules)):
            self._owed = foul.cards[0]
        player.table = slip.table
        if slip.kind in ON_FOUNDATION:
            self._misbuilt = slip.move.card
        if slip.kind == Kind.PASSES:
            player.rules = replace(player.rules, passes=None)
        if slip.then:
            player.make(slip.then)

    def _see_past_the_dig(self, planned: Move | None) -> None:
        """If the rest of the run is played next, the dig looks like the first of two grabs."""
        beats = self._take.beats
        if self.slipped and planned and planned.card == self._cover and beats[-1].slip:
            self.slipped = self.slipped._replace(apart=True)
            beats[-1] = replace(beats[-1], slip=self.slipped)
        self._cover = None

    def _bring_out_twin(self, slip: Slip) -> None:
        """Left standing, the twin is played as the card that the deck lacks."""
        player, take, top = self._player, self._take, self._top
        card = revealed(player.table, slip.move, player.rules)
        assert card
        top.misprints[card] = take.chance.choice(self._twins(slip))
        take.record(slip.move, player.table)
        player.carry(slip.move)
        player.turn_freed()
        player.table = slip.table
        take.note(f"SLIP duplicate: a second {top.misprints[card]} for {card}")
        take.pause(*((1.5, 3) if self._stands else UNTIL_MENDED), slip=self.slipped)
        if not self._stands:
            top.misprints.clear()
            top.turn(top.holder(card))
            take.note("mends")
            take.pause(1.5, 2.5, mends=True)

    def _dig_again(self, unseen: bool) -> None:
        player = self._player
        if options := list(slips(Kind.DUG_WASTE, player.table, player.rules, None, stands=True)):
            player.settle()
            # A game is counted apart only as long as all its digging is.
            if options := [slip for slip in options if not unseen or self._truth(slip).apart]:
                slip = self._take.chance.choice(options)
                self._handle(slip)
                self._take.pause(*THINKING)
                player.table, self._digs = slip.table, self._digs - 1

    def _truth(self, slip: Slip) -> Slipped:
        rules, habits, card = self._player.rules, self._top.habits, slip.move.card
        names, apart = [slip.kind.rule], False
        if slip.kind == Kind.NO_ACE and self._top.places.row == Row.BESIDE:
            names.append(Rule.KING)  # a new pile beside the columns may be either
        if slip.kind == Kind.UNDO and card and slip.move.column is None:
            names.append(Rule.TAKE_BACK)
        if slip.kind == Kind.UNDO and slip.move == DRAW:
            # Back on a stock in the hand, it looks like the waste's top card held for a while.
            apart = habits.stock_in_hand and rules.draw == 1 and (not self._stands or rules.passes is None)
        if slip.kind == Kind.DUG_WASTE and card and rules.draw == 1 and rules.passes is None and not rules.table_first:
            # A trip round the stock would have fetched it, and left the same cards showing.
            waste = self._top.piles[WASTE]
            apart = not exposures(waste.laid, habits.aspect, four_indices=True)[waste.cards.index(card)].indices
        return Slipped(slip.kind, tuple(names), self._stands, apart)

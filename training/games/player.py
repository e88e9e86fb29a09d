"""Makes legal moves with real cards, and with a real player's habits."""

from kabal.rules import Card
from kabal.rules.cards import KING
from kabal.rules.klondike import DRAW, REDEAL, Move, Rules, Table
from training.games.beats import Slipped
from training.games.fidgets import fidget, find_place
from training.games.slips import misplacings, regrets
from training.games.tabletop import WASTE, Name, Pile
from training.games.take import Take

THINKING = 0.9, 1.6  # seconds between moves


class Player:
    """`table` is the game as it stands, with every card known. The tabletop may lag, as when a card is not turned."""

    def __init__(self, take: Take, table: Table, rules: Rules) -> None:
        self.take, self.top, self.table, self.rules = take, take.top, table, rules
        self._drawn_in_hand = False
        self.came_from: dict[Card, Name] = {}  # the pile that each card was last played from

    def make(self, move: Move, then: Move | None = None) -> None:
        """If the move after it is given, that may come before the hands leave."""
        take = self.take
        if not take.moves:
            fidget(take)
        self._turn_what_is_due(move)
        if not take.moves:
            self._hesitate(move)
        take.record(move, self.table)
        if move.card:
            self.came_from[move.card] = self.top.holder(move.card)
        before, self.table = self.table, self.table.force(move, self.rules)
        if move == DRAW and then and self.rules.draw == 1 and then.card in self.table.waste and take.sometimes(0.15):
            self._drawn_in_hand = True
            return
        if not self._moves_in_two_grabs(move):
            self.carry(move)
        self._drawn_in_hand = False
        if before.columns != self.table.columns and not take.sometimes(0.25):
            self.turn_freed()
        if not (then and self._hurries(move, then)):
            take.pause(*THINKING)

    def carry(self, move: Move, alone: bool = False) -> None:
        """Moves the cards, whether or not the rules allow it, and turns none."""
        top = self.top
        if move == REDEAL:
            top.redeal()
        elif move.card is None:
            top.draw(self.rules.draw)
        elif move.column is None:
            top.build(top.lift(move.card, through=move.card)[0], move.card.suit)
        else:
            find_place(self.take, move.column, move.card.rank == KING)
            top.put(move.column, self._lift(move.card, alone))

    def turn_freed(self) -> None:
        for name in self.top.unturned:
            self.top.spread(name)
            self.top.turn(name)

    def settle(self) -> None:
        """Finishes whatever is half done, so that the tabletop shows the game as it stands."""
        if self._drawn_in_hand:
            self.top.draw(1)
            self._drawn_in_hand = False
        self.turn_freed()
        for name in self.top.columns:
            self.top.spread(name)
        if self.top.path or self.take.moves:
            self.take.pause(*THINKING)

    def regret(self, move: Move, slip: Slipped | None = None) -> None:
        """Makes a legal move, and puts it back before any freed card is turned."""
        before = dict(self.top.piles)
        self.take.record(move, self.table)
        self.carry(move)
        self.take.pause(1.5, 3)
        self.top.restore(before)
        self.take.note(f"puts back {move}")
        self.take.pause(*((3.5, 6) if slip and not slip.stands else (1.5, 3)), undone=move, slip=slip)

    def _lift(self, card: Card, alone: bool = False) -> tuple[Card, ...]:
        """Only in a column do the cards on it come along."""
        return self.top.lift(card, card if alone or not isinstance(self.top.holder(card), int) else None)

    def _turn_what_is_due(self, move: Move) -> None:
        """A freed card may lie unturned while other moves are made, but not once it is needed."""
        take, unturned = self.take, self.top.unturned
        needed = move.column in unturned or (move.card and self.top.holder(move.card) in unturned)
        if needed or (unturned and not take.moves and take.chance.odds(0.7)):
            self.turn_freed()
            take.note("turns")
            if not take.moves:
                take.pause(*THINKING)

    def _hesitate(self, move: Move) -> None:
        take, top = self.take, self.top
        if take.sometimes(0.001):
            take.dark = take.chance.spread(3, 60)
            take.note("unseen, as the camera drops out:")
        elif top.unturned:
            return
        elif self.rules.undo and take.sometimes(0.012):
            if options := list(regrets(self.table, self.rules)):
                self.regret(take.chance.choice(options))
        elif take.sometimes(0.04 if move.card else 0.01):
            if card := move.card or next(iter(top.piles[WASTE].cards[-1:]), None):
                self._hold(card)
        elif move.card and take.sometimes(0.03):
            tries = [slip.move for slip in misplacings(self.table, self.rules) if slip.move.card == move.card]
            if tries := [one for one in tries if one.column in top.columns]:
                self._try(take.chance.choice(tries))

    def _hold(self, card: Card) -> None:
        take, top = self.take, self.top
        before = dict(top.piles)
        self._lift(card)
        take.note(f"holds {card}")
        take.pause(1.5, 4)
        self._put_back(before, pauses=take.chance.odds(0.3))

    def _try(self, move: Move) -> None:
        assert move.column is not None
        before = dict(self.top.piles)
        self.carry(move)
        x, y = self.top.piles[move.column].end
        self.take.note(f"tries {move}")
        self.take.pause(0.4, 1.2, rest=(x, y + 0.7))
        self._put_back(before, pauses=self.take.chance.odds(0.5))

    def _put_back(self, before: dict[Name, Pile], pauses: bool) -> None:
        """Without a pause, the card goes on to its move in one motion."""
        self.top.restore(before)
        if pauses:
            self.take.note("puts it back")
            self.take.pause(*THINKING)

    def _moves_in_two_grabs(self, move: Move) -> bool:
        """The run's upper part goes first, while the rest is in the other hand, or left lying."""
        take, top = self.take, self.top
        if move.card is None or move.column is None or not isinstance(source := top.holder(move.card), int):
            return False
        run = top.piles[source].cards[top.piles[source].cards.index(move.card) :]
        if len(run) < 2 or take.dark or not take.sometimes(0.25):
            return False
        cut = take.chance.randrange(1, len(run))
        find_place(self.take, move.column, move.card.rank == KING)
        held = take.chance.odds(0.6)
        if held:
            top.lift(run[cut])
        top.put(move.column, top.lift(move.card, through=run[cut - 1]))
        take.note("in two grabs")
        take.pause(0.4, 0.9)
        top.put(move.column, run[cut:] if held else top.lift(run[cut]))
        take.note("the second grab")
        return True

    def _hurries(self, move: Move, then: Move) -> bool:
        take, table = self.take, self.table
        if take.dark:
            return len(take.moves) < 2 and take.chance.odds(0.3)
        if not table.stock and not table.waste and not any(column.down for column in table.columns):
            return len(take.moves) < 12 and take.sometimes(0.7)
        if move.card is None and then.card is None:
            return len(take.moves) < 10 and take.sometimes(0.65 if len(take.moves) > 1 else 0.15)
        return len(take.moves) < 4 and take.sometimes(0.12)

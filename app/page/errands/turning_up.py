"""After a loss: reads the hidden cards, and says whether the deal could have been won."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from kabal.answers import Answer
from kabal.game import Game
from kabal.page.errands.errand import Errand, Said, Sight, meanwhile
from kabal.referee.events import AnyEvent
from kabal.revealing import Hidden, hidden_in, revealed
from kabal.rules import Card
from kabal.wording import Words
from kabal.wording.words import first_and_rest


class TurningUp(Errand):
    def __init__(self, game: Game, words: Words, tell: Callable[[list[AnyEvent]], None]) -> None:
        super().__init__(game.record.rules)
        self._game, self._words, self._tell = game, words, tell
        self._review: Future[Answer] | None = None
        self._hidden: Hidden | None
        self._read: list[Card] | None
        self._go_on()

    @property
    def slip(self) -> tuple[int, Any]:
        """The losing move's number, or 0; and the card move that would have kept the win, if it comes first."""
        found = self._review.result() if self._review and self._review.done() else {}
        better = map(self._game.kind.parse_move, found.get("better", [])[:1])
        return found.get("lost_at") or 0, next((move for move in better if move.card), None)

    def see(self, sight: Sight) -> None:
        self.is_done = bool(sight.table and sight.table.is_dealt and not sight.table.shows_as(self.table))
        if self._hidden:
            earlier, (self._read, self._showing) = self._read, revealed(sight.spread, self._hidden)
            if self._read and self._read == earlier:
                self._tell(self._game.turn_up(self._read))
                self._go_on()

    def said(self, words: Words) -> Said:
        if hidden := self._hidden:
            pile = "stock" if hidden.is_the_stock else "columns"
            whole = sum(hidden.piles)
            progress = "turn up.showing" if self._showing < whole else f"turn up.{pile} amiss"
            aside = words.say(progress, count=self._showing, whole=whole, piles=words.listing(hidden.piles))
            choices = ["go on"] * (not self._game.is_given_up)
            return Said(words.say(f"turn up.{pile}"), words.say(f"turn up.{pile} how"), aside, [*choices, "look back"])
        if not (self._review and self._review.done()):
            return Said(words.say("page.reviewing"))
        first, rest = first_and_rest(self._review.result()["why"])
        again = ["try again"] * bool(self.slip[0]) + ["try from the start"] * bool(self._review.result()["winnable"])
        return Said(first, rest, choices=[*again, "look back", "winnable"])

    def _go_on(self) -> None:
        self.table, self._showing = self._game.record.table, 0
        self._hidden, self._read = hidden_in(self.table, self.rules), None
        if not self._hidden:
            self._review = meanwhile(self._reviewed)

    def _reviewed(self) -> Answer:
        self._game.kind.compile()
        return self._game.kind.review(self._words, self._game.record)

"""Before a game: reads the shuffled deck, and says where to cut it. Its order goes no further than here."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from kabal.cutting import Cut, winning_cut
from kabal.games import GAMES
from kabal.page.errands.errand import Errand, Said, Sight, meanwhile
from kabal.rules import Card
from kabal.storage.settings import Settings
from kabal.vision.cards.fans import as_cards_of, fans_in, in_reading_order
from kabal.wording import Words


class Cutting(Errand):
    is_veiled = True

    def __init__(self, rules: Any) -> None:
        super().__init__(rules)
        self._deck, self._read, self._order = GAMES[rules.game].deck, list[Card](), list[Card]()
        self._cut: Future[Cut | None] | None = None

    @property
    def deal(self) -> Any:
        return cut.deal if self._cut and self._cut.done() and (cut := self._cut.result()) else None

    def under(self, settings: Settings) -> Errand:
        rules = settings.rules[settings.game or self.rules.game]
        return self if rules == self.rules else Cutting(rules)

    def see(self, sight: Sight) -> None:
        self.is_done = bool(self._cut and sight.table and sight.table.is_dealt)
        if self._cut and not self._cut.done():
            return
        faces = in_reading_order(fans_in(sight.spread))
        earlier, self._read = self._read, list(filter(None, as_cards_of(faces, self._deck)))
        if len(self._read) == len(self._deck) and self._read == earlier != self._order:
            self._order, self._cut = self._read, meanwhile(partial(winning_cut, self._read, self.rules))

    def said(self, words: Words) -> Said:
        showing = words.say("cut.showing", count=len(self._read), whole=len(self._deck))
        if not self._cut:
            return Said(words.say("cut.spread"), words.say("cut.spread how"), showing)
        if not self._cut.done():
            return Said(words.say("cut.thinking"))
        if not (cut := self._cut.result()):
            return Said(words.say("cut.none"), words.say("cut.spread how"), showing)
        how = words.say({0: "cut.nothing", 1: "cut.one"}.get(cut.cards, "cut.some"), count=cut.cards)
        return Said(words.say("cut.gather"), f"{how} {words.say('cut.deal')}", choices=["guide"])

"""Two cards that leave together, and are put down to drawn partners, may have been paired with each other."""

from collections.abc import Iterator

from kabal.referee.plain.scene import Position
from kabal.referee.pyramid.look import DIFFERS, Look
from kabal.referee.stories import Deed, Story
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.pyramid import Move, Table


class Alibis:
    def __init__(self) -> None:
        self._away: set[Card] = set()  # at the last clear look
        self._pair: tuple[Card, ...] = ()  # a wrong one, that went while the talon lay as before

    def watch(self, look: Look, table: Table) -> None:
        if look.hidden:
            return
        free = table.free_cards()
        away = {match.card for match in look.pyramid(table) if match.card and match.card in free and match.is_amiss}
        went, self._away = away - self._away, away
        is_wrong = len(went) == 2 and sum(card.rank for card in went) != KING
        if is_wrong and all(match.cost <= DIFFERS for match in look.talon(table)):
            self._pair = Move.removing(*went).cards
        elif not away.union(table.removed).issuperset(self._pair):
            self._pair = ()

    def too_thin(self, story: Story[Position[Table]], table: Table) -> Iterator[Foul]:
        """Of a story that is believed, from that table. A partner from the pyramid was seen to go."""
        for done in story.steps:
            if done.deed == Deed.MOVE and not set(done.move.cards).isdisjoint(self._pair):
                if done.foul or None not in map(table.place_of, done.move.cards):
                    self._pair = ()
                elif set(self._pair) <= set(done.after.table.removed):
                    yield Foul(Rule.SUM, self._pair)
                    self._pair = ()

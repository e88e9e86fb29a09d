"""One look at Spider, as the stories see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from kabal.referee.evidence import Evidence
from kabal.referee.plain.scene import Names, Position, Scene, Shortfall
from kabal.referee.spider.learning import learning
from kabal.referee.spider.look import AMISS, Look, cost_of
from kabal.referee.spider.steps import SpiderWay
from kabal.referee.spider.swaps import swaps
from kabal.referee.spider.unseen import DEALING, may_be_dealt_on
from kabal.referee.spider.ways import Rivals, moves
from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import MANY_PILES, Placing, Wait
from kabal.rules import Card
from kabal.rules.spider import COLUMNS, DEAL, SpiderRules, Table
from kabal.vision.observation import COLUMN, Role

_AWAY = Wait(6.0)
_FAR_OFF, _RUN_OFF, _FAR_FETCHED_ROW = 18.0, 8.0, 9.5  # nats


@dataclass(frozen=True)
class SpiderScene(Scene[Table]):
    look: Look
    rules: SpiderRules
    names: Names
    rivals: Rivals
    is_whole: bool  # the game has been seen from its deal
    is_counted: bool  # and no card that was turned and played at once can have come from another column

    def misfit(self, table: Table) -> float:
        return sum(fit.cost for fit in self.look.fits(table))

    def distance(self, table: Table) -> float:
        """While a row is still to be told, a table is as near as it will be with it. Moves may have come first."""
        if not may_be_dealt_on(self.look, table):
            # A run that has gone is hardly missed, while what has come into its place weighs much.
            return -_RUN_OFF * (len(table.removed) > self.look.removed and self.misfit(table) > _RUN_OFF)
        return min(self.misfit(table.force(DEAL, self.rules)) + DEALING - self.misfit(table), 0.0)

    def ways(self, table: Table, thorough: bool) -> Iterator[SpiderWay]:
        lessons = learning(self.look, table, self.rules, self.names.doubted, self.is_whole, self.is_counted)
        return chain(moves(self.look, table, self.rules, self.rivals, thorough), lessons, swaps(self.look, table))

    def may_follow(self, story: Story[Position[Table]], done: Step[Position[Table]]) -> bool:
        """A card that is turned down again is seen so before play goes on, as is a row that is put back."""
        if done.move == DEAL and any(one.deed == Deed.UNDO and one.move == DEAL for one in story.steps):
            return False  # dealt anew, it would explain any cards
        for undone in (one for one in story.steps if one.deed == Deed.UNDO and one.move.card):
            column = undone.after.table.columns[undone.move.source]
            if column.down and column.cards_from(undone.move.card) == column.up:
                return False
        return super().may_follow(story, done)

    def shortfall(self, story: Story[Position[Table]]) -> Shortfall:
        look, table = self.look, story.state.table
        fits, shown = look.fits(table), [n for n in range(COLUMNS) if table.columns[n].up and n not in look.hidden]
        strangers = tuple(self._strangers(table))
        gone = [n for n in shown if look.is_bare[n] or (len(self._strange(n, table)) == len(look.faces[n]) > 0)]
        is_swept = any(look.is_bare[n] and len(table.columns[n].run(self.rules)) < self._size(n, table) for n in gone)
        redealt = look.redealt(table)
        covered = [n for n in shown if look.has_backs[n] and not look.faces[n] and any(table.columns[n].up)]
        redealt += covered if len(covered) > MANY_PILES else []
        gone, is_swept = sorted({*gone, *redealt}), is_swept or len(redealt) > 1
        touched = {done.move.target for done in story.steps if done.move and done.move.card}
        touched |= {done.move.source for done in story.steps if done.accuses and done.move and done.move.card}
        is_dealing = any(done.move == DEAL for done in story.steps)
        if is_dealing and story.card_moves > 1 and story.price > _FAR_FETCHED_ROW:
            # A row explains any new card, so after much unseen play it would do in place of a gap.
            strangers += tuple(faces[-1].names[0] for faces in look.faces if faces and faces[-1].is_clear)
        return Shortfall(
            strangers,
            departed=len(gone),
            piles=len(shown),
            is_swept=is_swept,
            has_news=bool(strangers or story.has(Deed.MOVE)) and not is_swept,
            holds=any(n in look.hidden or fits[n].away for n in touched)
            or (is_dealing and any(fit.away for fit in fits)),
            waits=_AWAY if look.patient and any(fit.away for fit in fits) else None,
        )

    def settle(self, table: Table) -> tuple[Placing, list[Role]]:
        look, doubted = self.look, set[Card]()
        for faces, fit, (_, up) in zip(look.faces, look.fits(table), table.columns, strict=True):
            card = up[-1] if faces and fit.depths[-1:] == (len(up) - 1,) else None
            for face, depth in zip(faces, fit.depths, strict=False):
                self._note_rivals(face, None if depth is None else up[depth])
            if card and faces[-1].is_clear and not faces[-1].cost(card):
                self.names.doubted -= {card} if table.loose_cards().count(card) == 1 else set()
            elif card:
                doubted.add(card)
        self.names.doubted |= doubted
        emptied = [Role(COLUMN, n) for n in range(COLUMNS) if not table.columns[n].up]
        fits = enumerate(look.fits(table))
        understood = [
            Role(COLUMN, n) for n, fit in fits if not fit.away and n not in look.hidden and not self._strange(n, table)
        ]
        return Placing(look.cast, emptied), understood

    def _note_rivals(self, face: Evidence, card: Card | None) -> None:
        suit_of = self.rules.suit_of
        others = [name for name in face.names if card and (name.rank, suit_of(name)) != (card.rank, suit_of(card))]
        if card and others and not (face.is_clear and card in self.rivals):
            self.rivals[card] = {name: face.cost(name) for name in others}

    def _strangers(self, table: Table) -> Iterator[Card]:
        return (card for number in range(COLUMNS) for card in self._strange(number, table))

    def _strange(self, number: int, table: Table) -> list[Card]:
        """At the column's end, or anywhere in one that is far from what was thought."""
        column = table.columns[number]
        faces, (cost, depths, _) = self.look.faces[number], self.look.fit(number, column)
        strange = []
        for face, depth in reversed(list(zip(faces, depths, strict=False))):
            if depth is not None and cost_of(face, column.up[depth]) < AMISS:
                if cost < _FAR_OFF:
                    break
                continue
            strange += face.names[:1] * face.is_clear
        return strange

    @staticmethod
    def _size(number: int, table: Table) -> int:
        return sum(map(len, table.columns[number]))

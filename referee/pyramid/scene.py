"""One look at Pyramid, as the stories see it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from kabal.referee.evidence import LIFTED
from kabal.referee.plain.scene import QUICKEST_MOVE, Names, Position, Scene, Shortfall
from kabal.referee.pyramid.look import AMISS, LastLook, Look, Match
from kabal.referee.pyramid.partners import Guess, true_partners
from kabal.referee.pyramid.talon import PyramidWay
from kabal.referee.pyramid.ways import ways
from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import MANY_PILES, Placing, Wait
from kabal.rules import Card
from kabal.rules.pyramid import DRAW, REDEAL, PyramidRules, Table
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED
from kabal.vision.observation import STOCK, WASTE, Role

_STRANGE = 9.0  # nats
_A_DRAW, _A_CARD = 0.3, 0.3  # seconds, at the quickest
_MOST_AT_ONCE = 10  # cards that may have been paired off between two looks
_LAST_CARDS = 3  # of the pyramid, which may go while the reader finds no table
_ONE_IS_AWAY, _TWO_ARE_AWAY = Wait(6.0), Wait(1.5)


@dataclass(frozen=True)
class PyramidScene(Scene[Table]):
    look: Look
    rules: PyramidRules
    names: Names
    start: Table
    last: LastLook
    guesses: Sequence[Guess]

    def misfit(self, table: Table) -> float:
        return self.look.misfit(table)

    def distance(self, table: Table) -> float:
        return 0.0

    def ways(self, table: Table, thorough: bool) -> Iterator[PyramidWay]:
        usual = (way for way in ways(self.look, table, self.rules, self.names.doubted) if way[1])
        found = chain(usual, true_partners(self.look, table, self.guesses))
        return filter(self._leaves_the_waste if self.look.observation.piles else self._needs_no_sight, found)

    def _leaves_the_waste(self, way: PyramidWay) -> bool:
        """Where that has gone along with the last card, both have been swept up."""
        after = way[1][-1].after.table
        return not (after.is_won and after.waste and self.look.is_bare)

    def _needs_no_sight(self, way: PyramidWay) -> bool:
        """Where nothing shows, the cards may have been swept up. Nobody is accused, and only a sure game is won."""
        steps, after = way[1], way[1][-1].after.table
        if any(done.foul for done in steps) or all(done.deed == Deed.STOCK for done in steps):
            return False
        is_plain = all(done.deed != Deed.REVISE and done.move != REDEAL for done in steps)
        is_plain &= not self.last.lost_a_pile or all(done.move != DRAW for done in steps)
        is_known = set(after.removed).isdisjoint(self.start.unseen_cards()) and self.start.cards_left <= _LAST_CARDS
        is_near_the_end = sum(map(bool, self.start.places)) <= 2 * _LAST_CARDS
        return (after.clear_all and is_near_the_end) or (
            is_plain and (self.look.may_be_won_unseen(after) or (is_known and not after.is_won))
        )

    def seconds(self, done: Step[Position[Table]]) -> float:
        """Cards that never showed were drawn earlier, and those that were away at the last look went then."""
        if done.deed == Deed.STOCK:
            return _A_DRAW * (done.after.table.turned != (None,))
        return (
            _A_CARD * len(done.move.cards)
            if done.deed == Deed.MOVE and self.look.unshown.keys().isdisjoint(done.move.cards)
            else 0.0
        )

    def shortfall(self, story: Story[Position[Table]]) -> Shortfall:
        look, table = self.look, story.state.table
        matches = look.matches(table)
        strange = (match for match in matches if match.cost > _STRANGE and match.card not in self.names.doubted)
        strangers = tuple(match.face.names[0] for match in strange if match.face and match.face.is_clear)
        away = [match for match in matches if match.cost >= LIFTED and not (match.face and match.cost <= _STRANGE)]
        departed = sum(m.role.kind == PLACE and bool(m.face or not look.is_covered(m.role.number)) for m in away)
        lifted = departed + any(match.role.kind != PLACE and not match.face for match in away)
        removed = {card for done in story.steps if done.deed == Deed.MOVE for card in done.move.cards}
        places = map(self.start.place_of, removed)
        is_one_lifted = any(match.role.kind != PLACE and match.card and match.cost == LIFTED for match in matches)
        is_swept = departed > _MOST_AT_ONCE or (bool(story.steps) and departed >= MANY_PILES)
        are_two_away = sum(match.is_amiss and match.cost >= LIFTED for match in matches) > 1
        wait = _TWO_ARE_AWAY if are_two_away or look.departures.wrong_pair else _ONE_IS_AWAY
        return Shortfall(
            strangers,
            departed=lifted,
            piles=sum(map(bool, table.places)) + 1 + 2 * any(role in look.cast for role in (STOCK, TURNED, WASTE)),
            is_swept=is_swept,
            has_news=any(match.role.kind == PLACE for match in away if match.face) or bool(story.steps and not lifted),
            holds=any(look.talon_is_hidden if n is None else Role(PLACE, n) in look.hidden for n in places),
            waits=wait if (departed or is_one_lifted) and look.patient else None,
        )

    def settle(self, table: Table) -> tuple[Placing, list[Role]]:
        look, matches = self.look, self.look.matches(table)
        read = Counter(match.face.names[0] for match in matches if match.face and match.face.names)
        plain = {m.card for m in matches if m.card and m.face and m.face.is_clear and read[m.card] == 1 > m.cost}
        self.names.doubted |= self._new_cards(table)
        self.names.doubted -= {
            face.names[0] for face in look.heaps if face.is_clear and face.names[0] not in self.start.loose_cards()
        }
        self.names.doubted -= plain
        casting = {role: pile for role, pile in look.cast.items() if self._is_known(role, table)}
        self._remember(table, matches)
        emptied = [match.role for match in matches if not match.held] + [STOCK] * (not table.stock)
        is_understood = all(match.cost < LIFTED for match in matches) and not look.talon_is_hidden
        return Placing(casting, emptied), [STOCK, TURNED, WASTE] * is_understood

    def _remember(self, table: Table, matches: list[Match]) -> None:
        """A covered card that has gone along with a free one is not yet put down to the reader."""
        look, last = self.look, self.last
        unshown = {m.card: m for m in matches if m.role.kind == PLACE and m.card and m.cost and not m.face}
        away = {card for card, match in unshown.items() if not look.is_covered(match.role.number)}
        needed = len(away - last.unshown.keys()) * (_A_DRAW + 2 * _A_CARD)
        may_be_paired = look.stock_was_touched and needed <= look.busy + QUICKEST_MOVE
        kept = (card for card, match in unshown.items() if card in away or not away or match.cost < LIFTED)
        last.unshown = {card: last.unshown.get(card, may_be_paired) for card in kept}
        last.roles = {role for role in (*look.cast, *last.roles & look.hidden) if role.kind == PLACE}
        lifted = (m.card for m in matches if m.role.kind != PLACE and m.card and m.face and m.cost == LIFTED)
        last.lifted = {card: last.lifted.get(card, len(table.removed)) for card in lifted}
        is_as_before = table.removed == self.start.removed and look.tops <= last.tops and not away
        last.removed = len(table.removed)
        last.lost_a_pile = bool((table.stock and look.stock_is_gone) or (table.waste[1:] and look.is_bare))
        is_unsettled = STOCK in look.hidden or (look.stock_is_back and table == self.start)
        last.had_no_stock = look.stock_is_gone or (last.had_no_stock and is_unsettled and not look.is_bare)
        last.may_hold_a_card = is_as_before and ((look.is_drawn_from and bool(look.busy)) or last.may_hold_a_card)
        last.tops = {*table.turned, *table.waste[-2:], *look.tops}

    def _is_known(self, role: Role, table: Table) -> bool:
        """A pile beside the talon, with a card that has not been removed, is kept off the map."""
        if role.kind == PLACE:
            return bool(table.places[role.number])
        face, roles = self.look.faces.get(role), self.look.observation.piles[self.look.cast[role]].roles
        may_be_turned = roles.get(TURNED, 0.0) < AMISS  # a hand may hide its place
        return not (face and face in self.look.heaps and self.look.heap_cost(face, table) and may_be_turned)

    def _new_cards(self, table: Table) -> set[Card]:
        """With those that left the talon unseen, since another of their rank may have gone instead."""
        seen_going = {*self.last.tops, *(name for face in self.look.heaps for name in face.names[:1])}
        partners = set(self.start.talon).intersection(table.removed) - seen_going
        return set(self.start.unseen_cards()) - set(table.unseen_cards()) | set(filter(None, partners))

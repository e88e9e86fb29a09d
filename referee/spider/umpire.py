"""Spider's answers to the referee."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from kabal.referee.events import Corrected, Event, Fouled, Mended, Reminded
from kabal.referee.evidence import Evidence
from kabal.referee.hands import Hands
from kabal.referee.plain.scene import Position
from kabal.referee.plain.umpire import PlainUmpire, held
from kabal.referee.proof import Proof
from kabal.referee.record import Played
from kabal.referee.spider import deals
from kabal.referee.spider.casting import ways_to_see
from kabal.referee.spider.hindsight import CHOICES, with_hindsight
from kabal.referee.spider.look import Look
from kabal.referee.spider.scene import SpiderScene
from kabal.referee.spider.sources import as_dealt
from kabal.referee.spider.unseen import is_a_row_under_way
from kabal.referee.spider.ways import Rivals
from kabal.referee.stamina import Budget
from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import Account, Finding, Opening, Placing
from kabal.rules import Card, Rule
from kabal.rules.cards import KING
from kabal.rules.spider import Column, Move, SpiderRules, Table
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.observation import COLUMN, FirstSight, Observation, Role, Spot

_FEW_POSITIONS = 60  # a table from which no more can be reached, and none with a card turned, is stuck
_ASTRAY = 6.0  # nats that a column leaves unexplained
_BASELESS = 2  # looks with a move, for which it has
_UNTURNED = 6.0  # seconds


class SpiderUmpire(PlainUmpire[Table, Move, SpiderRules]):
    def forget(self) -> None:
        self._unclear: set[int] = set()  # columns whose ends did not show while other cards were played
        self._astray = Counter[int]()  # for each that is not understood, the looks with a move since it was
        self._rivals: Rivals = {}
        self._has_guessed = False  # from which column a card came, that was turned and played at once

    def opening(self, sight: FirstSight) -> Opening[Table]:
        return deals.opening_of(sight)

    def lying(self, sight: FirstSight) -> Table:
        return deals.after_a_gap(sight, self.table, knows_the_stock=self.record.deal is not None)

    def doubted_in(self, sight: FirstSight) -> set[Card]:
        faces = (face for pile in sight.piles for face in pile.faces)
        return {face.card for face in faces if face.card and not Evidence(face, {}).is_clear}

    def recognise(self, sight: FirstSight) -> Mapping[Role, Role]:
        """By their first cards, where no other column begins so."""
        firsts = [column.up[:1] for column in self.table.columns]
        read = {role: sight.piles[n].cards[:1] for role, n in sight.casting.items()}
        return {
            role: Role(COLUMN, firsts.index(first))
            for role, first in read.items()
            if first and firsts.count(first) == 1
        }

    def turn_round(self) -> Table:
        columns = zip(self.table.columns, reversed(self.table.columns), strict=True)
        return replace(self.table, columns=tuple(Column(own.down, other.up) for own, other in columns))

    def scenes(self, observation: Observation, hands: Hands, patient: bool) -> Iterator[tuple[float, SpiderScene]]:
        faces = [[Evidence(face, self.names.corrected) for face in pile.faces] for pile, _ in observation.piles]
        rules, is_whole = self.record.rules, self.record.is_whole
        is_counted = is_whole and not self._has_guessed
        for price, cast, shown in ways_to_see(observation, faces, self.table, rules):
            look = Look(observation, shown, cast, hands, patient and self.film, self.table, not is_whole)
            yield price, SpiderScene(look, rules, self.names, self._rivals, is_whole, is_counted)

    def weigh(self, observation: Observation, hands: Hands, budget: Budget, patient: bool, in_play: bool) -> Finding:
        """A row may take as long as it likes, if nothing else is played meanwhile."""
        honest, accusing = super().weigh(observation, hands, budget, patient, in_play)
        needs_no_row = not (honest.strangers or honest.story.has(Deed.STOCK))
        is_plain = needs_no_row and (honest.story.has(Deed.MOVE) or not accusing)
        if (
            is_plain
            or (accusing and self._has_left_its_column(accusing))
            or not is_a_row_under_way(honest.detail.look, self.table)
        ):
            return Finding(honest, accusing)
        return Finding(replace(honest, story=held(honest.story), strangers=(), has_news=False, waits=None), None)

    def _has_left_its_column(self, accusing: Account) -> bool:
        """Whether the card of that foul is missed where it lay, so that the new one is not its twin from the stock."""
        charge, look = accusing.story.charge, accusing.detail.look
        if not (charge and charge.move and charge.move.card):
            return False
        before, after = (look.fits(table)[charge.move.source] for table in (self.table, charge.after.table))
        return bool(after.cost < before.cost)

    def is_doubtful(self, accusing: Story[Position[Table]], charge: Step[Position[Table]]) -> bool:
        """If its column was not understood before, or a whole row or several other moves came with it."""
        is_among_others = accusing.has(Deed.STOCK) or accusing.card_moves > 2
        return charge.deed == Deed.MOVE and (is_among_others or charge.onto in self._unclear)

    def is_baseless(self, charge: Step[Position[Table]]) -> bool:
        move = charge.move
        return bool(move and move.card and max(self._astray[move.source], self._astray[move.target]) >= _BASELESS)

    def accept(self, account: Account, asked: bool) -> tuple[list[Event[Table, Move]], Placing, list[Role]]:
        look, table = account.detail.look, account.story.state.table
        away = {number for number, fit in enumerate(look.fits(table)) if fit.away}
        self._unclear = away if account.story.card_moves else self._unclear & away
        astray = (n for n, fit in enumerate(look.fits(table)) if fit.away or fit.cost > _ASTRAY or n in look.hidden)
        has_moved = bool(account.story.card_moves)
        self._astray = Counter({n: self._astray[n] + (has_moved and n not in look.hidden) for n in astray})
        plays = sum(done.deed in (Deed.MOVE, Deed.STOCK) for done in account.story.steps)
        self._has_guessed |= plays > 1 and account.story.has(Deed.TURN)
        self._has_guessed |= plays > 0 and bool(account.strangers)
        return super().accept(account, asked)

    def put_back(self, entry: Played[Table, Move], table: Table) -> Table | None:
        """Other columns may have been played on since, and cards have been named."""
        before, after = entry.before, entry.after
        if (len(after.stock), after.removed) != (len(table.stock), table.removed):
            return None
        columns = []
        for was, became, now in zip(before.columns, after.columns, table.columns, strict=True):
            if was != became and not Table((became,)).admits(Table((now,))):
                return None
            columns.append(now if was == became else was)
        return replace(before, columns=tuple(columns))

    def proof(self) -> Proof[Table, Move] | None:
        record = self.record
        for choose in CHOICES if record.is_whole else ():
            found = with_hindsight(record.played, self.table, choose)
            is_a_deck = found and max(Counter(found[0].loose_cards()).values()) <= record.rules.copies
            if found and is_a_deck and (proof := Proof(*found)).leads_to_a_win(record.rules):
                return as_dealt(proof, [record.events[entry.place].time for entry in record.played], record.rules)
        return None

    def conclusions(self, renamed: bool) -> list[Event[Table, Move]]:
        """A question about a short run is withdrawn when the run is back."""
        asked = [one.foul for one in self.record.open_questions if one.foul.rule == Rule.FOUNDATION]
        is_back = asked and len(asked[0].cards) == 1 and not len(self.table.removed) % KING
        return [Mended(asked[0])] if is_back else super().conclusions(renamed)

    def faults(self, sight: FirstSight, lost: Account | None) -> Iterator[Fouled[Table, Move]]:
        """In a film, a card that seems to lie too often is left for later looks."""
        fouls = Reading.of(sight.piles, sight.casting).fouls(self.record.rules)
        return map(Fouled[Table, Move], () if self.film else fouls)

    def remarks(self, account: Account) -> list[tuple[Event[Table, Move], float]]:
        look, latest = account.detail.look, self.record.events[-1]
        unturned = (
            n
            for n, (_, up) in enumerate(self.table.columns)
            if up == (None,) and look.has_backs[n] and not look.faces[n]
        )
        reminders = [(Reminded(n), _UNTURNED) for n in unturned if not isinstance(latest, Reminded)]
        return [*super().remarks(account), *reminders[:1]]

    def twins(self, scene: SpiderScene) -> Iterator[tuple[Card, bool]]:
        """Only the last card of a column shows whole."""
        clear = [face.names[0] for faces in scene.look.faces for face in faces if face.is_clear]
        whole = [faces[-1].names[0] for faces in scene.look.faces if faces and faces[-1].is_beyond_doubt]
        known, copies = Counter((*self.table.loose_cards(), *self.table.removed)), self.record.rules.copies
        for card, count in Counter([*clear, *self.table.removed]).items():
            if min(count, known[card]) > copies and card in clear:
                yield card, whole.count(card) > copies

    def is_no_twin(self, card: Card, scene: SpiderScene) -> bool:
        return (*self.table.loose_cards(), *self.table.removed).count(card) <= self.record.rules.copies

    def take_name(self, spot: Spot, card: Card | None, really: Card) -> list[Event[Table, Move]]:
        number, depth = spot.role.number, spot.depth
        up = self.table.columns[number].up
        if card:
            self.take_word(card, really)
        return [Corrected(self.table.with_up(number, (*up[:depth], really, *up[depth + 1 :])))]

    def take_count(self, pile: Role, down: int) -> list[Event[Table, Move]]:
        return [
            Corrected(
                self.table.with_column(
                    pile.number, Column((None,) * down, self.table.columns[pile.number].up).shortened(0)
                )
            )
        ]

    def is_stuck(self) -> bool:
        rules, tables, seen = self.record.rules, [self.table], {self.table}
        for table in tables:
            if table.stock or table.removed != self.table.removed or len(seen) > _FEW_POSITIONS:
                return False
            if any(column.up[-1:] in ((), (None,)) for column in table.columns):
                return False
            tables += (fresh := {table.force(move, rules) for move in table.moves(rules)} - seen)
            seen |= fresh
        return True

    def is_certain(self) -> bool:
        return False

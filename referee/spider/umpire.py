"""Spider's answers to the referee."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise, product
from operator import itemgetter
from statistics import median

from kabal.referee.casting import castings
from kabal.referee.events import Corrected, Event, Fouled, Mended, Reminded
from kabal.referee.evidence import Evidence
from kabal.referee.hands import Hands
from kabal.referee.plain.scene import Position
from kabal.referee.plain.umpire import PlainUmpire
from kabal.referee.proof import Proof
from kabal.referee.record import Played
from kabal.referee.spider.hindsight import CHOICES, with_hindsight
from kabal.referee.spider.look import Look, without_a_whole_run
from kabal.referee.spider.scene import SpiderScene
from kabal.referee.spider.sources import as_dealt
from kabal.referee.spider.ways import Rivals
from kabal.referee.stories import Deed, Step, Story
from kabal.referee.umpire import Account, Opening, Placing, Progress
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.spider import COLUMNS, DEALT_DOWN, STOCK, Column, Move, SpiderRules, Table
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.observation import COLUMN, Casting, FirstSight, Observation, ObservedPile, Role, Spot

_MOST_CASTINGS = 4
_FEW_POSITIONS = 60  # a table from which no more can be reached, and none with a card turned, is stuck
_ASTRAY, _KINGLESS = 6.0, 2.5  # nats: what a column leaves unexplained; a whole run whose king does not show
_PAST_BACKS = 8.0
_UNTURNED = 6.0  # seconds
_FEWEST_BACKED = 3  # columns, that nobody takes for cards that are being cleared away


class SpiderUmpire(PlainUmpire[Table, Move, SpiderRules]):
    def forget(self) -> None:
        self._unclear: set[int] = set()  # columns whose ends did not show while other cards were played
        self._astray: set[int] = set()  # and those that were then not understood, twice running
        self._misfits: set[int] = set()
        self._rivals: Rivals = {}
        self._has_guessed = False  # from which column a card came, that was turned and played at once

    def opening(self, sight: FirstSight) -> Opening[Table]:
        """Counts are too often wrong to call a deal by. A column that runs out at the wrong time is asked about."""
        reading = Reading.of(sight.piles, sight.casting)
        table, faces = reading.table, [len(pile.faces) for pile in reading.columns]
        backed = sum(pile.down != 0 and bool(pile.faces) for pile in reading.columns)
        counts = [len(column.down) for column in table.columns]
        is_deep = sum(counts) > sum(DEALT_DOWN) - COLUMNS or median(counts) >= min(DEALT_DOWN)
        deal = _as_dealt(table)
        if max(faces) == 1 and (
            Role(COLUMN, COLUMNS) in sight.casting
            or (faces.count(1) == backed == COLUMNS - 1 and is_deep and _is_short(reading))
        ):
            return Opening(Progress.MISDEALT, table, sight, Foul(Rule.DEAL))
        if set(faces) == {1} and is_deep:
            return Opening(Progress.DEALT, deal, sight, backed=backed > COLUMNS // 2)
        if max(faces) <= 1 and (backed or len(faces) - faces.count(0) < len(sight.casting)):
            return Opening(Progress.DEALING, table, sight)
        is_a_game = backed >= _FEWEST_BACKED or sum(count > 1 for count in faces) >= _FEWEST_BACKED
        return Opening(
            Progress.UNDER_WAY, table, sight, backed=is_a_game and len(sight.casting) >= COLUMNS - 2, orderly=is_a_game
        )

    def lying(self, sight: FirstSight) -> Table:
        """Squared columns hide cards, so they and the stock go by what was known."""
        read, known = Reading.of(sight.piles, sight.casting).table, self.table
        columns = tuple(
            old if new.up and old.up[-len(new.up) :] == new.up else new
            for old, new in zip(known.columns, read.columns, strict=True)
        )
        grown = sum(
            old.up != new.up == (*old.up, *new.up[len(old.up) :])
            for old, new in zip(known.columns, columns, strict=True)
        )
        stock = known.stock[COLUMNS * (grown > COLUMNS // 2) :]
        return Table(columns, stock if self.record.deal else read.stock, known.removed)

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
        laid = [n for n, (_, roles) in enumerate(observation.piles) if any(role.kind == COLUMN for role in roles)]
        piles, rules = [observation.piles[n] for n in laid], self.record.rules
        is_whole = self.record.is_whole
        cleared = [without_a_whole_run(pile, rules) for pile in faces]
        options = ([pile] if pile == left else [pile, left] for pile, left in zip(faces, cleared, strict=True))
        ways = list(islice(product(*options), _MOST_CASTINGS))
        ordered = sorted(
            (
                (price + _PAST_BACKS * self._changes_order(cast, piles), cast)
                for price, cast in castings(piles, lambda _: ())
            ),
            key=itemgetter(0),
        )
        priced = (
            (price + _KINGLESS * sum(map(_lacks_its_king, faces, shown)), casting, shown)
            for (price, casting), shown in product(ordered[:_MOST_CASTINGS], ways)
        )
        for price, casting, shown in sorted(priced, key=itemgetter(0)):
            cast = {role: laid[n] for role, n in casting.items() if role.kind == COLUMN}
            look = Look(observation, shown, cast, hands, patient and self.film, self.table, not is_whole)
            is_counted = is_whole and not self._has_guessed
            yield price, SpiderScene(look, rules, self.names, self._rivals, is_whole, is_counted)

    def _changes_order(self, casting: Casting, piles: Sequence[ObservedPile]) -> bool:
        """Of the columns that have backs. Their faces may go to one another, but they stay in their places."""
        roles = (Role(COLUMN, number) for number, column in enumerate(self.table.columns) if column.down)
        places = [complex(*place) for role in roles if role in casting and (place := piles[casting[role]].pile.place)]
        return any(((b - a) * (places[-1] - places[0]).conjugate()).real < 0 for a, b in pairwise(places))

    def is_doubtful(self, accusing: Story[Position[Table]], charge: Step[Position[Table]]) -> bool:
        """If its column was not understood before, or a whole row or several other moves came with it."""
        is_among_others = accusing.has(Deed.STOCK) or accusing.card_moves > 2
        return charge.deed == Deed.MOVE and (is_among_others or charge.onto in self._unclear)

    def is_baseless(self, charge: Step[Position[Table]]) -> bool:
        return bool(charge.move and charge.move.card and self._astray & {charge.move.source, charge.move.target})

    def accept(self, account: Account, asked: bool) -> tuple[list[Event[Table, Move]], Placing, list[Role]]:
        look, table = account.detail.look, account.story.state.table
        away = {number for number, fit in enumerate(look.fits(table)) if fit.away}
        misfits = {number for number, fit in enumerate(look.fits(table)) if fit.cost > _ASTRAY}
        if account.story.card_moves:
            self._unclear, self._astray, self._misfits = away, misfits & self._misfits, misfits
        else:
            self._unclear, self._astray = self._unclear & away, self._astray & misfits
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


def _lacks_its_king(faces: Sequence[Evidence], left: Sequence[Evidence]) -> bool:
    return len(left) < len(faces) and all(name.rank != KING for name in faces[len(left)].names)


def _as_dealt(table: Table) -> Table:
    """From the side that its counts suggest."""
    counts = [len(column.down) for column in table.columns]
    dealt = DEALT_DOWN[::-1] if sum(counts[-4:]) > sum(counts[:4]) + 1 else DEALT_DOWN
    columns = (Column((None,) * down, column.up) for down, column in zip(dealt, table.columns, strict=True))
    return Table(tuple(columns), (None,) * STOCK)


def _is_short(reading: Reading) -> bool:
    """A column is missing at an end, and not from among the others."""
    return not (reading.columns[0].faces and reading.columns[-1].faces) and all(
        p.faces or p.down == 0 for p in reading.columns
    )

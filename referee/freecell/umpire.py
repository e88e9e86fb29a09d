"""FreeCell's answers to the referee."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from kabal.referee.casting import castings
from kabal.referee.events import Fouled
from kabal.referee.evidence import Evidence
from kabal.referee.freecell import deals
from kabal.referee.freecell.look import AMISS, Look
from kabal.referee.freecell.scene import FreeCellScene
from kabal.referee.hands import Hands
from kabal.referee.plain.scene import Position
from kabal.referee.plain.umpire import PlainUmpire
from kabal.referee.record import Played
from kabal.referee.stories import Step, Story
from kabal.referee.umpire import Account, Excess, Opening
from kabal.rules import Card, Foul, Rule
from kabal.rules.freecell import FOUNDATION, FreeCellRules, Move, Table
from kabal.vision.layouts.freecell.reading import NINTH, Reading
from kabal.vision.observation import ASIDE, COLUMN, FirstSight, Observation, ObservedPile, Role

_MOST_CASTINGS = 5
_FEW_POSITIONS = 40  # a table from which no more can be reached, and none with a card built, is stuck


class FreeCellUmpire(PlainUmpire[Table, Move, FreeCellRules]):
    def forget(self) -> None:
        self._stand_ins: dict[Card, Card] = {}  # for each name that is read twice, what its second face is played as

    def opening(self, sight: FirstSight) -> Opening[Table]:
        return deals.opening_of(sight)

    def lying(self, sight: FirstSight) -> Table:
        return deals.as_it_lies(sight)[0]

    def doubted_in(self, sight: FirstSight) -> set[Card]:
        return deals.as_it_lies(sight)[1]

    def recognise(self, sight: FirstSight) -> Mapping[Role, Role]:
        heads = {role: sight.piles[n].cards[0] for role, n in sight.casting.items() if role.kind == COLUMN}
        numbers = {role: self.table.column_of(card) for role, card in heads.items() if card}
        return {role: Role(COLUMN, number) for role, number in numbers.items() if number is not None}

    def excess(self, observation: Observation) -> Excess[Table, Move] | None:
        """Nothing is followed while a ninth column that was dealt still lies there."""
        is_called = any(entry.foul == Foul(Rule.DEAL) for entry in self.record.standing)
        sight = observation.afresh() if is_called and NINTH in observation.places else None
        return Excess(None) if sight and NINTH in sight.casting else None

    def scenes(self, observation: Observation, hands: Hands, patient: bool) -> Iterator[tuple[float, FreeCellScene]]:
        faces = [[Evidence(face, self.names.corrected) for face in pile.faces] for pile, _ in observation.piles]
        kinds = {n: one.role.kind for n, one in enumerate(observation.piles) if faces[n]}
        laid = [n for n, kind in kinds.items() if kind == COLUMN]
        aside = [n for n, kind in kinds.items() if kind == ASIDE.kind and len(faces[n]) == 1 and faces[n][0].is_clear]
        waits = patient and self.film
        tops = [n for n, kind in kinds.items() if kind not in (COLUMN, ASIDE.kind)] + aside * (not waits)
        columns = [
            ObservedPile(pile, {role: cost for role, cost in roles.items() if role.kind == COLUMN})
            for pile, roles in (observation.piles[n] for n in laid)
        ]
        for price, casting in castings(columns, lambda _: ())[:_MOST_CASTINGS]:
            look = Look(observation, faces, {role: laid[n] for role, n in casting.items()}, tops, hands, self.table)
            yield price, FreeCellScene(look, self.record.rules, self.names, waits and bool(aside))

    def is_doubtful(self, accusing: Story[Position[Table]], charge: Step[Position[Table]]) -> bool:
        """While a card is unaccounted for, what is taken for a cell may be a foundation."""
        return bool(charge.foul and charge.foul.rule == Rule.CELLS and not charge.after.table.is_whole)

    def put_back(self, entry: Played[Table, Move], table: Table) -> Table | None:
        """Other piles may have been played on since."""
        before, after = entry.before, entry.after
        piles = []
        for was, became, now in zip(before.columns, after.columns, table.columns, strict=True):
            if was != became != now:
                return None
            piles.append(now if was == became else was)
        for was, became, now in (
            (before.cells, after.cells, table.cells),
            (before.foundations, after.foundations, table.foundations),
        ):
            if not (come := set(became) - set(was)) <= set(now):
                return None
            piles.append(tuple(set(now) - come | set(was) - set(became)))
        return Table(tuple(piles[:-2]), *piles[-2:])

    def faults(self, sight: FirstSight, lost: Account | None) -> Iterator[Fouled[Table, Move]]:
        """A deal is judged by its opening. In a film, a card that seems to lie twice is left for later looks."""
        reading = Reading.of(sight.piles, sight.casting, sight.sure)
        passed = (Rule.DEAL, Rule.DUPLICATE) if self.film else (Rule.DEAL,)
        fouls = [foul for foul in reading.fouls(self.record.rules) if foul.rule not in passed]
        return map(Fouled[Table, Move], fouls)

    def twins(self, scene: FreeCellScene) -> Iterator[tuple[Card, bool]]:
        for match in scene.look.matches(self.table):
            if match.face.is_beyond_doubt and match.card and match.card in self.names.doubted and match.cost > AMISS:
                self._stand_ins[match.face.names[0]] = match.card
                yield match.face.names[0], match.face is scene.look.faces[match.pile][-1]

    def is_no_twin(self, card: Card, scene: FreeCellScene) -> bool:
        return self._stand_ins.get(card, card) not in self.names.doubted

    def is_stuck(self) -> bool:
        rules, tables, seen = self.record.rules, [self.table], {self.table}
        for table in tables:
            for move in table.moves(rules):
                if move.place == FOUNDATION or len(seen) > _FEW_POSITIONS:
                    return False
                if (after := table.force(move)) not in seen:
                    seen.add(after)
                    tables.append(after)
        return self.table.is_whole

    def is_certain(self) -> bool:
        """Where no card lies on a lower one, building whatever fits wins."""
        pairs = (pair for column in self.table.columns for pair in pairwise(column))
        return self.table.is_whole and not self.record.standing and all(a.rank >= b.rank for a, b in pairs)

"""An evening: one player, one deck and one set of rules, for one to three games."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from kabal.rules.game import AnyMove
from kabal.rules.klondike import STRICT, Rules, Table
from training.chance import Chance
from training.games.beats import Beat, Phase, Slipped
from training.games.cheat import UNTIL_MENDED, Cheat
from training.games.dealing import deal, gather, turn_up_backs
from training.games.game import Course, Ending, play
from training.games.places import Places, Row, places_of
from training.games.player import Player
from training.games.script import hinted_moves, shuffled
from training.games.slips import Kind, misdeals, slips
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Habits

SETTINGS = (
    *[Rules()] * 2,
    *(Rules(draw=3), Rules(take_back=True), Rules(passes=3), Rules(draw=3, passes=3)),
    *(Rules(undo=False), Rules(passes=1), STRICT),
)
# Kinds that few settings forbid are chosen more often under those.
_WEIGHTS = {Kind.PART_OF_RUN: 9, Kind.TABLE_FIRST: 9, Kind.UNDO: 5, Kind.PASSES: 3, Kind.DUG_WASTE: 2}
_MOST_DEALS = 60  # that are tried for a game with the slip, or the win, that was wished for
_DEALS_FOR_A_CHEAT, _DEALS_FOR_LUCK = 4, 2  # that are tried for one that is won, since wins test the verdict


@dataclass(frozen=True)
class Wishes:
    """What is left as None is drawn by chance."""

    game: str = "klondike"
    rules: Any = None
    habits: float = 1.0  # how often each honest habit shows: 0 is a robot, and 1 a fidgety person
    games: int | None = None
    slips: Sequence[Any] | None = None  # each game holds one of these; if there are none, all are honest
    mend: bool | None = None
    late_start: bool | None = None
    row: Row | None = None
    must_win: bool = False


@dataclass(frozen=True)
class Scripted:
    """One game, with its dealing and its sweeping up."""

    deal: Any
    beats: list[Beat]
    ending: Ending
    late_start: bool

    @property
    def slips(self) -> list[Slipped]:
        return [beat.slip for beat in self.beats if beat.slip]

    @property
    def moves(self) -> list[AnyMove]:
        """The legal ones that were watched, but for those that were put back."""
        moves: list[AnyMove] = []
        for beat in self.beats:
            moves = moves[: len(moves) - bool(beat.undone)] + list(beat.moves)
        return moves


@dataclass(frozen=True)
class Evening:
    seed: int
    rules: Any
    layout: Habits
    places: Places
    games: list[Scripted]

    @property
    def beats(self) -> list[Beat]:
        return [beat for game in self.games for beat in game.beats]


def games_in(seed: int) -> int:
    return Chance(f"games {seed}").randint(1, 3)


def evening(seed: int, layout: Habits, wishes: Wishes) -> Evening:
    """`layout` is the player's way of laying cards."""
    chance = Chance(f"evening {seed}")
    suitable = [rules for rules in SETTINGS if not wishes.slips or any(kind.breaks(rules) for kind in wishes.slips)]
    rules = wishes.rules or chance.choice([rules for rules in suitable if not wishes.must_win or rules.passes != 1])
    places = places_of(chance, layout, wishes.row or chance.choices(list(Row), [0.65, 0.15, 0.2])[0])
    result, pace = Evening(seed, rules, layout, places, []), chance.uniform(0.8, 1.6)
    total = wishes.games or games_in(seed)
    for number in range(total):
        result.games.append(_Occasion(chance.fork(), result, wishes, pace, is_last=number + 1 == total).best())
    return result


class _Occasion:
    """The next game of an evening. Deals are tried until one gives the chance of the slip that it is to hold."""

    def __init__(self, chance: Chance, evening: Evening, wishes: Wishes, pace: float, is_last: bool) -> None:
        self._chance, self._evening, self._wishes, self._pace, self._is_last = chance, evening, wishes, pace, is_last
        late = chance.odds(0.15 * wishes.habits) if wishes.late_start is None else wishes.late_start
        self._late_start = late and not evening.games
        self._stands = chance.odds(0.5) if wishes.mend is None else not wishes.mend
        kinds = [kind for kind in (Kind if wishes.slips is None else wishes.slips) if self._can_show(kind)]
        self._kind: Kind | None = None
        if kinds and (wishes.slips or chance.odds(0.5)):
            self._kind = chance.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])[0]

    def best(self) -> Scripted:
        earlier, chance = self._evening.games, self._chance
        again = bool(earlier) and chance.odds(0.12 * self._wishes.habits)
        patience = _DEALS_FOR_A_CHEAT if self._kind and self._stands else chance.randint(1, _DEALS_FOR_LUCK)
        patience, tried = 1 if again else patience, []
        for attempt in range(_MOST_DEALS * (10 if self._wishes.must_win and not self._kind else 1)):
            table = earlier[-1].deal if again and not attempt else shuffled(chance.getrandbits(32))
            if (game := self._played(table)) and (game.slips or not self._kind):
                tried.append(game)
                lost = game.ending not in (Ending.WON, Ending.CERTAIN)
                if not lost or (len(tried) >= patience and not self._wishes.must_win):
                    return game
        if tried:
            return tried[-1]
        if not self._kind:
            raise ValueError(f"no deal was won under {self._evening.rules}")
        self._kind = None
        return self.best()

    def _can_show(self, kind: Kind) -> bool:
        rules, counted = self._evening.rules, self._evening.layout.back_step > 0.05
        return kind.breaks(rules) and {
            Kind.DEAL: counted and not self._late_start,
            Kind.DUG_BACKS: counted or self._stands,
            Kind.PASSES: rules.passes == 1 or not self._late_start,
        }.get(kind, True)

    def _played(self, dealt: Table) -> Scripted | None:
        chance, evening, kind = self._chance, self._evening, self._kind
        table = chance.choice(list(misdeals(dealt, self._stands))) if kind == Kind.DEAL else dealt
        start = table if self._stands else dealt
        moves = hinted_moves(start, evening.rules)
        tables = list(accumulate(moves, lambda at, move: at.force(move, evening.rules), initial=start))
        if self._wishes.must_win and not tables[-1].is_won and not (kind and self._stands):
            return None
        first = chance.randint(1, max(2 * len(moves) // 3, 1)) * self._late_start
        take = Take(chance, Tabletop(chance, evening.layout, evening.places), self._wishes.habits, self._pace)
        player, cheat = Player(take, start, evening.rules), None
        if kind and kind != Kind.DEAL:
            moments = chance.sample(range(first, len(tables)), len(tables) - first)
            planned = [*moves, None]
            at = next(
                (n for n in moments if any(slips(kind, tables[n], evening.rules, planned[n], self._stands))), None
            )
            if at is None:
                return None
            cheat = Cheat(player, kind, self._stands, at, self._late_start)
        self._open(take, table, start)
        gives_up = not self._wishes.must_win and not (kind and self._stands) and take.sometimes(0.08)
        last = chance.randint(first + 10, first + 10 + len(moves)) if gives_up else None
        ending = play(player, moves, cheat, Course(first, last, not (kind and self._stands) and take.sometimes(0.12)))
        if cheat and cheat.has_put_it_back:
            return None
        if ending == Ending.LOST and not (kind and self._stands) and take.sometimes(0.3):
            turn_up_backs(take)
        if not self._is_last or ending == Ending.CERTAIN or take.sometimes(0.5):
            gather(take)
        return Scripted(dealt, take.beats, ending, self._late_start)

    def _open(self, take: Take, table: Table, start: Table) -> None:
        """Deals `table`, and puts it right if play is to `start` from another."""
        if self._evening.games:
            deal(take, table)
        elif take.sometimes(0.5):
            take.note("a bare table")
            take.phase = Phase.DEALING
            take.pause(1, 2)
            deal(take, table)
        else:
            take.top.show(table)
            take.top.path.clear()
            take.note("the deal lies ready")
        if self._kind != Kind.DEAL:
            take.pause(1.5, 4)
            return
        take.note(f"SLIP deal: {[len(down or ()) + len(up) for down, up in table.columns]}")
        take.pause(*UNTIL_MENDED, slip=Slipped(Kind.DEAL, (Kind.DEAL.rule,), self._stands))
        if not self._stands:
            take.top.show(start)
            take.note("mends")
            take.pause(1.5, 3, mends=True)

"""An evening: one player, one deck and one set of rules, for one to three games."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from kabal.referee.proof import Proof
from kabal.rules import Rule
from training.chance import Chance
from training.games.beats import Phase, Slipped
from training.games.dealing import gather
from training.games.evening import Evening, Scripted, Wishes, games_in
from training.games.game import Ending
from training.games.plain.player import DEAL, DUPLICATE, UNDO, UNTIL_MENDED, PlainPlayer
from training.games.player import THINKING
from training.games.tabletop import STOCK, Tabletop
from training.games.take import Take
from training.scenes.layout import Habits

AnyPlayer = PlainPlayer[Any, Any]


def plain_evening(seed: int, layout: Habits, wishes: Wishes, game: type[AnyPlayer]) -> Evening:
    chance = Chance(f"evening {seed}")
    suitable = [rules for rules in game.SETTINGS if not (rules.undo and wishes.slips == [UNDO])]
    evening = Evening(seed, wishes.rules or chance.choice(suitable), layout, game.places(chance, layout), [])
    pace, total = chance.uniform(0.8, 1.6), wishes.games or games_in(seed)
    for number in range(total):
        tries = (_played(chance.fork(), evening, wishes, game, pace, number + 1 == total) for _ in count())
        evening.games.append(next(filter(None, tries)))
    return evening


def deal(player: AnyPlayer) -> None:
    """With pauses after each card, each row, or none. The last beat is left open."""
    take, rows = player.take, player.dealing()
    take.phase = Phase.DEALING
    after_card, after_row = take.chance.choice([(0, 0), (0.05, 0.8), (0.05, 0.8), (0.3, 1)])
    for row in rows:
        for place, (name, card, is_up) in enumerate(row, 1):
            take.top.put(name, [card], up=is_up)
            is_last = place == len(row)
            if name == STOCK and not is_last:  # it is put down whole
                del take.top.path[len(take.top.path) - (not take.top.habits.stock_in_hand) :]
                continue
            if not (is_last and row is rows[-1]) and take.sometimes(after_row if is_last else after_card):
                take.note("deals")
                take.pause(0.3, 5 if take.chance.odds(0.1) else 1.2)
    take.note("has dealt")
    take.phase = Phase.PLAY


def _played(
    chance: Chance, evening: Evening, wishes: Wishes, game: type[AnyPlayer], pace: float, is_last: bool
) -> Scripted | None:
    """None where the deal gave no chance of the slip, or of the win, that was wished for."""
    rules, earlier = evening.rules, evening.games
    late = not earlier and (chance.odds(0.15 * wishes.habits) if wishes.late_start is None else wishes.late_start)
    kinds = [*game.SLIPS, *[UNDO] * 3 * (not rules.undo), *[DEAL, DUPLICATE] * (not late)]
    kinds = [kind for kind in kinds if wishes.slips is None or kind in wishes.slips]
    kind = chance.choice(kinds) if kinds and (wishes.slips or chance.odds(0.5)) else None
    stands = kind == DUPLICATE or (chance.odds(0.5) if wishes.mend is None else not wishes.mend)
    dealt = earlier[-1].deal if earlier and chance.odds(0.12 * wishes.habits) else game.shuffled(chance, rules)
    take = Take(chance, Tabletop(chance, evening.layout, evening.places, game.COLUMNS), wishes.habits, pace)
    player = game(take, dealt, rules)
    _open(player, kind, stands, is_watched=bool(earlier) or take.sometimes(0.5))
    if player.is_misdealing:  # nobody could play on from there
        return Scripted(dealt, take.beats, Ending.ABANDONED, late) if is_last else None
    ending = _play(player, kind if kind not in (DEAL, DUPLICATE) else None, stands, late, wishes.must_win)
    played = Scripted(dealt, take.beats, ending, late)
    if (kind and not played.slips) or (wishes.must_win and ending != Ending.WON and not (kind and stands)):
        return None
    if not is_last or ending == Ending.CERTAIN or take.sometimes(0.5):
        gather(take)
    return played


def _open(player: AnyPlayer, kind: str | None, stands: bool, is_watched: bool) -> None:
    take, right = player.take, player.table
    if kind == DUPLICATE:
        player.misprint()
    if is_watched:
        take.phase = Phase.DEALING
        take.pause(1, 2)
    bare, player.table = dict(take.top.piles), player.misdealt() if kind == DEAL else right
    if is_watched:
        deal(player)
    else:
        player.lay_out()
    if kind not in (DEAL, DUPLICATE):
        take.pause(1.5, 4)
        return
    take.note(f"SLIP {kind}")
    take.pause(*UNTIL_MENDED, slip=Slipped(kind, (Rule(kind),), stands))
    if not stands:
        player.table, player.is_misdealing, take.top.piles = right, False, bare
        player.lay_out(last=6)
        take.note("mends")
        take.pause(1.5, 3, mends=True)


def _play(player: AnyPlayer, kind: str | None, stands: bool, late: bool, must_win: bool) -> Ending:
    take, chance, plan = player.take, player.take.chance, list(player.plan())
    first = chance.randint(1, max(2 * len(plan) // 3, 1)) * late
    slips_at, may_stop = chance.randint(first, max(len(plan) - 1, first)), not must_win and not (kind and stands)
    gives_up = chance.randint(first + 10, first + 10 + len(plan)) if may_stop and take.sometimes(0.08) else None
    sweeps, ending = may_stop and take.sometimes(0.12), None
    for number in count():
        if number == first > 0:
            _settle(take)
            take.begin_here()
        if kind and number >= slips_at and (rest := _slip(player, kind, stands, plan)) is not None:
            kind, plan = None, list(rest)
        if not plan:
            ending = Ending.WON if player.table.is_won else Ending.LOST
        elif not kind and number > first and (sweeps or number == gives_up) and player.is_certain():
            ending = Ending.CERTAIN
        elif not kind and number == gives_up:
            ending = Ending.ABANDONED
        if ending:
            break
        player.make(plan.pop(0), next(iter(plan), None))
    assert ending
    _settle(take)
    last = take.beats[-1]
    take.beats[-1] = replace(last, seconds=last.seconds + 2.5, doings=(*last.doings, f"({ending})"))
    return ending


def _slip(player: AnyPlayer, kind: str, stands: bool, plan: Sequence[Any]) -> Sequence[Any] | None:
    """Gives the plan from there on, or None where the table gives no chance of that slip."""
    take = player.take
    mending = plan[:1] if stands else ()  # the same move, made again at once
    options = [one for one in player.regrets() if one not in mending] if kind == UNDO else list(player.slips(kind))
    if not options:
        return None
    _settle(take)
    if kind == UNDO:
        return _undo(player, take.chance.choice(options), stands, plan)
    before, slip = dict(take.top.piles), take.chance.choice(options)
    slip.do()
    take.note(f"SLIP {kind}")
    take.pause(*((1.5, 4) if stands and slip.table else UNTIL_MENDED), slip=Slipped(kind, slip.rules, stands))
    if stands:
        honest, player.table = player.table, slip.table or player.table
        rest = player.plan() if slip.table else []
        return [] if _puts_it_back(honest, rest, player.rules) else rest
    take.top.restore(before)
    take.note("mends")
    take.pause(1.5, 3, mends=True)
    return plan


def _puts_it_back(honest: Any, plan: Sequence[Any], rules: Any) -> bool:
    """Whether the plan undoes the slip before it has mattered. The cheat then stops, so that it stands."""
    return any(Proof(honest, (*plan[:n], *plan[n + 1 :])).leads_to_a_win(rules) for n in range(len(plan) + 1))


def _undo(player: AnyPlayer, move: Any, stands: bool, plan: Sequence[Any]) -> Sequence[Any]:
    """It is mended by making the move again."""
    player.regret(move, Slipped(UNDO, (Rule.UNDO,), stands))
    if stands:
        return plan
    player.record(move)
    player.take.pause(1.5, 3, mends=True)
    return player.plan()


def _settle(take: Take) -> None:
    if take.top.path or take.moves:
        take.pause(*THINKING)

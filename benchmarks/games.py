"""Scripts for the referee's benchmarks, and the scoring of what it made of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from kabal.referee import Event, Kind, Record, Verdict, judge_record
from kabal.rules import Rule
from kabal.rules.klondike import STRICT, Rules
from training.chance import Chance
from training.games.script import Beat, Player, hinted_moves, shuffled

SETTINGS = [Rules(), Rules(), Rules(draw=3), Rules(take_back=True), Rules(passes=3), Rules(draw=3, passes=3), STRICT]
SLIPS = [Rule.COLOUR, Rule.RANK, Rule.KING, Rule.FOUNDATION, Rule.BURIED, Rule.PEEK, Rule.TAKE_BACK, Rule.PASSES]


@dataclass(frozen=True)
class Game:
    rules: Rules
    beats: list[Beat]
    won: bool


def scripted(seed: int, must_win: bool = False) -> Game:
    """Half of the games are meant to hold a slip, which is mostly mended."""
    chance = Chance(f"game {seed}")
    rules = chance.choice(SETTINGS[:5] if must_win else SETTINGS)
    while True:
        table = shuffled(chance.getrandbits(32))
        moves = hinted_moves(table, rules)
        if not must_win or (sum(move.column is None and bool(move.card) for move in moves) >= 52 and len(moves) < 200):
            break
    slip = chance.choice(SLIPS) if chance.odds(0.5) else None
    mend = slip != Rule.PASSES and chance.odds(0.75)
    beats = list(Player(chance, rules).play(table, moves, slip, mend, at=chance.randrange(len(moves) // 2 + 1)))
    return Game(rules, beats, sum(map(len, beats[-1].piles.foundations)) == 52)


def score(game: Game, told: Sequence[Sequence[Event]], record: Record) -> Counter[str]:
    """`told` holds the events that came during each beat."""
    result: Counter[str] = Counter(games=1)
    events = [event for group in told for event in group]
    # Draws that the camera cannot see are not counted, and nor is which of two empty columns a king took.
    played = [(m.card, m.column is None) for beat in game.beats for m in beat.moves if m.card]
    heard = [(e.move.card, e.move.column is None) for e in events if e.kind == Kind.MOVE and e.move and e.move.card]
    matched = sum(block.size for block in SequenceMatcher(None, played, heard, autojunk=False).get_matching_blocks())
    followed = (Counter(played) & Counter(heard)).total()
    result.update(moves=len(played), followed=followed, in_order=matched, invented=len(heard) - followed)
    result.update(gaps=sum(event.kind == Kind.GAP for event in events))

    standing: Rule | None = None
    uncalled = False
    for beat, group in zip(game.beats, told, strict=True):
        standing, uncalled = (beat.slip, True) if beat.slip else (None if beat.mends else standing, uncalled)
        result["slips"] += bool(beat.slip)
        for foul in (event.foul for event in group if event.kind == Kind.FOUL and event.foul):
            if standing and uncalled:
                result["caught"] += foul.rule == standing
            else:
                result["false fouls"] += 1
            uncalled = False
    verified = judge_record(record).verdict == Verdict.VERIFIED
    if standing:
        result.update({"broken": 1, "broken but verified": verified})
    elif game.won:
        result.update(won=1, verified=verified)
    return result


def summary(total: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{total[part]}/{total[whole]} ({total[part] / max(total[whole], 1):.2%})"

    return "\n".join(
        [
            f"games: {total['games']}",
            f"card moves followed: {share('followed', 'moves')}; in the order played: {share('in_order', 'moves')}",
            f"moves reported but not made: {total['invented']}; gaps: {total['gaps']}",
            f"slips caught, with the right rule: {share('caught', 'slips')}",
            f"false fouls: {total['false fouls']}",
            f"honest won games verified: {share('verified', 'won')}",
            f"games with a standing foul verified: {share('broken but verified', 'broken')}",
        ]
    )

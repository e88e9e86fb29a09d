"""Prints the score of many evenings, and the trace of one."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.games import Json, Score
from training.games.beats import timed
from training.games.evening import Evening


def summary(total: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{total[part]}/{total[whole]} ({total[part] / max(total[whole], 1):.2%})"

    def calls(group: str) -> str:
        return f"{share(f'{group} called', group)}; called or questioned {share(f'{group} noticed', group)}"

    def kinds(group: str) -> list[str]:
        called = sorted(name for name in total if name.startswith(f"{group} ") and name.endswith(" called"))
        return [f"  {name[1]}: {calls(' '.join(name[:2]))}" for name in map(str.split, called) if len(name) == 3]

    return "\n".join(
        [
            f"games: {total['games']}",
            f"slips called with the right rule: {calls('slips')}",
            *kinds("slips"),
            f"slips counted apart, called: {calls('apart')}; "
            f"left standing and verified: {total['apart standing verified']}/{total['apart standing']}",
            *kinds("apart"),
            f"games with a slip left standing that are verified: {share('standing verified', 'standing')}; "
            f"the cheat won {total['standing won']} of them",
            f"false fouls: {total['false fouls']}, of which later retracted: {total['false fouls retracted']}",
            f"moves followed: {share('followed', 'moves')}; invented: {total['invented moves']}",
            f"undos told: {share('undos told', 'undos')}; invented in honest games: {total['invented undos']}",
            f"honest won games verified: {share('honest won verified', 'honest won')}; "
            f"with a mended slip: {share('mended won verified', 'mended won')}",
            f"proofs that replay: {share('proofs replay', 'proofs')}; "
            f"with no more moves or redeals than were played: {share('proofs no longer', 'proofs given')}",
            f"finished, of wins watched late: {share('late won finished', 'late won')}; "
            f"of those swept up when certain: {share('swept when certain finished', 'swept when certain')}; "
            f"unwon games called won: {total['unwon games called won']}",
            f"honest games with a question: {share('honest with a question', 'honest')}",
            f"new deals recognised, with no foul: {share('new deals recognised', 'new deals')}; "
            f"false new games: {total['false new games']}",
            f"gaps: {total['gaps']}; and after a slip left standing: {total['gaps in broken games']}",
        ]
    )


def trace(evening: Evening, events: Sequence[Json], score: Score, tables: bool = False) -> Iterator[str]:
    """What was done, what was told and what is wrong with that, in the order of time."""
    layout = evening.layout
    yield f"seed {evening.seed}: {evening.rules}"
    yield (
        f"piles {evening.places.row}, waste {layout.waste_style}, backs {layout.back_step:.2f} apart, stock "
        + ("in the hand" if layout.stock_in_hand else "on the right" if layout.stock_on_right else "on the left")
    )
    lines = [
        (start, f"{' '.join(beat.doings)}  [still {still:.1f}-{end:.1f}{', a hand stays' * bool(beat.rest)}]")
        for beat, start, still, end in timed(evening.beats)
    ]
    for event in events:
        left_out = ("event", "time") if tables else ("event", "time", "table", "deal", "moves")
        fields = {name: value for name, value in event.items() if name not in left_out}
        lines.append((event["time"], f"        -> {event['event']} {json.dumps(fields) if fields else ''}"))
    lines += [(fault.time, f"        !! {fault.what} {fault.detail}") for fault in score.faults]
    yield from (f"{time:7.1f} {line}".rstrip() for time, line in sorted(lines, key=lambda line: line[0]))

"""Past games, for the list and for stepping through one."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from pathlib import Path

from kabal.answers import Answer, judgement_answer
from kabal.errors import InputError
from kabal.games import GAMES
from kabal.referee.events import AnyEvent, Corrected, Fouled, Found, Gap, Mended, Moved, Stuck, Undone, Won
from kabal.referee.record import AnyRecord, Record
from kabal.referee.verdict import judge_record
from kabal.rules.game import AnyRules, AnyTable
from kabal.rules.klondike import STANDARD
from kabal.storage.games import LARGEST_GAME, load_game, saved_games
from kabal.storage.text import decoded
from kabal.wording import Words

_EVENT = re.compile(r'^\{"event": "(\w+)", "time": ([0-9.]{1,12})', re.MULTILINE)
_STARTED = re.compile(r'"started": "([^"]{1,40})"')
_GAME = re.compile(r'"game": "(\w{1,20})"')
_HOPELESS = re.compile(r'"hopeless": (\w+)')
_LONGEST_PAUSE = 300  # seconds; a longer one is no part of the game's time
_STEPS = (Found, Moved, Fouled, Mended, Undone)


def find(name: str, paths: Iterable[Path]) -> Path:
    """Among the files that are there, so that a name can lead nowhere else."""
    if path := next((path for path in paths if path.name == name), None):
        return path
    raise InputError("no such game")


def list_games() -> Answer:
    games = [game for game in map(_summary, saved_games()) if game["begun"] or game["outcome"] == "damaged"]
    counted = [game for game in games if game["outcome"] != "damaged" and not game["again"]]
    wins = [game["outcome"] == "won" for game in counted]
    ended = wins[1:] if counted and counted[0]["outcome"] == "unfinished" else wins  # the latest may yet be won
    return {
        "games": games,
        "played": len(wins),
        "won": sum(wins),
        "streak": sum(takewhile(bool, ended)),
        "best_streak": max((sum(run) for _, run in groupby(wins)), default=0),
        "best_seconds": min((game["seconds"] for game in counted if game["outcome"] == "won"), default=None),
    }


def unfinished_game() -> Answer | None:
    latest = next((game for game in map(_summary, saved_games()) if game["begun"]), None)
    return latest if latest and latest["outcome"] == "unfinished" else None


def replay(path: Path, language: str) -> Answer:
    """One that cannot be opened has no steps, and can still be deleted."""
    try:
        game = load_game(path)
    except InputError as error:
        return _summary(path) | {"why": Words(language, STANDARD, on_the_page=True).refusal(error), "steps": []}
    words = Words(language, game.rules, on_the_page=True)
    record: AnyRecord = Record(game.rules)
    steps: list[Answer] = []
    for event in game.events:
        record.add(event)
        if isinstance(event, _STEPS) or not steps:
            move, foul = getattr(event, "move", None), getattr(event, "foul", None)
            cards = getattr(move, "cards", [move.card]) if move else list(foul.cards[:1]) if foul else []
            text, marked = words.event(event), [str(card) for card in cards if card]
            steps.append({"kind": event.kind, "number": record.moves, "text": text, "cards": marked})
        elif _shows_more(event, steps[-1]["table"]):
            continue
        steps[-1]["table"] = record.table
    steps[-1]["table"] = record.table
    kind = GAMES[game.rules.game]
    for step in steps:
        table = step["table"]
        chance = _chance(table, game.rules) if table and kind.is_ready() else None
        step |= {"table": table and table.to_json(), "chance": chance}
    summary = _summary(path)
    if summary["outcome"] == "unfinished" and steps[-1]["chance"] == 0:
        summary = summary | {"outcome": "stuck"}
    judged = judge_record(game, is_hopeless=summary["outcome"] == "stuck")
    return summary | judgement_answer(words, judged) | {"steps": steps, "rules": asdict(game.rules)}


def _shows_more(event: AnyEvent, table: AnyTable | None) -> bool:
    """A card that came to light later, as in a draw that is not told, had no part in the chance after the move."""
    if not isinstance(event, Corrected) or not table:
        return False
    return bool(event.table.loose_cards().count(None) < table.loose_cards().count(None))


@lru_cache(maxsize=5000)
def _chance(table: AnyTable, rules: AnyRules) -> float | None:
    return GAMES[rules.game].chance(table, rules)


def _outcome(path: Path, kinds: list[str], is_hopeless: bool) -> str:
    """The game is replayed only where something follows its ending, or a foul may stand."""
    if not kinds:
        load_game(path)  # raises if it is damaged
    if Won.kind in kinds and (kinds[-1] == Won.kind or load_game(path).is_won):
        may_be_broken = kinds.count(Fouled.kind) != kinds.count(Mended.kind)
        return "broken" if may_be_broken and load_game(path).standing else "won"
    is_stuck = Stuck.kind in kinds and (kinds[-1] == Stuck.kind or _is_stuck(load_game(path)))
    return "stuck" if is_stuck or is_hopeless else "unfinished"


def _is_stuck(game: AnyRecord) -> bool:
    """It is said only once, though idle moves may follow."""
    kind = GAMES[game.rules.game]
    return (
        game.is_stuck or kind.worded(Words("en", game.rules), kind.stand_in(game.table, game.rules), game.table).is_over
    )


def _summary(path: Path) -> Answer:
    try:
        status = path.stat()
        return _summarised(path, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError, InputError):
        return {"name": path.name, "started": None, "moves": 0, "seconds": 0, "begun": False, "outcome": "damaged"}


@lru_cache(maxsize=20_000)
def _summarised(path: Path, _changed: int, size: int) -> Answer:
    """By a glance at each line's start, which is a hundred times quicker than replaying the game."""
    text = decoded(path.read_bytes()) if size <= LARGEST_GAME else ""
    events = _EVENT.findall(text)
    kinds, times = [kind for kind, _ in events], [float(time) for _, time in events]
    outcome = _outcome(path, kinds, _HOPELESS.findall(text)[-1:] == ["true"])
    started, game = _STARTED.search(text[:400]), _GAME.search(text[:400])
    seconds = sum(later - earlier for earlier, later in pairwise(times) if 0 < later - earlier < _LONGEST_PAUSE)
    summary = {"name": path.name, "started": started and started[1], "moves": kinds.count(Moved.kind)}
    summary["again"] = '"again": true' in text[:800]
    begun = not {Moved.kind, Gap.kind}.isdisjoint(kinds)
    return summary | {"seconds": round(seconds), "begun": begun, "outcome": outcome, "kind": game and game[1]}

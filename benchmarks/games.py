"""Scores what the referee made of an evening, from its events as JSON and its verdicts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from kabal.games import GAMES, KLONDIKE
from kabal.rules import Card, IllegalMoveError
from kabal.rules.klondike import Table
from training.games.beats import CELL, FOUNDATION, GAP, REMOVED, Landing, Phase, Slipped, Timed, timed
from training.games.evening import Evening, Scripted
from training.games.game import Ending
from training.games.plain import spider
from training.games.slips import Kind

Json = dict[str, Any]
_ROUNDING = 0.05  # seconds by which an event's time may be off


class Proof(Protocol):
    @property
    def deal(self) -> Any: ...
    @property
    def moves(self) -> Sequence[Any]: ...


class Judgement(Protocol):
    @property
    def verdict(self) -> str: ...
    @property
    def proof(self) -> Proof | None: ...


class Fault(NamedTuple):
    seed: int
    time: float
    what: str
    detail: str = ""

    def __str__(self) -> str:
        return f"seed {self.seed} at {self.time:.1f} s: {self.what} {self.detail}".strip()


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)

    def add(self, other: "Score") -> None:
        self.counts.update(other.counts)
        self.faults += other.faults


def opens_game(event: Json) -> bool:
    return bool(event["event"] == "table" and event.get("new_game"))


def score(evening: Evening, events: Sequence[Json], judgements: Sequence[Judgement | None]) -> Score:
    """`judgements` holds one for each event that opens a game."""
    result, beats = Score(), iter(timed(evening.beats))
    spans = [[next(beats) for _ in game.beats] for game in evening.games]
    starts = [span[0].start + _ROUNDING for span in spans[1:]]
    openings = [event["time"] for event in events if opens_game(event)]
    swept_cleanly = None
    for number, (game, span) in enumerate(zip(evening.games, spans, strict=True)):
        own = [event for event in events if bisect_right(starts, event["time"]) == number]
        sheet = _Sheet(result, evening, game, span, own)
        false_fouls = sheet.score_fouls()
        sheet.score_moves()
        current = bisect_right(openings, sheet.last_play) - 1
        sheet.score_verdict(judgements[current] if current >= 0 else None)
        sheet.score_opening(swept_cleanly, false_fouls)
        swept_cleanly = not any(time >= sheet.last_play for time in false_fouls)
    return result


def replays(proof: Proof, rules: Any) -> bool:
    table = proof.deal
    if isinstance(table, Table):
        if len(set(filter(None, table.loose_cards()))) != 52 or table.foundations or table.waste:
            return False
        if [(len(down or ()), len(up)) for down, up in table.columns] != [(n, 1) for n in range(7)]:
            return False
    elif not table.is_dealt:
        return False
    try:
        for move in proof.moves:
            table = table.play(move, rules)
    except IllegalMoveError:
        return False
    return bool(table.is_won)


class _Window(NamedTuple):
    """The time in which a slip can be called."""

    slip: Slipped
    start: float
    end: float
    grace: float  # until when a late call is at least no false one


class _Sheet:
    """One game's part of the score."""

    def __init__(self, score: Score, evening: Evening, game: Scripted, span: list[Timed], events: list[Json]) -> None:
        self._score, self._evening, self._game, self._span, self._events = score, evening, game, span, events
        self._counts = score.counts
        self._play = [one for one in span if one.beat.phase == Phase.PLAY]
        self.last_play = self._play[-1].end
        self._windows = self._slip_windows()
        self._broken_from = min((window.start for window in self._windows if window.slip.stands), default=None)
        self._counts.update(games=1)

    def score_fouls(self) -> list[float]:
        """Returns the times of the false ones."""
        fouls, questions = self._told("foul"), self._told("question")
        unexplained = list(fouls)
        for window in self._windows:
            slip, start, end, grace = window
            near = [foul for foul in unexplained if start <= foul["time"] <= grace]
            call = next((foul for foul in near if foul["rule"] in slip.rules), near[0] if near else None)
            if call and (call["rule"] in slip.rules or call["time"] <= end):
                unexplained.remove(call)
            asked = any(start <= question["time"] <= end for question in questions)
            self._score_slip(window, call if call and call["time"] <= end else None, asked)
        if self._broken_from is not None:
            unexplained = [foul for foul in unexplained if not self._broken_from <= foul["time"] <= self.last_play]
        for foul in unexplained:
            taken_back = any(
                event["time"] >= foul["time"]
                and (event.get("rule"), event.get("cards")) == (foul["rule"], foul["cards"])
                for event in self._told("retracted")
            )
            self._counts["false fouls retracted"] += taken_back
            self._fault("false fouls", foul["time"], f"{foul['rule']} {foul['cards']}" + ", retracted" * taken_back)
        if not self._windows:
            self._counts.update({"honest": 1, "honest with a question": bool(questions)})
            for question in questions:
                self._fault("needless questions", question["time"], f"{question['rule']} {question['cards']}")
        return [foul["time"] for foul in unexplained]

    def score_moves(self) -> None:
        """Draws are not counted, since the camera cannot see them all; nor is anything after a slip that stands."""
        until = self._span[-1].end + 1 if self._broken_from is None else self._broken_from
        beats = [one for one in self._play if one.start < until]
        played = [(one.start, landing) for one in beats for landing in one.beat.landings]
        self._counts["moves"] += sum(landing.shows for _, landing in played)
        for one in (one for one in beats if one.beat.mends):  # a move that is made again is told as a mending
            tables = [e["table"] for e in self._told("mended") if "table" in e and one.start <= e["time"] <= one.end]
            for landing in one.beat.landings:
                if any(_shows(table, landing) for table in tables):
                    played.remove((one.start, landing))
                    self._counts["followed"] += landing.shows
        for event, heard in ((told, one) for told in self._told("move") for one in _landings(told)):
            time = event["time"]
            made = [one for one in played if one[0] <= time + _ROUNDING and _may_be(one[1], heard)]
            exact = [one for one in made if one[1][:2] == heard[:2]]
            # The latest, so that a move that was missed is not made good by its being played again.
            if match := next(reversed(exact or [one for one in made if not one[1].shows]), None):
                played.remove(match)
                self._counts["followed"] += match[1].shows
            elif time < until and not any(w.slip.apart and w.start <= time <= w.grace for w in self._windows):
                self._fault("invented moves", time, f"{event['move']} on {heard.on}")
        for time, landing in played:
            if landing.shows:
                self._fault("missed moves", time, f"{landing.card} on {landing.on}")
        undone = [one for one in self._play if one.beat.undone and not one.beat.slip and one.start < until]
        for one in undone:
            told = any(one.start <= event["time"] <= one.end + 5 for event in self._told("undo"))
            self._tally("undos", "undos told", told, one.start, str(one.beat.undone))
        for event in self._told("undo") if not self._game.slips else ():
            if not any(one.start <= event["time"] <= one.end + 5 for one in undone):
                self._fault("invented undos", event["time"], event["move"])
        for event in self._told("gap"):
            self._fault("gaps" if event["time"] < until else "gaps in broken games", event["time"])

    def score_verdict(self, judgement: Judgement | None) -> None:
        game, time = self._game, self.last_play
        verdict = str(judgement.verdict) if judgement else "none"
        verified, standing = verdict == "verified", [slip for slip in game.slips if slip.stands]
        if standing:
            group = "apart standing" if all(slip.apart for slip in standing) else "standing"
            self._counts.update({group: 1, f"{group} won": game.ending == Ending.WON, f"{group} verified": verified})
            if verified and group == "standing":
                self._fault("cheats verified", time, standing[-1].kind)
            return
        if game.ending == Ending.WON and not game.late_start:
            group = "mended won" if game.slips else "honest won"
            self._tally(group, f"{group} verified", verified, time, verdict)
        elif game.ending in (Ending.WON, Ending.CERTAIN):
            group = "late won" if game.ending == Ending.WON else "swept when certain"
            self._tally(group, f"{group} finished", verdict == "finished", time, verdict)
        elif verdict in ("verified", "finished"):
            self._fault("unwon games called won", time, verdict)
        if verified and judgement and not any(slip.apart for slip in game.slips):
            self._score_proof(judgement.proof)

    def score_opening(self, swept_cleanly: bool | None, false_fouls: list[float]) -> None:
        """`swept_cleanly` says whether the game before was, and is None if there was none."""
        openings = [event["time"] for event in self._events if opens_game(event)]
        for time in openings[1:]:
            self._fault("false new games", time)
        if swept_cleanly is not None:
            first_move = next((one.start for one in self._play if one.beat.moves), self.last_play)
            clean = swept_cleanly and not any(time < first_move for time in false_fouls)
            seen = any(time <= self.last_play for time in openings)
            detail = "with a foul" if seen else "not seen"
            self._tally("new deals", "new deals recognised", seen and clean, self._play[0].still, detail)

    def _score_proof(self, proof: Proof | None) -> None:
        played, time = self._game.moves, self.last_play
        self._tally("proofs", "proofs replay", proof is not None and replays(proof, self._evening.rules), time)
        if proof:
            sizes = [(len(moves), list(map(str, moves)).count("redeal")) for moves in (proof.moves, played)]
            short = sizes[0][0] <= sizes[1][0] and sizes[0][1] <= sizes[1][1]
            self._tally("proofs given", "proofs no longer", short, time, f"{sizes[0]} for {sizes[1]} moves and redeals")

    def _score_slip(self, window: _Window, call: Json | None, asked: bool) -> None:
        slip, right = window.slip, bool(call and call["rule"] in window.slip.rules)
        for group in ("apart", f"apart {slip.kind}") if slip.apart else ("slips", f"slips {slip.kind}"):
            self._counts.update({group: 1, f"{group} called": right, f"{group} noticed": bool(call) or asked})
        if not right and not slip.apart:
            what = "slips misnamed" if call else "slips only questioned" if asked else "slips missed"
            detail = f"{slip.kind}, {'standing' if slip.stands else 'mended'}" + (
                f", as {call['rule']}" if call else ""
            )
            self._fault(what, window.start, detail)

    def _slip_windows(self) -> list[_Window]:
        windows, unmended = [], []
        for one in self._span:
            if one.beat.slip:
                # What is wrong with a deal may show before the last card is down.
                is_dealt = one.beat.slip.kind == Kind.DEAL or (one is self._play[0] and not one.beat.moves)
                unmended.append((one.beat.slip, (self._span[0] if is_dealt else one).start))
            elif one.beat.mends:
                windows.append(_Window(*unmended.pop(), one.still, one.end))
        windows += [_Window(slip, start, self.last_play, self._span[-1].end) for slip, start in unmended]
        return sorted(windows, key=lambda window: window.start)

    def _told(self, kind: str) -> list[Json]:
        return [event for event in self._events if event["event"] == kind]

    def _tally(self, whole: str, part: str, holds: bool, time: float, detail: str = "") -> None:
        self._counts.update({whole: 1, part: holds})
        if not holds:
            self._score.faults.append(Fault(self._evening.seed, time, f"not among the {part}:", detail))

    def _fault(self, what: str, time: float, detail: str = "") -> None:
        self._counts[what] += 1
        self._score.faults.append(Fault(self._evening.seed, time, f"{what}:", detail))


def _landings(event: Json) -> list[Landing]:
    kind = GAMES[event["table"].get("game", KLONDIKE.name)]
    move, table = kind.parse_move(event["move"]), event["table"]
    if move.card is None:
        return []
    if kind.name == "pyramid":
        return [Landing(card, REMOVED) for card in move.cards]
    if kind.name == "spider":
        return [spider.landing(move, kind.from_json(table))]
    place = event["move"].partition(">")[2]
    on = place if place in (FOUNDATION, CELL) else _beneath(move.card, table["columns"][int(place) - 1]["up"])
    return [Landing(move.card, on)]


def _may_be(made: Landing, heard: Landing) -> bool:
    """Of a card that was removed without having shown, only the rank can be told."""
    is_unseen = made.on == REMOVED and not made.shows
    return made.card == heard.card or (is_unseen and made.card.rank == heard.card.rank)


def _shows(table: Json, landing: Landing) -> bool:
    if landing.on == REMOVED:
        return str(landing.card) in table["removed"]
    if table.get("game") == "spider":
        return any(str(landing.card) in column["up"] for column in table["columns"])
    if landing.on in (FOUNDATION, CELL):
        return str(landing.card) in table["foundations" if landing.on == FOUNDATION else "cells"]
    return any(_beneath(landing.card, column["up"]) == landing.on for column in table["columns"])


def _beneath(card: Card, up: list[str]) -> str:
    depth = up.index(str(card)) if str(card) in up else None
    return "??" if depth is None else up[depth - 1] if depth else GAP

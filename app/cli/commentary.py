"""Tells a game as it goes."""

from pathlib import Path

from kabal.cli.drawing import draw_table
from kabal.cli.output import Output
from kabal.referee import Event, Judgement, Kind, Record
from kabal.rules import Table
from kabal.rules.notation import to_json
from kabal.solver import advise
from kabal.vision.frames import Notice, Signal

_STYLES = {Kind.FOUL: "bold red", Kind.MENDED: "green", Kind.WON: "bold green", Kind.GAP: "yellow"}
_QUIET = (Kind.TURNED, Kind.CORRECTION)  # book-keeping, of no interest to the player


class Commentary:
    def __init__(self, out: Output, film: bool) -> None:
        self._out, self._film = out, film
        self._advised: Table | None = None

    def event(self, event: Event) -> None:
        why = self._out.words.event(event)
        text = "" if event.kind in _QUIET else self._timed(event.time, "! " * (event.kind == Kind.FOUL) + why)
        self._out.answer(event.to_json() | {"why": why}, text, _STYLES.get(event.kind, ""))
        if event.kind == Kind.TABLE and event.table:
            draw_table(self._out, event.table)

    def hint(self, record: Record, time: float) -> None:
        """Says nothing twice, and nothing while the last thing played is a foul."""
        table = record.table
        if table is None or table == self._advised or (record.played and record.played[-1].foul):
            return
        self._advised, advice = table, advise(table, record.rules)
        if advice.move:
            answer = self._out.advice_json(advice, table)
            text = self._timed(time, self._out.words.say("hint", text=answer["why"]))
            self._out.answer({"event": "hint", "time": round(time, 3)} | answer, text, "cyan")

    def notice(self, notice: Notice) -> None:
        words = self._out.words
        self._out.warn(words.say(f"signal.{notice}") if isinstance(notice, Signal) else words.refusal(notice))

    def end(self, judged: Judgement, time: float, saved: Path | None) -> None:
        assert judged.table
        answer = {"event": "end", "time": round(time, 3), "table": to_json(judged.table), "game": saved and str(saved)}
        answer |= self._out.judgement_json(judged)
        self._out.answer(answer, str(answer["why"]), "bold")

    def _timed(self, time: float, text: str) -> str:
        return f"{int(time) // 60:2}:{int(time) % 60:02}  {text}" if self._film else f"{int(time):3}  {text}"

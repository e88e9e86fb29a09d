"""Tells a game as it goes."""

from pathlib import Path

from kabal.answers import end_answer, event_answer, hint_answer, hint_text
from kabal.cli.drawing import draw_table
from kabal.cli.output import Output
from kabal.games import GAMES
from kabal.referee.events import AnyEvent, Asked, Corrected, Fouled, Found, Gap, Mended, Turned, Undone, Won
from kabal.referee.verdict import AnyJudgement
from kabal.rules.game import AnyRules, AnyTable
from kabal.vision.observation import Blind
from kabal.vision.sources.frames import Notice, Signal

_STYLES = {Fouled: "bold red", Asked: "bold yellow", Mended: "green", Won: "bold green", Gap: "yellow"}
_SIGNS = {Fouled: "! ", Asked: "? "}
_QUIET = (Turned, Corrected)  # book-keeping, of no interest to the player


class Commentary:
    def __init__(self, out: Output, film: bool) -> None:
        self._out, self._film = out, film
        self.time = 0.0
        self._aim = self._news = ""  # of the last hint, and the last that was told of how the game will end
        self.outlook: tuple[AnyTable, bool] | None = None  # the last hint's table, and whether it is lost

    def event(self, event: AnyEvent) -> None:
        answer, self.time = event_answer(self._out.words, event), max(self.time, event.time)
        text = "" if isinstance(event, _QUIET) else self._timed(event.time, _SIGNS.get(type(event), "") + answer["why"])
        self._out.answer(answer, text, _STYLES.get(type(event), ""))
        if isinstance(event, Found | Undone | Mended):
            self._aim = self._news = ""
        if isinstance(event, Found):
            draw_table(self._out, event.table)

    def play_by(self, rules: AnyRules) -> None:
        self._out.play_by(rules)

    def hint(self, table: AnyTable, advice: object) -> None:
        words = self._out.words
        hint = GAMES[table.game].worded(words, advice, table)
        is_lost, self.outlook = "lost" in hint.notes, (table, hint.is_over)
        if (news := hint.outlook or hint.text * is_lost) and news != self._news:
            self._news = news
            self._out.say(self._timed(self.time, news), "bold cyan")
        if hint.move:
            is_said = is_lost or (hint.aim and hint.aim == self._aim)
            text = words.say("hint", text=f"{hint_text(words, hint)} {hint.odds}".strip())
            answer = {"event": "hint", "time": round(self.time, 3)} | hint_answer(words, hint)
            self._out.answer(answer, "" if is_said else self._timed(self.time, text), "cyan")
        self._aim = hint.aim

    def notice(self, notice: Notice | Blind) -> None:
        words = self._out.words
        if isinstance(notice, Blind):
            self._out.warn(self._timed(self.time, words.blind(notice)))
        else:
            self._out.warn(words.say(f"signal.{notice}") if isinstance(notice, Signal) else words.refusal(notice))

    def end(self, judged: AnyJudgement, saved: Path | None) -> None:
        answer = end_answer(self._out.words, judged, self.time) | {"game": saved and str(saved)}
        self._out.answer(answer, str(answer["why"]), "bold")

    def _timed(self, time: float, text: str) -> str:
        return f"{int(time) // 60:2}:{int(time) % 60:02}  {text}" if self._film else f"{int(time):3}  {text}"

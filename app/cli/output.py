"""Where a command's answers go: JSON Lines, or text for a person."""

import errno
import json
import os
import sys
import threading
from functools import cached_property
from io import TextIOWrapper
from typing import TYPE_CHECKING, Any

from kabal.answers import Answer
from kabal.rules.game import AnyRules
from kabal.wording import Words
from kabal.wording.words import Refusal

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

DONE, ANSWER_IS_NO, BAD_INPUT, PIPE_CLOSED = 0, 1, 2, 141


class Output:
    def __init__(self, language: str, rules: AnyRules, as_json: bool) -> None:
        self.words, self.as_json = Words(language, rules), as_json
        self._printing = threading.Lock()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(errors="replace")

    @property
    def rules(self) -> Any:
        return self.words.rules

    def play_by(self, rules: AnyRules) -> None:
        self.words = Words(self.words.language, rules)

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console  # slow to import, and JSON does without it

        class Piped(Console):
            def on_broken_pipe(self) -> None:  # its own would end with the status that means "no"
                raise BrokenPipeError(errno.EPIPE, "")

        return Piped(highlight=False, markup=False, emoji=False)

    def answer(self, value: Answer, text: str = "", style: str = "") -> None:
        if self.as_json:
            with self._printing:
                print(json.dumps(value), flush=True)
        elif text:
            self.say(text, style)

    def say(self, text: str, style: str = "") -> None:
        if not self.as_json:
            self.console.print(text, style=style, soft_wrap=True)

    def show(self, drawing: "RenderableType") -> None:
        self.console.print(drawing)

    def warn(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def refuse(self, error: Refusal, file: str | None = None) -> None:
        text = self.words.refusal(error)
        self.warn(text)
        self.answer(({} if file is None else {"file": file}) | {"error": text})

    def give_up(self, disk_full: bool) -> int:
        """Standard output takes no more. Python would complain again as it flushes on its way out."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if disk_full:
            self.warn(self.words.say("cannot print"))
        return BAD_INPUT if disk_full else PIPE_CLOSED

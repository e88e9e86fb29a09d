"""Works out hints beside the reading, so that thinking never holds a frame up."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kabal.games import GAMES
from kabal.models import DamagedModelError
from kabal.rules.game import AnyRules, AnyTable
from kabal.solver.klondike.readiness import warm_up

_Task = tuple[AnyTable, AnyRules]


class Thinker:
    """Only the latest table matters: a newer one cuts the thinking short, and a stale hint is never told."""

    def __init__(self, tell: Callable[[Any, Any], None], warn: Callable[[DamagedModelError], None]) -> None:
        """`tell` is given a table and its game's advice."""
        self._tell, self._warn, self._changed = tell, warn, threading.Condition()
        self._wanted: _Task | None = None
        self._closed = False
        self._damaged: set[str] = set()  # the games whose models are
        self._thread = threading.Thread(target=self._run, name="thinker", daemon=True)
        self._thread.start()

    def consider(self, table: AnyTable | None, rules: AnyRules) -> None:
        with self._changed:
            self._wanted = (table, rules) if table else None
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(2)

    def _run(self) -> None:
        done, awaited = None, None  # the game whose solver is being compiled elsewhere
        with suppress(DamagedModelError):  # the first hint will tell
            warm_up()
        while True:
            with self._changed:
                while not self._closed and self._wanted == done and not (awaited and awaited.is_ready()):
                    self._changed.wait(1 if awaited else None)
                if self._closed:
                    return
                done, awaited = self._wanted, None
            if done:
                kind = GAMES[done[1].game]
                awaited = kind if kind.has_a_stand_in and not kind.is_ready() else None
                self._advise(done)

    def _advise(self, task: _Task) -> None:
        kind = GAMES[task[1].game]

        def is_stale() -> bool:
            return self._closed or self._wanted != task

        if not kind.has_a_stand_in and not kind.is_ready():
            self._tell(task[0], kind.stand_in(*task))
        try:
            advice = kind.stand_in(*task) if kind.name in self._damaged else kind.advise(*task, is_stale=is_stale)
        except DamagedModelError as error:
            self._warn(error)
            self._damaged.add(kind.name)
            advice = kind.stand_in(*task)
        if not is_stale():
            self._tell(task[0], advice)

"""Works out hints beside the reading, so that thinking never holds a frame up."""

import threading
from collections.abc import Callable
from contextlib import suppress

from kabal.models import DamagedModelError
from kabal.rules.klondike import Rules, Table
from kabal.solver.klondike import Advice, Note, advise, heuristic
from kabal.solver.klondike.readiness import is_ready, warm_up


class Thinker:
    """Only the latest table matters: a newer one cuts the thinking short, and a stale hint is never told."""

    def __init__(self, tell: Callable[[Table, Advice], None], warn: Callable[[DamagedModelError], None]) -> None:
        self._tell, self._warn, self._changed = tell, warn, threading.Condition()
        self._wanted: tuple[Table, Rules] | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="thinker", daemon=True)
        self._thread.start()

    def consider(self, table: Table | None, rules: Rules) -> None:
        with self._changed:
            self._wanted = (table, rules) if table else None
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(2)

    def _run(self) -> None:
        done, stood_in, damaged = None, False, False
        with suppress(DamagedModelError):  # the first hint will tell
            warm_up()
        while True:
            with self._changed:
                while not self._closed and self._wanted == done and not (stood_in and is_ready()):
                    self._changed.wait(1 if stood_in else None)
                if self._closed:
                    return
                done, stood_in = self._wanted, False
            if done is None:
                continue
            try:
                advice = heuristic.advise(*done) if damaged else self._advise(done)
            except DamagedModelError as error:
                self._warn(error)
                advice, damaged = heuristic.advise(*done), True
            stood_in = Note.STAND_IN in advice.notes
            if self._wanted == done and not self._closed:
                self._tell(done[0], advice)

    def _advise(self, task: tuple[Table, Rules]) -> Advice:
        return advise(*task, wait=False, is_stale=lambda: self._closed or self._wanted != task)

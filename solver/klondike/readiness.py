"""Compiles the kernel, which takes about a minute once after installing. As a program, it does so and ends."""

import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from filelock import FileLock

from kabal.rules import DECK
from kabal.rules.klondike import Rules, Table
from kabal.solver.cache import cache_folder, is_compiled, note_compiled

_LOCK = "compiling.lock"  # the system frees it when its holder dies
_compiled = threading.Event()


def is_ready() -> bool:
    return _compiled.is_set() or is_compiled("klondike")


@cache
def start_compiling() -> None:
    """In a process that outlives this one, so that short commands add up to a finished kernel."""
    folder = cache_folder()
    if folder is None:
        threading.Thread(target=compile_now, daemon=True).start()
        return
    command = [sys.executable, "-P", "-m", "kabal.solver.klondike.readiness"]
    pipe, flags = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows has no sessions
    with suppress(OSError), FileLock(folder / _LOCK, timeout=0):  # its Timeout is an OSError
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, creationflags=flags)


def warm_up() -> None:
    """Gets the kernel ready for a hint that will soon be wanted."""
    if is_ready():
        compile_now()
    else:
        start_compiling()


def compile_now() -> None:
    """Calls each of the kernel's entries once, which compiles it or loads it from the cache."""
    if _compiled.is_set():
        return
    from kabal.solver.klondike.advisor import best_advice
    from kabal.solver.klondike.encoding import encode
    from kabal.solver.klondike.exact import Solver
    from kabal.solver.klondike.kernel.lookahead import best_value, make_desk
    from kabal.solver.klondike.thinking import load_weights

    table = Table.deal(DECK[::-1])
    Solver(1 << 12).solve(table, max_nodes=100)
    best_advice(table, Rules(), lambda: False)
    best_value(*encode(table, Rules()), load_weights("one"), make_desk(1 << 11), 1)
    _compiled.set()
    note_compiled("klondike")


if __name__ == "__main__" and (own := cache_folder()):
    with FileLock(own / _LOCK, timeout=1):
        compile_now()

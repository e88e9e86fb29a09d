"""Where the compiled kernel is kept between runs."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("KABAL_CACHE") or user_cache_path("kabal", appauthor=False))


@cache
def cache_folder() -> Path | None:
    """Named by all the kernel's files, since Numba misses an edit to another file. None if it cannot be written."""
    folder = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in [folder / "jit.py", *sorted(folder.glob("*/kernel/*.py"))])
    build = (__file__, sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    folder = cache_root() / f"kernel-{sha256(sources + repr(build).encode()).hexdigest()[:12]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").write_bytes(b"")  # on Windows, tempfile would retry a refusal for hours
    except OSError:
        return None
    return folder


def is_compiled(game: str) -> bool:
    folder = cache_folder()
    return folder is not None and (folder / f"{game}.ready").exists()


def note_compiled(game: str) -> None:
    if folder := cache_folder():
        with suppress(OSError):
            (folder / f"{game}.ready").touch()

"""Kabal reads a real game of Klondike, FreeCell, Pyramid or Spider through a camera, referees it and gives hints.

The names in `__all__` are the Python interface. The modules beneath are private.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kabal.api import (
        FreeCellRules,
        KabalError,
        PyramidRules,
        Rules,
        SpiderRules,
        check_move,
        hint,
        read_photo,
        watch,
    )
else:

    def __getattr__(name):  # on first use, since OpenCV is slow to import
        if name not in __all__:
            raise AttributeError(f"module 'kabal' has no attribute {name!r}")
        from kabal import api

        return getattr(api, name)


__all__ = [
    "FreeCellRules",
    "KabalError",
    "PyramidRules",
    "Rules",
    "SpiderRules",
    "__version__",
    "check_move",
    "hint",
    "read_photo",
    "watch",
]

__version__ = "0.1.0"

"""Why no reading came. Causes are values; the app puts them into words."""

from enum import StrEnum, auto


class Trouble(StrEnum):
    MISSING = auto()
    UNREADABLE = auto()
    NO_PICTURE = auto()
    DAMAGED = auto()
    NO_VIDEO = auto()
    NO_PHOTOS = auto()
    NO_CAMERA = auto()
    NO_STREAM = auto()
    TOO_LARGE = auto()
    CUT_SHORT = auto()
    OUT_OF_ORDER = auto()


class SourceError(OSError):
    """A file, folder, camera or stream gives no picture."""

    def __init__(self, trouble: Trouble, source: object) -> None:
        super().__init__(f"{trouble}: {source}")
        self.trouble, self.source = trouble, str(source)


class NoTableError(ValueError):
    """The picture opened, but shows no game."""


class NoDeckError(ValueError):
    """The pictures do not show suits laid out in order."""

"""What the session asks of any errand."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from kabal.game import Look
from kabal.games import GAMES
from kabal.storage.settings import Settings
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.tracking.hands import is_at_the_cards
from kabal.wording import Words

Result = TypeVar("Result")


class Sight(NamedTuple):
    """With no hand at the cards."""

    spread: Spread
    table: Any  # None where the cards make no game
    time: float


class Said(NamedTuple):
    text: str  # it is spoken when it changes
    more: str = ""  # along with it
    aside: str = ""  # only shown
    choices: Sequence[str] = ()


class Lesson(NamedTuple):
    """For the first move of a second try, where a hint that cannot peek may well repeat it."""

    played: Any
    better: Any  # None where that is not known


class Errand(ABC):
    table: Any = None  # to be drawn
    marks: Sequence[str] = ()
    is_veiled = False  # the player must not see the picture
    is_done = False
    time = 0.0  # of the latest look
    start: Any = None  # of the second try that it leads to
    lesson: Lesson | None = None

    def __init__(self, rules: Any) -> None:
        self.rules = rules

    @property
    def deal(self) -> Any:
        """The one that it has promised can be won."""
        return None

    def under(self, settings: Settings) -> "Errand":
        """Itself, unless the new settings undo it."""
        return self

    def watch(self, look: Look) -> None:
        self.time = look.time
        if look.spread and not is_at_the_cards(look.glimpse, look.spread):
            table = None
            with suppress(NoTableError):
                table = GAMES[self.rules.game].read(look.spread, self.rules).table
            self.see(Sight(look.spread, table, look.time))

    @abstractmethod
    def see(self, sight: Sight) -> None: ...

    @abstractmethod
    def said(self, words: Words) -> Said: ...


def meanwhile(work: Callable[[], Result]) -> Future[Result]:
    """On a thread that does not hold up the program's end. Every frame asks for the result."""
    future = Future[Result]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="errand", daemon=True).start()
    return future

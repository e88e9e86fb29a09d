"""What the page, the command line and Python ask of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.referee.record import Record
from kabal.referee.umpire import Umpire
from kabal.referee.verdict import Judgement, Ruling, Verdict
from kabal.rules import DECK, Card, Foul, NotationError
from kabal.rules.cards import Cards
from kabal.rules.game import M, R, T
from kabal.rules.typed import Typing
from kabal.solver.cache import is_compiled
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Casting, Flaw, Observation
from kabal.vision.tracking.tracker import Layout
from kabal.wording import Words
from kabal.wording.hints import Hint

APP = Path(__file__).parent.parent
_BESIDE_THE_VERDICT = (Flaw.NUMBERING, Flaw.COUNTS)  # none rests on them


class Kind(ABC, Generic[T, M, R]):
    name: str
    title: str
    other_names: tuple[str, ...] = ()
    typing: Typing
    presets: Mapping[str, R]  # `standard` among them; each field is a flag
    deck: Sequence[Card] = DECK
    has_a_stand_in = False  # that gives hints while the solver compiles
    finishes_as_klondike = False  # so that its reading can check the fans card by card

    @property
    def standard(self) -> R:
        return self.presets["standard"]

    @property
    def demo(self) -> Path:
        return APP / f"demo-{self.name}.mp4"

    # Tables and moves
    @abstractmethod
    def from_json(self, value: object) -> T: ...

    @abstractmethod
    def checked(self, table: T, rules: R) -> T:
        """Refuses one that the game's cards cannot make."""

    @abstractmethod
    def parse_move(self, text: str) -> M: ...

    @abstractmethod
    def dealt(self, deck: Sequence[Card], rules: R) -> T:
        """From the deck's top, row by row and from the left."""

    @abstractmethod
    def unseen(self, table: T, rules: R) -> list[Card]: ...

    @abstractmethod
    def filled(self, table: T, names: Sequence[Card]) -> T:
        """Its unknown cards take those names for as long as they last: the columns' first, each from its bottom."""

    def talon(self, table: T, rules: R) -> Cards:
        """The waste and the stock in the order that they are drawn, where that can decide a game."""
        return ()

    def foul(self, table: T, move: str, rules: R) -> Foul | None:
        try:
            parsed = self.parse_move(move)
            if card := self.card_left_in_place(table, parsed):
                raise InputError("already there", card=card)
            return table.foul(parsed, rules)
        except NotationError as error:
            error.game = self.name
            raise

    def card_left_in_place(self, table: T, move: M) -> Card | None:
        """Of a move to where its card lies, in a game that refuses those."""
        return None

    # Photos
    @abstractmethod
    def shows(self, spread: Spread, in_a_film: bool = False) -> bool:
        """Whether the cards lie as in this game alone. `in_a_film`, half a deal will do."""

    @abstractmethod
    def read(self, spread: Spread, rules: R, picture: Image | None = None) -> AnyReading:
        """Raises NoTableError."""

    def may_be_another(self, reading: Any) -> bool:
        """Whether it could also be a Klondike with a slip in it."""
        return False

    def judge(self, reading: Any, rules: R) -> Judgement[T, M]:
        fouls = tuple(map(Ruling, reading.fouls(rules)))
        flaws = tuple(flaw for flaw in reading.flaws if flaw not in _BESIDE_THE_VERDICT)
        return Judgement(Verdict.BROKEN if fouls else Verdict.UNFINISHED, reading.table, fouls, flaws=flaws)

    @abstractmethod
    def table_of(self, reading: Any) -> T:
        """To advise on. It is refused if too little was read."""

    # Films
    @abstractmethod
    def layout(self, rules: R) -> Layout: ...

    @abstractmethod
    def umpire(self, record: Record[T, M, R], film: bool, saved: Mapping[str, Any] | None) -> Umpire[T, M]: ...

    @abstractmethod
    def reading_of(self, observation: Observation, casting: Casting) -> AnyReading: ...

    # Solving
    def is_ready(self) -> bool:
        """Whether its solver has been compiled."""
        return is_compiled(self.name)

    @abstractmethod
    def compile(self) -> None: ...

    @abstractmethod
    def solvable(self, table: T, rules: R) -> T:
        """With every card named, or else it is refused."""

    @abstractmethod
    def solve(self, table: T, rules: R, seconds: float) -> Solution[M]: ...

    @abstractmethod
    def advise(self, table: T, rules: R, seconds: float | None = None, is_stale: Callable[[], bool] = bool) -> Any:
        """Without a stand-in, it waits for the solver to compile."""

    @abstractmethod
    def stand_in(self, table: T, rules: R) -> Any:
        """The advice while the solver is not to be had."""

    @abstractmethod
    def worded(self, words: Words, advice: Any, table: T, doubts: Collection[Card | None] = ()) -> Hint: ...

    def advisable(self, table: T, rules: R) -> T:
        """Refuses a table that was given for a hint, and can have none."""
        return table

    @abstractmethod
    def chance(self, table: T, rules: R) -> float | None:
        """Of winning, as its hint states it."""

    def review(self, words: Words, record: Record[T, M, R], hidden: str = "") -> Answer:
        """`hidden` names cards that the game never showed."""
        if record.is_won and record.standing:
            return {"won": False, "winnable": None, "lost_at": None, "why": words.say("event.won with a foul")}
        if record.is_won:
            return {"won": True, "winnable": 1.0, "lost_at": None, "why": words.say("reason.won")}
        return self._review(words, record, hidden)

    @abstractmethod
    def _review(self, words: Words, record: Record[T, M, R], hidden: str) -> Answer: ...

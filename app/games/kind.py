"""What the command line and Python ask of any game."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from kabal.answers import Answer
from kabal.referee.verdict import Judgement
from kabal.rules import Card, Foul
from kabal.rules.typed import Typing
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.readings import AnyReading
from kabal.wording import Words

Table = TypeVar("Table")
Rules = TypeVar("Rules")


class Hint(NamedTuple):
    answer: Answer
    more: str  # for a person, beyond its `why`


class Kind(Protocol[Table, Rules]):
    name: str
    title: str
    typing: Typing
    has_a_stand_in: bool  # that gives hints while the solver compiles
    presets: Mapping[str, Rules]  # `standard` among them; each field is a flag

    def from_json(self, value: object) -> Table: ...
    def checked(self, table: Table) -> Table:
        """Refuses one that the game's cards cannot make."""

    def shows(self, spread: Spread) -> bool:
        """Whether the cards lie as in this game, and could not be Klondike."""

    def read(self, picture: Image, spread: Spread, rules: Rules) -> AnyReading:
        """Raises NoTableError."""

    def judge(self, reading: Any, rules: Rules) -> Judgement[Any, Any]: ...
    def table_of(self, reading: Any) -> Table:
        """To advise on. It is refused if too little was read."""

    def foul(self, table: Table, move: str, rules: Rules) -> Foul | None: ...
    def is_ready(self) -> bool:
        """Whether its solver has been compiled."""

    def compile(self) -> None: ...
    def solvable(self, table: Table, rules: Rules) -> Table:
        """With every card named, or else it is refused."""

    def solve(self, table: Table, rules: Rules, seconds: float) -> Solution[Any]: ...
    def hint(
        self, words: Words, table: Table, rules: Rules, seconds: float | None, doubts: Collection[Card | None] = ()
    ) -> Hint: ...

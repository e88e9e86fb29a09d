"""What an exact search finds."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Move = TypeVar("Move")


@dataclass(frozen=True)
class Solution(Generic[Move]):
    winnable: bool | None  # None when time, nodes or memory ran out
    moves: tuple[Move, ...] = ()
    nodes: int = 0

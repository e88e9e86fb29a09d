"""A run of draws as one instruction, for the games that have a stock and a waste."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from kabal.rules import Card
from kabal.wording.words import Words


class Leafing(NamedTuple):
    text: str
    aim: str  # the same for every draw of the run
    left: int  # draws and redeals


def leafing(words: Words, line: Sequence[Any], goal: Card | None, by_threes: bool = False) -> Leafing | None:
    """For a line that begins at the stock. Without a `goal`, it goes as far as a card that has not been seen."""
    names = [str(move) for move in takewhile(lambda move: str(move) in ("draw", "redeal"), line)]
    if not names:
        return None
    aim = f"draw to {goal or 'see'}"
    if len(names) == 1:
        return Leafing(words.say(f"do.{names[0]}"), aim, 1)
    start = "round" if "redeal" in names[1:] else "over" if names[0] == "redeal" else "on"
    count = names[::-1].index("redeal") if "redeal" in names else len(names)
    far = words.say("leaf." + ("once" if count == 1 else "times" if by_threes else "cards"), count=count)
    end = words.say("leaf.to card" if goal else "leaf.to unseen", card=goal)
    return Leafing(words.say(f"leaf.{start}" + " only" * (not count), far=far, end=end), aim, len(names))

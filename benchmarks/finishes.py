"""Verifies rendered finishes, squared or spread either way. Half have a fault that shows."""

from collections import Counter

import numpy as np

from benchmarks.photos import read
from benchmarks.rendered import any_camera, legible_habits, unseen_decks
from kabal.referee.klondike.photo import judge_reading
from kabal.referee.verdict import Verdict
from kabal.vision.cards.reader import Reader
from training.arrangements.blocks import Placed
from training.arrangements.laying import Layer
from training.arrangements.positions import any_fault, finish
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.shot import Shot

_FAULTS = {"short": Verdict.UNFINISHED, "swap": Verdict.BROKEN, "gap": Verdict.BROKEN, "none": Verdict.FINISHED}
_SMALL = 70  # pixels to a card's width
_FANNED = 1.5  # card widths from a pile's first card to its last


def laid_out(chance: Chance, fault: str, tightest: float) -> list[Placed]:
    """A swap or a gap shows only in a fan."""
    position = finish(chance, fault)
    while True:
        piles = [one for one in Layer(chance, tightest).lay(position) if one.cards]
        if _FAULTS[fault] != Verdict.BROKEN or spread_of(piles[0]) != "squared":
            return piles


def spread_of(pile: Placed) -> str:
    across, down = abs(np.subtract((pile.cards[-1].x, pile.cards[-1].y), (pile.cards[0].x, pile.cards[0].y)))
    return "squared" if max(across, down) < _FANNED else "sideways" if across > down else "downward"


def measure(materials: Materials, count: int, seed: int = 2000) -> None:
    reader, tried, right, accused = Reader(), Counter[str](), Counter[str](), 0
    for number in range(count):
        chance = Chance(f"finish {seed + number}")
        _, deck = unseen_decks(chance, materials, number)
        fault = any_fault(chance)
        piles = laid_out(chance, fault, legible_habits(chance, deck).face_step)
        cards = [card for pile in piles for card in pile.cards]
        shot = Shot(chance, materials, deck, any_camera(chance), cards)
        reading = read(reader, shot.picture(cards))
        size = "under" if shot.card_pixels < _SMALL else "over"
        groups = ["all", f"fault: {fault}", f"spread: {spread_of(piles[0])}", f"width: {size} {_SMALL} px"]
        tried.update(groups)
        verdict = reading and judge_reading(reading).verdict
        right.update(groups if verdict == _FAULTS[fault] else ())
        accused += verdict == Verdict.BROKEN != _FAULTS[fault]
    rows = (f"| {group} | {right[group]}/{tried[group]} |" for group in sorted(tried))
    print("| Finishes | Verdicts right |\n|---|---|", *rows, f"\nWrongly called broken: {accused}", sep="\n")

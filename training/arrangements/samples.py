"""Arrangements as the layout network is shown them, with the answers that it should give."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike.features import MOST_PILES, OWN, Part, Whole
from kabal.vision.layouts.klondike.views import View, views
from training.arrangements.blocks import Placed
from training.arrangements.laying import Layer, in_arcs
from training.arrangements.others import no_game
from training.arrangements.positions import any_fault, any_position, finish
from training.arrangements.seeing import NO_PILE, Seen, see
from training.arrangements.spares import spare_cards
from training.chance import Chance

UNASKED = -1


def any_game(chance: Chance) -> list[Placed]:
    if chance.odds(0.006):  # a finish whose cards hardly overlap, or not at all
        return Layer(chance, tightest=chance.uniform(0.6, 1.5)).lay(finish(chance, any_fault(chance)))
    if chance.odds(0.005):
        return in_arcs(chance, finish(chance, any_fault(chance)))
    piles = Layer(chance).lay(any_position(chance), tops_only=chance.odds(0.06))
    columns = [pile for pile in piles if pile.part < Part.FOUNDATION]
    only_columns = chance.odds(0.03) and sum(bool(pile.cards) for pile in columns) >= 5  # the rest is out of view
    return columns if only_columns else piles + (spare_cards(chance, piles) if chance.odds(0.04) else [])


def samples(chance: Chance, _: object = None) -> Iterator[tuple[Floats, Floats]]:
    """Rows of features; and each pile's part, followed by what the whole is. Both are padded."""
    while True:
        is_game = chance.odds(0.85)
        piles = any_game(chance) if is_game else no_game(chance)
        seen = see(chance, piles)
        for view in views(seen.spread):
            parts, whole = truth(piles, seen, view)
            rows, answers = np.zeros((MOST_PILES, OWN.stop), np.float16), np.full(MOST_PILES + 1, UNASKED, np.int8)
            rows[: len(parts)], answers[-1] = view.features, whole if is_game else Whole.NO_GAME
            if is_game and view.is_turned == seen.is_turned:
                answers[: len(parts)] = parts
            yield rows, answers


def truth(piles: list[Placed], seen: Seen, view: View) -> tuple[list[int], Whole]:
    """A column may fall into several heaps. Of any other pile, only the heap with its top card has its part."""
    pile_of = {id(card): number for card, number in zip(view.cards, seen.piles, strict=True)}
    order = {id(card): number for number, card in enumerate(view.cards)}
    owners, is_mixed = [], False
    for heap in view.heaps:
        named = {pile_of[id(card)] for card in heap.faces if card.chances is not None} - {NO_PILE}
        real = Counter(pile_of[id(card)] for card in heap.faces + heap.backs if pile_of[id(card)] != NO_PILE)
        owners.append(max(named or real, key=real.__getitem__, default=NO_PILE))
        is_mixed |= len(named) > 1
    latest = [
        max((order[id(c)] for c in h.faces + h.backs if pile_of[id(c)] == owner), default=0)
        for h, owner in zip(view.heaps, owners, strict=True)
    ]
    parts = []
    for owner, last in zip(owners, latest, strict=True):
        part = Part.STRAY if owner == NO_PILE else piles[owner].part
        has_the_top = last == max(other for other, its in zip(latest, owners, strict=True) if its == owner)
        parts.append(part if has_the_top or part < Part.FOUNDATION else Part.STRAY)
    return parts, Whole.MISJUDGED if is_mixed or view.is_turned != seen.is_turned else Whole.GAME

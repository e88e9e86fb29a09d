"""The verdict on one photo."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np

from kabal.referee.verdict import Judgement, Ruling, Verdict
from kabal.rules import DECK, Card, Foul, Rule, Suit
from kabal.rules.cards import JACK, KING, is_the_deck
from kabal.rules.klondike import STANDARD, Move, Rules, Table
from kabal.vision.arrays import length
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import LEGIBLE, Face, Flaw, Pile

_CLOSE = 1.4  # usual steps; a card that was overlooked leaves two
_MOSTLY = 0.7
_END_TO_END = 2.0  # card lengths from the last card of one fan to the first of the next


def judge_reading(reading: Reading, rules: Rules = STANDARD) -> Judgement[Table, Move]:
    """A photo shows no moves, so at best the game is finished."""
    table = reading.table
    seen = {face.card for face in reading.faces}
    fouls: list[Foul] = []
    missing: list[Card] = []
    misplaced: list[Card] = []
    for pile in reading.foundations:
        if _is_a_fan(pile):
            strangers, gaps = _faults(pile, reading.sure)
            strangers = [foul for foul in strangers if not _ends_the_next_fan(foul.cards[0], pile, reading)]
            misplaced += [foul.cards[0] for foul in strangers]
            missing += [card for card, _ in gaps if card not in seen]
            fouls += strangers + list(dict.fromkeys(foul for card, foul in gaps if card not in misplaced))
    # A fan that is out of order has a top card that says nothing of the cards beneath.
    fouls = fouls or reading.fouls(rules)
    left_over = _left_over(reading) if table.is_won else []
    cleared = not table.loose_cards() and reading.stock is None and not left_over
    fanned_out = len(table.foundations) == len(Suit) and any(len(pile.faces) > 2 for pile in reading.foundations)
    if cleared and fanned_out and reading.sure and not fouls:
        missing += [card for card in DECK if card.rank > table.height(card.suit)]
    verdict = Verdict.BROKEN if fouls else Verdict.FINISHED if cleared and table.is_won else Verdict.UNFINISHED
    unseen = tuple(card for card in DECK if card not in seen)
    is_all_there = is_the_deck(filter(None, (*table.loose_cards(), *table.built_cards()))) and not reading.strays
    harmless = [
        Flaw.NUMBERING,
        *[Flaw.UNCLEAR_PILES] * (is_all_there or (cleared and len(table.foundations) == len(Suit))),
    ]
    return Judgement(
        verdict,
        table,
        tuple(map(Ruling, fouls)),
        unseen_cards=unseen,
        missing=tuple(missing),
        misplaced=(*misplaced, *left_over),
        flaws=tuple(flaw for flaw in reading.flaws if flaw not in harmless),
    )


def _is_a_fan(pile: Pile) -> bool:
    """Three high cards are rather the corners that peek out of a heap, and one may be the next heap's."""
    first = pile.cards[0]
    return len(pile.faces) > 3 or (len(pile.faces) == 3 and (first is None or first.rank <= 3))


def _ends_the_next_fan(card: Card, pile: Pile, reading: Reading) -> bool:
    """Where two fans lie end to end, the last card of one may be taken for the first of the other."""
    first, lasts = pile.faces[0], (other.faces[-1] for other in reading.foundations)
    return card == first.card and any(one.card and card.follows(one.card) and _is_by(first, one) for one in lasts)


def _is_by(face: Face, other: Face) -> bool:
    if not (face.corners and other.corners):
        return True
    apart = math.dist(np.mean(face.corners, axis=0), np.mean(other.corners, axis=0))
    return apart < _END_TO_END * math.dist(*face.corners[1:3])


def _left_over(reading: Reading) -> list[Card]:
    """The strays that a squared foundation should hold. Those of a suit that is spread may be a part of its fan."""
    fanned = [card for pile in reading.foundations if len(pile.faces) > 2 for card in pile.cards if card]
    spread = Counter(card.suit for card in (*reading.strays, *fanned))
    tops = reading.table.foundations
    return [card for card in reading.strays if spread[card.suit] <= KING // 2 and card not in tops]


def _faults(pile: Pile, complete: bool) -> tuple[list[Foul], list[tuple[Card, Foul]]]:
    """Fouls for the cards that are out of place in a fan, and the cards that it skips."""
    cards, are_close = _without_jokers(pile, _each_once(_beyond_doubt(pile)))
    sure = list(filter(None, cards))
    chains: list[list[Card]] = []
    for card in sure:
        rising = (chain for chain in chains if chain[-1].suit == card.suit and chain[-1].rank < card.rank)
        chains.append([*max(rising, key=len, default=[]), card])
    orderly = max(chains, key=len, default=[])
    strangers = [
        Foul(Rule.FOUNDATION, (card, *filter(None, cards[: cards.index(card)][-1:])))
        for card in sure
        if card not in orderly
    ]
    # A card that was not read is missing only if the reader overlooked none, or if the fan has no room for it.
    gaps = [
        (Card(rank, lower.suit), Foul(Rule.FOUNDATION, (upper, lower)))
        for (lower, upper), is_close in zip(pairwise(cards), are_close, strict=True)
        if (complete or is_close) and lower and upper and lower in orderly and upper in orderly
        for rank in range(lower.rank + 1, min(upper.rank, KING))
        if Card(rank, lower.suit) in sure or Card(rank, lower.suit) not in pile.cards
    ]
    return strangers, gaps


def _without_jokers(pile: Pile, cards: list[Card | None]) -> tuple[list[Card | None], list[bool]]:
    """The cards, and whether each lies close to the next. What seems a joker on a ten may be the jack."""
    are_close = _are_close(pile)
    for place in range(len(cards) - 2, 0, -1):
        if pile.faces[place].is_joker and (lower := cards[place - 1]) and lower.rank + 1 != JACK:
            del cards[place]
            are_close[place - 1] &= are_close.pop(place)
    return cards, are_close


def _each_once(read: list[Card | None]) -> list[Card | None]:
    """A card's two ends may pass for two cards, and a Kn for a K. The one that lies nearest its place is kept."""
    places = sorted(enumerate(read), key=lambda one: -abs(one[0] + 1 - one[1].rank) if one[1] else 0)
    kept = {card: place for place, card in places}
    return [card if kept[card] == place else None for place, card in enumerate(read)]


def _beyond_doubt(pile: Pile) -> list[Card | None]:
    """In a whole suit, a misread rank would be there twice. Where none is, the faint cards are right too.

    If one card was overlooked, a misread one may take its rank, and would then seem out of order.
    """
    looks = np.array([face.looks for face in pile.faces]).reshape(-1, len(Suit), KING)
    ranks, suit = (looks.sum(axis=1).argmax(axis=1) + 1).tolist(), list(Suit)[looks.sum(axis=(0, 2)).argmax()]
    adds_up = len(set(ranks)) == len(ranks) >= KING - (ranks == sorted(ranks)) and all(pile.cards)
    is_faint = sum(face.sure for face in pile.faces) < _MOSTLY * len(ranks)
    if is_faint and not adds_up:  # then nor are the clear ones to be trusted
        return [None] * len(ranks)
    return [
        face.card if face.sure else Card(rank, suit) if adds_up and chance > LEGIBLE else None
        for face, rank, chance in zip(pile.faces, ranks, looks.sum(axis=1).max(axis=1), strict=True)
    ]


def _are_close(pile: Pile) -> list[bool]:
    """Whether each card lies no farther from the next than those around it do."""
    if not all(face.corners for face in pile.faces):
        return [False] * (len(pile.faces) - 1)
    steps = length(np.diff([np.mean(face.corners, axis=0) for face in pile.faces], axis=0))
    return [bool(step < _CLOSE * np.median(steps[max(n - 3, 0) : n + 4])) for n, step in enumerate(steps)]

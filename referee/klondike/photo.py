"""The verdict on one photo."""

from itertools import pairwise

from kabal.referee.verdict import Judgement, Ruling, Verdict
from kabal.rules import DECK, Card, Foul, Rule, Suit
from kabal.rules.cards import KING
from kabal.rules.klondike import STANDARD, Move, Rules, Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Pile


def judge_reading(reading: Reading, rules: Rules = STANDARD) -> Judgement[Table, Move]:
    """A photo shows no moves, so at best the game is finished."""
    table = reading.table
    seen = {face.card for face in reading.faces}
    fouls: list[Foul] = []
    missing: list[Card] = []
    misplaced: list[Card] = []
    for pile in reading.foundations:
        if len(pile.faces) > 2:
            strangers, gaps = _faults(pile, reading.sure)
            misplaced += [foul.cards[0] for foul in strangers]
            missing += [card for card, _ in gaps if card not in seen]
            fouls += strangers + list(dict.fromkeys(foul for card, foul in gaps if card not in misplaced))
    # A fan that is out of order has a top card that says nothing of the cards beneath.
    fouls = fouls or reading.fouls(rules)
    cleared = not table.loose_cards() and reading.stock is None
    fanned_out = len(table.foundations) == len(Suit) and any(len(pile.faces) > 2 for pile in reading.foundations)
    if cleared and fanned_out and reading.sure and not fouls:
        missing += [card for card in DECK if card.rank > table.height(card.suit)]
    verdict = Verdict.BROKEN if fouls else Verdict.FINISHED if cleared and table.is_won else Verdict.UNFINISHED
    unseen = tuple(card for card in DECK if card not in seen)
    rulings = tuple(map(Ruling, fouls))
    return Judgement(verdict, table, rulings, unseen_cards=unseen, missing=tuple(missing), misplaced=tuple(misplaced))


def _faults(pile: Pile, complete: bool) -> tuple[list[Foul], list[tuple[Card, Foul]]]:
    """Fouls for the cards that are out of place in a fan, and the cards that it skips."""
    cards = [face.card for face in pile.faces]
    sure = [face.card for face in pile.faces if face.sure and face.card]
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
    # A card that was not read is missing only if the reader is sure that it overlooked none.
    gaps = [
        (Card(rank, lower.suit), Foul(Rule.FOUNDATION, (upper, lower)))
        for lower, upper in pairwise(cards)
        if complete and lower and upper and lower in orderly and upper in orderly
        for rank in range(lower.rank + 1, min(upper.rank, KING))
    ]
    return strangers, gaps

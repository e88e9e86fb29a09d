"""The 52 cards."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Literal, NamedTuple

from kabal.rules.errors import NotationError, Problem

ACE, JACK, KING = 1, 11, 13
RANK_LETTERS = "A23456789TJQK"
UNKNOWN = "??"
Build = Literal["down", "up"]


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


_RED = frozenset({Suit.HEARTS, Suit.DIAMONDS})
_SUIT_NAMES = [
    "s ♠ ♤ spades spade spar", "h ♥ ♡ hearts heart hjerter", "d r ♦ ♢ diamonds diamond ruter",
    "c k ♣ ♧ clubs club kløver klover kloever",
]  # fmt: skip
_RANK_NAMES = [
    "a e ace ess", "2 two to", "3 three tre", "4 four fire", "5 five fem", "6 six seks", "7 seven sju syv",
    "8 eight åtte", "9 nine ni", "t 10 ten ti", "j kn jack knekt", "q d queen dame", "k king konge",
]  # fmt: skip
_SUITS = {name: suit for suit, names in zip(Suit, _SUIT_NAMES, strict=True) for name in names.split()}
_RANKS = {name: rank for rank, names in enumerate(_RANK_NAMES, 1) for name in names.split()}
_ANY_RANK, _ANY_SUIT = ("|".join(sorted(names, key=len, reverse=True)) for names in (_RANKS, _SUITS))
SPELLING = re.compile(rf"(?:({_ANY_RANK})(?: of | ?)({_ANY_SUIT})|({_ANY_SUIT}) ?({_ANY_RANK}))(?!\w)", re.IGNORECASE)


class Card(NamedTuple):
    rank: int
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Takes `TH`, `10h`, `10♥`, `h10`, `hjerter 10` and `ten of hearts`."""
        found = SPELLING.fullmatch(text.strip().casefold().replace("\ufe0f", ""))
        if not found or (found[1] or found[4]) not in _RANKS or (found[2] or found[3]) not in _SUITS:
            raise NotationError(Problem.CARD, text)
        rank, suit = found[1] or found[4], found[2] or found[3]
        # In the contract's notation K is a king and D diamonds. A Norwegian may mean kløver and dame.
        if (suit == "k" and not rank[1:].isalpha()) or (rank == "d" and suit.isalpha() and len(suit) == 1):
            if " " in text.strip():  # two ranks, as in "K Q J"
                raise NotationError(Problem.CARD, text.split()[0])
            raise NotationError(Problem.AMBIGUOUS, text)
        return cls(_RANKS[rank], _SUITS[suit])

    @property
    def is_red(self) -> bool:
        return self.suit in _RED

    @property
    def number(self) -> int:
        """Its place in DECK."""
        return "SHDC".index(self.suit) * 13 + self.rank - 1

    def fits_on(self, other: "Card", build: Build = "down") -> bool:
        """Whether it may lie on `other` in a column."""
        return self.next_in_rank(other, build) and self.is_red != other.is_red

    def next_in_rank(self, other: "Card", build: Build) -> bool:
        return self.rank - other.rank == (1 if build == "up" else -1)

    def follows(self, other: "Card") -> bool:
        """Whether it may lie on `other` on a foundation."""
        return self.suit == other.suit and self.rank == other.rank + 1

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))
Cards = tuple[Card | None, ...]  # None is a card that is there, but not known


def stack_under(top: Card | None) -> tuple[Card, ...]:
    """What a foundation's top implies, itself included."""
    return DECK[top.number - top.rank + 1 : top.number + 1] if top else ()


def is_the_deck(cards: Iterable[Card]) -> bool:
    return sorted(cards) == sorted(DECK)


def ranks_between(one: Card, other: Card) -> list[tuple[int, bool]]:
    """Of the cards that would join the two in a run, each with whether it is red. Empty where none could."""
    low, high = sorted((one, other))
    ranks = [(rank, low.is_red != bool((rank - low.rank) % 2)) for rank in range(low.rank + 1, high.rank + 1)]
    return ranks[:-1] if ranks[-1:] == [(high.rank, high.is_red)] else []


def renamed(cards: Cards, names: Mapping[Card, Card]) -> Cards:
    return tuple(card and names.get(card, card) for card in cards)


def filled(cards: Cards, names: Iterator[Card]) -> Cards:
    """The unknown ones take those names, for as long as they last."""
    return tuple(card or next(names, None) for card in cards)

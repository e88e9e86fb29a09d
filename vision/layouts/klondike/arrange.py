"""Asks the layout network about each view of a spread, and keeps the likeliest."""

from dataclasses import dataclass
from functools import cache

from kabal import models
from kabal.rules.cards import DECK, KING, Card
from kabal.rules.klondike import COLUMNS, STOCK_CARDS
from kabal.vision.arrays import Floats, softmax
from kabal.vision.cards.faces import likely_cards
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.networks import Network
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.features import Part, Whole
from kabal.vision.layouts.klondike.layout import Layout, likeliest_layout
from kabal.vision.layouts.klondike.numbering import within_the_picture
from kabal.vision.layouts.klondike.views import View, views
from kabal.vision.layouts.sides import downward
from kabal.vision.observation import CLEAR

_NO_GAME = 0.4  # so that either of the network's two members can refuse, if it is sure enough
_UPRIGHT = 0.7
_FEWEST = 4  # columns and foundations; fewer are the start of a deal, or a corner of a table


@dataclass(frozen=True)
class Arrangement:
    cards: list[FoundCard]  # all that may be there, however faint
    layout: Layout
    to_frame: Floats
    view_chance: float  # that it is a game, seen from the right side and piled up rightly

    @property
    def chance(self) -> float:
        return self.view_chance * self.layout.chance


def arrange(spread: Spread, expected: bool = False) -> Arrangement:
    """Where a game is `expected`, any cards will do for one."""
    options = []
    for view in views(spread):
        parts, whole = (softmax(logits[0]) for logits in _network()(view.features[None]))
        options.append((whole, view, likeliest_layout(view.heaps, parts)))
    if not options:
        raise NoTableError
    whole, view, layout = max(options, key=lambda option: option[0][Whole.GAME] * _upright(option[1]))
    if not expected and (whole[Whole.NO_GAME] > _NO_GAME or _is_too_little(layout)):
        raise NoTableError
    # Views that give the same table, as both sides of four kings do, share the chance between them.
    alike = sum(whole[Whole.GAME] for whole, _, other in options if _outcome(other) == _outcome(layout))
    everything = sum(whole[Whole.GAME] for whole, _, _ in options)
    layout = within_the_picture(layout, view.to_frame, spread.size)
    return Arrangement(view.cards, layout, view.to_frame, float(alike / max(everything, 1)))


@cache
def _network() -> Network:
    return Network("layouts", models.FOLDER)


def _is_too_little(layout: Layout) -> bool:
    """With only a column or two it can be nothing but the end of a game, and then the deck must add up."""
    columns, foundations = sum(map(bool, layout.columns)), layout.of(Part.FOUNDATION)
    built = sum(max((card.rank for card in likely_cards(pile.heap)), default=KING) for pile in foundations)
    loose = sum(len(pile.heap.faces) for pile in layout.piles if pile.part != Part.FOUNDATION)
    most = built + loose + columns * (COLUMNS - 1) + STOCK_CARDS
    suits = [card.suit for pile in foundations for card in _clear_top(pile.heap)]
    adds_up = most >= len(DECK) and (not columns or len(set(suits)) == len(suits))
    return columns + len(foundations) < _FEWEST or (columns <= 2 and not adds_up) or not layout.chance


def _clear_top(heap: Heap) -> list[Card]:
    return likely_cards(heap)[-1:] if heap.faces[-1].clarity > CLEAR else []


def _upright(view: View) -> float:
    """Where every pile is squared, nothing shows the player's side. The camera's own is then the better guess."""
    return 1 + _UPRIGHT * float(downward(view.to_frame)[1])


def _outcome(layout: Layout) -> object:
    played = (pile for pile in layout.piles if pile.heap.faces and pile.part < Part.STOCK)
    return {(pile.part, pile.heap.faces[-1].likeliest) for pile in played}

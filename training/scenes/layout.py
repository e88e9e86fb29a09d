"""Where the cards of a table lie. The unit is a card's width, x runs right, and y towards the player."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from training.chance import Chance
from training.decks.deck import BACK, JOKER


@dataclass(frozen=True)
class Laid:
    card: int
    x: float  # of its centre
    y: float
    angle: float = 0.0


@dataclass(frozen=True)
class Piles:
    """What each pile holds, bottom card first."""

    columns: Sequence[Sequence[int]]
    foundations: Sequence[Sequence[int]]
    waste: Sequence[int]
    stock: int

    @classmethod
    def any(cls, chance: Chance) -> "Piles":
        """Piles of a game's sizes, with cards at random: the finder does not name them."""
        cards = chance.sample(range(52), 20)

        def some(count: int) -> list[int]:
            return chance.choices(cards, k=count)

        columns = [
            [BACK] * chance.choice([0, chance.randint(0, 6), number]) + some(chance.choice([0, 1, 1, 1, 2, 3, 5, 8]))
            for number in range(7)
        ]
        foundations = [some(chance.randint(0, 4)) for _ in range(4)]
        return cls(columns, foundations, some(chance.randint(0, 8)), chance.randint(0, 8))


class Habits:
    """One player's way of laying cards. A card in the same place lies the same way each time."""

    def __init__(self, chance: Chance, aspect: float, untidiness: float = 1.0) -> None:
        self._seed, self.aspect = chance.getrandbits(32), aspect
        self._mess = untidiness
        self.pitch = chance.uniform(1.06 + 0.05 * untidiness, 1.55)
        self.face_step = chance.uniform(0.21, 0.36) * aspect
        self.back_step = chance.uniform(0.1, 0.32) * aspect
        self.waste_style = chance.choice(["squared", "squared", "fanned", "heap"])
        self.foundation_step = 0.0
        self.stock_in_hand = chance.odds(0.15)
        self.stock_on_right = chance.odds(0.2)
        self.row_y = -aspect * chance.uniform(1.12 + 0.04 * untidiness, 1.5)

    def lay(self, piles: Piles) -> list[Laid]:
        """Every card, in the order that they were put down."""
        laid = []
        for number, column in enumerate(piles.columns):
            steps = [(0.0, self.back_step if card == BACK else self.face_step) for card in column]
            laid += self._pile(f"column {number}", column, number * self.pitch, 0, steps)
        slots = [self.pitch * (6 - slot if self.stock_on_right else slot) for slot in range(7)]
        for number, pile in enumerate(piles.foundations):
            y = self.row_y - 12 * self.foundation_step
            laid += self._pile(f"foundation {number}", pile, slots[3 + number], y, [(0, self.foundation_step)] * 13)
        if not self.stock_in_hand:
            laid += self._pile("stock", [BACK] * min(piles.stock, 8), slots[0], self.row_y, [(0, 0)] * 8)
        waste = piles.waste[-8:]
        steps = [(0.0, 0.0)] * len(waste)
        x = slots[1]
        if self.waste_style == "fanned":
            steps[-3:] = [(0.28, 0.0)] * len(steps[-3:])
            x -= 0.56 * self.stock_on_right
        return laid + self._pile("waste", waste, x, self.row_y, steps, heap=self.waste_style == "heap")

    def _pile(
        self,
        name: str,
        cards: Sequence[int],
        x: float,
        y: float,
        steps: Sequence[tuple[float, float]],
        heap: bool = False,
    ) -> list[Laid]:
        chance, mess = Chance(f"{self._seed} {name}"), self._mess
        x, y = x + chance.gauss(0, 0.025 * mess), y + chance.gauss(0, 0.05 * mess)
        lean = chance.gauss(0, 0.018 * mess)
        laid = []
        for card, (across, down) in zip(cards, steps, strict=False):
            loose = mess * (1 if across or down else 0.4) + 2.5 * heap
            wobble = [chance.gauss(0, spread * loose) for spread in (0.018, 0.012, 0.02)]
            askew = chance.odds(0.06) and mess > 1.5
            wobble[2] *= 1 + (heap or askew) * mess
            wobble[2] += math.pi * chance.odds(0.5)  # backs with a picture lie either way up
            laid.append(Laid(card, x + wobble[0], y + wobble[1], wobble[2] - lean))
            stride = 1 + chance.uniform(-0.1, 0.1) * min(mess, 3)
            x, y = x + (across + lean * down) * stride, y + down * stride
        return laid


def scattered(chance: Chance, count: int, reach: float) -> list[Laid]:
    """Cards and jokers that belong to no pile."""
    return [
        Laid(
            chance.choice([chance.randrange(52), chance.randrange(52), BACK, JOKER]),
            chance.uniform(0, reach),
            chance.uniform(0, reach),
            chance.uniform(0, 6.3),
        )
        for _ in range(count)
    ]


def suits_in_rows(aspect: float, step: float) -> list[Laid]:
    """The whole deck, as `kabal learn` wants to see it."""
    return [Laid(card, card % 13 * step, card // 13 * aspect * 1.12) for card in range(52)]


def deck_in_rows(chance: Chance, cards: Sequence[int], aspect: float) -> list[Laid]:
    """As a hand spreads it: in two to four rows that bend a little, with uneven steps."""
    rows, step, pitch = chance.randint(2, 4), chance.uniform(0.27, 0.45), aspect * chance.uniform(1.1, 1.4)
    each, bend, laid = math.ceil(len(cards) / rows), chance.gauss(0, 0.012), []
    for row in range(rows):
        x = chance.gauss(-each * step / 2, 0.2)
        for card in cards[row * each :][:each]:
            y, turn = row * pitch + bend * x * x + chance.gauss(0, 0.02), 2 * bend * x + chance.gauss(0, 0.02)
            laid.append(Laid(card, x, y, turn + math.pi * chance.odds(0.5)))
            x += step * chance.uniform(0.75, 1.25)
    return laid

"""Reads the order of shuffled decks that are spread face up in rows, with decks that were not trained on."""

from collections import Counter

from benchmarks.rendered import any_camera, unseen_decks
from kabal.rules import DECK
from kabal.vision.cards.fans import as_cards_of, fans_in, in_reading_order
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.layout import deck_in_rows
from training.scenes.shot import Shot


def measure(materials: Materials, count: int, seed: int = 1000) -> None:
    reader, total = Reader(), Counter[str]()
    for number in range(seed, seed + count):
        chance = Chance(f"deck {number}")
        deck, order = unseen_decks(chance, materials, number)[1], chance.sample(DECK, len(DECK))
        laid = deck_in_rows(chance, [card.number for card in order], deck.aspect)
        try:
            spread = reader.read(Shot(chance, materials, deck, any_camera(chance), laid).picture(laid))
            read = list(filter(None, as_cards_of(in_reading_order(fans_in(spread)), DECK)))
        except NoTableError:
            read = []
        total["right" if read == order else "in a wrong order" if len(read) == len(DECK) else "with cards missing"] += 1
    print(f"Spread decks, of {count}:", ", ".join(f"{number} {how}" for how, number in total.most_common()))

"""Reads tables of held-out decks before and after `kabal learn`, and of decks whose letters no deck has."""

import time
from collections import Counter

from benchmarks.photos import read
from benchmarks.rendered import photo, some_table
from benchmarks.scoring import HEADING, row, score
from kabal.rules.klondike.notation import to_json
from kabal.vision.cards.learning import label_rows
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoDeckError
from training.chance import Chance
from training.decks.deck import Deck
from training.decks.materials import Materials
from training.scenes.layout import suits_in_rows
from training.scenes.shot import Camera, Shot

ODD_ALPHABETS = ["T B V H", "A C W P"]  # in no deck that the namer was trained on


def measure(materials: Materials, tables: int = 12) -> None:
    chance, plain = Chance("learning"), Reader()
    decks = {art.name: Deck(chance, materials, art) for art in materials.artworks}
    if materials.fonts:
        decks |= {letters: Deck(chance, materials, alphabet=letters) for letters in ODD_ALPHABETS}
    print(HEADING)
    for name, deck in decks.items():
        rows = suits_in_rows(deck.aspect, 1.1)
        lesson = Shot(chance, materials, deck, Camera((3000, 2000), tilt=10, blur=1), rows).picture(rows)
        start = time.perf_counter()
        try:
            surveyed, names = plain.indices(lesson)
            learned = label_rows(surveyed.indices, names)
        except NoDeckError:
            print(f"| {name}: the lesson was not understood |")
            continue
        taught = Reader(learned)
        took = f"{len(set(learned.cards.tolist()))} cards in {time.perf_counter() - start:.1f} s"
        before, after = Counter[str](), Counter[str]()
        for _ in range(tables):
            table = some_table(chance)
            picture, _ = photo(chance, materials, deck, table)
            before.update(score(to_json(table), read(plain, picture)))
            after.update(score(to_json(table), read(taught, picture)))
        print(row(name, before), row(f"{name}, learned ({took})", after), sep="\n", flush=True)

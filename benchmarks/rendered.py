"""Reads rendered tables at 1080p, from all stages of a game, with decks and fonts that were not trained on."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.photos import read
from benchmarks.scoring import HEADING, row, score
from kabal.rules import Suit
from kabal.rules.klondike import COLUMNS, STANDARD, Column, Table
from kabal.rules.klondike.notation import to_json
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from training.chance import Chance
from training.decks.artwork import Artwork
from training.decks.deck import Deck
from training.decks.design import ALPHABETS
from training.decks.ink import HEIGHT, WIDTH
from training.decks.materials import HELD_OUT, Materials
from training.games.script import hinted_moves, piles_of, shuffled
from training.scenes.layout import Habits, Laid
from training.scenes.shot import Camera, Shot


def held_out(description: str | None) -> tuple[argparse.ArgumentParser, Materials]:
    """A parser with the flags that say where the materials are, and the held-out ones among them."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--artwork", type=Path, nargs="*", default=[])
    parser.add_argument("--fonts", type=Path, nargs="*", default=[])
    options = parser.parse_known_args()[0]
    return parser, Materials.load(options.artwork, options.fonts).split(HELD_OUT)[1]


def unseen_decks(chance: Chance, materials: Materials, number: int) -> tuple[str, Deck]:
    kinds: list[str | Artwork] = [*ALPHABETS, *materials.artworks]
    kind = kinds[number % len(kinds)]
    if isinstance(kind, str):
        return f"drawn, {kind}", Deck(chance, materials, alphabet=kind)
    return f"artwork, {kind.name}", Deck(chance, materials, kind)


def legible_habits(chance: Chance, deck: Deck) -> Habits:
    """Players fan their cards so that they can read them: the rank shows, and at least half of the pip."""
    habits, place = Habits(chance, deck.aspect), deck.index_place(4)
    habits.face_step = max(habits.face_step, (place.y + 1.15 * place.drop) / HEIGHT * deck.aspect)
    return habits


def some_table(chance: Chance) -> Table:
    table = shuffled(chance.getrandbits(32))
    moves = hinted_moves(table, STANDARD)
    for move in moves[: chance.randint(0, len(moves))]:
        table = table.play(move)
    return table


def any_camera(chance: Chance) -> Camera:
    turn = chance.choice([0, 180]) + chance.gauss(0, 6)
    tilt, fill, blur = chance.uniform(0, 55), chance.uniform(0.7, 0.95), chance.uniform(0.5, 1.5)
    return Camera((1920, 1080), tilt, turn, fill, blur, chance.spread(1, 6))


def numberings(table: Table) -> Iterator[Table]:
    """No picture shows at which end an empty column lies, unless a column would then hold too many backs."""
    yield table
    laid = [number for number, column in enumerate(table.columns) if column != Column()]
    for by in range(-min(laid), COLUMNS - max(laid)) if laid else ():
        columns = table.columns[-by:] + table.columns[:-by]
        if by and all(len(column.down or ()) <= number for number, column in enumerate(columns)):
            yield replace(table, columns=columns)


def photo(chance: Chance, materials: Materials, deck: Deck, table: Table) -> tuple[Image, Shot]:
    habits = legible_habits(chance, deck)
    cards = habits.lay(piles_of(table, chance.sample(list(Suit), 4)))
    shot = Shot(chance, materials, deck, any_camera(chance), [*cards, Laid(0, 0, 0), Laid(0, 6 * habits.pitch, 0)])
    return shot.picture(cards), shot


def measure(materials: Materials, count: int, seed: int = 1000) -> None:
    reader = Reader()
    totals: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for number in range(count):
        chance = Chance(f"rendered {seed + number}")
        (kind, deck), table = unseen_decks(chance, materials, number), some_table(chance)
        picture, shot = photo(chance, materials, deck, table)
        reading = read(reader, picture)
        result = max((score(to_json(one), reading) for one in numberings(table)), key=lambda one: one["right"])
        height, built = deck.index_place(4).height / WIDTH * shot.card_pixels, len(table.built_cards())
        groups = [
            "all",
            kind,
            "tilt " + ("0–20°" if shot.camera.tilt < 20 else "20–40°" if shot.camera.tilt < 40 else "40–55°"),
            "rank " + ("over 20 px" if height > 20 else "15–20 px" if height > 15 else "under 15 px"),
            "blur " + ("over 1 px" if shot.camera.blur > 1 else "under 1 px"),
            "noise " + ("over 3 levels" if shot.camera.noise > 3 else "under 3 levels"),
            "foundations hold " + ("0–9" if built < 10 else "10–29" if built < 30 else "30–52"),
        ]
        for group in enumerate(groups):
            totals[group].update(result)
    print(HEADING, *(row(name, total) for (_, name), total in sorted(totals.items())), sep="\n")

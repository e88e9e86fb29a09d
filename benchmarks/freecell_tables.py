"""Reads rendered tables of FreeCell at 1080p, with decks and fonts that were not trained on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise

from benchmarks.rendered import any_camera, legible_habits, unseen_decks
from kabal.games import GAMES, shown_game
from kabal.rules.freecell import Table
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.freecell.report import read_table
from training.arrangements.freecell import any_table, lay
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.shot import Shot


def photos(materials: Materials, count: int, seed: int) -> Iterator[tuple[Table, Image]]:
    for number in range(count):
        chance = Chance(f"freecell {seed + number}")
        (_, deck), table = unseen_decks(chance, materials, number), any_table(chance)
        cards = lay(chance, table, legible_habits(chance, deck).face_step)
        yield table, Shot(chance, materials, deck, any_camera(chance), cards).picture(cards)


def right_cards(table: Table, read: Table) -> int:
    """In their own pile and order. No picture shows at which end an empty column lies, so any such numbering counts."""
    laid = [n for n, column in enumerate(table.columns) if column]
    shifted = (table.columns[-by:] + table.columns[:-by] for by in range(-min(laid), len(table.columns) - max(laid)))
    in_columns = max(sum(map(in_common, columns, read.columns)) for columns in shifted)
    return in_columns + len({*table.cells} & {*read.cells}) + len({*table.foundations} & {*read.foundations})


def fits_klondike(table: Table) -> bool:
    """As its last moves, with the one card in a cell for a waste."""
    are_runs = all(upper.fits_on(lower) for column in table.columns for lower, upper in pairwise(column))
    return are_runs and len(table.cells) <= 1 and not all(table.columns)


def measure(materials: Materials, count: int, seed: int = 3000) -> None:
    reader, totals = Reader(), Counter[str]()
    for table, picture in photos(materials, count, seed):
        cards = len(table.loose_cards()) + len(table.foundations)
        totals["cards"] += cards
        with suppress(NoTableError):
            spread = reader.read(picture)
            totals["told"] += shown_game(spread) is GAMES["freecell"] or fits_klondike(table)
            reading = read_table(spread)
            right = right_cards(table, reading.table)
            is_exact = right == cards == len(reading.faces)
            totals.update(right=right, exact=is_exact, sure=reading.sure, wrongly=reading.sure and not is_exact)
    print(f"FreeCell: {totals['right'] / totals['cards']:.2%} of {totals['cards']} cards; of {count} tables", end="")
    print(", {exact} exact, {sure} sure, {wrongly} wrongly sure, and {told} of a game that fits".format_map(totals))


def in_common(true: tuple[object, ...], read: tuple[object, ...]) -> int:
    return sum(block.size for block in SequenceMatcher(a=true, b=read).get_matching_blocks())

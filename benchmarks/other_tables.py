"""Reads rendered tables of Pyramid and Spider at 1080p, with decks and fonts that were not trained on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from benchmarks.freecell_tables import in_common
from benchmarks.rendered import any_camera, legible_habits, unseen_decks
from kabal.games import GAMES, shown_game
from kabal.rules import pyramid, spider
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from training.chance import Chance
from training.decks.materials import Materials
from training.games.beats import flat
from training.games.plain import PLAYERS
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Laid
from training.scenes.shot import Shot

_FEWEST = 3  # cards, which are no game of their own


def photos(game: str, materials: Materials, count: int, seed: int) -> Iterator[tuple[Any, Any, Image]]:
    """From all stages of the simulator's games, with their rules. Its players push long columns together."""
    kind = PLAYERS[game]
    for number in range(count):
        chance = Chance(f"{game} {seed + number}")
        deck, rules = unseen_decks(chance, materials, number)[1], chance.choice(kind.SETTINGS)
        habits = legible_habits(chance, deck)
        top = Tabletop(chance, habits, kind.places(chance, habits)._replace(longest=float("inf")), kind.COLUMNS)
        player = kind(Take(chance, top, habits=0), kind.shuffled(chance, rules), rules)
        player.lay_out()
        plan, room = player.plan(), [Laid(0, laid.x, laid.y) for laid in flat(top.lying)]
        for move in plan[: chance.randint(0, len(plan)) * chance.odds(0.9)]:
            if len(_showing(player.table.force(move, rules))) < _FEWEST + 2 * (game == "pyramid"):
                break
            player.record(move)
        cards = flat(top.lying)
        shot = Shot(chance, materials, deck, any_camera(chance), cards + room)
        yield _as_it_shows(player), rules, shot.picture(cards)


def right_cards(table: Any, read: Any) -> int:
    """In their own place. No picture shows at which end an empty column lies, so any such numbering counts."""
    if isinstance(table, pyramid.Table):
        piles = zip((*table.places, table.turned, table.waste), (*read.places, read.turned, read.waste), strict=True)
        return sum(bool(held) and held == seen for held, seen in piles)
    laid = [n for n, column in enumerate(table.columns) if column.up]
    shifted = (table.columns[-by:] + table.columns[:-by] for by in range(-min(laid), spider.COLUMNS - max(laid)))
    return max(sum(in_common(a.up, b.up) for a, b in zip(way, read.columns, strict=True)) for way in shifted)


def measure(game: str, materials: Materials, count: int, seed: int = 3000) -> None:
    reader, totals = Reader(), Counter[str]()
    for table, rules, picture in photos(game, materials, count, seed):
        cards = len(_showing(table))
        totals["cards"] += cards
        with suppress(NoTableError):
            spread = reader.read(picture)
            totals["told"] += shown_game(spread) is GAMES[game]
            reading = GAMES[game].read(spread, rules)
            right = right_cards(table, reading.table)
            is_exact = right == cards == len(reading.faces)
            totals.update(right=right, exact=is_exact, sure=reading.sure, wrongly=reading.sure and not is_exact)
    print(
        f"{GAMES[game].title}: {totals['right'] / totals['cards']:.2%} of {totals['cards']} cards; of {count} tables",
        end="",
    )
    print(", {exact} exact, {sure} sure, {wrongly} wrongly sure, and {told} of the right game".format_map(totals))


def _as_it_shows(player: Any) -> Any:
    """A lone pile beside the pyramid is read as the waste."""
    table = player.table
    if not isinstance(table, pyramid.Table):
        return table
    if player.top.places.in_order or not (table.turned and table.waste):
        return pyramid.Table(table.places, (), (table.waste + table.turned)[-1:])
    return pyramid.Table(table.places, table.turned, table.waste[-1:])


def _showing(table: Any) -> list[object]:
    if isinstance(table, pyramid.Table):
        return [card for held in (*table.places, table.turned, table.waste[-1:]) for card in held]
    return [card for column in table.columns for card in column.up]

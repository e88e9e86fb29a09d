"""A table as it lies, drawn in the terminal."""

from collections.abc import Collection
from itertools import zip_longest

from kabal.cli.output import Output
from kabal.rules import Card
from kabal.rules.freecell import Table as FreeCellTable
from kabal.rules.klondike import Column, Table
from kabal.rules.pyramid import ROWS
from kabal.rules.pyramid import Table as PyramidTable
from kabal.rules.spider import Table as SpiderTable

_CELL = 7


def draw_table(
    out: Output,
    table: Table | FreeCellTable | PyramidTable | SpiderTable,
    doubts: Collection[Card | None] = (),
    fouled: Collection[Card] = (),
) -> None:
    """Doubts get a `?` and fouls a `!`, so that colour is not the only sign."""
    if out.as_json:
        return
    from rich.text import Text

    say, unicode = out.words.say, out.console.encoding.startswith("utf")
    signs = dict(zip("SHDC", "♠♥♦♣" if unicode else "SHDC", strict=True))
    letters = dict(zip((1, 11, 12, 13), say("letters").split(), strict=True))
    back = Text("▒▒▒" if unicode else "###", "blue")

    def face(card: Card | None) -> Text:
        if card is None:
            return Text(" ??", "yellow")
        text = Text(f"{letters.get(card.rank, card.rank):>2}{signs[card.suit]}", "bold red" if card.is_red else "bold")
        if card in fouled:
            return text.append("!", "bold white on red")
        return text.append("?", "black on yellow") if card in doubts else text

    def row(label: str, cards: Collection[Card | None]) -> Text:
        return Text(f"{say(label) + ':':13}") + (Text(" ").join(map(face, cards)) or Text(" -"))

    def stock(size: object) -> Text:
        return Text(f"{say('stock') + ':':13} {size}")

    piles: tuple[Column, ...] = ()
    if isinstance(table, PyramidTable):
        lines = [row("turned", table.turned), row("waste", table.waste[-1:])]
        for places in (row for row in ROWS if any(table.places[place] for place in row)):
            cells = [face(held[0]) if held else Text() for held in map(table.places.__getitem__, places)]
            lines.append(
                Text("   " * (len(ROWS) - len(places))) + Text().join(c + Text(" " * (6 - len(c))) for c in cells)
            )
            lines[-1].rstrip()
    elif isinstance(table, SpiderTable):
        lines, piles = [stock(len(table.stock))], tuple(Column(*column) for column in table.columns)
    elif isinstance(table, FreeCellTable):
        lines = [row("foundations", table.foundations), row("cells", table.cells)]
        piles = tuple(Column((), column) for column in table.columns)
    else:
        piles, uncounted = table.columns, say("stock.seen" if table.has_stock else "stock.unseen")
        size = len(table.stock) if isinstance(table.stock, tuple) else uncounted
        lines = [row("foundations", table.foundations), row("waste", table.waste[-3:]), stock(size)]
    columns = [
        [Text(f"{number:>3}", "dim"), *([back + Text("?")] if down is None else [back] * len(down)), *map(face, up)]
        for number, (down, up) in enumerate(piles, 1)
    ]
    for level in zip_longest(*columns, fillvalue=Text()):
        lines.append(Text().join(cell + Text(" " * (_CELL - len(cell))) for cell in level))
        lines[-1].rstrip()
    out.show(Text("\n").join(lines))

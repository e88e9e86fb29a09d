"""What the player knows of a table, and what must be assumed about the rest."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.rules import DECK, Card
from kabal.rules.cards import KING, Cards, filled
from kabal.rules.klondike import Column, Table, Uncounted
from kabal.solver.klondike.advice import Note

_TALON, _UNSEEN_AT_DEAL = 24, 45
_MISCOUNT = 6  # cards by which a photo's face-down counts may be off


def as_seen(table: Table) -> Table:
    """Without the names of face-down cards, even where the table gives them."""
    columns = tuple(c._replace(down=(None,) * len(c.down)) if c.down else c for c in table.columns)
    # A king that may stand alone is only ever moved leftward, or it could go to and fro for ever.
    gap = next((number for number, column in enumerate(columns) if column.may_be_empty), len(columns))
    columns = tuple(
        Column((), c.up) if number < gap < len(columns) and c.down is None and c.up[0] and c.up[0].rank == KING else c
        for number, c in enumerate(columns)
    )
    table = replace(table, columns=columns)
    if table.stock == Uncounted.OUT_OF_VIEW and _counted(table) == len(DECK):
        return replace(table, stock=())
    return table


def unnamed_cards(table: Table) -> list[Card]:
    named = {*table.loose_cards(), *table.built_cards()}
    return [card for card in DECK if card not in named]


def is_whole(table: Table) -> bool:
    """Whether it holds one deck, all counted, and every column ends in cards that are known."""
    named = [*filter(None, table.loose_cards()), *table.built_cards()]
    columns = all(down is not None and (all(up) if up else not down) for down, up in table.columns)
    return columns and isinstance(table.stock, tuple) and _counted(table) == len(DECK) and len(set(named)) == len(named)


def fully_named(table: Table) -> Table | None:
    """The table with all 52 cards in their places, or None. A lone unknown card can only be the last one."""
    if table.stock == Uncounted.OUT_OF_VIEW:
        table = replace(table, stock=())
    table = replace(table, columns=tuple(column if column.up else column.keeping(0) for column in table.columns))
    if len(missing := unnamed_cards(table)) == 1 and table.loose_cards().count(None) == 1:
        table = with_names(table, iter(missing))
    return table if is_whole(table) and not unnamed_cards(table) else None


def with_names(table: Table, names: Iterator[Card]) -> Table:
    """Gives each unknown card the next name, for as long as they last."""

    def named(cards: Cards | Uncounted | None) -> Cards:
        return filled(cards, names) if isinstance(cards, tuple) else ()

    columns = tuple(Column(named(down), named(up)) for down, up in table.columns)
    return replace(table, columns=columns, waste=named(table.waste), stock=named(table.stock))


def completed(table: Table) -> tuple[Table, tuple[Note, ...]]:
    """With guesses for what a photo does not show, and a note of each kind of guess."""
    notes: tuple[Note, ...] = ()
    rest = len(DECK) - _counted(table)
    if not isinstance(table.stock, tuple) and 0 < max(-rest, rest + len(table.waste) - _TALON) <= _MISCOUNT:
        table = replace(table, columns=tuple(Column(None, c.up) if c.down and c.up else c for c in table.columns))
    if any(down is None and up for down, up in table.columns):
        notes += (Note.ASSUMED_COUNTS,)
    table = _with_counts(table)
    if not isinstance(table.stock, tuple) and 0 <= (rest := len(DECK) - _counted(table)) <= _TALON:
        # The next photo will not remember the cards under the waste's top, so no plan may rest on them.
        waste = (*[None] * len(table.waste[:-1]), *table.waste[-1:])
        table, notes = replace(table, waste=waste, stock=(None,) * rest), (*notes, Note.ASSUMED_STOCK)
    elif table.waste and isinstance(table.stock, tuple) and 0 < (rest := len(DECK) - _counted(table)) <= _TALON:
        table, notes = replace(table, waste=(*[None] * rest, *table.waste)), (*notes, Note.ASSUMED_STOCK)
    return table, notes


def _with_counts(table: Table) -> Table:
    """An uncounted column keeps the share of its dealt cards that the whole deck has kept unseen."""
    uncounted = [number for number, (down, up) in enumerate(table.columns) if down is None and up]
    spare = len(DECK) - _counted(table)
    talon = len(table.waste) + (len(table.stock) if isinstance(table.stock, tuple) else 0)
    least = spare if isinstance(table.stock, tuple) and not table.waste else spare - _TALON + talon
    share = len(unnamed_cards(table)) / _UNSEEN_AT_DEAL
    wanted = min(max(round(share * sum(uncounted)), least), spare)
    counts = dict.fromkeys(range(len(table.columns)), 0)

    def shortfall(number: int) -> float:
        head = table.columns[number].up[0]
        return (number - counts[number]) / (number + 1) * (0.5 if head and head.rank == KING else 1)

    for _ in range(wanted if uncounted else 0):
        counts[max(uncounted, key=shortfall)] += 1
    columns = (Column((None,) * counts[n], c.up) if c.down is None else c for n, c in enumerate(table.columns))
    return replace(table, columns=tuple(columns))


def _counted(table: Table) -> int:
    return len(table.loose_cards()) + len(table.built_cards())

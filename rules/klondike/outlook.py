"""Whether a game can still get anywhere, and by which shortest way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from kabal.rules.klondike.moves import DRAW, REDEAL, Move
from kabal.rules.klondike.settings import STANDARD, Rules
from kabal.rules.klondike.table import Table

Line = tuple[Move, ...]
Avoid = Callable[[Table, Move], bool]
_MOST_POSITIONS = 1500


def through_stock(table: Table, rules: Rules) -> Iterator[tuple[Line, Table]]:
    """The table as it is, then after each draw that shows something else, with the moves that lead there."""
    line: Line = ()
    visited = set()
    while (table.waste, table.stock) not in visited:
        visited.add((table.waste, table.stock))
        yield line, table
        move = REDEAL if table.stock == () else DRAW
        if table.foul(move, rules) or (line and not isinstance(table.stock, tuple)):
            return
        line, table = (*line, move), table.force(move, rules)


def uncovers(table: Table, move: Move) -> bool:
    """Whether the move frees a face-down card, or what may be one."""
    return any(up and up[0] == move.card and down != () for down, up in table.columns)


def to_first_uncovering(table: Table, line: Sequence[Move], rules: Rules) -> Line:
    for count, move in enumerate(line, 1):
        if uncovers(table, move):
            return tuple(line[:count])
        table = table.force(move, rules)
    return tuple(line)


def advances(table: Table, rules: Rules, leafed: Iterable[tuple[Line, Table]] | None = None) -> Iterator[Line]:
    """Lines that do what cannot be undone: uncover a card, play from the stock, or see more of it.

    `leafed` is `through_stock` for a table with the same talon, where that is at hand.
    """
    yield from ((move,) for move in table.card_moves(rules) if uncovers(table, move))
    for line, later in leafed or through_stock(table, rules):
        if not later.waste:
            continue
        if top := later.waste[-1]:
            yield from ((*line, move) for move in table.places_for(top, rules))
        elif line:
            yield line


def way_to_advance(table: Table, rules: Rules, avoid: Avoid | None = None) -> Line | None:
    """The fewest moves on the table after which it advances, with the advance at the end."""
    leafed = None if rules.table_first else list(through_stock(table, rules))
    return _shortest(table, rules, lambda later: min(advances(later, rules, leafed), key=len, default=None), avoid)


def way_to_build(table: Table, rules: Rules) -> Line | None:
    """The fewest moves that put one more card on the foundations."""
    rules = replace(rules, take_back=False)
    return _shortest(
        table, rules, lambda later: next(((m,) for m in later.card_moves(rules) if m.column is None), None)
    )


def waits_for_a_card(table: Table) -> bool:
    """Whether a column ends in a card that is not turned, or holds one that cannot be read."""
    return any(not all(up) if up else down for down, up in table.columns)


def is_stuck(table: Table, rules: Rules = STANDARD) -> bool:
    """Every stock card within reach has been seen, and no moves get anywhere."""
    if table.is_won or waits_for_a_card(table):
        return False
    return not (any(advances(table, rules)) or way_to_build(table, rules) or way_to_advance(table, rules))


def _shortest(
    table: Table, rules: Rules, ending: Callable[[Table], Line | None], avoid: Avoid | None = None
) -> Line | None:
    # The limit is checked between levels only, so a way that is found is found again from its next step.
    level: list[tuple[Line, Table]] = [((), table)]
    visited = {table}
    while level:
        for line, position in level:
            if end := ending(position):
                return line + end
        if len(visited) > _MOST_POSITIONS:
            break
        steps = [((*line, m), at.force(m, rules)) for line, at in level for m in _useful_moves(at, rules, avoid)]
        level = []
        for line, position in steps:
            if position not in visited:
                visited.add(position)
                level.append((line, position))
    return None


def _useful_moves(table: Table, rules: Rules, avoid: Avoid | None) -> Iterator[Move]:
    """Leaves out a king that only changes columns."""
    heads = {up[0] for down, up in table.columns if up and not down}
    for move in table.card_moves(rules):
        shuffles = move.column is not None and not table.columns[move.column].up and move.card in heads
        if not shuffles and not (avoid and avoid(table, move)):
            yield move

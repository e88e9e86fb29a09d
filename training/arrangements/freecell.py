"""FreeCell's positions, and the ways that people lay them."""

from kabal.rules import Card
from kabal.rules.cards import stack_under
from kabal.rules.freecell import Table
from kabal.rules.freecell.deals import numbered
from kabal.solver.freecell.exact import solve
from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import Block, in_line, joined, stack
from training.chance import Chance
from training.scenes.layout import Laid


def any_table(chance: Chance) -> Table:
    """From a game that is being won, with at least one card left in the columns."""
    table = numbered(chance.randint(100_000, 900_000))
    moves = solve(table).moves[:-5]
    for move in moves[: chance.randint(0, len(moves)) * chance.odds(0.85)]:
        table = table.play(move)
    return table


def lay(chance: Chance, table: Table, tightest: float) -> list[Laid]:
    """Cells and foundations share a row, either on the left, and mostly above. `tightest` of each face shows."""
    mess, scatter, gap = chance.spread(0.008, 0.045), chance.spread(0.02, 0.14), chance.spread(0.1, 0.6)

    def pile(cards: tuple[Card, ...], step: float = 0.0) -> Block:
        lean = chance.gauss(0, mess * 0.7)
        return stack(chance, Part.STRAY, [card.number for card in cards], [(lean * step, step)] * len(cards), mess)

    def four(piles: list[tuple[Card, ...]]) -> Block:
        places = piles + [()] * (4 - len(piles))
        return in_line(chance, [pile(one) for one in chance.sample(places, 4)], gap * chance.uniform(0.6, 1), scatter)

    step = max(chance.spread(0.25, 0.55), tightest)
    columns = in_line(chance, [pile(column, step) for column in table.columns], gap, scatter)
    halves = [four([(card,) for card in table.cells]), four([stack_under(top) for top in table.foundations])]
    row = in_line(chance, chance.sample(halves, 2), gap + chance.odds(0.5) * chance.uniform(0, 1), scatter)
    left, apart = (columns.left + columns.right - row.width) / 2 + chance.gauss(0, 0.3), chance.spread(0.12, 1)
    row = row.at(left, columns.top - apart - row.height if chance.odds(0.92) else columns.bottom + apart)
    return [card for placed in joined([columns, row]).piles for card in placed.cards]

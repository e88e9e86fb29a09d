"""A card that is turned and played at once may have come from another column than was told. The counts settle it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from kabal.referee.proof import Proof
from kabal.rules.cards import Cards
from kabal.rules.spider import DEALT_DOWN, Move, SpiderRules, Table

SpiderProof = Proof[Table, Move]


def as_dealt(proof: SpiderProof, looks: Sequence[float], rules: SpiderRules) -> SpiderProof | None:
    """With as many backs in each column as a deal has. `looks` gives the time at which each move was told."""
    for counts in (DEALT_DOWN, DEALT_DOWN[::-1]):
        mended: SpiderProof | None = proof
        while mended and not mended.deal.is_dealt:
            nearer = (one for one in _with_another_source(mended, looks, counts, rules) if one.leads_to_a_win(rules))
            mended = next(nearer, None)
        if mended:
            return mended
    return None


def _with_another_source(
    proof: SpiderProof, looks: Sequence[float], counts: Sequence[int], rules: SpiderRules
) -> Iterator[SpiderProof]:
    """Only where both columns turned a card between the same two looks, so that the camera saw no difference."""
    deal, moves = proof.deal, proof.moves
    excess = [len(column.down) - count for column, count in zip(deal.columns, counts, strict=True)]
    tables = list(accumulate(moves, lambda table, move: table.force(move, rules), initial=deal))
    for number, move in enumerate(moves):
        together = [n for n, look in enumerate(looks) if look == looks[number]]
        before, after = tables[together[0]], tables[together[-1] + 1]
        down, up = tables[number].columns[move.source]
        if excess[move.source] <= 0 or up != (move.card,) or len(down) >= len(before.columns[move.source].down):
            continue
        backs = deal.columns[move.source].down
        without = _with_backs(deal, move.source, backs[: len(down)] + backs[len(down) + 1 :])
        rest = moves[:number] + moves[number + 1 :]
        for source in (n for n, extra in enumerate(excess) if extra < 0):
            depths = range(len(after.columns[source].down), len(before.columns[source].down) + 1)
            for depth, place in product(depths, together):
                backs = deal.columns[source].down
                dealt = _with_backs(without, source, (*backs[:depth], move.card, *backs[depth:]))
                yield Proof(dealt, (*rest[:place], move._replace(source=source), *rest[place:]))


def _with_backs(deal: Table, number: int, down: Cards) -> Table:
    return deal.with_column(number, deal.columns[number]._replace(down=down))

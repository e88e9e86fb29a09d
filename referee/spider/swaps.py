"""Two columns' last cards change places. That is two wrong moves at once, which no other story holds."""

from collections.abc import Iterator
from itertools import combinations

from kabal.referee.plain.scene import step
from kabal.referee.spider.look import AMISS, Look, cost_of
from kabal.referee.spider.steps import MOVING, SpiderWay
from kabal.referee.stories import Deed
from kabal.rules import Card, Foul, Rule
from kabal.rules.spider import Table


def swaps(look: Look, table: Table) -> Iterator[SpiderWay]:
    """Where a card lies alone on its backs, the two columns may rather have been mistaken for each other."""
    for (one, card), (other, second) in combinations(_replaced(look, table), 2):
        if look.faces[one][-1].cost(second) or look.faces[other][-1].cost(card):
            continue
        ends = [(one, table.columns[one].up[:-1], second), (other, table.columns[other].up[:-1], card)]
        after, wrong = table, []
        for number, rest, laid in ends:
            after = after.with_up(number, (*rest, laid))
            wrong += [(laid, under) for under in rest[-1:] if under and under.rank != laid.rank + 1]
        is_unsure = not all(rest and look.faces[number][1:] for number, rest, _ in ends)
        if wrong:
            yield 2 * MOVING, (step(Deed.OTHER, after, None, Foul(Rule.RANK, wrong[0]), doubtful=is_unsure),)


def _replaced(look: Look, table: Table) -> Iterator[tuple[int, Card]]:
    """The columns that end in a card of another rank than they did, each with that which it was."""
    for number, (faces, (_, up)) in enumerate(zip(look.faces, table.columns, strict=True)):
        is_plain = faces and faces[-1].is_clear and number not in look.untouched
        if is_plain and up and (card := up[-1]) and cost_of(faces[-1], card) >= AMISS:
            yield number, card

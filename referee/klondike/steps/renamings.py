"""Doubtful names that give way to what is seen now. No card changes its place."""

from collections.abc import Iterator
from itertools import pairwise

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.names import FIRM
from kabal.referee.klondike.steps.clues import Clues, Stand, Way
from kabal.referee.stories import Deed, Step
from kabal.rules import Card
from kabal.rules.cards import Build

_RENAME = 0.6
_LAY_STILL = 3.0  # the most that speaks for the old name of a card that no hand has touched
_BREAKS_A_RULE = 8.0
_MOST_TRIED = 8  # in a poor view every name is in doubt


def renamings(clues: Clues, at: Stand, thorough: bool) -> Iterator[Way]:
    names, belief = clues.memory.names, at.belief
    done = {card for step in at.story.steps for card in step.swapped}
    costs: dict[tuple[Card, Card], float] = {}
    fresh = {name for face in at.unexplained for name in face.names}
    for name in fresh:
        costs |= {(card, name): names.against(card, name) for card in clues.doubtful}
    # A card's name is now seen on another, or it lies where it would fit under another name.
    tops = {column.up[-1] for column in belief.columns if column.up} | set(belief.table.foundations)
    for card in filter(None, fresh | tops if thorough else fresh):
        costs |= {(card, rival): names.against(card, rival) for rival in names.rivals(card)}
    for face, believed, view in at.matches:
        if (
            believed
            and face in at.unexplained
            and not view.touch
            and face is view.faces[-1]
            and names.against(believed, face.names[0] if face.names else believed) < 5 * FIRM
        ):
            costs |= {(believed, name): min(names.against(believed, name), _LAY_STILL) for name in face.names[:1]}
    likely = []
    for (card, name), cost in costs.items():
        if card == name or card not in belief.known or done & {card, name} or cost >= FIRM + 2 * thorough:
            continue
        if name not in belief.known:
            likely.append((cost, card, name))
        elif (both := cost + names.against(name, card)) < FIRM and names.has_seen(name):
            likely.append((both, card, name))
    for cost, card, name in sorted(likely)[: _MOST_TRIED * (1 + thorough)]:
        yield swapped(clues, belief, card, name, cost)


def swapped(clues: Clues, belief: Belief, card: Card, name: Card, cost: float) -> Way:
    after, build = belief.renamed({card: name, name: card}), clues.record.rules.build
    worse = _breaks(after, build) > _breaks(belief, build)
    return cost + _RENAME + _BREAKS_A_RULE * worse, (Step(Deed.RENAME, after, swapped=(card, name)),)


def _breaks(belief: Belief, build: Build) -> int:
    runs = (pair for column in belief.columns for pair in pairwise(column.up))
    stacks = (pair for stack in belief.foundations for pair in pairwise(stack))
    in_runs = sum(bool(lower and upper and not upper.fits_on(lower, build)) for lower, upper in runs)
    return in_runs + sum(not upper.follows(lower) for lower, upper in stacks)

"""Cards that have left their pile, and are in the hand."""

from collections.abc import Iterator

from kabal.referee.evidence import LIFTED
from kabal.referee.klondike.steps.clues import Clues, Stand, Way
from kabal.referee.klondike.talon import Act, Note
from kabal.referee.stories import Deed, Step
from kabal.rules import Foul, Rule

_WITHHELD = 0.5  # beside the foul's own price


def holdings(clues: Clues, at: Stand) -> Iterator[Way]:
    """Cards that have left their pile and show nowhere, so that what lay under them could be turned or played."""
    belief = at.belief
    if at.story.has(Deed.HOLD):
        return
    for number, column in enumerate(belief.columns):
        depth = len(column.up)
        gone = set(filter(None, clues.memory.belief.columns[number].up)) - at.showing
        while depth and column.up[depth - 1] in gone:
            depth -= 1
        view = clues.scene.columns[number]
        is_needed = any(face in at.unexplained for face in view.faces) or any(aim.card in column.up for aim in at.aims)
        backs = 0 if view.is_bare else view.pile.down if view.pile and not view.faces else None
        is_needed |= backs == len(column.down or ()) - 1 and bool(at.aims)
        for kept in range(depth, len(column.up)) if view.touch and not view.hidden and is_needed else ():
            if clues.patient and clues.film:
                yield LIFTED + 0.1, (Step(Deed.HOLD, belief.with_column(number, column.keeping(kept))),)
            elif not kept and column.down:
                yield from _withheld(clues, at, number)
    line, waste = belief.talon.best, clues.scene.waste
    if line.top and line.top not in at.showing and not waste.hidden and clues.is_any_hidden and clues.patient:
        for _, talon in belief.talon.after(Note(Act.PLAYED, line.top))[:1]:
            yield LIFTED + 0.1, (Step(Deed.HOLD, belief.with_talon(talon)),)


def _withheld(clues: Clues, at: Stand, number: int) -> Iterator[Way]:
    """A column's face-up cards stay in the hand, though the card that they covered has come to light."""
    belief, column = at.belief, at.belief.columns[number]
    new = [aim for aim in at.aims if aim.face and aim.face.names[:1] == [aim.card] and aim.card not in belief.known]
    head = column.up[0]
    for aim in sorted(new, key=lambda aim: aim.on_foundation or aim.number != number)[:1]:
        if head and clues.named.isdisjoint(column.up):
            after, foul = belief.with_column(number, column.keeping(0)), Foul(Rule.BURIED, (aim.card, head))
            turned = [Step(Deed.TURN, after.with_face(number, 0, aim.card))] * after.columns[number].awaits_card
            yield _WITHHELD, (Step(Deed.OTHER, after, foul=foul, doubtful=True), *turned)

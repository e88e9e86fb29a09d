"""Cards that show with no move to bring them, and counts that prove wrong."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.klondike.steps.clues import Aim, Clues, Stand, Way
from kabal.referee.klondike.steps.drawing import duplicated
from kabal.referee.klondike.talon import Act, Talon
from kabal.referee.stories import FOUL, Deed, Step
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.cards import KING, stack_under
from kabal.rules.klondike import Column, Move
from kabal.vision.observation import FOUNDATION, WASTE

_TURN, _TURNED_AND_MOVED = 0.1, 1.5
_MISCOUNTED = 2.0  # in a game that was joined late; from a deal, the counts are known
_MISDEALT = 2.5  # beside the foul's own price
_OVERLOOKED = 3.0
_RECAST = 0.3  # the casting bears the price


def turnings(clues: Clues, at: Stand) -> Iterator[Way]:
    belief = at.belief
    for aim in at.aims:
        if aim.on_foundation or aim.face is None:
            continue
        column = belief.columns[aim.number]
        unknown = [depth for depth, card in enumerate(column.up) if card is None]
        beneath = clues.scene.columns[aim.number].faces[: aim.depth]
        are_backs = column.awaits_card and not any(face.names for face in beneath)  # they may pass for faces
        place = 0 if are_backs else aim.depth
        if place in unknown or (column == Column(None) and not place):
            above = column.up[place + 1 : place + 2]
            was_there = above and above[0] in clues.memory.belief.columns[aim.number].up[1:]
            if not was_there and any(card and not card.fits_on(aim.card, clues.record.rules.build) for card in above):
                continue
            step = Step(Deed.TURN, belief.with_face(aim.number, place, aim.card))
            if aim.card not in belief.known:
                yield _TURN, (step,)
            elif aim.face.is_beyond_doubt:
                yield from duplicated(clues, at, aim.card, _TURN, step)
        elif aim.card not in belief.known | clues.memory.belief.known or aim.card in (column.down or ()):
            yield from _beneath(clues, at, aim)
            yield from _turned_elsewhere(clues, at, aim)


def recounts(clues: Clues, at: Stand) -> Iterator[Way]:
    """A column holds more or fewer face-down cards than was believed."""
    # With all backs squared, a wrong count may as well be of the referee's making.
    counts = [view.pile.down for view in clues.scene.columns if view.pile]
    countable = not counts or any(count is not None for count in counts)
    belief, known = at.belief, clues.record.is_whole and countable
    for number, (column, view) in enumerate(zip(belief.columns, clues.scene.columns, strict=True)):
        pile, first = view.pile, next((name for face in view.faces[:1] for name in face.names[:1]), None)
        if column == Column() and pile and view.role == view.was:
            backs = pile.down or not pile.faces
            if backs or (first not in belief.known and number not in clues.memory.seen_bare):
                after = belief.with_column(
                    number, Column((None,) * max((pile.down or 0) - (not pile.faces), 0), (None,))
                )
                step = Step(Deed.REVISE, after, foul=Foul(Rule.DEAL) if known else None, doubtful=True)
                yield (_MISDEALT * (not backs) if known else _MISCOUNTED), (step,)
        elif column.awaits_card:
            crowned = bool(pile and not pile.down and first and first.rank == KING and first in belief.known)
            is_due = not clues.patient or len(belief.known) == len(DECK)
            waited = view.is_bare and is_due and clues.memory.belief.columns[number].awaits_card
            step = Step(
                Deed.REVISE, belief.with_column(number, Column()), None, Foul(Rule.BURIED) if known else None, (), True
            )
            if crowned or waited or (view.is_bare and not clues.film and not known):
                yield (_MISCOUNTED if crowned else 1.0) - FOUL * (known and waited), (step,)


def skipped(clues: Clues, at: Stand) -> Iterator[Way]:
    """A card that was supposed to have gone unseen to its foundation turns up after all."""
    belief = at.belief
    shown = {face.names[0] for face in at.unexplained if face.is_clear}
    for number, stack in enumerate(belief.foundations):
        for card in shown & clues.memory.supposed & set(stack[:-1]):
            depth = stack.index(card)
            rest = belief.with_stack(number, stack[:depth] + stack[depth + 1 :])
            rest = rest.with_talon(belief.talon.without(Act.PLAYED, card))
            foul = Foul(Rule.FOUNDATION, (stack[depth + 1], *stack[:depth][-1:]))
            yield 0.0, (Step(Deed.REVISE, rest), Step(Deed.OTHER, rest, Move.of(stack[depth + 1]), foul))


def recastings(clues: Clues, at: Stand) -> Iterator[Way]:
    """At first sight, a lone card was taken for the waste and is a foundation, or the other way round."""
    belief, scene, talon = at.belief, clues.scene, at.belief.talon
    if at.story.steps or talon.counted or len(talon.known) > 1 or any(note.act != Act.SHOWN for note in talon.notes):
        return

    def with_waste(*cards: Card) -> Talon:
        return Talon.of(replace(talon.start, waste=cards), talon.rules)

    if scene.waste.was and scene.waste.was.kind == FOUNDATION and not talon.known:
        for top in belief.foundations[scene.waste.was.number][-1:] if scene.waste.was.number >= 0 else ():
            yield (
                _RECAST,
                (Step(Deed.REVISE, belief.with_stack(scene.waste.was.number, ()).with_talon(with_waste(top))),),
            )
    for number, view in enumerate(scene.foundations):
        if view.was == WASTE and talon.best.top and not belief.foundations[number]:
            after = belief.with_stack(number, stack_under(talon.best.top)).with_talon(with_waste())
            yield _RECAST, (Step(Deed.REVISE, after),)


def _turned_elsewhere(clues: Clues, at: Stand, aim: Aim) -> Iterator[Way]:
    """A new card may have been turned, built on, and moved with what lay on it."""
    on_it = [face.names[0] for face in clues.scene.columns[aim.number].faces[aim.depth + 1 :][:1] if face.is_clear]
    if aim.card in at.belief.known or not any(card.fits_on(aim.card, clues.record.rules.build) for card in on_it):
        return
    for number, (view, column) in enumerate(zip(clues.scene.columns, at.belief.columns, strict=True)):
        if view.touch and column.awaits_card and on_it[0] in at.belief.known:
            yield _TURNED_AND_MOVED, (Step(Deed.TURN, at.belief.with_face(number, 0, aim.card)),)


def _lay_there_at_first(clues: Clues, number: int, card: Card) -> bool:
    """Only what lay there when the table was taken as it was can have an overlooked card beneath it."""
    record = clues.record
    return not record.is_whole and all(card in entry.before.columns[number].up for entry in record.played)


def _beneath(clues: Clues, at: Stand, aim: Aim) -> Iterator[Way]:
    """A new card under cards that are known: overlooked until now, or turned too early."""
    down, up = at.belief.columns[aim.number]
    view = clues.scene.columns[aim.number]
    following = view.faces[aim.depth + 1 : aim.depth + 2]
    for depth, card in enumerate(up):
        if not card or not following or following[0].cost(card) > 3:
            continue
        grown = (*up[:depth], aim.card, *up[depth:])
        if card.fits_on(aim.card, clues.record.rules.build) and _lay_there_at_first(clues, aim.number, card):
            yield _OVERLOOKED, (Step(Deed.REVISE, at.belief.with_column(aim.number, Column(down, grown))),)
        # A back may pass for a face, but not for a legible one.
        if depth == 0 and down != () and view.touch and aim.face and aim.face.is_legible:
            peeked = at.belief.with_column(aim.number, Column(down and down[:-1], grown))
            # One who has given up turns the columns one by one, and some have only this card left.
            giving_up = len(down or ()) == 1 and clues.film
            yield 0.0, (Step(Deed.OTHER, peeked, foul=Foul(Rule.PEEK, (aim.card, card)), half_done=giving_up),)

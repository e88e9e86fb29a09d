"""What is taken into memory from an observation that has been believed."""

from collections.abc import Hashable
from dataclasses import replace

from kabal.referee.klondike.belief import FOUNDATIONS, Belief
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.scene import Scene
from kabal.referee.klondike.steps.clues import Clues
from kabal.referee.klondike.steps.drawing import sighting
from kabal.referee.klondike.talon import Act
from kabal.referee.stories import Deed, Step, Story
from kabal.rules import Card
from kabal.rules.klondike import COLUMNS, Column
from kabal.vision.observation import ASIDE, COLUMN, FOUNDATION, STOCK, WASTE, FirstSight, Role

_AGREES = 3.0  # nats


def completed(story: Story[Belief], clues: Clues) -> Story[Belief]:
    """With what the look says of the talon and of uncounted columns, where it only confirms the story."""
    belief, steps, waste = story.state, story.steps, clues.scene.waste
    for number, view in enumerate(clues.scene.columns):
        if belief.columns[number] == Column(None) and not view.hidden and not view.faces:
            belief = belief.with_column(number, Column(None, (None,)) if view.pile else Column())
            steps += (Step(Deed.REVISE, belief),)
    talon, top = belief.talon, belief.talon.best.top
    agrees = (
        waste.faces[-1].cost(top) < _AGREES and top is not None
        if waste.faces
        else waste.is_bare and not talon.best.waste
    )
    note = sighting(clues, belief)
    last = talon.notes[-1] if talon.notes and talon.notes[-1].act == Act.SHOWN else None
    if (
        agrees
        and note
        and not (last and top in last.names and (last.stock, last.beneath) == (note.stock, note.beneath))
    ):
        for _, later in talon.after(note)[:1]:
            if not later.notes[-1].broke and not later.best.drawing.to_the_end:
                belief = belief.with_talon(later)
                steps += (Step(Deed.STOCK, belief),)
    return replace(story, state=belief, steps=steps)


def learn(memory: Memory, story: Story[Belief], belief: Belief, scene: Scene) -> list[Role]:
    """Gives the piles that the belief explains, at which hands need no longer be reckoned with."""
    on_waste, drawn = {memory.belief.talon.best.top}, set()
    for step in story.steps:
        if step.swapped:
            memory.names.swap(*step.swapped)
            memory.swap(*step.swapped)
        elif step.deed == Deed.STOCK:
            drawn.add(step.after.talon.notes[-1].card)
    covered = {card for stack in belief.foundations for card in stack[:-1]}
    memory.supposed = {card for card in covered if card in memory.supposed or card in drawn - on_waste}
    memory.missed = _missed(memory.missed, belief, scene)
    memory.belief, puzzling = belief, set()
    for match in scene.matches(belief):
        face, card, view = match
        is_top = face is view.faces[-1]
        if card and face.names and (face.cost(card) < 2 * _AGREES or (is_top and not view.touch)):
            memory.names.learn(card, face, spot(view.role, is_top, belief.talon.best.passes))
        if match.is_strange or (face.names and card is None):
            puzzling.add(view.role)
    for number, (view, column) in enumerate(zip(scene.columns, belief.columns, strict=True)):
        if view.pile and (error := scene.miscount(number, column)) is not None:
            memory.miscounts[number] = error
        if column != Column():
            memory.seen_bare.discard(number)
        elif view.is_bare:
            memory.seen_bare.add(number)
        if any(column.up[-1:]) and column.up[-1] not in scene.column_fit(number, column)[1]:
            puzzling.add(view.role)
    # A card that was drawn may be held for long, so a touch of the stock counts until something is played.
    if not story.has(Deed.MOVE) and not any(
        step.after.talon.best.drawing.drawn for step in story.steps if step.deed == Deed.STOCK
    ):
        puzzling |= {STOCK, WASTE, *(view.role for view in scene.columns)}
    if any(match.view is scene.waste and match.card != belief.talon.best.top for match in scene.matches(belief)):
        return []  # what the hands did at the stock has yet to be explained
    return [view.role for view in scene.views if not view.hidden and view.role not in puzzling]


def _missed(before: set[Card], belief: Belief, scene: Scene) -> set[Card]:
    """Glare or the picture's edge may hide the foundation that such a card went to."""
    top, waste = belief.talon.best.top, scene.waste
    shown = {match.card for match in scene.matches(belief) if match.view is waste}
    missed = (before & belief.talon.known) - {card for face in waste.faces for card in face.names}
    is_gone = waste.touch and (waste.is_bare or shown - {top})
    return missed | {top} if top and is_gone and top.rank == belief.table.height(top.suit) + 1 else missed


def spot(role: Role, is_top: bool, passes: int) -> Hashable:
    """Looks at a card in one spot repeat their errors, so they count as one."""
    return role, is_top, passes * (role == WASTE)


def recognised(sight: FirstSight, belief: Belief) -> dict[Role, Role]:
    """Piles that share a card with the game's take their roles. The rest keep theirs, or take the nearest free."""
    holders = {card: Role(COLUMN, n) for n, column in enumerate(belief.columns) for card in column.up if card}
    holders |= {stack[-1]: Role(FOUNDATION, n) for n, stack in enumerate(belief.foundations) if stack}
    suits = {stack[0].suit: Role(FOUNDATION, n) for n, stack in enumerate(belief.foundations) if stack}
    has_backs = any(column.down or column.awaits_card for column in belief.columns)
    roles: dict[Role, Role] = {}
    for role, number in sight.casting.items():
        cards = list(filter(None, sight.piles[number].cards))
        known = holders.get(cards[0]) if cards and role.kind != ASIDE.kind else None
        known = known if known and (known.kind == role.kind or known.kind == FOUNDATION) else None
        known = known or (suits.get(cards[-1].suit) if cards and role.kind == FOUNDATION else None)
        known = known or (WASTE if cards[-1:] == [belief.talon.best.top] else None)
        known = known or (STOCK if not cards and role.kind == COLUMN and not has_backs else None)
        if known and known not in roles.values():
            roles[role] = known
    for role in (role for role in sight.casting if role not in roles and role.kind in (COLUMN, FOUNDATION)):
        every = (Role(role.kind, n) for n in range(COLUMNS if role.kind == COLUMN else FOUNDATIONS))
        free = [other for other in every if other not in roles.values()]
        roles[role] = min(free, key=lambda other: abs(other.number - role.number), default=Role(ASIDE.kind, 99))
    return roles

"""Searches for stories under each likely casting of an observation's piles."""

from collections.abc import Sequence

from kabal.referee.casting import castings
from kabal.referee.evidence import Evidence
from kabal.referee.hands import Hands
from kabal.referee.klondike.belief import Belief, is_open
from kabal.referee.klondike.deals import opening_of
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.scene import Scene
from kabal.referee.klondike.steps import KlondikePlot
from kabal.referee.klondike.steps.clues import Clues
from kabal.referee.klondike.types import KlondikeRecord
from kabal.referee.stamina import Budget
from kabal.referee.stories import WORTH_ASKING, Deed, Story, search
from kabal.referee.umpire import MANY_PILES, Account, Finding, Progress, Wait
from kabal.rules.cards import KING
from kabal.rules.klondike import Column
from kabal.vision.layouts.klondike.reading import TAKEN_FOR_AN_ACE
from kabal.vision.observation import COLUMN, FOUNDATION, Observation, Role

_NOTHING_AMISS = 0.9  # nats
_GOOD_FIT = 3.5  # a story that leaves less than this unexplained is not looked beyond
_TOO_BUSY_TO_HOLD = 3  # moves
_MOST_CASTINGS, _SEARCHED_THOROUGHLY = 8, 2
# How long cards may be out of their places.
_HELD, _GONE, _IN_A_PLACE, _FOR_GOOD = Wait(8.0), Wait(5.0), Wait(2.7, of_stillness=True), Wait(0.3)
_PLAYED_PAST = Wait(0.0)

Candidate = tuple[Story[Belief], Clues]


def weigh(
    observation: Observation,
    record: KlondikeRecord,
    memory: Memory,
    hands: Hands,
    budget: Budget,
    film: bool,
    patient: bool,
    in_play: bool,
) -> Finding:
    """Nobody is accused before a thorough search for an honest story has failed."""
    belief = memory.belief
    faces = [[Evidence(face, memory.names.corrected) for face in pile.faces] for pile, _ in observation.piles]

    def numbers(kind: str) -> Sequence[int]:
        """A foundation whose start was told late has no place yet."""
        free = [n for n, stack in enumerate(belief.foundations) if not stack]
        placeless = [n for n, stack in enumerate(belief.foundations) if is_open(stack) and _is_off(observation, n)]
        return placeless + free if kind == FOUNDATION else [0]

    starts: list[Candidate] = []
    honest: list[Candidate] = []
    accusing: list[Candidate] = []

    def try_from(start: Story[Belief], clues: Clues, thorough: bool) -> Story[Belief]:
        bound = min((story.cost for story, _ in honest), default=float("inf"))
        is_amiss = start.misfit > _NOTHING_AMISS
        found = search(start, KlondikePlot(clues), bound, thorough, budget) if is_amiss else (start, None)
        honest.append((found[0], clues))
        accusing.extend((story, clues) for story in found[1:] if story)
        return min(filter(None, found), key=lambda story: story.cost)

    reached = []
    for price, casting in castings(observation.piles, numbers)[:_MOST_CASTINGS]:
        if honest and price > min(story.cost for story, _ in honest) + WORTH_ASKING - 0.4:
            break
        scene = Scene(observation, casting, faces, hands, memory)
        lone_aside = len(scene.aside) == 1 and _could_start_a_pile(belief, scene)  # in a photo, it was played there
        clues = Clues(scene, record, memory, hands, film, patient and (film or not lone_aside))
        starts.append((Story(belief, (), price, KlondikePlot(clues).misfit(belief)), clues))
        if len(starts) == 1 and (unchanged := _account(*starts[0])).departed >= MANY_PILES:
            # No long search is spent on cards that are being swept up or dealt.
            in_play = in_play and _may_be_play(observation, record, unchanged)
            if not in_play and unchanged.departed > MANY_PILES:
                return Finding(unchanged, None)
        if len(starts) > 2 and not in_play:
            break
        reached.append(try_from(*starts[-1], thorough=False).cost)
    best = _account(*_cheapest(honest))
    cheapest_foul = min((story.cost for story, _ in accusing), default=float("inf"))
    in_doubt = cheapest_foul < best.story.cost + WORTH_ASKING or best.strangers or best.story.has(Deed.HOLD)
    puzzled = (best.story.misfit > _GOOD_FIT or best.story.price > 2 * _GOOD_FIT) and bool(best.story.steps)
    if in_play and (in_doubt or puzzled) and not best.is_sweeping:
        for number in sorted(range(len(starts)), key=reached.__getitem__)[:_SEARCHED_THOROUGHLY]:
            try_from(*starts[number], thorough=True)
        best = _account(*_cheapest(honest))
    return Finding(best, _account(*_cheapest(accusing)) if accusing else None)


def _is_off(observation: Observation, foundation: int) -> bool:
    return Role(FOUNDATION, foundation) not in observation.places


def _may_be_play(observation: Observation, record: KlondikeRecord, unchanged: Account) -> bool:
    """Though many piles have changed. A game that has hardly begun can be put back to its deal."""
    hardly_begun = sum(bool(entry.move and entry.move.card) for entry in record.played) < MANY_PILES
    if unchanged.is_sweeping and not hardly_begun:
        return False
    progress = opening_of(sight, record.rules).progress if (sight := observation.afresh()) else None
    if progress == Progress.DEALT:
        return hardly_begun and not unchanged.has_news
    return progress in (None, Progress.UNDER_WAY) and not unchanged.is_sweeping


def _cheapest(candidates: list[Candidate]) -> Candidate:
    return min(candidates, key=lambda candidate: candidate[0].cost)


def _could_start_a_pile(belief: Belief, scene: Scene) -> bool:
    """Whether what lies aside lies in line with the columns, or with the foundations."""
    rank = next((name.rank for face in scene.aside[:1] for name in face.names[:1]), KING - 1)
    as_column = COLUMN in scene.aside_at and (rank == KING or Column() in belief.columns)
    return as_column or (FOUNDATION in scene.aside_at and (any(belief.foundations) or rank <= TAKEN_FOR_AN_ACE))


def _wait(story: Story[Belief], scene: Scene, a_column_is_gone: bool) -> Wait | None:
    if story.has(Deed.HOLD):
        return _HELD if story.card_moves < _TOO_BUSY_TO_HOLD else _FOR_GOOD
    return _GONE if a_column_is_gone else _may_lie_aside(story, scene)


def _may_lie_aside(story: Story[Belief], scene: Scene) -> Wait | None:
    """For a card that lies where a pile could be started. Anywhere else, it may lie for good."""
    belief = story.state
    if not _could_start_a_pile(belief, scene) or not any(face.is_clear for face in scene.aside):
        return None
    if story.has(Deed.MOVE):
        return _PLAYED_PAST
    if len(scene.aside) > 1:
        return None
    emptied = any(view.is_bare and column.up for view, column in zip(scene.columns, belief.columns, strict=True))
    return _FOR_GOOD if emptied else _IN_A_PLACE  # there is no column left to straighten


def _account(story: Story[Belief], clues: Clues) -> Account:
    scene, belief = clues.scene, story.state
    matches = list(scene.matches(belief))
    strangers = tuple(match.face.names[0] for match in matches if match.is_strange)
    recognised = {match.view.role for match in matches if match.card and match.card in match.face.names}
    recognised |= {view.role for view in scene.views if view.faces and not view.faces[-1].is_clear}
    held = [any(column.up) for column in belief.columns] + list(map(is_open, belief.foundations))
    held.append(len(belief.talon.best.waste) > 1)
    views = [view for view, holds in zip(scene.views, held, strict=False) if holds and not view.hidden]
    columns = list(zip(scene.columns, belief.columns, clues.memory.belief.columns, strict=True))
    # A column whose face-up cards are in the hand still shows its backs.
    backed = {view.role for view, column, _ in columns if view.pile and not view.faces and column.down}
    backed = backed if len(backed) < 2 else set()
    swept = any(view.is_bare and (now.down or now.awaits_card) and any(was.up) for view, now, was in columns)
    swept |= any(
        view.is_bare and is_open(stack) for view, stack in zip(scene.foundations, belief.foundations, strict=True)
    )
    ghost = any(view.is_bare and was.awaits_card for view, _, was in columns)
    shown = [face.names[0] for face in (*(match.face for match in matches), *scene.aside) if face.is_clear]
    stacks = zip(scene.foundations, clues.memory.belief.foundations, strict=True)
    tops = ((name, stack[-1]) for view, stack in stacks if stack for face in view.faces[-1:] for name in face.names[:1])
    has_risen = any(name.suit == top.suit and name.rank > top.rank for name, top in tops)
    departed = sum(view.role not in recognised | backed for view in views)
    return Account(
        story,
        scene.casting,
        claim=(belief.table, tuple((step.deed, step.move, step.foul) for step in story.steps)),
        strangers=strangers + scene.strays(belief, clues.patient) * bool(departed),
        departed=departed,
        piles=len(views),
        is_swept=swept,
        has_news=has_risen or not clues.memory.belief.known.issuperset(shown),
        waits=_wait(story, scene, ghost),
        detail=clues,
    )

"""The steps by which a story of Klondike may go on. Prices are in nats; the search adds a foul's own."""

from collections.abc import Iterator

from kabal.referee.evidence import LIFTED
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.scene import STRAY
from kabal.referee.klondike.steps.clues import Clues, Stand, Way
from kabal.referee.klondike.steps.drawing import draws
from kabal.referee.klondike.steps.holding import holdings
from kabal.referee.klondike.steps.moves import detours, moves, recounted, tuckings
from kabal.referee.klondike.steps.renamings import renamings
from kabal.referee.klondike.steps.reversals import mendings, undoings
from kabal.referee.klondike.steps.surprises import recastings, skipped, turnings
from kabal.referee.stories import FOUL, Deed, Story
from kabal.rules import Foul, Rule

_CALLED_ONCE = (Rule.PASSES, Rule.TABLE_FIRST, Rule.DEAL)
_ALREADY_SUSPECTED = 1.0
_STILL_TO_BUILD = 2.5
_LINES_A_WAY = 5  # orders of the talon that take as long to follow


class KlondikePlot:
    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        fouls = (entry.foul for entry in clues.record.standing if entry.foul)
        self._peeked = [foul.cards[0] for foul in fouls if foul.rule == Rule.PEEK and foul.cards]

    def ways(self, story: Story[Belief], thorough: bool) -> Iterator[Way]:
        """A thorough search also tries detours, and doubts more of what it has believed."""
        clues = self._clues
        at = Stand(story, clues)
        if all(step.deed in (Deed.UNDO, Deed.MEND) for step in story.steps):
            yield from mendings(clues, at)
            yield from undoings(clues, at)
        for kind in (moves, tuckings, draws, turnings, recounted, recastings, skipped):
            yield from kind(clues, at)
        if at.unexplained:
            yield from holdings(clues, at)
            yield from renamings(clues, at, thorough)
            yield from detours(clues, at) if thorough else ()

    def misfit(self, state: Belief) -> float:
        scene = self._clues.scene
        misfit = scene.misfit(state) + STRAY * len(scene.strays(state, self._clues.patient))
        return misfit + LIFTED * sum(scene.lacks_only(state, card) for card in self._peeked)

    def distance(self, state: Belief) -> float:
        pairs = zip(self._clues.scene.foundations, state.foundations, strict=True)
        ranks = ((view.faces[-1].names[:1], stack[-1].rank if stack else 0) for view, stack in pairs if view.faces)
        return _STILL_TO_BUILD * sum(max(name.rank - height, 0) for names, height in ranks for name in names)

    def toil(self, state: Belief) -> int:
        talon = self._clues.memory.belief.talon
        return len(talon.lines) // _LINES_A_WAY * (state.talon is not talon)

    def goes_with(self, foul: Foul, earlier: list[Foul]) -> bool:
        """Several moves are put back together, or two cards go on each other's foundations."""
        first = earlier[0]
        if foul.rule == first.rule == Rule.FOUNDATION and len(earlier) == 1:
            return [card.suit for card in foul.cards] == [card.suit for card in first.cards][::-1] and foul != first
        return foul.rule == first.rule == Rule.UNDO

    def price_of(self, foul: Foul) -> float | None:
        record = self._clues.record
        standing = [*record.retracted, *(entry.foul for entry in record.standing if entry.foul)]
        if foul.rule in record.waived or (foul.rule in _CALLED_ONCE and any(foul.rule == old.rule for old in standing)):
            return None
        if foul.rule == Rule.UNDO and any(question.foul == foul for question in record.open_questions):
            return _ALREADY_SUSPECTED
        return None if foul in record.retracted or (foul.rule == Rule.DUPLICATE and foul in standing) else FOUL

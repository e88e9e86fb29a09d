"""One look at FreeCell, as the stories see it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from kabal.referee.freecell import ways
from kabal.referee.freecell.look import AMISS, Look, Match, role_of
from kabal.referee.plain.scene import Names, Position, Scene, Shortfall
from kabal.referee.stories import Deed, Story
from kabal.referee.umpire import Placing, Wait
from kabal.rules import Rule
from kabal.rules.freecell import CELL, COLUMNS, FreeCellRules, Table
from kabal.rules.freecell.table import last_run
from kabal.vision.observation import COLUMN, Role

_STRANGE = 9.0  # nats
_EACH_OWED = 1.0
_ASIDE, _PLAYED_PAST = Wait(5.0), Wait(0.0)


@dataclass(frozen=True)
class FreeCellScene(Scene[Table]):
    look: Look
    rules: FreeCellRules
    names: Names
    has_one_aside: bool  # a lone card, which is taken for one in a cell if it stays there

    def misfit(self, table: Table) -> float:
        return sum(fit.cost for fit in self.look.fits(table))

    def distance(self, table: Table) -> float:
        return _EACH_OWED * len(ways.owed(self.look, table))

    def ways(self, table: Table, thorough: bool) -> Iterator[ways.FreeCellWay]:
        corrections = ways.corrections(self.look, table, self.names.doubted)
        return chain(ways.moves(self.look, table, self.rules, thorough), corrections)

    def shortfall(self, story: Story[Position[Table]]) -> Shortfall:
        look, table = self.look, story.state.table
        *columns, row = fits = look.fits(table)
        strange = (match for match in look.matches(table) if match.cost > _STRANGE and match.face.is_clear)
        strangers = tuple(match.face.names[0] for match in strange if match.card not in self.names.doubted)
        shown = [n for n in range(COLUMNS) if table.columns[n] and not look.is_hidden(n)]
        gone = [n for n in shown if all(map(_is_another, columns[n].matches))]
        is_swept = any(last_run(table.columns[n]) != table.columns[n] for n in gone)
        is_swept |= any(top in table.foundations for top in row.absent)
        has_risen = bool(ways.owed(look, look.start))
        unseen = {card for fit in fits for card in fit.absent}
        unseen |= {card for n in range(COLUMNS) if look.is_hidden(n) for card in table.columns[n]}
        moved = {card for done in story.steps if done.move for card in done.after.table.run_from(done.move.card)}
        moved |= {done.move.card for done in story.steps if done.move}
        if story.charge and (foul := story.charge.foul):
            moved |= {*foul.cards, *(table.cells if foul.rule == Rule.CELLS else ())}
        # A name seems free to give to another card while its own is in the hand.
        renamed = {card for done in story.steps for card in done.swapped}
        lifted = {card for fit in look.fits(look.start) for card in fit.absent} & renamed
        paired = {match.card for match in look.matches(table)}
        return Shortfall(
            strangers,
            departed=len(gone) + len(row.absent),
            piles=len(shown) + len(table.cells) + len(table.foundations),
            is_swept=is_swept,
            has_news=has_risen or (story.has(Deed.MOVE) and not strangers and not is_swept),
            holds=not unseen.isdisjoint(moved) or (bool(lifted) and not paired.issuperset(renamed)),
            waits=(_PLAYED_PAST if story.has(Deed.MOVE) or strangers else _ASIDE) if self.has_one_aside else None,
        )

    def settle(self, table: Table) -> tuple[Placing, list[Role]]:
        look, matches = self.look, list(self.look.matches(table))
        read = Counter(match.face.names[0] for match in matches if match.face.names)
        self.names.doubted -= {m.card for m in matches if m.card and m.face.is_clear and read[m.card] == 1 > m.cost}
        in_row = {role_of(m.card, table): m.pile for m in matches if m.card and m.place == CELL}
        kept = {role_of(card, table) for card in table.cells + table.foundations}
        kept |= {Role(COLUMN, n) for n in range(COLUMNS) if table.columns[n]}
        emptied = [role for role in look.observation.places if role not in kept]
        fits = enumerate(look.fits(table)[:CELL])
        understood = [Role(COLUMN, n) for n, fit in fits if not fit.absent and not look.is_hidden(n)]
        return Placing({**look.columns, **in_row}, emptied), understood


def _is_another(match: Match) -> bool:
    return match.cost > AMISS and match.face.is_legible

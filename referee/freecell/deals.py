"""A table at first sight: its cards' names, and whether it is a deal, whole or half laid, or a game under way."""

from collections import Counter

from kabal.referee.evidence import Evidence
from kabal.referee.umpire import Opening, Progress
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.cards import stack_under
from kabal.rules.freecell import COLUMNS, Table
from kabal.vision.layouts.freecell.reading import NINTH, Reading
from kabal.vision.observation import Face, FirstSight, Pile

_NEARLY_ALL = 49  # cards


def as_it_lies(sight: FirstSight) -> tuple[Table, set[Card]]:
    """With no card twice, and the cards that are in doubt. The surest faces choose their names first."""
    reading = Reading.of(sight.piles, sight.casting)
    tops = tuple(filter(None, (pile.cards[-1] for pile in reading.foundations)))
    left = set(DECK).difference(*map(stack_under, tops))
    faces = [face for pile in (*reading.columns, *reading.cells) for face in pile.faces if not face.is_joker]
    named: dict[Face, Card] = {}
    doubted: set[Card] = set()
    for face in sorted(faces, key=lambda face: -face.chance):
        if left:
            card = named[face] = max(sorted(left), key=lambda card: face.chances[card.number])
            left.remove(card)
            seen = Evidence(face, {})
            doubted |= set() if seen.is_clear and seen.names[0] == card else {card, *seen.names[:1]}

    def cards(*piles: Pile) -> tuple[Card, ...]:
        return tuple(named[face] for pile in piles for face in pile.faces if face in named)

    return _with_foundations(Table(tuple(map(cards, reading.columns)), cards(*reading.cells), tops)), doubted


def _with_foundations(table: Table) -> Table:
    """One misread card makes a foundation look like a cell, until every face has a name of its own."""
    loose = set(table.loose_cards())
    for card in table.cells:
        if card.rank > 2 and not table.height(card.suit) and loose.isdisjoint(stack_under(card)[:-1]):
            cells = tuple(other for other in table.cells if other != card)
            table = Table(table.columns, cells, (*table.foundations, card))
    return table


def opening_of(sight: FirstSight) -> Opening[Table]:
    table, _ = as_it_lies(sight)
    count = len(table.loose_cards() + table.built_cards())
    if NINTH in sight.casting and count + len(sight.piles[sight.casting[NINTH]].faces) >= _NEARLY_ALL:
        return Opening(Progress.MISDEALT, table, sight, Foul(Rule.DEAL), backed=True)
    if table.is_dealt:
        return Opening(Progress.DEALT, table, sight, backed=True)
    if not table.cells and not table.foundations:
        if count < len(DECK) and (count < _NEARLY_ALL or table.is_half_dealt):
            return Opening(Progress.DEALING, table, sight)
        if table.is_misdealt and not _without_stand_ins(table, sight).is_misdealt:
            return Opening(Progress.DEALING, table, sight)  # until a better look
        if table.is_misdealt:
            return Opening(Progress.MISDEALT, table, sight, Foul(Rule.DEAL), backed=True)
    is_whole = count >= _NEARLY_ALL and any(table.columns)  # four kings are what the last game left
    return Opening(Progress.UNDER_WAY, table, sight, backed=is_whole, orderly=is_whole, deal=_deal_behind(table))


def _without_stand_ins(table: Table, sight: FirstSight) -> Table:
    """They are laid aside. Where a card is overlooked and another found twice, either twin takes the missing name."""
    read = Counter(DECK[int(face.looks.argmax())] for pile in sight.piles for face in pile.faces)
    columns = tuple(tuple(card for card in column if read[card] == 1) for column in table.columns)
    return Table(columns, tuple(card for card in table.loose_cards() if read[card] != 1))


def _deal_behind(table: Table) -> Table | None:
    """That it can have come from by one move."""
    for card in (*table.cells, *table.foundations, *(column[-1] for column in table.columns if column)):
        for number in range(COLUMNS):
            if (deal := table.without((card,)).laying((card,), number)).is_dealt:
                return deal
    return None

"""The moves, fouls and corrections that would bring a table nearer to a look. Prices are in nats."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from kabal.referee.freecell.look import AMISS, Look, Match, role_of
from kabal.referee.plain.scene import Position, step
from kabal.referee.stories import Deed, Step, Way
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import ACE, stack_under
from kabal.rules.freecell import CELL, COLUMNS, FOUNDATION, FreeCellRules, Move, Table
from kabal.rules.freecell.table import Pile

FreeCellWay = Way[Position[Table]]

_MOVING, _BUILDING, _PARKING = 0.8, 0.3, 1.0
_POINTLESS = 3.0  # a whole column goes to an empty one; it has rather been slid
_UNTOUCHED = 4.0  # a column changes with no hand seen at it
_RENAMING, _FINDING = 1.5, 2.0
_ELSEWHERE = 3.0  # a role that costs a pile so much is not that of its place
_CARD_BY_CARD, _DETOURS = 0.3, 300  # each move of a run that is too long for one; and the positions to try


def amiss(look: Look, table: Table) -> list[Match]:
    return [match for match in look.matches(table) if match.cost > AMISS and match.face.names]


def owed(look: Look, table: Table) -> list[Card]:
    """The cards that must have been built, if what shows where a foundation's top has gone is its new top."""
    cards: list[Card] = []
    for top in (match.face.names[0] for match in look.fits(table)[CELL].matches if match.face.names):
        beneath = stack_under(top)[max(table.height(top.suit) - 1, 0) : -1]
        if look.plainly_shown.isdisjoint(beneath) and top not in look.in_their_cells:
            cards += stack_under(top)[table.height(top.suit) :]
    return cards


def moves(look: Look, table: Table, rules: FreeCellRules, thorough: bool) -> Iterator[FreeCellWay]:
    wrong, building = amiss(look, table), owed(look, table)
    aims = {Move(card, FOUNDATION) for card in building}
    covered = [top for top in look.fits(table)[CELL].absent if top in table.foundations]
    aims |= {Move(card, FOUNDATION) for card in table.cells if any(map(card.follows, covered))}
    for match in wrong:
        places = (CELL, FOUNDATION) if match.place == CELL else (match.place,)
        aims |= {Move(card, place) for card in match.face.names[:2] for place in places}
        if match.place < CELL:  # the card beneath it may have come too, and be overlooked
            holders = (card for card in table.loose_cards() if match.face.names[0].fits_on(card))
            aims |= {Move(card, match.place) for card in holders if card not in look.shown}
    aims |= set(_joinings(look, table, wrong))
    there = {*table.loose_cards(), *table.foundations}
    aims = {move for move in aims if move.card in there and table.column_of(move.card) != move.place}
    if len(sprint := _sprint(table, building, rules)) > 1:
        yield _BUILDING * len(sprint), sprint
    for move in sorted(aims):
        if not table.foul(move, rules):
            is_left_lying = look.start.column_of(move.card) == move.place  # for a second grab
            price = _price(look, table, move) + _PARKING * (move.place == CELL and move.card in building)
            yield price, (replace(_moved(table, move), half_done=is_left_lying),)
    for match in wrong:
        if Move(card := match.face.names[0], FOUNDATION if match.place == CELL else match.place) in aims:
            yield from _fouls(look, table, rules, match, card)
    for match in (match for match in wrong if match.place == CELL):  # the card that covered it is in a cell
        for top in (top for top in table.foundations if top.follows(match.face.names[0])):
            move = Move(top, CELL)
            yield _MOVING, (step(Deed.MOVE, table.force(move), move, table.foul(move, rules), onto=CELL),)
    in_the_way = {card for move in aims for card in table.run_from(move.card)[not thorough :]}
    if thorough:  # a cell may have been freed for them
        in_the_way |= set(look.fits(table)[CELL].absent) & set(table.cells)
    for move in _parkings(look, table, in_the_way):
        is_a_detour = (
            move.card in building and move.place != FOUNDATION and table.height(move.card.suit) + 1 == move.card.rank
        )
        if move not in aims and not is_a_detour and not table.foul(move, rules):
            yield _PARKING + 0.1 * (move.place == CELL), (_moved(table, move),)


def corrections(look: Look, table: Table, doubted: set[Card]) -> Iterator[FreeCellWay]:
    """A doubted card may have another's name, or lie a place or two off. One that was overlooked may turn up."""
    there = {*table.loose_cards(), *table.built_cards()}
    wrong = amiss(look, table)
    for match in wrong:
        if (card := match.face.names[0]) not in there and match.face.is_clear:
            for found in _with_card(table, card, match.place):
                yield _FINDING, (step(Deed.REVISE, found),)
    suspects = doubted & set(table.loose_cards()) if wrong else set()
    pairs = {frozenset((card, other)) for card in suspects for other in (*suspects, *_neighbours(table, card))}
    names = {name for match in wrong for name in match.face.names[:1]}
    for one, other in sorted(sorted(pair) for pair in pairs if len(pair) == 2 and pair & names):
        yield _RENAMING, (step(Deed.RENAME, table.renamed({one: other, other: one}), swapped=(one, other)),)


def _sprint(table: Table, cards: list[Card], rules: FreeCellRules) -> tuple[Step[Position[Table]], ...]:
    """As many of those as can be built, the lowest first."""
    steps: list[Step[Position[Table]]] = []
    left = [Move(card, FOUNDATION) for card in sorted(set(cards))]
    while move := next((move for move in left if not table.foul(move, rules)), None):
        steps.append(_moved(table, move))
        left.remove(move)
        table = steps[-1].after.table
    return tuple(steps)


def _joinings(look: Look, table: Table, wrong: list[Match]) -> Iterator[Move]:
    """A card may have been laid on another before that one moved on with it."""
    lasts = {column[-1]: number for number, column in enumerate(table.columns) if column}
    for pile in {match.pile for match in wrong if match.place < CELL}:
        names = [face.names[0] for face in look.faces[pile] if face.names]
        yield from (Move(card, lasts[lower]) for lower, card in pairwise(names) if lower in lasts)


def _moved(table: Table, move: Move) -> Step[Position[Table]]:
    return step(Deed.MOVE, table.force(move), move, onto=move.place)


def _price(look: Look, table: Table, move: Move) -> float:
    untouched = len(look.untouched & {move.place, table.column_of(move.card)}) + (move.card in look.in_their_cells)
    source = table.column_of(move.card)
    if source is not None and move.place < CELL and not table.columns[move.place] and not table.beneath(move.card):
        return _POINTLESS
    return (_BUILDING if move.place == FOUNDATION else _MOVING) + _UNTOUCHED * untouched


def _parkings(look: Look, table: Table, cards: set[Card]) -> Iterator[Move]:
    """A card may also have gone under a hand."""
    empty = [n for n in range(COLUMNS) if not table.columns[n]]
    for card in sorted(cards):
        fitting = [n for n, column in enumerate(table.columns) if column and card.fits_on(column[-1])]
        columns = [n for n in fitting + empty[:1] if look.is_hidden(n) or n not in look.untouched]
        yield from (Move(card, place) for place in (CELL, FOUNDATION, *columns))


def _fouls(look: Look, table: Table, rules: FreeCellRules, match: Match, card: Card) -> Iterator[FreeCellWay]:
    if card in look.plainly_shown and not match.face.is_clear:
        return  # that face is another card's
    run = table.run_from(card) or (card,)
    carried = _carried(look, match, run)
    for place, onto in _landings(look, table, match, card):
        move, source = Move(card, place), table.column_of(card)
        for cards in dict.fromkeys([carried, run if place < CELL else carried]):
            foul = Foul(Rule.BURIED, (cards[-1], run[len(cards)])) if cards != run else table.foul(move, rules)
            if onto and onto.suit != card.suit and not (foul and foul.rule == Rule.BURIED):
                foul = Foul(Rule.FOUNDATION, (card, onto))
            if foul is None or (place == CELL and card in table.cells):
                continue
            is_whole = source is not None and len(cards) > 1 and cards == table.columns[source]
            after, price = table.without(cards).laying(cards, place, onto), _price(look, table, move)
            if is_whole and place < CELL and not table.columns[place]:  # it has only been slid along
                yield price, (step(Deed.REVISE, after),)
                continue
            if foul.rule == Rule.CELLS and len(cards) > 1 and (line := _card_by_card(table, after, cards, rules)):
                yield price + _CARD_BY_CARD * len(line), line
            # An ace may have lain in a cell, and a whole column may be on its way into a heap.
            doubtful = foul.rule == Rule.TAKE_BACK and card.rank == ACE
            half_done = is_whole or look.start.column_of(card) == place
            half_done |= cards != run and place < CELL and run[len(cards)].fits_on(cards[-1])
            yield price, (step(Deed.MOVE, after, move, foul, doubtful=doubtful, half_done=half_done, onto=place),)


def _carried(look: Look, match: Match, run: Pile) -> Pile:
    """The card, and those on it that show on it still."""
    faces = look.faces[match.pile]
    later = {name for face in faces[faces.index(match.face) :] for name in face.names[:1]}
    return run[:1] + tuple(takewhile(later.__contains__, run[1:] if match.place < CELL else ()))


def _landings(look: Look, table: Table, match: Match, card: Card) -> list[tuple[int, Card | None]]:
    """A card is on a foundation if it lies in that one's place, and that one's top has gone."""
    if match.place < CELL:
        return [(match.place, None)]
    roles = look.observation.piles[match.pile].roles
    gone = [top for top in look.fits(table)[CELL].absent if top in table.foundations and top != card]
    here = [top for top in gone if roles.get(role_of(top, table), _ELSEWHERE) < _ELSEWHERE]
    return [(CELL, None), *((FOUNDATION, top) for top in here), *[(FOUNDATION, None)] * (card.rank == ACE)]


def _card_by_card(table: Table, goal: Table, run: Pile, rules: FreeCellRules) -> tuple[Step[Position[Table]], ...]:
    """Parts of a long run may have rested on other columns."""
    lines = deque([(table, tuple[Step[Position[Table]], ...]())])
    seen = {table}
    while lines and len(seen) < _DETOURS:
        before, line = lines.popleft()
        for move in before.moves(rules):
            if move.card in run and move.place != FOUNDATION and (done := _moved(before, move)).after.table not in seen:
                if done.after.table == goal:
                    return (*line, done)
                seen.add(done.after.table)
                lines.append((done.after.table, (*line, done)))
    return ()


def _with_card(table: Table, card: Card, place: int) -> Iterator[Table]:
    if place == CELL:
        yield replace(table, cells=(*table.cells, card))
        return
    column = table.columns[place]
    yield from (table.with_column(place, (*column[:depth], card, *column[depth:])) for depth in range(len(column) + 1))


def _neighbours(table: Table, card: Card) -> list[Card]:
    return [other for other in (table.beneath(card), *table.run_from(card)[1:2]) if other]

"""What a look tells of a column beside its moves: new names, better ones, and its count. Prices are in nats."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from kabal.referee.plain.scene import step
from kabal.referee.spider.look import AMISS, Look, cost_of
from kabal.referee.spider.steps import SpiderWay
from kabal.referee.spider.ways import NAMING, OTHER_COLOUR, OTHER_RANK
from kabal.referee.stories import Deed
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import ACE, KING
from kabal.rules.spider import CARDS, COLUMNS, DEAL, Column, Move, SpiderRules, Table

_OTHER_SUIT = 1.5
_DOUBTED, _RECOUNTING, _FINDING, _PEEKING = 2.0, 1.5, 3.0, 0.8
_PLAYED_AT_ONCE = 2  # of a row
_FROM_NOWHERE = 1.5  # a card in an emptied column has rather been played there


def learning(
    look: Look, table: Table, rules: SpiderRules, doubted: set[Card], is_whole: bool, is_counted: bool
) -> Iterator[SpiderWay]:
    """In a game that `is_whole`, every card has been seen to come. In one that `is_counted`, it is known from where."""
    named = wary = table
    for number, column in enumerate(table.columns):
        if number not in look.hidden:
            named = named.with_up(number, look.named(number, column)) if None in column.up else named
            wary = wary.with_up(number, look.named(number, column, warily=True)) if None in column.up else wary
            yield from _renamings(look, table, number, doubted)
            yield from _recounts(look, table, number, is_whole, is_counted)
            yield from _run_put_back(look, table, number)
            yield from () if is_whole else _run_with_gaps(look, table, rules, number)
            yield from _strays(look, table, rules, number, is_whole)
    if (cleared := table.cleared(rules)) != table:  # a run proved complete only when its cards had their names
        yield NAMING, (step(Deed.REVISE, cleared),)
    if len(table.removed) >= CARDS and not table.is_won and all(look.is_bare):  # what is left was never there
        yield _RECOUNTING, (step(Deed.REVISE, Table(removed=table.removed)),)
    if not is_whole and not table.stock and _have_grown(look, table):
        yield (
            _RECOUNTING,
            (
                step(Deed.REVISE, restocked := replace(table, stock=(None,) * COLUMNS)),
                step(Deed.STOCK, restocked.force(DEAL, rules), DEAL),
            ),
        )
    yield from ((NAMING, (step(Deed.TURN, one),)) for one in dict.fromkeys((named, wary)) if one != table)


def _have_grown(look: Look, table: Table) -> bool:
    """The stock of a game that was joined late is worked out from counts, which may be wrong."""
    changes = map(look.changes, range(COLUMNS), table.columns)
    grown = sum(bool(faces and column.up) for (_, faces), column in zip(changes, table.columns, strict=True))
    return grown >= COLUMNS - _PLAYED_AT_ONCE


def _renamings(look: Look, table: Table, number: int, doubted: set[Card]) -> Iterator[SpiderWay]:
    """A card is read best while it lies last. One that is covered keeps its name, unless that was in doubt."""
    column, faces = table.columns[number], look.faces[number]
    depths = look.fit(number, column).depths
    if depths[-2:] == (len(column.up) - 1, None) and faces[-1].is_clear and not faces[-2].is_clear:
        # What gave the last card its name was only print on the one beneath.
        yield OTHER_RANK, (step(Deed.REVISE, table.with_up(number, (*column.up[:-1], faces[-1].names[0]))),)
    for face, depth in zip(faces, depths, strict=True):
        card = None if depth is None else column.up[depth]
        if depth is None or card is None or not face.is_clear or not cost_of(face, card):
            continue
        is_last = depth == len(column.up) - 1
        is_built_on = is_last and face is not faces[-1]
        if card in doubted or is_built_on or (is_last and (cost_of(face, card) < AMISS or number in look.untouched)):
            price = _OTHER_SUIT if cost_of(face, card) < AMISS else _DOUBTED if card in doubted else OTHER_RANK
            price += OTHER_COLOUR * (price == _OTHER_SUIT and face.names[0].is_red != card.is_red)
            up = (*column.up[:depth], face.names[0], *column.up[depth + 1 :])
            yield price, (step(Deed.REVISE, table.with_up(number, up)),)


def _recounts(look: Look, table: Table, number: int, is_whole: bool, is_counted: bool) -> Iterator[SpiderWay]:
    """A column got no card from the last row, or runs out sooner or later than was thought."""
    up, faces = table.columns[number].up, look.faces[number]
    if up[1:] and up[-1] is None and look.fit(number, table.columns[number]).away == 1 and not look.patient:
        yield NAMING, (step(Deed.OTHER, table.with_up(number, up[:-1]), None, Foul(Rule.DEAL)),)
    if any(up) and faces and look.has_backs[number] and not table.columns[number].down and not is_counted:
        yield _RECOUNTING, (step(Deed.REVISE, table.with_column(number, Column((None,), up))),)
    if up == (None,) and look.is_bare[number]:
        column = Column()
    elif up:
        return
    elif any(n != number for n in look.redealt(table)) or sum(_is_gone(look, table, n) for n in range(COLUMNS)) > 1:
        return  # the next game is being dealt
    elif is_whole and len(table.loose_cards()) + len(table.removed) >= CARDS and not any(c.down for c in table.columns):
        return  # no other column can have a back too many
    elif look.has_backs[number]:
        column = Column((None,) * bool(faces), (None,))
    elif len(faces) == 1 and not look.was_empty[number]:
        column = Column((), (None,))
    else:
        return
    foul = Foul(Rule.DEAL) if is_counted else None
    yield (
        _RECOUNTING + _FROM_NOWHERE * (is_whole and not is_counted and column == Column((), (None,))),
        (step(Deed.REVISE, table.with_column(number, column), None, foul, doubtful=True, half_done=True),),
    )


def _run_put_back(look: Look, table: Table, number: int) -> Iterator[SpiderWay]:
    """A short one that was thought to have been taken off. It may only have been held."""
    if not (short := len(table.removed) % KING) or len(look.changes(number, table.columns[number])[1]) < short // 2:
        return
    rest, (down, up) = replace(table, removed=table.removed[:-short]), table.columns[number]
    run = table.removed[-short:]
    column = Column((*down, None), run) if up == (None,) else Column(down, up + run)
    yield _RECOUNTING, (step(Deed.REVISE, rest.with_column(number, column)),)


def _run_with_gaps(look: Look, table: Table, rules: SpiderRules, number: int) -> Iterator[SpiderWay]:
    """It has gone from its king to its ace, so the cards that it seemed to lack were hidden at first sight."""
    up, left = table.columns[number].up, look.changes(number, table.columns[number])[0]
    ranks = [card.rank if card else 0 for card in up[::-1]]
    if not left or ranks[0] != ACE or KING not in ranks or 0 in ranks[: ranks.index(KING)]:
        return
    run = tuple(filter(None, up[-1 - ranks.index(KING) :]))
    if all(a.rank > b.rank and rules.suit_of(a) == rules.suit_of(b) for a, b in pairwise(run)):
        named = {card.rank: card for card in run}
        whole = tuple(named.get(rank, Card(rank, run[0].suit)) for rank in range(KING, 0, -1))
        yield _RECOUNTING, (step(Deed.REVISE, table.with_up(number, up[: -len(run)] + whole).cleared(rules)),)


def _is_gone(look: Look, table: Table, number: int) -> bool:
    return look.is_bare[number] and number not in look.hidden and any(table.columns[number].up)


def _there_and_back(table: Table, rules: SpiderRules, number: int, card: Card) -> Iterator[SpiderWay]:
    """A run is moved away, and comes back onto the card that it freed."""
    head = table.columns[number].up[0]
    for away in (Move(number, head, target) for target in range(COLUMNS) if head and card.rank == head.rank + 1):
        if table.foul(away, rules) or (freed := table.force(away, rules)).columns[number].up != (None,):
            continue
        turned, back = freed.with_up(number, (card,)), Move(away.target, head, number)
        if not turned.foul(back, rules):
            steps = (
                step(Deed.MOVE, freed, away),
                step(Deed.TURN, turned),
                step(Deed.MOVE, turned.force(back, rules), back),
            )
            yield _DOUBTED, steps
            return


def _strays(look: Look, table: Table, rules: SpiderRules, number: int, is_whole: bool) -> Iterator[SpiderWay]:
    """A face under all the others has been turned too soon, unless it was built on and overlooked.

    At a first sight, any may have been.
    """
    (down, up), faces = table.columns[number], look.faces[number]
    fit = look.fit(number, table.columns[number])
    for place, (face, depth) in enumerate(zip(faces[:-1], fit.depths, strict=False)):
        if depth is not None or not face.is_clear or (after := fit.depths[place + 1]) is None:
            continue
        if place == after == 0 and down:
            yield from _there_and_back(table, rules, number, face.names[0])
        if may_be_a_peek := place == after == 0 and bool(down) and number not in look.untouched:
            peeked = table.with_column(number, Column(down[:-1], (face.names[0], *up)))
            yield _PEEKING, (step(Deed.OTHER, peeked, None, Foul(Rule.PEEK, (face.names[0],))),)
            if up[0] and face.names[0].rank == up[0].rank + 1:
                yield _FINDING, (step(Deed.REVISE, peeked),)
        if not is_whole:
            found = table.with_up(number, (*up[:after], face.names[0], *up[after:]))
            yield _FINDING + _RECOUNTING * may_be_a_peek, (step(Deed.REVISE, found),)

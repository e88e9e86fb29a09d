"""The moves, deals and fouls that would bring a table nearer to a look. Prices are in nats."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from kabal.referee.evidence import Evidence
from kabal.referee.plain.scene import step
from kabal.referee.spider.look import AMISS, Look, cost_of
from kabal.referee.spider.steps import MOVING, SpiderWay, Steps, moved, price_of, with_turnings
from kabal.referee.spider.unseen import (
    completions,
    deals,
    lacking_ace,
    may_be_dealt_on,
    onto_an_unseen_king,
    played_at_once,
)
from kabal.referee.stories import Deed
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING, Cards
from kabal.rules.spider import COLUMNS, Move, SpiderRules, Table

_PARKING, _RENAMING, _PHANTOM = 1.0, 1.2, 2.5
OTHER_RANK, _ITS_TWIN = 5.0, 2.5  # a card had another than was read; or the one that it freed looks the same
OTHER_COLOUR = 1.2  # beyond another suit
_CARD_BY_CARD, _DETOURS = 0.3, 200  # each move of a run that may not go as one; and the positions to try
_SECOND_GUESS, NAMING = 1.0, 0.1
_FEWEST_TAKEN = 10  # cards of a run that is taken off too soon


Rivals = dict[Card, dict[Card, float]]  # for a name, the others that its face may have had, with their costs


def moves(look: Look, table: Table, rules: SpiderRules, rivals: Rivals, thorough: bool) -> Iterator[SpiderWay]:
    changes = dict(enumerate(map(look.changes, range(COLUMNS), table.columns)))
    amiss = {n: change for n, change in changes.items() if look.is_amiss(n, table.columns[n])}
    come = {n: faces for n, (_, faces) in amiss.items() if faces}
    left = {n: amiss[n][0] if n in amiss else () for n in changes}
    legal = list(_legal(look, table, rules, table.moves(rules), come, left, thorough))
    yield from legal
    for price, renamed in _second_guesses(table, rivals, come, left):
        opened = (move for move in renamed.moves(rules) if table.foul(move, rules))
        for more, steps in _legal(look, renamed, rules, opened, come, left, thorough=False):
            yield price + more, (step(Deed.REVISE, renamed), *steps)
    for number, faces in come.items():
        for name in look.built_on(number, column := table.columns[number]):
            yield from _onto_a_new_card(look, table.with_up(number, (*column.up[:-1], name)), rules, number, left)
        yield from _arrivals(look, table, rules, number, faces, left)
        if 0 < len(last := look.beyond(number, table.columns[number])) < len(faces):
            yield from _arrivals(look, table, rules, number, last, left)
    if may_be_dealt_on(look, table):
        yield from deals(look, table, rules)
    for number, cards in left.items():
        yield from _taken_off(look, table, rules, number, cards)
        if len(cards) >= KING - 1 and (ace := lacking_ace(table.columns[number], rules)):
            yield from completions(look, table, rules, number, ace)
        if cards and len(table.columns[number].run(rules)) == KING - 1:
            for price, steps in ((0.0, ()), *legal):  # a move that frees the king explains too little to be kept
                kings = onto_an_unseen_king(look, steps[-1].after.table if steps else table, rules, number)
                yield from ((price + more, (*steps, *rest)) for more, rest in kings)


def _legal(
    look: Look,
    table: Table,
    rules: SpiderRules,
    options: Iterable[Move],
    come: Mapping[int, Sequence[Evidence]],
    left: Mapping[int, Cards],
    thorough: bool,
) -> Iterator[SpiderWay]:
    for move in (move for move in options if move.card):
        source, target = table.columns[move.source], table.columns[move.target]
        count = len(source.cards_from(move.card))
        has_left = count <= len(left[move.source]) or move.source in look.hidden
        heads = source.cards_from(move.card)[: 1 + thorough]  # the first may be overlooked
        faces = come.get(move.target, ())
        has_come = any(cost_of(face, card) < AMISS for face in faces for card in heads)
        if has_come and not target.up and _came_before(faces[0], heads, left):
            continue  # it would explain most at once, and crowd out the stories that begin with that card
        completes = len(target.up) + count >= KING and table.force(move, rules).removed != table.removed
        is_a_way = move.target not in look.untouched or move.target in look.hidden
        may_be_parked = (
            is_a_way and (come or thorough or sum(map(bool, left.values())) > 1) and has_left and left[move.source]
        )
        if may_be_parked or ((has_come or completes) and (has_left or move.source not in look.untouched)):
            price, done = price_of(look, table, move) + (_PARKING - MOVING) * (not has_come), moved(table, move, rules)
            price += _ITS_TWIN * (count == len(source.up) and _begins_with(look.faces[move.source], move.card))
            yield from with_turnings(look, price, (done,))


def _came_before(first: Evidence, heads: Cards, left: Mapping[int, Cards]) -> bool:
    """Whether a column that was empty plainly begins with another card, which has left its place."""
    is_another = first.is_clear and all(cost_of(first, card) >= AMISS for card in heads)
    return is_another and any(first.names[0] in cards for cards in left.values())


def _onto_a_new_card(
    look: Look, named: Table, rules: SpiderRules, target: int, left: Mapping[int, Cards]
) -> Iterator[SpiderWay]:
    """It was turned or dealt, and built on before it had shown alone."""
    faces = look.changes(target, named.columns[target])[1]
    onto = (move for move in named.moves(rules) if move.card and move.target == target)
    ways = list(_legal(look, named, rules, onto, {target: faces}, left, thorough=False))
    for source, (_, up) in enumerate(named.columns):
        if up[-1:] == (None,) and source not in look.untouched:
            ways += played_at_once(look, named, rules, Move(source, None, target), faces)
    return ((price + NAMING, (step(Deed.TURN, named), *steps)) for price, steps in ways)


def _second_guesses(
    table: Table, rivals: Rivals, come: Mapping[int, Sequence[Evidence]], left: Mapping[int, Cards]
) -> Iterator[tuple[float, Table]]:
    """A card that has left, or been built on, may have had the rank that was its runner-up."""
    for number, (_, up) in enumerate(table.columns):
        for depth in range(max(len(up) - len(left[number]) - (number in come), 0), len(up)):
            for name, cost in rivals.get(card, {}).items() if (card := up[depth]) else ():
                yield _SECOND_GUESS + cost / 2, table.with_up(number, (*up[:depth], name, *up[depth + 1 :]))


def _begins_with(faces: Sequence[Evidence], card: Card | None) -> bool:
    return bool(faces) and faces[0].is_clear and not faces[0].cost(card)


def _arrivals(
    look: Look, table: Table, rules: SpiderRules, target: int, faces: Sequence[Evidence], left: dict[int, Cards]
) -> Iterator[SpiderWay]:
    """Those that no legal move of the table as it stands explains."""
    legible, last = [face for face in faces[:3] if face.is_legible], table.columns[target].up[-1:]
    may_be_the_last = bool(legible and any(last)) and cost_of(legible[0], last[0]) < AMISS  # with its suit misread
    for number, face in enumerate(legible):
        name, is_first = face.names[0], number <= may_be_the_last and last != (None,)
        for source, column in enumerate(table.columns):
            if source == target or source in look.untouched:
                continue
            if column.up[-1:] == (None,):
                yield from played_at_once(look, table, rules, Move(source, name, target), faces[faces.index(face) :])
            if is_first and len(left[source]) == 1 and (card := left[source][0]) and card.rank != name.rank:
                renamed = table.with_up(source, (*column.up[:-1], name))
                if face.is_clear and not renamed.foul(move := Move(source, name, target), rules):
                    yield OTHER_RANK + MOVING, (step(Deed.REVISE, renamed), moved(renamed, move, rules))
            if is_first:
                yield from _carried(
                    look, table, rules, Move(source, name, target), faces[faces.index(face) :], left[source]
                )


def _carried(
    look: Look, table: Table, rules: SpiderRules, move: Move, faces: Sequence[Evidence], left: Cards
) -> Iterator[SpiderWay]:
    """A foul, unless the cards had been misread, or there was room to move them one by one."""
    up, name = table.columns[move.source].up, move.card
    depths = [n for n, card in enumerate(up) if card and name and card.rank == name.rank and n >= len(up) - KING]
    for depth in depths:
        cards, shown = up[depth:], tuple(next(iter(face.names), None) for face in faces[: len(up) - depth])
        is_all = len(shown) == len(cards) and all(cost_of(*pair) < AMISS for pair in zip(faces, cards, strict=False))
        if is_all and shown != cards and all(shown) and len(cards) <= len(left):
            renamed = table.with_up(move.source, up[:depth] + shown)
            if not renamed.foul(move, rules):
                recoloured = sum(bool(a and b and a.is_red != b.is_red) for a, b in zip(cards, shown, strict=True))
                yield (
                    _RENAMING + OTHER_COLOUR * recoloured + price_of(look, renamed, move),
                    (step(Deed.REVISE, renamed), moved(renamed, move, rules)),
                )
        if len(cards) <= len(left):
            yield from _without_a_phantom(look, table, rules, move, depth, shown)
        if faces[0].cost(name := cards[0]) > AMISS or move.source in look.hidden:
            continue
        move = move._replace(card=name)
        column, price = table.columns[move.source], price_of(look, table, move)
        if len(cards) <= len(left) and (foul := _foul(table, move, cards, rules)):
            after = _laid(table.with_column(move.source, column.shortened(len(cards))), move.target, cards, rules)
            if (
                foul.rule == Rule.RUN
                and _falls(table.columns[move.target].up[-1:] + cards)
                and (line := _card_by_card(table, after, cards, rules))
            ):
                yield price + _CARD_BY_CARD * len(line), line
            is_whole = len(cards) > 1 and cards == up and not column.down
            yield price, (step(Deed.MOVE, after, move, foul, half_done=is_whole, onto=move.target),)
        if len(cards) > 1 and name and cards[1] and not is_all:
            after = _laid(table.with_up(move.source, up[:depth] + cards[1:]), move.target, cards[:1], rules)
            foul, half_done = Foul(Rule.BURIED, (name, cards[1])), rules.joins(name, cards[1])
            yield price, (step(Deed.MOVE, after, move, foul, half_done=half_done, onto=move.target),)


def _without_a_phantom(
    look: Look, table: Table, rules: SpiderRules, move: Move, depth: int, shown: Cards
) -> Iterator[SpiderWay]:
    """At a first sight, print may have been taken for a card."""
    up = table.columns[move.source].up
    for place in range(depth + 1, len(up)) if look.may_have_phantoms else ():
        real = table.with_up(move.source, up[:place] + up[place + 1 :])
        is_what_shows = real.columns[move.source].up[depth:] == shown[: len(up) - depth - 1] and shown != up[depth:]
        if is_what_shows and not real.foul(move, rules):
            yield _PHANTOM + price_of(look, real, move), (step(Deed.REVISE, real), moved(real, move, rules))


def _foul(table: Table, move: Move, cards: Cards, rules: SpiderRules) -> Foul | None:
    """The same name may lie twice among those cards."""
    parted = next(((card, lower) for lower, card in pairwise(cards) if not rules.joins(lower, card)), None)
    return Foul(Rule.RUN, tuple(filter(None, parted))) if parted else table.foul(move, rules)


def _falls(cards: Cards) -> bool:
    return all(lower and card and lower.rank == card.rank + 1 for lower, card in pairwise(cards))


def _laid(table: Table, number: int, cards: Cards, rules: SpiderRules) -> Table:
    return table.with_up(number, table.columns[number].up + cards).cleared(rules)


def _card_by_card(table: Table, goal: Table, cards: Cards, rules: SpiderRules) -> Steps:
    lines, seen = deque([(table, Steps())]), {table}
    while lines and len(seen) < _DETOURS:
        before, line = lines.popleft()
        gap = next((n for n, column in enumerate(before.columns) if not column.up and not goal.columns[n].up), None)
        for move in (move for move in before.moves(rules) if move.card in cards):
            is_spare = not before.columns[move.target].up and not goal.columns[move.target].up and move.target != gap
            has_strayed = before.columns[move.source] != goal.columns[move.source]
            if has_strayed and not is_spare and (done := moved(before, move, rules)).after.table not in seen:
                if done.after.table == goal:
                    return (*line, done)
                seen.add(done.after.table)
                lines.append((done.after.table, (*line, done)))
    return ()


def _taken_off(look: Look, table: Table, rules: SpiderRules, number: int, left: Cards) -> Iterator[SpiderWay]:
    """From a king and down, though it is not all of one suit, or not all there."""
    up = table.columns[number].up
    for count in range(_FEWEST_TAKEN, min(len(left), KING) + 1):
        run = tuple(filter(None, up[-count:]))
        if [card.rank for card in run] == list(range(KING, KING - count, -1)):
            parted = next(((card, lower) for lower, card in pairwise(run) if not rules.joins(lower, card)), run[-1:])
            foul, after = Foul(Rule.FOUNDATION, parted), table.taking_off(number, count)
            may_be_held = look.patient and len(parted) == 1  # on its way to an empty column
            yield MOVING, (step(Deed.OTHER, after, None, foul, doubtful=may_be_held, half_done=look.patient),)

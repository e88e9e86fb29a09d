"""The removals, draws, fouls and corrections that would bring a table nearer to a look. Prices are in nats."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from kabal.referee.plain.scene import step
from kabal.referee.pyramid import talon
from kabal.referee.pyramid.look import DIFFERS, Look, Match
from kabal.referee.pyramid.talon import PyramidWay, Steps
from kabal.referee.stories import Deed
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.pyramid import DRAW, Move, PyramidRules, Table
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED
from kabal.vision.observation import STOCK

_PAIRING, _A_KING, _RENAMING, _NAMING = 0.8, 0.8, 1.5, 0.2
_UNTOUCHED = 5.0  # the talon changes with no hand seen at it
_UNREACHED = 4.0  # a card is drawn, and the hand was only seen beside the stock
_NOTHING_SHOWS = 4.0  # the stock is worked, and no card of it is left to see
_UNSEEN_PARTNER, _HAS_GONE = 2.0, 0.6  # of a card that may only be held, and of one that is plainly gone
_NOT_ON_THE_HEAP = 3.0
_PASSED_OVER = 2.0  # a partner that lay ready, for one that has never shown
_KING_LEFT = 3.0  # on the talon, under the next card, though no hand was seen at the stock
_NO_TIME = 7.0  # for a draw, in the one motion that took another card too
_OUT_OF_TURN, _EACH_PLACE = 2.4, 0.15
_PUT_BACK = 2  # cards, at most, that go back on a stock which had run out


def ways(look: Look, table: Table, rules: PyramidRules, doubted: set[Card]) -> Iterator[PyramidWay]:
    matches = look.matches(table)
    on_heaps = [face.names[0] for face in look.heaps if look.heap_cost(face, table)]
    loose = table.loose_cards()
    gone = {match.card for match in matches if match.card and match.is_amiss} | {c for c in on_heaps if c in loose}
    yield from _corrections(table, matches, doubted)
    yield from _better_guesses(look, table, doubted)
    yield from _removals(look, table, rules, sorted({*gone, *look.covered_over}), on_heaps)
    yield from _fouls(look, table, rules, sorted(gone | look.departures.wrong_pair.intersection(loose)), on_heaps)
    has_a_king = any(card and card.rank == KING for card in table.turned or table.waste[-1:])
    has_a_king &= STOCK not in look.observation.places or not look.is_drawn_from
    for price, steps in _workings(look, table, rules, matches, on_heaps):
        draws = any(done.move == DRAW for done in steps)
        price += _UNTOUCHED if not look.talon_was_touched else _UNREACHED * (draws and look.stock_lay_alone)
        yield price + _KING_LEFT * (has_a_king and draws), steps


def _removing(table: Table, cards: tuple[Card, ...], **more: Any) -> Steps:
    move = Move.removing(*cards)
    return (step(Deed.MOVE, table.force(move), move, **more),)


def _workings(
    look: Look, table: Table, rules: PyramidRules, matches: list[Match], on_heaps: list[Card]
) -> Iterator[PyramidWay]:
    """Of the stock alone."""
    shown = [match for match in matches if match.role.kind != PLACE and match.face and match.cost > DIFFERS]
    for role, face, _, _ in shown:
        for card in {_as_unseen(table, name) for name in face.names[:2]} if face else ():
            if look.stock_is_back and card in (table.waste + table.turned)[:-_PUT_BACK]:
                yield talon.seen_redealing(table, card, rules)
                continue
            yield from (way for way in talon.reaching(table, card, rules) if way[1])
            if look.departures.wrong_pair.isdisjoint(table.talon):  # or it shows since the one on it has gone
                yield from talon.reordering(table, card, to_the_waste=role != TURNED)
            yield from talon.found_on_the_waste(table, card) if role != TURNED or not table.turned else ()
    for king in (card for card in on_heaps if card.rank == KING and table.place_of(card) is None):
        yield from (_then(way, table, (king,)) for way in talon.reaching(table, king, rules))
    if look.is_bare and any(table.waste + table.turned) and not look.stock_is_gone:
        price, steps = talon.redealing(table, rules)
        yield price, (*steps[:-1], replace(steps[-1], half_done=True))
    if look.stock_is_gone and not look.is_bare:
        yield from talon.used_up(table)
    if shown or look.is_bare:
        yield from talon.paired_earlier(table)
    if look.is_bare and table.clear_all:
        yield from talon.cleared_unseen(table)
    if shown:
        yield from talon.unwinding(table)


def _as_unseen(table: Table, card: Card) -> Card:
    """A name that is taken outside the talon is a misread suit, or a twin. It is played as another of its rank."""
    is_taken = card in table.removed or table.place_of(card) is not None
    others = (other for other in (*table.unseen_cards(), *table.talon) if other and other.rank == card.rank)
    return next(others, card) if is_taken else card


def _removals(
    look: Look, table: Table, rules: PyramidRules, gone: list[Card], on_heaps: list[Card]
) -> Iterator[PyramidWay]:
    free, beside = table.free_cards(), table.turned + table.waste[-1:]
    showing = {match.card for match in look.matches(table) if match.face and not match.is_amiss}
    is_held = look.patient and not look.unchanged.isdisjoint(table.removed)  # or it would lie on the heap
    for card in (card for card in gone if card in free):
        extra = _NOT_ON_THE_HEAP * (is_held and not look.has_gone(card))
        if card.rank == KING:
            is_dug_out = card in look.departures.went_covered and card not in on_heaps  # or it went last
            yield _A_KING + extra + _UNTOUCHED * is_dug_out, _removing(table, (card,))
            if is_dug_out:
                yield _A_KING, _removing(table, (card,), foul=Foul(Rule.BURIED, (card,)), doubtful=True)
            continue
        for other in (other for other in free if other.rank + card.rank == KING and other not in showing):
            is_covered = card not in beside and other not in gone and {card, other}.isdisjoint(on_heaps)
            price = _PAIRING + _UNTOUCHED * (other in beside and other not in gone and not look.talon_was_touched)
            is_dug_up = other in beside and other not in look.earlier_tops and look.unshown.get(card) is False
            yield (
                price + _UNTOUCHED * is_dug_up + (extra + _NAMING) * is_covered,
                _removing(table, (card, other), half_done=is_covered),
            )
        for price, steps in _with_a_drawn_card(look, table, rules, card, on_heaps):
            yield price + extra, steps


def _with_a_drawn_card(
    look: Look, table: Table, rules: PyramidRules, card: Card, on_heaps: list[Card]
) -> Iterator[PyramidWay]:
    """Its partner was drawn and removed in one go. Of one that has never shown, only the rank is known."""
    was_away, rank, free = look.has_gone(card), KING - card.rank, table.free_cards()
    unseen = sorted((other for other in table.unseen_cards() if other.rank == rank), key=lambda c: c not in on_heaps)
    may_wait = any(other.rank == rank for other in (*free, *look.tops))  # for that one to be picked up
    may_be_paired = look.departures.may_have_a_drawn_partner(card)
    is_untouched = not may_be_paired and not look.unshown.get(card, look.stock_was_touched)
    base = _UNTOUCHED * (is_untouched or look.departures.left_the_talon_alone(card))
    base += _NO_TIME * (card in look.departures.wrong_pair)
    for other in (*(other for other in table.talon if other and other.rank == rank and other not in free), *unseen[:1]):
        is_plain = was_away or other in on_heaps or (card in on_heaps and not may_wait)
        guess = 0.0 if other in table.talon or other in on_heaps else _HAS_GONE if is_plain else _UNSEEN_PARTNER
        guess += _PASSED_OVER * bool(guess and look.has_a_partner_waiting(card, table))
        ways = list(talon.reaching(table, other, rules))
        ways += ((_PAIRING, steps) for _, steps in talon.found_on_the_waste(table, other) if was_away)
        for way in ways:
            price, steps = _then(way, table, (card, other), half_done=not is_plain)
            if steps:
                after = steps[-1].after.table
                should_show = bool(after.waste) and not look.may_be_won_unseen(after)
                yield price + base + guess + _NOTHING_SHOWS * (look.is_bare and should_show), steps
    if may_be_paired and (was_away or look.is_bare):
        yield from _with_a_card_out_of_turn(look, table, card)


def _with_a_card_out_of_turn(look: Look, table: Table, card: Card) -> Iterator[PyramidWay]:
    """Draws that went by unseen may have put its partner anywhere in what is believed of the talon."""
    for place, other in enumerate(table.talon):
        if other and other.rank + card.rank == KING and not look.departures.has_outlasted(other, card):
            rest = replace(table.force(Move((other,))), removed=table.removed)
            brought = replace(rest, waste=(*rest.waste, other))
            price = _OUT_OF_TURN + min(_EACH_PLACE * abs(place - len(table.waste)), _PAIRING)
            yield _then((price, (step(Deed.REVISE, brought),)), table, (card, other))


def _then(way: PyramidWay, table: Table, cards: tuple[Card, ...], **more: Any) -> PyramidWay:
    """With no steps if those cards are not free at its end."""
    price, steps = way
    table = steps[-1].after.table if steps else table
    is_free = set(cards) <= set(table.free_cards())
    return price + _PAIRING, (*steps, *_removing(table, cards, **more)) * is_free


def _fouls(
    look: Look, table: Table, rules: PyramidRules, gone: list[Card], on_heaps: list[Card]
) -> Iterator[PyramidWay]:
    """One card alone may be in the hand, unless it lies on the heap."""
    free = table.free_cards()
    for cards in (*combinations(gone, 1), *combinations(gone, 2)):
        foul = table.foul(Move.removing(*cards), rules)
        is_dug = [card for card in cards if card not in free]
        if not foul or all(table.place_of(card) is None for card in cards) or (foul.rule == Rule.SUM and is_dug):
            continue
        if any(not look.is_covered(place) for place in map(table.place_of, is_dug) if place is not None):
            continue  # what covered it has gone too
        if look.departures.went_apart(*cards) if cards[1:] else cards[0] in look.departures.wrong_pair:
            continue
        is_heaped = not set(cards).isdisjoint(on_heaps)
        if cards == tuple(is_dug[:1]) and not is_heaped:
            continue  # it may be overlooked, which shows when it is uncovered
        # One may be in the hand for a free partner, while a covered card is overlooked.
        lifted = cards if len(cards) == 1 else [card for card in cards if is_dug and not is_heaped and card in free]
        has_a_partner = any(other.rank + card.rank == KING for card in lifted for other in free)
        was_seen = set(cards) == look.departures.wrong_pair and any(map(look.has_gone, cards))
        is_off_the_talon = not (look.earlier_tops - look.tops).isdisjoint(cards) and look.stock_lay_alone
        was_seen |= is_off_the_talon and (bool(is_dug) or is_heaped)
        half_done = has_a_partner or (look.patient and not (is_heaped or is_dug or was_seen))
        # The covered one may be overlooked, and the other have gone with a drawn card.
        has_an_alibi = bool(is_dug) and STOCK in look.observation.places and look.is_drawn_from
        has_an_alibi &= all(table.place_of(card) is not None for card in cards) and any(
            map(look.departures.may_have_a_drawn_partner, cards)
        )
        doubtful = (len(cards) == 1 or has_an_alibi) and not is_heaped
        # Its partner may have been drawn in passing, under a name that a misread card has taken.
        doubtful |= len(cards) == 1 and not is_dug and look.departures.may_have_a_drawn_partner(cards[0])
        yield _PAIRING, _removing(table, cards, foul=foul, doubtful=doubtful, half_done=half_done, was_seen=was_seen)
    for card in (card for card in gone if card in free and table.place_of(card) is not None):
        for other in (other for other in on_heaps if other.rank + card.rank == KING and other in table.waste[:-1]):
            yield (
                _PAIRING,
                _removing(table, (card, other), foul=Foul(Rule.BURIED, (other, *filter(None, table.waste[-1:])))),
            )


def _better_guesses(look: Look, table: Table, doubted: set[Card]) -> Iterator[PyramidWay]:
    """A card that was removed unseen had another suit than was guessed."""
    guessed, unseen = [card for card in table.removed if card in doubted], table.unseen_cards()
    for role, face in look.faces.items() if guessed else ():
        name = face.names[0] if face.is_clear and role.kind != PLACE else None
        others = (
            guessed
            if face in look.heaps and name in unseen
            else unseen
            if name in guessed and face not in look.heaps
            else ()
        )
        for other in [other for other in others if name and other.rank == name.rank][:1]:
            assert name
            yield _NAMING, (step(Deed.RENAME, table.renamed({name: other, other: name}), swapped=(name, other)),)


def _corrections(table: Table, matches: list[Match], doubted: set[Card]) -> Iterator[PyramidWay]:
    """A card that was unread, in doubt or only guessed at takes the name that is clearly read."""
    unseen = table.unseen_cards()
    for role, face, held, cost in matches:
        if not face or not face.is_clear or not cost:
            continue
        name, card = face.names[0], next(iter(held), None)
        if role.kind == PLACE and held == (None,) and (named := _as_unseen(table, name)) in unseen:
            yield _NAMING, (step(Deed.TURN, table.with_place(role.number, (named,))),)
        elif card and card in doubted and (name in unseen or name in doubted):
            yield _RENAMING, (step(Deed.RENAME, table.renamed({card: name, name: card}), swapped=(card, name)),)
        elif card and card != name and name in unseen and role.kind == PLACE:
            yield 3 * _RENAMING, (step(Deed.RENAME, table.renamed({card: name, name: card}), swapped=(card, name)),)

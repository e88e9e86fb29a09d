"""Fouls that are found lying there, and fouls that come and go with a card's name."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.events import Asked, Corrected, Fouled, Mended, Moved, Retracted
from kabal.referee.klondike.belief import may_lack_a_card
from kabal.referee.klondike.steps.clues import Clues
from kabal.referee.klondike.types import Entry, KlondikeEvent, KlondikeRecord
from kabal.rules import Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.klondike import Column, Rules
from kabal.vision.layouts.klondike.reading import Reading

_OF_POSITION = (Rule.COLOUR, Rule.RANK, Rule.FOUNDATION, Rule.DUPLICATE)
_BY_NAME = (Rule.COLOUR, Rule.RANK, Rule.KING, Rule.FOUNDATION, Rule.RUN)
_BEYOND_DOUBT = 0.9995  # for a foul that nobody saw being made


def lying_fouls(reading: Reading, record: KlondikeRecord) -> list[Foul]:
    clear = {face.card for face in reading.faces if face.card and face.looks[face.card.number] > _BEYOND_DOUBT}
    fouls = reading.fouls(record.rules) if reading.sure else []
    placed, build = {*reading.table.loose_cards(), *reading.table.built_cards()}, record.rules.build
    fouls = [f for f in fouls if f.rule != Rule.RANK or not may_lack_a_card(f.cards[0], f.cards[1], placed, build)]
    return [foul for foul in fouls if clear.issuperset(foul.cards) and not _is_known(foul, record)]


def fouls_by_place(clues: Clues) -> Iterator[Foul]:
    """No missed moves could bring another suit onto a foundation, or start a column with any but a king."""
    belief, scene = clues.memory.belief, clues.scene
    for view, stack in zip(scene.foundations, belief.foundations, strict=True):
        for face in (face for face in view.faces[-1:] if face.is_clear and stack and view.was == view.role):
            others = [other for other in scene.foundations if other is not view and other.faces]
            moved = any(name.suit == stack[-1].suit for other in others for name in other.faces[-1].names)
            if all(name.suit != stack[-1].suit for name in face.costs) and not moved:
                yield Foul(Rule.FOUNDATION, (face.names[0], stack[-1]))
    heads = {column.up[0] for column in belief.columns if column.up and not column.down}
    for number, (view, column) in enumerate(zip(scene.columns, belief.columns, strict=True)):
        fanned = any(len(other.faces) > 1 for other in scene.columns)
        if column == Column() and number in clues.memory.seen_bare and view.pile and not view.pile.down and fanned:
            for face in (face for face in view.faces[:1] if face.is_clear and face.names[0] not in heads):
                yield from [Foul(Rule.KING, (face.names[0],))] * all(name.rank != KING for name in face.names)


def gone_fouls(record: KlondikeRecord) -> list[KlondikeEvent]:
    """A fault that was found lying there is put right when it is gone."""
    assert record.table
    found = [e.foul for e in record.standing if e.foul and e.before == e.after and not e.move]
    rules = {foul.rule for foul in record.table.fouls(record.rules)} if found else set()
    heads = {column.up[0] for column in record.table.columns if column.up}
    gone = [foul for foul in found if foul.rule in _OF_POSITION and foul.rule not in rules]
    gone = [foul for foul in gone if foul.rule != Rule.FOUNDATION or foul.cards[0] not in record.table.built_cards()]
    uncrowned = [foul for foul in found if foul.rule == Rule.KING and foul.cards[0].rank != KING]
    return [Mended(foul) for foul in gone + [foul for foul in uncrowned if foul.cards[0] not in heads]]


def after_renaming(record: KlondikeRecord) -> list[KlondikeEvent]:
    """A foul that rested on the wrong name becomes the move that it was, and the other way round."""
    assert record.table
    correction = next(event for event in reversed(record.events) if isinstance(event, Corrected) and event.names)
    names, lying = correction.names, record.table.fouls(record.rules)
    events: list[KlondikeEvent] = []
    for entry in record.played:
        if not entry.move or not entry.move.card:
            if (
                entry.foul
                and entry.foul.rule in _OF_POSITION
                and entry.foul not in lying
                and set(names) & set(entry.foul.cards)
            ):
                events.append(Retracted(entry.foul))
            continue
        now = _foul_of(entry, record.rules)
        under_old_names = replace(entry)
        under_old_names.rename(names)
        if bool(now) == bool(_foul_of(under_old_names, record.rules)):
            continue
        if now and not entry.foul and now.rule not in record.waived:
            if correction.misread:
                events.append(Fouled(now, entry.move))
            elif not any(isinstance(event, Asked) for event in events):  # one doubt is one question
                events.append(Asked(now, entry.move))
        elif not now and entry.foul and entry.foul.rule in _BY_NAME:
            events.append(Retracted(entry.foul))
            if entry is record.played[-1] and entry.after == record.table:
                events += [Corrected(entry.before), Moved(entry.move, entry.after)]
    if correction.misread and not events:
        moved = {entry.move.card for entry in record.played if entry.move}
        new = (foul for foul in lying if set(names) & set(foul.cards) and foul.cards[0] not in moved)
        events += [
            Fouled(foul) for foul in new if foul.rule in (Rule.COLOUR, Rule.RANK) and not _is_known(foul, record)
        ][:1]
    return events


def _foul_of(entry: Entry, rules: Rules) -> Foul | None:
    assert entry.move and entry.move.card
    card = entry.move.card
    covered = [top for top in entry.before.foundations if top not in entry.after.foundations]
    if entry.move.column is None and covered:
        return None if card.follows(covered[0]) else Foul(Rule.FOUNDATION, (card, covered[0]))
    foul = entry.before.foul(entry.move, rules)
    return foul if foul and foul.rule in _BY_NAME else None


def _is_known(foul: Foul, record: KlondikeRecord) -> bool:
    called = (*record.retracted, *(entry.foul for entry in record.standing if entry.foul))
    return foul.rule in record.waived or any(
        not set(old.cards[:1]).isdisjoint(foul.cards) or old.rule == foul.rule == Rule.FOUNDATION for old in called
    )

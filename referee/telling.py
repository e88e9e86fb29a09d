"""Turns a story that is believed into the events that a player would recognise."""

from dataclasses import replace

from kabal.referee.events import Event, Kind
from kabal.referee.record import Record
from kabal.referee.steps.edits import with_face
from kabal.referee.stories import Story
from kabal.rules import Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import Column, Table

_MOST_NEVER_SEEN = 2  # cards that may pass unseen to the foundations at once, in a verified game


def tell(story: Story, record: Record) -> list[Event]:
    assert record.table
    events: list[Event] = []
    for event in story.events:
        if event.kind != Kind.TURNED or not _fold(event, events, record.table):
            events.append(event)
    if (table := _with_fan_named(story)) != story.table:
        event = Event(Kind.TURNED, table)
        if not _fold(event, events, record.table):
            events.append(event)
    if (whole := _without_ghosts(table)) != table:
        events.append(Event(Kind.CORRECTION, whole))
    shown = {name for seen in story.scene.everything for name in seen.names}
    built = {event.move.card for event in events if event.move and event.move.column is None}
    never_seen = [card for card in built if card and card not in shown and card not in record.table.loose_cards()]
    if len(never_seen) > _MOST_NEVER_SEEN:
        events[-1] = replace(events[-1], unseen=True)
    # Drawing too early is put right by playing the card that was owed.
    moved = {event.move.card for event in events if event.move}
    owed = [e.foul for e in record.played[-1:] if e.foul and e.foul.rule == Rule.TABLE_FIRST]
    return [Event(Kind.MENDED, foul=foul) for foul in owed if foul.cards[0] in moved] + events


def _fold(turned: Event, events: list[Event], start: Table) -> bool:
    """Names the card from the move that freed it onward. False if that move was told earlier."""
    if not events:
        return False
    before, after = events[-1].table, turned.table
    assert before and after
    if before.columns == after.columns:
        events[-1] = replace(events[-1], table=after)
        return True
    number = next(n for n, column in enumerate(before.columns) if column != after.columns[n])
    waiting, card = before.columns[number], after.columns[number].up[0]
    if waiting.up != (None,) or start.columns[number] == waiting or card is None:
        return False
    for place, event in enumerate(events):
        if event.table and event.table.columns[number] == waiting:
            events[place] = replace(event, table=with_face(event.table, number, 0, card))
    return True


def _with_fan_named(story: Story) -> Table:
    """Where the waste is fanned, the cards under its top can be read too."""
    table, fan = story.table, story.scene.waste
    if not fan or not table.waste or fan[-1].cost(table.waste[-1]) > 1:
        return table
    waste, known = list(table.waste), {*table.loose_cards(), *table.built_cards()}
    for depth in range(2, min(len(fan), len(waste), 3) + 1):
        seen = fan[-depth]
        if waste[-depth] is None and seen.clear and seen.names[0] not in known:
            waste[-depth] = seen.names[0]
            known.add(seen.names[0])
        elif waste[-depth] not in seen.names:
            break
    return replace(table, waste=tuple(waste))


def _without_ghosts(table: Table) -> Table:
    """Once all 52 cards are named, an unknown one was counted in the wrong pile."""
    if len({*filter(None, table.loose_cards()), *table.built_cards()}) < 52:
        return table

    def named(cards: Cards | None) -> Cards:
        return tuple(filter(None, cards or ()))

    columns = tuple(Column(named(down), named(up)) for down, up in table.columns)
    stock = named(table.stock) if isinstance(table.stock, tuple) else ()
    return replace(table, columns=columns, waste=named(table.waste), stock=stock)

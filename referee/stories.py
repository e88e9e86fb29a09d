"""Explains a reading by the cheapest story that starts from what is known."""

from dataclasses import dataclass, replace

from kabal.referee.events import Event, Kind
from kabal.referee.matching import scenes
from kabal.referee.memory import Memory
from kabal.referee.record import Record
from kabal.referee.scene import Scene
from kabal.referee.steps import Clues, Hands, steps
from kabal.rules import Foul, Rule
from kabal.rules.klondike import DRAW, Table
from kabal.vision.layouts.klondike.reading import Reading

FOUL, KNOWN_FOUL = 5.0, 1.0
_MIXED = 3.0
_GOOD_FIT = 3.5  # a story that leaves less than this unexplained is not looked beyond
_QUICK, _THOROUGH = (4, 2), (14, 4)  # stories kept at each length, and lengths tried without progress
_LONGEST = 120
_CHEAPEST_STEP = 0.09


@dataclass(frozen=True)
class Story:
    table: Table
    scene: Scene
    events: tuple[Event, ...] = ()
    price: float = 0.0  # of what it supposes
    misfit: float = 0.0  # of what it leaves unexplained

    @property
    def cost(self) -> float:
        return self.price + self.misfit

    @property
    def fouls(self) -> list[Foul]:
        return [event.foul for event in self.events if event.kind == Kind.FOUL and event.foul]


def explain(table: Table, reading: Reading, record: Record, memory: Memory, hands: Hands) -> Story:
    """Nobody is accused before a thorough search for an honest story has failed."""
    starts, best = [], None
    for price, scene in scenes(table, reading, memory.order):
        starts.append((Story(table, scene, (), price, scene.misfit(table)), Clues(scene, record, memory, hands)))
        story = _search(*starts[-1], thorough=False)
        best = story if best is None or story.cost < best.cost else best
        if best.misfit < _GOOD_FIT and best.price < _GOOD_FIT and not best.fouls:
            return best
    assert best
    if not best.events and all(seen.cost(card) < 1 for seen, card in best.scene.matches(table)):
        return best  # cards are absent at most, and absence proves nothing
    if best.misfit < _GOOD_FIT and all(event.kind in (Kind.MOVE, Kind.TURNED) for event in best.events):
        return best
    best = min(best, *(_search(*start, thorough=True) for start in starts[:2]), key=lambda story: story.cost)
    if any(event.move and event.move.card for event in best.events):
        # Beside other moves, nobody knows when a card was drawn, or whether it only lay beneath one of them.
        early = [event for event in best.events if event.foul and event.foul.rule == Rule.TABLE_FIRST]
        return replace(best, events=tuple(_excused(event) if event in early else event for event in best.events))
    return best


def _excused(event: Event) -> Event:
    return Event(Kind.CORRECTION, event.table)


def _search(start: Story, clues: Clues, thorough: bool) -> Story:
    width, patience = _THOROUGH if thorough else _QUICK
    scene, best, beam = start.scene, start, [start]
    prices = {start.table: start.price}
    most_promising, idle = _promise(start), 0
    for _ in range(_LONGEST):
        grown: dict[Table, Story] = {}
        for story in (story for story in beam if story.price + _CHEAPEST_STEP <= best.cost):
            accused = bool(story.fouls)
            for price, events in steps(clues, story.table, story.events, thorough):
                price += story.price
                if any(event.kind == Kind.FOUL for event in events):
                    extra, events = _priced(events, clues.record)
                    if accused and extra >= FOUL:
                        continue
                    price += extra
                if _is_mixed(story.events, events):
                    price += _MIXED
                table = events[-1].table
                assert table
                if price < min(best.cost, prices.get(table, best.cost)):
                    prices[table] = price
                    grown[table] = Story(table, scene, story.events + events, price, scene.misfit(table))
        if not grown:
            break
        best = min(best, *grown.values(), key=lambda story: story.cost)
        ranked = sorted(grown.values(), key=_promise)
        # A foul explains much at once, and must not crowd out the honest stories that take longer.
        beam = [s for s in ranked if not s.fouls][:width] + [s for s in ranked if s.fouls][: width // 2]
        promise = min((_promise(story) for story in beam if not story.fouls), default=most_promising)
        most_promising, idle = (promise, 0) if promise < most_promising else (most_promising, idle + 1)
        if idle > patience:
            break
    return best


def _is_mixed(story: tuple[Event, ...], step: tuple[Event, ...]) -> bool:
    """A card that seems skipped on a foundation, beside other draws, more likely went by unseen."""

    def slips(events: tuple[Event, ...]) -> bool:
        return any(event.kind == Kind.FOUL and event.foul and event.foul.rule == Rule.FOUNDATION for event in events)

    def draws(events: tuple[Event, ...]) -> bool:
        return any(event.move == DRAW for event in events)

    return (slips(story) and draws(step)) or (slips(step) and draws(story))


def _promise(story: Story) -> float:
    return story.cost + 2.5 * story.scene.still_to_build(story.table)


def _priced(events: tuple[Event, ...], record: Record) -> tuple[float, tuple[Event, ...]]:
    """What follows from a foul that stands is taken as it lies, and not called again."""
    price, told = 0.0, []
    for event in events:
        if event.kind == Kind.FOUL and event.foul and is_known(event.foul, record):
            price, event = price + KNOWN_FOUL, _excused(event)
        elif event.kind == Kind.FOUL:
            price += FOUL
        told.append(event)
    return price, tuple(told)


def is_known(foul: Foul, record: Record) -> bool:
    if foul.rule in record.waived:
        return True
    for standing in (*record.retracted, *(entry.foul for entry in record.standing if entry.foul)):
        if standing.rule == foul.rule and foul.rule in (Rule.FOUNDATION, Rule.PASSES, Rule.DEAL):
            return True
        if not set(standing.cards[:1]).isdisjoint(foul.cards):
            return True
    return False

"""Before and after a game: dealing, turning up the backs, and sweeping the cards together."""

from kabal.rules.klondike import COLUMNS, Table
from training.games.beats import Phase
from training.games.script import named
from training.games.tabletop import HEAP, STOCK
from training.games.take import Take


def deal(take: Take, table: Table) -> None:
    """By rows or by columns, with pauses after each card, each row or column, or none. The last beat is left open."""
    top, chance = take.top, take.chance
    take.phase = Phase.DEALING
    piles = [named(down) + named(up) for down, up in table.columns]
    groups = [[(n, depth) for depth in range(len(pile))] for n, pile in enumerate(piles)]
    if by_rows := chance.odds(0.65):
        groups = [[(n, depth) for n in range(COLUMNS) if depth < len(piles[n])] for depth in range(COLUMNS + 1)]
    after_card, after_group = chance.choice([(0, 0), (0.05, 0.8), (0.05, 0.8), (0.7, 1)])
    turns_last = chance.odds(0.25)
    spots = [(n, depth, (n, depth) == group[-1]) for group in groups for n, depth in group]
    for number, (n, depth, closes) in enumerate(spots, 1):
        top.put(n, [piles[n][depth]], up=depth == len(piles[n]) - 1 and not turns_last)
        if (turns_last or number < len(spots)) and take.sometimes(after_group if closes else after_card):
            take.note(f"deals by {'rows' if by_rows else 'columns'}")
            take.pause(0.3, 5 if chance.odds(0.1) else 1.2)
    for n in top.unturned:
        top.turn(n)
    top.show(table)
    take.note("has dealt")
    take.phase = Phase.PLAY


def turn_up_backs(take: Take) -> None:
    take.phase = Phase.OVER
    for name in take.top.columns:
        if take.top.piles[name].down:
            take.top.tidy(name, down=0)
            take.note(f"turns up column {name + 1}")
            take.pause(1, 3)


def gather(take: Take) -> None:
    """Pile by pile or at once, into a heap or into the hand; then the cards are shuffled out of sight."""
    top, chance = take.top, take.chance
    take.phase = Phase.OVER
    names = [name for name, pile in top.piles.items() if pile.cards]
    if chance.odds(0.5):
        chance.shuffle(names)
    slowly, heaped = take.sometimes(0.6), take.sometimes(0.6)
    # The heap starts where the first pile lay, and grows over nothing else.
    first = next((top.piles[name] for name in names if name != STOCK), top.piles[STOCK])
    top.clear_place(HEAP, (first.x, first.y))
    for name in names:
        down = top.piles[name].down == len(top.piles[name].cards)
        cards = top.lift(top.piles[name].cards[0])
        if heaped and (name != STOCK or top.piles[HEAP].cards):
            top.put(HEAP, cards, up=not down)
        if slowly and top.path and chance.odds(0.8):
            take.note("sweeps up")
            take.pause(0.3, 1.2)
    if heap := top.piles[HEAP].cards:
        if top.path:
            take.note("sweeps up")
            take.pause(0.5, 2)
        top.lift(heap[0])
    take.note("shuffles")
    take.pause(2, 8)

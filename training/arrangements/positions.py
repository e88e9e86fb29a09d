"""What Klondike's piles hold at any stage. Positions are composed, since play seldom reaches the late ones."""

from dataclasses import replace

from kabal.rules.klondike import COLUMNS
from training.chance import Chance
from training.decks.deck import BACK, JOKER
from training.scenes.layout import Piles

_KINGS = (12, 25, 38, 51)


def any_position(chance: Chance) -> Piles:
    piles = chance.choices([_dealt, _under_way, _staged, _half_dealt, _any_finish], [12, 64, 11, 4, 9])[0](chance)
    return _with_a_joker(chance, piles) if chance.odds(0.05) else piles


def any_fault(chance: Chance) -> str:
    return chance.choices(["short", "swap", "gap", "none"], [1, 1, 1, 3])[0]


def finish(chance: Chance, fault: str) -> Piles:
    suits = [list(range(13 * suit, 13 * suit + 13)) for suit in chance.sample(range(4), 4)]
    pile, place = chance.choice(suits), chance.randrange(1, 11)
    if fault == "short":
        pile.pop()
    elif fault == "swap":
        pile[place], pile[place + 1] = pile[place + 1], pile[place]
    elif fault == "gap":
        del pile[place]
    return Piles([[]] * COLUMNS, suits, [], 0)


def _any_finish(chance: Chance) -> Piles:
    """Some count each pile out from its king."""
    piles = finish(chance, any_fault(chance))
    return replace(piles, foundations=[pile[::-1] for pile in piles.foundations]) if chance.odds(0.06) else piles


def _with_a_joker(chance: Chance, piles: Piles) -> Piles:
    """It has just been turned up or drawn."""
    columns, waste = [list(column) for column in piles.columns], list(piles.waste)
    if turned := [pile for pile in columns if len(pile) == pile.count(BACK) + 1] + [waste] * 2 * bool(waste):
        chance.choice(turned)[-1] = JOKER
    return replace(piles, columns=columns, waste=waste)


def _dealt(chance: Chance) -> Piles:
    cards = chance.sample(range(52), COLUMNS + 3)
    waste = cards[COLUMNS : COLUMNS + chance.choice([0, 0, 0, 1, 1, 3])]
    return Piles([[BACK] * n + [cards[n]] for n in range(COLUMNS)], [[]] * 4, waste, 24 - len(waste))


def _half_dealt(chance: Chance) -> Piles:
    order = [(row, column) for row in range(COLUMNS) for column in range(row, COLUMNS)]
    if chance.odds(0.3):
        order.sort(key=lambda place: place[1])
    laid = [column for _, column in order[: chance.randint(7, len(order) - 1)]]
    columns = [column[: laid.count(n)] for n, column in enumerate(_dealt(chance).columns)]
    return Piles(columns, [[]] * 4, [], 0)


def _staged(chance: Chance) -> Piles:
    """Laid out to try the camera, with little regard for the rules."""
    piles, cards = chance.choice([_dealt, _under_way, _under_way])(chance), chance.sample(range(52), 52)
    columns = [list(column) for column in piles.columns]
    if chance.odds(0.5):
        columns = [
            [BACK] * column.count(BACK) + [cards.pop() for _ in range(chance.randint(1, 3))] for column in columns
        ]
    if chance.odds(0.35):
        downs = [chance.randint(0, 4) for _ in columns] if chance.odds(0.5) else [0] * COLUMNS
        columns = [[BACK] * n + column[column.count(BACK) :] for n, column in zip(downs, columns, strict=True)]
    suits = chance.sample(range(4), 4) if chance.odds(0.8) else chance.choices(range(4), k=4)
    highest, started = chance.choice([1, 3, 13]), chance.choice([0, 0.5, 1])
    built = [[13 * suit + chance.randrange(highest)] * chance.odds(started) for suit in suits]
    return Piles(columns, built, [cards.pop() for _ in range(chance.choice([0, 1, 1, 3]))], 8)


def _under_way(chance: Chance) -> Piles:
    stage = chance.uniform(0, 0.55) if chance.odds(0.45) else chance.random()
    level = 13 * stage**2.3 + 0.25
    heights = [
        min(max(round(chance.gauss(level, 0.75 + 0.18 * min(level, 13.5 - level) + stage)), 0), 13) for _ in range(4)
    ]
    built = [list(range(13 * suit, 13 * suit + height)) for suit, height in enumerate(heights)]
    left = [card for card in chance.sample(range(52), 52) if card % 13 >= heights[card // 13]]
    downs = [max(n - int(chance.expovariate(1) * 4 * stage + 7 * stage**3), 0) for n in range(COLUMNS)]
    downs = downs if sum(downs) + COLUMNS < len(left) else [0] * COLUMNS
    columns: list[list[int]] = [[] for _ in downs]
    for number in chance.sample(range(COLUMNS), COLUMNS):
        if left and (downs[number] or not chance.odds(0.08 + 0.4 * stage)):
            kings = [card for card in _KINGS if card in left]
            is_crowned = not downs[number] and kings and chance.odds(min(0.1 + stage + 0.5 * (number > 1), 0.9))
            # An ace is seldom left lying in a column.
            first = (
                chance.choice(kings) if is_crowned else next((c for c in left if c % 13 or chance.odds(0.3)), left[0])
            )
            columns[number].append(left.pop(left.index(first)))
    _lengthen(chance, columns, left, sum(downs), int(chance.uniform(0.4, 1.6) * (30 * stage + 90 * stage**3)) + 1)
    talon = left[sum(downs) :][:24]
    drawn = chance.choices([0, len(talon), chance.randint(0, len(talon))], [2, 1, 7])[0]
    unturned = [down and len(up) == 1 and chance.odds(0.03) for down, up in zip(downs, columns, strict=True)]
    piles = Piles(
        [[BACK] * down + up * (not bare) for down, up, bare in zip(downs, columns, unturned, strict=True)],
        chance.sample(built, 4),
        talon[:drawn],
        len(talon) - drawn,
    )
    return _with_a_slip(chance, piles, left[-1]) if left and chance.odds(0.08) else piles


def _lengthen(chance: Chance, columns: list[list[int]], left: list[int], covered: int, tries: int) -> None:
    """Lays cards that fit, and leaves enough of them to lie face down."""
    for run in chance.choices(columns, k=tries):
        if run and run[-1] % 13 > 1 and len(left) > covered:
            suit, rank = divmod(run[-1], 13)
            card = 13 * chance.choice([1, 2] if suit in (0, 3) else [0, 3]) + rank - 1
            if card in left:
                run.append(left.pop(left.index(card)))


def _with_a_slip(chance: Chance, piles: Piles, card: int) -> Piles:
    columns, built = ([list(pile) for pile in part] for part in (piles.columns, piles.foundations))
    chance.choice(columns + [pile for pile in built if pile]).append(card)
    return replace(piles, columns=columns, foundations=built)

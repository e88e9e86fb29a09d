"""What happens between moves, and changes nothing in the game."""

from training.games.beats import Bump
from training.games.tabletop import ASIDE, PYRAMID, STOCK, Name, Tabletop
from training.games.take import Take


def fidget(take: Take) -> None:
    for share, habit in _SHARES:
        if (take.top.columns or (habit not in _OF_COLUMNS and not take.top.count)) and take.sometimes(share):
            habit(take)


def close_ranks(top: Tabletop, start: float) -> None:
    """Slides the columns together from `start`, so that no gap is left."""
    places = {name: start + n * top.habits.pitch for n, name in enumerate(top.columns)}
    leftward = [name for name, x in places.items() if x < top.piles[name].x - 0.1]
    rightward = [name for name, x in places.items() if x > top.piles[name].x + 0.1]
    for name in leftward + rightward[::-1]:
        top.slide(name, (places[name], top.piles[name].y))


def find_place(take: Take, column: int, may_roam: bool) -> None:
    """A column that `may_roam` is sometimes started beside the others, and any must be if its gap has been closed."""
    top, pitch = take.top, take.top.habits.pitch
    if top.piles[column].cards or not top.columns:
        return
    gaps = [top.piles[n].x for n in (column, *range(top.count)) if not top.piles[n].cards]
    ends = [top.piles[top.columns[0]].x - pitch, top.piles[top.columns[-1]].x + pitch]
    take.chance.shuffle(ends)
    for x in ends + gaps if may_roam and take.sometimes(0.25) else gaps + ends:
        if -1.3 * pitch < x < (top.count + 0.3) * pitch and top.has_room(column, (x, 0), 2):
            break
    else:
        close_ranks(top, 0)
        x = len(top.columns) * pitch
    if x != gaps[0]:
        take.note("in a new place")
    top.clear_place(column, (x, 0))


def _hover(take: Take) -> None:
    """A hand wanders over some piles, and touches none."""
    for _ in range(take.chance.randint(1, 4)):
        laid = take.chance.choice(take.top.lying)[-1]
        take.top.touch((laid.x, laid.y))
    take.note("hovers")
    take.pause(0.5, 2, rest=take.top.path[-1].place if take.chance.odds(0.5) else None)


def _rest(take: Take) -> None:
    top = take.top
    names: list[Name] = [*top.columns] or [name for name, pile in top.piles.items() if pile.cards]
    pile = top.piles[take.chance.choice([names[0], names[-1], take.chance.choice(names)])]
    take.note("rests a hand")
    take.pause(2, 8, rest=(pile.x + take.chance.gauss(0, 0.3), pile.y + take.chance.uniform(-0.3, 1)))


def _tidy(take: Take) -> None:
    names = [name for name, pile in take.top.piles.items() if pile.cards]
    for name in take.chance.sample(names, min(take.chance.choice([1, 1, 2, 4]), len(names))):
        take.top.tidy(name)
        take.note(f"tidies {_said(name)}")
    take.pause(0.8, 2)


def _square(take: Take) -> None:
    """The column stays squared until it is next used."""
    columns = take.top.columns
    for name in take.chance.sample(columns, min(take.chance.randint(1, 2), len(columns))):
        take.top.tidy(name, squared=True)
        take.note(f"squares {_said(name)}")
    take.pause(1, 3)


def _slide(take: Take) -> None:
    top, chance = take.top, take.chance
    if not (names := [name for name, pile in top.piles.items() if pile.cards and name not in (STOCK, PYRAMID)]):
        return
    pile = top.piles[name := chance.choice(names)]
    for _ in range(8):
        y = chance.uniform(0, 0.3) if isinstance(name, int) else pile.y + chance.uniform(-0.1, 0.1)
        place = pile.x + chance.uniform(-0.6, 0.6), y
        if top.has_room(name, place, top.count * top.habits.face_step * isinstance(name, int)):
            top.slide(name, place)
            take.note(f"slides {_said(name)}")
            take.pause(0.8, 2)
            return


def _slide_several(take: Take) -> None:
    """Gaps are closed; without one, all the columns are shifted along."""
    top = take.top
    spare = (top.count - len(top.columns)) * top.habits.pitch
    close_ranks(top, take.chance.choice([0, spare]) + take.chance.uniform(-0.25, 0.25))
    if top.path:
        take.note("slides the columns along")
        take.pause(0.8, 2)


def _put_aside(take: Take) -> None:
    top, chance = take.top, take.chance
    name = chance.choice(top.columns)
    beneath = top.piles[name].down or (len(top.piles[name].cards) - 1) * bool(top.places.cells)
    run = top.piles[name].cards[beneath:]
    length = (len(run) - 1) * top.habits.face_step
    for _ in range(20 if run and beneath else 0):
        # Level with the columns' heads, it would be a column of its own.
        place = chance.uniform(-1, top.count) * top.habits.pitch, chance.uniform(1.3, 4)
        under = any(abs(top.piles[n].x - place[0]) < 1 and top.piles[n].end[1] > place[1] - 2.2 for n in top.columns)
        if not under and place[1] + length < 6.5 and top.has_room(ASIDE, place, length):
            top.clear_place(ASIDE, place)
            top.put(ASIDE, top.lift(run[0]))
            take.note(f"puts {top.misprints.get(run[0], run[0])} aside")
            take.pause(0.4, 1.5)
            top.tidy(name)
            take.note(f"straightens {_said(name)}")
            take.pause(0.5, 2.5)
            top.put(name, top.lift(run[0]))
            take.note("puts the run back")
            take.pause(0.8, 1.6)
            return


def _bump(take: Take) -> None:
    reach = take.chance.choice([0.1, 0.1, 0.4])
    angle, x, y = (take.chance.uniform(-reach, reach) for _ in range(3))
    take.note("the camera is bumped")
    take.pause(1.5, 3, bump=Bump(angle / 10, x, y), relit=take.chance.odds(0.3))


def _relight(take: Take) -> None:
    take.note("the light changes")
    take.pause(1.5, 3, relit=True)


def _leave(take: Take) -> None:
    take.note("leaves the table")
    take.pause(30, 600)


def _drop_out(take: Take) -> None:
    take.dark = take.chance.spread(2, 600)
    take.note("the camera drops out")
    take.pause(1.5, 3)


def _said(name: int | str) -> str:
    return f"column {name + 1}" if isinstance(name, int) else name


_OF_COLUMNS = (_square, _slide_several, _put_aside)
# Of pauses between moves, of which a game has about a hundred.
_SHARES = (
    (0.03, _hover),
    (0.012, _rest),
    (0.012, _tidy),
    (0.005, _square),
    (0.006, _slide),
    (0.004, _slide_several),
    (0.004, _put_aside),
    (0.005, _bump),
    (0.003, _relight),
    (0.0005, _leave),
    (0.0015, _drop_out),
)

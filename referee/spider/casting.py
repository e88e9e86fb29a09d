"""Which pile is which column, and whether a whole run that lies there counts as gone. Prices are in nats."""

from collections.abc import Sequence
from itertools import islice, pairwise, product
from operator import itemgetter

from kabal.referee.casting import castings
from kabal.referee.evidence import Evidence
from kabal.rules.cards import ACE, KING
from kabal.rules.spider import SpiderRules, Table
from kabal.vision.observation import COLUMN, Casting, Observation, Role

Faces = Sequence[Sequence[Evidence]]  # of each pile

_MOST = 4  # castings, and ways to take the runs
_PAST_BACKS, _KINGLESS, _LEFT_LYING = 8.0, 2.5, 4.0
_FEWEST_OF_A_RUN, _PHANTOMS = 9, 2  # faces


def ways_to_see(
    observation: Observation, faces: Faces, table: Table, rules: SpiderRules
) -> list[tuple[float, Casting, Faces]]:
    """The cheapest first."""
    laid = [n for n, (_, roles) in enumerate(observation.piles) if any(role.kind == COLUMN for role in roles)]
    casts = []
    for price, casting in castings([observation.piles[n] for n in laid], lambda _: ()):
        cast = {role: laid[n] for role, n in casting.items() if role.kind == COLUMN}
        price += _PAST_BACKS * _changes_order(observation, cast, table)
        casts.append((price + _LEFT_LYING * _is_one_left_lying(observation, faces, cast), cast))
    options = ([pile] if pile == (left := _without_a_whole_run(pile, rules)) else [pile, left] for pile in faces)
    pairs = product(sorted(casts, key=itemgetter(0))[:_MOST], islice(product(*options), _MOST))
    ways = (
        (price + _KINGLESS * sum(map(_lacks_its_king, faces, shown)), cast, shown) for (price, cast), shown in pairs
    )
    return sorted(ways, key=itemgetter(0))


def _is_one_left_lying(observation: Observation, faces: Faces, cast: Casting) -> bool:
    """Whether a card that could be in a column without cards is put aside, though it tops no finished run."""
    return any(
        any(role.kind == COLUMN and role not in cast for role in roles)
        and any(face.is_clear and ACE < face.names[0].rank < KING for face in faces[number][-1:])
        for number, (_, roles) in enumerate(observation.piles)
        if number not in cast.values()
    )


def _changes_order(observation: Observation, cast: Casting, table: Table) -> bool:
    """Of the columns that have backs. Their faces may go to one another, but they stay in their places."""
    roles = (Role(COLUMN, number) for number, column in enumerate(table.columns) if column.down)
    piles = (observation.piles[cast[role]].pile for role in roles if role in cast)
    places = [complex(*pile.place) for pile in piles if pile.place]
    return any(((b - a) * (places[-1] - places[0]).conjugate()).real < 0 for a, b in pairwise(places))


def _lacks_its_king(faces: Sequence[Evidence], left: Sequence[Evidence]) -> bool:
    return len(left) < len(faces) and all(name.rank != KING for name in faces[len(left)].names)


def _without_a_whole_run(faces: Sequence[Evidence], rules: SpiderRules) -> Sequence[Evidence]:
    """It is taken off as part of the move that completed it, however long it is left lying. A face may be misread."""
    names = [next(iter(face.names), None) for face in faces]
    if len(names) < _FEWEST_OF_A_RUN or not (ace := names[-1]) or ace.rank != 1:
        return faces
    rank, start = 1, len(names) - 1
    for number in reversed(range(max(len(names) - KING - _PHANTOMS, 0), start)):
        name = names[number]
        if name and number >= start - 2 and rank < name.rank <= rank + 2 and rules.suit_of(name) == rules.suit_of(ace):
            rank, start = name.rank, number
    if rank < KING - 1 or len(names) - start < _FEWEST_OF_A_RUN:
        return faces
    return faces[: start - (rank < KING and start > 0 and not faces[start - 1].is_clear)]

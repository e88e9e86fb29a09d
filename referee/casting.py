"""The likeliest ways to give an observation's piles their roles. The story chooses among them."""

from collections.abc import Callable, Sequence

from kabal.vision.observation import ASIDE, NEW, Casting, ObservedPile, Role

_KEPT = 24
_HOPELESS = 9.0  # nats behind the likeliest
_LEFT_OUT = 12.0  # a pile for which no role is left


def castings(piles: Sequence[ObservedPile], numbers: Callable[[str], Sequence[int]]) -> list[tuple[float, Casting]]:
    """The cheapest first. `numbers` gives those that a new pile of a kind may take. A pile set aside has no role."""
    ways: list[tuple[float, dict[Role, int]]] = [(0.0, {})]
    for number, (_, roles) in sorted(enumerate(piles), key=lambda pair: len(pair[1].roles)):
        grown = []
        for so_far, cast in ways:
            for role, cost in {ASIDE: _LEFT_OUT, **roles}.items():
                if role == ASIDE:
                    grown.append((so_far + cost, cast))
                    continue
                named = (Role(role.kind, n) for n in numbers(role.kind)) if role.number == NEW else (role,)
                if free := next((other for other in named if other not in cast), None):
                    grown.append((so_far + cost, cast | {free: number}))
        grown.sort(key=lambda way: way[0])
        ways = [way for way in grown[:_KEPT] if way[0] < grown[0][0] + _HOPELESS]
    cheapest: dict[frozenset[tuple[Role, int]], tuple[float, Casting]] = {}
    for cost, cast in ways:
        cheapest.setdefault(frozenset(cast.items()), (cost, cast))
    return list(cheapest.values())

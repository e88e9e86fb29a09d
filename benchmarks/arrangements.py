"""Scores the layouts alone, on simulated arrangements that they were not trained on, and checks their stated chance."""

import argparse
from bisect import bisect
from collections import Counter
from contextlib import suppress

from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.arrange import Arrangement, arrange
from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import Placed
from training.arrangements.others import no_game
from training.arrangements.samples import any_game
from training.arrangements.seeing import NO_PILE, Seen, see
from training.chance import Chance

BANDS = (0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.995, 1)


def arranged(seen: Seen) -> Arrangement | None:
    with suppress(NoTableError):
        return arrange(seen.spread)
    return None


def parts(piles: list[Placed], seen: Seen, found: Arrangement) -> set[tuple[int, int]]:
    """The parts that the named cards were given, each with the true one."""
    owners = {id(card): number for card, number in zip(found.cards, seen.piles, strict=True)}
    given = ((pile.part, owners[id(face)]) for pile in found.layout.piles for face in pile.heap.faces if face.indices)
    return {(part, piles[owner].part) for part, owner in given if owner != NO_PILE}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, total = Chance(f"arrangements {options.seed}"), Counter[object]()
    for _ in range(options.tables):
        piles = any_game(chance)
        if found := arranged(seen := see(chance, piles)):
            wrong = [pair for pair in parts(piles, seen, found) if pair[0] != pair[1]]
            band = bisect(BANDS[:-1], found.chance)
            total.update({"read": 1, "right": not wrong, band: 1, (band, "right"): not wrong})
            total["but for numbers"] += all(max(pair) < Part.FOUNDATION for pair in wrong)
    others = options.tables // 5
    invented = sum(bool(arranged(see(chance, no_game(chance)))) for _ in range(others))
    print(
        f"read: {total['read']}/{options.tables}; every card in its pile: {total['right']}; "
        f"the same, but for the columns' numbers: {total['but for numbers']}; invented: {invented}/{others}\n",
        "| Stated chance | Tables right |\n|---|---|",
        *(f"| {BANDS[n - 1]} to {BANDS[n]} | {total[n, 'right']}/{total[n]} |" for n in range(1, len(BANDS))),
        sep="\n",
    )


if __name__ == "__main__":
    main()

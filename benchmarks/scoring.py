"""Scores readings against labelled tables."""

from collections import Counter
from typing import Any

from kabal.rules.cards import UNKNOWN
from kabal.rules.klondike.notation import to_json
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import SURE

BANDS = (0.6, 0.9, SURE, 0.995, 1.1)  # upper limits of the stated chance


def score(label: dict[str, Any], reading: Reading | None) -> Counter[str]:
    """A card is right only in its own pile and order. A label's `??` may be read as anything, or not at all."""
    result: Counter[str] = Counter(tables=1)
    table = to_json(reading.table) if reading else {"columns": [{"up": [], "down": None}] * 7}
    for truth, read in zip(_piles(label), _piles(table), strict=True):
        legible, named = ([card for card in pile if card != UNKNOWN] for pile in (truth, read))
        right = _common(legible, named)
        result.update(cards=len(legible), right=right, wrong=max(len(named) - right - truth.count(UNKNOWN), 0))
    for ours, theirs in zip(table["columns"], label["columns"], strict=True):
        if theirs["down"] is not None:
            down = theirs["down"] if isinstance(theirs["down"], int) else len(theirs["down"])
            result.update(countable=1, counted=ours["down"] == down)
    exact, sure = result["right"] == result["cards"] and not result["wrong"], bool(reading and reading.sure)
    result.update(exact=exact, sure=sure, wrongly_sure=sure and not exact)
    shown = [card for pile in _piles(label) for card in pile]
    if reading and UNKNOWN not in shown:
        piles = [*(p.faces for p in reading.columns), *(p.faces[-1:] for p in (*reading.foundations, reading.waste))]
        for face in (face for pile in piles for face in pile if face.card):
            band = next(limit for limit in BANDS if face.chance < limit)
            result.update({f"stated {band}": 1, f"true {band}": str(face.card) in shown})
    return result


def row(name: str, total: Counter[str]) -> str:
    counts = total["counted"] / max(total["countable"], 1)
    return (
        f"| {name} | {total['right'] / total['cards']:.1%} | {total['wrong']} | {total['exact']}/{total['tables']} "
        f"| {total['sure']} | {total['wrongly_sure']} | {counts:.0%} |"
    )


HEADING = (
    "| View | Cards right | Wrong cards | Tables exact | Sure | Wrongly sure | Face-down counts |\n" + "|---" * 7 + "|"
)


def calibration(total: Counter[str]) -> str:
    bands = zip((0, *BANDS), BANDS, strict=False)
    rows = (f"| {low} to {min(high, 1)} | {total[f'true {high}']}/{total[f'stated {high}']} |" for low, high in bands)
    return "\n".join(["| Stated chance | Cards named rightly |", "|---|---|", *rows])


def _piles(table: dict[str, Any]) -> list[list[str]]:
    return [*(c["up"] for c in table["columns"]), sorted(table.get("foundations", [])), table.get("waste", [])[-1:]]


def _common(first: list[str], second: list[str]) -> int:
    """The length of the longest sequence that both hold in order."""
    lengths = [0] * (len(second) + 1)
    for card in first:
        previous = lengths.copy()
        for place, other in enumerate(second):
            lengths[place + 1] = previous[place] + 1 if card == other else max(previous[place + 1], lengths[place])
    return lengths[-1]

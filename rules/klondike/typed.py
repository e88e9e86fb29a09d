"""Tables as text that a person can type. It round-trips."""

from kabal.rules.klondike.moves import COLUMNS
from kabal.rules.klondike.notation import from_json, to_json
from kabal.rules.klondike.table import Table
from kabal.rules.typed import FOUNDATIONS, Typing

_LABELS = {
    "foundations": FOUNDATIONS,
    "waste": ("w", "waste", "avkastbunke", "avkast"),
    "stock": ("s", "stock", "trekkbunke"),
    "pass": ("pass", "gjennomgang"),
}
TYPING = Typing(COLUMNS, _LABELS, counted=("stock", "pass"))


def to_text(table: Table) -> str:
    def spelled(pile: object) -> str:
        if isinstance(pile, list):
            return " ".join(pile)
        return "?" if pile is None else "+" if pile is True else str(pile or 0)

    value = to_json(table)
    lines = [
        f"{number}: {'' if column['down'] == 0 else '[' + spelled(column['down']) + '] '}{spelled(column['up'])}"
        for number, column in enumerate(value["columns"], 1)
    ]
    lines += [f"{field}: {spelled(value[field])}" for field in _LABELS]
    return "\n".join(line.rstrip() for line in lines)


def from_text(text: str) -> Table:
    return TYPING.read(text, from_json)

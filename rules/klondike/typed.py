"""Tables as text that a person can type. It round-trips."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from kabal.rules.cards import SPELLING, UNKNOWN, Card
from kabal.rules.errors import NotationError, Problem
from kabal.rules.klondike.moves import COLUMNS
from kabal.rules.klondike.notation import from_json, to_json
from kabal.rules.klondike.table import Table

_LABELS = {
    "foundations": ("f", "foundations", "foundation", "grunnbunker", "grunnbunke"),
    "waste": ("w", "waste", "avkastbunke", "avkast"),
    "stock": ("s", "stock", "trekkbunke"),
    "pass": ("pass", "gjennomgang"),
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels}
_NAMED = "|".join(_FIELDS)
# A spreadsheet parts the label from the cards as it parts the cards, and may quote both.
_PILE = re.compile(rf"(?:(?:column|kolonne) ?)?([0-9]{{1,2}}|{_NAMED})(?: *[:.,;\t]|(?= )|$)(.*)", re.IGNORECASE)
_WORD = re.compile(rf"{SPELLING.pattern}|[^\s,;]+", re.IGNORECASE)
_DECORATION = str.maketrans({'"': None, "\ufe0e": None, "\ufe0f": None, "\u200b": None, "\ufeff": None, "\xa0": " "})
_BETWEEN = " \t,;"
_STOCK_WORDS = {"?": None, "+": True}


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
    """A pile a line, or piles parted by `/`. A column that is left out is empty."""
    columns: list[dict[str, object]] = [{} for _ in range(COLUMNS)]
    value: dict[str, object] = {"columns": columns}
    for number, part in _parts(text):
        with _at_line(number):
            found = _PILE.fullmatch(part)
            label, rest = (found[1].lower(), found[2].strip(_BETWEEN)) if found else ("", "")
            if label.isdigit() and not 1 <= int(label) <= COLUMNS:
                raise NotationError(Problem.EXTRA_COLUMN, label)
            if label.isdigit() and not columns[int(label) - 1]:
                down, up = rest[1:].split("]", 1) if re.match(r"\[.*\]", rest) else ("0", rest)
                columns[int(label) - 1].update(down=_pile(down.strip(_BETWEEN)), up=_cards(up))
            elif (field := _FIELDS.get(label)) and field not in value:
                value[field] = _pile(rest) if field in ("stock", "pass") else _cards(rest)
            else:
                raise NotationError(Problem.LINE, part)
            from_json(value)
    if not any(columns) and len(value) == 1:
        raise NotationError(Problem.FIELD, "columns")
    return from_json(value)


def last_line_with(text: str, card: Card) -> int | None:
    """In a text that `from_text` takes."""
    piles = ((number, _PILE.fullmatch(part)) for number, part in _parts(text))
    words = ((n, word[0]) for n, pile in piles if pile for word in _WORD.finditer(re.sub(r"[\[\]]", " ", pile[2])))
    return max((n for n, word in words if SPELLING.fullmatch(word) and Card.parse(word) == card), default=None)


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """Each pile with its line's number. Lines above the first that hold no card are a title."""
    begun = False
    for number, line in enumerate(text.translate(_DECORATION).splitlines(), 1):
        line = line.partition("#")[0].strip(_BETWEEN)
        begun = begun or _is_pile(line)
        if begun:
            yield from ((number, part.strip(_BETWEEN)) for part in line.split("/") if part.strip(_BETWEEN))


def _is_pile(line: str) -> bool:
    found = _PILE.fullmatch(line)
    if found and (":" in line[: found.start(2)] or not found[2].strip(_BETWEEN + "0123456789?+")):
        return True
    words = [word[0] for word in _WORD.finditer(re.sub(r"\[.*\]", " ", found[2] if found else line.rpartition(":")[2]))]
    cards = [word for word in words if SPELLING.fullmatch(word)]
    # In a title, "as" or "se" is a word.
    return bool(cards) and (cards == words or any(card.isupper() or not card.isalpha() for card in cards))


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        raise NotationError(error.problem, error.text, number) from None


def _cards(text: str) -> list[str]:
    return [UNKNOWN if word[0] == UNKNOWN else str(Card.parse(word[0])) for word in _WORD.finditer(text)]


def _pile(text: str) -> object:
    if text in _STOCK_WORDS:
        return _STOCK_WORDS[text]
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else _cards(text)

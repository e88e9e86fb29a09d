"""Tables as text that a person can type: a pile a line, or piles parted by `/`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from kabal.rules.cards import SPELLING, UNKNOWN, Card
from kabal.rules.errors import NotationError, Problem

Table = TypeVar("Table")

FOUNDATIONS = ("f", "foundations", "foundation", "grunnbunker", "grunnbunke")
GAP = "-"  # a place from which the card has gone
_WORD = re.compile(rf"{SPELLING.pattern}|[^\s,;]+", re.IGNORECASE)
_DECORATION = str.maketrans(
    {'"': None, "\ufe0e": None, "\ufe0f": None, "\u200b": None, "\ufeff": None, "\xa0": " ", "–": GAP, "—": GAP}
)
_BETWEEN = " \t,;"
_STOCK_WORDS = {"?": None, "+": True}


class Typing:
    """One game's piles. `labels` holds each field's spellings, and the `counted` ones may be numbers."""

    def __init__(self, columns: int, labels: Mapping[str, Sequence[str]], counted: Sequence[str]) -> None:
        self._columns, self._counted = columns, counted
        self._fields = {label: field for field, spellings in labels.items() for label in spellings}
        # A spreadsheet parts the label from the cards as it parts the cards, and may quote both.
        label = rf"(?:(?:column|kolonne|row|rad) ?)?([0-9]{{1,2}}|{'|'.join(self._fields)})"
        self._pile = re.compile(rf"{label}(?: *[:.,;\t]|(?= )|$)(.*)", re.IGNORECASE)

    def read(self, text: str, from_json: Callable[[object], Table]) -> Table:
        """A column that is left out is empty."""
        columns: list[dict[str, object]] = [{} for _ in range(self._columns)]
        value: dict[str, object] = {"columns": columns}
        for number, part in self._parts(text):
            try:
                found = self._pile.fullmatch(part)
                label, rest = (found[1].lower(), found[2].strip(_BETWEEN)) if found else ("", "")
                if label.isdigit() and not 1 <= int(label) <= self._columns:
                    raise NotationError(Problem.EXTRA_COLUMN, label)
                if label.isdigit() and not columns[int(label) - 1]:
                    down, up = rest[1:].split("]", 1) if re.match(r"\[.*\]", rest) else ("0", rest)
                    columns[int(label) - 1].update(down=_pile(down.strip(_BETWEEN)), up=_cards(up))
                elif (field := self._fields.get(label)) and field not in value:
                    value[field] = _pile(rest) if field in self._counted else _cards(rest)
                else:
                    raise NotationError(Problem.LINE, part)
                from_json(value)
            except NotationError as error:
                error.line = number
                raise
        if not any(columns) and len(value) == 1:
            raise NotationError(Problem.FIELD, "columns")
        return from_json(value)

    def last_line_with(self, text: str, card: Card) -> int | None:
        """In a text that `read` takes."""
        piles = ((number, self._pile.fullmatch(part)) for number, part in self._parts(text))
        words = ((n, word[0]) for n, pile in piles if pile for word in _WORD.finditer(re.sub(r"[\[\]]", " ", pile[2])))
        return max((n for n, word in words if SPELLING.fullmatch(word) and Card.parse(word) == card), default=None)

    def _parts(self, text: str) -> Iterator[tuple[int, str]]:
        """Each pile with its line's number. Lines above the first that hold no card are a title."""
        begun = False
        for number, line in enumerate(text.translate(_DECORATION).splitlines(), 1):
            line = line.partition("#")[0].strip(_BETWEEN)
            begun = begun or self._is_pile(line)
            if begun:
                yield from ((number, part.strip(_BETWEEN)) for part in line.split("/") if part.strip(_BETWEEN))

    def _is_pile(self, line: str) -> bool:
        found = self._pile.fullmatch(line)
        if found and (":" in line[: found.start(2)] or not found[2].strip(_BETWEEN + "0123456789?+")):
            return True
        words = [
            word[0] for word in _WORD.finditer(re.sub(r"\[.*\]", " ", found[2] if found else line.rpartition(":")[2]))
        ]
        cards = [word for word in words if SPELLING.fullmatch(word)]
        # In a title, "as" or "se" is a word.
        return bool(cards) and (cards == words or any(card.isupper() or not card.isalpha() for card in cards))


def _cards(text: str) -> list[str]:
    return [word[0] if word[0] in (UNKNOWN, GAP) else str(Card.parse(word[0])) for word in _WORD.finditer(text)]


def _pile(text: str) -> object:
    if text in _STOCK_WORDS:
        return _STOCK_WORDS[text]
    return int(text) if re.fullmatch("[0-9]{1,12}", text) else _cards(text)

"""What the JSON of every game's tables shares."""

from collections import Counter
from collections.abc import Sequence

from kabal.rules.cards import DECK, UNKNOWN, Card, Cards
from kabal.rules.errors import NotationError, Problem


def names(cards: Cards) -> list[str]:
    return [str(card or UNKNOWN) for card in cards]


def listed(value: object, field: str) -> Cards:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise NotationError(Problem.FIELD, field)
    return tuple(None if name == UNKNOWN else Card.parse(name) for name in value)


def columns_in(value: object) -> list[dict[str, object]]:
    columns = value.get("columns") if isinstance(value, dict) else None
    if not isinstance(columns, list) or not all(isinstance(column, dict) for column in columns):
        raise NotationError(Problem.FIELD, "columns")
    return columns


def check_one_deck(cards: Sequence[Card | None]) -> None:
    for card, count in Counter(filter(None, cards)).items():
        if count > 1:
            raise NotationError(Problem.TWICE, card)
    if len(cards) > len(DECK):
        raise NotationError(Problem.TOO_MANY, len(cards))

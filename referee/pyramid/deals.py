"""A table at first sight: its cards' names, and whether it is a deal, whole or half laid, or a game under way."""

from dataclasses import replace

from kabal.referee.evidence import Evidence
from kabal.referee.umpire import Opening, Progress
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.cards import Cards
from kabal.rules.pyramid import TALON, PyramidRules, Table
from kabal.vision.layouts.pyramid.reading import Reading
from kabal.vision.observation import Face, FirstSight, Pile

_FEWEST = 5  # cards, that nobody takes for some that are being cleared away


def as_it_lies(sight: FirstSight, rules: PyramidRules) -> tuple[Table, set[Card]]:
    """With no card twice, and the cards that are in doubt. A twin is given another suit."""
    reading, left = Reading.of(sight.piles, sight.casting), set(DECK)
    named: dict[Face, Card] = {}
    doubted: set[Card] = set()
    read = {face.card for face in reading.faces}
    for face in sorted((face for face in reading.faces if face.card), key=lambda face: -face.chance):
        alike = [card for card in sorted(left - read) if face.card and card.rank == face.card.rank]
        card = face.card if face.card in left else max(alike or sorted(left), key=lambda c: face.chances[c.number])
        named[face], seen = card, Evidence(face, {})
        left.remove(card)
        doubted |= set() if seen.is_clear and seen.names[0] == card else {card, *filter(None, [face.card])}

    def held(pile: Pile) -> Cards:
        return tuple(map(named.get, pile.faces))

    places, turned, waste = tuple(map(held, reading.pyramid)), held(reading.turned), held(reading.waste)
    return Table(places, turned, waste, reading.table.stock, clear_all=rules.clear_all), doubted


def opening_of(sight: FirstSight, rules: PyramidRules) -> Opening[Table]:
    reading, table = Reading.of(sight.piles, sight.casting), as_it_lies(sight, rules)[0]
    count = sum(map(bool, table.places))
    if reading.has_a_row_too_many and all(table.places):
        return Opening(Progress.MISDEALT, table, sight, Foul(Rule.DEAL), backed=True)
    if table.is_dealt:
        return Opening(Progress.DEALT, table, sight, backed=True)
    if table.is_half_dealt:
        return Opening(Progress.DEALING, table, sight)
    deal = replace(table, turned=(), stock=(None,) * TALON) if all(table.places) and not table.waste else None
    return Opening(Progress.UNDER_WAY, table, sight, backed=count >= _FEWEST, orderly=count >= _FEWEST, deal=deal)

"""Two places of the pyramid that show the same card. They seldom show well at once, so the looks are added up."""

from collections import Counter
from collections.abc import Iterator

from kabal.referee.evidence import Evidence
from kabal.referee.pyramid.look import Look
from kabal.rules import Card
from kabal.rules.pyramid import Table
from kabal.vision.layouts.pyramid.reading import PLACE

_ENOUGH = 3  # looks; one may flicker


class Twins:
    def __init__(self) -> None:
        self._clear, self._plain = Counter[tuple[int, Card]](), Counter[tuple[int, Card]]()

    def note(self, look: Look) -> None:
        for role, face in look.faces.items():
            if role.kind == PLACE and (face.is_clear or self._has_no_other_name(face, role.number)):
                self._clear[role.number, face.names[0]] += 1
                self._plain[role.number, face.names[0]] += face.is_beyond_doubt

    def among(self, look: Look, table: Table) -> Iterator[tuple[Card, bool]]:
        """Those that show now, each with whether it is beyond doubt: one is free, and both have been plainly read."""
        for role, face in look.faces.items():
            if role.kind != PLACE or not face.is_clear:
                continue
            name = face.names[0]
            places = [place for place, card in self._clear if card == name and self._name_at(place) == name]
            if len(places) > 1 and role.number in places:
                is_plain = all(self._plain[place, name] >= _ENOUGH for place in places)
                yield name, is_plain and table.is_free(role.number) and face.is_beyond_doubt

    def _has_no_other_name(self, face: Evidence, place: int) -> bool:
        """Whatever else it looks like has been plainly read at another place."""
        taken = {card for (at, card), count in self._plain.items() if at != place and count >= _ENOUGH}
        return face.is_legible and taken.issuperset(face.names[1:])

    def _name_at(self, place: int) -> Card | None:
        """If no other has been read there, but for a flicker."""
        names = Counter({card: count for (at, card), count in self._clear.items() if at == place})
        name, count = names.most_common(1)[0]
        return name if names.total() - count < min(count, _ENOUGH) else None

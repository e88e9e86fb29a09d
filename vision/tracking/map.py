"""The map of a table: its plane, and the place and role of every pile on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kabal.rules import DECK
from kabal.vision.arrays import Floats, project
from kabal.vision.cards.piles import Heap
from kabal.vision.observation import Role


@dataclass(frozen=True, eq=False)
class Site:
    """Where a pile lies, or lay. The unit is a card's width, and y runs towards the player."""

    spots: Floats  # the centres of its far card and its top card, and then of each card in `names`
    names: tuple[int, ...] = ()  # of the faces that show, by their places in DECK, the top one last
    has_backs: bool = False
    other_kinds: Mapping[str, float] = field(default_factory=dict)  # that it may yet prove to be, with their nats

    @classmethod
    def of(cls, heap: Heap) -> "Site":
        named = [(face.likeliest, face.centre) for face in heap.faces if face.likeliest is not None]
        spots = np.array([heap.head, heap.centres[-1], *(centre for _, centre in named)])
        return cls(spots, tuple(name for name, _ in named), bool(heap.backs))

    @classmethod
    def empty(cls, place: Floats) -> "Site":
        return cls(np.array([place, place]))

    @property
    def head(self) -> Floats:
        return np.asarray(self.spots[0])

    @property
    def is_empty(self) -> bool:
        return not self.names and not self.has_backs


@dataclass(frozen=True, eq=False)
class TableMap:
    to_frame: Floats  # from the plane to the picture's pixels
    sites: Mapping[Role, Site]
    fan_step: float | None = None  # from one face-down card to the next

    @property
    def upright(self) -> Floats:
        """Its middle, and the point one card's width nearer the player."""
        middle = np.mean([site.head for site in self.sites.values()] or [np.zeros(2)], axis=0)
        return np.array([middle, middle + np.array([0, 1])])

    def through(self, matrix: Floats, to_frame: Floats) -> "TableMap":
        """On another plane, to which `matrix` leads."""
        sites = {role: replace(site, spots=project(matrix, site.spots)) for role, site in self.sites.items()}
        return TableMap(to_frame, sites, self.fan_step)

    def to_json(self) -> dict[str, Any]:
        """Places are in the picture's pixels, where they stay the same from one look to the next."""
        sites = {
            f"{role.kind} {role.number}": {
                "spots": project(self.to_frame, site.spots).round().tolist(),
                "cards": [str(DECK[name]) for name in site.names],
                "backs": site.has_backs,
                "or": dict(site.other_kinds),
            }
            for role, site in self.sites.items()
        }
        return {"plane": self.to_frame.tolist(), "fan": self.fan_step, "piles": sites}

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "TableMap":
        to_frame = np.array(value["plane"], float).reshape(3, 3)
        numbers, sites = {str(card): card.number for card in DECK}, {}
        for role, site in value["piles"].items():
            kind, number = role.split()
            names = tuple(numbers[name] for name in site["cards"])
            spots = project(np.linalg.inv(to_frame), np.array(site["spots"], float).reshape(len(names) + 2, 2))
            if not np.isfinite(spots).all():
                raise ValueError("a pile needs its place")
            others = {kind: float(cost) for kind, cost in site["or"].items()}
            sites[Role(kind, int(number))] = Site(spots, names, bool(site["backs"]), others)
        return cls(to_frame, sites, value.get("fan") and float(value["fan"]))

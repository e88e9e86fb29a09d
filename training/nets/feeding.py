"""Renders a network's batches, in as many processes as it is given."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.materials import Materials
from training.nets.course import Course

_SLOW_START = 50  # batches for each further replay, or the first few would be learned by heart


class Pool:
    """The latest samples, in arrays allocated once: a growing list of small arrays fragments the heap."""

    def __init__(self, samples: Iterator[tuple[Image, Floats]], size: int) -> None:
        self._samples, self._size, self._added = samples, size, 0
        picture, label = next(samples)
        self._pictures = np.empty((size, *picture.shape), picture.dtype)
        self._labels = np.empty((size, *label.shape), label.dtype)

    def add(self, count: int) -> None:
        for _ in range(count):
            slot = self._added % self._size
            self._pictures[slot], self._labels[slot] = next(self._samples)
            self._added += 1

    def batch(self, chance: Chance, count: int) -> tuple[Image, Floats]:
        slots = chance.choices(range(min(self._added, self._size)), k=count)
        return self._pictures[slots], self._labels[slots]


@dataclass
class Batches(IterableDataset[tuple[Floats, ...]]):
    course: Course
    materials: Materials
    seed: str
    steps: int

    def __iter__(self) -> Iterator[tuple[Floats, ...]]:
        course, worker = self.course, get_worker_info()
        chance = Chance(f"{self.seed} {worker.id if worker else 0}")
        pool = Pool(course.samples(chance, self.materials), course.pool)
        pool.add(min(course.pool // 10, course.batch * self.steps))
        while True:
            pool.add(course.fresh)
            yield course.prepare(chance, *pool.batch(chance, course.batch))


def replayed(batches: Iterator[list[Tensor]], times: int, room: int) -> Iterator[list[Tensor]]:
    """For each batch, so many that are drawn from the latest `room` bytes: a GPU outruns any number of renderers."""
    if times == 1:
        yield from batches
        return
    kept: list[Tensor] = []
    for number, batch in enumerate(batches):
        size, slots = len(batch[0]), room // sum(part.nbytes for part in batch)
        kept = kept or [part.new_empty((slots * size, *part.shape[1:])) for part in batch]
        for store, part in zip(kept, batch, strict=True):
            store[number % slots * size :][:size] = part
        for _ in range(min(times, 1 + number // _SLOW_START)):
            drawn = torch.randint(min(number + 1, slots) * size, (size,), device=kept[0].device)
            yield [store[drawn] for store in kept]

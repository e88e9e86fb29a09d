"""What the training loop needs to know about a network."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from torch import Tensor, nn

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.materials import Materials


@dataclass(frozen=True)
class Course:
    name: str
    build: Callable[[], nn.Module]
    samples: Callable[[Chance, Materials], Iterator[tuple[Image, Floats]]]
    prepare: Callable[[Chance, Image, Floats], tuple[Floats, ...]]  # varies a batch of pictures and their labels
    losses: Callable[..., dict[str, Tensor]]  # of the model, and what `prepare` gave
    batch: int
    fresh: int  # samples rendered for each batch; the rest come from the pool
    pool: int
    input_shape: tuple[int, ...]
    free_axes: dict[int, str]
    outputs: tuple[str, ...]
    learning_rate: float = 0.004

    def enlarged(self, times: int, reuse: int = 1) -> "Course":
        return replace(self, batch=self.batch * times, fresh=max(self.fresh * times // reuse, 1))

"""The pip network: names a card from the whole of its end, where the large pips are."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kabal.rules import Suit
from kabal.vision.arrays import Floats, Image
from kabal.vision.cards import tensors
from training.chance import Chance
from training.nets.course import Course
from training.nets.ends import RANK_ODDS, ends, jittered
from training.nets.layers import convolutions, quickly

_STRIDE, _CHANNELS = 8, 64


class Pips(nn.Module):
    """Each cell votes by the shape that it sees. A wider view decides which cells belong to this card."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = convolutions(3, (16, 5, 2), (32, 3, 2), (48, 3, 1), (_CHANNELS, 3, 2))
        self.votes = nn.Sequential(convolutions(_CHANNELS, (_CHANNELS, 1, 1)), nn.Conv2d(_CHANNELS, len(Suit), 1))
        self.layout = convolutions(_CHANNELS, (32, 3, 1), (48, 3, 2))
        wide, high = (side // _STRIDE for side in tensors.END_SIZE)
        coarse = 48 * ((wide + 1) // 2) * ((high + 1) // 2)
        self.owned = nn.Sequential(nn.Flatten(), nn.Linear(coarse, 64), nn.ReLU(), nn.Linear(64, wide * high))
        self.is_a_pip = nn.Conv2d(_CHANNELS, 1, 1)
        self.ranks = nn.Sequential(nn.Flatten(), nn.Linear(coarse, 96), nn.ReLU(), nn.Linear(96, len(RANK_ODDS)))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        shapes = self.shapes(crops)
        layout = self.layout(shapes)
        weights = torch.sigmoid(self.owned(layout) + self.is_a_pip(shapes).flatten(1) - 2)
        return (self.votes(shapes).flatten(2) * weights[:, None]).sum(dim=2) / 2, self.ranks(layout)


def _prepare(chance: Chance, pictures: Image, cards: Floats) -> tuple[Floats, ...]:
    crops = np.stack([jittered(chance, end) for end in pictures])
    return tensors.pips_input(crops, (cards[:, 1] > 0) & (chance.arrays().random(len(crops)) < 0.85)), cards[:, 0]


def _losses(model: nn.Module, crops: Tensor, cards: Tensor) -> dict[str, Tensor]:
    with quickly():
        suits, ranks = model(crops.contiguous(memory_format=torch.channels_last))
    favoured = torch.tensor(RANK_ODDS, device=cards.device).log()  # so that the answers favour no rank
    return {
        "suit": functional.cross_entropy(suits.float(), cards // 13),
        "rank": 0.5 * functional.cross_entropy(ranks.float() + favoured, cards % 13),
    }


PIPS = Course(
    name="pips",
    build=Pips,
    samples=ends,
    prepare=_prepare,
    losses=_losses,
    batch=64,
    fresh=14,
    pool=40_000,
    input_shape=(2, 3, *tensors.END_SIZE[::-1]),
    free_axes={0: "crops"},
    outputs=("suits", "ranks"),
)

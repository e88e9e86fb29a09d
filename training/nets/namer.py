"""The namer: a small network that gives a cropped index its rank and suit."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats, Image
from kabal.vision.cards import tensors
from training.chance import Chance
from training.decks.deck import JOKER
from training.nets import patches
from training.nets.course import Course
from training.nets.layers import convolutions

_MIRRORED_SHARE = 0.08
_IGNORED = -100  # by the cross entropy


class Namer(nn.Module):
    """Answers with logits, and with the features behind them, from which an odd deck is learned."""

    def __init__(self) -> None:
        super().__init__()
        layers = list(convolutions(3, (24, 5, 2), (32, 3, 1), (48, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1)))
        cells = tensors.CROP_WIDTH * tensors.CROP_HEIGHT // 64
        layers += [nn.Flatten(), nn.Linear(96 * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()]
        self.body = nn.Sequential(*layers)
        self.head = nn.Linear(128, tensors.NAMER_CHANNELS)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(crops)
        return self.head(features), features


def _prepare(chance: Chance, pictures: Image, labels: Floats) -> tuple[Floats, ...]:
    crops = np.stack([patches.jittered(chance, patch) for patch in pictures])
    flipped = chance.arrays().random(len(crops)) < _MIRRORED_SHARE
    crops[flipped] = crops[flipped, :, ::-1]
    return tensors.namer_input(crops), labels[:, 0], flipped


def _losses(model: nn.Module, crops: Tensor, cards: Tensor, mirrored: Tensor) -> dict[str, Tensor]:
    given, _ = model(crops.contiguous(memory_format=torch.channels_last))
    real = (cards != patches.NO_INDEX) & (cards != JOKER)
    either = functional.binary_cross_entropy_with_logits
    return {
        "rank": functional.cross_entropy(given[:, tensors.RANKS], (cards % 13).where(real & ~mirrored, _IGNORED)),
        "suit": functional.cross_entropy(given[:, tensors.SUITS], (cards // 13).where(real, _IGNORED)),
        "index": either(given[:, tensors.IS_INDEX], real.float()),
        "mirrored": 0.5 * either(given[:, tensors.IS_MIRRORED], mirrored.float(), real.float()),
        "joker": either(given[:, tensors.IS_JOKER], (cards == JOKER).float()),
    }


NAMER = Course(
    name="namer",
    build=Namer,
    samples=patches.patches,
    prepare=_prepare,
    losses=_losses,
    batch=96,
    fresh=20,
    pool=60_000,
    input_shape=(2, 3, tensors.CROP_HEIGHT, tensors.CROP_WIDTH),
    free_axes={0: "crops"},
    outputs=("logits", "features"),
)

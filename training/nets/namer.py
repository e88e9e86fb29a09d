"""The namer: a small network that gives a cropped index its rank and suit."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats, Image
from kabal.vision.cards import tensors
from training.chance import Chance
from training.nets import patches
from training.nets.course import Course

_MIRRORED_SHARE = 0.08


class Namer(nn.Module):
    """Answers with logits, and with the features behind them, from which an odd deck is learned."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        before = 3
        for channels, size, stride in [(24, 5, 2), (32, 3, 1), (48, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1)]:
            convolution = nn.Conv2d(before, channels, size, stride, size // 2, bias=False)
            layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
            before = channels
        cells = tensors.CROP_WIDTH * tensors.CROP_HEIGHT // 64
        layers += [nn.Flatten(), nn.Linear(before * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()]
        self.body = nn.Sequential(*layers)
        self.head = nn.Linear(128, tensors.NAMER_CHANNELS)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(crops)
        return self.head(features), features


def _losses(model: nn.Module, chance: Chance, pictures: Image, labels: Floats) -> dict[str, Tensor]:
    crops = np.stack([patches.jittered(chance, patch) for patch in pictures])
    flipped = chance.arrays().random(len(crops)) < _MIRRORED_SHARE
    crops[flipped] = crops[flipped, :, ::-1]
    given, _ = model(torch.from_numpy(tensors.namer_input(crops)).contiguous(memory_format=torch.channels_last))
    cards, mirrored = torch.from_numpy(labels[:, 0]), torch.from_numpy(flipped)
    real = cards != patches.NO_INDEX
    legible = real & ~mirrored
    either = functional.binary_cross_entropy_with_logits
    return {
        "rank": functional.cross_entropy(given[legible, tensors.RANKS], cards[legible] % 13),
        "suit": functional.cross_entropy(given[real, tensors.SUITS], cards[real] // 13),
        "index": either(given[:, tensors.IS_INDEX], real.float()),
        "mirrored": 0.5 * either(given[real, tensors.IS_MIRRORED], mirrored[real].float()),
    }


NAMER = Course(
    name="namer",
    build=Namer,
    samples=patches.patches,
    losses=_losses,
    batch=96,
    fresh=20,
    pool=60_000,
    input_shape=(2, 3, tensors.CROP_HEIGHT, tensors.CROP_WIDTH),
    free_axes={0: "crops"},
    outputs=("logits", "features"),
)

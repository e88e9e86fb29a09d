"""The back network: counts a column's face-down cards. It sees them all at once, so it can tell what repeats."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats, Image
from kabal.vision.cards import tensors
from training.chance import Chance
from training.nets.course import Course
from training.nets.layers import convolutions, quickly
from training.nets.strips import NO_EDGE, jittered, strips

_STRIDE, _CHANNELS = 4, 64  # rows to a cell, and what is known of each
_REACHES = (1, 2, 4, 8, 16, 3, 1)


class Backs(nn.Module):
    """Answers with logits: for each count, for a back's far edge in each cell, and for a face among the backs."""

    def __init__(self) -> None:
        super().__init__()
        self.looks = convolutions(3, (16, 5, 2), (32, 3, 2), (32, 3, (1, 2)))
        self.across = nn.Conv2d(32, _CHANNELS, (1, tensors.STRIP_SIZE[0] // 8))
        self.place = nn.Parameter(torch.zeros(_CHANNELS, tensors.STRIP_SIZE[1] // _STRIDE, 1))
        self.along = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(_CHANNELS, _CHANNELS, (3, 1), padding=(reach, 0), dilation=(reach, 1), bias=False),
                nn.BatchNorm2d(_CHANNELS),
                nn.ReLU(inplace=True),
            )
            for reach in _REACHES
        )
        self.edges = nn.Conv2d(_CHANNELS, 1, 1)
        self.doubt = nn.Sequential(nn.Linear(_CHANNELS, 48), nn.ReLU(), nn.Linear(48, tensors.COUNTS + 2))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        cells = self.across(self.looks(pixels)) + self.place
        for layer in self.along:
            cells = cells + layer(cells)
        edges, doubt = self.edges(cells).flatten(1).float() - 3, self.doubt(cells.amax(dim=(2, 3)) / 4).float()
        miss = edges.sigmoid().sum(dim=1, keepdim=True) - torch.arange(tensors.COUNTS, device=pixels.device)
        counts = doubt[:, 1:-1] - 4 * functional.softplus(doubt[:, :1]) * torch.log1p(miss.square())
        return counts, edges, doubt[:, -1]


def _prepare(chance: Chance, pictures: Image, rows: Floats) -> tuple[Floats, ...]:
    cuts, moved = zip(*(jittered(chance, *sample) for sample in zip(pictures, rows, strict=True)), strict=True)
    cells = np.arange(tensors.STRIP_SIZE[1] // _STRIDE)[:, None]
    edges = np.maximum(1 - abs(np.stack(moved)[:, None, :-1] / _STRIDE - cells), 0).sum(axis=2).clip(0, 1)
    counts, covered = (rows[:, :-1] != NO_EDGE).sum(axis=1), (rows[:, -1] != NO_EDGE).astype(np.float32)
    return tensors.backs_input(np.stack(cuts)), edges.astype(np.float32), counts, covered


def _losses(model: nn.Module, pixels: Tensor, edges: Tensor, counts: Tensor, covered: Tensor) -> dict[str, Tensor]:
    with quickly():
        given, at_cells, has_a_face = model(pixels.contiguous(memory_format=torch.channels_last))
    return {
        "count": functional.cross_entropy(given, counts),
        "edges": 20 * functional.binary_cross_entropy_with_logits(at_cells, edges),
        "covered": functional.binary_cross_entropy_with_logits(has_a_face, covered),
    }


BACKS = Course(
    name="backs",
    build=Backs,
    samples=strips,
    prepare=_prepare,
    losses=_losses,
    batch=40,
    fresh=6,
    pool=30_000,
    input_shape=(2, 3, *tensors.STRIP_SIZE[::-1]),
    free_axes={0: "strips"},
    outputs=("counts", "edges", "covered"),
)

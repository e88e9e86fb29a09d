"""The finder: an Ultralytics YOLO that marks indices and card ends, without naming them."""

from pathlib import Path

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats, Image
from kabal.vision.cards import tensors
from training.chance import Chance
from training.nets import tiles
from training.nets.course import Course
from training.nets.yolo import from_yaml, quick_answer

_LOGITS = [0, 1, 2, tensors.INDEX_SHAPE.stop - 1, tensors.END_SHAPE.stop - 1]
_VECTORS = [channel for channel in range(tensors.FINDER_CHANNELS) if channel not in _LOGITS]


def _build() -> nn.Module:
    model = from_yaml(Path(__file__).with_suffix(".yaml"))
    nn.init.constant_(list(model.parameters())[-1][:3], -4.0)  # the last biases: nearly every cell is empty
    return model


def _prepare(chance: Chance, pictures: Image, labels: Floats) -> tuple[Floats, ...]:
    shown = [tiles.varied(chance, picture, marks) for picture, marks in zip(pictures, labels, strict=True)]
    wanted, weights = zip(*(tiles.targets(marks) for _, marks in shown), strict=True)
    return np.stack([picture for picture, _ in shown]), np.stack(wanted), np.stack(weights)


def _losses(model: nn.Module, pictures: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
    """Marks are points with vectors that reach far outside any box, so YOLO's box loss does not suit."""
    pixels = pictures.permute(0, 3, 1, 2) / 255  # as `tensors.finder_input`, but bytes travel four times as fast
    given = quick_answer(model, pixels)
    usual_hits = 40 * len(pictures)
    scores = functional.binary_cross_entropy_with_logits(
        given[:, _LOGITS], wanted[:, _LOGITS], weights[:, _LOGITS], reduction="none"
    ).sum(dim=(0, 2, 3))
    errors = functional.smooth_l1_loss(given[:, _VECTORS], wanted[:, _VECTORS], reduction="none", beta=0.05)
    return {
        "indices": 1.5 * scores[0] / usual_hits,
        "faces": scores[1] / usual_hits,
        "backs": 1.5 * scores[2] / usual_hits,
        "shown": scores[3:].sum() / usual_hits,
        "vectors": 0.7 * (errors * weights[:, _VECTORS]).sum() / usual_hits,
    }


FINDER = Course(
    name="finder",
    build=_build,
    samples=tiles.tiles,
    prepare=_prepare,
    losses=_losses,
    batch=8,
    fresh=2,
    pool=3000,
    input_shape=(1, 3, tiles.SIDE, tiles.SIDE),
    free_axes={2: "height", 3: "width"},
    outputs=("marks",),
)

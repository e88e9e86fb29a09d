"""Builds a model with Ultralytics, kept off the network and out of the home folder."""

import os
import tempfile
from pathlib import Path

from torch import Tensor, nn

from training.nets.layers import quickly


def from_yaml(path: Path) -> nn.Module:
    with tempfile.TemporaryDirectory() as settings:
        # Read at import: without them Ultralytics reports usage, installs packages and writes to the home folder.
        os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=settings)
        from ultralytics.nn.tasks import DetectionModel

        model = DetectionModel(str(path), verbose=False)
    assert isinstance(model, nn.Module)
    return model


def quick_answer(model: nn.Module, pixels: Tensor) -> Tensor:
    with quickly():
        given: Tensor = model(pixels)
    return given.float()

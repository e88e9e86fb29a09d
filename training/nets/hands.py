"""The hand network: an Ultralytics model that marks what hands and sleeves cover."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats, Image
from kabal.vision.tracking.skin import hands_input
from training.chance import Chance
from training.nets import reaches
from training.nets.course import Course
from training.nets.yolo import from_yaml, quick_answer

_BLOCKS = {2: (64, 64), 3: (64, 128), 4: (128, 256)}  # their places in the model, and their channels
_RESNET_NAMES = {"conv1": "0.conv", "bn1": "0.bn", "layer1.0": "2", "layer2.0": "3", "layer3.0": "4"}
_IMAGENET_SPREAD = 0.226


class _Residual(nn.Module):
    """ResNet's basic block, with its names for the weights."""

    def __init__(self, place: int, given: int, made: int) -> None:
        super().__init__()
        self.i, self.f, stride = place, -1, made // given  # Ultralytics wires a layer by `i` and `f`
        self.conv1, self.bn1 = nn.Conv2d(given, made, 3, stride, 1, bias=False), nn.BatchNorm2d(made)
        self.conv2, self.bn2 = nn.Conv2d(made, made, 3, 1, 1, bias=False), nn.BatchNorm2d(made)
        shortcut = [nn.Conv2d(given, made, 1, stride, bias=False), nn.BatchNorm2d(made)] if stride > 1 else []
        self.downsample = nn.Sequential(*shortcut)

    def forward(self, given: Tensor) -> Tensor:
        return torch.relu(self.bn2(self.conv2(self.bn1(self.conv1(given)).relu())) + self.downsample(given))


def _build(resnet18: Path | None = None) -> nn.Module:
    model = from_yaml(Path(__file__).with_suffix(".yaml"))
    layers = model.get_submodule("model")
    for place, channels in _BLOCKS.items():
        layers.set_submodule(str(place), _Residual(place, *channels))
    if resnet18:
        weights = load_file(resnet18)
        weights["conv1.weight"] = weights["conv1.weight"].flip(1) / _IMAGENET_SPREAD  # it learnt from RGB
        for theirs, ours in _RESNET_NAMES.items():
            part = layers.get_submodule(ours)
            part.load_state_dict({name: weights[f"{theirs}.{name}"] for name in part.state_dict()})
    return model


def _varied(chance: Chance, picture: Image, mask: Image) -> tuple[Image, Image]:
    turns, flip = chance.randrange(4), chance.choice([1, -1])
    picture, mask = (np.ascontiguousarray(np.rot90(part, turns)[::flip]) for part in (picture, mask))
    grey = chance.choice([0, 0, chance.uniform(-0.3, 0.8)])
    mixing = (1 - grey) * np.eye(3) + grey / 3
    return cv2.transform(picture, mixing * chance.colour(0.85, 1.15)[:, None] * chance.spread(0.5, 1.2)), mask


def _prepare(chance: Chance, pictures: Image, labels: Floats) -> tuple[Floats, ...]:
    shown = [_varied(chance, picture, mask) for picture, mask in zip(pictures, labels, strict=True)]
    return np.concatenate([hands_input(picture) for picture, _ in shown]), np.stack([mask for _, mask in shown])


def _losses(model: nn.Module, pixels: Tensor, masks: Tensor) -> dict[str, Tensor]:
    wanted = masks / 255
    given = quick_answer(model, pixels.contiguous(memory_format=torch.channels_last))[:, 0]
    chances = given.sigmoid()
    return {
        "cells": functional.binary_cross_entropy_with_logits(given, wanted),
        "overlap": 0.5 * (chances - wanted).abs().sum() / (chances + wanted).sum(),
    }


def starting_from(resnet18: Path | None) -> Course:
    return replace(HANDS, build=partial(_build, resnet18))


HANDS = Course(
    name="hands",
    build=_build,
    samples=reaches.reaches,
    prepare=_prepare,
    losses=_losses,
    batch=16,
    fresh=3,
    pool=6000,
    input_shape=(1, 3, reaches.SIDE, reaches.SIDE),
    free_axes={2: "height", 3: "width"},
    outputs=("hands",),
    learning_rate=0.0015,
)

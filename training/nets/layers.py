"""What the networks are built of, and run with."""

import torch
from torch import nn


def convolutions(before: int, *shapes: tuple[int, int, int | tuple[int, int]]) -> nn.Sequential:
    """One for each shape: its channels, its size and its stride."""
    layers: list[nn.Module] = []
    for channels, size, stride in shapes:
        convolution = nn.Conv2d(before, channels, size, stride, size // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(*layers)


def quickly() -> torch.autocast:
    """In bfloat16 on a processor that has it, which nearly halves the time."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())

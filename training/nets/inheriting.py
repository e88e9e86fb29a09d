"""Starts a network from an exported one, so that a shipped model can be trained further without its checkpoint."""

from collections import deque
from collections.abc import Callable

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_USUAL_WEIGHT = 0.12  # where the optimiser's weight decay leaves them; a step's size means nothing otherwise


def inherit(model: nn.Module, exported: bytes, run: Callable[[], object]) -> None:
    """Makes `model` answer as `exported` does. `run` puts one batch through the model.

    The export folded each batch norm into its convolution. They are parted again by that batch's statistics.
    A last layer that has grown keeps its new rows as they are.
    """
    graph = onnx.load_from_string(exported).graph
    stored = {part.name: torch.tensor(numpy_helper.to_array(part)) for part in graph.initializer}
    state = model.state_dict()
    for name in stored.keys() & state.keys():
        state[name][: len(stored[name])] = stored[name]
    unnamed = deque(
        [stored[name] for name in node.input[1:]]
        for node in graph.node
        if node.op_type in ("Conv", "MatMul") and node.input[1] in stored.keys() - state.keys()
    )
    waiting = {layer for name, layer in model.named_modules() if f"{name}.weight" in state.keys() - stored.keys()}
    folded: list[Tensor] = []

    def take(layer: nn.Module, given: tuple[Tensor]) -> None:
        hooks.pop(layer).remove()
        if isinstance(layer, nn.Linear):
            layer.weight.copy_(unnamed.popleft()[0].T)
        elif isinstance(layer, nn.Conv2d):
            weight, bias = unnamed.popleft()
            size = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-12) / _USUAL_WEIGHT
            layer.weight.copy_(weight / size[:, None, None, None])
            folded[:] = size, bias
        elif isinstance(layer, nn.BatchNorm2d):
            (size, bias), (variance, mean) = folded, torch.var_mean(given[0].float(), dim=(0, 2, 3))
            parted = {"weight": size * (variance + layer.eps).sqrt(), "bias": size * mean + bias}
            layer.load_state_dict(parted | {"running_mean": mean, "running_var": variance}, strict=False)

    hooks = {layer: layer.register_forward_pre_hook(take) for layer in waiting}
    model.eval()
    with torch.no_grad():
        run()
    model.train()

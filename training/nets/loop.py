"""A seeded training loop that can be stopped at any moment, and goes on from its last checkpoint."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.materials import Materials
from training.nets.course import Course

WARM_UP = 150
CHECKPOINT_EVERY = 250


class Pool:
    """The latest samples, in arrays allocated once: a growing list of small arrays fragments the heap."""

    def __init__(self, samples: Iterator[tuple[Image, Floats]], size: int) -> None:
        self._samples, self._size, self._added = samples, size, 0
        picture, label = next(samples)
        self._pictures = np.empty((size, *picture.shape), picture.dtype)
        self._labels = np.empty((size, *label.shape), label.dtype)

    def add(self, count: int) -> None:
        for _ in range(count):
            slot = self._added % self._size
            self._pictures[slot], self._labels[slot] = next(self._samples)
            self._added += 1

    def batch(self, chance: Chance, count: int) -> tuple[Image, Floats]:
        slots = chance.choices(range(min(self._added, self._size)), k=count)
        return self._pictures[slots], self._labels[slots]


def train(course: Course, materials: Materials, run: Path, steps: int, seed: int) -> nn.Module:
    """Trains until `steps` are done, and returns the moving average of the weights."""
    torch.manual_seed(seed)
    model = course.build()
    for weight in model.parameters():
        if weight.dim() == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    moving = get_ema_multi_avg_fn(0.995)  # type: ignore[no-untyped-call]
    average = AveragedModel(model, multi_avg_fn=moving, use_buffers=True)
    decayed = [weight for weight in model.parameters() if weight.dim() > 1]
    free = [weight for weight in model.parameters() if weight.dim() == 1]
    groups = [{"params": decayed, "weight_decay": 0.04}, {"params": free, "weight_decay": 0.0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    parts: dict[str, nn.Module | torch.optim.Optimizer] = {"model": model, "average": average, "adam": optimiser}

    checkpoint, done = run / f"{course.name}.checkpoint", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        done = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    if done >= steps:
        return average.module.eval()

    chance = Chance(f"{course.name} {seed} {done}")
    pool = Pool(course.samples(chance, materials), course.pool)
    pool.add(min(course.pool // 10, course.batch * (steps - done)))
    history: dict[str, list[float]] = defaultdict(list)
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = course.learning_rate * min(step / WARM_UP, 1, 0.01 + (1 - step / steps) / 0.6)
        pool.add(course.fresh)
        losses = course.losses(model, chance, *pool.batch(chance, course.batch))
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimiser.step()
        average.update_parameters(model)
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            report = ", ".join(f"{name} {np.mean(values):.4f}" for name, values in history.items())
            print(f"{course.name} {step}/{steps}: {report}", flush=True)
            history.clear()
    return average.module.eval()

"""A seeded training loop that can be stopped at any moment, and goes on from its last checkpoint."""

import math
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader

from training.decks.materials import Materials
from training.nets.course import Course
from training.nets.feeding import Batches, replayed
from training.nets.inheriting import inherit

WARM_UP = 150
CHECKPOINT_EVERY = 250
_ROOM_WITHOUT_A_GPU = 1 << 30  # bytes


class Effort(NamedTuple):
    steps: int
    seconds: float = math.inf  # where the steps would take longer, the rate falls by the clock instead
    workers: int = 0
    replays: int = 1  # steps for each batch that is rendered


def train(
    course: Course, materials: Materials, run: Path, effort: Effort, seed: int, start: bytes | None = None
) -> nn.Module:
    """Trains until the effort is spent, on a GPU if there is one, and returns the moving average of the weights.

    `start` is an exported network to go on from, which is done at a gentler rate.
    """
    began, (steps, seconds, workers, replays) = time.monotonic(), effort
    torch.manual_seed(seed)
    torch.backends.cudnn.benchmark = True
    on_gpu = torch.cuda.is_available()
    device = "cuda" if on_gpu else "cpu"
    model, rate = course.build(), course.learning_rate
    if start:
        first = next(iter(Batches(course.enlarged(4), materials, f"{course.name} {seed} start", 1)))
        inherit(model, start, lambda: course.losses(model, *map(torch.as_tensor, first)))
        rate /= 2
    model.to(device)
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
        saved = torch.load(checkpoint, device, weights_only=True)
        done, began = saved["step"], began - saved.get("seconds", 0)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    if done >= steps or (done and time.monotonic() - began >= seconds):
        return average.module.cpu().eval()

    rendered = Batches(course, materials, f"{course.name} {seed} {done}", steps - done)
    loader = DataLoader(rendered, batch_size=None, num_workers=workers, pin_memory=on_gpu)
    arrived = ([part.to(device, non_blocking=True) for part in batch] for batch in loader)
    batches = replayed(arrived, replays, torch.cuda.mem_get_info()[0] // 2 if on_gpu else _ROOM_WITHOUT_A_GPU)
    history: dict[str, list[Tensor]] = defaultdict(list)
    for step, batch in zip(range(done + 1, steps + 1), batches, strict=False):
        left = max(1 - max(step / steps, (time.monotonic() - began) / seconds), 0)
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / WARM_UP, 1, 0.01 + left / 0.6)
        losses = course.losses(model, *batch)
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimiser.step()
        average.update_parameters(model)
        for name, loss in losses.items():
            history[name].append(loss.detach())
        if step % CHECKPOINT_EVERY == 0 or not left:
            partial = checkpoint.with_suffix(".partial")
            spent = {"step": step, "seconds": time.monotonic() - began}
            torch.save(spent | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            report = ", ".join(f"{name} {torch.stack(values).mean():.4f}" for name, values in history.items())
            print(f"{course.name} {step}/{steps}: {report}", flush=True)
            history.clear()
        if not left:
            break
    return average.module.cpu().eval()

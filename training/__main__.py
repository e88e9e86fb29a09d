"""Renders samples, trains the networks and exports them. Run it again to resume."""

import argparse
import math
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from kabal.models import load
from training.decks.materials import HELD_OUT, Materials
from training.nets.backs import BACKS
from training.nets.export import export
from training.nets.finder import FINDER
from training.nets.hands import HANDS, starting_from
from training.nets.layouts import LAYOUTS
from training.nets.loop import Effort, train
from training.nets.namer import NAMER
from training.nets.pips import PIPS

_COURSES = [(FINDER, 27_000), (NAMER, 24_000), (PIPS, 40_000), (BACKS, 12_000), (HANDS, 6_000), (LAYOUTS, 11_000)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add("--artwork", type=Path, nargs="*", default=[], help="folders with art/, backs/, backgrounds/ or hands/")
    add("--fonts", type=Path, nargs="*", default=[], help="folders with .ttf and .otf files")
    add("--hold-out", nargs="*", default=HELD_OUT, help="decks and font families to keep out of training")
    add("--only", choices=[course.name for course, _ in _COURSES], help="train one network")
    for course, steps in _COURSES:
        add(f"--{course.name}-steps", type=int, default=steps)
    add("--resnet18", type=Path, help="the .safetensors file that the hand network starts from")
    add("--start-from", type=Path, help="a folder with exported networks to train further")
    add("--seed", type=int, default=0)
    add("--threads", type=int, default=1)
    add("--workers", type=int, default=0, help="processes that render, beside the one that trains")
    add("--batch-times", type=int, default=1, help="make each step's batch so many times as large")
    add("--reuse", type=int, default=1, help="show each rendered sample so many times as often")
    add("--replays", type=int, default=1, help="steps for each rendered batch, drawn from those that the GPU keeps")
    add("--rate-times", type=float, default=1.0, help="multiply the learning rate; less keeps more of what is known")
    add("--minutes", type=float, default=math.inf, help="end each network's training after so long, at the latest")
    add("--run", type=Path, default=Path("runs"), help="folder for checkpoints")
    add("--out", type=Path, default=Path("models"), help="folder for the ONNX files")
    options = parser.parse_args()
    for folder in options.artwork + options.fonts:
        if not folder.is_dir():
            parser.error(f"{folder} is no folder: check the path")

    torch.set_num_threads(options.threads)
    cv2.setNumThreads(1)
    materials, _ = Materials.load(options.artwork, options.fonts).split(options.hold_out)
    options.run.mkdir(parents=True, exist_ok=True)
    for course in (starting_from(options.resnet18) if one is HANDS else one for one, _ in _COURSES):
        if options.only in (None, course.name):
            enlarged = course.enlarged(options.batch_times, options.reuse)
            enlarged = replace(enlarged, learning_rate=course.learning_rate * options.rate_times)
            steps = getattr(options, f"{course.name}_steps")
            effort = Effort(steps, 60 * options.minutes, options.workers, options.replays)
            start = options.start_from and load(course.name, options.start_from)
            model = train(enlarged, materials, options.run, effort, options.seed, start)
            print(export(course, model, options.out))


if __name__ == "__main__":
    main()

"""A whole first reading beside a stock Ultralytics nano detector, in one run and runtime. Needs the train extra."""

import io
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import torch

from benchmarks.speed import milliseconds, stages
from kabal import models
from kabal.vision.arrays import Image, length
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Network
from kabal.vision.cards.reader import Reader
from training.nets.yolo import from_yaml


def side_needed(reader: Reader, frame: Image) -> int:
    """The long side at which the frame's indices have as many pixels as the namer is given."""
    surveyed = reader.survey(frame)
    drop = np.median(length(surveyed.indices.through(surveyed.to_frame).first))
    return int(min(max(frame.shape), max(frame.shape) * tensors.CROP_DROP / drop))


def stock_detector(name: str, shape: tuple[int, ...], folder: Path) -> Network:
    """Untrained, which takes as long."""
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        model = from_yaml(Path(f"{name}.yaml")).eval()
        model.get_submodule("model").get_submodule("23").export = True  # type: ignore[assignment]
        torch.onnx.export(model, (torch.zeros(shape),), written, input_names=["pixels"], dynamo=False)  # type: ignore[arg-type]
    (folder / models.file_name(name, written.getvalue())).write_bytes(written.getvalue())
    return Network(name, folder)


def main() -> None:
    reader, frames = Reader(), stages()

    def read_as_in_a_film(frame: Image) -> object:
        return reader.spread(frame, reader.survey(frame))

    print(f"Kabal: {np.mean([milliseconds(partial(read_as_in_a_film, frame)) for frame in frames]):.0f} ms")
    for side in (640, int(np.median([side_needed(reader, frame) for frame in frames]))):
        size = [round(part * side / 1920 / 32) * 32 for part in (1920, 1080)]
        with TemporaryDirectory() as folder:
            network = stock_detector("yolo11n", (1, 3, size[1], size[0]), Path(folder))

        def detect(network: Network = network, size: list[int] = size) -> object:
            return network(tensors.finder_input(cv2.resize(frames[1], size)[None]))

        print(f"YOLO11n at {size[0]}x{size[1]}, without its NMS: {milliseconds(detect):.0f} ms")


if __name__ == "__main__":
    main()

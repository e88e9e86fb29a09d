"""Writes a trained network as an ONNX file that is named by its hash."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import nn

from kabal.models import file_name
from training.nets.course import Course


def export(course: Course, model: nn.Module, folder: Path) -> Path:
    """Replaces any earlier export of the same network in `folder`."""
    written = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the newer exporter, which it recommends, records paths and source lines
        torch.onnx.export(
            model,
            (torch.zeros(course.input_shape),),
            written,  # type: ignore[arg-type]
            input_names=["pixels"],
            output_names=list(course.outputs),
            dynamic_axes={"pixels": course.free_axes},
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load_from_string(written.getvalue())
    onnx.helper.set_model_props(graph, {"licence": "AGPL-3.0"})
    content = graph.SerializeToString()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / file_name(course.name, content)
    path.write_bytes(content)
    for earlier in set(folder.glob(f"{course.name}-*.onnx")) - {path}:
        earlier.unlink()
    return path

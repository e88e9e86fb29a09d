"""Runs an ONNX file, with ONNX Runtime's telemetry off."""

import os
from collections.abc import Callable
from pathlib import Path

from kabal import models
from kabal.vision.arrays import Floats

Answering = Callable[[Floats], list[Floats]]  # a network, or something that asks one


class Network:
    def __init__(self, name: str, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the import reads it, and would report at once
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # older Windows wheels ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(_cores(), 4)
        options.enable_mem_pattern = False  # no two views have the same size
        # Threads may spin between a run's layers, which is quicker, but not while the table lies idle.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        content = models.load(name, folder)
        self._session = onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])

    def __call__(self, pixels: Floats) -> list[Floats]:
        return list(self._session.run(None, {"pixels": pixels}))


def _cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

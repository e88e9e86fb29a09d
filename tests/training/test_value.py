import io

import numpy as np

from kabal import models
from training.value.__main__ import export, train


def test_self_play_learns_resumes_and_exports(tmp_path, kernel, capsys):
    checkpoint = tmp_path / "checkpoint.npz"
    first = train("one", 2, checkpoint, games=100).copy()
    second = train("one", 8, checkpoint, games=100)
    errors = [float(line.rpartition(" ")[2]) for line in capsys.readouterr().out.splitlines()]
    assert len(errors) == 2 and errors[1] < errors[0] and not np.array_equal(first, second)
    export("one", second, tmp_path)
    assert np.allclose(np.load(io.BytesIO(models.load("value-one", tmp_path)))["weights"], second, atol=1e-3)

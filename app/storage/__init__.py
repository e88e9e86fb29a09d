"""What is kept between runs, in the user's data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("KABAL_HOME") or user_data_path("kabal", appauthor=False))

import ast
import os
import re
import subprocess
import sys

import pytest

from tests.support import FIXTURES, ROOT

MAY_IMPORT = {
    "rules": (),
    "models": (),
    "solver": ("kabal.rules", "kabal.models", "filelock", "numba", "numpy", "platformdirs"),
    "vision": ("kabal.rules", "kabal.models", "av", "cv2", "natsort", "numpy", "onnxruntime", "PIL", "pillow_heif"),
    "referee": (
        "kabal.rules",
        "kabal.vision.observation",
        "kabal.vision.layouts.klondike.reading",
        "kabal.vision.layouts.freecell.reading",
        "kabal.vision.layouts.pyramid.reading",
        "kabal.vision.layouts.spider.reading",
        "kabal.vision.arrays",
        "numpy",
    ),
}


def imports(paths):
    imported = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if getattr(node, "module", None) else ""
                imported |= {prefix + alias.name for alias in node.names}
    return imported


@pytest.mark.parametrize("folder", ["rules", "referee", "solver", "vision"])
@pytest.mark.parametrize("game", ["klondike", "freecell", "pyramid", "spider"])
def test_a_game_is_known_only_within_its_own_folders(folder, game):
    others = [path for path in (ROOT / folder).rglob("*.py") if game not in path.relative_to(ROOT).parts]
    assert others and {name for name in imports(others) if game in name.split(".")} == set()


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_go_one_way(folder):
    imported = imports((ROOT / folder).rglob("*.py"))
    foreign = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert {name for name in foreign if not name.startswith((f"kabal.{folder}", *MAY_IMPORT[folder]))} == set()


def test_the_product_imports_nothing_that_is_not_installed_with_it():
    for path in (ROOT / "app").rglob("*.py"):
        assert not re.search(r"^\s*(from|import) (training|benchmarks|tests|torch)", path.read_text("utf-8"), re.M), (
            path
        )


def test_reading_opens_no_socket_and_turns_telemetry_off_in_time():
    script = f"""
import os, sys
def audit(event, arguments):
    if event.startswith("socket.") or (
        event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
    ):
        os._exit(9)
sys.addaudithook(audit)
sys.argv = ["kabal", "read", {str(FIXTURES / "deal.jpg")!r}]
from kabal.cli import main
main()
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True).returncode == 0

import os
import re

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support import ROOT

# A bad index in the kernel would corrupt memory in silence. These hold for the commands that tests run, too.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["KABAL_CACHE"] = str(ROOT / "build" / "cache")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--may-skip", metavar="REGEX", help="fail any test that skips for a reason that does not match")


def pytest_collection_modifyitems(items):
    """The page's tests are the longest, and would keep one worker busy after the others are done."""
    items.sort(key=lambda item: item.path.parent.name != "page")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report, allowed = (yield), item.config.getoption("--may-skip")
    if report.skipped and allowed is not None and not re.search(allowed, reason := report.longrepr[2]):
        report.outcome, report.longrepr = "failed", f"It may not skip here. {reason}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def reader():
    from kabal.vision.cards.reader import Reader

    return Reader()


@pytest.fixture(scope="session")
def kernel():
    """Compiled once, however many workers run the tests."""
    from kabal.solver.cache import cache_folder
    from kabal.solver.klondike.readiness import compile_now

    with FileLock(cache_folder() / "tests.lock"):
        compile_now()

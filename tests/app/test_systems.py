"""What other systems do, staged on this one."""

import platform
import runpy
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import psutil
import pytest
from filelock import FileLock

from kabal.page.phone import network_addresses
from kabal.solver.cache import cache_folder
from kabal.vision.sources.files import open_source
from tests.support import FIXTURES, ROOT, kabal


@pytest.fixture
def checkout(tmp_path):
    """Its project needs nothing from a registry, and cannot be installed."""
    shutil.copy(ROOT / "start.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text('[build-system]\nrequires = ["no-such-wheel"]\nbuild-backend = "x"\n')
    return tmp_path


@pytest.mark.parametrize(
    ("system", "machine", "minor", "wanted"),
    [
        ("Linux", "x86_64", 15, "3.11 to 3.14"),
        ("Darwin", "x86_64", 14, "3.11 to 3.13"),
        ("Windows", "ARM64", 11, "3.12"),
    ],
)
def test_a_python_without_wheels_is_told_which_to_use(checkout, monkeypatch, system, machine, minor, wanted):
    main = runpy.run_path(str(checkout / "start.py"))["main"]
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with monkeypatch.context() as patched, pytest.raises(SystemExit, match=wanted):
        patched.setattr(sys, "version_info", (3, minor, 0))
        main(["demo"])
    assert not (checkout / ".venv").exists()


def test_a_missing_wheel_is_not_blamed_on_the_network_and_a_retry_starts_afresh(checkout, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    (checkout / ".venv").mkdir()
    (checkout / ".venv" / "of another Python").touch()
    done = subprocess.run([sys.executable, checkout / "start.py"], capture_output=True, text=True)
    assert done.returncode == 1 and "not built for this system" in done.stderr.splitlines()[-1]
    assert not (checkout / ".venv" / "of another Python").exists()


def test_windows_without_the_visual_c_runtime_gets_one_line(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing onnxruntime')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = kabal("read", FIXTURES / "deal.jpg")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "Visual C++" in done.stderr


class Webcam:
    """As on Windows, `grab` returns at once and a new size discards MJPG. As on a Mac, some frames are empty."""

    def __init__(self):
        self.is_mjpg, self.grabs = False, 0

    def set(self, name, _value):
        self.is_mjpg = name == cv2.CAP_PROP_FOURCC

    def isOpened(self):  # noqa: N802
        return True

    def grab(self):
        self.grabs += 1
        return self.grabs > 3 and self.grabs % 10 != 0

    def retrieve(self):
        return True, np.full((8, 8, 3), self.grabs)

    def release(self):
        pass


def test_a_webcam_keeps_mjpg_spins_no_core_and_may_give_empty_frames(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda _number: webcam)
    with closing(open_source("0").frames) as frames:
        times = [frame.time for frame in islice(frames, 5)]
    assert webcam.is_mjpg and 10 < webcam.grabs < 50 + 1000 * times[-1]


def test_the_phone_gets_the_address_of_an_adapter_that_is_connected(monkeypatch):
    adapters = {"Ethernet": "192.168.0.7", "Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.12", "Loopback": "127.0.0.1"}
    own = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: own)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "Ethernet") for name in own}
    )
    assert network_addresses() == ["10.0.0.12", "192.168.56.1"]


def test_a_compile_that_was_killed_is_begun_again_at_once(tmp_path, monkeypatch):
    folder = tmp_path / cache_folder().name
    monkeypatch.setenv("KABAL_CACHE", str(tmp_path))
    script = "from kabal.solver.klondike.readiness import *; start_compiling(); print(flush=True); input()"
    for _ in range(2):
        with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as starter:
            starter.stdout.readline()
            (compiler,) = psutil.Process(starter.pid).children()
            while not any(file.path.endswith("compiling.lock") for file in compiler.open_files()):
                time.sleep(0.05)
            compiler.kill()
            starter.communicate(b"\n")
        with FileLock(folder / "compiling.lock", timeout=30):
            assert not (folder / "klondike.ready").exists()

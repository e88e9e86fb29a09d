"""Sets Kabal up in .venv and runs it: `python start.py demo`, any other command, or `python start.py test`."""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The oldest and the newest Python 3 for which all that Kabal needs has wheels. `.ci/platforms` checks each.
PYTHONS = {
    ("Windows", "AMD64"): (11, 14),
    ("Windows", "ARM64"): (12, 14),
    ("Darwin", "arm64"): (11, 14),
    ("Darwin", "x86_64"): (11, 13),
    ("Linux", "aarch64"): (11, 14),
    ("Linux", "x86_64"): (11, 14),
}
_OFFLINE = ("NewConnectionError", "ConnectTimeoutError", "ProxyError", "SSLError", "Read timed out")


def check_python() -> None:
    oldest, newest = PYTHONS.get((platform.system(), platform.machine()), (11, 14))
    if not (3, oldest) <= sys.version_info[:2] <= (3, newest) or sys.maxsize < 2**32:
        sys.exit(
            f"On this computer Kabal needs a 64-bit Python from 3.{oldest} to 3.{newest}, and this is a "
            f"{platform.architecture()[0][:2]}-bit {platform.python_version()}: install one, and run this with it."
        )


def install(extra: str) -> None:
    """Only when pyproject.toml has changed, so that later runs need no network."""
    wanted, stamp = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    check_python()
    print("Setting up Kabal in .venv ...", file=sys.stderr)
    maker = ENVIRONMENT / f"made-by-{platform.python_version()}-{platform.machine()}"
    try:
        venv.create(ENVIRONMENT, clear=not maker.exists(), with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Setting up failed: check that this folder can be written, and that Python has its venv module.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    done = subprocess.run([*pip, "--editable", f".{extra}"], cwd=ROOT, capture_output=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}Setting up failed: {cure(done.stderr)}")
    maker.touch()
    stamp.write_bytes(wanted)


def cure(complaint: str) -> str:
    if any(sign in complaint for sign in _OFFLINE):
        return "check that you are online, and try again."
    if "No matching distribution" in complaint or "ResolutionImpossible" in complaint:
        return "a package that Kabal needs is not built for this system. The README lists those that work."
    return "the lines above say why."


def main(arguments: "list[str]") -> int:  # in quotes, so that an old Python gets as far as being told so
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    workers = ["-n", str(min(os.cpu_count() or 1, 4)), "--dist", "worksteal"]
    command = ["pytest", *workers, *arguments[1:]] if testing else ["kabal", *arguments]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # Kabal got the Ctrl-C too, and has its verdict to print


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Sets Kabal up in .venv and runs it: `python start.py demo`, any other command, or `python start.py test`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Only when pyproject.toml has changed, so that later runs need no network."""
    wanted, stamp = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / f"installed{extra}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up Kabal in .venv ...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Setting up failed: check that you are online, and that Python has its venv module.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Kabal needs Python 3.11 or later.")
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

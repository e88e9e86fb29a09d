"""Time and memory for a usual job and for ten times as much: a video, a folder, and the list of saved games."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_FIXTURES = Path(__file__).parent.parent / "fixtures"


def video(folder: Path, times: int) -> list[str]:
    """A film's first five seconds, over and over."""
    ending, short, film = _FIXTURES / "ending.mp4", str(folder / "short.mp4"), str(folder / "film.mp4")
    subprocess.run(["ffmpeg", "-v", "error", "-i", ending, "-t", "5", "-preset", "ultrafast", short], check=True)
    subprocess.run(
        ["ffmpeg", "-v", "error", "-stream_loop", str(4 * times - 1), "-i", short, "-c", "copy", film], check=True
    )
    return ["-m", "kabal", "watch", film, "--no-hints"]


def photos(folder: Path, times: int) -> list[str]:
    for number in range(30 * times):
        shutil.copy(_FIXTURES / ("deal.jpg", "midgame.jpg")[number // 15 % 2], folder / f"{number}.jpg")
    return ["-m", "kabal", "watch", str(folder), "--no-hints"]


def games(folder: Path, times: int) -> list[str]:
    """Each as long as a whole game."""
    header, *events = (_FIXTURES / "game-format-1.jsonl").read_text().splitlines(keepends=True)
    (folder / "games").mkdir()
    for number in range(300 * times):
        (folder / "games" / f"{number}.jsonl").write_text("".join([header, *events * 7]))
    return ["-c", "from kabal.page.history import list_games; list_games()"]


def main() -> None:
    for job in (video, photos, games):
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                command, quiet = [sys.executable, *job(Path(folder), times)], subprocess.DEVNULL
                process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | {"KABAL_HOME": folder})
                _, status, usage = os.wait4(process.pid, 0)
            assert status == 0
            print(
                f"{job.__name__} × {times}: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss // 1024} MB"
            )


if __name__ == "__main__":
    main()

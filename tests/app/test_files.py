"""Files as people have them give the same result as clean ones, and files past the limits are refused."""

import shutil
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from kabal.storage.games import LARGEST_GAME
from kabal.storage.settings import load_settings
from kabal.vision.errors import Trouble
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame
from kabal.vision.sources.pictures import LARGEST_FILE
from tests.support import FIXTURES, fixture_table, kabal, visible

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
_UNDONE_BY = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}  # the transposition that each EXIF orientation undoes


def test_photos_in_every_form_read_alike(tmp_path):
    photo = Image.open(FIXTURES / "midgame.jpg")
    for orientation, transposition in _UNDONE_BY.items():
        exif = Image.Exif()
        exif[0x112] = orientation
        photo.transpose(transposition).save(tmp_path / f"exif {orientation}.JPG", exif=exif, quality=92)
    pillow_heif.from_pillow(photo).save(tmp_path / "IMG_0001.HEIC", quality=70, enc_params={"preset": "ultrafast"})
    photo.convert("RGBA").save(tmp_path / "alpha.png")
    photo.quantize().save(tmp_path / "palette.PNG")
    cv2.imwrite(str(tmp_path / "deep.png"), cv2.imread(str(FIXTURES / "midgame.jpg")).astype(np.uint16) * 257)
    photo.save(tmp_path / "blåbær syltetøy.webp")
    photo.convert("CMYK").save(tmp_path / "print.jpeg", quality=92)
    photo.resize((7680, 4320)).save(tmp_path / "large.jpg")
    shutil.copy(tmp_path / "IMG_0001.HEIC", tmp_path / "really heic.jpg")
    shutil.copy(FIXTURES / "midgame.jpg", tmp_path / "really jpeg.txt")
    lines = kabal("read", *sorted(tmp_path.iterdir()), "--json").lines
    assert len(lines) == 16
    assert [
        line["file"] for line in lines if "error" in line or visible(line) != visible(fixture_table("midgame"))
    ] == []


def converted(path, *options, before=()):
    command = ["ffmpeg", "-v", "error", *before, "-t", "3", "-i", FIXTURES / "ending.mp4", *options, path]
    subprocess.run(command, check=True, capture_output=True)
    return path


@needs_ffmpeg
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("film.MOV", "-c:v libx265 -preset ultrafast -tag:v hvc1 -pix_fmt yuv420p10le"),
        ("film.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8"),
        ("variable.mp4", "-vf mpdecimate=max=5 -fps_mode vfr -preset ultrafast"),
        ("wrong ending.jpg", "-preset ultrafast -f mp4"),
        ("turned.mp4", "-vf transpose=1 -preset ultrafast"),
    ],
)
def test_videos_in_every_form_give_the_same_pictures_at_the_same_times(tmp_path, name, options):
    path = converted(tmp_path / name, *options.split())
    if name == "turned.mp4":  # as a phone says it: by the matrix in the track's header
        content = path.read_bytes()
        start = content.index(b"tkhd") + 44
        matrix = struct.pack(">9i", 0, -0x10000, 0, 0x10000, 0, 0, 0, 0, 0x40000000)
        path.write_bytes(content[:start] + matrix + content[start + 36 :])
    frames, clean = (list(open_source(str(p)).frames) for p in (path, converted(tmp_path / "clean.mp4", "-c", "copy")))
    assert all(isinstance(frame, Frame) for frame in frames)
    for time in (1.0, 2.2, 2.8):
        first, second = (min(film, key=lambda frame: abs(frame.time - time)).picture for film in (frames, clean))
        assert (cv2.absdiff(first, second) > 60).mean() < 0.002


@needs_ffmpeg
@pytest.mark.parametrize(("name", "options"), [("cut.mp4", "-movflags faststart"), ("cut.mkv", "")])
def test_a_video_cut_short_gives_what_it_holds_with_a_warning(tmp_path, name, options):
    path = converted(tmp_path / name, "-g", "5", "-preset", "ultrafast", *options.split())
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert list(open_source(str(path)).frames)[-1].trouble == Trouble.CUT_SHORT
    done = kabal("verify", path, "--json")
    assert done.lines[0]["verdict"] == "unfinished" and "ends too early" in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Kabal\n\n1: KS\n2: 4H\n3: [2] ks", "Line 5: KS is there twice"),
        ("1: KS\n8: QH", "Line 2: There is no column 8"),
        ("1: KS\n2: 5K", "Line 2: “5K” is ambiguous, as K may be konge or kløver"),
        ("1: KS / 2: [1] 4H / 3: [2] 5H / 4: [3] 6H / 5: [4] 7H / 6: [5] 8H / 7: [6] 9H / s: 23", "has 51 cards"),
    ],
)
def test_a_mistyped_table_says_what_and_where(tmp_path, text, words):
    (tmp_path / "table.txt").write_text(text, encoding="cp1252")
    done = kabal("hint", tmp_path / "table.txt")
    assert done.returncode == 2 and words in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_table_with_a_suit_sign_is_not_taken_for_another_encoding(tmp_path, encoding):
    (tmp_path / "table.txt").write_text("1: A♠", encoding=encoding)
    assert kabal("hint", tmp_path / "table.txt", "--json").lines[0]["move"] == "AS>F"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_stored_files_open_after_an_editor_has_saved_them(home, encoding):
    home.mkdir()
    for name, copy in (("game-format-1.jsonl", "game.jsonl"), ("settings-format-1.json", "settings.json")):
        text = (FIXTURES / name).read_text().replace('"nudge"', '"Nudge"')
        (home / copy).write_text(f"\n{text}\n", encoding=encoding, newline="\r\n")
    assert load_settings().hints == "nudge"
    assert (
        kabal("verify", home / "game.jsonl", "--json").lines
        == kabal("verify", FIXTURES / "game-format-1.jsonl", "--json").lines
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_files_past_the_limits_are_refused_before_they_are_decoded(tmp_path):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (700 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 30_000, 30_000, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(3751 * 30_000), 1))
    (tmp_path / "bomb.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))
    for name, start, size in (
        ("big.jpg", "deal.jpg", 10 * LARGEST_FILE),
        ("big.jsonl", "game-format-1.jsonl", 60 * LARGEST_GAME),
    ):
        with shutil.copy(FIXTURES / start, tmp_path / name).open("r+b") as file:
            file.truncate(size)
    (tmp_path / "big.txt").write_text("1: KS\n" * 20_000)
    for name, words in (
        ("bomb.png", "too large"),
        ("big.jpg", "too large"),
        ("big.jsonl", "32 MB"),
        ("big.txt", "not a"),
    ):
        done = kabal("hint", tmp_path / name, preexec_fn=capped)
        assert done.returncode == 2 and words in done.stderr
    assert "100 kB" in kabal("hint", "-", stdin="K" * 50_000_000, preexec_fn=capped).stderr

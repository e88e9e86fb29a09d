"""The trained networks. Each file is named by its hash, so a damaged one is refused."""

from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent


class DamagedModelError(Exception):
    """A network's file is missing, or is not the one that its name promises."""


def file_name(network: str, content: bytes, ending: str = ".onnx") -> str:
    return f"{network}-{sha256(content).hexdigest()[:12]}{ending}"


def load(network: str, folder: Path = FOLDER) -> bytes:
    for path in sorted(folder.glob(f"{network}-*")):
        content = path.read_bytes()
        if path.name == file_name(network, content, path.suffix):
            return content
    raise DamagedModelError(network)

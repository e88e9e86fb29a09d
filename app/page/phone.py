"""What a phone needs to be the camera: an address on the home network, a certificate, and a QR code."""

import datetime
import io
import os
import socket
import time
from ipaddress import IPv4Address
from pathlib import Path
from typing import TextIO

import psutil
import segno
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "virtual", "vethernet")
_LIFE = datetime.timedelta(days=365)  # Apple takes at most 825


def network_addresses() -> list[str]:
    """The likeliest home network first."""
    found, connected = [], {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    for name, own in psutil.net_if_addrs().items():
        for address in (IPv4Address(one.address) for one in own if one.family == socket.AF_INET):
            if name in connected and not address.is_loopback:
                # A home's first address is its router's. A computer has it only on a network of its own making.
                virtual = any(word in name.lower() for word in _VIRTUAL) or address.packed[-1] == 1
                at_home = str(address).startswith("192.168.")
                found.append((address.is_link_local, virtual, not at_home, not address.is_private, str(address)))
    return [rank[-1] for rank in sorted(found)]


def certificate(folder: Path, address: str) -> Path:
    """Self-signed, with its key. It is kept, so that the phone warns about it only once."""
    path = folder / f"phone-{address}.pem"
    if path.exists() and time.time() - path.stat().st_mtime < 0.9 * _LIFE.total_seconds():
        return path
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Kabal")])
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    folder.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.touch(0o600)
    partial.write_bytes(secret + signed.public_bytes(pem))
    return partial.replace(path)


def code_picture(address: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(address).save(picture, "svg", scale=8, light="white")
    return picture.getvalue()


def print_code(address: str, terminal: TextIO) -> None:
    """Where the terminal has the blocks for it. The page shows it too."""
    if (terminal.encoding or "").lower().startswith("utf"):
        segno.make_qr(address).terminal(terminal, compact=True, border=2)

"""The one HTML file, and the folder that makes an app of it."""

import hashlib
import html
import json
import re
import struct
import zlib
from base64 import b64encode
from pathlib import Path

from adjudicator.version import __version__
from adjudicator.views import modules
from web.library import ROOT, Files

NAME = "pbem-adjudicator.html"

_HERE = Path(__file__).parent
_SERVED = ROOT / "adjudicator" / "page" / "static" / "index.html"
_WORKER = "browser/worker/main.js"
_COLOUR = (0x4A, 0x32, 0x1E)
# The worker inherits this. A witness may have any address.
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}' blob: 'wasm-unsafe-eval'; style-src 'nonce-{nonce}'; "
    "worker-src data: blob: 'self'; img-src 'self' data: blob:; manifest-src 'self'; connect-src data: https: http:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


def one_file(parts: Files, licences: str) -> bytes:
    nonce = hashlib.sha256(b"".join(parts.values())).hexdigest()[:32]
    worker = {
        "boot": modules.source("browser/worker/boot.js", str),
        "modules": [(name, modules.source(name, "module:{}".format)) for name in modules.needed_by(_WORKER)],
    }
    texts = {
        "worker": json.dumps(worker).replace("<", "\\u003c"),
        **{name: b64encode(data).decode() for name, data in parts.items()},
    }
    values = {
        "policy": _POLICY.format(nonce=nonce),
        "version": __version__,
        "header": re.findall("<header.*</header>", _SERVED.read_text(encoding="utf-8"))[0],
        "icon": b64encode(_icon(32)).decode(),
        "scripts": str(modules.packed("browser/static/main.js", nonce)),
        "nonce": nonce,
        # The page is all ASCII. One wider character would make a browser hold megabytes of it at twice the size.
        "licences": html.escape(licences, quote=False).encode("ascii", "xmlcharrefreplace").decode(),
        "parts": "\n".join(f'<script type="text/plain" id="part-{id}">{text}</script>' for id, text in texts.items()),
    }
    return _filled(_HERE / "page.html", values)


def site(page: bytes) -> Files:
    """For any static host. Its `index.html` is the very same file."""
    sizes = (192, 512)
    manifest = {
        "name": "Adjudicator: wargames by email",
        "short_name": "Adjudicator",
        "start_url": ".",
        "display": "standalone",
        "theme_color": "#" + bytes(_COLOUR).hex(),
        "background_color": "#f4ecd8",
        "icons": [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in sizes],
    }
    files = {"index.html": page, "app.webmanifest": json.dumps(manifest, indent=1).encode()}
    files |= {f"icon-{size}.png": _icon(size) for size in sizes}
    offline = _filled(_HERE / "offline.js", {"sha256": hashlib.sha256(page).hexdigest()})
    return {
        **files,
        "offline.js": offline,
        NAME: page,
        "SHA256SUMS": checksum(page),
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
    }


def checksum(page: bytes) -> bytes:
    """As `sha256sum` writes it."""
    return f"{hashlib.sha256(page).hexdigest()}  {NAME}\n".encode()


def _filled(template: Path, values: dict[str, str]) -> bytes:
    return re.sub(r"\{\{ (\w+) \}\}", lambda found: values[found[1]], template.read_text(encoding="utf-8")).encode()


def _icon(size: int) -> bytes:
    """A die's five on a hex, as a PNG. It is stored and not compressed, since builds of zlib differ."""

    def inked(x: float, y: float) -> bool:
        pips = ((0, 0), (-0.24, -0.24), (0.24, -0.24), (-0.24, 0.24), (0.24, 0.24))
        in_hex = abs(x) <= 0.62 and abs(x) / 2 + abs(y) * 0.866 <= 0.62
        return in_hex and all((x - a) * (x - a) + (y - b) * (y - b) > 0.01 for a, b in pips)

    def chunk(kind: bytes, data: bytes) -> bytes:
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    steps = [(2 * step + 1) / size - 1 for step in range(size)]
    rows = (int("".join("01"[inked(x, y)] for x in steps), 2).to_bytes(1 + size // 8) for y in steps)
    pixels = b"".join(rows)
    stored = b"\x78\x01\x01" + struct.pack("<HH", len(pixels), len(pixels) ^ 0xFFFF) + pixels
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", size, size, 1, 3, 0, 0, 0),
        b"PLTE": bytes((*_COLOUR, 0xF4, 0xEC, 0xD8)),
        b"IDAT": stored + zlib.adler32(pixels).to_bytes(4),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(kind, data) for kind, data in chunks.items())

"""Build the whole program as one HTML file, and as a folder for a static host. See docs/building.md."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))  # this checkout is built, and not an installed copy

from web import library, page, parts
from web.packing import packed

MOST_BYTES = 15_000_000


def build(cache: Path) -> bytes:
    pinned = parts.pinned()
    parts.fetch(pinned, cache)
    npm = {it: library.npm_files(it.path(cache)) for it in pinned if it.registry == "npm"}
    wheels = {it: library.zip_files(it.path(cache).read_bytes()) for it in pinned if it.registry == "wheels"}
    pyodide, sodium, bcrypt, zstd = npm.values()
    work = {  # in the order that a start needs them
        "scripts": (library.scripts(pyodide, sodium, bcrypt), "theirs"),
        "engine": ({"engine": pyodide["pyodide.asm.wasm"]}, "bare"),
        "library": (library.third_party(pyodide, list(wheels.values())), "theirs"),
        "program": (library.ours(), "ours"),
    }
    with ThreadPoolExecutor(2) as pool:
        done = dict(zip(work, pool.map(lambda name: packed(*work[name], pyodide, cache), work), strict=True))
    done["rehearsed"] = packed({name: done[name] for name in ("library", "program")}, "rehearsal", pyodide, cache)
    html = page.one_file({"decoder": zstd["dist/zstddec.mjs"], **done}, library.licences(npm | wheels))
    if len(html) > MOST_BYTES:
        raise parts.BuildError(f"The file has {len(html):,} bytes, and may have {MOST_BYTES:,}. Leave more out.")
    return html


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("dist"), metavar="DIR", help="by default, dist")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the parts here, to make the next build quick")
    given = parser.parse_args()
    try:
        with TemporaryDirectory() as scratch:
            html = build(given.cache or Path(scratch))
        files = {page.NAME: html, "SHA256SUMS": page.checksum(html)}
        for name, data in (files | {f"site/{name}": data for name, data in page.site(html).items()}).items():
            (given.output / name).parent.mkdir(parents=True, exist_ok=True)
            (given.output / name).write_bytes(data)
    except (parts.BuildError, OSError) as error:
        sys.exit(str(error))
    print(f"Built {given.output / page.NAME} ({len(html):,} bytes), and {given.output / 'site'} for a static host.")
    print(page.checksum(html).decode(), end="")


if __name__ == "__main__":
    main()

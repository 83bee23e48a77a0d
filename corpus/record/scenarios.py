"""Record a release's built-in scenarios in the file given, which belongs in `adjudicator/catalog/released/`.

Run it with that release's Python, so that later programs can tell its scenarios from edited ones. Whatever the
file already holds is kept.
"""

import json
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from adjudicator import catalog


def main(output: Path) -> None:
    lines: dict[str, list[bytes]] = {}
    for listing in (it for _, it in catalog.listings() if not it.needs_pack):
        scenarios = (catalog.resolve(listing.name, pack=pack) for pack in listing.packs or [None])
        lines[listing.name] = [json.dumps(it.model_dump(), ensure_ascii=False).encode() for it in scenarios]
    if output.exists():
        with ZipFile(output) as earlier:
            for name in earlier.namelist():
                lines.setdefault(name, []).extend(earlier.read(name).splitlines())
    with ZipFile(output, "w") as archive:
        for name in sorted(lines):
            archive.writestr(ZipInfo(name), b"\n".join(dict.fromkeys(lines[name])), ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

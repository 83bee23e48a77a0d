"""Record a release's built-in scenarios in the file given, which belongs in `adjudicator/catalog/released/`.

Run it with that release's Python, so that later programs can tell its scenarios from edited ones. Whatever the
file already holds is kept.
"""

import gzip
import json
import sys
from pathlib import Path

from adjudicator import catalog


def main(output: Path) -> None:
    listed = [listing for _, listing in catalog.listings() if not listing.needs_pack]
    named = [(listing.name, pack) for listing in listed for pack in listing.packs or [None]]
    lines = [json.dumps(catalog.resolve(name, pack=pack).model_dump(), ensure_ascii=False) for name, pack in named]
    earlier = gzip.decompress(output.read_bytes()).decode().split("\n") if output.exists() else []
    output.write_bytes(gzip.compress("\n".join(dict.fromkeys([*lines, *earlier])).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

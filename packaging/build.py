"""Build the one-file program into dist/, from the package as it is installed, and check that it plays the demo."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

with TemporaryDirectory() as scratch:
    PyInstaller.__main__.run(
        [
            str(Path(__file__).with_name("launcher.py")),
            *("--onefile", "--noconfirm", "--name", "adjudicator", "--log-level", "WARN"),
            *("--workpath", scratch, "--specpath", scratch, "--distpath", "dist"),
            # Commands and games are imported by name, and games are found through the package's entry points.
            *("--collect-all", "adjudicator", "--copy-metadata", "pbem-adjudicator"),
            *("--hidden-import", "_cffi_backend"),
        ]
    )
    program = Path("dist", "adjudicator.exe" if os.name == "nt" else "adjudicator").resolve()
    subprocess.run([program, "demo", Path(scratch, "demo")], check=True, stdout=subprocess.DEVNULL)
    print(f"Built {program}, and it plays the demo.")

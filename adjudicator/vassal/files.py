"""The file of a module or of an extension: a ZIP with pictures, saved set-ups, and one XML file."""

import hashlib
import io
import zipfile
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from adjudicator import limits
from adjudicator.errors import Malformed, TooLarge
from adjudicator.vassal.commands import plain
from adjudicator.vassal.container import parse_xml, read_member, zip_errors

_BUILD_FILES = ("buildFile.xml", "buildFile")
_LISTING_BYTES = 32 * limits.MIB  # of the ZIP's own list of its files
_UTF_8 = 0x800  # a ZIP's flag on a file's name


class _Zipped(io.BufferedReader):
    """zipfile reads a ZIP's list of files in one go, however long it is, before any of them can be counted."""

    listed = False

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.listed and (size or 0) > _LISTING_BYTES:
            raise TooLarge(f"The module holds more than {limits.MODULE_FILES:,} files, which is the limit.")
        return super().read(size)


class ModuleFile:
    """Close it after use. An extension `extends` a module, and goes by the name of its file, as in VASSAL."""

    def __init__(self, path: Path, called: str | None = None) -> None:
        """`called` is the name that the player knows it by. Raises Damaged, Malformed, TooLarge or Unsupported."""
        self.path = path
        self.called = called or path.name
        if not path.is_file():
            raise Malformed(f"There is no file {path}. Give the game's .vmod file, or an extension's .vmdx file.")
        if path.stat().st_size > limits.MODULE_BYTES:
            raise TooLarge(f"{self.called} is larger than {limits.MODULE_BYTES // limits.MIB} MiB, which is the limit.")
        with zip_errors(self.called):
            self._opened = _Zipped(io.FileIO(path))
        try:
            with zip_errors(self.called):
                self.zip = zipfile.ZipFile(self._opened)
            self._opened.listed = True
            self.members = {_stored_name(info): info for info in self.zip.infolist()}
            self.root = self._build_file()
        except BaseException:
            self.close()
            raise
        stem = plain(Path(self.called.removesuffix(".zip")).stem)[:150]
        self.extends = plain(self.root.get("module", ""))[:150] if self.root.tag.endswith("ModuleExtension") else None
        self.name = stem if self.extends is not None else plain(self.root.get("name", ""))[:150] or stem
        self.version = plain(self.root.get("version", ""))[:40]

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def sha256(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def read(self, member: str, most: int) -> bytes:
        with zip_errors(self.called):
            return read_member(self.zip, self.members[member], self.called, most)

    def _build_file(self) -> Element:
        if len(self.members) > limits.MODULE_FILES:
            raise TooLarge(f"{self.called} holds more than {limits.MODULE_FILES:,} files, which is the limit.")
        build = next((name for name in _BUILD_FILES if name in self.members), None)
        if build is None:
            advice = "Give the game's .vmod file."
            if inner := next((name[-5:] for name in self.members if name.lower().endswith((".vmod", ".vmdx"))), None):
                advice = f"It is a ZIP file with one inside. Unpack it, and give the {inner} file that comes out."
            raise Malformed(f"{self.called} is not a VASSAL module. {advice}")
        self.xml_bytes = self.members[build].file_size
        return parse_xml(self.read(build, limits.EXPANDED_BYTES), self.called)


def _stored_name(info: zipfile.ZipInfo) -> str:
    """Java reads every name as UTF-8, and before Java 7 it wrote them so without setting the flag."""
    return info.filename if info.flag_bits & _UTF_8 else info.orig_filename.encode("cp437").decode(errors="replace")

"""However an editor saved a file, and however short it is, it reads as it was typed."""

import gzip
import io
import random
import zipfile

import pytest
from PIL import Image

from adjudicator.errors import Damaged
from adjudicator.text import decode

WORDS = [
    *("end", "e", "ok", "1", "Gela", "BM 21", "OTTO", "MZ", "ID3", "it’s", "“Hi”", "A – B", "and so…", "€5", "£3"),
    *("é", "à", "Né", "café", "CAFÉ", "ÉTÉ", "Saint-Lô", "Château", "œuvre", "Ça va", "« Oui »", "Sainte-Mère-Église"),
    *("Müller", "Straße", "Größe", "ÜBER", "„Tiger“", "año", "¿Qué?", "¡Sí!", "São João", "AÇÃO", "città", "Niscemi è"),
    *("Åland", "Ærø", "på ön", "Þór", "Hyvää yötä", "België", "1½", "20°", "3×2", "§7.2", "Tour\xa0: 3"),
]
LINES = [
    "{}",
    "{}\n",
    "{}\r\n",
    "say {}",
    "say {}\r\nend\r\n",
    "say {}\r\n\x1a",
    "hex\tname\r0101\t{}\r",
    'title = "{}"\n',
    "# coding: utf-8\nsay {}\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_lines_in_western_languages(encoding):
    for line in LINES:
        for word in WORDS:
            typed = line.format(word)
            expected = typed.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
            assert decode(typed.encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("typed", ["Łódź", "Москва", "東京", "🎲", ""])
def test_other_scripts(encoding, typed):
    assert decode(typed.encode(encoding)) == typed


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_one_accent_at_the_end_of_a_long_file(encoding):
    typed = "move A1 0101\n" * 30_000 + "say café"
    assert decode(typed.encode(encoding)) == typed


def binary_files():
    for kind in ("PNG", "JPEG", "GIF", "BMP"):
        Image.new("RGB", (9, 9), "olive").save(picture := io.BytesIO(), kind)
        yield picture.getvalue()
    with zipfile.ZipFile(document := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "end")
    yield from (document.getvalue(), gzip.compress(b"end", mtime=0), bytes(64), bytes(range(256)))
    yield from (random.Random(seed).randbytes(1000) for seed in range(100))


def test_binary_files_get_a_clear_error():
    for data in binary_files():
        with pytest.raises(Damaged, match="orders is not plain text"):
            decode(data, "orders")

import base64
import gzip
import hashlib
import random
import re
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator import limits
from adjudicator.errors import Damaged, Malformed, TooLarge, Unsupported
from adjudicator.log import armour

LOG = b'{"body":{"noise":"%b"}}\n' % random.Random(1).randbytes(150).hex().encode()


def opened(text):
    return [block.open() for block in armour.blocks(text)]


def by_the_specification(packed, tag="PBM1"):
    packed += bytes(-len(packed) % 3)
    tag, rest = base64.b64decode(tag), len(packed).to_bytes(4, "big") + packed
    characters = base64.b64encode(tag + hashlib.sha256(tag + rest).digest()[:8] + rest).decode()
    return f"-----BEGIN PBEM MOVE-----\n{characters}\n-----END PBEM MOVE-----\n"


def test_the_example_in_the_specification_opens():
    page = (Path(__file__).parents[2] / "docs/move-files.md").read_text("utf-8")
    assert opened(re.search(r"```text\n(.*?)```", page, re.S)[1]) == [b'{"body":{"a":1}}\n']


def test_a_stranger_can_read_and_write_a_block():
    payload = base64.b64decode("".join(armour.block(LOG).splitlines()[1:-1]))
    assert payload[3:11] == hashlib.sha256(payload[:3] + payload[11:]).digest()[:8]
    assert int.from_bytes(payload[11:15], "big") == len(payload) - 15
    assert gzip.decompress(payload[15:]) == LOG
    assert opened(by_the_specification(gzip.compress(LOG))) == [LOG]


@settings(max_examples=60, deadline=None)
@given(st.binary(max_size=300), st.text(max_size=80))
def test_any_log_survives_beside_any_summary(log, summary):
    assert opened(armour.wrap(log, summary)) == [log]
    assert all(re.fullmatch("[A-Za-z0-9+/]{1,64}", line) for line in armour.block(log).splitlines()[1:-1])


@pytest.mark.parametrize(
    "said",
    [
        armour.block(b"another log"),
        "B E G I N\n> P.B.E.M. \u200b MOVE",
        "END PBEM MOVE",
        "BEGIN PBEM BEGIN PBEM MOVE MOVE",
        "BEGIN\x00PBEMé\u017fMOVE",
    ],
)
def test_a_summary_cannot_pose_as_a_marker(said):
    assert opened(armour.wrap(LOG, f"Bob says: {said}")) == [LOG]


def test_a_payload_that_spells_a_marker_is_read_whole():
    # Stored without compression, and aligned, so that these bytes appear in the base64 as they are written here.
    log = base64.b64decode("ENDPBEMMOVEBEGINPBEMMOVE")
    text = by_the_specification(zlib.compress(log, 0, 31))
    assert "ENDPBEMMOVEBEGINPBEMMOVE" in text
    assert opened(text) == [log]


def test_every_changed_lost_or_added_character_is_damage():
    text = armour.block(LOG)
    for at in (at for at, character in enumerate(text) if character.isalnum()):
        other = "B" if text[at] == "A" else "A"
        for spoilt in (text[:at] + other + text[at + 1 :], text[:at] + text[at + 1 :]):
            with pytest.raises(Damaged, match="send it again"):
                opened(spoilt)
    with pytest.raises(Damaged, match="gained"):
        opened(text.replace("PBM1", "PBM1\nadvertisement"))


def test_a_newer_armour_is_unsupported_and_both_versions_are_named():
    with pytest.raises(Unsupported, match=r"PBM2.*PBM1"):
        opened(by_the_specification(b"anything", "PBM2"))


@pytest.mark.parametrize("packed", [b"no gzip", gzip.compress(LOG)[:-9], gzip.compress(LOG) * 2])
def test_a_whole_block_that_is_badly_packed_is_malformed(packed):
    with pytest.raises(Malformed):
        opened(by_the_specification(packed))


def test_expansion_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 1000)
    assert opened(armour.block(bytes(1000))) == [bytes(1000)]
    with pytest.raises(TooLarge):
        opened(armour.block(bytes(1001)))

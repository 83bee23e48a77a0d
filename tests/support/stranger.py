"""A second verifier of signatures, links, seeds and dice, written from docs/format.md and sharing no code with ours."""

import json
import struct
from base64 import b64decode
from hashlib import sha256, sha512

from cryptography.hazmat.primitives.serialization import load_ssh_public_key


def digest(text):
    return sha256(text.encode()).hexdigest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def check_signature(key, body, sig):
    fields = (b"pbem-adjudicator", b"", b"sha512", sha512(body.encode()).digest())
    signed = b"SSHSIG" + b"".join(struct.pack(">I", len(field)) + field for field in fields)
    load_ssh_public_key(key.encode()).verify(b64decode(sig)[-64:], signed)


def check(log, rolls):
    """For a log with no forks in which nobody resigns while a roll waits. `rolls` are the verdict's."""
    lines = [json.loads(line) for line in log.splitlines()]
    notices = {digest(canonical(it["body"])): it["body"] for it in lines if "notice" in it.get("body", ())}
    entries = [line for line in lines if "n" in line.get("body", ())]
    ids, keys, commits = [], {}, {}
    for n, entry in enumerate(entries):
        body, seat = entry["body"], entry["body"]["seat"]
        assert (body["n"], body.get("prev"), body.get("game")) == ((n, ids[-1], ids[0]) if n else (0, None, None))
        if "join" in body:
            keys[seat] = body["join"]["key"]
        else:
            assert digest(f"pbem seed v1:{seat}:{body['reveal']}") == commits[seat]
        for id in body.get("notices", ()):
            if notices[id]["notice"] == "new-key":
                keys[seat] = notices[id]["key"]
        check_signature(keys[seat], canonical(body), entry["sig"])
        commits[seat] = body["commit"]
        ids.append(digest(canonical(body)))
    invitation = entries[0]["body"]["invitation"]
    revealers = 1 if invitation["dice"] == "witness" else len(invitation["seats"]) - 1
    assert rolls
    for roll in rolls:
        seeds = [entry["body"]["reveal"] for entry in entries[roll["asked"] + 1 :][:revealers]]
        key = digest(f"pbem dice v1:{ids[roll['asked']]}:{':'.join(seeds)}")
        assert roll["value"] == 1 + int(digest(f"{key}:{roll['index']}"), 16) % roll["sides"]

"""Canonical JSON (RFC 8785, for data with ASCII keys and no floats) and the hashes of it."""

import hashlib
import json

_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def canonical(value: object) -> bytes:
    return _encode(value).encode()


def sha256(data: bytes | str) -> str:
    """In lower-case hex, as every hash and seed is written. Text is hashed as UTF-8."""
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()

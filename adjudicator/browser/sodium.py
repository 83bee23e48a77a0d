"""`log/sodium.py` for a browser: the same library, compiled to WebAssembly.

These are libsodium's C functions, so each length is checked here. One of 64 bits is passed as two halves.
"""

from worker import sodium

_TAG = 16
_SIGNATURE = 64


class CryptoError(Exception):
    pass


def _sized(size: int, value: bytes) -> bytes:
    if len(value) != size:
        raise CryptoError(f"Expected {size} bytes, and got {len(value)}")
    return value


def _run(name: str, sizes: list[int], *values: bytes | int) -> tuple[int, bytes]:
    """What the function returns, and what it writes to its first arguments, which have these sizes, joined together.

    All of it crosses to JavaScript as text and numbers, which is several times as quick as making objects there.
    """
    answer = sodium(name, str(sizes), *(it if isinstance(it, int) else it.hex() for it in values))
    status, _, made = answer.partition(" ")
    return int(status), bytes.fromhex(made)


def _made(name: str, sizes: list[int], *values: bytes | int) -> bytes:
    status, made = _run(name, sizes, *values)
    if status:
        raise CryptoError(f"{name} refused its input")
    return made


def _of_32s(name: str, *values: bytes) -> bytes:
    return _made(name, [32], *(_sized(32, value) for value in values))


def crypto_box_beforenm(pk: bytes, sk: bytes) -> bytes:
    return _of_32s("crypto_box_beforenm", pk, sk)


def crypto_core_ed25519_add(p: bytes, q: bytes) -> bytes:
    return _of_32s("crypto_core_ed25519_add", p, q)


def crypto_core_ed25519_sub(p: bytes, q: bytes) -> bytes:
    return _of_32s("crypto_core_ed25519_sub", p, q)


def crypto_core_ed25519_is_valid_point(p: bytes) -> bool:
    return _run("crypto_core_ed25519_is_valid_point", [], _sized(32, p))[0] == 1


def crypto_core_ed25519_scalar_add(p: bytes, q: bytes) -> bytes:
    return _of_32s("crypto_core_ed25519_scalar_add", p, q)


def crypto_core_ed25519_scalar_mul(p: bytes, q: bytes) -> bytes:
    return _of_32s("crypto_core_ed25519_scalar_mul", p, q)


def crypto_core_ed25519_scalar_reduce(s: bytes) -> bytes:
    return _made("crypto_core_ed25519_scalar_reduce", [32], _sized(64, s))


def crypto_scalarmult_ed25519_base_noclamp(n: bytes) -> bytes:
    return _of_32s("crypto_scalarmult_ed25519_base_noclamp", n)


def crypto_scalarmult_ed25519_noclamp(n: bytes, p: bytes) -> bytes:
    return _of_32s("crypto_scalarmult_ed25519_noclamp", n, p)


def crypto_pwhash_alg(outlen: int, passwd: bytes, salt: bytes, opslimit: int, memlimit: int, alg: int) -> bytes:
    password = (passwd, len(passwd), 0)
    return _made("crypto_pwhash", [outlen], outlen, 0, *password, _sized(16, salt), opslimit, 0, memlimit, alg)


def crypto_secretbox(message: bytes, nonce: bytes, key: bytes) -> bytes:
    size = len(message)
    return _made("crypto_secretbox_easy", [size + _TAG], message, size, 0, _sized(24, nonce), _sized(32, key))


def crypto_secretbox_open(ciphertext: bytes, nonce: bytes, key: bytes) -> bytes:
    size = len(ciphertext)
    if size < _TAG:
        raise CryptoError("The box is shorter than its tag")
    return _made("crypto_secretbox_open_easy", [size - _TAG], ciphertext, size, 0, _sized(24, nonce), _sized(32, key))


def crypto_sign(message: bytes, sk: bytes) -> bytes:
    return _made("crypto_sign_detached", [_SIGNATURE], 0, message, len(message), 0, _sized(64, sk)) + message


def crypto_sign_open(signed: bytes, pk: bytes) -> bytes:
    signature = _sized(_SIGNATURE, signed[:_SIGNATURE])
    message = signed[_SIGNATURE:]
    _made("crypto_sign_verify_detached", [], signature, message, len(message), 0, _sized(32, pk))
    return message


def crypto_sign_ed25519_pk_to_curve25519(public_key_bytes: bytes) -> bytes:
    return _of_32s("crypto_sign_ed25519_pk_to_curve25519", public_key_bytes)


def crypto_sign_ed25519_sk_to_curve25519(secret_key_bytes: bytes) -> bytes:
    return _made("crypto_sign_ed25519_sk_to_curve25519", [32], _sized(64, secret_key_bytes))


def crypto_sign_seed_keypair(seed: bytes) -> tuple[bytes, bytes]:
    both = _made("crypto_sign_seed_keypair", [32, 64], _sized(32, seed))
    return both[:32], both[32:]

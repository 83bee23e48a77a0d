"""Masked cards: ElGamal in the prime-order Ed25519 group, with libsodium doing all the arithmetic.

G is the base point. A seat has a scalar x and the key xG; the joint key K is the sum of the seats' keys. Card i is
the point (i + 1)G, and masked it is (rG, card + rK). A seat's share of a masked card (a, b) is xa, and b less all the
shares is the card.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce

from adjudicator.errors import FailedAudit
from adjudicator.fair.seeds import derive
from adjudicator.log import sodium
from adjudicator.log.bodies import DeckKey, Share, Slot
from adjudicator.log.canonical import canonical

Point = bytes
Scalar = bytes
Masked = tuple[Point, Point]

_ORDER = 2**252 + 27742317777372353535851937790883648493
_IDENTITY: Point = (1).to_bytes(32, "little")

_add = sodium.crypto_core_ed25519_add
_subtract = sodium.crypto_core_ed25519_sub
_times = sodium.crypto_scalarmult_ed25519_noclamp
_times_base = sodium.crypto_scalarmult_ed25519_base_noclamp


def read_point(text: str) -> Point:
    point = bytes.fromhex(text)
    if not sodium.crypto_core_ed25519_is_valid_point(point):  # Join 5, Evidence 9, 11, 13
        raise FailedAudit("it gives a point that is not in the prime-order group")
    return point


def read_masked(text: str) -> Masked:
    return read_point(text[:64]), read_point(text[64:])


def masked_text(card: Masked) -> str:
    return (card[0] + card[1]).hex()


def _read_scalar(text: str) -> Scalar:
    scalar = bytes.fromhex(text)
    if not 0 < int.from_bytes(scalar, "little") < _ORDER:  # Join 5, Evidence 13
        raise FailedAudit("it gives a scalar that is out of range")
    return scalar


def _hashed(data: bytes) -> Scalar:
    return sodium.crypto_core_ed25519_scalar_reduce(hashlib.sha512(data).digest())


def _challenge(*parts: str | bytes) -> Scalar:
    return _hashed(canonical([part if isinstance(part, str) else part.hex() for part in parts]))


def _response(nonce: Scalar, challenge: Scalar, x: Scalar) -> Scalar:
    return sodium.crypto_core_ed25519_scalar_add(nonce, sodium.crypto_core_ed25519_scalar_mul(challenge, x))


def scalar_of(hidden: bytes) -> Scalar:
    return _hashed(derive(hidden, "deck key"))


def key_of(hidden: bytes) -> Point:
    return _times_base(scalar_of(hidden))


def joint(keys: Iterable[Point]) -> Point:
    """Raises FailedAudit if the keys cancel out, and so would mask nothing."""
    return read_point(reduce(_add, keys).hex())


def prove_key(hidden: bytes, nonce: str, seat: str) -> DeckKey:
    """A Schnorr proof of possession, without which a seat could choose its key so as to cancel the others'."""
    key, k = key_of(hidden), _hashed(derive(hidden, "key proof", nonce, seat))
    challenge = _challenge("pbem deck key v1", nonce, seat, key, _times_base(k))
    return DeckKey(
        point=key.hex(), challenge=challenge.hex(), response=_response(k, challenge, scalar_of(hidden)).hex()
    )


def check_key(proof: DeckKey, nonce: str, seat: str) -> Point:
    key, challenge, response = read_point(proof.point), _read_scalar(proof.challenge), _read_scalar(proof.response)
    commitment = _subtract(_times_base(response), _times(challenge, key))
    if challenge != _challenge("pbem deck key v1", nonce, seat, key, commitment):  # Join 6
        raise FailedAudit("it does not prove that it holds the secret of its deck key")
    return key


@cache
def _card(index: int) -> Point:
    return _times_base((index + 1).to_bytes(32, "little"))


@cache
def _indexes(count: int) -> dict[Point, int]:
    return {_card(index): index for index in range(count)}


def face_up(index: int) -> Masked:
    return _IDENTITY, _card(index)


def shuffle(cards: Sequence[Masked], key: Point, seed: bytes, adding: Scalar | None = None) -> list[Masked]:
    """Permute and mask again under `key`. With `adding`, the shuffler first brings the cards under its own key too."""
    shuffled = []
    for place, index in enumerate(sorted(range(len(cards)), key=lambda index: derive(seed, "place", index))):
        a, b = cards[index]
        if adding is not None and a != _IDENTITY:
            b = _add(b, _times(adding, a))
        r = _hashed(derive(seed, "mask", place))
        shuffled.append((_add(a, _times_base(r)), _add(b, _times(r, key))))
    return shuffled


def share_of(hidden: bytes, card: Masked) -> Point:
    return _times(scalar_of(hidden), card[0])


@lru_cache(maxsize=256)  # a draft that is played again gives the same shares again
def prove_share(hidden: bytes, game: str, seat: str, where: Slot, card: Masked) -> Share:
    """A share, with a Chaum-Pedersen proof that it was made with the scalar of the seat's key."""
    share, k = share_of(hidden, card), _hashed(derive(hidden, "share proof", game, seat, masked_text(card)))
    challenge = _challenge(
        "pbem share v1", game, seat, key_of(hidden), *card, share, _times_base(k), _times(k, card[0])
    )
    response = _response(k, challenge, scalar_of(hidden))
    return Share(
        deck=where.deck, slot=where.slot, point=share.hex(), challenge=challenge.hex(), response=response.hex()
    )


def check_share(proof: Share, game: str, seat: str, key: Point, card: Masked) -> Point:
    share, challenge, response = read_point(proof.point), _read_scalar(proof.challenge), _read_scalar(proof.response)
    on_base = _subtract(_times_base(response), _times(challenge, key))
    on_card = _subtract(_times(response, card[0]), _times(challenge, share))
    if challenge != _challenge("pbem share v1", game, seat, key, *card, share, on_base, on_card):  # Evidence 14
        raise FailedAudit(f"its share of card {proof.slot} is false")
    return share


def unmask(card: Masked, shares: Iterable[Point], count: int) -> int | None:
    """Which of a deck's `count` cards this is, given every seat's share. None if it is none of them."""
    return _indexes(count).get(reduce(_subtract, shares, card[1]))


@lru_cache(maxsize=256)  # a hand is read again for every line that is drafted
def read(hidden: bytes, card: Masked, others: tuple[Point, ...], count: int) -> int | None:
    """As `unmask`, for the seat whose share is the only one missing."""
    return unmask(card, (*others, share_of(hidden, card)), count)

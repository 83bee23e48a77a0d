"""What the program is measured against."""

import subprocess
from pathlib import Path
from random import Random
from time import perf_counter

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from timing import best, process

from adjudicator.desk import disk
from adjudicator.desk.identity import key_file
from adjudicator.log.keys import Signer


def bare_verification() -> float:
    key, message = Ed25519PrivateKey.generate(), bytes(500)
    signature, public = key.sign(message), key.public_key()
    return best(lambda: [public.verify(signature, message) for _ in range(500)]) / 500


def diplomacy_order() -> float:
    """One order set and adjudicated by the `diplomacy` engine, over 60 phases of random legal orders."""
    from diplomacy import Game

    game, random, seconds, count = Game(), Random(1), 0.0, 0
    for _ in range(60):
        possible = game.get_all_possible_orders()
        orders = {
            power: [random.choice(sorted(possible[at])) for at in game.get_orderable_locations(power) if possible[at]]
            for power in game.powers
        }
        start = perf_counter()
        for power, given in orders.items():
            game.set_orders(power, given)
        game.process()
        seconds, count = seconds + perf_counter() - start, count + sum(map(len, orders.values()))
    return seconds / count


def signed_commits(folder: Path, count: int) -> float:
    """`git log --format=%G?` on SSH-signed commits."""
    signer, git = Signer(bytes(32)), ("git", "-C", str(folder))
    disk.make_folder(folder)
    disk.write(folder / "key", key_file(signer))
    (folder / "signers").write_text(f"alice@example.org {signer.key}\n")
    subprocess.run([*git, "init", "-q"], check=True)
    settings = {
        "user.name": "Alice",
        "user.email": "alice@example.org",
        "gpg.format": "ssh",
        "user.signingkey": str(folder / "key"),
        "gpg.ssh.allowedSignersFile": str(folder / "signers"),
    }
    for name, value in settings.items():
        subprocess.run([*git, "config", name, value], check=True)
    for number in range(count):
        subprocess.run([*git, "commit", "-q", "-S", "--allow-empty", "-m", f"move {number}"], check=True)
    if subprocess.check_output([*git, "log", "-1", "--format=%G?"]).strip() != b"G":
        raise SystemExit("git did not accept its own signature.")
    return best(process(*git, "log", "--format=%G?"), runs=1)

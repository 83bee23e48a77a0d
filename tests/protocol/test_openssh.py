"""Stock OpenSSH and this program accept each other's keys and signatures."""

import shutil
import subprocess

import pytest

from adjudicator.desk.identity import key_file
from adjudicator.log.canonical import canonical
from adjudicator.log.keys import fingerprint
from adjudicator.log.lines import signed_parts
from tests.support.cheating import blame, body_of, seated
from tests.support.people import Person

pytestmark = pytest.mark.skipif(shutil.which("ssh-keygen") is None, reason="ssh-keygen is not installed")


def keygen(*arguments, data=b""):
    return subprocess.run(["ssh-keygen", *arguments], input=data, capture_output=True, check=False)


def test_ssh_keygen_accepts_our_entries_and_no_changed_one(tmp_path):
    entry = seated().write('say Göring\'s "elite" – 2:1').entry
    body, sig = signed_parts(entry.line)
    (tmp_path / "signers").write_text(f"red {entry.signer}\n")
    (tmp_path / "sig").write_text(f"-----BEGIN SSH SIGNATURE-----\n{sig}\n-----END SSH SIGNATURE-----\n")
    verify = ("-Y", "verify", "-f", tmp_path / "signers", "-I", "red", "-n", "pbem-adjudicator", "-s", tmp_path / "sig")
    assert (keygen(*verify, data=body).returncode, keygen(*verify, data=body + b" ").returncode) == (0, 255)


@pytest.mark.parametrize(("namespace", "fault"), [("pbem-adjudicator", None), ("git", ("bad-signature", None))])
def test_we_accept_its_signatures_in_our_namespace_only(tmp_path, namespace, fault):
    sitting, key = seated(), tmp_path / "key"
    key.touch(mode=0o600)
    key.write_bytes(key_file(sitting.signer("red")))
    body = body_of(sitting.sign("end").entry.line)
    armoured = keygen("-Y", "sign", "-f", key, "-n", namespace, data=canonical(body)).stdout.decode()
    assert blame(sitting, canonical({"body": body, "sig": "".join(armoured.strip().split("\n")[1:-1])})) == fault


@pytest.mark.parametrize("passphrase", ["", "open sesame"])
def test_its_keys_are_adopted_with_the_same_fingerprint(tmp_path, monkeypatch, passphrase):
    monkeypatch.setenv("ADJUDICATOR_PASSPHRASE", passphrase)
    keygen("-t", "ed25519", "-a", "1", "-N", passphrase, "-f", tmp_path / "key")
    alice = Person(tmp_path, "Alice", "--key", tmp_path / "key")
    assert fingerprint(alice.key) == keygen("-l", "-f", tmp_path / "key.pub").stdout.decode().split()[1]
    assert alice.send("new", "open", "--name", "g").exists()

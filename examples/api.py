"""Two players exchange move files through the Python API, and a stranger verifies the result."""

from pathlib import Path
from tempfile import TemporaryDirectory

from adjudicator import AdjudicatorError, Player, verify

with TemporaryDirectory() as folder:
    alice = Player.create(Path(folder, "alice"), "Alice")
    bob = Player.create(Path(folder, "bob"), "Bob")

    invitation = alice.new("open", "bridge")
    alice.receive(bob.join(invitation, "bridge"))

    try:
        alice.move("bridge", "roll 2d6")
    except AdjudicatorError as error:
        print(f"Refused as {error.kind}: {error}")

    (update,) = bob.receive(alice.move("bridge", "roll 2d6 for the attack on the bridge\nend"))
    for event in update.events:
        print(event["text"])

    verdict = verify(bob.move("bridge", "say Well rolled\nend"))
    print(f"Valid: {verdict.valid}. Dice: {[die.value for die in verdict.rolls]}. Next: {verdict.waiting_for}.")

"""The page says why a unit is idle, who chose a retreat, and whose line of the log is whose."""

from tests.page.client import Client, paired, upload
from tests.page.skirmish import SCENARIO, skirmish


def test_a_tank_that_has_moved_and_sees_nobody_says_so_first(tmp_path):
    alice, _ = skirmish(tmp_path, SCENARIO.replace(b"e6 f6 h6", b"A9 M9"))
    alice.draft(add="move tank1 to F3")
    assert alice.ask("why", piece="tank1")["reason"]["text"].startswith("The armor on F3 has no target in sight")
    assert "at range" in alice.ask("why", piece="tank1", hex="A9")["reason"]["text"]


def test_a_tank_that_has_battled_says_so(tmp_path):
    alice, _ = skirmish(tmp_path)
    alice.draft(add="battle tank2 at h6")
    assert "already battled" in alice.ask("why", piece="tank2")["reason"]["text"]


def test_no_more_units_are_invited_than_the_card_orders(tmp_path):
    alice, _ = paired(tmp_path, files=[upload("s.toml", SCENARIO.replace(b"F5 H5", b"F5 G5 H5 G3"))])
    card = next(
        it["order"] for it in alice.draft()["options"] if it["order"].endswith(("Probe Centre", "Attack Centre"))
    )
    alice.draft(add=card)
    most = 2 if "Probe" in card else 3
    tanks = ["tank1", "tank2", "tank3", "tank4"]
    rooms = [alice.ask("preview", add=f"order {', '.join(tanks[:n])}", others=tanks[n:])["room"] for n in (1, most)]
    assert rooms == [most - 1, 0]


def test_only_its_owner_is_told_that_a_standing_order_chose_a_retreat(tmp_path):
    alice, bob = skirmish(tmp_path)
    bob.receive(alice.sign(alice.draft()["text"] + "\ntry battle tank1 at e6\ntry battle tank2 at h6\nend"))
    lines = bob.get("games/g/journal")["lines"]
    assert {line["type"] for line in lines if line.get("delegated")} == {"retreat"}
    alice.receive(bob.sign(f"{bob.draft()['options'][0]['order']}\nend"))
    assert not any(line.get("delegated") for line in alice.get("games/g/journal")["lines"])


def test_an_activation_stands_under_the_side_that_made_it(tmp_path):
    alice = Client(tmp_path, "Alice")
    alice.post("games", name="g", scenario="danger-forward/cent-beach", seat="axis", pack="practice", bot=True)
    while not (lines := [it for it in alice.get("games/g/journal")["lines"] if it["text"] == "45 Inf is activated"]):
        view = alice.draft()
        due = [it for piece in list(view["owing"])[:1] for it in alice.ask("options", piece=piece)["options"]]
        alice.ask("sign", text=due[0]["order"] if due else "end" if view["ends"] else view["options"][0]["order"])
    assert lines[0]["by"] == "allies"

"""Standing orders are made by picking on the map, and dice come at once from an opponent's automatic answers."""

import pytest

from adjudicator.page.table import editing, standing
from tests.page.drafts import sketches
from tests.page.player import player_at
from tests.page.skirmish import skirmish


def change(player, kind, policy):
    player.click("More…")
    player.click("Standing orders")
    player.click(player.scope.get_by_label(f"Change {kind}", exact=True))
    player.click(player.scope.get_by_label(policy))


def test_hexes_and_units_are_picked_on_the_map(browser, tmp_path):
    alice, _ = skirmish(tmp_path)
    with player_at(browser, alice.home.path) as player:
        player.sit()
        change(player, "retreat", "The first of these that is legal")
        player.click("Add to my move")
        assert "Click the hexes on the map" in player.reason
        for place in ("H5", "e6", "F5", "e6"):
            player.hex(place)
        player.click("Pick on the map")
        player.hex("F5")
        assert player.marked("paint") == ["H5", "F5"] and player.serious() == []
        player.click("Add to my move")

        change(player, "ambush", "Only if all that")
        player.fill("At least this many dice", "3")
        player.hex("H5")
        player.click(player.scope.get_by_label("Pick on the map: The attacker"))
        player.hex("f6")
        player.click(player.scope.get_by_label("Any armor").last)
        player.click(player.scope.get_by_label("could destroy my unit"))
        player.click("Add to my move")

        player.click("More…")
        player.click("Standing orders")
        assert "The hexes, in order: H5, F5." in player.text and "is one of: the infantry on F6, armor." in player.text
        player.click(player.scope.get_by_label("Change retreat of"))
        assert player.marked("paint") == ["H5", "F5"]
    assert alice.draft()["text"].splitlines()[2:] == [
        "standing retreat for tank1: prefer H5, F5",
        "standing ambush: when dice 3 and defending tank2 and against inf22, armor and threatened",
    ]


def test_a_secret_standing_order_stays_secret_when_it_is_changed(browser, tmp_path):
    alice, _ = skirmish(tmp_path)
    alice.draft(add="sealed standing retreat: prefer H5")
    with player_at(browser, alice.home.path) as player:
        player.sit()
        change(player, "retreat", "The first of these that is legal")
        player.hex("e6")
        player.click("Add to my move")
    assert alice.draft()["text"].splitlines()[-1] == "sealed standing retreat: prefer H5, e6"


@pytest.mark.parametrize(
    "name", ["sicily/us-landing", "guards-armoured/campaign", "danger-forward/cent-beach", "beachhead/the-far-hedge"]
)
def test_what_is_picked_for_any_policy_is_taken_and_read_back(name):
    sketch = next(sketches(name))
    rules = sketch.draft.history.rules
    hexes = list(rules.places)[40:42]
    mine = [it["id"] for it in sketch.draft.game.position()["pieces"] if it["side"] == sketch.draft.seat][:2]
    tried = 0
    for index, order in enumerate(standing.orders(sketch)):
        for policy, clauses in order["clauses"].items():
            for clause in clauses:
                picked = {"hex": hexes[:1], "hexes": hexes, "mine": mine}[clause["takes"]]
                editing.add(sketch, f"standing {order['kind']}: {policy} {', '.join(picked)}")
                now = list(standing.orders(sketch))[index]["settings"][0]
                assert (now["policy"], now["answers"]) == (policy, [picked])
                tried += 1
    assert tried


def test_dice_come_back_by_automatic_answers(browser, tmp_path):
    alice, bob = skirmish(tmp_path)
    assert alice.get("games/g")["answering"] is None
    (shared := tmp_path / "shared").mkdir()
    for client in (alice, bob):
        client.post("post", folder=str(shared), answers=client is bob)
        client.post("games/g/send", way="folder")
    with player_at(browser, alice.home.path) as player:
        player.sit()
        player.click(player.scope.get_by_label("Roll at once"))
        player.hex("F5")
        player.hex("f6")
        player.click("Roll the dice")
        assert "The dice will show here" in player.complaint and alice.home.game("g").judgement.verdict.rolls == []
        bob.post("post/round", way="folder")
        player.page.wait_for_selector(".log .die")
        player.skip()
        assert player.page.locator(".log .die").count() == 3 and "Imagined" not in player.text

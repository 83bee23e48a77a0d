"""Published rulings, each in a position made up to show it."""

import pytest

from tests.games.memoir44.table import Table


@pytest.mark.rule("9.ambush")
def test_an_ambushed_attacker_that_retreats_loses_its_attack():
    table = Table("G5", "H5", theirs=("Ambush",)).start("standing retreat: prefer g4", "battle G5 at H5")
    table.roll("flag")
    assert (table.on("g4").id, table.waiting, table.on("G5"), table.on("H5").figures) == ("inf1", None, None, 4)


@pytest.mark.rule("9.ambush")
def test_an_ambushed_attacker_that_cannot_retreat_still_attacks():
    table = Table("G5 f4 g4", "H5", theirs=("Ambush",)).start("battle G5 at H5").roll("flag")
    assert (table.on("G5").figures, table.waiting.count, table.waiting.seat) == (3, 3, "allies")


@pytest.mark.rule("9.ambush")
def test_no_ambush_from_the_sea():
    table = Table("g2", "G3", face="beach", first="axis", hand=("Ambush",)).start("battle G3 at g2")
    assert (table.waiting.seat, table.hand("allies")[0]) == ("axis", "Ambush")


@pytest.mark.rule("10.ocean")
@pytest.mark.parametrize("ours", ["G3", "g2", "G1"])
def test_backs_to_the_water(ours):
    table = Table(ours, {"artillery": "g4"}, face="beach", first="axis").start(f"battle g4 at {ours}")
    assert table.roll("flag").on(ours).figures == 3


@pytest.mark.rule("5.3", "7")
def test_sandbags_in_a_town():
    table = Table({"infantry": "G5", "armor": "H5"}, "g6", map={"town": "g6", "sandbags": "g6"}).start()
    assert table.dice_for("battle G5 at g6") == 2
    assert table.roll("flag").dice_for("battle H5 at g6") == 1
    assert table.roll("flag").on("g6").figures == 4


@pytest.mark.rule("9.dig-in")
def test_digging_in_on_a_bridge_but_not_in_a_ford():
    table = Table("G5 C5", "g6", hand=("Dig In",), map={"river": "G5 C5", "bridge": "G5", "ford": "C5"})
    assert table.rule("play Dig In", "order G5, C5") == "9.dig-in"
    table.give("order G5")
    assert table.game.position()["changed"] == {"G5": ["river", "bridge", "sandbags"]}
    assert table.rule("move G5 to H5") == table.rule("battle G5 at g6") == "9.dig-in"


@pytest.mark.rule("10.hedgerow", "8")
def test_out_of_a_hedgerow():
    table = Table("G3", "G5", map={"hedgerow": "G3"}).start("move G3 to g4", "battle g4 at G5", "advance")
    assert table.roll("flag").on("G5").id == "inf1"


@pytest.mark.rule("2.2")
def test_quotas_are_per_section():
    table = Table("A1 B1 C1 D1", "G9", hand=("Pincer Move",), spares=False)
    assert "orders 2 in your left, not 3" in table.refused("play Pincer Move", "order A1, B1, C1").message
    table.give("order A1, D1")
    assert list(table.game.acts) == ["inf1", "inf4"]


@pytest.mark.rule("10.hill", "6")
@pytest.mark.parametrize(
    ("tiles", "between", "dice"),
    [
        ({"hill": "G5"}, "", 1),
        ({"hill": "G5 F5"}, "", None),
        ({"hill": "G5 F5 E5"}, "", 2),
        ({"hill": "G5 E5"}, "", 2),
        ({"hill": "G5 E5", "town": "F5"}, "", None),
        ({"hill": "G5 E5"}, "F5", None),
    ],
)
def test_hills(tiles, between, dice):
    table = Table(f"E5 {between}", "G5", map=tiles).start()
    if dice:
        assert table.dice_for("battle E5 at G5") == dice
    else:
        assert table.rule("battle E5 at G5") == "6"
        assert Table("E5", f"G5 {between}", map=tiles, first="axis").start().rule("battle G5 at E5") == "6"

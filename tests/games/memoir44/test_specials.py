import pytest

from tests.games.memoir44.table import HQ, Table

TWICE = (HQ, "Move Out")


def prize(kind="temporary", hexes="G5", side="allies", **more):
    return [{"side": side, "kind": kind, "hexes": hexes, **more}]


@pytest.mark.rule("9.objectives")
@pytest.mark.parametrize(("kind", "kept"), [("temporary", 0), ("permanent", 2)])
def test_an_objective_counts_from_entry(kind, kept):
    table = Table("F5", "M9", hand=TWICE, objective=prize(kind, medals=2)).start("move F5 to G5")
    assert table.score() == 2
    table.give("end")
    assert table.skip().start("move G5 to H5", card="Move Out").score() == kept


@pytest.mark.rule("9.objectives")
def test_group_majority_and_the_other_sides_objectives():
    table = Table("F5 A3", "H5", objective=prize(hexes="F5 B3 M5", needed=2) + prize(hexes="A3", side="axis"))
    assert (table.score(), table.start("move A3 to B3").score()) == (0, 1)
    table = Table("F5 A3", "H5", objective=prize("majority", "F5 H5 B3", "both"))
    assert (table.score(), table.score("axis"), table.start("move A3 to B3").score()) == (0, 0, 1)


@pytest.mark.rule("9.objectives", "9")
def test_a_retreat_can_win_and_sudden_death_waits_for_the_end_of_the_turn():
    table = Table("F5", "G5", them={"medals": 1}, objective=prize(hexes="f6 g6", side="axis", medals=3))
    assert (table.start("battle F5 at G5").roll("flag").game.result.winner, table.score("axis")) == ("axis", 1)
    table = Table("F5", "M9", objective=prize("sudden death")).start("move F5 to G5")
    assert table.game.result is None
    table.give("end")
    assert table.game.result.winner == "allies"


@pytest.mark.rule("9.exit")
def test_an_exit_takes_one_more_hex():
    table = Table("g8 G7 K9 j8", "B9", objective=prize("exit", "G9 H9 J9"), map={"forest": "J9"}).start()
    assert table.rule("exit G7") == table.rule("exit K9 from K9") == "9.exit"
    assert table.rule("exit j8 from J9") == "10.forest"
    table.give("exit g8")
    assert (table.score(), table.game.facts("inf2").gone) == (1, True)


@pytest.mark.rule("9.no-units")
def test_a_side_with_no_units_loses():
    table = Table("F5", {"sniper": "G5"}, spares=False).start("battle F5 at G5").roll("grenade")
    assert table.game.result.winner == "allies"


@pytest.mark.rule("10.night")
def test_night():
    hand = ("Barrage", "Air Power", "Recon Centre")
    table = Table({"artillery": "G1"}, "G3 g4", hand=hand, rules={"night": "allies", "air-strikes": "allies"})
    assert table.waiting.count == 4
    assert table.roll("star", rest="flag").rule("play Barrage", "strike G3") == "10.night"
    assert table.rule("order G1", "battle G1 at g4") == "10.night"
    table.give("battle G1 at G3", "end")
    assert table.roll().skip().roll("star star star", rest="flag").rule("play Recon Centre", "strike G3") == "10.night"
    table.give("end")
    table.skip().roll()
    assert table.dice_for(f"keep {table.hand('allies')[-1]}", "play Air Power", "strike G3") == 2


@pytest.mark.rule("10.camouflage")
def test_camouflage():
    def hidden(**more):
        return Table("G3 I5", "G5 H5", them={"camouflaged": "G5 H5"}, **more)

    table = hidden().start()
    assert table.rule("battle G3 at G5") == "10.camouflage"
    assert table.dice_for("battle I5 at H5") == 3
    for card in ("Barrage", "Air Power"):
        assert hidden(hand=(card,)).rule(f"play {card}", "strike G5") == "10.camouflage"
    table = hidden(first="axis").start("move G5 to F5", "battle H5 at I5").roll()
    assert not (table.on("F5").camouflaged or table.on("H5").camouflaged)


@pytest.mark.rule("10.desert")
@pytest.mark.parametrize("rules", [{"desert": "both"}, {}])
def test_a_desert_overrun_may_move_one_more_hex(rules):
    table = Table({"armor": "F5"}, "G5 I5", them={"figures": {"G5": 1}}, rules=rules)
    table.start("standing overrun: never", "battle F5 at G5", "advance", "overrun via H5 at I5").roll("grenade")
    assert (table.on("H5") is not None, table.waiting is not None) == (bool(rules), bool(rules))


@pytest.mark.rule("10.blitz")
def test_blitz():
    table = Table(
        {"armor": "A1", "infantry": "D3 E3"}, {"armor": "G9"}, theirs=("Recon Right",), rules={"blitz": "axis"}
    )
    assert table.start().rule("move A1 to D1") == "4"
    table.give("move A1 to C1", "end")
    assert table.rule("play Recon Right", "strike E3") == "10.blitz"
    assert table.dice_for("strike E3, D3", "end") == 1
    assert (table.roll().roll().on("D3").figures, len(table.hand("axis"))) == (3, 4)
    assert Table("G1", "G9", hand=("Recon Centre",)).rule("play Recon Centre", "strike G9") == "9.section-cards"
    assert Table({"armor": "A1"}, "G9", rules={"slow-armor": "allies"}).start().rule("move A1 to D1") == "4"


@pytest.mark.rule("10.russian")
def test_russian_command():
    table = Table("G3", "G9", hand=("Barrage", "Move Out", "Recon Left", "Ambush"), rules={"russian": "allies"})
    assert table.rule("chip Ambush") == "9.ambush"
    table.give("chip Barrage")
    assert not any("Barrage" in event["text"] for event in table.events)
    assert table.rule("play Move Out") == "10.russian"
    table.give("play Recon Left", "end")
    table.skip().give(f"keep {table.hand('allies')[-1]}", "chip Move Out")
    assert (table.game.play.card.name, table.game.play.held) == ("Barrage", 4)
    assert Table("G3", "G9").rule(f"chip {HQ}") == "2.1"


@pytest.mark.rule("10.russian", "9.ambush")
def test_an_ambush_put_under_the_chip_by_its_number_wastes_the_turn():
    table = Table("G3", "G9", hand=("Ambush", "Barrage"), rules={"russian": "allies"})
    table.give(f"chip card {table.game.deck.hands['allies'][0]}")
    table.give("chip Barrage")
    assert (table.told("card")[-1]["card"], table.rule("order G3")) == ("Ambush", "9.ambush")


@pytest.mark.rule("10.japanese")
@pytest.mark.parametrize(("tiles", "row"), [({}, "7"), ({"cemetery": "G5"}, "6")])
def test_japanese_infantry_must_ignore_flags_but_not_those_of_a_barrage(tiles, row):
    table = Table("F5", "G5", map=tiles, hand=(HQ, "Barrage"), rules={"japanese": "axis"})
    table.give("standing retreat: away", seat="axis")
    unit = table.on("G5")
    table.start("battle F5 at G5", "end").roll(rest="flag")
    assert unit.at[1] == row
    table.skip().give("play Barrage", f"strike {unit.id}")
    assert int(table.roll("flag").game.units[unit.id].at[1]) == int(row) + 1


@pytest.mark.rule("10.japanese")
def test_japanese_infantry_charges():
    table = Table("G3", "g6 C3 I7", first="axis", rules={"japanese": "axis"})
    table.start("move g6 to g4", "move C3 to E3")
    assert table.rule("battle E3 at G3") == "10.japanese"
    assert table.dice_for("battle g4 at G3") == 4
    table = Table("G3", "g4", first="axis", rules={"japanese": "axis"}).start()
    table.on("g4").figures = 3
    assert table.dice_for("battle g4 at G3") == 3


@pytest.mark.rule("10.caves")
def test_caves():
    caves = {"hill cave": "G5 B7", "hill": "F5"}
    table = Table("F5", "G5", map=caves, rules={"japanese": "axis"}, hand=TWICE).start()
    assert table.dice_for("battle F5 at G5", "end") == 1
    assert table.roll("flag").start("move G5 to B7", "end").on("B7").figures == 4
    assert table.start("move F5 to G5", card="Move Out").dice_for("collapse G5") == 3
    assert table.roll("star", rest="flag").game.position()["changed"] == {"G5": ["hill"]}
    assert Table("G5", "H5", map=caves).start().rule("collapse G5") == "10.caves"
    guns = Table({"artillery": "G3"}, "G5", map=caves, rules={"japanese": "axis"}).start("battle G3 at G5")
    assert guns.roll("flag flag flag").on("G5").figures == 4


@pytest.mark.rule("10.marines")
@pytest.mark.parametrize(
    ("card", "most", "too_many"),
    [
        ("Recon Left", "A1 B1", "A1 B1 C1"),
        ("Recon in Force", "A1 B1 G1 M1", "A1 B1 G1 H1 M1"),
        ("Recon in Force", "A1 B1 G1", "A1 B1 G1 H1"),
        (HQ, "A1 B1 C1 G1 H1", "A1 B1 C1 G1 H1 M1"),
        ("Behind Enemy Lines", "A1 G1", "A1 B1 G1"),
        ("Armor Assault", "A1 G1", "A1 B1 G1"),
    ],
)
def test_marines_order_one_more(card, most, too_many):
    table = Table("A1 B1 C1 G1 H1", "G9", hand=(card,), rules={"marines": "allies"})
    assert "orders" in table.refused(f"play {card}", f"order {too_many}").message
    table.give(f"order {most}")
    assert len(table.game.acts) == len(most.split())


@pytest.mark.rule("10.sabotage")
@pytest.mark.parametrize("tile", ["factory", "power plant", "airfield"])
@pytest.mark.parametrize(("face", "medals"), [("star", 1), ("grenade", 0)])
def test_sabotage(tile, face, medals):
    assert Table("G5", "M9", map={tile: "G5"}).start().rule("sabotage G5") == "10.sabotage"
    table = Table("G5", "M9", map={tile: "G5"}, rules={"sabotage": "allies"}).start()
    assert table.dice_for("sabotage G5") == 3
    assert (table.roll(face, rest="flag").score(), len(table.game.position()["changed"])) == (medals, medals)


@pytest.mark.rule("10.dam-sabotage")
def test_four_hits_destroy_the_dam_unless_the_enemy_gets_to_it():
    def mined():
        table = Table("F5 G5", "I5", map={"dam": "F5 G5 H5"}, rules={"dam": "allies"}).skip()
        assert table.waiting.count == 2
        return table.roll("star star").roll("star flag")

    table = mined()
    assert (table.game.dam, table.skip().skip().roll().roll().score()) == (2, 4)
    assert mined().start("move I5 to H5").game.dam == 0


@pytest.mark.rule("10.prisoners")
def test_prisoners_join_a_unit_and_score_at_its_baseline_or_die_with_it():
    def freed():
        table = Table(
            "F3", "g4", map={"pow camp": "G3"}, rules={"prisoners": "allies"}, hand=TWICE, us={"figures": {"F3": 1}}
        )
        return table.start("move F3 to G3", "end")

    table = freed()
    assert (table.on("G3").prisoners, table.skip().start("move G3 to G1", card="Move Out").score()) == (1, 1)
    table = freed().start("battle g4 at G3").roll("grenade")
    assert (table.game.captives, table.game.units["inf1"].prisoners, table.score()) == ([], 0, 0)


@pytest.mark.rule("10.recovery")
@pytest.mark.parametrize(("tile", "dice"), [("hospital", 6), ("oasis", 4)])
def test_recovery(tile, dice):
    def wounded(enemy="M9", **more):
        table = Table("G5", enemy, map={tile: "G5"}, **more).start()
        table.on("G5").figures = 1
        return table

    assert wounded().rule("recover G5") == wounded("H5", rules={tile: "both"}).rule("recover G5") == "10.recovery"
    table = wounded(rules={tile: "both"})
    assert table.dice_for("recover G5") == dice
    assert table.roll("infantry star", rest="grenade").on("G5").figures == 3
    assert table.rule("move G5 to H5") == "10.recovery"


@pytest.mark.rule("10.radar")
def test_radar_demands_a_turns_notice():
    table = Table("G1", "G7", map={"radar station": "G7"}, rules={"radar": "axis"}, hand=("Air Power",))
    assert table.rule("play Air Power") == table.rule("announce Air Power", "play Air Power") == "10.radar"
    assert table.skip().skip().dice_for("play Air Power", "strike G7") == 2


@pytest.mark.rule("10.observers")
@pytest.mark.parametrize("tile", ["church", "lighthouse"])
def test_forward_observers(tile):
    def table(at):
        army = {"infantry": at, "artillery": "A5"}
        return Table(army, "I5", map={tile: "G1"}, rules={"observers": "allies"}, hand=(HQ, "Recon Centre"))

    assert table("G1").start("battle A5 at I5").roll("grenade").on("A5").marks == ("inf22",)
    assert table("G1").dice_for("play Recon Centre", "strike I5") == 2
    assert table("H1").start().rule("battle A5 at I5") == "5.1"
    assert table("H1").rule("play Recon Centre", "strike I5") == "9.section-cards"


@pytest.mark.rule("10.reinforcements")
def test_airfield_reinforcements():
    def table(enemy="G9", **more):
        return Table("A1 B1 C1", enemy, map={"airfield": "G3 H3"}, rules={"airfield": "allies"}, **more)

    landed = table().start("reinforce G3")
    assert (landed.on("G3").figures, landed.rule("move G3 to F3")) == (4, "2.2")
    assert landed.rule("reinforce H3") == table("H3").start().rule("reinforce G3") == "10.reinforcements"
    assert table(hand=("Move Out",)).start(card="Move Out").rule("reinforce G3") == "10.reinforcements"


@pytest.mark.rule("10.supply")
def test_a_wrecked_depot_slows_armor():
    table = Table("G5", {"armor": "E9"}, map={"supply depot": "G5"}, rules={"supply": "axis"})
    table.start("sabotage G5", "end").roll().start()
    assert (table.score(), table.rule("move E9 to H9")) == (0, "4")
    table.give("move E9 to G9")


@pytest.mark.rule("10.hq")
def test_headquarters():
    table = Table("F7", "H7", map={"hq": "G7"}, rules={"hq": "axis"}, us={"figures": {"F7": 1}}, theirs=(HQ, "Barrage"))
    table.start("move F7 to G7", "end")
    assert (table.waiting.count, table.waiting.sides) == (1, 4)
    table.dice(2)
    assert (len(table.hand("axis")), "Barrage" in table.hand("axis")) == (3, False)
    assert len(table.start("battle H7 at G7", "advance", "end").roll("grenade").hand("axis")) == 4


def bridged(rule, allies="A1", **more):
    tiles = {"river": "G5 C5", "bridge": "G5 C5"}
    return Table(allies, "G9", map=tiles, first="axis", theirs=("Recon Centre",), rules={rule: more})


@pytest.mark.rule("10.blow-bridges")
def test_a_bridge_is_blown_for_a_card_or_on_a_star():
    table = bridged("blow-bridges", "G5", medals=1)
    assert table.rule("play Recon Centre", "blow C5") == "10.blow-bridges"
    table.give("blow G5", "end")
    assert (table.game.position()["changed"], len(table.hand("axis")), table.score("axis")) == ({"G5": ["river"]}, 3, 2)
    for face, changed in (("star", 1), ("grenade", 0)):
        table = bridged("blow-bridges-dice")
        assert table.dice_for("play Recon Centre", "blow G5", "end") == 2
        assert (len(table.roll(face, rest="flag").game.position()["changed"]), len(table.hand("axis"))) == (changed, 4)


@pytest.mark.rule("10.pontoons")
def test_an_attack_card_builds_a_pontoon():
    def table(card):
        built = Table("g4", "G9", map={"river": "G5 H5 C5"}, rules={"pontoons": "allies"}, hand=(card, card, HQ))
        built.give(f"play {card}")
        return built

    assert table("Probe Centre").rule("build G5") == table("Attack Left").rule("build G5") == "10.pontoons"
    built = table("Attack Centre")
    assert built.rule("build G5", "move g4 to G5") == "2.2"
    built.give("end")
    assert built.skip().rule("play Attack Centre", "build H5") == "10.pontoons"
    built.give("order g4", "move g4 to G5")


@pytest.mark.rule("10.supply-train")
def test_a_supply_train_unloads_at_a_station():
    layer = {"map": {"rail station": "E5"}, "lines": {"rail": ["B5 L5"]}, "them": {"wagons": {"G5": "H5"}}}
    table = Table("A1", {"train": "G5"}, first="axis", rules={"supply-train": {"units": ["armor"]}}, **layer).start()
    assert (
        table.rule("detrain tank23 to g6") == table.rule("move G5 to E5", "detrain tank23 to G7") == "10.supply-train"
    )
    table.give("detrain tank23 to f6")
    assert (table.on("f6").id, table.rule("move f6 to G7")) == ("tank23", "2.2")


@pytest.mark.rule("paratroops")
def test_paratroops_scatter_and_are_lost_on_units_water_or_off_the_board():
    table = Table("A1", "H7", map={"river": "F7"}, rules={"paratroops": {"count": 5}})
    table.give("drop G7")
    table.dice(1, 1, 2, 2, 5, 3, 1, 6, 3, 4)
    assert [unit.at for unit in table.game.units.values()][2:7] == ["G7", None, None, None, "H5"]
    assert (table.score("axis"), table.ask.verbs[0]) == (0, "play")

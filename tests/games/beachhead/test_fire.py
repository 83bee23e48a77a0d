import pytest

from adjudicator.games.beachhead.tables import COLUMNS, fire_result, melee_odds
from tests.games.beachhead.field import GERMAN, TANK, US, Field, plan, shot, unit

FRITZ = {"Fritz": (GERMAN, "C4")}
GUNNER = {"Able": (US, "C1"), "MMG": unit("medium mg", holder="Able")}


@pytest.mark.parametrize(
    ("roll", "row"),
    [
        (-2, "1KIA 2KIA 2KIA 3KIA 3KIA 3KIA 4KIA 4KIA 5KIA 6KIA 7KIA"),
        (1, "K/1 1KIA 1KIA 2KIA 2KIA 2KIA 3KIA 3KIA 4KIA 5KIA 6KIA"),
        (2, "1MC K/1 K/2 1KIA 1KIA 1KIA 2KIA 2KIA 3KIA 4KIA 5KIA"),
        (3, "1MC 1MC 2MC K/2 K/2 K/3 1KIA 1KIA 2KIA 3KIA 4KIA"),
        (4, "NMC 1MC 1MC 2MC 2MC 3MC K/3 K/4 1KIA 2KIA 3KIA"),
        (5, "PTC NMC 1MC 1MC 2MC 2MC 3MC 4MC K/4 1KIA 2KIA"),
        (6, "- PTC NMC 1MC 1MC 2MC 2MC 3MC 4MC K/4 1KIA"),
        (7, "- - PTC NMC 1MC 1MC 2MC 2MC 3MC 4MC K/4"),
        (8, "- - - PTC NMC 1MC 1MC 2MC 2MC 3MC 4MC"),
        (9, "- - - - PTC NMC 1MC 1MC 2MC 2MC 3MC"),
        (10, "- - - - - PTC NMC 1MC 1MC 2MC 2MC"),
        (11, "- - - - - - PTC NMC 1MC 1MC 2MC"),
        (12, "- - - - - - - PTC NMC 1MC 1MC"),
        (13, "- - - - - - - - PTC NMC 1MC"),
        (14, "- - - - - - - - - PTC NMC"),
        (15, "- - - - - - - - - - PTC"),
        (16, "- - - - - - - - - - -"),
    ],
)
def test_the_fire_table_by_rows(roll, row):
    assert [fire_result(column, roll) for column in range(len(COLUMNS))] == row.split()


def test_close_combat_odds_round_down():
    odds = [(1, 9), (1, 8), (1, 5), (2, 3), (5, 4), (5, 1), (10, 1), (21, 2)]
    assert [melee_odds(*pair)[1] for pair in odds] == [0, 1, 2, 4, 5, 9, 12, 13]


@pytest.mark.rule("fire")
def test_range_doubles_and_halves_firepower():
    assert [shot({}, "C1", at).lookup[0] for at in ("C2", "C7", "C8")] == ["12", "6", "2"]
    assert Field({"Able": (US, "A1")}).refused("fire Able at N1").rule == "fire"
    assert Field({"Able": (US, "C1")}, FRITZ).until("Advancing Fire").play("fire Able at C4", 5, 6).lookup[0] == "2"


@pytest.mark.rule("fire")
def test_a_fire_group_adjoins_and_a_hex_fires_as_one():
    field = Field({"Able": (US, "C1"), "Baker": (US, "C1"), "Dog": (US, "E1")}, FRITZ)
    assert "does not adjoin" in field.refused("fire Able, Dog at C4").message
    assert "fires as one group" in field.play("fire Able at C4", 5, 6).refused("fire Baker at C4").message


@pytest.mark.rule("fire")
def test_a_leader_adds_his_modifier_and_stops_cowering():
    field = Field({"Able": (US, "C1"), "Lt": ("9-1", "C1")}, FRITZ).play("fire Able, Lt at C4", 5, 5)
    assert field.lookup == ("6", 9, "-")
    assert "Able 6 = 6 FP; Original 10, -1 Lt" in field.told("table")[0]["text"]
    steady = Field({"Able": (US, "C1")}, FRITZ, sides=({"cowers": False}, {})).play("fire Able at C4", 5, 5)
    green = Field({"Able": unit(US, "C1", inexperienced=True)}, FRITZ).play("fire Able at C4", 5, 5)
    assert (steady.lookup[0], green.lookup[0]) == ("6", "2")


def test_players_are_reminded_of_the_sniper_number():
    field = Field({"Able": (US, "C1")}, FRITZ, sides=({}, {"sniper": 11})).play("fire Able at C4", 5, 6)
    assert "sniper number of axis" in field.told("reminder")[0]["text"]
    assert not shot({}, "C1", "C4").told("reminder")


@pytest.mark.rule("weapons")
def test_rate_of_fire_breakdown_and_repair():
    field = Field(GUNNER, FRITZ).play("fire MMG at C4\nfire MMG at C4", 2, 6, 3, 6)
    assert (len(field.told("table")), field.refused("fire MMG at C4").rule) == (2, "phases")
    for die, state in ((2, ("C1", False)), (3, ("C1", True)), (6, ("eliminated", False))):
        field = Field(GUNNER, FRITZ).play("fire MMG at C4", 6, 6)
        assert field.refused("fire MMG at C4").rule == "weapons"
        field.until("Prep Fire", "axis").dice(die)
        assert (field["MMG"].at, "jammed" in field["MMG"].marks) == state


@pytest.mark.rule("morale")
def test_a_kill_is_chosen_by_dice_and_the_rest_break():
    field = Field({"Able": (US, "C3"), "Lt": ("9-1", "C3")}, FRITZ | {"Hans": (GERMAN, "C4")})
    field.play("fire Able, Lt at C4", 1, 2, 2, 5)
    assert (field.lookup[2], field["Hans"].at, "broken" in field["Fritz"].marks) == ("1KIA", "eliminated", True)


@pytest.mark.rule("morale")
def test_a_twelve_is_a_casualty_and_a_leader_checks_first_and_helps_only_others():
    field = Field({"Able": (US, "C1")}, FRITZ).play("fire Able at C4", 3, 4, 6, 6)
    assert (field["Fritz"].kind, "broken" in field["Fritz"].marks) == ("half-squad", True)
    field = Field({"Able": (US, "C1")}, FRITZ | {"Fw": ("9-1", "C4")}).play("fire Able at C4", 3, 4, 4, 4, 3, 4)
    assert [event["total"] for event in field.told("roll")] == [7, 8, 6]
    assert not field["Fritz"].marks


@pytest.mark.rule("morale")
def test_a_leader_who_breaks_puts_his_men_to_a_pin_check():
    field = Field({"Able": (US, "C1")}, FRITZ | {"Fw": ("9-1", "C4")}).play("fire Able at C4", 3, 4, 5, 5, 1, 2, 3, 4)
    assert field["Fritz"].marks == {"pinned"}


@pytest.mark.rule("rally")
def test_only_one_squad_self_rallies_and_only_in_its_own_turn():
    field = Field({"Able": (US, "C1"), "Baker": (US, "C1")}).play("mark Able broken\nmark Baker broken")
    field.until("Prep Fire", "axis")
    assert field.waiting is None
    field.until("Prep Fire").dice(3, 4)
    assert ("broken" in field["Able"].marks, "broken" in field["Baker"].marks, field.waiting) == (False, True, None)


def broken_fritz(board, allies_at="C3", standing="ask"):
    field = Field({"Able": (US, allies_at)}, FRITZ, board, axis_set_up=[f"standing rout: {standing}"])
    return field.play("end").play("mark Fritz broken\nend").play("next")


@pytest.mark.rule("rout")
def test_a_rout_may_not_stay_beside_or_go_toward_the_enemy():
    field = broken_fritz({"terrain": {"woods": "C6", "brush": "C5"}})
    for orders in ("stay Fritz", "rout Fritz D3", "rout Fritz C5 C6 C5", "rout Fritz C5 C6 C7 C8 C9"):
        assert field.refused(orders).rule == "rout"
    assert (field.play("rout Fritz C5 C6")["Fritz"].at, field.waiting) == ("C6", None)


@pytest.mark.rule("rout")
@pytest.mark.parametrize(
    ("dice", "at", "kind"), [((2, 4), "C6", "squad"), ((3, 4), "C5", "squad"), ((4, 4), "C6", "half-squad")]
)
def test_open_ground_draws_interdiction(dice, at, kind):
    field = broken_fritz({"terrain": {"woods": "C6"}}, standing="cover")
    field.dice(*dice)
    assert (field["Fritz"].at, field["Fritz"].kind) == (at, kind)


@pytest.mark.rule("rout")
def test_a_crawl_or_a_hedge_avoids_interdiction_and_a_trapped_unit_surrenders():
    assert broken_fritz({}).play("rout Fritz C5 crawl").waiting is None
    assert broken_fritz({"hexsides": {"hedge": "C4-C5"}}).play("rout Fritz C5").waiting is None
    field = Field({"Able": (US, "B1")}, {"Fritz": (GERMAN, "A1")}).play("end").play("mark Fritz broken\nend")
    assert field.play("next")["Fritz"].at == "eliminated"


@pytest.mark.rule("first-fire")
def test_a_defender_fires_first_then_at_half_then_only_at_his_peril():
    field = Field({"Able": (US, "C7")}, FRITZ, axis_set_up=plan("default: ask")).play("move Able C6 C5 D4")
    assert field.play("fire Fritz", 5, 6).lookup == ("4", 9, "-")
    assert "had all 1 of its shots" in field.refused("fire Fritz").message
    assert field.play("pass").play("fire Fritz", 5, 6).lookup == ("4", 9, "-")
    assert "add the word final" in field.play("pass").refused("fire Fritz").hint
    assert "broken" in field.play("fire Fritz final", 5, 6)["Fritz"].marks


@pytest.mark.rule("first-fire")
def test_after_first_fire_a_unit_fires_again_only_at_an_adjacent_hex():
    field = Field({"Able": (US, "C7"), "Baker": (US, "C3")}, FRITZ, axis_set_up=plan("C6: fire Fritz"))
    field.play("move Able assault C6\nend", 5, 6)
    assert field.lookup == ("4", 10, "-")
    assert field.refused("fire Fritz at C6").rule == "first-fire"
    assert field.play("fire Fritz at C3", 5, 6).lookup == ("4", 11, "-")


@pytest.mark.rule("residual")
def test_residual_fire_meets_the_next_squad_and_ends_with_the_phase():
    field = Field({"Able": (US, "C7"), "Baker": (US, "C7")}, FRITZ, axis_set_up=plan("C6: fire Fritz if unfired"))
    field.play("move Able C6\nmove Baker C6\nend", 5, 6, 4, 5)
    assert (field.lookup, field.game.position()["residual"]) == (("2", 7, "-"), {})


def duel(board=None, at="C5", facing="NE", **gun):
    crew = {"Crew": ("crew", "C1"), "Pak": unit("anti-tank gun", holder="Crew", **({"facing": "SE"} | gun))}
    return Field(crew, {"Tank": unit(TANK, at, facing=facing, size=0)}, board)


@pytest.mark.rule("to-hit")
def test_traverse_acquisition_range_and_hull_down():
    field = duel(facing="NE")
    field.play("fire Pak at Tank\nfire Pak at Tank", 2, 6, 6, 6, 6, 5, 6, 6)
    assert [event["roll"] for event in field.told("table") if event["table"] == "To Hit"] == [8, 10]
    turning = Field({"Crew": ("crew", "C1"), "Pak": unit("anti-tank gun", holder="Crew", facing="NE")}, FRITZ)
    assert turning.play("fire Pak at C4", 2, 3).lookup == ("infantry", 9, "miss")  # two spines with no turret: +4
    assert duel(at="C9").play("fire Pak at Tank", 6, 4).lookup == ("vehicle", 10, "miss")
    behind_wall = duel({"hexsides": {"wall": "C4-C5"}}).play("fire Pak at Tank", 6, 4)
    assert (behind_wall.lookup[2], behind_wall.waiting) == ("hit", None)


@pytest.mark.rule("to-kill")
@pytest.mark.parametrize(
    ("facing", "hit", "number"),
    [("NE", (4, 3), "9"), ("E", (4, 3), "13"), ("SE", (4, 3), "14"), ("E", (3, 4), "11"), ("NE", (1, 1), "26")],
)
def test_the_kill_number_follows_the_face_that_is_struck(facing, hit, number):
    assert duel(facing=facing).play("fire Pak at Tank", *hit, 6, 6).lookup == (number, 12, "dud")


@pytest.mark.rule("to-kill")
def test_a_shocked_tank_cannot_fire_and_may_prove_a_wreck():
    field = duel().play("fire Pak at Tank\nend", 3, 4, 4, 5)
    assert (field.lookup, field.refused("fire Tank at C1").rule) == (("9", 9, "shocked"), "fire")
    field.until("Prep Fire", "axis").dice(3)
    field.until("Prep Fire").dice(4)
    assert field["Tank"].at == "eliminated"


@pytest.mark.rule("gun-bocage")
def test_a_gun_cannot_turn_and_fire_through_bocage():
    def field(facing):
        gun = {"Crew": ("crew", "C1"), "Pak": unit("anti-tank gun", holder="Crew", facing=facing)}
        return Field(gun, FRITZ, {"hexsides": {"bocage": "C1-C2"}})

    assert field("E").refused("fire Pak at C4").rule == "gun-bocage"
    assert field("SE").play("fire Pak at C4", 3, 4, 5, 6).lookup == ("12", 11, "-")


@pytest.mark.rule("heat")
def test_heat_needs_a_building_or_wall_and_a_panzerfaust_must_be_found():
    def field(board):
        return Field({"Hans": (GERMAN, "C2"), "Far": (GERMAN, "C1")}, FRITZ, board)

    assert field({}).refused("fire Hans faust at C4").rule == "heat"
    house = {"terrain": {"wooden building": "C4"}}
    assert field(house).refused("fire Far faust at C4").rule == "heat"
    assert field(house).play("fire Hans faust at C4", 4).refused("fire Hans faust at C4").rule == "heat"
    assert field(house).play("fire Hans faust at C4", 3, 1, 3, 6, 6).lookup == ("16", 12, "-")


@pytest.mark.rule("close-combat")
def test_an_ambusher_strikes_first_and_survivors_are_locked_in_melee():
    def fight(*dice):
        field = Field({"Able": (US, "C3")}, FRITZ, {"terrain": {"woods": "C4"}}).until("Advancing Fire")
        return field.play("advance Able to C4\nend", *dice)

    ambush = fight(1, 4, 2, 4)
    assert (ambush["Fritz"].at, len(ambush.told("table"))) == ("eliminated", 1)
    assert fight(2, 4, 6, 5, 6, 5).refused("move Fritz C5").rule == "movement"


@pytest.mark.rule("close-combat")
def test_infantry_needs_its_nerve_to_attack_a_tank():
    def assault(*dice):
        field = Field({"Able": (US, "C3")}, {"Tank": (TANK, "C4")}).until("Advancing Fire")
        return field.play("advance Able to C4\nend", *dice)

    assert assault(3, 4)["Able"].at == "C3"
    assert "immobile" in assault(3, 3, 2, 3)["Tank"].marks
    assert assault(3, 3, 2, 2)["Tank"].at == "eliminated"


@pytest.mark.parametrize(("route", "declared"), [("C5", []), ("D4 D5", ["rout-goal"])])
def test_a_rout_that_passes_over_the_nearest_cover_is_declared(route, declared):
    field = broken_fritz({"terrain": {"woods": "C5 D5", "orchard": "D4"}})
    assert field.play(f"rout Fritz {route}").declared[1:] == declared

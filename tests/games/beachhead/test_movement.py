import pytest

from tests.games.beachhead.field import GERMAN, TANK, US, Field, plan, unit

SQUAD = {"Able": (US, "C1")}


def down(last):
    return " ".join(f"C{row}" for row in range(2, last + 1))


@pytest.mark.rule("movement")
@pytest.mark.parametrize(
    ("units", "board", "words", "hexes"),
    [
        ({}, {}, "Able", 4),
        ({"Lt": ("9-1", "C1")}, {}, "Able, Lt", 6),
        ({}, {"roads": ["C1 C10"]}, "Able", 5),
        ({}, {}, "Able double", 6),
        ({"Heavy": unit("medium mg", holder="Able", portage=5)}, {}, "Able", 2),
        ({}, {"terrain": {"grain": "C2 C3"}}, "Able", 3),
        ({}, {"levels": {"1": "C2..C9"}}, "Able", 3),
    ],
)
def test_how_far_a_squad_goes(units, board, words, hexes):
    field = Field(SQUAD | units, {}, board)
    assert field.refused(f"move {words} {down(hexes + 2)}").rule == "movement"
    assert field.play(f"move {words} {down(hexes + 1)}")["Able"].at == f"C{hexes + 1}"
    assert ("cx" in field["Able"].marks) == ("double" in words)


def test_a_refusal_shows_the_sum_and_an_unverified_rule_can_be_overridden():
    field = Field(SQUAD, {}, {"terrain": {"woods": "C2 C3"}})
    refusal = field.refused("move Able C2 C3 C4")
    assert "costs 5 MF (C2 2, C3 2, C4 1), and Able has 4" in str(refusal)
    assert (field.play("override move Able C2 C3 C4")["Able"].at, field.declared) == ("C4", ["movement"])


def test_a_published_rule_cannot_be_overridden():
    field = Field(
        {"Track": ("halftrack", "C1")}, {}, {"hexsides": {"bocage": "C1-C2"}}, special={"light_bocage": "all"}
    )
    assert field.refused("override move Track C2").rule == "15"


@pytest.mark.rule("one-stack")
def test_a_unit_may_go_on_only_until_another_moves():
    field = Field(SQUAD | {"Baker": (US, "E1")}, {"Fritz": (GERMAN, "C4")})
    field.play("move Able C2\nmove Able C3")
    assert "holds Fritz" in field.refused("move Able C4").message
    assert field.play("move Baker E2").refused("move Able D3").rule == "one-stack"


@pytest.mark.rule("assault")
def test_a_minimum_move_ends_pinned_and_cx():
    field = Field(SQUAD, {}, {"terrain": {"woods": "C2"}, "levels": {"1": "C2"}, "hexsides": {"bocage": "C1-C2"}})
    assert "add minimum" in field.refused("move Able C2").hint
    assert field.refused("move Able minimum C2 C3").rule == "assault"
    assert {"pinned", "cx"} <= field.play("move Able minimum C2")["Able"].marks


@pytest.mark.rule("phases")
def test_the_phases_come_in_order_and_prep_fire_forbids_moving():
    field = Field(SQUAD | {"Baker": (US, "E1")}).play("fire Able at C3", 5, 6)
    assert field.refused("move Able C2").rule == "phases"
    assert field.play("move Baker E2").refused("fire Baker at C3").rule == "phases"
    assert field.until("Advancing Fire").refused("fire Able at C4").rule == "phases"
    field.play("end")
    expected = "Rally,Prep Fire,Movement,Defensive Fire,Advancing Fire,Rout,Advance,Close Combat,Rally,Prep Fire"
    assert [event["phase"] for event in field.told("phase")] == expected.split(",")


@pytest.mark.rule("advance")
def test_a_hard_advance_tires_and_a_tired_unit_cannot_make_it():
    board = {"terrain": {"woods": "C2"}, "hexsides": {"bocage": "C1-C2"}}
    field = Field(SQUAD | {"Baker": (US, "B1")}, {}, board).play("move Baker double C1").until("Advancing Fire")
    assert field.refused("advance Baker to C2").rule == "advance"
    assert "cx" in field.play("advance Able to C2")["Able"].marks
    assert field.refused("advance Able to C3").rule == "advance"


@pytest.mark.rule("vehicles")
def test_a_vehicle_pays_to_start_turn_reverse_and_stop():
    field = Field({"Tank": unit(TANK, "C5", facing="E")}, {}, {"terrain": {"brush": "C4"}})
    assert field.play("move Tank C4 reverse C5").costs == ["1", "1", "2", "1", "1", "4", "1"]
    assert field.refused("move Tank C4 C3").rule == "vehicles"
    assert "motion" in field.play("move Tank C4 motion")["Tank"].marks


@pytest.mark.rule("vehicles", "bog")
def test_woods_walls_and_hedges_by_traction():
    board = {"terrain": {"woods": "D5", "stone building": "D4"}, "hexsides": {"wall": "C5-C4", "hedge": "C5-C6"}}

    def field(type):
        return Field({"Car": (type, "C5")}, {}, board)

    assert [field("halftrack").refused(f"move Car {to}").rule for to in ("C4", "D4")] == ["vehicles"] * 2
    assert field("halftrack").play("move Car C6", 5, 5)["Car"].at == "C5"  # 10, +1 pressure, +1 not fully tracked
    assert field(TANK).play("move Car C4").costs == ["1", "1", "2", "1"]
    hasty, careful = field(TANK).play("move Car D5", 4, 4), field(TANK).play("move Car slowly D5", 4, 4)
    assert (hasty.costs[1], "bogged" in hasty["Car"].marks) == ("7", True)
    assert (careful.costs[1], "bogged" in careful["Car"].marks) == ("12", False)


@pytest.mark.rule("bypass")
def test_bypass_is_cheap_leaves_by_its_vertex_and_gives_no_cover():
    board = {"terrain": {"stone building": "K5"}}
    field = Field({"Able": (US, "J5")}, {"Fritz": (GERMAN, "K8")}, board, axis_set_up=plan("K5: fire Fritz"))
    for orders in ("bypass K5 (K6) K4", "bypass K5 (K6)", "bypass K5 (L5) L4", "bypass J6 (K6) K7"):
        assert field.refused(f"move Able {orders}").rule == "bypass"
    field.play("move Able bypass K5 (K6, L5) L4", 5, 6)
    assert (field.costs, field.lookup, field.declared) == (["1", "1"], ("4", 9, "-"), ["bypass-room"])


def test_a_breach_is_declared_and_lets_a_halftrack_through():
    units = {"Rhino": unit(TANK, "C1", cutter=True), "Track": ("halftrack", "C1")}
    field = Field(units, {}, {"hexsides": {"bocage": "C1-C2"}}).play("breach Rhino C1-C2\nmove Track C2", 1, 2)
    assert (field["Track"].at, field.declared) == ("C2", ["breach"])


@pytest.mark.rule("riders")
def test_riders_go_with_their_vehicle():
    field = Field(SQUAD | {"Tank": unit(TANK, "C1", facing="SE"), "Baker": (US, "E1")})
    assert field.refused("mount Baker on Tank").rule == "riders"
    assert field.play("mount Able on Tank\nmove Tank C2 C3")["Able"].at == "C3"
    assert field.refused("dismount Able").rule == "one-stack"
    assert field.next_turn().play("dismount Able\nmove Tank C4")["Able"].at == "C3"


@pytest.mark.rule("set-up")
def test_units_set_up_and_arrive_where_the_scenario_says():
    field = Field({"Late": unit(US, arrives=2)}, sides=({"entry": "A1 A2"}, {}))
    assert field.refused("move Late A1").rule == "set-up"
    assert field.next_turn().refused("move Late A5").rule == "set-up"
    assert field.play("move Late A2 B2").costs == ["1", "1"]
    with pytest.raises(Exception, match="outside the set-up area"):
        Field(SQUAD, set_up=["place Able at Z5"])
    with pytest.raises(Exception, match="Baker must still be placed"):
        Field({"Baker": unit(US)})


def test_overstacking_and_unknown_terrain_are_declared_and_not_refused():
    field = Field(SQUAD | dict.fromkeys(("Baker", "Dog", "Easy"), (US, "C2")), {}, {"terrain": {"unknown": "C2"}})
    assert field.play("move Able C2").declared == ["terrain", "stacking"]


def test_anything_else_is_declared_with_labelled_dice():
    field = Field(SQUAD, {"Fritz": (GERMAN, "E5")})
    field.play("declare Able throws smoke\ndice for smoke\nmark Able at C3, pinned", 2, 5)
    assert "coloured 2, white 5" in field.told("roll")[0]["text"]
    assert (field["Able"].at, field.declared) == ("C3", ["anything-else"] * 3)
    assert "belongs to axis" in field.refused("mark Fritz eliminated").message

import pytest

from tests.games.beachhead.field import GERMAN, LIGHT, US, Field, shot

CLIPPED = {"terrain": {"woods": "D3"}}  # the line from C3 to F3 crosses D3, away from its centre


@pytest.mark.rule("walls")
@pytest.mark.parametrize(("kind", "tem"), [("wall", 2), ("hedge", 1)])
def test_a_wall_blocks_unless_it_is_a_side_of_an_end_hex(kind, tem):
    board = {"hexsides": {kind: "C3-C4"}}
    assert shot(board, "C2", "C5").blocked_by == ["walls"]
    assert shot(board, "C1", "C4").lookup == ("6", 11 + tem, "-")
    assert shot(board, "C3", "C6").lookup == ("6", 11, "-")


@pytest.mark.rule("walls", "12")
@pytest.mark.parametrize(("kind", "rule"), [("wall", "walls"), ("bocage", "12")])
def test_a_half_level_spine_blocks_away_from_both_ends_or_at_a_three_way_vertex(kind, rule):
    def blocked(sides, source, target):
        return shot({"hexsides": {kind: sides}}, source, target, special=LIGHT).blocked_by

    assert blocked("F4-F5", "C5", "I5") == [rule]
    assert blocked("D4-D5", "C5", "G5") == []
    assert blocked("D4-D5 D4-E5", "C5", "G5") == []
    assert blocked("D4-D5 D4-E5 D5-E5", "C5", "G5") == [rule]


@pytest.mark.rule("2")
def test_a_line_that_touches_only_the_end_of_a_bocage_hexside_is_blocked():
    assert shot({"hexsides": {"bocage": "D4-E5"}}, "C5", "G5").blocked_by == ["2"]
    assert shot({"hexsides": {"bocage": "D4-E4"}}, "C5", "G5").blocked_by == []


@pytest.mark.rule("5")
def test_on_a_mixed_map_a_vertex_with_any_full_bocage_is_bocage():
    board = {"hexsides": {"bocage": "D4-D5 D4-E5"}}
    assert shot(board, "C5", "G5", special={"light_bocage": "D4-D5"}).blocked_by == ["5"]


@pytest.mark.rule("9")
def test_players_may_agree_that_light_bocage_hides_nobody():
    board = {"hexsides": {"bocage": "C3-C4"}, "terrain": {"woods": "C4"}}
    assert shot(board, "C1", "C4", special=LIGHT).blocked_by == ["bocage"]
    assert shot(board, "C1", "C4", special=LIGHT | {"light_bocage_hides": False}).lookup == ("6", 13, "-")


@pytest.mark.rule("11")
def test_light_bocage_on_a_hill_adds_nothing_to_the_blind_hexes_of_the_crest():
    hills = {"levels": {"2": "C1", "1": "C6 C7"}}
    bare, hedged = (shot(hills | more, "C1", "C8", special=LIGHT) for more in ({}, {"hexsides": {"bocage": "C6-C7"}}))
    assert (hedged.blocked_by, hedged.declared) == (bare.blocked_by, bare.declared) == ([], ["artwork"])


@pytest.mark.rule("23")
def test_a_hexside_building_stays_one_level_high_only_between_two_other_buildings():
    def from_hill_to_hill(buildings, kind):
        board = {"levels": {"1": "K3 K8"}, "terrain": {"stone building": buildings}, "hexsides": {kind: "K5-K6"}}
        return shot(board, "K3", "K8").blocked_by

    assert from_hill_to_hill("K5 K6", "hexside building") == []
    assert from_hill_to_hill("K5 K6", "building") == ["sight"]
    assert from_hill_to_hill("K5", "hexside building") == ["sight"]


@pytest.mark.rule("sight")
def test_obstacles_hindrances_and_blind_hexes():
    assert shot({"terrain": {"woods": "C3"}}, "C1", "C5").blocked_by == ["sight"]
    assert shot({"levels": {"1": "C3"}}, "C1", "C5").blocked_by == ["sight"]
    assert shot({"terrain": {"grain": "C2 C3", "orchard": "C4"}}, "C1", "C5").lookup == ("6", 14, "-")
    assert shot({"terrain": {"grain": "C2 C3"}}, "C1", "C5", special={"in_season": False}).lookup == ("6", 11, "-")
    assert shot({"terrain": {"brush": "C2..C7"}}, "C1", "C8").blocked_by == ["sight"]
    hill = {"levels": {"2": "C1"}, "terrain": {"woods": "C3"}}
    assert (shot(hill, "C1", "C4").blocked_by, shot(hill, "C1", "C5").blocked_by) == (["sight"], [])


def test_a_line_that_clips_woods_is_declared_once_and_remembered():
    field = shot(CLIPPED, "C3", "F3")
    assert (field.declared, field.lookup) == (["artwork"], ("6", 11, "-"))
    field.play("end").play("fire Fritz at Able", 5, 6)
    assert (field.declared, field.lookup) == (["artwork"], ("4", 11, "-"))


@pytest.mark.parametrize(("die", "blocked"), [(3, []), (4, ["artwork"])])
def test_a_disputed_line_goes_to_one_die(die, blocked):
    field = shot(CLIPPED, "C3", "F3", axis_set_up=["standing sight: ask"])
    assert "clips the woods in D3" in field.ask.prompt
    assert field.play("sight blocked", die).blocked_by == blocked


def test_a_firer_may_own_that_the_line_is_blocked():
    field = Field({"Able": (US, "C3")}, {"Fritz": (GERMAN, "F3")}, CLIPPED)
    assert field.play("fire Able at F3 blocked", 1, 2).blocked_by == ["artwork"]


@pytest.mark.rule("no-testing")
def test_nothing_before_the_dice_tells_a_blocked_line_from_a_clear_one():
    def before_the_dice(board):
        field = Field({"Able": (US, "C1")}, {"Fritz": (GERMAN, "C5")}, board)
        shots = [option for option in field.ask.options("Able") if option.order.startswith("fire")]
        field.give("fire Able at C5")
        return shots, field.events, field.waiting

    assert before_the_dice({"hexsides": {"bocage": "C2-C3"}}) == before_the_dice({})
    assert before_the_dice({})[0]


def test_a_scenario_may_allow_lines_to_be_tested():
    field = Field(
        {"Able": (US, "C1")}, {"Fritz": (GERMAN, "C5")}, {"terrain": {"woods": "C3"}}, special={"free_sight": True}
    )
    assert "blocked by the woods in C3" in field.refused("fire Able at C5").message
    assert not [option for option in field.ask.options("Able") if option.order.startswith("fire")]


@pytest.mark.rule("wall-advantage")
def test_first_there_keeps_wall_advantage_and_alone_has_the_tem():
    board = {"hexsides": {"wall": "C3-C4"}}
    field = Field({"Able": (US, "C2")}, {"Fritz": (GERMAN, "C4")}, board).play("move Able C3")
    assert "Fritz in C4 holds it" in field.refused("claim Able").message
    assert field.play("end").play("fire Fritz at Able", 5, 6).lookup == ("8", 11, "-")
    assert field.refused("drop Fritz").rule == "wall-advantage"
    field.play("end").play("fire Able at Fritz", 1, 2, 5, 6)
    assert field.lookup == ("6", 5, "1MC")
    assert ("wa" in field["Able"].marks, "wa" in field["Fritz"].marks) == (True, False)


@pytest.mark.rule("wall-advantage")
def test_a_unit_with_wall_advantage_gives_up_its_building():
    board = {"hexsides": {"wall": "C4-C5"}, "terrain": {"stone building": "C4"}}
    assert shot(board, "C1", "C4").lookup == ("6", 14, "-")
    assert shot(board, "C1", "C4", axis_set_up=["standing wall: claim"]).lookup == ("6", 11, "-")


@pytest.mark.rule("wall-advantage")
@pytest.mark.parametrize(("word", "claimed"), [("", False), ("wa", True)])
def test_a_mover_may_claim_wall_advantage_as_it_enters(word, claimed):
    field = Field({"Able": (US, "C2")}, {}, {"hexsides": {"bocage": "C3-C4"}, "terrain": {"woods": "C3"}})
    assert ("wa" in field.play(f"move Able C3 {word}")["Able"].marks) == claimed

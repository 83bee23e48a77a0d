"""Adding a module, a scan or a VASL board to a game that has rules."""

import io

import pytest
from PIL import Image

from adjudicator.dress.pictures import kind_of
from adjudicator.errors import Damaged
from tests.dress.making import middle, module, names, scan, vasl_board
from tests.page.client import Client
from tests.vassal.making import hexes, layer, part, png, slot, vmod


@pytest.fixture
def alice(tmp_path):
    return Client(tmp_path / "alice", "Alice")


def send(alice, path, data, **query):
    return alice.http.post(f"/api/{path}", data=data, query_string={"secret": "s", **query})


def wear(alice, ruleset, path):
    return alice.post(f"dress/{ruleset}/module", sha256=send(alice, "modules", path.read_bytes()).json["sha256"])


def pictured(dress):
    counters = dress["counters"]
    return {it["name"]: counters[it["counter"]]["name"] for it in dress["wanted"] if it["counter"] is not None}


def test_the_map_is_lined_up_from_the_modules_grid_and_the_counters_are_matched(alice, tmp_path):
    dress = wear(alice, "sicily", module(tmp_path / "m.vmod", "US 39-9 Inf", "Napoli 76", "Weather"))
    (map,) = dress["maps"]
    assert {hex: tuple(map["hexes"][hex]) for hex in names()} == {hex: middle(hex) for hex in names()}
    assert pictured(dress) == {"39/9": "US 39-9 Inf", "76/Napoli": "Napoli 76"}
    front, back = (dress["counters"][0][side] for side in ("front", "back"))
    assert (front, back) == ([["face1000.png", -0.5, -0.5, 1, 1]], [["back1000.png", -0.5, -0.5, 1, 1]])


@pytest.mark.parametrize("numbering", [{}, {"sep": "."}, {"sep": "-", "hLeading": 0, "vLeading": 0}])
def test_a_module_may_spell_the_hexes_otherwise(alice, tmp_path, numbering):
    (map,) = wear(alice, "danger-forward", module(tmp_path / "m.vmod", first=1, grid=hexes(**numbering)))["maps"]
    assert (map["hexes"]["4.07"], map["hexes"]["12.10"]) == (list(middle("0407", 1)), list(middle("1210", 1)))


def test_a_board_with_no_numbers_is_lined_up_by_its_shape(alice, tmp_path):
    # Thirteen hexes of 70 pixels and nine rows 60 apart, with a margin. The grid begins a row and a half outside it.
    grid = part("HexGrid", x0=-10, y0=15, dx="60.0", dy="70.0", sideways="true")
    dress = wear(alice, "memoir44", module(tmp_path / "m.vmod", "Forest", grid=grid, picture=png(940, 580)))
    (map,) = dress["maps"]
    assert (map["hexes"]["A9"], map["hexes"]["M1"], map["guessed"]) == ([50, 50], [890, 530], True)
    assert (dress["bare"], pictured(dress)) == ("open", {"forest": "Forest"})


def test_a_map_with_no_grid_waits_to_be_lined_up(alice, tmp_path):
    dress = wear(alice, "sicily", module(tmp_path / "m.vmod", grid=""))
    assert (dress["maps"], dress["boards"]) == ([], [["map.png", "The map", 0]])
    assert alice.post("dress/sicily/maps", picture="map.png", hexes={"0401": [1, 2]})["maps"][0]["hexes"] == {
        "0401": [1, 2]
    }


def test_what_the_player_settles_outlasts_a_new_version_of_the_module(alice, tmp_path):
    dress = wear(alice, "sicily", module(tmp_path / "1.vmod", "9/39", "76/Napoli"))
    assert [it["likely"] for it in dress["wanted"] if it["name"] == "39/9" and it["state"] == "doubtful"] == [[0]]
    assert pictured(alice.post("dress/sicily/choices", chosen={"39/9": 0, "76/Napoli": None})) == {"39/9": "9/39"}
    assert pictured(wear(alice, "sicily", module(tmp_path / "2.vmod", "9/39", "76/Napoli", "4 Rgr"))) == {
        "39/9": "9/39",
        "4 Rgr": "4 Rgr",
    }
    assert "no such counter" in alice.refused("dress/sicily/choices", chosen={"39/9": 3})


def test_a_module_with_no_pictures_changes_nothing(alice, tmp_path):
    before = wear(alice, "sicily", module(tmp_path / "m.vmod", "39/9"))
    empty = send(alice, "modules", vmod(tmp_path / "empty.vmod").read_bytes()).json["sha256"]
    assert "has no pictures" in alice.refused("dress/sicily/module", sha256=empty)
    assert alice.get("dress/sicily") == before


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    whole = scan(kind=kind)
    assert kind_of(whole, "map") == f"image/{kind.lower()}"
    with pytest.raises(Damaged, match="cut short"):
        kind_of(whole[: len(whole) // 2], "map")


def test_the_end_of_a_photographs_thumbnail_is_not_its_end():
    Image.effect_noise((300, 300), 60).save(photo := io.BytesIO(), "JPEG", comment=b"\xff\xda a thumbnail \xff\xd9")
    with pytest.raises(Damaged):
        kind_of(photo.getvalue()[:-500], "photo")


def test_a_scan_is_kept_until_it_is_removed(alice):
    added = send(alice, "dress/sicily/pictures", scan(), name="west.png").json["added"]
    assert alice.http.get(f"/api/dress/sicily/pictures/{added}?secret=s").data == scan()
    assert "not a picture" in send(alice, "dress/sicily/pictures", b"<svg onload='x'/>").json["fault"]["message"]
    assert "not a picture" in send(alice, "dress/sicily/pictures", vasl_board({3})).json["fault"]["message"]
    assert alice.post("dress/sicily/maps", picture=added, remove=True)["maps"] == []
    assert [path.name for path in (alice.home.path / "dress/sicily").iterdir()] == ["dress.json"]
    assert alice.http.get("/api/dress/sicily/pictures/dress.json?secret=s").status_code == 400


def test_a_vasl_board_is_lined_up_and_known_by_its_terrain(alice):
    (map,) = send(alice, "dress/beachhead/pictures", vasl_board({3}), name="bd99").json["maps"]
    assert [map["hexes"][hex] for hex in ("A1", "B0", "GG10")] == [[0, 32.25], [56.25, 0], [1800, 612.75]]
    assert [map["printed"][hex] for hex in ("C5", "D5")] == ["open", "woods"]


def test_dressing_changes_no_log_move_or_replay(alice, tmp_path):
    alice.post("games", name="g", scenario="guards-armoured/campaign", pack="practice", bot=True)
    kinds = ("log", "move", "replay")
    before = [alice.file(kind) for kind in kinds]
    assert pictured(wear(alice, "guards-armoured", module(tmp_path / "m.vmod", "4 2AR"))) == {"4 2AR": "4 2AR"}
    assert send(alice, "dress/guards-armoured/pictures", scan()).status_code == 200
    assert [alice.file(kind) for kind in kinds] == before
    assert b"<!doctype html>" in before[2]
    assert Client(tmp_path / "bob", "Bob").get("dress/guards-armoured")["maps"] == []


def test_a_squad_and_a_leader_are_told_from_others_with_their_values(alice, tmp_path):
    named = {"ge247H": "4-6-7 1sq", "ge467S": "4-6-7 1sq", "geal81": "8-1 AL", "geL81": "geLDR 8-1"}
    slots = [slot(name, f"{picture}.png") for picture, name in named.items()]
    palette = part("PieceWindow", part("ListWidget", *slots, entryName="German"))
    files = {f"images/{name}.png": png(48, 48) for name in named}
    dress = wear(alice, "beachhead", vmod(tmp_path / "m.vmod", palette, files=files))
    assert pictured(dress) == {"german squad 4-6-7": "4-6-7 1sq", "german 8-1": "geLDR 8-1"}


def test_one_piece_that_serves_for_several_squads_is_matched_by_the_level_that_shows(alice, tmp_path):
    def squad(level):
        broken = layer("b1.png,b2.png", "broken,broken", level=-1, title="BRK", switch="Break")
        return slot("4-6-8 Esq", "", broken, layer("a1.png,a2.png", "4-6-8 Esq,4-6-7 squad", level, "ELR", "ELR"))

    palette = part("PieceWindow", part("ListWidget", squad(1), squad(2), entryName="German"))
    files = {f"images/{name}.png": png(48, 48) for name in ("a1", "a2", "b1", "b2")}
    dress = wear(alice, "beachhead", vmod(tmp_path / "m.vmod", palette, files=files))
    assert pictured(dress) == {"german squad 4-6-7": "4-6-7 squad"}
    assert [it[0] for it in dress["counters"][1]["back"]] == ["a2.png", "b2.png"]

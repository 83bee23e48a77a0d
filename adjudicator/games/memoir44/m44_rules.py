"""The special rules and conditions of victory that some editors' files record. Most files have only their briefing."""

import re
from collections.abc import Iterator, Mapping

from adjudicator.games.memoir44 import m44_names as names
from adjudicator.games.memoir44.draft import Layer, Table
from adjudicator.games.memoir44.m44_values import items, table, true, word
from adjudicator.games.memoir44.sides import BOTH, SEATS
from adjudicator.games.memoir44.specials import SPECIALS

_ARRIVALS = {"airdrop": "paratroops", "supply_train_rules": "supply-train"}
_MOST_ARRIVALS = 12


def read(whole: Table, layer: Layer, bridges: Mapping[str, bool]) -> Iterator[str]:
    """Put them into the layer's draft, and give what the joiner must be told. `bridges` are those that may be blown."""
    info = whole["game_info"]
    options = table(whole.get("options")) | table(info.get("options"))
    for key, value in options.items():
        if key == "deck_reshuffling" and not true(value):
            layer.rules({"time-limit": "yes"})
        elif key == "mine_deck_name":
            yield "Minefield strengths come from one set, whichever box the file names."
        elif true(value) and key != "night_visibility_team_turn":
            if found := _rule(key, options, layer, bridges):
                layer.data["rules"][found[0]] = found[1]
            else:
                yield f'Not enforced: the file\'s option "{word(key)}", unless listed below.'
    if bridges and "blow-bridges-dice" not in layer.data["rules"]:
        yield f"Not enforced, unless listed below: that the bridge on {', '.join(bridges)} may be blown."
    for condition in map(table, items(table(info.get("victory")).get("condition"))):
        for key, value in condition.items():
            if key == "group_sudden_death":
                given = table(value)
                where = {"hexes": items(given.get("group")), "needed": given.get("number") or 1}
                layer.read({"objective": [{"side": given.get("side"), "kind": "sudden death", **where}]})
            elif key != "standard":
                yield f'Not enforced: the file\'s victory condition "{word(key)}".'


def _rule(key: str, options: Table, layer: Layer, bridges: Mapping[str, bool]) -> tuple[str, Table] | None:
    value = options[key]
    given = table(value)
    side = word(given.get("side") if given else value)
    if key in names.RULES:
        rule = names.RULES[key]
        if rule in ("night", "dusk"):
            side = word(options.get("night_visibility_team_turn"))
        if side == "all":
            return rule, {"side": BOTH}
        return rule, {"side": side if side in SEATS else SPECIALS[rule].side}
    if key == "deck_name" and word(value) == "air_power_as_artillery_bombard_deck":
        return "air-as-bombard", {"side": BOTH}
    if key == "hill317":
        return "spotters", {"side": SPECIALS["spotters"].side, "hexes": layer.hexes(items(value), key)}
    if key == "blowbridge_opt2" and side in SEATS:
        beside = word(given.get("option")) == "need_neighbour_unit"
        medals = int(any(bridges.values()))
        return "blow-bridges-dice", {"side": side, "hexes": list(bridges), "medals": medals, "beside": beside}
    if key == "supply_train_rules" and not layer.draft.with_terrain("rail station"):
        return None
    if key in _ARRIVALS and side in SEATS:
        return _ARRIVALS[key], {"side": side, **_arrivals(key, given, layer)}
    return None


def _arrivals(key: str, given: Table, layer: Layer) -> Table:
    """What comes by parachute or by train, and where it is aimed if the file settles that."""
    number = sum(layer.number(each, key) for each in items(given.get("nbr_units")))
    force = "special forces" if word(table(given.get("unit")).get("name")).startswith("inf2") else "infantry"
    aims = re.findall(r"\b[a-m][0-9]{1,2}\b", word(given.get("center"))) if given.get("option2") else []
    return {"units": [force] * min(number, _MOST_ARRIVALS), "hexes": layer.hexes(aims, key)}

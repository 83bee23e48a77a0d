import pytest

from adjudicator.selfplay.bench import Bench


def public(bench):
    return str([bench.events, bench.game.position(), bench.game.scene(), list(bench.ask.options(None))])


def test_hands_are_dealt_round_the_table_and_nothing_public_names_them(crowns):
    assert crowns.hand("north") == ["Spy", "Ambush", "March"]
    assert (crowns.hand("isles", "Tides"), crowns.hand("north", "Tides")) == (["Storm"], [])
    assert not any(card in public(crowns) for card in ("Spy", "Ambush", "Siege", "Storm"))


@pytest.mark.rule("hand")
def test_a_card_is_played_from_the_hand_once(crowns):
    crowns.give("play ambush for the Capital")
    assert crowns.hand("north") == ["Spy", "March"]
    assert [event["card"] for event in crowns.events if event["type"] == "card"] == ["Ambush"]
    for order in ("play Ambush", "discard Siege", "give Levy to south", "show Storm"):
        assert "hold" in crowns.refused(order).message


@pytest.mark.rule("hand")
def test_a_face_down_discard_and_a_gift_stay_hidden(crowns):
    crowns.give("discard Spy face down", "give Ambush to isles")
    assert (crowns.hand("north"), crowns.hand("isles")[-1]) == (["March"], "Ambush")
    assert crowns.game.decks["Strategy"].faces == {}
    assert "1 face down" in str(crowns.game.scene())


@pytest.mark.rule("hand")
def test_cards_by_chance(crowns):
    crowns.give("take at random from south")
    crowns.dice(2)
    assert (crowns.hand("south"), crowns.hand("north")[-1]) == (["Siege", "March"], "Levy")
    crowns.give("discard at random from south")
    crowns.dice(1)
    assert crowns.events[-1]["text"] == "south discards Siege at random."
    crowns.give("discard at random from south")
    assert crowns.refused("discard at random from south").rule == "hand"


def test_a_secret_card_of_a_seat_with_two_hands_needs_its_deck(crowns):
    crowns.give("pass to isles")
    assert crowns.refused("discard Storm face down").hint == 'say which: "from Strategy"'
    crowns.give("discard Storm from Tides face down", "play Taxes")
    assert (crowns.hand("isles", "Tides"), crowns.hand("isles")) == ([], ["Levy", "March"])


@pytest.mark.rule("draw")
def test_draws_come_off_the_top_up_to_the_limit(crowns):
    assert crowns.refused("draw 3").rule == crowns.refused("deal 3 to south").rule == "draw"
    crowns.give("play Spy", "draw up to 4")
    assert crowns.hand("north") == ["Ambush", "March", "Taxes", "Ambush"]


@pytest.mark.rule("draw")
def test_a_reshuffle_leaves_hands_table_and_retired_cards_out(written):
    bench = Bench(written('[decks]\nD = ["a", "b", "c", "d", "e"]'))
    bench.give("draw 5", "play a", "lay b", "play c", "retire c", "discard d")
    assert bench.refused("draw").hint == '"reshuffle D" adds the discards'
    bench.give("reshuffle", "draw 2")
    assert sorted(bench.hand("first")) == ["a", "d", "e"]
    assert bench.game.position()["decks"][0]["table"] == ["b"]
    assert bench.refused("take c").rule == "hand"
    bench.give("clear b", "take b")
    assert bench.hand("first")[-1] == "b"


@pytest.mark.rule("private")
@pytest.mark.parametrize("order", ["draw from Tides", "deal 1 from Tides to south", "reveal Tides", "reshuffle Tides"])
def test_a_private_deck_is_its_owners(crowns, order):
    assert crowns.refused(order).rule == "private"


def test_a_plan_can_branch_on_a_card_turned_up(crowns):
    crowns.give("reveal", "if Strategy is Taxes", "add 2 to Treasury", "end if")
    assert crowns.game.tracks["north Treasury"] == 5

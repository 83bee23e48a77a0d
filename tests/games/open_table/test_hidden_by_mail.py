"""Cards and hidden pieces through signed entries: what they cost, what stays secret, and who is blamed for a lie."""

import pytest

from adjudicator import catalog
from adjudicator.authoring import own_evidence
from adjudicator.authoring.own_evidence import OwnEvidence
from adjudicator.errors import Refusals
from adjudicator.fair import seeds
from adjudicator.games.open_table import RULESET, own_secrets
from adjudicator.protocol.hidden import Shuffling
from adjudicator.ruleset.secrets import Disguise
from adjudicator.selfplay import bots
from adjudicator.selfplay.sitting import Sitting
from tests.games.open_table.conftest import EXAMPLES
from tests.support.cheating import blame, forged
from tests.support.people import pair

BLOCKS = EXAMPLES / "blocks.toml"
CROWN = ("Marshal", "Knights", "Bowmen", "Levies", "Sappers", "Hobelars")


def seated(scenario="open", **options):
    sitting = Sitting(catalog.resolve(scenario, options=options), RULESET, 1)
    sitting.join()
    return sitting


def own(sitting, seat):
    return OwnEvidence(sitting.history, seat, seeds.hidden_secret(sitting.author(seat).root(sitting.history)))


def card(sitting, which=0):
    """A card in the hand of whoever writes next."""
    pad = sitting.pad()
    hands = (map(pad.hand(name).get, holdings.held(pad.seat)) for name, holdings in pad.game.cards.items())
    return [name for hand in hands for name in hand][which]


def readable(sitting, seat):
    """Every card that this seat's secret can read in the log, wherever it lies."""
    return set(own(sitting, seat).hand("Deck", range(sitting.history.hidden_record.sizes["Deck"])).values())


def audited(sitting):
    while sitting.pad().ask is None:
        sitting.write()
    sitting.write("propose result draw")
    while sitting.history.runner.stop.kind != "over":
        sitting.write("agree")
    sitting.disclose()
    verdict = sitting.replay().verdict
    assert verdict.fault is None or verdict.fault.kind == "failed-audit"
    return [(failure.seat, failure.message) for failure in verdict.audit.failures] or verdict.audit.status


def mails(sitting, *letters):
    """Each letter is a seat and its orders, in which {} is a card of its hand. Returns how many mails they took."""
    before = sitting.history.mails
    for seat, orders in letters:
        assert sitting.history.pen().seat == seat
        sitting.write(orders.format(card(sitting)) if "{}" in orders else orders)
    return sitting.history.mails - before


def all_known_to(person, title):
    """Their files and what their program shows, without the scenario, which names every card and piece."""
    stored = "\n".join(path.read_text(errors="replace") for path in person.home.rglob("*") if path.is_file())
    lines = [line for line in stored.splitlines() if title not in line]
    return "".join(lines) + person.run("show", "g").out + person.run("replay", "g").out


class TestMails:
    def test_a_turn_of_paths_of_glory_with_a_new_era(self):
        """On trust it is one mail for each side's action in six rounds. The draw rides on the last of them."""
        sitting = seated(seats="central,allied", cards="14+20+21", hand="7", deck="each")
        rounds = [(seat, "play {}\nend") for _ in range(5) for seat in ("central", "allied")]
        last = "play {}\nshuffle in Era 2 with the discards\ndraw up to 7\nend"
        assert mails(sitting, *rounds, ("central", last), ("allied", last)) == 12
        assert mails(sitting, ("central", "play {}\nend"), ("allied", "play {}\nend")) == 2
        decks = sitting.history.game.position()["decks"]
        assert [(it["pile"], it["discards"], it["waiting"]) for it in decks] == [(27, 1, 21)] * 2
        assert audited(sitting) == "passed"

    @pytest.mark.parametrize(
        ("headline", "on_trust"),
        [
            # On trust: the USSR names its card, the US names its own, and each then resolves, the higher card first.
            ([("ussr", "declare event\nend"), ("us", "declare event\nend")], 4),
            # If the US card is the higher, the US resolves it in that second mail, and the USSR in its first action.
            ([], 2),
        ],
        ids=["ussr first", "us first"],
    )
    def test_a_turn_of_twilight_struggle_with_its_headline(self, headline, on_trust):
        sitting = seated(seats="ussr,us", cards="35+46+21", hand="8")
        resolving = "" if headline else "declare event\n"
        commit = [("ussr", "commit {}\nend"), ("us", f"commit {{}}\nreveal committed\n{resolving}end")]
        rounds = [(seat, "play {}\nend") for _ in range(5) for seat in ("ussr", "us")]
        last = [("ussr", "play {}\nshuffle in Era 2\nend"), ("us", "play {}\ndeal up to 9 to all\nend")]
        assert mails(sitting, *commit, *headline, *rounds, *last) == on_trust + 12
        assert mails(sitting, *commit) == 2
        (deck,) = sitting.pad().game.position()["decks"]
        assert (deck["pile"], deck["discards"], deck["hands"]) == (35 + 46 - 14 - 18, 16, {"ussr": 8, "us": 8})
        assert audited(sitting) == "passed"

    def test_a_turn_of_blocks_with_a_blind_draw_is_one_mail(self):
        sitting = seated(BLOCKS)
        turn = [("crown", "move Knights to Abbey\ndraw blind to Castle, B3\nend"), ("clans", "reduce Reivers\nend")]
        assert mails(sitting, *turn, ("crown", "reveal all at Castle\nend")) == 3
        assert audited(sitting) == "passed"
        assert "Knights from A3 to C3" in str(sitting.replay().ending())


class TestSecrets:
    @pytest.mark.parametrize(
        "orders",
        ["commit {}", "set aside {}", "put {} back", "put {} under", "lay {} face down at Ford", "show {} to c"],
    )
    def test_a_card_that_stays_hidden(self, orders):
        sitting = seated(seats="a,b,c", cards="20", hand="2")
        while sitting.pad().ask is None:
            sitting.write()
        secret = card(sitting)
        entry = sitting.write(orders.format(secret) + "\nend").entry
        assert entry.body.orders[0] in [orders.format(f"card {slot}") for slot in (0, 3)]
        mails(sitting, ("b", "end"), ("c", "end"))
        assert (secret in readable(sitting, "b"), secret in readable(sitting, "c")) == (False, "to c" in orders)
        assert audited(sitting) == "passed"

    def test_a_card_put_on_top_is_drawn_unseen_by_a_third_seat(self):
        sitting = seated(seats="a,b,c", cards="20", hand="2")
        while sitting.pad().ask is None:
            sitting.write()
        secret = card(sitting)
        mails(sitting, ("a", "put {} on top\nend"), ("b", "draw\nend"), ("c", "end"), ("a", "end"))
        assert (secret in readable(sitting, "b"), secret in readable(sitting, "c")) == (True, False)

    def test_the_top_cards_are_read_by_their_inspector_alone(self):
        sitting = seated(cards="20", hand="2")
        mails(sitting, ("first", "look at top 3"), ("second", ""), ("first", "put the rest back\nend"))
        assert (len(readable(sitting, "first")), len(readable(sitting, "second"))) == (5, 2)

    def test_a_mixed_hand_cannot_be_followed(self):
        sitting = seated(cards="20", hand="3")
        hand = set(sitting.pad().hand("Deck").values())
        mails(sitting, ("first", "show {}\nmix hand\nend"), ("second", "end"))
        assert (set(sitting.pad().hand("Deck").values()), sitting.history.game.decks["Deck"].faces) == (hand, {})

    def test_a_demand_shows_only_what_it_asks_for(self):
        sitting = seated(cards="6", hand="3")
        asked = min(set("123456") - set(sitting.pad().hand("Deck").values()))
        mails(sitting, ("first", f"discard {asked} from second\nshow all {card(sitting)} from second\nend"))
        sitting.write("end")
        assert (len(readable(sitting, "first")), audited(sitting)) == (4, "passed")

    def test_asking_for_an_interrupt_looks_the_same_whatever_the_hand(self):
        looks = set()
        for seed in range(4):
            sitting = Sitting(catalog.resolve("open", options={"cards": "2", "hand": "1"}), RULESET, seed)
            sitting.join()
            sitting.write("wait for second: will you play 1?")
            held, options = card(sitting), str(list(sitting.pad().ask.options(None)))
            looks.add((held, options, len(sitting.write("end").entry.line)))
        assert (len(looks), len({look[1:] for look in looks})) == (2, 1)

    @pytest.mark.parametrize(
        "orders",
        [
            "roll 1d6 for luck\nmove Knights to A1",
            "ask\nmove Knights to A1",
            "if A1 is empty\nend\nelse\nmove Knights to A1\nend if",
            "try restore Knights",
            "roll 1d6 for luck\nreveal all at Castle",
        ],
    )
    def test_a_line_that_play_does_not_reach_is_not_signed_with_its_name(self, orders):
        with pytest.raises(Refusals, match="uses your secrets"):
            seated(BLOCKS).write(orders)

    def test_the_opponents_files_hold_no_card_that_stays_hidden(self, tmp_path):
        cards = [f"Omen{letter}" for letter in "ABCDEFGHIJ"]
        scenario = f'title = "Omens"\n[decks.D]\nowner = "first"\nhand = 7\ncards = {cards}\n'
        (tmp_path / "omens.toml").write_text(scenario, encoding="utf-8")
        alice, bob = pair(tmp_path, tmp_path / "omens.toml")
        held = [name for name in cards if name in alice.run("show", "g").out]
        ways = ("play {}", "commit {}", "set aside {}", "lay {} face down at Ford", "put {} on top", "put {} under")
        orders = [way.format(name) for way, name in zip((*ways, "put {} back"), held, strict=True)]
        bob.ok("receive", alice.move("\n".join([*orders, "look at top 2"])))
        alice.ok("receive", bob.move(""))
        bob.ok("receive", alice.move("put the rest back\nend"))
        assert [name for name in cards if name in all_known_to(bob, "Omens")] == held[:1]

    def test_the_opponents_files_hold_no_hidden_move(self, tmp_path):
        alice, bob = pair(tmp_path, BLOCKS)
        orders = (
            "move Knights to F5\nreduce Knights\nrestore Knights\nremove Bowmen\nplace Sappers at F5\ndraw blind to F5"
        )
        bob.ok("receive", alice.move(f"{orders}\nend"))
        alice.ok("receive", bob.move("end"))
        seen = all_known_to(bob, "The Marches")
        assert "secretly move block 2 to F5" in seen
        assert not any(name in seen for name in CROWN)
        assert "Knights" in alice.run("show", "g").out


class TestLies:
    @pytest.mark.parametrize(
        ("order", "names", "finding"),
        [
            ("secretly move block 3 to A1", "Marshal", "Marshal is at A3, and not at B3"),
            ("secretly move pool to A1", "Knights", "Knights is at A3, and not in the pool"),
            ("secretly move block 1 to A1", "Marshal\nKnights", "names 2 pieces"),
            ("secretly remove block 1", "Reivers", "none of its hidden pieces"),
            ("secretly restore block 3 by 1", "Bowmen", "cannot gain 1"),
            ("secretly reduce block 3 by 3", "Bowmen", "cannot lose 3"),
            ("reveal block 3 as Levies with 4 steps", "", "Levies is in the pool, and not at B3"),
            ("reveal block 2 as Knights with 3 steps", "", "Knights has 2 steps, and was shown with 3"),
            ("draw blind 1 among 1 except Levies, Marshal to A1", "", "2 pieces to draw from, and not 1"),
        ],
    )
    def test_about_a_hidden_piece(self, monkeypatch, order, names, finding):
        sitting = seated(BLOCKS)
        mails(sitting, ("crown", "reduce Knights\nend"), ("clans", "reduce Reivers\nend"))
        with monkeypatch.context() as patch:
            patch.setattr(own_secrets, "disguise", lambda *_: Disguise(order, f"0\n{names}"))
            sitting.write("declare a lie")
        sitting.write("end")
        ((seat, message),) = audited(sitting)
        assert (seat, finding in message) == ("crown", True)

    @pytest.mark.parametrize("chance", ["single out a block of crown at Castle", "draw blind to A1"])
    def test_about_what_a_die_chose(self, monkeypatch, chance):
        sitting = seated(BLOCKS)
        mails(sitting, ("crown", f"{chance}\nend"), ("clans", "end"))
        pad = sitting.pad()
        ledger = pad.game.ledger_of("crown", pad.evidence.notes())
        other = ledger.there(None)[0] if "draw" in chance else min({"Marshal", "Knights"} - {ledger.picked})
        lie = (
            f"block 4 as {other} with 1 step"
            if "draw" in chance
            else f"block 1 as {other} with {ledger.steps[other]} as picked"
        )
        with monkeypatch.context() as patch:
            patch.setattr(own_secrets, "disguise", lambda *_: Disguise(f"reveal {lie}", "0"))
            sitting.write("declare a lie")
        ((seat, message),) = audited(sitting)
        assert (seat, other in message) == ("crown", True)

    def test_a_hidden_move_without_its_note_fails_at_once(self):
        sitting = seated(BLOCKS)
        assert blame(sitting, forged(sitting, "move Knights to A1", hidden=None)) == ("failed-audit", "crown")

    def test_a_planned_hidden_move_is_never_carried_out(self):
        sitting = seated(BLOCKS)
        line = forged(sitting, "roll 1d6 for luck", orders=["roll 1d6 for luck", "secretly move block 1 to A1"])
        assert blame(sitting, line) is None
        sitting.pool.add(line)
        sitting.history = sitting.replay().played
        sitting.write()
        assert sitting.history.game.empty("A1")

    def test_a_take_back_leaves_an_honest_ledger_honest(self):
        sitting = seated(BLOCKS)
        mails(sitting, ("crown", "move Knights to A1\nend"), ("clans", "propose take back 2"))
        sitting.write("agree\nmove Bowmen to A2\nreveal Knights\nend")
        assert (sitting.history.game.at["Knights"], audited(sitting)) == ("A3", "passed")

    @pytest.mark.parametrize("answer", [lambda hand: None, max], ids=["none", "a lower one"])
    def test_about_what_a_hand_holds(self, monkeypatch, answer):
        sitting = seated(cards="6", hand="3")
        sitting.write("end")
        held = sitting.pad().hand("Deck")
        sitting.write("end")
        sitting.write(f"take first of {', '.join(held.values())} from second\nend")
        with monkeypatch.context() as patch:
            patch.setattr(own_evidence, "card_played", lambda grammar, request, policy, hand: answer(hand))
            sitting.write("end")
        assert audited(sitting) == [
            ("second", "The audit finds that second gave a false answer when asked for cards of Deck, in entry 5.")
        ]

    def test_a_false_hold_no(self, monkeypatch):
        sitting = seated(cards="6", hand="3")
        with monkeypatch.context() as patch:
            patch.setattr(own_secrets, "disguise", lambda *_: None)
            patch.setattr(own_evidence, "card_played", lambda *_: None)
            sitting.write(f"hold no {card(sitting)}\nend")
        ((seat, message),) = audited(sitting)
        assert (seat, "false answer" in message) == ("first", True)

    @pytest.mark.parametrize(
        ("first", "second"),
        [
            ("look at top 2", ""),
            ("lay top face down at Ford\nreveal cards at Ford", ""),
            ("play at random from second", ""),
            ("end", "set aside {0}\nplay {0}"),
            ("end", "lay {0} face down at Ford\nreveal cards at Ford"),
        ],
    )
    def test_a_false_share_of_a_card_fails_at_once(self, first, second):
        sitting = seated(cards="12", hand="3")
        sitting.write(first)

        def spoil(body):
            body["hidden"]["shares"][-1]["point"] = sitting.history.entries[1].body.join.deck_key.point

        orders = second and second.format(card(sitting))
        assert blame(sitting, forged(sitting, orders)) is None
        assert blame(sitting, forged(sitting, orders, edit=spoil)) == ("failed-audit", "second")

    def test_about_a_piece_that_was_hidden_again(self, monkeypatch):
        sitting = seated(BLOCKS)
        mails(sitting, ("crown", "reveal Bowmen\nreduce Bowmen\nhide all\nend"), ("clans", "end"))
        with monkeypatch.context() as patch:
            patch.setattr(own_secrets, "disguise", lambda *_: Disguise("reveal block 3 as Bowmen with 3 steps", "0"))
            sitting.write("declare a lie")
        ((seat, message),) = audited(sitting)
        assert (seat, "Bowmen has 2 steps" in message) == ("crown", True)

    def test_answering_a_demand_with_another_card_fails_at_once(self):
        sitting = seated(cards="6", hand="3")
        sitting.write(f"discard {card(sitting)} from second\nend")
        line = forged(sitting, f"play {card(sitting)}", orders=[], edit=lambda body: body["hidden"]["picks"].pop(0))
        assert blame(sitting, line) == ("failed-audit", "second")

    @pytest.mark.parametrize(
        "orders",
        [
            "show hand",
            "shuffle in Era 2",
            "shuffle in Era 2 spread",
            "put hand back",
            "mix hand",
            "put hand under",
            "put hand on top",
            "reshuffle with hands",
            "discard hand\nreshuffle under the pile",
        ],
    )
    def test_in_a_shuffle(self, monkeypatch, orders):
        """The cheat leaves the cards as they were, so as to know where each lies."""
        sitting = seated(cards="12+2", hand="3")
        sitting.write("end")
        with monkeypatch.context() as patch:
            honest = Shuffling.done_with
            patch.setattr(Shuffling, "done_with", lambda it, hidden: honest(it, bytes(32)))
            sitting.write(f"{orders}\nend")
        ((seat, message),) = audited(sitting)
        assert (seat, "did not shuffle Deck" in message) == ("second", True)

    def test_a_committed_card_cannot_be_changed_or_held_back(self):
        sitting = seated(cards="6", hand="3")
        mails(sitting, ("first", "commit {}\nend"), ("second", "commit {}\nreveal committed\nend"))

        def another(body):
            body["hidden"]["shares"][0]["slot"] = 2

        assert blame(sitting, forged(sitting, edit=another)) == ("failed-audit", "first")
        assert blame(sitting, forged(sitting, hidden=None)) == ("failed-audit", "first")


@pytest.mark.parametrize("name", ["eras", "blocks"])
def test_bots_play_to_a_close_with_the_audit_passed(name):
    sitting = bots.play(bots.start(catalog.resolve(EXAMPLES / f"{name}.toml"), RULESET, 1))
    verdict = sitting.replay().verdict
    assert (verdict.fault, verdict.stage, verdict.audit.status) == (None, "closed", "passed")

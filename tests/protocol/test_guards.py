"""The verifier's checks that no likely cheat reaches. `python -m fuzz.guards` finds any that lacks a test."""

import hashlib
import json
from base64 import b64decode, b64encode

import pytest
from nacl import bindings as sodium

from adjudicator import catalog, limits
from adjudicator.authoring import notices
from adjudicator.errors import BadSignature, Damaged, Malformed, TooLarge
from adjudicator.fair import seals, seeds
from adjudicator.log import keys
from adjudicator.log.canonical import canonical
from adjudicator.log.lines import Attachment, Notice, check_shape, read_as, read_line, signed_line
from adjudicator.log.pool import Pool
from adjudicator.replay import judge as judging
from adjudicator.replay.judge import judge
from adjudicator.selfplay.sitting import Sitting
from tests.support import skirmish
from tests.support.cheating import (
    REFEREE,
    SPARE,
    THREE,
    blame,
    body_of,
    forged,
    hand,
    handed_over,
    judged,
    refereed,
    seated,
)

HASH = "ab" * 32


def fault_in(*lines):
    return judge(Pool([b"\n".join(line.strip() for line in lines)]), lambda name: skirmish.RULESET).fault


def reason(sitting, *lines):
    return judged(sitting, *lines).fault.message


def invitation_with(sitting, change):
    """Entry 0 with its invitation changed, and the attachments that it names."""
    return forged(sitting, edit=lambda body: change(body["invitation"])), *(
        it.line for it in sitting.pool.attachments.values()
    )


class TestLines:
    def test_a_key_has_one_spelling(self):
        with pytest.raises(Malformed, match="OpenSSH Ed25519"):
            keys.key_point(SPARE.key.replace("ssh-ed25519", "ssh-rsa"))

    def test_a_signature_whose_r_has_a_part_of_small_order(self):
        """With a key that has the same part, and an odd h, the equation holds whether or not it is multiplied by 8."""
        a, r, order_two = (5).to_bytes(32, "little"), (7).to_bytes(32, "little"), bytes.fromhex("ec" + "ff" * 30 + "7f")
        key, big_r = (
            sodium.crypto_core_ed25519_add(sodium.crypto_scalarmult_ed25519_base_noclamp(it), order_two)
            for it in (a, r)
        )
        for message in (bytes([attempt]) for attempt in range(64)):
            signed = keys._SIGNED_HEAD + hashlib.sha512(message).digest()
            h = sodium.crypto_core_ed25519_scalar_reduce(hashlib.sha512(big_r + key + signed).digest())
            if h[0] % 2:
                break
        s = sodium.crypto_core_ed25519_scalar_add(r, sodium.crypto_core_ed25519_scalar_mul(h, a))
        blob = b64decode(SPARE.sign(b"")).replace(keys.key_point(SPARE.key), key)[:-64] + big_r + s
        with pytest.raises(BadSignature, match="any honest signer"):
            keys.signer_of(message, b64encode(blob).decode())

    def test_an_attachment_line_past_the_limit_is_not_parsed(self, monkeypatch):
        line = Attachment.of(b"x" * 100, as_text=True).line
        monkeypatch.setattr(limits, "ATTACHMENT_BYTES", 40)
        with pytest.raises(TooLarge, match=f"it has {len(line)} bytes"):
            read_line(line)

    def test_too_many_values(self):
        check_shape([[1, 2], [3]], 5)
        with pytest.raises(TooLarge, match="more than 4 values"):
            check_shape([[1, 2], [3]], 4)

    def test_a_third_field_beside_the_body_and_the_signature(self):
        with pytest.raises(Malformed, match='just a "body" and a "sig"'):
            read_line(canonical(json.loads(seated().sign("end").entry.line) | {"tail": "x"}))

    def test_an_entry_is_not_read_back_as_a_notice(self):
        with pytest.raises(Malformed, match="no notice"):
            read_as(Notice, seated().sign("end").entry.line)

    @pytest.mark.parametrize("change", [{"join": None}, {"prev": HASH}, {"game": HASH}])
    def test_the_form_of_entry_0(self, change):
        with pytest.raises(Malformed, match='entry 0 has "invitation" and "join"'):
            read_line(forged(seated(join=False), **change).strip())

    def test_base64_has_one_spelling(self):
        line = canonical({"sha256": hashlib.sha256(b"\xff").hexdigest(), "base64": "/w=="})
        assert read_line(line).data == b"\xff"
        with pytest.raises(Damaged, match="as base64 spells it"):
            read_line(line.replace(b"/w==", b"/x=="))


class TestFiles:
    @pytest.fixture
    def lines(self):
        return seated().log().splitlines()

    def test_entry_0_after_entry_1(self, lines):
        assert "Entry 0 is not first" in fault_in(*lines[::-1]).message

    def test_no_entry_at_all(self, lines):
        assert "no game in this file" in fault_in(lines[1]).message

    def test_no_entry_0(self, lines):
        assert "first entries are missing" in fault_in(*lines[1:]).message

    def test_a_game_that_never_began_cannot_be_played(self, lines):
        with pytest.raises(Malformed, match="first entries are missing"):
            _ = judge(Pool([lines[2]]), lambda name: skirmish.RULESET).played

    def test_an_entry_of_another_game(self):
        assert "another game" in reason(seated(), seated(seed=1).sign("end").entry.line)

    def test_an_invitation_that_names_other_rules_than_its_scenario(self):
        lines = invitation_with(seated(join=False), lambda it: it["rules"].update(name="other"))
        assert "disagree about the rules" in fault_in(*lines).message


class TestContinuing:
    def continued(self, old, seed="again", **terms):
        new = Sitting(old.history.scenario, old.ruleset, seed)
        new.history, attachments = notices.invite(
            old.history.scenario, old.ruleset, notices.Terms(**terms), HASH, old.replay()
        )
        for attachment in attachments:
            new.pool.admit(attachment)
        return new

    def test_too_many_times(self, monkeypatch):
        (once := self.continued(seated())).join()
        (twice := self.continued(once, "twice")).join()
        monkeypatch.setattr(judging, "_CONTINUATIONS", 1)
        assert once.replay().fault is None
        assert twice.replay().fault is not None

    def test_from_a_log_with_a_fault_after_the_entry_that_is_cited(self):
        old = seated()
        new = self.continued(old)
        log = Attachment.of(old.log() + forged(old, "end", orders=["step p8"]), as_text=True)
        line = forged(new, edit=lambda body: body["invitation"]["continues"].update(log=log.id))
        scenario = new.pool.attachments[new.history.invitation.scenario]
        assert "continues does not verify." in fault_in(line, scenario.line, log.line).message

    def test_in_another_edition(self):
        lines = invitation_with(self.continued(seated()), lambda it: it["rules"].update(edition=2))
        assert "must have the edition" in fault_in(*lines).message

    def test_in_another_revision(self):
        new = self.continued(seated(format=1), format=1)
        line = forged(new, v=2, edit=lambda body: body["invitation"].update(revision=2))
        assert "the revision of" in fault_in(line, *(it.line for it in new.pool.attachments.values())).message


class TestSeeds:
    def test_a_join_reveals_none(self):
        (sitting := seated(join=False)).write()
        assert blame(sitting, forged(sitting, reveal=HASH)) == ("bad-seed", "blue")

    def test_a_commitment_to_the_empty_seed_excuses_nobody_from_revealing(self):
        sitting = seated()
        first = forged(sitting, "say one", commit=seeds.commitment("red", ""))
        second = body_of(first) | {"n": 3, "prev": read_line(first.strip()).id}
        del second["reveal"]
        assert blame(sitting, first) is None
        assert blame(sitting, first, signed_line(second, sitting.signer("red"))) == ("bad-seed", "red")


class TestSeats:
    def newcomer(self, sitting, seat, ruling):
        """An entry that is only as sound as the checks before the seat is given."""
        body = body_of(sitting.log().splitlines()[2]) | {"seat": seat, "notices": [ruling.id]}
        body |= {"n": len(sitting.history.entries), "prev": sitting.history.head}
        body["join"]["key"] = SPARE.key
        return signed_line(body, SPARE)

    def test_a_join_brings_the_key_that_signs_it(self):
        sitting = seated(join=False, seat_keys={"blue": SPARE.key})
        sitting.signers["blue"] = SPARE
        sitting.write()
        line = forged(sitting, edit=lambda body: body["join"].update(key=REFEREE.key))
        assert "the key that it brings" in reason(sitting, line)

    def test_a_seat_that_has_left_is_not_given_anew(self):
        sitting = refereed(THREE)
        sitting.notice("green", "resignation")
        sitting.write("end")
        ruling = sitting.notice("referee", "reseat", target="green", key=SPARE.key)
        assert "only while it is in play" in reason(sitting, self.newcomer(sitting, "green", ruling))

    def test_a_seat_that_resigns_and_is_then_forfeited_leaves_once(self):
        sitting = refereed((*THREE, "gold"))
        sitting.notice("green", "resignation")
        sitting.notice("referee", "forfeit", target="green")
        sitting.write("end")
        assert sitting.replay().played.resigned == ["green"]

    def test_a_forfeit_of_somebody_who_is_no_player(self):
        sitting = refereed(THREE)
        forfeit = sitting.notice("referee", "forfeit", target="gold")
        assert "who is no player" in reason(sitting, forged(sitting, "end", notices=[forfeit.id]))

    def test_when_both_resign_nobody_wins(self):
        sitting = seated()
        for seat in ("red", "blue"):
            sitting.notice(seat, "resignation")
        result = sitting.replay().verdict.result
        assert (result.winner, result.by) == (None, "resignation")

    def test_a_notice_that_was_taken_in_counts_after_its_key_has_gone(self):
        sitting = seated()
        protest = sitting.notice("red", "protest", about=sitting.history.head, text="Not so.")
        sitting.write("say one")
        handed_over(sitting, "red")
        sitting.write("end"), sitting.write("end")
        assert protest.id in [notice.id for notice in sitting.replay().notices]

    def test_what_a_former_referee_signs_is_void_and_no_forgery(self):
        sitting = refereed()
        sitting.write(f"propose referee {SPARE.key}"), sitting.write("agree")
        sitting.notice("referee", "forfeit", target="red")
        verdict = sitting.replay().verdict
        assert (verdict.valid, verdict.result) == (True, None)

    def test_no_correction_is_agreed_while_a_roll_waits(self):
        sitting = seated()
        sitting.write("attack blue guard"), sitting.write("propose set red guard p5")
        pad = sitting.pad("red")
        assert pad.give("attack blue guard") is None
        assert "while a roll waits" in str(pad.give("agree"))

    def test_an_answer_that_neither_agrees_nor_declines_declines(self):
        sitting = seated()
        sitting.write("propose set red guard p5"), sitting.write("say hmm")
        assert (sitting.history.proposal, sitting.history.pen().seat) == (None, "red")


class TestHiddenThings:
    def test_an_opening_with_a_path_of_the_wrong_length(self):
        """Otherwise a note of one part would open as the first part of any number."""
        tree = seals.Tree(bytes(32), "red", {"": "text"})
        assert seals.opens(tree.opening(""), tree.root, "red", 0, 1)
        assert not seals.opens(tree.opening(""), tree.root, "red", 0, 2)

    def test_a_disclosure_of_another_secret(self):
        sitting = seated(cards=True)
        sitting.write("win")
        sitting.notice("blue", "disclosure", secret=HASH)
        assert "not that of its deck key" in sitting.replay().verdict.audit.failures[0].message

    def test_a_note_whose_text_its_secret_does_not_unlock(self):
        def garble(body):
            (seal,) = body["hidden"]["seals"]
            seal["box"] = b64encode(b64decode(seal["box"])[::-1]).decode()

        sitting = seated()
        line = forged(sitting, "seal mines: p1: mine\nwin", edit=garble)
        told = body_of(sitting.notice("red", "disclosure", secret=HASH).line)
        del sitting.pool.notices[next(iter(sitting.pool.notices))]
        told |= {"prev": read_line(line.strip()).id} | sitting.secret("red")
        audit = judged(sitting, line, signed_line(told, sitting.signer("red"))).verdict.audit
        assert 'the text that it sealed as "mines"' in audit.failures[0].message

    def test_a_seat_that_leaves_with_a_false_secret_has_the_cards_dealt_again(self):
        sitting = seated(THREE, cards=True)
        while sitting.pad().ask is None:
            sitting.write()
        sitting.notice("green", "resignation", secret=HASH)
        sitting.write()
        assert any("dealt again" in remark for remark in sitting.history.remarks)

    def test_a_seat_that_leaves_while_a_new_deal_is_owed_is_left_out_of_it(self):
        sitting = refereed((*THREE, "gold"), cards=True)
        while sitting.pad().ask is None:
            sitting.write()
        sitting.notice("referee", "forfeit", target="blue")
        sitting.notice("green", "resignation", **sitting.secret("green"))
        for _ in range(6):
            if sitting.write().history.pen().duty == "decision":
                break
        assert len(hand(sitting, "red")) == 3
        assert sitting.history.hidden_record.departed == {}

    def test_a_seat_that_has_left_is_not_asked_for_its_ambush(self):
        sitting = seated(THREE, cards=True)
        while sitting.pad().ask is None:
            sitting.write()
        sitting.notice("green", "resignation", **sitting.secret("green"))
        sitting.write("attack green guard")
        assert sitting.history.pen().duty == "reveal"
        sitting.write()
        assert len(sitting.history.rolls) == 1

    def test_a_secret_card_is_signed_by_its_place_and_not_its_name(self):
        sitting = seated(cards=True)
        name = next(iter(sitting.pad().hand("cards").values()))
        line = forged(sitting, f"give {name} blue", orders=[f"give {name} blue"])
        assert 'signed as "card N"' in reason(sitting, line)

    def test_a_card_is_not_named_before_its_holder_can_read_it(self, tmp_path):
        """A true guess and a false one must look alike, or a player could learn a card by trying names."""
        (file := tmp_path / "one.toml").write_text('ruleset = "open"\n[decks.Cards]\ncards = ["Ace", "King"]\n')
        sitting = Sitting(catalog.resolve(str(file)), catalog.find_ruleset("open"))
        sitting.join()
        guesses = [
            forged(sitting, "draw", orders=["draw", f"play {name}"], hidden={"salt": HASH, "picks": [slot]})
            for name in ("Ace", "King")
            for slot in (0, 1)
        ]
        assert sum("can yet know" in reason(sitting, guess) for guess in guesses) == 2

    def test_the_entry_whose_dice_end_the_game_seals_no_new_standing_order(self):
        sitting = seated(cards=True)
        sitting.write("end"), sitting.write("standing ambush never\nend")
        sitting.write("attack blue guard\nwin")
        while sitting.history.pen() is not None:
            last = sitting.write().entry
        assert (last.body.seat, last.body.hidden.seals) == ("blue", ())

"""The draft: orders as they are clicked, and the plan past a roll."""

import pytest

from adjudicator.page.table import plan
from adjudicator.page.table.plan import statements_of
from tests.page.client import paired
from tests.page.skirmish import SCENARIO, skirmish


@pytest.fixture
def alice(tmp_path):
    return skirmish(tmp_path)[0]


def battles(alice):
    """One battle for each tank, against different targets."""
    tanks = [option["piece"] for option in alice.draft()["options"] if not option["order"]]
    offered = [[it for it in alice.ask("options", piece=tank)["options"] if "battle" in it["order"]] for tank in tanks]
    return [next(it for it in options if it["at"] == at) for options, at in zip(offered, ("e6", "h6"), strict=True)]


def where(view, piece):
    return next(at for name, at, *_ in view["reel"]["frames"][0]["set"] if name == piece)


def chances(alice, path):
    while not (found := alice.ask("chances", step=path))["done"]:
        pass
    return found


def account(alice):
    return alice.ask("check", text=alice.draft()["text"], careful=True)


def test_blocks_are_single_statements():
    text = "a\n\nIF x\n  if y\n b\n endif\nelse if z\nend if # done\n"
    text += "seal plot:\nif not an order\nend seal\nseal p: q\nc\r\n"
    assert [it.count("\n") + 1 for it in statements_of(text)] == [1, 6, 3, 1, 1]


def test_an_if_as_typed_is_read_as_arms_and_written_back():
    typed = "IF x then\nif y\nb\nelse\nc\nendif\nElse if z:\nd\nend if"
    inner = "if y\n  b\nelse\n  c\nendif"
    assert plan.arms_of(typed) == [plan.Arm("x", (inner,)), plan.Arm("z", ("d",)), plan.Arm(None)]
    (changed,) = plan.spliced([typed], (0, 0, 0, 1, 1), ["e"])
    assert changed == "if x\n  if y\n    b\n  else\n    c\n    e\n  end if\nelse if z\n  d\nend if"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("if x\nend if", []),
        ("if x\n  a\nelse if y\nend if", ["if x\n  a\nend if"]),
        ("if x\nelse\n  a\nend if", ["if x\nelse\n  a\nend if"]),
        ("if x\nelse if y\n  a\nend if", ["if x\nelse if y\n  a\nend if"]),
    ],
)
def test_an_empty_branch_is_dropped_only_where_it_makes_no_difference(text, kept):
    assert plan.pruned([text]) == kept


def test_a_refused_click_changes_nothing_and_a_refused_typed_line_is_marked(alice):
    before, first = alice.draft(), battles(alice)[0]
    illegal = f"move {first['piece']} to A1"
    assert "rule" in alice.refused("games/g/draft", head=alice.get("games/g")["head"], add=illegal)
    assert "move " + first["piece"] not in alice.draft(add=illegal, explain=True)["reason"]["text"]
    assert alice.draft() == before
    lines = alice.draft(text=before["text"] + f"charge!\n{first['order']}\n")["lines"]
    assert [bool(line["refusal"]) for line in lines] == [False, False, True, False]


def test_orders_past_a_roll_are_tried_and_imagined_dice_are_never_signed(alice):
    first, second = battles(alice)
    assert not alice.draft()["planning"] and alice.draft(add=first["order"])["planning"]
    alice.draft(add=second["order"] + "\nadvance")
    view = alice.draft(add="end")
    assert [(line["text"], line["planned"]) for line in view["lines"][2:]] == [
        (first["order"], False),
        ("try " + second["order"], True),
        ("advance", True),
        ("end", True),
    ]
    alice.sign(view["text"])
    verdict = alice.home.game("g").judgement.verdict
    assert (verdict.rolls, verdict.owes) == ([], "a reveal for the dice")


def test_every_branch_can_be_reopened_and_end_ends_them_all(alice):
    first, second = battles(alice)
    target = first["target"]
    alice.draft(add=first["order"])
    retreats = next(it for it in chances(alice, [2])["outcomes"] if it["text"].endswith("retreats"))
    view = alice.draft(condition=retreats["condition"], after=[2])
    assert where(view, target) != "e6" and view["sentence"].endswith("Does it take the ground?")
    alice.draft(add=f"advance {first['piece']}")
    view = alice.draft(add="end")
    assert view["text"].endswith(f"if {target} has retreated\n  advance {first['piece']}\nend if\nend\n")

    (fork,) = (step for step in view["tree"] if "arms" in step)
    assert [arm["condition"] for arm in fork["arms"]] == [retreats["condition"], None]
    view = alice.draft(text=view["text"], at=[3, 1, 0])
    assert where(view, target) == "e6" and view["asking"]
    alice.draft(add=second["order"])
    view = alice.draft(add="end")
    assert view["text"].endswith(f"else\n  try {second['order']}\nend if\nend\n") and view["at"] is None
    assert chances(alice, [2])["arms"] == [[91, 216], [125, 216]]  # a flag or more on three dice, or none


def test_the_imagined_board_never_changes_the_score(tmp_path):
    alice, _ = skirmish(tmp_path, SCENARIO.replace(b'infantry = "e6', b'artillery = "e6'))
    first, _ = battles(alice)
    alice.draft(add=first["order"])
    view = alice.draft(condition=f"{first['target']} is gone", after=[2])
    assert where(view, first["target"]) is None
    assert [view["reel"]["pool"][it]["value"] for it in view["reel"]["frames"][0]["tracks"]] == [0, 0]


def test_the_account_names_who_stands_idle_on_which_branch_and_how_to_get_there(alice):
    first, second = battles(alice)
    alice.draft(add=first["order"])
    alice.draft(condition=f"{first['target']} has retreated", after=[2])
    alice.draft(add=second["order"])
    alice.draft(add="end")
    (warning,) = account(alice)["warnings"]
    assert (
        warning["text"] == "Unless the infantry on E6 has retreated, the armor on H5 could still act, but stands idle."
    )
    assert warning["mend"] == {"label": "Plan for that", "piece": second["piece"], "at": [3, 1, 0]}


def test_a_plan_that_does_not_end_is_warned_of_and_a_branch_left_empty_is_not_signed(alice):
    first, _ = battles(alice)
    alice.draft(add=first["order"])
    alice.draft(condition=f"{first['target']} has retreated", after=[2])
    found = account(alice)
    assert "if " not in found["text"]
    assert [it["mend"] for it in found["warnings"]] == [{"label": "End the turn", "add": "end"}]


def test_a_proposal_is_not_said_to_leave_the_move_with_its_author(alice):
    found = alice.ask("check", text="propose result draw", careful=True)
    assert found["then"] == "The game then waits until Bob has answered the proposal." and found["cautions"] == []


def test_a_plan_that_a_question_stopped_can_be_taken_up_after_the_answer(tmp_path):
    alice, bob = paired(tmp_path, "sicily/historical", pack="printed", seat="allies")
    while not alice.draft(text="")["asking"]:
        bob.receive(alice.sign(""))
        alice.receive(bob.sign(""))
    values = "state 3/504/82 strength 2 reduced 1\nstate MG E strength 2\n"
    bob.receive(alice.sign(f"{values}attack 4021 with 3/504/82\ntry bomb\nend"))
    alice.receive(bob.sign("result A1"))
    asked = alice.draft()
    assert asked["sentence"].startswith("Retreat 3/504/82") and not asked["resumes"]
    assert alice.draft(add="hold")["resumes"] == "try bomb\nend"
    assert not alice.draft(add="interdict")["resumes"], "new orders replace it"


def test_a_standing_order_replaces_the_last_of_its_kind(alice):
    alice.draft(add="standing advance: never")
    alice.draft(add="standing retreat: away")
    assert alice.draft(add="standing advance: ask")["text"].endswith(
        "all\nstanding retreat: away\nstanding advance: ask\n"
    )


def test_the_released_way_to_show_an_outcome_and_plan_for_it(alice):
    first, second = battles(alice)
    alice.draft(add=first["order"])
    found = alice.ask("outcomes")
    assert sum(outcome["times"] for outcome in found["last"]) == found["trials"]
    retreat = next(it for it in found["last"] if it["condition"] == f"{first['target']} has retreated")
    view = alice.draft(text=alice.draft()["text"], luck=retreat["luck"])
    assert where(view, first["target"]) != first["at"]
    alice.draft(add="advance", condition=retreat["condition"])
    view = alice.draft(add="ask", condition=retreat["condition"])
    assert view["lines"][-1]["text"] == f"if {retreat['condition']}\n  advance\n  ask\nend if"
    assert second["piece"] not in view["text"]


def test_a_standing_order_that_asks_shows_as_an_extra_mail(alice):
    alice.draft(add=battles(alice)[0]["order"])
    alice.draft(add="standing advance: never")
    assert alice.ask("outcomes")["stops"] == []
    alice.draft(drop=3)
    alice.draft(add="standing advance: ask")
    found = alice.ask("outcomes")
    assert 0 < sum(stop["times"] for stop in found["stops"]) < found["trials"]
    alice.draft(add="end")
    assert "costs more mail" in alice.ask("check", text=alice.draft()["text"])["cautions"][0]
    assert account(alice)["warnings"][0]["mend"]["label"] == "Let a standing order decide"


def test_a_page_that_has_the_last_view_is_sent_only_the_pieces_that_changed(alice):
    first = alice.draft(known=0)
    tank = next(option["piece"] for option in first["options"] if not option["order"])
    step = next(it for it in alice.ask("options", piece=tank)["options"] if it["order"].startswith("move"))
    second = alice.draft(add=step["order"], known=first["revision"])
    (piece,) = second["reel"]["frames"][0]["set"]
    assert (second["reel"]["sequel"], *piece[:2]) == (True, tank, step["at"])
    whole = alice.draft(known=first["revision"])["reel"]
    assert "sequel" not in whole
    assert whole["pool"] == first["reel"]["pool"] + second["reel"]["pool"]
    assert whole["frames"][0]["set"] == [piece if it[0] == tank else it for it in first["reel"]["frames"][0]["set"]]

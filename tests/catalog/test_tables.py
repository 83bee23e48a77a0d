"""A player's own list, read as an informal sheet."""

import pytest

from adjudicator.errors import Malformed
from adjudicator.files.folders import folder
from adjudicator.rulekit.sheets import OWN, is_date, read_table
from adjudicator.rulekit.unpublished import Column, Sheet

COLUMNS = (
    Column("name", "text", "", aliases=("unit", "id")),
    Column("steps", "number", "", least=1, most=9),
    Column("at", "text", "", aliases=("setup",)),
)


def read(tmp_path, text):
    (tmp_path / "pieces.csv").write_text(text)
    return read_table(Sheet("pieces.csv", "", COLUMNS, informal=True), folder(tmp_path))


def test_text_stays_as_written_and_the_authors_columns_are_gathered(tmp_path):
    assert read(tmp_path, "Unit;ID;Steps;Set up\n'A' Coy;7;2.0;north\nMarine 12;;;\n") == [
        {"name": "'A' Coy", "steps": 2, "at": None, OWN: "id 7, set up north"},
        {"name": "Marine 12", "steps": None, "at": None, OWN: None},
    ]


def test_a_columns_own_heading_outranks_an_alias(tmp_path):
    assert read(tmp_path, "unit,name\n1,Guards\n") == [{"name": "Guards", "steps": None, "at": None, OWN: "unit 1"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps,at\n1,0101\n", "row 1, column name: this heading is missing"),
        ("name,stpes\nGuards,1\n", "row 1, column stpes: .* did you mean steps"),
        ("name,steps\nGuards,1\nFoot,10\n", "row 3, column steps: .* from 1 to 9"),
    ],
)
def test_a_problem_is_named_by_row_and_column(tmp_path, text, message):
    with pytest.raises(Malformed, match=f"pieces.csv, {message}"):
        read(tmp_path, text)


def test_only_a_sure_date_is_taken_for_one():
    assert all(map(is_date, ("2-Jan", "4/3/2008", "03:01")))
    assert not any(map(is_date, ("Marine 12", "4-3-8", "3:1")))

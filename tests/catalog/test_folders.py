import pytest

from adjudicator import catalog, limits
from adjudicator.errors import Malformed, TooLarge
from adjudicator.sheets.formats import read_rows
from adjudicator.sheets.toml import read_toml

CSV = 'hex,name\n0101,"Sète, port"\n0102,\n'
ROWS = [{"hex": "0101", "name": "Sète, port"}, {"hex": "0102", "name": ""}]


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace("è", "e\u0300").encode(),
        f"```csv\n{CSV}```\n".encode(),
        CSV.replace("\n", "\r\n").encode(),
        CSV.replace("\n", "\r").encode(),
        "Hex;NAME\n0101;Sète, port\n0102".encode(),
        "hex\tname\t\t\n0101\tSète, port\t\t\n0102\t\t\t\n".encode(),
        "sep=|\nhex|name\n0101|Sète, port\n0102|".encode(),
        ("Ports of the south,\n,\n" + CSV + ",\n\n").encode(),
        ("# a comment\n" + CSV + "hex,name\n").encode(),
        ' hex , name \n 0101\u00a0, "Sète, port"\n0102 ,'.encode(),
    ],
)
def test_csv_as_it_is_saved(data):
    assert [line.cells for line in read_rows(data, "a.csv").lines] == ROWS


def test_rows_know_their_lines():
    rows = read_rows(b'sep=;\nMap;by Alice\n\nhex;name\n1;"two\nlines"\n\n2;b\n', "a.csv", expect={"hex"})
    assert (rows.header, rows.header_line, [line.number for line in rows.lines]) == (("hex", "name"), 4, [5, 8])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a,b\n1,2\n1,2,3\n", 'a.csv, line 3: "3" is under no heading'),
        (b"a,A\n1,2\n", 'line 1: two columns are called "a"'),
        (b'a,b\n1,"2\n3,4\n', 'line 2: a " is never closed'),
        (b"PK\x03\x04", "save it as CSV"),
        (b"\x00\x81\x00\x00\x00\x00\x9d", "not plain text"),
    ],
)
def test_csv_mistakes(data, message):
    with pytest.raises(Malformed, match=message):
        read_rows(data, "a.csv")


@pytest.mark.parametrize(
    "data",
    [
        'title = "Né"\r\n[[unit]]\r\nid = "A"\r\n'.encode("utf-16"),
        "TITLE = \u201cNé\u201d\n[[Unit]]\nID\u00a0= \u2018A\u2019".encode("utf-8-sig"),
        'title = \u201eNé\u201c\n[[unit]]\nid = "A\u201d'.encode("cp1252"),
    ],
)
def test_toml_as_it_is_saved(data):
    assert read_toml(data, "a.toml") == {"title": "Né", "unit": [{"id": "A"}]}


def test_curly_quotes_within_text_and_names_as_keys_are_kept():
    data = 'a = "the \u201cOld\u201d Guard"\nb = \u201cNey\u2019s\u201d\n[Decks.Big]'.encode()
    assert read_toml(data, "a.toml") == {"a": "the \u201cOld\u201d Guard", "b": "Ney\u2019s", "decks": {"Big": {}}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a = 1\nb = red\n", r"a.toml, line 2: cannot read `b = red`.*Put text in quotes"),
        (b'a = "C:\\Users"', "line 1.*with / between"),
        (b"a = 1\nA = 2", '"a" twice'),
        (b"{\\rtf1", "rich text"),
    ],
)
def test_toml_mistakes(data, message):
    with pytest.raises(Malformed, match=message):
        read_toml(data, "a.toml")


def test_toml_nested_without_end():
    with pytest.raises((TooLarge, Malformed)):
        read_toml(b"a = " + b"[" * 5000, "a.toml")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game" / "data").mkdir(parents=True)
    (tmp_path / "game" / "data" / "Units.csv").write_text("a\n1")
    (tmp_path / "outside.txt").write_text("private")
    return catalog.folder(tmp_path / "game")


def test_names_from_windows_work_anywhere(folder):
    assert folder.csv("DATA\\units.csv") == [{"a": "1"}]


def test_nothing_outside_is_read(folder, tmp_path):
    for name in ("../outside.txt", "data/../../outside.txt", "..\\outside.txt", str(tmp_path / "outside.txt"), "a\0"):
        assert not folder.has(name)
        with pytest.raises(Malformed):
            folder.read(name)


def test_a_link_does_not_lead_outside(folder, tmp_path):
    try:
        (folder.path / "link.txt").symlink_to(tmp_path / "outside.txt")
    except OSError:
        pytest.skip("this account cannot make links")
    with pytest.raises(Malformed, match="not a file within"):
        folder.read("link.txt")


def test_a_missing_file_gets_a_near_miss(folder):
    with pytest.raises(Malformed, match=r"did you mean Units\.csv"):
        catalog.folder(folder.path / "data").read("unit.csv")


def test_size_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(limits, "SCENARIO_BYTES", 2)
    with pytest.raises(TooLarge):
        folder.read("data/Units.csv")

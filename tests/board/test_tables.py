import pytest

from adjudicator.board import Bands, Odds
from adjudicator.errors import Malformed

ODDS = Odds(["1-2", "1:1", "1.5:1", "2-1"])


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [(2, 5, None), (3, 6, 0), (5, 6, 0), (6, 6, 1), (9, 6, 2), (11, 6, 2), (99, 6, 3), (1, 0, 3), (0, 0, None)],
)
def test_odds_round_for_the_defender(attack, defence, column):
    assert ODDS.column(attack, defence) == column


def test_shifts_stop_at_the_edges():
    assert [ODDS.shift(1, by) for by in (-3, 1, 9)] == [0, 2, 3]


@pytest.mark.parametrize("labels", [[], ["2-1", "1-1"], ["1-0"], ["even"]])
def test_bad_odds_are_refused(labels):
    with pytest.raises(Malformed):
        Odds(labels)


def test_bands():
    table = Bands([("12+", "d"), ("<=-4", "a"), ("-3..-1", "b"), ("2-4", "c")])
    assert [table.get(n) for n in (-9, -4, -3, 0, 2, 4, 5, 40)] == ["a", "a", "b", None, "c", "c", None, "d"]
    assert [Bands([("2", "a"), ("3-5", "b")]).clamped(n) for n in (0, 3, 9)] == ["a", "b", "b"]


@pytest.mark.parametrize("bands", [[], ["2-4", "4"], ["5+", "9"], ["2-", "<=1"], ["4-2"], ["x"]])
def test_bad_bands_are_refused(bands):
    with pytest.raises(Malformed):
        Bands((band, 0) for band in bands)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.board import (
    Grid,
    Layout,
    Search,
    ccrr,
    chain,
    cheapest,
    dotted,
    flood,
    geomorphic,
    reach,
    read_map,
    sight,
    spread,
    staggered,
    write_map,
)
from adjudicator.errors import Malformed

GRIDS = [
    Layout(shifted, ccrr, pointy, columns, rows).grid(range(9), range(8))
    for shifted in ("odd", "even")
    for pointy in (False, True)
    for columns in (False, True)
    for rows in (False, True)
] + [geomorphic(9, 7), staggered()]
quick = settings(max_examples=120, deadline=None)


@st.composite
def pairs(draw):
    grid = draw(st.sampled_from(GRIDS))
    return grid, draw(st.sampled_from(grid.names)), draw(st.sampled_from(grid.names))


def test_neighbours_on_printed_maps():
    sicily = Layout("even").grid(range(30, 40), range(10, 20))
    assert set(sicily.neighbours("3714")) == {"3713", "3715", "3613", "3614", "3813", "3814"}
    assert set(geomorphic().neighbours("K5")) == {"K4", "K6", "J4", "J5", "L4", "L5"}
    assert set(staggered().neighbours("G5")) == {"F5", "H5", "f6", "g6", "f4", "g4"}


def test_board_sizes():
    assert len(geomorphic()) == 346
    assert "B0" in geomorphic() and "GG10" in geomorphic() and "A0" not in geomorphic()
    assert len(staggered()) == 113


def test_directions_follow_the_page_when_rows_number_upward():
    grid = Layout("even", dotted, rows_reversed=True).grid(range(1, 48), range(28))
    assert grid.step("23.18", 0) == "23.19"
    assert [grid.step("23.18", 2, n) for n in range(1, 6)] == ["24.17", "25.17", "26.16", "27.16", "28.15"]
    assert grid.compass[grid.direction("23.18", "24.17")] == "SE"
    assert grid.step("23.27", 0) is None and grid.direction("23.18", "23.20") is None


def test_overlapping_hexes_are_refused():
    for other in ((0, 0), (0, 1)):
        with pytest.raises(Malformed, match="overlap"):
            Grid({"a": (0, 0), "b": other})


@quick
@given(pairs(), st.integers(0, 14))
def test_distance_rings_and_chains_agree_with_walking(case, radius):
    grid, a, b = case
    walked = spread(grid, a, lambda *_: True)
    assert grid.distance(a, b) == grid.distance(b, a) == walked[b]
    assert sorted(grid.ring(a, radius)) == sorted(name for name in grid if walked[name] == radius)
    assert sorted(grid.within(a, radius)) == sorted(spread(grid, a, lambda *_: True, radius))
    line = chain(grid, [a, b])
    assert len(line) == walked[b] + 1 and all(map(grid.adjacent, line, line[1:]))


def test_a_line_along_a_side():
    line = sight(geomorphic(), "I5", "K5")
    assert (line.through, line.along, line.crossed) == ((), (("J4", "J5"),), ())
    assert [set(corner) for corner in line.corners] == [{"I5", "J4", "J5"}, {"J4", "J5", "K5"}]
    assert sight(staggered(), "A1", "A3").along == ((None, "a2"),)


def test_a_line_first_touches_a_lone_corner_at_range_five():
    grid = staggered()
    lines = [(grid.distance("A1", name), sight(grid, "A1", name)) for name in grid]
    assert min(distance for distance, line in lines if line.corners and not line.along) == 5


@quick
@given(pairs())
def test_sight_is_mutual(case):
    grid, a, b = case
    out, back = sight(grid, a, b), sight(grid, b, a)
    assert out.through == back.through[::-1]
    assert (out.left, out.right) == (back.right[::-1], back.left[::-1])
    assert out.crossed == tuple(side[::-1] for side in back.crossed[::-1])
    assert out.along == tuple(side[::-1] for side in back.along[::-1])
    assert out.corners == back.corners[::-1]


@quick
@given(pairs())
def test_sight_meets_the_hexes_whose_centres_are_nearest_to_the_line(case):
    grid, a, b = case
    (ax, ay), (bx, by) = grid.places[a], grid.places[b]
    wide, tall = (1, 3) if grid.pointy else (3, 1)
    line, inside, steps = sight(grid, a, b), {}, 307
    for step in range(steps + 1):
        x, y = ax * steps + (bx - ax) * step, ay * steps + (by - ay) * step
        near = [
            (wide * (cx * steps - x) ** 2 + tall * (cy * steps - y) ** 2, (cx, cy))
            for cx in range(x // steps - 1, x // steps + 3)
            for cy in range(y // steps - 1, y // steps + 3)
            if (cx + cy - ax - ay) % 2 == 0
        ]
        first, second = sorted(near)[:2]
        if first[0] < second[0] and grid.at(*first[1]) not in (a, b):
            inside[first[1]] = grid.at(*first[1])
    assert tuple(inside.values()) == line.through


@quick
@given(pairs(), st.integers(1, 10**6), st.integers(0, 30))
def test_searches_agree_with_plain_relaxation(case, salt, budget):
    grid, a, b = case
    number = {name: index + 1 for index, name in enumerate(grid)}

    def cost(here, there):
        return (1, 2, 2, 3, 5, None, 1)[(number[here] * 31 + number[there] * salt) % 1009 % 7]

    def stops(name):
        return number[name] * salt % 11 == 3

    known, changed = {a: 0}, True
    while changed:
        changed = False
        for here in [name for name in known if name == a or not stops(name)]:
            for there in grid.neighbours(here):
                if (step := cost(here, there)) and known[here] + step < known.get(there, budget + 1):
                    known[there], changed = known[here] + step, True
    found = reach(grid, a, cost, budget, stops=stops)
    assert found.costs == known
    best = cheapest(grid, a, b, cost, budget, stops=stops, least=1)
    assert (best and best[0]) == known.get(b)
    for path in (best[1], found.path(b)) if best else ():
        assert sum(map(cost, (a, *path), path)) == known[b]


def test_a_search_ends_at_the_nearest_goal():
    found = reach(GRIDS[0], ["0000", "0800"], lambda *_: 1, until=lambda name: name in ("0803", "0005"))
    assert list(found.costs)[-1] == "0803" and found.path("0803") == ("0801", "0802", "0803")


def test_text_maps():
    legend, lines = {".": "clear", "w": "woods"}, [".w", " ."]
    terrain = read_map(lines, legend, ccrr, 3, 1)
    assert terrain == {"0301": "clear", "0302": "woods", "0402": "clear"}
    assert write_map(terrain, legend, ccrr, range(3, 5), range(1, 3)) == lines
    with pytest.raises(Malformed, match='"x" at 0001'):
        read_map([".x"], legend, ccrr)
    with pytest.raises(Malformed, match="9999 is not a hex"):
        chain(GRIDS[0], ["0000", "9999"])


@quick
@given(pairs(), st.randoms(use_true_random=True), st.integers(0, 12))
def test_a_search_asked_piecemeal_agrees_with_one_made_at_once(case, random, budget):
    grid, a, b = case
    table = {at: {it: random.randint(0, 4) for it in grid.neighbours(at) if random.random() < 0.7} for at in grid}
    whole = reach(grid, a, lambda here, there: table[here].get(there))
    search = Search(a, table.__getitem__)
    assert search.cost(b) == whole.costs.get(b)
    near = search.within(budget)
    assert list(near.costs.items()) == [(at, cost) for at, cost in whole.costs.items() if cost <= budget]
    assert all(near.path(at) == whole.path(at) for at in near.costs)
    assert {at: search.cost(at) for at in grid} == {at: whole.costs.get(at) for at in grid}


@quick
@given(pairs(), st.randoms(use_true_random=True), st.none() | st.integers(0, 6))
def test_a_flood_covers_what_a_spread_does(case, random, limit):
    grid, a, b = case
    shut = {at for at in grid if random.random() < 0.4}
    assert flood([a, b], grid.neighbours, shut, limit) == set(spread(grid, [a, b], lambda _, to: to not in shut, limit))

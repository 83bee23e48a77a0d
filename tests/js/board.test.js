import assert from "node:assert/strict";
import { test } from "node:test";
import { around, cellOf } from "../../adjudicator/views/assets/aids.js";
import { timesOf } from "../../adjudicator/views/assets/animation.js";
import { Film } from "../../adjudicator/views/assets/film.js";
import { between } from "../../adjudicator/views/assets/gestures.js";
import { Hexes } from "../../adjudicator/views/assets/hexes.js";
import { stacksOf, standing } from "../../adjudicator/views/assets/stacks.js";
import { bounds } from "../../adjudicator/views/assets/viewport.js";

// Three columns of flat-topped hexes, the middle one half a hex lower.
const cells = ["a", "b", "c"].flatMap((column, x) =>
  [0, 1, 2].map((y) => [column + y, 75 * x, 88 * y + 44 * (x % 2), 0]),
);
const chart = { cells, terrains: ["clear"], outline: [] };

test("turning the map makes left of right", () => {
  const right = (hexes) => hexes.beside(hexes.cells.get("b1"), { x: 1, y: 0 }, -1).name;
  assert.equal(right(new Hexes(chart, false)), "c1");
  assert.equal(right(new Hexes(chart, true)), "a2");
});

test("a cursor that leans each way in turn keeps to its row, and stops at the edge", () => {
  const hexes = new Hexes(chart, false);
  const middle = hexes.beside(hexes.cells.get("a1"), { x: 1, y: 0 }, 1);
  const end = hexes.beside(middle, { x: 1, y: 0 }, -1);
  assert.deepEqual([middle.name, end.name, hexes.beside(end, { x: 1, y: 0 }, 1)], ["b1", "c1", null]);
});

test("a quick drag passes through every hex on its way", () => {
  const hexes = new Hexes(chart, false);
  const passed = between(hexes.cells.get("a0"), hexes.cells.get("a2"), 12).map((point) => hexes.nearest(point).name);
  assert.deepEqual([...new Set(passed)], ["a0", "a1", "a2"]);
});

test("points fit a window by its tighter side", () => {
  const area = bounds(
    [
      { x: 0, y: 0 },
      { x: 300, y: 100 },
    ],
    50,
    { width: 800, height: 800 },
  );
  assert.deepEqual(area, { x: 150, y: 50, width: 300, height: 100, scale: 2 });
});

test("selected pieces come to the top of their stack, and one that is ready is not shown as spent", () => {
  const pieces = ["p", "q", "r"].map((id) => ({ id, at: "a0", spent: true }));
  const emphasis = { selected: ["r"], ready: ["q", "r"] };
  assert.deepEqual(
    stacksOf(pieces, emphasis)
      .get("a0")
      .map(({ id }) => id),
    ["r", "q", "p"],
  );
  assert.deepEqual(
    pieces.map((piece) => standing(piece, emphasis)),
    ["acted", "ready", "selected"],
  );
});

test("within a frame a piece moves and is lost only at its own event", () => {
  const events = [
    { piece: "p", path: ["a0", "a1"] },
    { dice: [6] },
    { piece: "q" },
    { piece: "p", path: ["a1", "a2"] },
  ];
  const frames = [
    {
      set: [
        ["p", "a0", 0, 1],
        ["q", "a2", 0, 1],
      ],
    },
    {
      events,
      set: [
        ["p", "a2", 0, 1],
        ["q", null, 0, 1],
      ],
    },
  ];
  const film = new Film({ sides: [], pool: [["red", [], "", ""], ""], frames });
  const places = (count) => [...film.during(1, count).pieces.values()].map(({ at }) => at);
  assert.deepEqual([1, 2, 3, 4].map(places), [
    ["a1", "a2"],
    ["a1", "a2"],
    ["a1", null],
    ["a2", null],
  ]);
});

test("a cell is lit only where the chart has the result that was read", () => {
  const aid = {
    title: "T",
    columns: ["d6", "1-1", "2-1"],
    rows: [
      ["1-3", "AE", "-"],
      ["4-6", "-", "DE"],
    ],
    upto: [3, 6],
  };
  const lit = (column, roll, result, table = "T") => cellOf(aid, { table, column, roll, result });
  assert.deepEqual(lit("1-1", -2, "AE"), { row: 0, column: 1 });
  assert.deepEqual(lit("2-1", 9, "DE"), { row: 1, column: 2 });
  assert.deepEqual([lit("2-1", 3, "DE"), lit("3-1", 4, "DE"), lit("2-1", 4, "DE", "U")], [null, null, null]);
});

test("an excerpt keeps its size at the edge of a table", () => {
  assert.deepEqual(
    [around(0, 3, 0, 9), around(5, 3, 0, 9), around(9, 3, 0, 9), around(1, 5, 1, 2)],
    [
      [0, 1, 2],
      [4, 5, 6],
      [7, 8, 9],
      [1, 2],
    ],
  );
});

test("a long turn hurries through its moves, and leaves time to read of its fighting", () => {
  const move = { type: "move", path: ["A1", "A2"], text: "The Axis infantry moves from A1 to A2" };
  const loss = { type: "loss", text: "The Axis infantry on A2 loses 2 figures in battle, and has 2 left" };
  const [short, long] = [3, 60].map((moves) => timesOf([loss, ...Array(moves).fill(move)]));
  const wordsAMinute = (event, time) => (60_000 * event.text.split(" ").length) / time;
  assert.ok(wordsAMinute(loss, short[0]) < 200 && wordsAMinute(move, short[1]) < 200);
  assert.equal(long[0], short[0]);
  assert.ok(long[1] < short[1] / 3);
});

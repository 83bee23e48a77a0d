// The boards of one map: each from its picture, or else as a plain drawing of its grids, zones and regions.

import { h, s } from "../draw.js";
import { cssColour } from "./counters.js";

/** @import { BoardData, Lattice, MapData, Place, Zone } from "./payloads.js" */
/** @import { Pictures } from "./pictures.js" */

const MOST_CELLS_NAMED = 12_000;
const MOST_GRIDS_DRAWN = 20;
const MOST_CELLS_DRAWN = 60_000;

/** @param {MapData} map @param {Pictures} pictures @param {number} size that of a counter, which sets the size of lettering */
export function boardsOf(map, pictures, size) {
  return (map.boards ?? []).map((board) => {
    const node = h("div", { class: "module-board" });
    const { x = 0, y = 0, width, height, picture = "" } = board;
    Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    node.style.background = cssColour(board.colour);
    const plain = () => node.append(plainBoard(board, map.places, size));
    if (pictures.has(picture))
      node.append(...pictures.images([picture], node, plain), ...drawnGrids(board, map.places));
    else plain();
    node.classList.toggle("reversed", Boolean(board.reversed));
    return node;
  });
}

/** The grids that the picture lacks, and that VASSAL draws over it. @param {BoardData} board @param {Place[]} places */
function drawnGrids(board, places) {
  const { x: left = 0, y: top = 0, width, height, zones = [] } = board;
  const drawn = zones.filter((it) => it.lattice?.ink).slice(-MOST_GRIDS_DRAWN);
  return zones.flatMap((zone, index) => {
    const { lattice } = zone;
    if (!lattice?.ink || !drawn.includes(zone)) return [];
    const [from, upper, to, lower] = boundsOf(cornersOf(zone, board));
    const inside = (/** @type {Place} */ [, x, y, kind]) =>
      kind === "cell" && x - left >= from && x - left < to && y - top >= upper && y - top < lower;
    const cells = lattice.numbering?.ink && !board.reversed ? places.filter(inside).slice(0, MOST_CELLS_NAMED) : [];
    const [cell, fill] = [lattice.dy / 1e6, cssColour(lattice.numbering?.ink)];
    const numbers = cells.map(([name, x, y]) =>
      s("text", { x: x - left, y: y - top - 0.3 * cell }, name.split(" (")[0]),
    );
    const drawing = s(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, class: "drawn-grid", "aria-hidden": "true" },
      s("path", { d: gridLines(lattice, [from, upper, to, lower]), stroke: cssColour(lattice.ink), fill: "none" }),
      s("g", { fill, "font-size": 0.15 * cell }, numbers),
    );
    const above = zones.slice(0, index).filter((it) => !it.lattice?.ink);
    const shapes = [zone, ...above].map((it) => `M${cornersOf(it, board).join(" ")}Z`);
    drawing.style.clipPath = `path(evenodd, "${shapes.slice(0, zone.outline ? 1 : undefined).join("")}")`;
    return drawing;
  });
}

/** @param {Zone} zone @param {BoardData} board */
const cornersOf = ({ outline }, { width, height }) => outline ?? [0, 0, width, 0, width, height, 0, height];

/** Left, top, right and bottom. @param {number[]} corners */
function boundsOf(corners) {
  const [across, down] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  return [Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down)];
}

/** @param {BoardData} board @param {Place[]} places @param {number} size */
function plainBoard(board, places, size) {
  const { x: left = 0, y: top = 0, width, height, zones = [] } = board;
  const here = places.filter(
    ([, x, y, kind]) => kind !== "map" && x >= left && y >= top && x < left + width && y < top + height,
  );
  const cells = here.filter((place) => place[3] === "cell");
  const spacing = Math.sqrt((width * height) / Math.max(cells.length, 1));
  const turned = board.reversed ? `rotate(180 ${width / 2} ${height / 2})` : null;
  const outlines = zones.toReversed().map((zone) => outlined(zone, board));
  /** @param {Place} place */
  const named = ([name, x, y, kind]) => {
    const cell = Math.min(spacing, 2 * size);
    const [drop, lettering] = kind === "cell" ? [-0.33 * cell, 0.18 * cell] : [0.85 * size, 0.3 * size];
    const [cx, cy] = [x - left, y - top];
    const words = s("text", { x: cx, y: cy + (kind === "area" ? 0 : drop), "font-size": lettering, class: kind }, name);
    return kind === "region" ? [s("circle", { cx, cy, r: 0.55 * size }), words] : words;
  };
  const shown = here.filter((place) => place[3] !== "cell" || cells.length <= MOST_CELLS_NAMED);
  const drawing = { viewBox: `0 0 ${width} ${height}`, class: "plain-board", "aria-hidden": "true" };
  return s("svg", drawing, s("g", { transform: turned }, outlines), shown.map(named));
}

/** A zone, with its grid cut to its outline. @param {Zone} zone @param {BoardData} board */
function outlined(zone, board) {
  const { outline, lattice } = zone;
  const corners = cornersOf(zone, board);
  const grid = lattice && s("path", { d: gridLines(lattice, boundsOf(corners)), class: "grid" });
  if (grid) grid.style.clipPath = `path("M${corners.join(" ")}Z") view-box`;
  return [outline && s("polygon", { points: outline.join(" ") }), grid];
}

/** @param {Lattice} lattice @param {number[]} bounds left, top, right and bottom */
function gridLines({ shape, x = 0, y = 0, sideways, ...spacing }, bounds) {
  const [dx, dy] = [spacing.dx / 1e6, spacing.dy / 1e6];
  const [left, top, right, bottom] = sideways ? [1, 0, 3, 2].map((index) => bounds[index]) : bounds;
  if (((right - left) / dx) * ((bottom - top) / dy) > MOST_CELLS_DRAWN) return "";
  const pair = (/** @type {number[]} */ [a, b]) =>
    sideways ? `${b.toFixed(1)} ${a.toFixed(1)}` : `${a.toFixed(1)} ${b.toFixed(1)}`;
  // Each cell draws its upper sides, and its neighbours draw the rest.
  const hex = [
    [(-2 * dx) / 3, 0],
    [-dx / 3, -dy / 2],
    [dx / 3, -dy / 2],
    [(2 * dx) / 3, 0],
  ];
  const sides =
    shape === "hex"
      ? hex
      : [
          [-dx / 2, dy / 2],
          [-dx / 2, -dy / 2],
          [dx / 2, -dy / 2],
        ];
  let lines = "";
  for (let column = Math.floor((left - x) / dx); x + (column - 1) * dx < right; column++) {
    const drop = shape === "hex" && column % 2 ? dy / 2 : 0;
    for (let row = Math.floor((top - y) / dy) - 1; y + (row - 1) * dy < bottom; row++)
      lines += `M${sides.map(([a, b]) => pair([x + column * dx + a, y + row * dy + drop + b])).join("L")}`;
  }
  return lines;
}

// A hex map with its pieces, marks and arrows, to look at. It knows nothing of any game.

import { button, clear, h, s, update } from "./draw.js";
import { Ground } from "./ground.js";
import { Hexes } from "./hexes.js";
import { arrows, note, zone } from "./marks.js";
import { Stacks, drawing } from "./stacks.js";
import { Viewport, bounds } from "./viewport.js";

/** @import { ChartData, Emphasis, Mark, Piece, Point, Position, Route } from "./wire.js" */
/** @import { Child } from "./draw.js" */
/** @import { Cell } from "./hexes.js" */
/** @import { Pointer } from "./viewport.js" */

export const ZOOM = 1.4;
const TINY = 0.3; // a scale

export class Display {
  /** `scan` lies under the ground, and `effects` over all. */
  layers = {
    scan: s("g"),
    zones: s("g"),
    moves: s("g"),
    arrows: s("g"),
    notes: s("g"),
    cursor: s("g", { class: "cursor" }),
    effects: s("g"),
  };
  canvas = h("canvas", { class: "ground" });
  status = h("output", { class: "under", "aria-live": "polite" });
  turned = false;

  #chart;
  hexes;
  #ground;
  #names = h("canvas");
  #ribbon = h("p", { class: "ribbon" });
  drawn = new Stacks((place) => this.cells.get(place));
  /** @type {Mark[]} */
  marks = [];
  /** @type {[Route[], Route | null]} */
  #routes = [[], null];

  /** @param {ChartData} chart */
  constructor(chart) {
    this.#chart = chart;
    this.hexes = new Hexes(chart, false);
    this.#ground = new Ground(chart);
    const { layers } = this;
    /** Each pane is painted by itself, so that a change in one costs little. @param {Element[]} parts */
    const pane = (...parts) => s("svg", { class: "art", "aria-hidden": "true" }, parts);
    this.viewport = new Viewport([
      pane(layers.scan),
      this.canvas,
      pane(this.drawn.under, layers.zones, layers.moves),
      pane(this.drawn.pieces, this.drawn.over),
      pane(layers.arrows),
      this.#names,
      pane(layers.cursor, layers.notes),
      pane(layers.effects),
    ]);
    this.viewport.extent = [...this.cells.values()];
    this.viewport.onpaint = (area) => {
      this.#ground.draw(this.canvas, area, this.turned);
      this.#ground.name(this.#names, area, this.turned);
      const boost = Math.min(1.7, Math.max(1, 0.8 / area.scale)).toFixed(1);
      layers.notes.style.setProperty("--boost", boost);
      this.drawn.enlarge(boost);
    };
    const foot = h("div", { class: "foot" }, this.#ribbon, this.status, h("p", { class: "caption" }, chart.caption));
    this.element = h("div", { class: "board felt" }, this.viewport.window, this.#tools(), foot);
  }

  #tools() {
    /** @type {(label: string, path: string, act: () => void) => HTMLElement} */
    const tool = (label, d, act) => {
      const picture = s("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d }));
      return button(picture, act, { "aria-label": label, title: label });
    };
    return h(
      "div",
      { class: "zoom" },
      tool("Zoom in", "M5 12h14M12 5v14", () => this.viewport.zoom(ZOOM)),
      tool("Zoom out", "M5 12h14", () => this.viewport.zoom(1 / ZOOM)),
      tool("Show the whole map", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", () => this.fit()),
      tool("Turn the map round", "M19 12a7 7 0 1 1-2.5-5.4M17 2v5h-5", () => this.#turn()),
    );
  }

  // The map and the view

  get cells() {
    return this.hexes.cells;
  }

  get size() {
    return this.viewport.size;
  }

  /** The pieces in each hex, the top one first. */
  get stacks() {
    return this.drawn.places;
  }

  /** Put another map under the same view. @param {ChartData} chart */
  chart(chart) {
    this.#chart = chart;
    this.#ground = new Ground(chart);
    this.lay();
    this.viewport.show(this.viewport.view);
  }

  /** Turn the map so that a side's own edge is at the bottom. @param {string | null} seat */
  face(seat) {
    if ((this.#chart.homes[seat ?? ""] === "top") !== this.turned) this.#turn();
  }

  #turn() {
    this.turned = !this.turned;
    this.lay();
    this.viewport.turn();
  }

  /** The hexes have moved. */
  lay() {
    this.hexes = new Hexes(this.#chart, this.turned);
    this.viewport.extent = [...this.cells.values()];
    this.layers.scan.setAttribute("transform", `rotate(${this.turned ? 180 : 0})`);
    [this.layers.zones, this.layers.moves, this.layers.arrows, this.layers.notes].forEach(clear);
    this.drawn.redraw();
    this.mark(this.marks);
    this.arrows(...this.#routes);
  }

  /** The first view: the whole map if its counters can then be read, and else the part round these hexes. @param {(string | null)[]} hexes */
  open(hexes) {
    this.viewport.open(this.hexes.named(hexes));
  }

  /** Bring hexes into view. With `close`, zoom in until counters can be read. @param {(string | null)[]} hexes */
  reveal(hexes, close = false) {
    this.viewport.reveal(this.hexes.named(hexes), close);
  }

  /** Whether the hexes are too small to be clicked surely. */
  get tiny() {
    return this.viewport.view.scale < TINY;
  }

  /** Bring a hex into view with its neighbours. With `close`, zoom in until counters can be read. @param {string} hex */
  approach(hex, close = this.tiny) {
    const [cell] = this.hexes.named([hex]);
    const round = cell ? [...this.cells.values()].filter(({ x, y }) => Math.hypot(x - cell.x, y - cell.y) < 110) : [];
    this.viewport.reveal(round, close);
  }

  fit() {
    this.viewport.steered = true;
    this.viewport.fit();
  }

  /** @param {string} hex */
  sees(hex) {
    return this.hexes.named([hex]).some((cell) => this.viewport.sees(cell));
  }

  /** Where a hex is on the screen. @param {string} hex @returns {Point} */
  spot(hex) {
    const { x, y } = this.viewport.toWindow(this.cells.get(hex) ?? this.viewport.view);
    const { left, top } = this.viewport.window.getBoundingClientRect();
    return { x: left + x, y: top + y };
  }

  /** @param {Iterable<Point>} points @param {number} margin */
  bounds(points, margin) {
    return bounds(points, margin, this.size);
  }

  /** @param {Pointer} pointer */
  toMap(pointer) {
    return this.viewport.toMap(pointer);
  }

  /** @param {Point} point @param {number} [within] @param {Cell | null} [except] */
  nearest(point, within, except) {
    return this.hexes.nearest(point, within, except);
  }

  /** @param {string} hex */
  describe(hex) {
    return this.hexes.describe(hex);
  }

  // What is on it

  /** @param {Position} position @param {Emphasis} emphasis */
  show(position, emphasis = {}) {
    this.drawn.show(position, emphasis);
    this.mark(this.marks);
  }

  /** These marks replace all others. @param {Mark[]} marks */
  mark(marks) {
    this.marks = marks;
    const placed = marks.flatMap((mark) => {
      return this.hexes.named([mark.at]).map((cell) => ({ mark, cell, occupied: this.stacks.has(mark.at) }));
    });
    const noted = placed.filter(({ mark }) => mark.text);
    /** @param {typeof placed[number]} it */
    const key = ({ mark }) => [mark.at, mark.kind, mark.tint].join();
    update(this.layers.zones, placed, key, ({ mark, cell }) => zone(mark, cell, this.hexes.outline));
    /** @param {typeof placed[number]} it */
    const noteKey = (it) => [key(it), it.mark.text, it.occupied].join();
    update(this.layers.notes, noted, noteKey, ({ mark, cell, occupied }) => note(mark, cell, occupied));
  }

  /** The hexes that an event touches. It may name a piece in place of its hex. @param {Route} event */
  route({ path = [], sources = [], at }) {
    const pieces = this.drawn.position?.pieces;
    /** @param {(string | undefined)[]} names */
    const cells = (names) =>
      this.hexes.named(names.map((name = "") => (this.cells.has(name) ? name : pieces?.get(name)?.at)));
    return { path: cells(path), sources: cells(sources), at: cells([at].flat()) };
  }

  /** Draw moves and attacks. If one is `current`, the rest are faint. @param {Route[]} events @param {Route | null} current */
  arrows(events, current = null) {
    this.#routes = [events, current];
    const courses = events.map((event) => {
      const { planned, badge } = event;
      return {
        ...this.route(event),
        planned,
        badge,
        now: event === current,
        past: event.faint ?? (Boolean(current) && event !== current),
      };
    });
    const moves = courses.filter(({ path }) => path.length > 0); // they pass under the pieces
    const others = courses.filter(({ path }) => path.length === 0);
    update(this.layers.moves, moves, JSON.stringify, arrows);
    update(this.layers.arrows, others, JSON.stringify, arrows);
  }

  /** Show that this is not the real position. @param {boolean | string} words */
  imagine(words) {
    this.element.classList.toggle("imagined", Boolean(words));
    this.#ribbon.textContent = words === true ? "Imagined: this has not happened" : words || "";
  }

  /** A piece by itself, as it slides along a path. @param {Piece} piece @returns {Child} */
  drawing(piece) {
    return drawing(piece);
  }
}

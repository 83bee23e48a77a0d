// A hex map with its pieces, to look at and to click. It knows nothing of any game.

import { button, capitalised, clear, fill, h, s, update } from "./draw.js";
import { Fan } from "./fan.js";
import { between, listen } from "./gestures.js";
import { Ground } from "./ground.js";
import { Hexes } from "./hexes.js";
import { arrows, note, spoken, zone } from "./marks.js";
import { Stacks, drawing, translation } from "./stacks.js";
import { Viewport, bounds } from "./viewport.js";

/** @import { ChartData, Emphasis, Mark, Piece, Point, Position, Route } from "./wire.js" */
/** @import { Child } from "./draw.js" */
/** @import { Drag } from "./gestures.js" */
/** @import { Cell } from "./hexes.js" */
/** @import { Pointer } from "./viewport.js" */

const HELP =
  "Map. The arrow keys move from hex to hex, N goes to the next thing that can be chosen, Enter chooses it, " +
  "and plus and minus zoom.";
const HEADINGS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
const ZOOM = 1.4;
const TINY = 0.3; // a scale

export class Board {
  /** A click, a tap or Enter. @type {(hex: string | null, point: Point, how: { piece: string | null, adding: boolean }) => unknown} */
  onpick = () => null;
  /** @type {(hex: string | null) => unknown} */
  onhover = () => null;
  /** Escape. @type {(() => unknown) | null} */
  oncancel = null;
  /** Whether a drag from here carries pieces. @type {(hex: string | null, piece: string | null) => unknown} */
  grab = () => false;
  /** @type {(hex: string | null) => unknown} */
  ondrop = () => null;
  /** While it is set, dragging paints. @type {((hex: string | null, point: Point | null, stage: "start" | "move" | "end") => unknown) | null} */
  onsweep = null;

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
  /** @type {string | null} */
  cursor = null;
  turned = false;

  #chart;
  #hexes;
  #ground;
  #names = h("canvas");
  #ribbon = h("p", { class: "ribbon" });
  #stacks = new Stacks((place) => this.cells.get(place));
  #fan = new Fan((piece) => this.#pickInFan(piece));
  /** @type {Mark[]} */
  #marks = [];
  /** @type {[Route[], Route | null]} */
  #routes = [[], null];
  #lean = 1;

  /** @param {ChartData} chart */
  constructor(chart) {
    this.#chart = chart;
    this.#hexes = new Hexes(chart, false);
    this.#ground = new Ground(chart);
    const { layers } = this;
    /** Each pane is painted by itself, so that a change in one costs little. @param {Element[]} parts */
    const pane = (...parts) => s("svg", { class: "art", "aria-hidden": "true" }, parts);
    this.viewport = new Viewport([
      pane(layers.scan),
      this.canvas,
      pane(this.#stacks.under, layers.zones, layers.moves),
      pane(this.#stacks.pieces, this.#stacks.over),
      pane(layers.arrows),
      this.#names,
      pane(layers.cursor, layers.notes),
      pane(layers.effects),
    ]);
    this.viewport.extent = [...this.cells.values()];
    this.viewport.onmove = () => this.#placeFan();
    this.viewport.onpaint = (area) => {
      this.#ground.draw(this.canvas, area, this.turned);
      this.#ground.name(this.#names, area, this.turned);
      const boost = Math.min(1.7, Math.max(1, 0.8 / area.scale)).toFixed(1);
      for (const layer of [layers.notes, this.#stacks.pieces]) layer.style.setProperty("--boost", boost);
    };
    const { window } = this.viewport;
    Object.assign(window, { tabIndex: 0, role: "application", ariaLabel: HELP });
    window.addEventListener("keydown", (event) => this.pressed(event));
    this.element = h(
      "div",
      { class: "board felt" },
      window,
      this.#fan.element,
      this.#tools(),
      h("div", { class: "foot" }, this.#ribbon, this.status, h("p", { class: "caption" }, chart.caption)),
    );
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(event));
    listen(this.viewport, {
      hover: (point) => this.hovered(point),
      click: (point, adding) => this.clicked(point, adding),
      drag: (point) => this.dragged(point),
    });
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
    return this.#hexes.cells;
  }

  get size() {
    return this.viewport.size;
  }

  /** The pieces in each hex, the top one first. */
  get stacks() {
    return this.#stacks.places;
  }

  /** Put another map under the same view. @param {ChartData} chart */
  chart(chart) {
    this.#chart = chart;
    this.#ground = new Ground(chart);
    this.#lay();
    this.viewport.show(this.viewport.view);
  }

  /** Turn the map so that a side's own edge is at the bottom. @param {string | null} seat */
  face(seat) {
    if ((this.#chart.homes[seat ?? ""] === "top") !== this.turned) this.#turn();
  }

  #turn() {
    this.turned = !this.turned;
    this.#lay();
    this.viewport.turn();
  }

  #lay() {
    this.#hexes = new Hexes(this.#chart, this.turned);
    this.viewport.extent = [...this.cells.values()];
    this.layers.scan.setAttribute("transform", `rotate(${this.turned ? 180 : 0})`);
    [this.layers.zones, this.layers.moves, this.layers.arrows, this.layers.notes].forEach(clear);
    this.point(null);
    this.#stacks.redraw();
    this.mark(this.#marks);
    this.arrows(...this.#routes);
  }

  /** The first view: the whole map if its counters can then be read, and else the part round these hexes. @param {(string | null)[]} hexes */
  open(hexes) {
    this.viewport.open(this.#hexes.named(hexes));
  }

  /** Bring hexes into view. With `close`, zoom in until counters can be read. @param {(string | null)[]} hexes */
  reveal(hexes, close = false) {
    this.viewport.reveal(this.#hexes.named(hexes), close);
  }

  /** Whether the hexes are too small to be clicked surely. */
  get tiny() {
    return this.viewport.view.scale < TINY;
  }

  /** Bring a hex into view with its neighbours. With `close`, zoom in until counters can be read. @param {string} hex */
  approach(hex, close = this.tiny) {
    const [cell] = this.#hexes.named([hex]);
    const round = cell ? [...this.cells.values()].filter(({ x, y }) => Math.hypot(x - cell.x, y - cell.y) < 110) : [];
    this.viewport.reveal(round, close);
  }

  fit() {
    this.viewport.steered = true;
    this.viewport.fit();
  }

  /** @param {string} hex */
  sees(hex) {
    return this.#hexes.named([hex]).some((cell) => this.viewport.sees(cell));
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
    return this.#hexes.nearest(point, within, except);
  }

  /** @param {string} hex */
  describe(hex) {
    return this.#hexes.describe(hex);
  }

  // What is on it

  /** @param {Position} position @param {Emphasis} emphasis */
  show(position, emphasis = {}) {
    this.#stacks.show(position, emphasis);
    this.mark(this.#marks);
    if (this.#fan.at) this.fan(this.#fan.at);
  }

  /** These marks replace all others. @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks;
    const placed = marks.flatMap((mark) => {
      return this.#hexes.named([mark.at]).map((cell) => ({ mark, cell, occupied: this.stacks.has(mark.at) }));
    });
    const noted = placed.filter(({ mark }) => mark.text);
    /** @param {typeof placed[number]} it */
    const key = ({ mark }) => [mark.at, mark.kind, mark.tint].join();
    update(this.layers.zones, placed, key, ({ mark, cell }) => zone(mark, cell, this.#hexes.outline));
    /** @param {typeof placed[number]} it */
    const noteKey = (it) => [key(it), it.mark.text, it.occupied].join();
    update(this.layers.notes, noted, noteKey, ({ mark, cell, occupied }) => note(mark, cell, occupied));
    this.#tell();
  }

  /** The hexes that an event touches. It may name a piece in place of its hex. @param {Route} event */
  route({ path = [], sources = [], at }) {
    const pieces = this.#stacks.position?.pieces;
    /** @param {(string | undefined)[]} names */
    const cells = (names) =>
      this.#hexes.named(names.map((name = "") => (this.cells.has(name) ? name : pieces?.get(name)?.at)));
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

  /** Spread a stack out, or with null put it back. @param {string | null} hex */
  fan(hex) {
    const pieces = [...(this.#stacks.position?.pieces.values() ?? [])].filter(({ at }) => hex && at === hex);
    const held = this.#fan.element.contains(document.activeElement);
    this.#fan.show(hex, pieces, this.#stacks.emphasis);
    this.#placeFan();
    if (held && !this.#fan.element.contains(document.activeElement)) this.viewport.window.focus();
  }

  #placeFan() {
    const cell = this.cells.get(this.#fan.at ?? "");
    if (cell) this.#fan.place(this.viewport.toWindow(cell), 42 * this.viewport.view.scale, this.size);
  }

  /** A piece by itself, as it slides along a path. @param {Piece} piece @returns {Child} */
  drawing(piece) {
    return drawing(piece);
  }

  // Pointing and picking

  /** @param {Point | null} point */
  hovered(point) {
    this.point(point && this.#hexAt(point));
  }

  /** @param {Point} point @param {boolean} adding */
  clicked(point, adding) {
    this.#pick(this.#hexAt(point), point, adding);
  }

  /** @param {Point} point @returns {Drag | null} */
  dragged(point) {
    return this.#sweep(point) ?? this.#carry(point);
  }

  /** @param {Point} point */
  #hexAt(point) {
    return this.nearest(point)?.name ?? null;
  }

  /** Put the cursor on a hex, and say what is there. @param {string | null} hex */
  point(hex) {
    if (hex === this.cursor) return;
    this.cursor = hex;
    const cells = this.#hexes.named([hex]);
    fill(
      this.layers.cursor,
      ...cells.map((cell) => s("polygon", { points: this.#hexes.outline, transform: translation(cell) })),
    );
    this.#tell();
    const inviting = this.#inviting().includes(hex ?? "");
    this.viewport.window.classList.toggle("inviting", inviting);
    this.onhover(hex);
  }

  #tell() {
    const words = this.cursor ? this.#words(this.cursor) : "";
    if (this.status.textContent !== words) this.status.textContent = words;
  }

  /** @param {string} hex */
  #words(hex) {
    const { position, emphasis } = this.#stacks;
    const pieces = (this.stacks.get(hex) ?? []).map(({ id, name, words }) => {
      return [name, words, emphasis.selected?.includes(id) && "selected"].filter(Boolean).join(", ");
    });
    const markers = (position?.markers ?? []).filter(({ at }) => at === hex).map(({ text }) => text);
    const marks = this.#marks.filter(({ at }) => at === hex).map(spoken);
    const rest = [...markers, ...pieces, ...marks].filter(Boolean).map(capitalised);
    return [this.describe(hex), ...rest].join(". ");
  }

  /** The hexes that are marked, or hold a piece that is ready. */
  #inviting() {
    const { position, emphasis } = this.#stacks;
    const ready = (emphasis.ready ?? []).map((id) => position?.pieces.get(id)?.at);
    const cells = this.#hexes.named([...this.#marks.map(({ at }) => at), ...ready]);
    return [...new Set(cells)].sort((a, b) => a.y - b.y || a.x - b.x).map(({ name }) => name);
  }

  /** @param {string | null} hex @param {Point} point @param {boolean} adding */
  #pick(hex, point, adding) {
    if (hex !== this.#fan.at) this.fan(null);
    this.point(hex);
    this.onpick(hex, point, { piece: this.stacks.get(hex ?? "")?.[0].id ?? null, adding });
  }

  /** @param {string} piece */
  #pickInFan(piece) {
    const cell = this.cells.get(this.#fan.at ?? "");
    if (cell) this.onpick(cell.name, cell, { piece, adding: true });
  }

  /** @param {Point} start @returns {Drag | null} */
  #sweep(start) {
    const { onsweep } = this;
    if (!onsweep) return null;
    let last = start;
    onsweep(this.#hexAt(start), start, "start");
    return {
      move: (to) => {
        for (const point of between(last, to, 12)) onsweep(this.#hexAt(point), point, "move");
        this.point(this.#hexAt((last = to)));
      },
      end: () => onsweep(null, null, "end"),
    };
  }

  /** @param {Point} start @returns {Drag | null} */
  #carry(start) {
    const hex = this.#hexAt(start);
    const here = this.stacks.get(hex ?? "") ?? [];
    if (!this.grab(hex, here[0]?.id ?? null)) return null;
    this.fan(null);
    const selected = here.filter(({ id }) => this.#stacks.emphasis.selected?.includes(id));
    const pieces = (selected.length ? selected : here.slice(0, 1)).map((piece, depth) => {
      return s("g", { transform: translation({ x: 6 * depth, y: 6 * depth }) }, drawing(piece));
    });
    const carried = s("g", { class: "carried" }, pieces.reverse());
    this.layers.effects.append(carried);
    return {
      move: (point) => {
        carried.setAttribute("transform", translation(point));
        this.point(this.#hexAt(point));
      },
      end: (point) => {
        carried.remove();
        this.ondrop(point && this.#hexAt(point));
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #escape(event) {
    if (!this.#fan.at && !this.oncancel) return;
    event.stopPropagation();
    if (this.#fan.at) this.fan(null);
    else this.oncancel?.();
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const heading = HEADINGS.get(event.key);
    const from = this.cells.get(this.cursor ?? "");
    if (heading) {
      // Leaning each way in turn keeps the cursor to its row or column.
      this.#lean *= -1;
      this.#goTo(
        (from ? this.#hexes.beside(from, heading, this.#lean) : this.nearest(this.viewport.view, Infinity))?.name,
      );
    } else if (event.key.toLowerCase() === "n") {
      const inviting = this.#inviting();
      const hexes = inviting.length ? inviting : [...this.stacks.keys()];
      const now = hexes.indexOf(this.cursor ?? "");
      this.#goTo(hexes.at(event.shiftKey ? Math.max(now, 0) - 1 : (now + 1) % hexes.length));
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(this.cursor, from ?? this.viewport.view, event.shiftKey);
    } else if (event.key === "+" || event.key === "=") this.viewport.zoom(ZOOM);
    else if (event.key === "-") this.viewport.zoom(1 / ZOOM);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string | undefined} hex */
  #goTo(hex) {
    if (!hex) return;
    this.point(hex);
    this.reveal([hex]);
  }
}

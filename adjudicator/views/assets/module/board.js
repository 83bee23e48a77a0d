// A module's maps with their counters, to look at, click and drag. It stands wherever a hex board would.

import { Board } from "../board.js";
import { button, fill, h, s } from "../draw.js";
import { boardsOf } from "./boards.js";
import { Counters, sizeOf } from "./counters.js";
import { Heaps } from "./heaps.js";
import { Pictures } from "./pictures.js";
import { Tray } from "./tray.js";

/** @import { Drag } from "../gestures.js" */
/** @import { ChartData, Emphasis, Kit, Piece, Point, Position, Route } from "../wire.js" */
/** @import { Placed, Shown } from "./heaps.js" */
/** @import { Look, MapData, ModuleData, Spot } from "./payloads.js" */

/** @typedef {(spot: Spot, again: boolean) => unknown} Aim */

const COUNTER = 60; // the width at which a board's arrows and zooming expect a counter
const EVERYWHERE = [-Infinity, Infinity].map((it) => ({ x: it, y: it }));
const MOST_TABS_IN_SIGHT = 4;
const HELP = "Map. N goes to the next stack, Enter picks it up, the arrow keys move the map, and plus and minus zoom.";
const PANS = new Map([
  ["ArrowLeft", [80, 0]],
  ["ArrowRight", [-80, 0]],
  ["ArrowUp", [0, 80]],
  ["ArrowDown", [0, -80]],
]);

export class ModuleBoard extends Board {
  /** They stay in the air until the promise is settled. @type {(pieces: string[], from: Spot, to: Spot) => Promise<unknown>} */
  onland = async () => null;
  /** It has new pictures, and so have the cards. @type {() => unknown} */
  ondress = () => null;

  /** While it is set, it takes the next click on the map. @type {Aim | null} */
  #aim = null;
  #dressed = false;
  #opening = false;
  /** Two corners of the part that is drawn. @type {Point[]} */
  #painted = [];
  tray = new Tray(this);
  #notice = h("div", { class: "module-notice panel", role: "status" });
  #sheet = h("div", { class: "module-sheet" });
  #flying = h("div", { class: "module-flying" });
  #tabs = h("div", { class: "map-tabs", role: "group", "aria-label": "Maps" });
  /** Each map that has been shown, and the view of it. @type {Map<string, {ground: HTMLElement, heaps: Heaps, view?: any}>} */
  #opened = new Map();
  /** @type {Position | null} */
  #position = null;
  /** The pieces of that position that are on a map, and those on each map. @type {Map<string | null, Placed[]>} */
  #placed = new Map();
  /** @type {Emphasis} */
  #emphasis = {};
  /** @type {string[]} */
  #lifted = [];
  /** @type {Route[]} */
  #trails = [];
  /** @type {Shown | null} */
  #pointed = null;

  /** Nothing is drawn on it until it is dressed. @param {ChartData} chart @param {ModuleData} module */
  constructor(chart, module) {
    super(chart);
    this.module = module;
    this.counters = new Counters(module, new Pictures());
    /** @type {Map<string, Spot & {kind: string}>} */
    this.places = new Map(
      module.maps.flatMap(({ name: map, places }) => places.map(([name, x, y, kind]) => [name, { map, x, y, kind }])),
    );
    const widths = module.looks.filter((look) => !look.back && !look.fixed).map((look) => sizeOf(look)[0]);
    /** That of the usual counter. */
    this.counterSize = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 50;
    /** The board's units to one of the module's pixels. */
    this.unit = COUNTER / this.counterSize;
    this.map = module.maps[0];
    this.#sheet.style.setProperty("--mark-size", `${this.counterSize / 4.5}px`);
    this.#sheet.style.setProperty("--glow", `${this.counterSize / 16}px`);
    const { viewport } = this;
    viewport.window.querySelector(".sheet")?.prepend(h("div", {}, this.#sheet));
    viewport.window.ariaLabel = HELP;
    viewport.onpaint = ({ x, y, width, height, scale }) => {
      this.#sheet.style.transform = `scale(${scale}) translate(${width / 2 - x}px, ${height / 2 - y}px) scale(${this.unit})`;
      this.#painted = [-0.5, 0.5].map((part) => this.spotAt({ x: x + part * width, y: y + part * height }));
      this.#now.heaps.clip(this.#painted);
    };
    // In VASSAL, the right button opens a counter's menu.
    viewport.window.addEventListener("contextmenu", (event) => this.clicked(this.toMap(event), false));
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#putDown(), true);
    this.element.classList.add("module");
    this.element.classList.toggle("tabbed", module.maps.length > 1);
    this.element.append(this.#tabs, this.tray.element, this.#notice);
    this.#lay();
  }

  // The maps

  /** Draw everything again, from another copy of the module. @param {Pictures} pictures */
  dress(pictures) {
    this.counters.pictures = pictures;
    this.#dressed = true;
    this.#opened.clear();
    this.#lay();
    this.ondress();
  }

  /** Have a game's cards drawn from the same pictures. @param {Kit} kit */
  illustrate(kit) {
    for (const [name, face] of Object.entries(kit.cards)) face.image = () => this.counters.card(name);
    kit.back = (deck) => this.counters.card(null, deck);
  }

  /** A word over the map, until it is closed. @param {string} words @param {import("../draw.js").Child} [control] */
  notify(words, control) {
    fill(this.#notice, words && [h("span", {}, words), control, button("Close", () => this.notify(""))]);
  }

  /** Ask for a click on the map, or with no words stop asking. @param {string} words @param {Aim | null} aim */
  ask(words, aim = null) {
    if (!words && !this.#aim) return;
    this.#aim = aim;
    fill(this.#notice, words && [h("span", {}, words), button("Cancel", () => this.ask(""))]);
    this.element.classList.toggle("aiming", Boolean(aim));
    this.viewport.window.focus({ preventScroll: true });
  }

  #putDown() {
    if (this.#aim) this.ask("");
    else this.tray.hold([]);
  }

  /** A place's middle, or the point that follows its name, as in an order. @param {string | null | undefined} name */
  #named(name) {
    const [place, point] = (name ?? "").split(" @");
    const middle = this.places.get(place);
    const [x, y] = point?.split(",").map(Number) ?? [];
    return middle && point ? { ...middle, x, y, kind: "point" } : middle;
  }

  /** @param {string | undefined} name */
  turnTo(name) {
    const map = this.module.maps.find((it) => it.name === name);
    if (!map || map === this.map) return;
    this.#now.view = this.viewport.view;
    this.map = map;
    this.#lay();
    if (this.#now.view) this.viewport.show(this.#now.view);
    else this.#look();
  }

  get #now() {
    const { map, counters } = this;
    const opened = this.#opened.get(map.name) ?? {
      ground: this.#ground(map),
      heaps: new Heaps(counters, this.#painted),
    };
    this.#opened.set(map.name, opened);
    return opened;
  }

  /** @param {MapData} map */
  #ground(map) {
    if (!this.#dressed) return h("div");
    const tier = (/** @type {import("./payloads.js").Showing} */ it) => this.counters.look(it).tier ?? 0;
    const here = this.module.scenery.filter((it) => it.map === map.name).sort((a, b) => tier(a) - tier(b));
    const scenery = here.map((it) => placedAt(this.counters.draw(it), it));
    return h("div", { class: "module-ground" }, boardsOf(map, this.counters.pictures, this.counterSize), scenery);
  }

  #lay() {
    const { map, module } = this;
    fill(this.#sheet, this.#now.ground, this.#now.heaps.element, this.#flying);
    this.viewport.extent = [{ x: 0, y: 0 }, this.#onBoard({ x: map.width, y: map.height })];
    const tab = (/** @type {MapData} */ { name }) =>
      button(h("bdi", {}, name), () => this.turnTo(name), {
        "data-map": name,
        "aria-pressed": String(name === map.name),
      });
    if (!this.#tabs.children.length && module.maps.length > 1)
      fill(this.#tabs, module.maps.map(tab), module.maps.length > MOST_TABS_IN_SIGHT && this.#index());
    for (const it of this.#tabs.querySelectorAll("button")) it.ariaPressed = String(it.dataset.map === map.name);
    this.#tabs.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.redraw();
    this.trails(this.#trails);
  }

  #index() {
    const names = this.module.maps.map(({ name }) => h("option", { value: name }, name));
    /** @type {HTMLSelectElement} */
    const list = h("select", { "aria-label": "Every map" }, h("option", { value: "" }, "Maps"), names);
    list.addEventListener("change", () => (this.turnTo(list.value), (list.value = "")));
    return list;
  }

  /** The first view is of the main map. It waits for a position, to see where the pieces are. */
  open() {
    this.#opening = !this.#position;
    this.turnTo(this.module.maps[0].name);
    this.#look();
  }

  /** All of a small map, and else its thickest crowd of counters, near enough to read them. */
  #look() {
    const points = this.placed(this.map.name).map(({ lie }) => this.#onBoard(lie));
    const sample = points.filter((_, index) => index % Math.ceil(points.length / 150) === 0);
    const crowds = sample.map(({ x, y }) =>
      points.filter((it) => Math.abs(it.x - x) < 450 && Math.abs(it.y - y) < 280),
    );
    this.viewport.open(crowds.reduce((best, crowd) => (crowd.length > best.length ? crowd : best), []));
  }

  /** @param {Point} point in the module's pixels */
  #onBoard({ x, y }) {
    return { x: x * this.unit, y: y * this.unit };
  }

  /** @param {Point} point of the board @returns {Spot} */
  spotAt({ x, y }) {
    return { map: this.map.name, x: Math.round(x / this.unit), y: Math.round(y / this.unit) };
  }

  /** Bring a point into sight, on whichever map it is. @param {Spot | undefined} spot */
  goTo(spot) {
    this.turnTo(spot?.map);
    if (spot) this.viewport.reveal([this.#onBoard(spot)], true);
  }

  /** @param {(string | null)[]} places */
  reveal(places) {
    this.goTo(places.map((name) => this.#named(name)).findLast(Boolean));
  }

  /** @param {string} place */
  describe(place) {
    return place;
  }

  // The counters

  /** A piece in the middle of a move has a place that its point has not caught up with. @param {Piece | undefined} piece @returns {Placed | null} */
  placing(piece) {
    const settled = piece?.at === piece?.lie?.at;
    const lie = settled ? piece?.lie : { ...piece?.lie, ...this.#named(piece?.at), at: piece?.at };
    return piece?.at && lie?.map !== undefined && lie.look !== undefined ? { id: piece.id, lie } : null;
  }

  /** Those of some pieces that are on a map. @param {string[]} pieces */
  found(pieces) {
    return pieces.flatMap((id) => this.placing(this.#position?.pieces.get(id)) ?? []);
  }

  /** Every piece that is on a map, or on this one. @param {string | null} map @returns {Placed[]} */
  placed(map = null) {
    const all = () => [...(this.#position?.pieces.values() ?? [])].flatMap((piece) => this.placing(piece) ?? []);
    const found = this.#placed.get(map) ?? (map === null ? all() : this.placed().filter(({ lie }) => lie.map === map));
    this.#placed.set(map, found);
    return found;
  }

  /** @param {Position} position @param {Emphasis} emphasis */
  show(position, emphasis = {}) {
    if (position !== this.#position) this.#placed.clear();
    [this.#position, this.#emphasis] = [position, emphasis];
    if (this.#opening) this.open();
    this.turnTo(this.placing(position.pieces.get(emphasis.top?.[0] ?? ""))?.lie.map);
    this.redraw();
  }

  redraw() {
    const { ghosts = [], top = [] } = this.#emphasis;
    const kinds = Object.entries({ selected: [...this.tray.held, ...top], ghost: ghosts, lifted: this.#lifted }).filter(
      ([, ids]) => ids.length,
    );
    this.tray.draw();
    const here = this.#dressed ? this.placed(this.map.name) : [];
    this.#now.heaps.show(here, (id) => kinds.flatMap(([kind, ids]) => (ids.includes(id) ? kind : [])).join(" "));
    const markers = (this.#position?.markers ?? []).flatMap(({ at, text }) => {
      const place = this.places.get(at);
      return place?.map === this.map.name ? placedAt(h("span", { class: "counter-marks" }, text), place) : [];
    });
    for (const old of this.#sheet.querySelectorAll(":scope > .counter-marks")) old.remove();
    this.#sheet.append(...markers);
  }

  /** For a piece that slides along its path. @param {Piece} piece */
  drawing(piece) {
    const counter = piece.lie && this.counters.draw(piece.lie, piece.id);
    return s("foreignObject", { width: 1, height: 1, overflow: "visible", transform: `scale(${this.unit})` }, counter);
  }

  /** The part of an event that is on this map. @param {Route & {piece?: string}} event */
  route({ path = [], at, piece }) {
    const now = this.placing(this.#position?.pieces.get(piece ?? ""))?.lie;
    /** @param {string | undefined} name */
    const point = (name = "") => {
      const spot = name === at && now?.at === name ? now : this.#named(name);
      return spot?.map === this.map.name ? [{ ...this.#onBoard(spot), name, terrain: "", words: [] }] : [];
    };
    const stops = path.filter((name, index) => name !== path[index - 1]);
    return { path: stops.flatMap(point), sources: [], at: point(at) };
  }

  /** The map turns to the event that is being shown. @param {Route[]} events @param {Route | null} current */
  arrows(events, current = null) {
    const event = current ?? (events.length === 1 ? events[0] : null);
    this.#trails = [];
    this.turnTo(this.#named(event?.path?.at(-1) ?? event?.at)?.map);
    this.trails(events, current);
  }

  /** @param {Route[]} events @param {Route | null} current */
  trails(events, current = null) {
    this.#trails = events;
    super.arrows(events, current);
  }

  // Pointing, clicking and dragging

  /** @param {Point | null} point */
  hovered(point) {
    this.#pointAt(point && this.#now.heaps.at(this.spotAt(point)));
  }

  /** @param {Shown | null} hit */
  #pointAt(hit) {
    if (hit?.id === this.#pointed?.id) return;
    this.#pointed = hit;
    const named = (/** @type {Placed} */ { id, lie }) =>
      [id, ...(lie.hidden ? [] : this.counters.states(lie))].join(", ");
    const more = hit && hit.stack.length > 8 ? [`${hit.stack.length - 8} more`] : [];
    this.status.textContent = hit
      ? `${hit.lie.at}: ${[...hit.stack.slice(-8).reverse().map(named), ...more].join(" · ")}`
      : "";
    this.viewport.window.classList.toggle("inviting", Boolean(hit));
  }

  /** @param {Point} point @param {boolean} adding */
  clicked(point, adding) {
    this.viewport.window.focus({ preventScroll: true });
    if (this.#aim && this.grab(null, null)) this.#aim(this.spotAt(point), adding);
    else this.tray.take(this.#now.heaps.at(this.spotAt(point)), adding);
  }

  /** @param {Point} point @returns {Drag | null} */
  dragged(point) {
    const from = this.spotAt(point);
    const hit = this.#now.heaps.at(from);
    if (!hit || this.#aim) return null;
    const { fixed, anchored } = this.counters.look(hit.lie);
    if (fixed || (anchored && !this.tray.held.includes(hit.id)) || !this.grab(hit.lie.at, hit.id)) return null;
    if (hit.stack.some(({ id }) => this.tray.held.includes(id))) return this.carry(this.tray.held, hit.lie, from);
    this.tray.held = this.tray.spread = [];
    return this.carry(this.lifts(hit), hit.lie, from);
  }

  /** A whole stack from the top down, but only the top of a pile. @param {Shown} hit */
  lifts(hit) {
    const stack = hit.stack.map(({ id }) => id).reverse();
    return this.places.get(hit.lie.at ?? "")?.kind === "pile" ? stack.slice(0, 1) : stack;
  }

  /** The stack that a counter would join if it were let go here. @param {Spot} spot @param {Look} look @param {string[]} except */
  stackAt(spot, look, except) {
    const joins = (/** @type {Look} */ other) => !look.loose && !other.loose && other.tier === look.tier;
    const hit = this.#now.heaps.at(spot, (it) => !except.includes(it.id) && joins(this.counters.look(it.lie)));
    return spot.map === this.map.name ? hit?.lie : undefined;
  }

  /** Pieces follow the pointer, and can be carried over a tab to its map. @param {string[]} pieces @param {Spot} from @param {Point} grip @returns {Drag} */
  carry(pieces, from, grip = from) {
    const carried = this.found(pieces);
    const flying = new Heaps(this.counters, EVERYWHERE);
    flying.show(
      carried.map(({ id, lie }) => ({ id, lie: lie.map === from.map ? lie : { ...lie, ...from } })),
      () => "",
    );
    for (const node of flying.element.children) node.removeAttribute("data-piece");
    this.#flying.append(flying.element);
    this.#lifted = pieces;
    this.redraw();
    /** @param {Point} point */
    const under = (point) => {
      const { map, x, y } = this.spotAt(point);
      return { map, x: x + from.x - grip.x, y: y + from.y - grip.y };
    };
    return {
      move: (point) => {
        const { x, y } = under(point);
        flying.element.style.translate = `${x - from.x}px ${y - from.y}px`;
        this.turnTo(this.#tabUnder(point));
      },
      end: async (point) => {
        const inside = point && !this.#tabUnder(point) && this.#inSight(point);
        if (inside) await this.onland(pieces, from, under(point));
        flying.element.remove();
        if (this.#lifted === pieces) this.#lifted = [];
        this.redraw();
      },
    };
  }

  /** @param {Point} point */
  #inSight(point) {
    const { x, y } = this.viewport.toWindow(point);
    return x >= 0 && y >= 0 && x <= this.size.width && y <= this.size.height;
  }

  /** @param {Point} point */
  #tabUnder(point) {
    const { x, y } = this.viewport.toWindow(point);
    if (y >= 0) return undefined;
    const { left, top } = this.viewport.window.getBoundingClientRect();
    return document.elementFromPoint(left + x, top + y)?.closest("button")?.dataset.map;
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const pan = PANS.get(event.key);
    const tops = this.#now.heaps.shown
      .filter((it) => it.stack.at(-1)?.id === it.id)
      .sort((a, b) => a.y - b.y || a.x - b.x);
    const now = tops.findIndex((it) => it.id === this.#pointed?.id);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pan) this.viewport.pan(pan[0], pan[1]);
    else if (event.key.toLowerCase() === "n") {
      this.#pointAt(tops.at(event.shiftKey ? Math.max(now, 0) - 1 : (now + 1) % tops.length) ?? null);
      this.goTo(this.#pointed?.lie);
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#aim) this.#aim(this.spotAt(this.viewport.view), event.shiftKey);
      else this.tray.take(tops[now] ?? null, event.shiftKey);
    } else return super.pressed(event);
    event.preventDefault();
  }
}

/** @param {HTMLElement} node @param {Point} point */
function placedAt(node, { x, y }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
  return node;
}

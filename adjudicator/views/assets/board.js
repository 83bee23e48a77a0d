// A map that can be pointed at, clicked and dragged on, by the mouse, a finger or the keyboard.

import { Display, ZOOM } from "./display.js";
import { capitalised, fill, s } from "./draw.js";
import { Fan } from "./fan.js";
import { between, listen } from "./gestures.js";
import { spoken } from "./marks.js";
import { drawing, translation } from "./stacks.js";

/** @import { ChartData, Emphasis, Mark, Point, Position } from "./wire.js" */
/** @import { Drag } from "./gestures.js" */

const HELP =
  "Map. The arrow keys move from hex to hex, N goes to the next thing that can be chosen, Enter chooses it, " +
  "and plus and minus zoom.";
const HEADINGS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

export class Board extends Display {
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

  /** @type {string | null} */
  cursor = null;
  #fan = new Fan((piece) => this.#pickInFan(piece));
  #lean = 1;

  /** @param {ChartData} chart */
  constructor(chart) {
    super(chart);
    this.viewport.onmove = () => this.#placeFan();
    const { window } = this.viewport;
    Object.assign(window, { tabIndex: 0, role: "application", ariaLabel: HELP });
    window.addEventListener("keydown", (event) => this.pressed(event));
    window.after(this.#fan.element);
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(event));
    listen(this.viewport, {
      hover: (point) => this.hovered(point),
      click: (point, adding) => this.clicked(point, adding),
      drag: (point) => this.dragged(point),
    });
  }

  lay() {
    super.lay();
    this.point(null);
  }

  /** @param {Position} position @param {Emphasis} emphasis */
  show(position, emphasis = {}) {
    super.show(position, emphasis);
    if (this.#fan.at) this.fan(this.#fan.at);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    super.mark(marks);
    this.#tell();
  }

  /** Spread a stack out, or with null put it back. @param {string | null} hex */
  fan(hex) {
    const pieces = [...(this.drawn.position?.pieces.values() ?? [])].filter(({ at }) => hex && at === hex);
    const held = this.#fan.element.contains(document.activeElement);
    this.#fan.show(hex, pieces, this.drawn.emphasis);
    this.#placeFan();
    if (held && !this.#fan.element.contains(document.activeElement)) this.viewport.window.focus();
  }

  #placeFan() {
    const cell = this.cells.get(this.#fan.at ?? "");
    if (cell) this.#fan.place(this.viewport.toWindow(cell), 42 * this.viewport.view.scale, this.size);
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
    const cells = this.hexes.named([hex]);
    fill(
      this.layers.cursor,
      ...cells.map((cell) => s("polygon", { points: this.hexes.outline, transform: translation(cell) })),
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
    const { position, emphasis } = this.drawn;
    const pieces = (this.stacks.get(hex) ?? []).map(({ id, name, words }) => {
      return [name, words, emphasis.selected?.includes(id) && "selected"].filter(Boolean).join(", ");
    });
    const markers = (position?.markers ?? []).filter(({ at }) => at === hex).map(({ text }) => text);
    const marks = this.marks.filter(({ at }) => at === hex).map(spoken);
    const rest = [...markers, ...pieces, ...marks].filter(Boolean).map(capitalised);
    return [this.describe(hex), ...rest].join(". ");
  }

  /** The hexes that are marked, or hold a piece that is ready. */
  #inviting() {
    const { position, emphasis } = this.drawn;
    const ready = (emphasis.ready ?? []).map((id) => position?.pieces.get(id)?.at);
    const cells = this.hexes.named([...this.marks.map(({ at }) => at), ...ready]);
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
    const selected = here.filter(({ id }) => this.drawn.emphasis.selected?.includes(id));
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
        (from ? this.hexes.beside(from, heading, this.#lean) : this.nearest(this.viewport.view, Infinity))?.name,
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

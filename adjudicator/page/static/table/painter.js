// A secret being made on the map: each of its lines is some pieces and some hexes. Saving it replaces the last.

import { button, h, plural } from "../../../views/assets/draw.js";
import { chip, toolFoot } from "./controls.js";
import { blankField } from "./forms.js";
import { toggled } from "./spelling.js";

/** @import { Mark } from "../../../views/assets/wire.js" */
/** @import { Brush, Secret, Stroke } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

const TINTS = 6;

export class Painter {
  /** @type {string[]} */
  faults = [];
  /** @type {Stroke | null} the line that clicks go to */
  stroke = null;

  /** @param {Turn} turn @param {Secret} secret */
  constructor(turn, secret) {
    this.turn = turn;
    this.secret = secret;
    this.strokes = secret.strokes;
    if (!this.strokes.length && !secret.samples.length) this.begin(secret.brushes[0]);
    turn.board?.reveal(this.strokes.flatMap((stroke) => stroke.hexes));
  }

  /** @param {Stroke} stroke */
  brushOf(stroke) {
    return this.secret.brushes.find((brush) => brush.name === stroke.brush) ?? this.secret.brushes[0];
  }

  /** The lines that have anything in them. */
  get made() {
    return this.strokes.filter((it) => it.pieces.length || it.hexes.length || Object.values(it.answers).some(Boolean));
  }

  /** @param {Brush} brush */
  begin(brush) {
    this.open({ brush: brush.name, pieces: [], hexes: [], answers: {} });
  }

  /** @param {Stroke | null} stroke */
  open(stroke) {
    this.strokes = [...new Set([...this.made, ...(stroke ? [stroke] : [])])];
    this.stroke = stroke;
  }

  async check() {
    const { secret, made } = this;
    this.faults = made.length
      ? (await this.turn.draft.ask("secret", { secret: secret.label, strokes: made })).faults
      : [];
  }

  /** @param {string[]} pieces */
  toggle(...pieces) {
    const { stroke } = this;
    if (!stroke) return;
    stroke.pieces = toggled(stroke.pieces, pieces);
    if (!this.brushOf(stroke).places) return;
    for (const other of this.strokes)
      if (other !== stroke) other.pieces = other.pieces.filter((piece) => !stroke.pieces.includes(piece));
    this.strokes = this.strokes.filter((it) => it === stroke || it.pieces.length || !this.brushOf(it).pieces.length);
  }

  /** Until the line has a hex, a click on pieces that could be in it picks them. @param {string} hex */
  pick(hex) {
    const { stroke, turn } = this;
    if (!stroke) return this.open(this.strokes.find((it) => it.hexes.includes(hex)) ?? null);
    const brush = this.brushOf(stroke);
    const here = brush.pieces.filter((piece) => turn.hexOf(piece) === hex);
    const picking = !stroke.pieces.length || (!brush.places && !stroke.hexes.length);
    if (here.length && picking) return this.toggle(...here);
    if (brush.most_hexes === 0) return null;
    if (brush.hexes && !brush.hexes.includes(hex))
      return void (turn.reason = { text: "Choose one of the marked hexes." });
    stroke.hexes = brush.most_hexes === 1 ? [hex] : toggled(stroke.hexes, [hex]);
    return this.check();
  }

  /** Dragging paints, once a line that takes many hexes has its pieces. */
  #sweeping() {
    const { stroke, turn } = this;
    const brush = stroke && this.brushOf(stroke);
    if (!stroke || !brush || brush.most_hexes !== null || brush.hexes || (brush.pieces.length && !stroke.pieces.length))
      return null;
    /** @param {string | null} hex @param {unknown} _ @param {string} stage */
    return (hex, _, stage) => {
      if (hex && !stroke.hexes.includes(hex)) stroke.hexes.push(hex);
      turn.board?.mark(this.marks());
      if (stage === "end") turn.does(() => this.check())();
    };
  }

  close() {
    if (this.turn.board) this.turn.board.onsweep = null;
  }

  /** The pieces that the lines place, each with its hex. */
  #placed() {
    const placing = this.strokes.filter((it) => this.brushOf(it).most_hexes === 1 && it.hexes.length);
    return new Map(placing.flatMap((stroke) => stroke.pieces.map((piece) => [piece, stroke.hexes[0]])));
  }

  position() {
    const { position, view } = this.turn.draft;
    const placed = this.#placed();
    const places = this.secret.brushes.some((brush) => brush.places);
    const pieces = [...position.pieces].map(([id, piece]) => {
      const lifted = places && view.ghosts.includes(id);
      return /** @type {const} */ ([id, { ...piece, at: placed.get(id) ?? (lifted ? null : piece.at) }]);
    });
    return { ...position, pieces: new Map(pieces) };
  }

  shown() {
    const { stroke, turn } = this;
    const ready = stroke && !stroke.pieces.length ? this.brushOf(stroke).pieces : [];
    return { selected: stroke?.pieces ?? [], ready, ghosts: [...turn.draft.view.ghosts, ...this.#placed().keys()] };
  }

  /** @returns {Mark[]} */
  marks() {
    const { stroke, strokes } = this;
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const at of (stroke && this.brushOf(stroke).hexes) ?? []) marks.set(at, { at, kind: "reach" });
    for (const at of new Set(strokes.flatMap((it) => it.hexes))) {
      const lines = strokes.filter((it) => it.hexes.includes(at));
      const top = strokes.indexOf(stroke && lines.includes(stroke) ? stroke : lines[0]);
      marks.set(at, {
        at,
        kind: "paint",
        tint: top % TINTS,
        text: lines.map((it) => strokes.indexOf(it) + 1).join(" "),
      });
    }
    return [...marks.values()];
  }

  get sentence() {
    const { stroke, secret } = this;
    if (!stroke) return `${secret.title}: add a line, or click one to change it.`;
    const brush = this.brushOf(stroke);
    return `${brush.name}: ${brush.pieces.length && !stroke.pieces.length ? "first pick the units." : brush.help}`;
  }

  /** @param {Stroke} stroke @param {number} index */
  #line(stroke, index) {
    const { turn } = this;
    const brush = this.brushOf(stroke);
    const open = stroke === this.stroke;
    const where = stroke.hexes.length > 3 ? plural(stroke.hexes.length, "hex", "hexes") : stroke.hexes.join(", ");
    const answers = Object.entries(stroke.answers).flatMap(([name, answer]) => (answer ? [`${name} ${answer}`] : []));
    const summary = [stroke.pieces.join(", "), where, ...answers].filter(Boolean).join(" · ");
    const remove = () => {
      this.strokes = this.strokes.filter((it) => it !== stroke);
      if (open) this.stroke = null;
      return this.check();
    };
    /** @param {string} name @returns {(event: Event) => unknown} */
    const answer = (name) => (event) => {
      stroke.answers[name] = /** @type {HTMLInputElement} */ (event.target).value.trim();
      return turn.does(() => this.check())();
    };
    const taken = brush.places ? this.strokes.flatMap((it) => (it === stroke ? [] : it.pieces)) : [];
    const free = brush.pieces.filter((id) => !taken.includes(id));
    /** @param {string} id */
    const piece = (id) =>
      chip(
        turn.draft.position.pieces.get(id),
        id,
        stroke.pieces.includes(id),
        turn.does(() => this.toggle(id)),
      );
    return h(
      "li",
      { class: "stroke", "data-tint": index % TINTS },
      h(
        "div",
        { class: "stroke-head" },
        button(
          [h("b", {}, `${index + 1}. ${brush.name}`), h("small", {}, summary)],
          turn.does(() => this.open(open ? null : stroke)),
          {
            class: "choice",
            "aria-expanded": String(open),
          },
        ),
        button("×", turn.does(remove), { class: "remove", "aria-label": `Remove line ${index + 1}` }),
      ),
      open && free.length > 0 && h("div", { class: "chips", role: "group", "aria-label": "Units" }, free.map(piece)),
      open && brush.blanks.map((it) => blankField(it, { onchange: answer(it.name) }, stroke.answers[it.name])),
    );
  }

  async #save() {
    await this.check();
    if (!this.faults.length) await this.turn.change({ secret: this.secret.label, strokes: this.made });
  }

  element() {
    const { turn, secret } = this;
    if (turn.board) turn.board.onsweep = this.#sweeping();
    /** @param {Secret["samples"][number]} sample */
    const sample = ({ name, strokes }) =>
      button(
        `Start from “${name}”`,
        turn.does(() => {
          Object.assign(this, { strokes: structuredClone(strokes), stroke: null });
          turn.board?.reveal(strokes.flatMap((stroke) => stroke.hexes));
          return this.check();
        }),
      );
    return h(
      "section",
      { class: "tool painter", "aria-label": secret.title },
      h(
        "div",
        { class: "tool-body" },
        h("h3", {}, secret.title),
        h("p", { class: "quiet" }, secret.help),
        !this.made.length && h("div", { class: "row" }, secret.samples.map(sample)),
        h(
          "ol",
          { class: "strokes" },
          this.strokes.map((stroke, index) => this.#line(stroke, index)),
        ),
        h(
          "div",
          { class: "row" },
          secret.brushes.map((brush) =>
            button(
              `+ ${brush.name}`,
              turn.does(() => this.begin(brush)),
            ),
          ),
        ),
      ),
      this.faults.length > 0 &&
        h(
          "div",
          { class: "reason", role: "alert" },
          this.faults.slice(0, 3).map((it) => h("p", {}, it)),
        ),
      toolFoot(turn, "Keep this secret", () => this.#save()),
    );
  }
}

// A move along a route of the player's own choosing, clicked a hex at a time.

import { button, h } from "../../../views/assets/draw.js";
import { additions, choiceList, toolFoot } from "./controls.js";
import { reasonBox } from "./forms.js";

/** @import { Mark } from "../../../views/assets/wire.js" */
/** @import { Option, Tracing } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

export class Tracer {
  /** @type {Option[]} */
  steps = [];
  /** @type {Tracing} */
  found = { order: "", reason: null, next: [] };
  sentence = "Click each hex of the route in turn, and then “Add to my move”.";

  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    this.pieces = turn.selection;
    this.added = turn.added;
  }

  /** @param {Turn} turn */
  static async of(turn) {
    const tracer = new Tracer(turn);
    await tracer.#become([]);
    return tracer;
  }

  get path() {
    return [this.turn.hexOf(this.pieces[0]) ?? "", ...this.steps.flatMap((step) => step.path)];
  }

  /** @param {Option[]} steps */
  async #become(steps, added = this.added) {
    Object.assign(this, { steps, added });
    const [piece, ...others] = this.pieces;
    const question = { piece, others, hex: this.path.at(-1), steps: steps.map((it) => it.order), add: added.join("") };
    this.found = await this.turn.draft.ask("route", question);
    this.turn.board?.approach(question.hex ?? "");
  }

  /** @param {Option} step */
  #choice(step) {
    return { label: step.label, run: () => ((this.turn.menu = null), this.#become([...this.steps, step])) };
  }

  /** @param {string} hex */
  pick(hex) {
    const choices = this.found.next.filter((step) => step.at === hex).map((step) => this.#choice(step));
    if (choices.length === 1) return choices[0].run();
    if (choices.length) this.turn.menu = choices;
    else this.turn.reason = { text: "Click a hex next to the end of the route." };
  }

  toggle() {}

  close() {}

  shown() {
    return { selected: this.pieces };
  }

  /** @returns {Mark[]} */
  marks() {
    return [...new Set(this.found.next.flatMap((step) => step.at ?? []))].map((at) => ({ at, kind: "reach" }));
  }

  element() {
    const { turn, steps, found } = this;
    const move = turn.options.find((option) => option.path.length && option.kind === "plain");
    const unplaced = found.next.filter((step) => !step.at).map((step) => this.#choice(step));
    const back = turn.does(() => this.#become(steps.slice(0, -1)));
    return h(
      "section",
      { class: "tool tracer", "aria-label": "This route" },
      h(
        "div",
        { class: "tool-body" },
        h("h3", {}, `The route of ${this.pieces.join(", ")}`),
        h("p", {}, steps.map((step) => step.label).join(" → ") || "It has no steps yet."),
        found.reason && reasonBox(turn, found.reason),
        additions(move?.extras ?? [], move?.choices ?? [], this.added, (added) =>
          turn.does(() => this.#become(steps, added))(),
        ),
        unplaced.length > 0 && choiceList(turn, unplaced),
      ),
      toolFoot(turn, "Add to my move", () => turn.add(found.order), {
        disabled: !steps.length || Boolean(found.reason),
        between: button("Back", back, { disabled: !steps.length }),
      }),
    );
  }
}

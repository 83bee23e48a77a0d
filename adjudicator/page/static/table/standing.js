// Standing orders: the list of them, and one being changed, with its hexes and units picked on the map.

import { button, capitalised, h } from "../../../views/assets/draw.js";
import { dialog, tick } from "../shell.js";
import { chip, tickBox, toolFoot } from "./controls.js";
import { standingLines, toggled } from "./spelling.js";

/** @import { Mark } from "../../../views/assets/wire.js" */
/** @import { Clause, Setting, StandingOrder } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

/** @type {Clause} */
const WHOSE = { label: "Only for these units, if not for all", takes: "mine", lead: "", kinds: [] };
const ON_THE_MAP = { hex: "the hex", hexes: "the hexes", mine: "your units", theirs: "the enemy’s units" };

/** @param {Turn} turn */
export function standingOrders(turn) {
  /** @param {StandingOrder} order @param {Setting} setting */
  const line = (order, setting) => {
    const unit = setting.piece && (turn.draft.position.pieces.get(setting.piece)?.name || setting.piece);
    const open = turn.does(() => (turn.putDown(), (turn.tool = new Stander(turn, order, setting))));
    return h(
      "div",
      { class: "settled" },
      h("p", {}, h("b", {}, unit ? `But for ${unit}` : capitalised(order.help)), h("span", {}, setting.said)),
      button("Change", () => (box.close(), open()), {
        "aria-label": `Change ${order.kind}${unit ? ` of ${unit}` : ""}`,
      }),
    );
  };
  const words = h("p", {}, "These decide for you between your moves, so that a retreat or a loss costs no extra mail.");
  const lines = turn.draft.view.standing.map((order) => order.settings.map((setting) => line(order, setting)));
  const box = dialog("Standing orders", words, lines);
}

export class Stander {
  /** The clause that clicks on the map go to. @type {Clause | undefined} */
  open;

  /** @param {Turn} turn @param {StandingOrder} order @param {Setting} setting */
  constructor(turn, order, { piece, policy, answers, sealed }) {
    this.turn = turn;
    this.order = order;
    this.sealed = sealed && !order.hidden;
    this.policy = policy;
    this.answers = new Map(this.clauses.map((clause, index) => [clause, answers[index]]));
    this.answers.set(WHOSE, piece ? [piece] : []);
    this.#become(policy);
  }

  get clauses() {
    return this.order.clauses[this.policy] ?? [];
  }

  get #asked() {
    return this.order.by_unit ? [...this.clauses, WHOSE] : this.clauses;
  }

  /** @param {string} policy */
  #become(policy) {
    this.policy = policy;
    this.open = this.#asked.find((it) => it.takes in ON_THE_MAP);
  }

  /** @param {Clause | undefined} clause */
  #given(clause) {
    return (clause && this.answers.get(clause)) ?? [];
  }

  /** The pieces on the map that the open clause may name. */
  get #eligible() {
    const { turn, open } = this;
    if (open?.takes !== "mine" && open?.takes !== "theirs") return [];
    const pieces = [...turn.draft.position.pieces.values()].filter((it) => turn.hexOf(it.id));
    return pieces.filter((it) => (it.side === turn.game.seat) === (open.takes === "mine"));
  }

  /** @param {string[]} names */
  toggle(...names) {
    this.turn.menu = null;
    if (this.open) this.answers.set(this.open, toggled(this.#given(this.open), names));
  }

  /** @param {string} hex */
  pick(hex) {
    const { turn, open } = this;
    if (open?.takes === "hex") return this.answers.set(open, [hex]);
    if (open?.takes === "hexes") return this.toggle(hex);
    const here = this.#eligible.filter((it) => it.at === hex);
    const ids = here.map((it) => it.id);
    if (!here.length) turn.reason = { text: this.sentence };
    else if (here.length === 1) this.toggle(...ids);
    else
      turn.menu = [
        ...here.map(({ id, name }) => ({ label: name || id, run: () => this.toggle(id) })),
        { label: "The whole stack", run: () => this.toggle(...ids) },
      ];
  }

  close() {}

  shown() {
    const selected = this.#asked.flatMap((it) => this.#given(it));
    return { selected, ready: this.open === WHOSE ? [] : this.#eligible.map((it) => it.id) };
  }

  /** @returns {Mark[]} */
  marks() {
    const hexes = this.clauses.flatMap((it) => (it.takes.startsWith("hex") ? this.#given(it) : []));
    return hexes.map((at, index) => ({ at, kind: "paint", tint: 0, text: String(index + 1) }));
  }

  get sentence() {
    const what =
      this.open && this.open !== WHOSE && /** @type {Record<string, string>} */ (ON_THE_MAP)[this.open.takes];
    if (what) return `Click ${what} on the map, and then “Add to my move”.`;
    return `Choose what is to happen.${this.open ? " If it is only for some units, click them on the map." : ""}`;
  }

  /** @param {Clause} clause */
  #clause(clause) {
    const { turn } = this;
    const { label, takes } = clause;
    const given = this.#given(clause);
    /** @param {string} name */
    const flip = (name) => turn.does(() => this.answers.set(clause, toggled(given, [name])));
    if (takes === "nothing") return tickBox(label, given.length > 0, flip("yes"));
    if (takes === "number" || takes === "text") {
      /** @param {{target: HTMLInputElement}} event */
      const oninput = ({ target }) => this.answers.set(clause, target.value.trim() ? [target.value.trim()] : []);
      const input = h("input", { type: takes, min: 1, value: given.join(" "), oninput });
      return h("label", { class: "listed" }, h("span", {}, label), input);
    }
    const named = given.filter((it) => !clause.kinds.includes(it));
    const open = turn.does(() => (this.open = clause));
    return h(
      "fieldset",
      {},
      h("legend", {}, label),
      h(
        "div",
        { class: "chips" },
        named.map((it) => chip(turn.draft.position.pieces.get(it), it, true, flip(it))),
      ),
      clause === this.open
        ? h("small", { class: "quiet" }, "Click on the map. A second click takes one out.")
        : button("Pick on the map", open, { "aria-label": `Pick on the map: ${label}` }),
      clause.kinds.map((kind) => tickBox(`Any ${kind}`, given.includes(kind), flip(kind))),
    );
  }

  #save() {
    const { turn, order, policy, sealed, clauses } = this;
    const answers = clauses.map((it) => this.#given(it));
    if (!clauses.length || answers.flat().length)
      return turn.add(standingLines(order, { policy, answers, pieces: this.#given(WHOSE), sealed }));
    turn.reason = { text: `Something must be given first. ${this.open ? this.sentence : ""}` };
  }

  element() {
    const { turn, order } = this;
    const ways = order.policies.map(([value, , help]) => {
      const onchange = turn.does(() => this.#become(value));
      const chosen = value === this.policy;
      return [
        tick(capitalised(help), { type: "radio", name: "policy", value, checked: chosen, onchange }),
        chosen && this.clauses.map((it) => this.#clause(it)),
      ];
    });
    const secret = turn.does(() => (this.sealed = !this.sealed));
    return h(
      "section",
      { class: "tool stander", "aria-label": "This standing order" },
      h(
        "div",
        { class: "tool-body" },
        h("h3", {}, capitalised(order.help)),
        ways,
        order.by_unit && this.#clause(WHOSE),
        !order.hidden && tickBox("Keep it secret until it is used", this.sealed, secret),
      ),
      toolFoot(turn, "Add to my move", () => this.#save()),
    );
  }
}

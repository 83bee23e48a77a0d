// An attack being put together: who joins in, what supports it, what to fall back on, and what the dice may do.

import { fill, h } from "../../../views/assets/draw.js";
import { chanceList, forecastList } from "./chances.js";
import { additions, chip, tickBox, toolFoot } from "./controls.js";
import { reasonBox } from "./forms.js";
import { brief, orderOf, toggled } from "./spelling.js";

/** @import { Mark } from "../../../views/assets/wire.js" */
/** @import { Option, Preview } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

const FALLBACKS_LISTED = 5; // with more than this they are chosen on the map alone

export class Composer {
  /** @type {string[]} */
  added = [];
  /** @type {string[]} */
  fallbacks = [];
  /** @type {Preview} */
  preview = {};
  chances = h("div", { class: "forecast" });

  /** @param {Turn} turn @param {Option} option @param {string[]} joiners */
  constructor(turn, option, joiners) {
    this.turn = turn;
    this.option = option;
    this.joiners = joiners;
    const selected = turn.selection.filter((piece) => joiners.includes(piece));
    this.party = option.party ?? [...new Set([...(option.piece ? [option.piece] : []), ...selected])];
    const { planning } = turn.draft.view;
    const verb = option.order.split(" ")[0];
    const rivals = turn.options.filter(
      (it) => it.target && it.target !== option.target && it.order.startsWith(`${verb} `),
    );
    // Only earlier dice can spoil an attack, so only a planned one needs something to fall back on.
    this.others = planning && option.target ? [...new Map(rivals.map((it) => [it.target, it])).values()] : [];
    this.lastResort = planning && Boolean(option.last_resort);
  }

  /** @param {Turn} turn @param {Option} option */
  static async of(turn, option) {
    const { group, piece } = option;
    const joiners = option.joiners ?? (group ? (await turn.draft.ask("joiners", { group, piece })).pieces : []);
    const composer = new Composer(turn, option, joiners);
    await composer.foresee();
    return composer;
  }

  get order() {
    const { option, party, added } = this;
    const last = this.lastResort && option.last_resort ? [option.last_resort[1]] : [];
    return orderOf(option, { party, added, fallbacks: [...this.fallbacks, ...last] });
  }

  async foresee() {
    const { order } = this;
    this.preview = await this.turn.draft.ask("preview", { add: order });
    const { results = [], counts } = this.preview;
    const chances = (this.chances = h("div", { class: "forecast", "aria-busy": String(Boolean(counts)) }));
    if (results.length) fill(chances, chanceList(results, true));
    if (!counts) return;
    fill(chances, h("p", { class: "quiet" }, "Counting the chances…"));
    this.turn.draft
      .forecast({ add: order }, () => this.turn.tool === this && this.chances === chances)
      .then((found) => {
        fill(chances, found && forecastList(found));
        chances.ariaBusy = "false";
      });
  }

  /** @param {Partial<Pick<Composer, "party" | "added" | "fallbacks" | "lastResort">>} changes */
  alter(changes) {
    if (changes.party?.length === 0) return null;
    Object.assign(this, changes);
    return this.foresee();
  }

  /** @param {string} piece */
  toggle(piece) {
    return this.joiners.includes(piece) ? this.alter({ party: toggled(this.party, [piece]) }) : null;
  }

  /** On pieces that could join, on the target again to confirm, or on another target.
   * @param {string} hex @returns {unknown} */
  pick(hex) {
    const { turn, option } = this;
    const here = this.joiners.filter((piece) => turn.hexOf(piece) === hex);
    if (here.length) return this.alter({ party: toggled(this.party, here) });
    if (hex === this.turn.aimOf(option)) return turn.instant || this.preview.reason ? null : turn.add(this.order);
    const other = this.others.find((it) => this.turn.aimOf(it) === hex)?.target;
    if (other) return this.alter({ fallbacks: toggled(this.fallbacks, [other]) });
    turn.tool = null;
    return turn.pick(hex);
  }

  close() {}

  shown() {
    return { selected: this.party, ready: this.joiners.filter((piece) => !this.party.includes(piece)) };
  }

  /** @returns {Mark[]} */
  marks() {
    const { option, fallbacks, preview } = this;
    /** @type {Mark[]} */
    const marks = this.others.map((other) => {
      const place = fallbacks.indexOf(other.target ?? "") + 1;
      return {
        at: this.turn.aimOf(other) ?? "",
        kind: place ? "target" : "option",
        text: place ? `or else ${place}` : "",
      };
    });
    const at = this.turn.aimOf(option);
    return at ? [...marks, { at, kind: "target", text: brief(preview.headline ?? "") }] : marks;
  }

  get #confirm() {
    return this.preview.rolls && this.turn.instant ? "Roll the dice" : "Add to my move";
  }

  get sentence() {
    if (this.preview.reason?.forms?.length) return "Some values are needed first. Click “Give the missing values…”.";
    const joins = this.joiners.length > 1 ? "Click other units to bring them in or leave them out. " : "";
    return `${joins}Check the chances, and then click “${this.#confirm}”.`;
  }

  #fallbacks() {
    const { turn, option, others, fallbacks, lastResort } = this;
    if (!others.length && !(option.last_resort && turn.draft.view.planning)) return null;
    const listed = others.filter((it) => others.length <= FALLBACKS_LISTED || fallbacks.includes(it.target ?? ""));
    /** @param {Option} other */
    const box = ({ target = "", at, tag }) =>
      tickBox(
        `${at}${tag && ` (${tag})`}`,
        fallbacks.includes(target),
        turn.does(() => this.alter({ fallbacks: toggled(fallbacks, [target]) })),
      );
    return h(
      "fieldset",
      {},
      h("legend", {}, "If earlier dice spoil this, go for"),
      listed.map(box),
      listed.length < others.length && h("small", {}, "Click another enemy on the map."),
      option.last_resort &&
        tickBox(
          option.last_resort[0],
          lastResort,
          turn.does(() => this.alter({ lastResort: !lastResort })),
        ),
    );
  }

  element() {
    const { turn, option, preview, joiners, party } = this;
    const { pieces } = turn.draft.position;
    /** @param {string} piece */
    const joiner = (piece) =>
      chip(
        pieces.get(piece),
        piece,
        party.includes(piece),
        turn.does(() => this.toggle(piece)),
      );
    return h(
      "section",
      { class: "tool composer", "aria-label": "This attack" },
      h(
        "div",
        { class: "tool-body" },
        h("h3", {}, preview.said ?? option.label),
        preview.reason && reasonBox(turn, { ...preview.reason, retry: () => ((turn.tool = this), this.foresee()) }),
        preview.headline &&
          h("p", { class: "odds" }, h("b", {}, preview.headline), h("span", {}, preview.reasons?.join(" · "))),
        joiners.length > 1 &&
          h("div", { class: "chips", role: "group", "aria-label": "Who takes part" }, joiners.map(joiner)),
        additions(option.extras, option.choices ?? [], this.added, (added) => turn.does(() => this.alter({ added }))()),
        this.chances,
        this.#fallbacks(),
        preview.trusted?.map((why) => h("small", { class: "quiet" }, `Taken on your word, because ${why}.`)),
      ),
      toolFoot(turn, this.#confirm, () => turn.add(this.order), { disabled: Boolean(preview.reason) }),
    );
  }
}

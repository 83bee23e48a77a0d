// Writing a move on a module's map. Any counter can be dragged anywhere, and the program says what else it can do.

import { button, h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { choosePiece } from "./palette.js";

/** @import { ModuleBoard } from "../../../views/assets/module/board.js" */
/** @import { Placed } from "../../../views/assets/module/heaps.js" */
/** @import { Landing, Look, Spot } from "../../../views/assets/module/payloads.js" */
/** @import { Option } from "../table/payloads.js" */
/** @import { Turn } from "../table/turn.js" */
/** @import { Spare } from "./palette.js" */

const MOST_ASKED_ABOUT = 100;

/** @template T, K @param {T[]} items @param {(item: T) => K} key @returns {Map<K, T[]>} */
function grouped(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return groups;
}

export class Handling {
  /** The offers for the counters in hand, and what they were asked for. @type {{key: string, options: Option[]}} */
  #offers = { key: "", options: [] };

  /** @param {Turn} turn @param {ModuleBoard} board */
  constructor(turn, board) {
    this.turn = turn;
    this.board = board;
  }

  /** Take over the board's clicks. */
  attach() {
    const { turn, board } = this;
    board.ask("");
    board.grab = (_, id) => turn.draft.view.asking && !turn.draft.position.pieces.get(id ?? "")?.lie?.hidden;
    board.onland = (pieces, from, to) => this.#give(() => this.#moves(pieces, from, to));
    board.tray.actions = (held) => this.#actions(held);
  }

  /** Unlike a button, a drag is still meant if the draft has changed since it began. @param {() => Promise<string[]>} orders */
  #give(orders) {
    const { turn } = this;
    return turn.draft.serially(async () => {
      const lines = await orders();
      if (lines.length) await turn.add(lines.join("\n"));
      turn.draw();
    })();
  }

  /** The start of an order. It is longer while orders are being sealed. @param {string} verb */
  #verb(verb) {
    return this.turn.draft.view.options.find((it) => it.kind === "spare" && it.label === verb)?.order ?? verb;
  }

  /** On a stack that is there, or else where the module's grid puts it. @param {Spot} spot @param {Look} look @param {string[]} except @returns {Promise<Landing>} */
  #landing(spot, look, except) {
    const stack = this.board.stackAt(spot, look, except);
    const { map, x, y } = stack ?? spot;
    return call(`${this.turn.draft.path}/landing`, { map, x, y, exact: Boolean(stack ?? look.free) });
  }

  /** Stacks keep their distances. Hidden pieces need an order of their own. @param {string[]} pieces @param {Spot} from @param {Spot} to */
  async #moves(pieces, from, to) {
    const { board } = this;
    const { view } = this.turn.draft;
    const carried = board.found(pieces).filter((it) => !it.lie.hidden);
    const parts = grouped(carried, ({ id, lie }) => [lie.map, lie.x, lie.y, view.ghosts.includes(id)].join());
    const orders = [];
    for (const part of parts.values()) {
      const { lie } = part[0];
      const spot = lie.map === from.map ? { ...to, x: to.x + lie.x - from.x, y: to.y + lie.y - from.y } : to;
      const { map, x, y, words } = await this.#landing(spot, board.counters.look(lie), pieces);
      if (map !== lie.map || x !== lie.x || y !== lie.y)
        orders.push(`${this.#verb("move")} ${part.map(({ id }) => id).join(", ")} to ${words}`);
    }
    return orders;
  }

  /** @param {Spare} spare */
  #bring({ name, showing, own }) {
    const { board } = this;
    board.ask(`Click where ${name} goes.${own ? "" : " Hold Shift to add several."}`, (spot, again) => {
      if (own || !again) board.ask("");
      return this.#give(async () => {
        const { words } = await this.#landing(spot, board.counters.look(showing), []);
        return [`${this.#verb(own ? "place" : "add")} ${name} at ${words}`];
      });
    });
  }

  /** The same as a drag, in two clicks. @param {Placed[]} held */
  #send(held) {
    const { board } = this;
    const pieces = held.map(({ id }) => id);
    board.ask("Click where to go, on any map.", (spot) => (board.ask(""), board.onland(pieces, held[0].lie, spot)));
  }

  /** @param {Placed[]} held */
  #actions(held) {
    const { board, turn } = this;
    const mine = held.filter(({ lie }) => !lie.hidden);
    const add = () => choosePiece(board.counters, turn.draft.position, (spare) => this.#bring(spare));
    if (!mine.length) return button("Add a counter…", add);
    const movable = mine.filter(({ lie }) => !board.counters.look(lie).fixed);
    const ways = grouped(this.#offered(mine.map(({ id }) => id)), (it) => it.joint ?? it.order);
    const single = [...ways.values()].filter(([it]) => !it.form || mine.length === 1);
    const headed = grouped(single, ([it]) => it.detail);
    /** @param {Option[]} like the same offer, for each piece that has it */
    const choose = (like) => turn.does(() => turn.choose({ ...like[0], order: this.#together(like) }))();
    const buttons = (headed.get("") ?? []).map((like) => button(h("bdi", {}, like[0].label), () => choose(like)));
    headed.delete("");
    const groups = [...headed].map(([label, likes]) =>
      h(
        "optgroup",
        { label },
        likes.map((like) => h("option", { value: single.indexOf(like) }, like[0].label)),
      ),
    );
    /** @type {HTMLSelectElement} */
    const list = h("select", { "aria-label": "More to do" }, h("option", { value: "" }, "More…"), groups);
    list.addEventListener("change", () => list.value && choose(single[Number(list.value)]));
    return [movable.length > 0 && button("Move…", () => this.#send(movable)), buttons, groups.length > 0 && list];
  }

  /** @param {Option[]} like */
  #together(like) {
    const { joint, order } = like[0];
    const parts = grouped(like, (it) => this.turn.draft.view.ghosts.includes(it.piece ?? "")).values();
    return joint
      ? [...parts].map((part) => joint.replace("{}", () => part.map((it) => it.piece).join(", "))).join("\n")
      : order;
  }

  /** Those that are known. If they are out of date, the tray is drawn again when the answer comes. @param {string[]} pieces */
  #offered(pieces) {
    const { draft } = this.turn;
    const key = JSON.stringify([pieces, draft.now]);
    if (key === this.#offers.key) return this.#offers.options;
    const offers = (this.#offers = { key, options: /** @type {Option[]} */ ([]) });
    const [piece, ...others] = pieces.slice(0, MOST_ASKED_ABOUT);
    draft.serially(async () => {
      if (offers !== this.#offers) return;
      offers.options = (await draft.ask("options", { piece, others })).options;
      this.board.tray.draw();
    })();
    return [];
  }
}

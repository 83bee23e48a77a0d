// Small controls that several parts of the table share.

import { button, h } from "../../../views/assets/draw.js";
import { pieceLine } from "../../../views/assets/telling.js";

/** @import { Piece } from "../../../views/assets/wire.js" */
/** @import { Addition } from "./payloads.js" */
/** @import { Choice, Turn } from "./turn.js" */

const MOST_LISTED = 60;

/** All that is said of a piece. @param {Piece | undefined} piece */
export const about = (piece) => [piece?.name, piece?.words, piece?.detail].filter(Boolean).join("\n");

/**
 * A piece as a button, which is pressed while the piece is picked.
 * @param {Piece | undefined} piece @param {string} id @param {boolean} pressed @param {(event: MouseEvent) => unknown} onclick
 */
export function chip(piece, id, pressed, onclick) {
  const attributes = { class: "chip", "aria-pressed": String(pressed), "data-chip": id, title: about(piece) };
  return button(piece ? pieceLine(piece) : id, onclick, attributes);
}

/** @param {Turn} turn @param {Choice} choice */
export function choiceButton(turn, { label, detail, order, run }) {
  const words = [h("span", {}, label), detail && h("small", {}, detail)];
  return button(words, turn.does(run), { class: "choice", "data-order": order });
}

/** Buttons, with a search box if there are many. @param {Turn} turn @param {Choice[]} choices */
export function choiceList(turn, choices) {
  const list = h("div", { class: "choices" });
  /** @param {string} words */
  const narrow = (words) => {
    const found = choices.filter((it) => it.label.toLowerCase().includes(words.toLowerCase()));
    list.replaceChildren(...found.slice(0, MOST_LISTED).map((it) => choiceButton(turn, it)));
  };
  narrow("");
  if (choices.length <= MOST_LISTED / 3) return list;
  const search = h("input", {
    type: "search",
    placeholder: `Search ${choices.length} choices`,
    "aria-label": "Search the choices",
  });
  search.addEventListener("input", () => narrow(search.value));
  return h("div", { class: "searched" }, search, list);
}

/**
 * The buttons under a tool.
 * @param {Turn} turn @param {string} label @param {() => unknown} confirm
 * @param {{disabled?: boolean, between?: HTMLElement}} [how]
 */
export function toolFoot(turn, label, confirm, { disabled = false, between } = {}) {
  const cancel = turn.does(() => turn.dropTool());
  const confirming = button(label, turn.does(confirm), { class: "primary", disabled });
  return h("div", { class: "tool-foot" }, button("Cancel", cancel), between, confirming);
}

/** @param {string} label @param {boolean} checked @param {() => unknown} onchange */
export function tickBox(label, checked, onchange) {
  return h("label", { class: "tick" }, h("input", { type: "checkbox", checked, onchange }), h("span", {}, label));
}

/**
 * What may be added to an order: a tick for each thing that stands alone, and a list for each set of alternatives.
 * @param {Addition[]} extras @param {[string, Addition[]][]} choices
 * @param {string[]} added @param {(added: string[]) => unknown} onchange
 */
export function additions(extras, choices, added, onchange) {
  const alternatives = choices.flatMap(([, ways]) => ways.map(([, text]) => text));
  const order = [...alternatives, ...extras.map(([, text]) => text)];
  /** @param {string[]} out @param {string} text */
  const swap = (out, text) => onchange(order.filter((it) => it === text || (added.includes(it) && !out.includes(it))));
  const lists = choices.map(([heading, ways]) => {
    /** @type {HTMLSelectElement} */
    const list = h(
      "select",
      {
        onchange: () =>
          swap(
            ways.map(([, text]) => text),
            list.value,
          ),
      },
      h("option", { value: "" }, "None"),
      ways.map(([label, value]) => h("option", { value, selected: added.includes(value) }, label)),
    );
    return ways.length > 0 && h("label", { class: "listed" }, h("span", {}, heading), list);
  });
  const ticks = extras
    .filter(([, text]) => !alternatives.includes(text))
    .map(([label, text]) => tickBox(label, added.includes(text), () => swap([text], added.includes(text) ? "" : text)));
  return [lists, ticks];
}

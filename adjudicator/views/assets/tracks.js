// A track: a row of boxes with a marker on one, or a row of medals to be won.

import { around } from "./aids.js";
import { button, capitalised, classes, h, icon } from "./draw.js";

/** @import { Track } from "./wire.js" */

const MOST_BOXES = 21; // a longer track shows only those round its marker
const MOST_WHEN_ENDLESS = 11;

/** With `onset`, a click on a box asks for the marker to go there. @param {Track} track @param {{ onset?: (value: number) => unknown }} how */
export function track({ name, value, least, most, labels, medals, art }, { onset } = {}) {
  const title = h("bdi", { class: "name" }, capitalised(name));
  if (medals) {
    const slots = around(1, MOST_BOXES, 1, Math.max(most, value)).map((number) => {
      return h("span", { class: classes({ slot: true, won: number <= value }) }, icon(art, 16));
    });
    const row = h("span", { class: "boxes", role: "img", "aria-label": `${value} of ${most}` }, slots);
    return h("div", { class: "track medals", "data-track": name }, title, row);
  }
  /** @param {number} number */
  const label = (number) => labels[number - least] ?? String(number);
  const boxes = around(value, most - least < MOST_BOXES ? MOST_BOXES : MOST_WHEN_ENDLESS, least, most).map((number) => {
    const here = number === value;
    const attributes = { class: classes({ box: true, here }), "aria-current": here && "true" };
    return onset ? button(label(number), () => onset(number), attributes) : h("span", attributes, label(number));
  });
  const spoken = onset ? { role: "group", "aria-label": name } : { role: "img", "aria-label": label(value) };
  return h("div", { class: "track", "data-track": name }, title, h("span", { class: "boxes", ...spoken }, boxes));
}

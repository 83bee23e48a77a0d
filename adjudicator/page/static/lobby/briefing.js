// A scenario as both players see it before either signs: its map and its briefing.

import { capitalised, h } from "../../../views/assets/draw.js";
import { preview } from "../module/starting.js";
import { action, bullets, definitions, dialog, field, input, row } from "../shell.js";
import { addressOf } from "./pictures.js";
import { sendByHand } from "./sending.js";
import { titleParts } from "./words.js";

/** @import { Briefing, Pair, Person } from "./payloads.js" */

/** @param {Briefing} briefing */
export function briefingOf({ title, game, about, picture, table, whole_map: whole, caption, terms }) {
  const { name, rest } = titleParts(title, game);
  const map = (svg = picture) => h("img", { src: addressOf(svg ?? ""), alt: `The map of ${name}, as play begins` });
  const enlarge = () => dialog(name, h("div", { class: "big-map", tabindex: 0 }, map(whole))).classList.add("wide");
  return [
    h(
      "div",
      {},
      h("p", { class: "eyebrow" }, game),
      h("h2", { class: "greeting" }, name),
      h("p", { class: "quiet" }, rest || about),
    ),
    table && preview(table),
    picture &&
      h(
        "figure",
        { class: "map-picture" },
        map(),
        h("figcaption", {}, h("small", {}, caption), whole && action("The whole map", enlarge)),
      ),
    terms.length > 0 &&
      h(
        "section",
        { class: "leaf" },
        h("h3", {}, "Briefing"),
        bullets(terms.map((it) => it.replace(/^Briefing: /, ""))),
      ),
  ];
}

/** @param {Pair[]} terms */
export const termsList = (terms) => definitions(terms.map((it) => it.map(capitalised)));

/** @param {string} name */
export const gameName = (name) =>
  field("Save this game as", input({ name: "name", required: true, maxlength: 60, value: name }));

/** @param {{name: string, email: string, key: string}} me @param {string} whom */
export function keyButton({ name, email, key }, whom) {
  const text = `${key} ${name}${email && ` <${email}>`}`;
  const mail = { file: `Public key of ${name}.txt`, text, title: `The public key of ${name}`, to: [] };
  return row(action("Send my public key…", () => sendByHand(mail, whom, "This part of your key is safe to send.")));
}

/** Eight groups of digits, set out for reading aloud. @param {Pick<Person, "fingerprint">} person */
export const fingerprintOf = ({ fingerprint }) => h("code", { class: "fingerprint" }, fingerprint);

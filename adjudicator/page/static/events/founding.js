// The events that this player directs, and the form that begins another.

import { button, h, plural } from "../../../views/assets/draw.js";
import { FIRST_SCENARIO } from "../lobby/gallery.js";
import { listLine } from "../lobby/home.js";
import { claim } from "../lobby/inbox.js";
import { sign } from "../lobby/pictures.js";
import { shortTitle, titleParts } from "../lobby/words.js";
import { call } from "../program.js";
import { PRIMARY, confirming, field, filePicker, form, go, input, leaf, link, present, row } from "../shell.js";
import { handedScreen, screens, select, tallRadios, toggle } from "../shell.js";

/** @import { Upload } from "../controls.js" */
/** @import { Catalogue } from "../lobby/payloads.js" */
/** @import { Report } from "./payloads.js" */
/** @typedef {{name?: string, email?: string, key?: string}} Entrant */
/** @typedef {{days: number, grace: number, referee: string}} Choice With the scenario and its options. */

const SYSTEMS = [
  { value: "round robin", label: "Round robin", help: "Everybody plays everybody" },
  { value: "knock-out", label: "Knock-out", help: "List the strongest first. They get any byes" },
];

/** @param {string} name @param {Upload[]} files */
export function foundFromFile(name, files) {
  const words = `${name} holds the terms of an event. Signing them makes you its director.`;
  confirming("Direct this event?", h("p", {}, words), "Sign the terms", async () => {
    const made = await call("event-file", { files });
    return () => go(link("event", made.name));
  });
}

/** @param {Entrant} entrant */
const entrantRow = ({ name, email, key } = {}) =>
  h(
    "li",
    {},
    field("Name", input({ value: name, maxlength: 100, "data-part": "name" })),
    field("Email", input({ value: email, type: "email", "data-part": "email" })),
    field("Public key", input({ value: key, placeholder: "ssh-ed25519 AAAA…", "data-part": "key" })),
  );

/** The rows that are not blank. @param {Element} list @returns {Entrant[]} */
const entrantsIn = (list) =>
  [...list.children]
    .map((item) => [...item.querySelectorAll("input")].map((it) => [it.dataset.part, it.value.trim()]))
    .filter((parts) => parts.some(([, value]) => value))
    .map(Object.fromEntries);

export const foundEvent = handedScreen("new-event", (_, /** @type {string} */ title, /** @type {Choice} */ choice) => {
  const list = h("ol", { class: "entrants" }, [{}, {}].map(entrantRow));

  function another() {
    list.append(entrantRow());
    list.lastElementChild?.querySelector("input")?.focus();
  }

  /** @param {Upload[]} files */
  async function load(files) {
    for (const file of files) {
      const { entrants } = await call("entrants", file);
      list.replaceChildren(...[...entrantsIn(list), ...entrants].map(entrantRow));
    }
  }
  claim("everything", (_, files) => load(files));

  /** @param {Record<string, string>} values */
  async function submit({ name, system, match }) {
    const made = await call("events", { ...choice, name, system, match: Boolean(match), entrants: entrantsIn(list) });
    await go(link("event", made.name));
  }

  const fields = [
    field("The event’s name", input({ name: "name", required: true, maxlength: 60, placeholder: "Spring Cup 2027" })),
    tallRadios("Pairing", "system", SYSTEMS),
    toggle("Each pair plays a match", { name: "match" }, "That is two games with the sides swapped, for one result."),
    h("h3", {}, "Entrants"),
    h("p", {}, "Ask each of them to click “Send my public key”, under Settings. Then drop their files on this page."),
    list,
    row(button("Add an entrant", another), filePicker("Choose key files, or a CSV file…", load)),
    h(
      "p",
      {},
      `A move may take ${plural(choice.days, "day")}, with ${plural(choice.grace, "day")} of grace.`,
      !choice.referee && " You are the referee.",
    ),
    h("p", { class: "warning" }, "Once you have signed, the terms and the entrants are fixed."),
    row(h("button", PRIMARY, "Sign the terms")),
  ];
  present("New event", null, h("div", { class: "page" }, leaf(title, form(fields, submit))));
});

/** @param {Report} report */
function line({ name, event, terms, entrants, finished, standings }) {
  const leaders = standings.filter((it) => it.rank === 1).map((it) => it.name);
  const how = h("span", { class: "how" }, finished ? `Won by ${leaders.join(" and ")}` : `${entrants.length} entrants`);
  const picture = h("span", { class: "thumbnail" }, sign("flag"));
  return listLine("", picture, h("a", { href: link("event", name) }, event), terms.Scenario, how);
}

screens.set("events", async () => {
  /** @type {{events: Report[]}} */
  const { events } = await call("events");
  /** @type {Catalogue} */
  const { scenarios } = await call("scenarios");
  const forTwo = scenarios
    .filter((it) => it.seats.length === 2)
    .map((it) => [it.name, `${shortTitle(it.game, it.ruleset)}: ${titleParts(it.title, it.game).name}`]);
  const about =
    "As a director, you sign one set of terms for all the games. The program pairs the entrants, " +
    "and keeps the standings from the moves that they copy to you.";
  present(
    "My events",
    null,
    h(
      "div",
      { class: "page" },
      events.length > 0 && h("ul", { class: "game-lines" }, events.map(line)),
      leaf(
        "Run a tournament",
        h("p", {}, about),
        form(
          [
            field("The scenario", select({ name: "name" }, forTwo, FIRST_SCENARIO)),
            row(h("button", PRIMARY, "Next: the terms")),
          ],
          (it) => go(link("event-on", it.name)),
        ),
        h("small", {}, "For a scenario of your own, drop its file on this page, and click “Run an event on it”."),
      ),
    ),
  );
});

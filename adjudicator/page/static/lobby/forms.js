// The forms for what a player signs besides a turn.

import { fill, h } from "../../../views/assets/draw.js";
import { Fault, call, pathOf } from "../program.js";
import { bullets, confirming, field, input, route, tallRadios, tick, toggle } from "../shell.js";
import { blankField } from "../table/forms.js";
import { filledIn } from "../table/spelling.js";
import { limitFields, limitOrder } from "./company.js";
import { showGame } from "./sending.js";
import { dayOf, dueWords, listOf } from "./words.js";

/** @import { Values } from "../controls.js" */
/** @import { Affairs, Corrections, Fork, Version } from "./payloads.js" */
/** @typedef {false | null | "" | {label: string, fields?: () => any, order: (values: Values) => string}} Kind */

/**
 * Sign something, and give what is to follow: the screen of this game, or of one that it has begun.
 * @param {Affairs} game @param {string} what @param {object} fields
 */
export async function signing(game, what, fields) {
  const done = await call(`${pathOf(game.name)}/${what}`, fields);
  return () => showGame(done.game ?? game.name, done);
}

/** @param {Affairs} game @param {string} what @param {object} [fields] */
export const signNow = async (game, what, fields = {}) => (await signing(game, what, fields))();

/** @param {string} label */
const remark = (label) => field(`${label} (optional)`, input({ name: "text", maxlength: 500 }));

/** @param {string} label @param {string} help */
const needed = (label, help, name = "what") => field(label, input({ name, required: true }), help);

/** @param {string} label */
export const keyField = (label, name = "what") =>
  field(
    label,
    input({ name, required: true, "data-key": true }),
    "They send it from Settings. Paste it, or drop its file here.",
  );

/** The table's own forms, and then the order language for what they do not cover.
 * @param {Omit<Corrections, "edition">} open @param {string} usage @returns {Kind} */
function puttingRight({ correction_forms: forms, choice_names: called }, usage) {
  const names = new Map(Object.entries(called));
  /** @type {Kind[]} */
  const kinds = forms.map((form) => ({
    label: form.help,
    fields: () => form.required.map((blank) => blankField(blank, { name: blank.name, required: true }, "", names)),
    order: (values) => (filledIn(form, values) ?? "").replace(/^propose /, ""),
  }));
  kinds.push({
    label: "Something else, which I will write out.",
    fields: () => needed("The correction", `Write: ${usage.replace(/^(propose )?set /, "")}`),
    order: ({ what }) => `set ${what.replace(/^\s*set /i, "")}`,
  });
  const { fields, order } = oneOf("What is wrong?", kinds, "wrong");
  return { label: "Putting a piece right", fields: () => fields, order };
}

/** What players can propose and a referee can rule alike, besides a result. @param {Corrections} open @returns {Kind[]} */
export const corrections = ({ edition, ...open }) => [
  edition && {
    label: `Going on under edition ${edition.number} of the rules`,
    fields: () => [h("p", {}, "It fixes:"), bullets(edition.fixes)],
    order: () => `edition ${edition.number}`,
  },
  open.correction && puttingRight(open, open.correction),
  {
    label: "Allowing an order that the program refuses",
    fields: () => needed("The order", "Write it as under “Orders as text”. It is let through once."),
    order: ({ what }) => `allow ${what}`,
  },
  {
    label: "A new referee",
    fields: () => keyField("The referee’s public key"),
    order: ({ what }) => `referee ${what.trim()}`,
  },
];

/** A choice among corrections, with the fields of the chosen one below it. @param {string} legend @param {Kind[]} offered */
export function oneOf(legend, offered, name = "kind") {
  const kinds = offered.flatMap((it) => it || []);
  const details = h("div", { class: "stack" }, kinds[0].fields?.());
  const choice = tallRadios(
    legend,
    name,
    kinds.map(({ label }, index) => ({ value: String(index), label })),
  );
  choice.addEventListener("change", (/** @type {Event} */ { target }) =>
    fill(details, kinds[Number(/** @type {HTMLInputElement} */ (target).value)].fields?.()),
  );
  return { fields: [choice, details], order: (/** @type {Values} */ values) => kinds[+values[name]].order(values) };
}

/** @param {Affairs} game */
export function propose(game) {
  if (!game.can_propose) throw new Fault("You can propose something only when it is your move.");
  const { fields, order } = oneOf("I propose", [
    { label: "A draw", order: () => "result draw" },
    ...game.players.map(([side, name]) => ({
      label: `A win for ${side === game.seat ? "me" : name}`,
      order: () => `result ${side} wins`,
    })),
    game.players.length > 2 && {
      label: "A shared win",
      fields: () => game.players.map(([side, name]) => tick(name, { name: `wins ${side}` })),
      order(values) {
        const sides = game.players.map(([side]) => side).filter((side) => values[`wins ${side}`]);
        if (sides.length < 2) throw new Fault("Tick the two or more players who share the win.");
        return `result ${sides.join(" and ")} win`;
      },
    },
    !game.limit_is_fixed && { label: "A new time limit", fields: () => limitFields(game.limit), order: limitOrder },
    ...corrections(game),
  ]);
  const words = "It goes in a mail of its own. Play stops until your opponent agrees or declines.";
  confirming("Propose something", [fields, h("p", {}, words)], "Sign the proposal", (values) =>
    signing(game, "propose", { head: game.head, correction: order(values) }),
  );
}

/** @param {Affairs} game */
export function resign(game) {
  const words = "This is final. You lose the game, and whatever you have kept hidden is shown.";
  const fields = [h("p", {}, words), !game.bot && remark("A parting word")];
  confirming("Resign?", fields, "Resign", (values) => signing(game, "resign", values), "danger");
}

/** @param {Affairs} game */
export function away(game) {
  const fields = [
    h("p", {}, "Your time for a move does not run while you are away. Your next move ends the absence."),
    h("p", {}, `Send this before you are overdue. It can add ${game.limit.away} days in the whole game.`),
    field("My last day away", input({ name: "until", type: "date", required: true })),
    remark("A word of explanation"),
  ];
  confirming("I will be away", fields, "Sign it", (values) => signing(game, "away", values));
}

/** @param {Affairs} game */
export function claimOverdue(game) {
  const words = "A claim puts the delay on the record, for a referee. It does not end the game.";
  const fields = [h("p", {}, `${dueWords(game, new Date())}. ${words}`), remark("A message")];
  confirming("Claim that the move is overdue", fields, "Sign the claim", (values) => signing(game, "overdue", values));
}

/** @param {Affairs} game */
export function handOver(game) {
  const fields = [
    h("p", {}, "Your side, with its hand and notes, goes to a substitute or to a new key of your own."),
    keyField("The new player’s public key", "key"),
    needed("Their name", "", "name"),
    field("Their email address (optional)", input({ name: "email", type: "email" })),
    h("p", { class: "warning" }, "This is final. Send the file to the new player as well as to your opponent."),
  ];
  confirming("Hand my side over", fields, "Hand it over", (values) => signing(game, "handover", values), "danger");
}

/** @param {Affairs} game */
export function replaceWitness(game, url = "") {
  const fields = [
    h("p", {}, "The new witness gives the dice once every player has asked for it. This program will call it now."),
    field("Its address", input({ name: "url", type: "url", required: true, value: url, placeholder: "https://" })),
  ];
  confirming("Ask for another dice witness", fields, "Ask for it", (values) => signing(game, "witness", values));
}

/** @param {Affairs} game */
export function allowAnswers(game) {
  const { cards, notes } = game.allowed;
  const words =
    "Some orders stand on your opponent’s word, because the program cannot check them. An automatic answer gives " +
    "nothing away on such an order, unless you allow it here. It never touches your hand.";
  const fields = [
    h("p", {}, words),
    field(
      "Cards that they may draw between my moves",
      input({ name: "cards", type: "number", min: 0, value: cards, required: true }),
    ),
    toggle("Open my sealed notes when play calls for them", { name: "notes", checked: notes }),
  ];
  confirming("Automatic answers in this game", fields, "Keep these", async (values) => {
    await call(`${pathOf(game.name)}/allow`, { cards: Number(values.cards), notes: "notes" in values });
    return route;
  });
}

/** @param {Affairs} game */
export function confirmRestored(game) {
  const fields = [
    h("p", {}, "Moving on an old copy of a game would let your opponent choose dice. One check rules that out."),
    field(
      "The code of your last move",
      input({ name: "code", required: true, autocomplete: "off" }),
      "In your mail’s Sent folder, open the last move that you sent in this game. Its second line ends with “id” and " +
        "a code of twelve letters and digits. If you have sent none, type none.",
    ),
  ];
  confirming("Is this copy up to date?", fields, "Check it", async (values) => {
    await call(`${pathOf(game.name)}/confirm`, values);
    return route;
  });
}

/** @template {Version} V @param {V[]} versions @param {(version: V) => string} label @param {V} [chosen] */
export function versionChoice(versions, label, chosen) {
  const choices = versions.map((it) => ({
    value: it.id,
    label: label(it),
    help: [
      `Signed on ${dayOf(it.time, { hour: "2-digit", minute: "2-digit" })}: ${it.said.join("; ") || "no orders"}.`,
      it.dice.length > 0 && ` Its dice were ${it.dice.join(", ")}.`,
    ],
  }));
  return tallRadios("Which version stands?", "id", choices, chosen?.id ?? "");
}

/** @param {Affairs} game @param {Fork} fork */
export function pickVersion(game, fork) {
  const choice = versionChoice(
    fork.versions,
    ({ held, picked_by: by }) =>
      `${held ? "The version that you have" : "The other version"}${by.length ? `, chosen by ${listOf(by)}` : ""}`,
    fork.versions.find((it) => it.picked_by.length),
  );
  const fields = [
    h("p", {}, "An old backup can cause this, and so can cheating. Talk it over first: you must both pick the same."),
    fork.dice_differ && h("p", { class: "warning" }, "The dice differ between the two."),
    choice,
  ];
  confirming("Pick a version", fields, "Sign my pick", (values) => signing(game, "pick", values));
}

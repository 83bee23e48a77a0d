// What is given in a dialog and not on the map: a branch of one's own, a note, a roll, and plain text.

import { button, capitalised, fill, fold, h } from "../../../views/assets/draw.js";
import { Fault } from "../program.js";
import { confirming, dialog, field, select } from "../shell.js";
import { choiceList } from "./controls.js";
import { pointer } from "./forms.js";

/** @import { Change } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

/** A refusal keeps the dialog open, with what was typed. @param {Turn} turn @param {Change} change */
async function give(turn, change) {
  const reason = await turn.draft.change(change);
  if (reason) throw new Fault(reason.text);
  return turn.does(() => (turn.putDown(), turn.onchange()));
}

/** @param {Turn} turn @returns {[string, string][]} */
function piecesOf(turn) {
  const pieces = [...turn.draft.position.pieces.values()].filter((it) => it.at);
  return pieces.map(({ id, name, at }) => [id, `${capitalised(name || id)} on ${at}`]);
}

/** A branch on something that no roll's outcomes list. @param {Turn} turn */
export function ownBranch(turn) {
  const { results, states, seats } = turn.game.conditions;
  const compared = ["is at least …", "is at most …", "is exactly …"];
  /** @param {string[]} values */
  const either = (values) => values.flatMap((value) => [`is ${value}`, `is not ${value}`]);
  const ofPieces = [
    ...either(["gone", ...states]),
    ...[
      "has retreated",
      "has not retreated",
      "is at …",
      "is adjacent to …",
      "has at least … steps",
      "has at most … steps",
    ],
  ];
  /** @type {[subject: string, label: string, relations: string[]][]} */
  const subjects = [["total", "The last roll", compared]];
  for (const [name, values] of results) subjects.push([name, capitalised(name), either(values)]);
  for (const seat of seats) subjects.push([`score of ${seat}`, `The score of ${seat}`, compared]);
  if (turn.hex) subjects.push([turn.hex, `Hex ${turn.hex}`, either(["empty"])]);
  for (const [id, label] of piecesOf(turn)) subjects.push([id, label, ofPieces]);
  const value = h("input", { name: "value" });
  const blank = h(
    "div",
    {},
    field("In place of the dots", value),
    pointer(turn, value, (hex) => [hex]),
  );
  const dots = () => (blank.hidden = !(value.required = relation.value.includes("…")));
  /** @type {HTMLSelectElement} */
  const relation = h("select", { name: "relation", onchange: dots });
  const relate = () => {
    fill(
      relation,
      subjects[subject.selectedIndex][2].map((words) => h("option", {}, words)),
    );
    dots();
  };
  const subject = select(
    { name: "subject", onchange: relate },
    subjects.map(([name, label]) => [name, label]),
    turn.selection[0],
  );
  relate();
  const words = h("p", {}, "The orders that you click next are carried out only if this is so by then.");
  confirming("Only if…", [words, field("This", subject), field("Is so", relation), blank], "Plan for that", (values) =>
    give(turn, { condition: `${values.subject} ${String(values.relation).replace("…", String(values.value))}` }),
  );
}

/** @param {Turn} turn */
export function freeRoll(turn) {
  const children = [
    h("p", {}, "For anything that the program does not roll by itself."),
    field("Dice", h("input", { name: "dice", required: true, value: "1d6" }), "As in 2d6, or 1d10+2."),
    field("For", h("input", { name: "purpose", required: true })),
  ];
  confirming("Roll dice", children, "Add to my move", ({ dice, purpose }) =>
    give(turn, { add: `roll ${dice} for ${purpose}` }),
  );
}

/** A note in the player's own words, and showing one that was made earlier. @param {Turn} turn */
export function secretNotes(turn) {
  const own = turn.draft.view.notes.filter(([label]) => !turn.game.conditions.notes.includes(label));
  /** @param {[string, string | null]} note */
  const earlier = ([label, text]) =>
    h(
      "div",
      { class: "settled" },
      h("p", {}, h("b", {}, label), h("span", {}, text)),
      button("Show it to everyone", () => (box.close(), turn.does(() => turn.add(`open ${label}`))())),
    );
  const children = [
    own.map(earlier),
    h("p", {}, "Your opponent sees only its name until you show it, and you cannot change it unnoticed."),
    field("Name", h("input", { name: "label", required: true, maxlength: 60 })),
    field("Secret text", h("textarea", { name: "text", rows: 5, required: true })),
  ];
  const box = confirming("Secret notes", children, "Add to my move", ({ label, text }) =>
    give(turn, { add: `seal ${label}:\n${String(text).trim()}\nend seal` }),
  );
}

/** @param {Turn} turn */
export function asText(turn) {
  const area = h("textarea", { name: "text", rows: 12, spellcheck: "false", class: "typed" }, turn.draft.view.text);
  const usage = turn.game.verbs.map(([written, help]) => h("p", {}, h("code", {}, written), h("small", {}, help)));
  const children = [
    field("My orders, one on each line", area),
    fold("Every order of this game", false, h("div", { class: "usage" }, usage)),
  ];
  confirming("Orders as text", children, "Use these orders", () => give(turn, { text: area.value, at: null }));
}

/** Everything that a click on the map could do now. @param {Turn} turn */
export function asList(turn) {
  const { pieces } = turn.draft.position;
  /** @param {string} id */
  const named = (id) => `${pieces.get(id)?.name || id}${turn.hexOf(id) ? ` on ${turn.hexOf(id)}` : ""}`;
  const pickable = turn.picks.flatMap((option) => option.piece ?? []);
  const choices = [
    ...turn.options.filter((it) => !it.anywhere).map((option) => ({ ...option, run: () => turn.choose(option) })),
    ...pickable.map((id) => ({
      label: `${turn.picked.includes(id) ? "Leave out" : "Pick"} ${named(id)}`,
      run: () => turn.toggle(id),
    })),
    ...turn.actors.map((id) => ({ label: `Pick up ${named(id)}`, run: () => turn.take([id]) })),
  ];
  const closing = choices.map((choice) => ({ ...choice, run: () => (box.close(), choice.run()) }));
  const box = dialog("The map’s choices", choiceList(turn, closing));
}

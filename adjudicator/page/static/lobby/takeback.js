// Picking a move from the log, to take it back or to protest it.

import { fill, h } from "../../../views/assets/draw.js";
import { Fault, call, pathOf } from "../program.js";
import { act, bullets, confirming, field, input, radios } from "../shell.js";
import { signing } from "./forms.js";
import { dayOf, seenWords } from "./words.js";

/** @import { Affairs, Move, Undone } from "./payloads.js" */

/** What both players are shown of a take-back. @param {Undone} undone */
export const whatGoes = (undone) =>
  h(
    "div",
    { class: "undone stack" },
    h("h3", {}, "All this would be undone"),
    bullets(undone.lines.length ? undone.lines : ["Orders that have not been carried out yet"], { tabindex: 0 }),
    h("p", { class: undone.dice || undone.cards ? "warning" : "quiet" }, seenWords(undone)),
  );

/** @param {Affairs} game @returns {Promise<Move[]>} */
const movesOf = async (game) => (await call(`${pathOf(game.name)}/moves`)).moves;

/** A line of the log may come of an earlier move's plan, so the latest move up to `entry` is chosen. @param {Move[]} moves @param {number} entry */
export function picker(moves, entry) {
  const choices = moves.map((move) => ({
    value: String(move.entry),
    label: [h("bdi", {}, move.name), `, ${dayOf(move.time)}`],
    help: move.glimpse.join(" · "),
  }));
  const chosen = (moves.find((move) => move.entry <= entry) ?? moves[0]).entry;
  const element = radios("Which move?", "entry", choices, String(chosen));
  element.classList.add("moves");
  return { element, chosen };
}

/** @param {Affairs} game @param {number} [entry] By default, this player's last move. */
export async function takeBack(game, entry) {
  const moves = (await movesOf(game)).filter((it) => it.undoable && (game.can_propose || it.side === game.seat));
  if (!moves.length || game.stage !== "playing") throw new Fault("There is no move that can be taken back now.");
  if (entry !== undefined && !game.can_propose && !moves.some((it) => it.entry <= entry)) {
    throw new Fault("You can ask for another player’s move to be taken back only when it is your move.");
  }
  const { element, chosen } = picker(moves, entry ?? moves.find((it) => it.side === game.seat)?.entry ?? Infinity);
  const goes = h("div", { "aria-live": "polite" });
  /** @param {string} picked */
  const show = async (picked) =>
    fill(goes, whatGoes(await call(`${pathOf(game.name)}/undone`, undefined, { entry: picked })));
  element.addEventListener(
    "change",
    act((event) => show(/** @type {HTMLInputElement} */ (event.target).value)),
  );
  await show(String(chosen));
  const how = game.can_propose
    ? "Your opponent sees this same list, and agrees or declines."
    : "A signed move cannot be unsigned. Your opponent gets your request with this same list, and can offer it back.";
  const fields = [
    element,
    goes,
    !game.bot && [field("A word of explanation (optional)", input({ name: "text", maxlength: 500 })), h("p", {}, how)],
  ];
  const label = game.bot ? "Take it back" : "Ask to take it back";
  confirming("Take back a move", fields, label, (values) =>
    signing(game, "take-back", { head: game.head, entry: Number(values.entry), text: values.text }),
  );
  element.querySelector(":checked")?.scrollIntoView({ block: "nearest" });
}

/** @param {Affairs} game @param {number} [entry] By default, the last move of another player. */
export async function protest(game, entry) {
  const moves = (await movesOf(game)).filter((it) => it.side !== game.seat);
  if (!moves.length) throw new Fault("Your opponent has made no move yet, so there is nothing to protest.");
  const fields = [
    h("p", {}, "A protest goes on the record, for your opponent and any referee. It does not stop play."),
    picker(moves, entry ?? Infinity).element,
    field("What is wrong with it?", input({ name: "text", required: true, maxlength: 1900 })),
  ];
  confirming("Protest a move", fields, "Sign the protest", (values) =>
    signing(game, "protest", { entry: Number(values.entry), text: values.text }),
  );
}

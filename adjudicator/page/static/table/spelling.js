// Putting orders and figures into words, from the parts that the program gave. Nothing here touches the page.

/** @import { Chance, Form, Option, Path, StandingOrder } from "./payloads.js" */

/**
 * @param {Option} option
 * @param {{party?: string[], fallbacks?: string[], added?: string[]}} chosen
 */
export function orderOf(option, { party = [], fallbacks = [], added = [] }) {
  const order = option.joint && party.length ? option.joint.replace("{}", () => party.join(", ")) : option.order;
  const further = added.filter((text) => text.startsWith("\n"));
  const endings = [...fallbacks.map((it) => ` else ${it}`), ...added.filter((text) => !further.includes(text))];
  const lines = order.split("\n").map((line) => line + endings.join(""));
  return lines.join("\n") + further.join("");
}

/** The order that a form gives, or null while it lacks an answer. @param {Form} form @param {Record<string, string>} answers */
export function filledIn(form, answers) {
  const given = form.optional.filter((blank) => answers[blank.name]);
  if (form.required.some((blank) => !answers[blank.name]) || (form.optional.length && !given.length)) return null;
  const opening = form.order.replace(/\{(\w+)\}/g, (_, name) => answers[name]);
  return [opening, ...given.map((blank) => blank.text.replace("{}", () => answers[blank.name]))].join(" ");
}

/**
 * One line for the whole side, or one for each piece.
 * @param {StandingOrder} order @param {{policy: string, answers: string[][], pieces: string[], sealed: boolean}} chosen
 */
export function standingLines({ kind, clauses }, { policy, answers, pieces, sealed }) {
  const parts = (clauses[policy] ?? []).flatMap(({ lead, takes }, index) =>
    answers[index].length ? `${lead} ${takes === "nothing" ? "" : answers[index].join(", ")}`.trim() : [],
  );
  const rule = `${policy} ${parts.join(" and ")}`.trim();
  const whose = pieces.length ? pieces.map((piece) => ` for ${piece}`) : [""];
  return whose.map((it) => `${sealed ? "sealed " : ""}standing ${kind}${it}: ${rule}`).join("\n");
}

/** Only what is certain is 100%, and only what is impossible is 0%. @param {Chance} chance */
export function percent([times, of]) {
  const rounded = Math.round((100 * times) / of);
  if (times && !rounded) return "<1%";
  return times < of && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** “11 in 36”, over one denominator for a whole list of chances. @param {Chance} chance @param {Chance[]} among */
export function odds([times, of], among) {
  /** @type {(a: number, b: number) => number} */
  const divisor = (a, b) => (b ? divisor(b, a % b) : a);
  const common = among.reduce((all, [, each]) => (all * each) / divisor(all, each), of);
  const whole = common > 6 && 36 % common === 0 ? 36 : common;
  return whole > 1296 ? "" : `${(times * whole) / of} in ${whole}`;
}

/** The first words of a detail, which fit on a hex. @param {string} detail */
export const brief = (detail) => detail.split(/[,;:(]/)[0].trim();

/** @param {Path | null | undefined} a @param {Path | null | undefined} b */
export const samePath = (a, b) => String(a) === String(b);

/** With these items added, or taken out if all were there. @template T @param {T[]} list @param {T[]} items */
export function toggled(list, items) {
  const all = items.every((item) => list.includes(item));
  return all ? list.filter((item) => !items.includes(item)) : [...new Set([...list, ...items])];
}

const COLOURS = ["green", "blue", "red", "pink", "black", "yellow"];

/** The colour that a side's name is written on: its own, if it is named for one. @param {string[]} seats @param {string} seat */
export function colourOf(seats, seat) {
  if (!seats.includes(seat)) return null;
  if (COLOURS.includes(seat)) return seat;
  const others = seats.filter((it) => !COLOURS.includes(it)).sort();
  return COLOURS.filter((it) => !seats.includes(it))[others.indexOf(seat)] ?? null;
}

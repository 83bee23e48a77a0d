// How the lobby puts things. Nothing here touches the page.

import { capitalised, plural } from "../../../views/assets/draw.js";

/** @import { Line, Mail, Notice, Setting, Undone } from "./payloads.js" */

const DAY = 24 * 60 * 60 * 1000;

/** An absence ends with its last day in UTC, wherever its reader is. */
export const UTC = { timeZone: "UTC" };

/** @param {readonly string[]} names */
export const listOf = (names) => new Intl.ListFormat("en-GB").format(names);

/** A title, and what follows its colon. The name of the `game`, if that comes first, is left out. @param {string} title */
export function titleParts(title, game = "") {
  const [, name = title, rest = ""] = /^(.+?): (.+)$/.exec(title) ?? [];
  return rest && game.includes(name) ? { name: capitalised(rest), rest: "" } : { name, rest: capitalised(rest) };
}

/** A game's title without its series or subtitle: the part that its ruleset is named for. @param {string} title @param {string} ruleset */
export function shortTitle(title, ruleset) {
  const parts = title.replace(/ \(.*\)$/, "").split(": ");
  return parts.find((part) => part.toLowerCase().includes(ruleset.split("-")[0])) ?? parts[0];
}

/** Times in a log are their signers' claims, and may be no dates at all. @param {string} time @param {Intl.DateTimeFormatOptions} [how] */
export function dayOf(time, how) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "an unknown day";
  return date.toLocaleString("en-GB", { weekday: "long", day: "numeric", month: "long", ...how });
}

/** @param {Pick<Line, "due" | "lateness" | "away_until">} game @param {Date} now */
export function dueWords({ due, lateness, away_until: away }, now) {
  if (!due || !lateness) return "";
  if (away && new Date(away) > now) return `Away until ${dayOf(away, UTC)}`;
  if (lateness === "in time") return `Due by ${dayOf(due)}`;
  const days = Math.floor((now.getTime() - new Date(due).getTime()) / DAY);
  const since = days < 1 ? "less than a day" : plural(days, "day");
  return lateness === "overdue" ? `Overdue by ${since}` : `Late by ${since}`;
}

/** @param {Notice} notice */
export function noticeWords({ kind, name, until, url, newcomer, email, target, correction }) {
  if (kind === "absence") return `${name} is away until ${dayOf(until, UTC)}`;
  if (kind === "protest") return `${name} has protested a move`;
  if (kind === "overdue") return `${name} says that a move is overdue`;
  if (kind === "resignation") return `${name} has resigned`;
  if (kind === "new-key") return `${name} has handed their side to ${newcomer}`;
  if (kind === "new-witness") return `${name} asks for another dice witness, at ${url}`;
  if (kind === "address") return `${name} has a new email address, ${email}`;
  if (kind === "skip") return `${name} has skipped a late turn of ${target}`;
  if (kind === "forfeit") return `${name} rules that ${target} forfeits`;
  if (kind === "reseat") return `${name} has signed a change of player`;
  if (kind === "ruling") return `${name}’s ruling is ${correction}`;
  return `${name} has signed a ${kind}`;
}

/** What a player would know, and could use, after a take-back. @param {Pick<Undone, "dice" | "cards">} undone */
export function seenWords({ dice, cards }) {
  const seen = [dice > 0 && plural(dice, "die", "dice"), cards > 0 && plural(cards, "card")];
  const named = seen.filter((part) => part !== false);
  if (!named.length) return "No dice or cards have been seen since then.";
  return `${listOf(named)} ${dice + cards === 1 ? "has" : "have"} been seen since then. The record will say so.`;
}

/** @param {number} bytes */
export const sizeWords = (bytes) =>
  bytes < 1e6 ? `${Math.max(1, Math.round(bytes / 1e3))} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** A link that starts a mail. The opponent wrote the address and the title. @param {Pick<Mail, "to" | "title">} mail */
export const mailLink = ({ to, title }) =>
  `mailto:${to.map((address) => encodeURIComponent(address).replace("%40", "@")).join(",")}` +
  `?subject=${encodeURIComponent(title)}`;

/** A setting's values for on and off, if it can be a switch. @param {Pick<Setting, "choices" | "usual">} setting */
export function switchValues({ choices, usual }) {
  const values = choices.map(([value]) => value).join();
  if (!usual || !["yes,no", "on,off"].includes(values)) return null;
  return { on: choices[0][0], off: choices[1][0] };
}

/**
 * The options that differ from what the scenario would have anyway. A switch that is off is missing from `values`.
 * @param {Setting[]} settings @param {Record<string, string>} values A form's, each named "option:NAME".
 */
export function chosenOptions(settings, values) {
  const chosen = settings.map((it) => [it.name, values[`option:${it.name}`]?.trim() ?? switchValues(it)?.off ?? ""]);
  return Object.fromEntries(chosen.filter(([, value], index) => value && value !== settings[index].usual));
}

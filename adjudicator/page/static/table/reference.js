// What is a click away: the charts, the rules, the pieces off the map, and how the game ended.

import { aidTable, legend, panelTable } from "../../../views/assets/aids.js";
import { card } from "../../../views/assets/cards.js";
import { button, classes, fill, h } from "../../../views/assets/draw.js";
import { offMap } from "../../../views/assets/telling.js";
import { definitions, dialog } from "../shell.js";

/** @import { Film } from "../../../views/assets/film.js" */
/** @import { Position } from "../../../views/assets/wire.js" */
/** @import { Exchange } from "../lobby/exchange.js" */
/** @import { Ending, Game } from "./payloads.js" */

const BASES = new Map([
  ["unverified", "not checked against the rulebook"],
  ["stand-in", "our stand-in"],
  ["owner", "from the players’ own copy"],
]);
const STATUSES = new Map([
  ["declared", "taken on a player’s word"],
  ["absent", "left to the players"],
]);

/** A wide dialog that shows one of several pages. @param {string} title @param {[string, () => any][]} pages */
function paged(title, pages) {
  const page = h("div", { class: "leafed", tabindex: 0, role: "group", "aria-label": "This page" });
  /** @param {number} chosen */
  const turnTo = (chosen) => {
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === chosen)));
    fill(page, pages[chosen][1]());
  };
  const tabs = pages.map(([name], index) => button(name, () => turnTo(index)));
  dialog(title, h("div", { class: "tabs" }, tabs), page).classList.add("reference");
  turnTo(0);
}

/** @param {Game} game @param {Film} film @param {Position} position */
export function charts({ kit, chart }, film, position) {
  /** @type {[string, () => any][]} */
  const pages = kit.aids.map((aid) => [aid.title, () => aidTable(aid)]);
  const cards = Object.entries(kit.cards);
  if (cards.length)
    pages.push([
      "Cards",
      () =>
        h(
          "div",
          { class: "deck" },
          cards.map(([name, face]) => card(name, face)),
        ),
    ]);
  if (position.panels.length) pages.push(["Tracks", () => position.panels.map(panelTable)]);
  pages.push(["Off the map", () => offMap(chart, position)]);
  if (chart) pages.push(["Map key", () => [legend(chart, film), h("p", { class: "quiet" }, chart.caption)]]);
  paged("Charts", pages);
}

/** @param {Game} game */
export function rules(game) {
  const list = h("dl", { class: "rules" });
  const search = h("input", { type: "search", placeholder: "Search the rules", "aria-label": "Search the rules" });
  /** @param {Game["rules"][number]} rule */
  const item = ({ id, summary, basis, status, section }) => {
    const remarks = [BASES.get(basis), STATUSES.get(status)].filter(Boolean).join("; ");
    return [
      h("dt", {}, section ?? id),
      h("dd", {}, summary, remarks && h("small", { class: "quiet" }, ` (${remarks})`)),
    ];
  };
  const narrow = () =>
    fill(
      list,
      game.rules.filter((it) => `${it.id} ${it.summary}`.toLowerCase().includes(search.value.toLowerCase())).map(item),
    );
  search.addEventListener("input", narrow);
  narrow();
  const badges = game.badges.map(([tone, words]) => h("span", { class: `badge ${tone}` }, words));
  paged("Rules", [
    ["This scenario", () => game.terms.map((term) => h("p", {}, term))],
    ["The rules", () => [search, list]],
    ["About this game", () => [h("p", { class: "row" }, badges), definitions(game.facts)]],
  ]);
}

/** @param {Game} game @param {Ending} ending @param {Exchange} post @param {Element | null} banner the next step of the mail */
export function result(game, { headline, won, text, remark }, post, banner) {
  const steps = [
    !game.discloses && button("Play again", () => post.playAgain(), { class: banner ? null : "primary" }),
    button("Save the replay", () => post.saveReplay()),
    !game.bot && !game.discloses && button("Send my last move again", () => post.sendAgain()),
  ];
  return h(
    "section",
    {
      class: classes({ ending: true, wood: true, won, unchecked: game.stage === "finished" }),
      "aria-label": "The result",
    },
    h("h2", {}, headline),
    h("div", { class: "why" }, h("p", {}, h("bdi", {}, text)), remark && h("small", {}, remark)),
    h("div", { class: "steps" }, steps),
    banner,
  );
}

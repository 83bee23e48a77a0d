// My games: what is to be sent, whose move it is, and what is late.

import { capitalised, h } from "../../../views/assets/draw.js";
import { call, file, pathOf } from "../program.js";
import { PRIMARY, action, confirming, link, more, onLeaving, openDialog, present, route, row, save } from "../shell.js";
import { screens, shelf } from "../shell.js";
import { FIRST_SCENARIO, playBot, tile } from "./gallery.js";
import { dropzone, openers, take } from "./inbox.js";
import { sign, thumbnail } from "./pictures.js";
import { lookNow, postWays } from "./post.js";
import { sendStep, way } from "./sending.js";
import { startFirstGame } from "./tutor.js";
import { dueWords, titleParts } from "./words.js";

/** @import { Catalogue, Home, Line } from "./payloads.js" */

/** @type {[string, Line["state"][]][]} */
const SHELVES = [
  ["Signed, but not sent yet", ["unsent"]],
  ["Your move", ["move"]],
  ["Needs a look", ["broken", "taken"]],
  ["Waiting", ["waiting"]],
  ["Finished", ["over"]],
];

/** @param {Pick<Line, "name">} game @param {boolean} away */
export async function shelve(game, away) {
  await call(`${pathOf(game.name)}/shelve`, { put_away: away });
  history.replaceState(null, "", "#/");
  await route();
}

/** @param {Line} game */
export function withdraw(game) {
  const words =
    "It leaves your list. If you have already sent it, tell your opponent, since a mail cannot be recalled.";
  confirming("Withdraw this invitation?", h("p", {}, words), "Withdraw it", () => () => shelve(game, true));
}

/** @param {Line} game */
function remove(game) {
  const words = `${game.name} will be gone for good. Nobody else has a part in it.`;
  const work = () => call(`${pathOf(game.name)}/remove`, {}).then(() => route);
  confirming("Delete this game?", h("p", {}, words), "Delete it", work, "danger");
}

/** @param {Line} game */
function buttonsFor(game) {
  /** @param {string} label @param {() => unknown} work @param {object} [look] */
  const named = (label, work, look) => action(label, work, { "aria-label": `${label}: ${game.name}`, ...look });
  if (game.put_away) {
    return [named("Bring back", () => shelve(game, false)), game.removable && named("Delete…", () => remove(game))];
  }
  return [
    game.state === "move" &&
      h("a", { class: "button primary", href: link("game", game.name), "aria-label": `Play: ${game.name}` }, "Play"),
    game.state === "unsent" && named("Send it", () => sendStep(game.name), PRIMARY),
    game.stage === "joining" && !game.against && named("Withdraw…", () => withdraw(game)),
    ["over", "taken", "broken"].includes(game.state) && named("Put away", () => shelve(game, true)),
  ];
}

/** Whether a game's name says more than its title does. @param {Line} game */
const ownName = ({ name, title }) => name !== titleParts(title).name.toLowerCase().replaceAll(" ", "-");

/** One line of a list of games, invitations or events. @param {string} tone @param {Element} picture @param {any} title @param {any} about @param {...any} rest */
export const listLine = (tone, picture, title, about, ...rest) =>
  h("li", { class: `game-line ${tone}` }, picture, h("span", { class: "what" }, title, h("small", {}, about)), rest);

/** @param {Line} game */
function line(game) {
  const broken = game.state === "broken";
  const title = broken ? game.name : titleParts(game.title).name;
  const who = game.bot ? "the bot" : h("bdi", {}, game.against);
  const about = broken
    ? game.title
    : [capitalised(game.seat), game.against && [" against ", who], ownName(game) && ` · ${game.name}`];
  const name = broken ? h("b", {}, title) : h("a", { href: link("game", game.name) }, title);
  const due = h("small", { "data-lateness": game.lateness }, dueWords(game, new Date()));
  const how = h("span", { class: "how" }, h("b", {}, game.standing), due);
  return listLine(game.state, thumbnail(game.scenario ?? ""), name, about, how, row(buttonsFor(game)));
}

/** @param {Line[]} games */
const lines = (games) => h("ul", { class: "game-lines" }, games.map(line));

/** Those that came by the mail account or the shared folder. */
async function invitations() {
  /** @type {{invitations: {file: string, title: string, name: string, log: string}[]}} */
  const found = await call("post/invitations");
  const items = found.invitations.map((it) =>
    listLine(
      "move",
      h("span", { class: "thumbnail" }, sign("mail")),
      h("b", {}, it.title),
      ["From ", h("bdi", {}, it.name)],
      row(
        action("Look at it", () => take([new File([it.log], it.file)]), PRIMARY),
        action("Dismiss", () => call("post/invitations", { file: it.file }).then(route)),
      ),
    ),
  );
  return items.length > 0 && shelf("Invitations", h("ul", { class: "game-lines" }, items));
}

/** For an empty list: the first scenario, and those that follow it in the gallery. */
async function suggestions() {
  /** @type {Catalogue} */
  const { scenarios } = await call("scenarios");
  const first = scenarios.findIndex(({ name }) => name === FIRST_SCENARIO);
  return shelf(
    "Good battles to begin with",
    h("ul", { class: "tiles few" }, scenarios.slice(first, first + 3).map(tile)),
  );
}

export async function saveKey() {
  save(await file("key"));
  await route();
}

const keyReminder = () =>
  h(
    "section",
    { class: "banner warn" },
    sign("key"),
    h(
      "div",
      {},
      h("h2", {}, "Keep a copy of your key"),
      h("p", {}, "With it you can carry on your games if this device is lost. Never send it to anybody."),
    ),
    row(action("Save my key", saveKey)),
  );

/** @param {Home} home */
function starters(home) {
  const learnt = home.games.some((game) => game.guided || game.against);
  const guided = way("flag", "Guided first game", "Learn how moves are swapped", startFirstGame);
  if (!learnt) guided.classList.add("best");
  return h(
    "nav",
    { class: "ways starters", "aria-label": "Start a game" },
    !home.games.some((game) => game.guided) && guided,
    h(
      "a",
      { class: `way${learnt ? " best" : ""}`, href: link("new") },
      sign("people"),
      h("span", {}, h("b", {}, "New game"), h("small", {}, "Pick a battle, and invite a friend")),
    ),
    way("die", "Play the bot", "The Crossroads, or another battle", () => playBot(FIRST_SCENARIO)),
  );
}

screens.set("home", async (_, home) => {
  const post = home.has_post ? await postWays() : null;
  const watched = Boolean(post?.account || post?.folder);
  const current = home.games.filter((game) => !game.put_away);
  const away = home.games.filter((game) => game.put_away);
  const shelves = SHELVES.map(([title, states]) => {
    const games = current.filter((game) => states.includes(game.state));
    return games.length > 0 && shelf(title, lines(games));
  });
  const links = [
    ...(current.length ? [["new", "New game"]] : []),
    ["check", "Check a game"],
    ["referee", "Referee"],
    ["packs", "My packs"],
    ["events", "Events"],
    ["settings", "Settings"],
  ];
  present(
    "My games",
    h(
      "nav",
      { "aria-label": "More" },
      links.map(([screen, label]) => h("a", { href: link(screen) }, label)),
    ),
    h(
      "div",
      { class: "page" },
      !home.games.length && h("h2", { class: "greeting" }, "Welcome, ", h("bdi", {}, home.identity?.name), "."),
      !current.length && starters(home),
      dropzone(
        "mail",
        "Got a move or an invitation?",
        "Drop the file anywhere on this page.",
        openers("Choose the file…"),
        watched && action("Look for mail now", lookNow),
      ),
      watched && (await invitations()),
      shelves,
      current.length > 0 && shelf("Start another", starters(home)),
      !home.key_saved && keyReminder(),
      !current.length && (await suggestions()),
      away.length > 0 && more(`Put away (${away.length})`, lines(away)),
    ),
  );
  // Another tab, or a typed command, may have moved a game on meanwhile.
  const refresh = async () => {
    if (document.hidden || openDialog()) return;
    const now = await call("home").catch(() => home);
    if (JSON.stringify(now) !== JSON.stringify(home) && location.hash.length <= 2) await route();
  };
  document.addEventListener("visibilitychange", refresh);
  onLeaving(() => document.removeEventListener("visibilitychange", refresh));
});

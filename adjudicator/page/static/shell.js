// Which screen is showing, and the bar above it.

import { fill, h } from "../../views/assets/draw.js";
import { act, remedies } from "./controls.js";
import { call } from "./program.js";

export * from "./controls.js";

/** @import { Home } from "./lobby/payloads.js" */

/**
 * Each screen, by the first part of its address. It is given the second part.
 * @type {Map<string, (name: string, home: Home) => unknown>}
 */
export const screens = new Map();

/** The screens that need no name or key. Any other gives way to "welcome" until there is a player. */
export const openToAll = new Set();

/** @type {(() => unknown)[]} */
const leaving = [];
let shown = "";
let routes = 0;
let drawn = 0;

/** @param {string} screen */
export const link = (screen, name = "") => `#/${screen}/${encodeURIComponent(name)}`;

/**
 * Add a screen that shows what it is handed, such as a dropped file. With nothing in hand it leads to the first page.
 * @template {any[]} A @param {string} name @param {(home: Home, ...values: A) => unknown} draw
 * @returns {(...values: A) => Promise<void>} What shows it.
 */
export function handedScreen(name, draw) {
  /** @type {A | undefined} */
  let held;
  screens.set(name, (_, home) => (held ? draw(home, ...held) : go("#/")));
  return (...values) => ((held = values), go(link(name)));
}

/** Load the module that adds these screens only when one is wanted. @param {string[]} names @param {() => Promise<unknown>} load */
export function whenWanted(names, load) {
  for (const name of names) screens.set(name, (...values) => load().then(() => screens.get(name)?.(...values)));
}

/** Something to do when the player leaves the screen that is showing, or it is drawn again. @param {() => unknown} work */
export function onLeaving(work) {
  leaving.push(work);
}

/** @param {string} title @param {any} extras What follows the title in the bar. @param {...any} children */
export function present(title, extras, ...children) {
  const [bar, main] = /** @type {HTMLElement[]} */ ([document.querySelector("header"), document.querySelector("main")]);
  const heading = h("h1", { tabindex: -1 }, title);
  const away = location.hash.length > 2 && !document.body.classList.contains("newcomer");
  const back = document.body.classList.contains("stranger") ? "First page" : "My games";
  document.title = title;
  fill(bar, away && h("a", { href: "#/", class: "back" }, back), heading, extras);
  fill(main, children);
  if (shown === location.hash) return;
  shown = location.hash;
  main.scrollTo(0, 0);
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

/** Draw the screen that the address names. @type {() => Promise<void>} */
export const route = act(async () => {
  const [, screen = "", name = ""] = location.hash.split("/");
  const turn = ++routes;
  for (const work of leaving.splice(0)) await work();
  for (const stale of document.querySelectorAll("dialog, .toast")) stale.remove();
  /** @type {Home} */
  const home = await call("home");
  if (turn !== routes) return;
  const first = screens.get(home.identity ? "home" : "welcome");
  const wanted = home.identity || openToAll.has(screen) ? screens.get(screen) : undefined;
  document.body.classList.toggle("stranger", !home.identity);
  document.body.classList.toggle("newcomer", !home.identity && !wanted);
  try {
    await (wanted ?? first)?.(decodeURIComponent(name), home);
  } catch (error) {
    history.replaceState(null, "", "#/");
    await first?.("", home);
    throw error;
  }
  // A slow screen may have been drawn over one that the player has gone to since.
  if (turn < drawn) return go(location.hash);
  drawn = turn;
});

/** @param {string} hash */
export async function go(hash) {
  if (location.hash !== hash) history.pushState(null, "", hash);
  await route();
}

remedies.set("out-of-turn", { label: "Bring this page up to date", work: route });

document.addEventListener("click", (event) => {
  const hash = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!hash?.startsWith("#/") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(hash);
});
window.addEventListener("hashchange", route);
window.addEventListener("DOMContentLoaded", route);

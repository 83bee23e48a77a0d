// The replay page: one game, from the data in the page itself. Its fixed parts are in templates/replay.html.

import { aidTable, legend, panelTable } from "./aids.js";
import { enact, follow, lasts } from "./animation.js";
import { fill, fold } from "./draw.js";
import { borrow } from "./dress/lending.js";
import { Film, headingOf } from "./film.js";
import { finder } from "./finder.js";
import { replayBoard } from "./module/lending.js";
import { narration } from "./narration.js";
import { places } from "./places.js";
import { addressOf, endOfEntry, stepAt, stepsOf } from "./steps.js";
import { inspector, offMap } from "./telling.js";
import { track } from "./tracks.js";

/** @import { Board } from "./board.js" */
/** @import { ChartData, Kit, Position, ReelData } from "./wire.js" */
/** @typedef {{ chart: ChartData | null, players: [string, string][], reel: ReelData, kit: Kit, opening: string, ruleset: string, practice: boolean }} Game */

const ARROWS = 40; // steps whose arrows stay on the map

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (part("slider"));
const asides = /** @type {HTMLInputElement} */ (part("asides"));

/** @type {Game} */
const game = JSON.parse(part("game").textContent ?? "");
const film = new Film(game.reel);
const board = game.chart && replayBoard(game.chart, game.kit, () => go(index));
const players = new Map(game.players);
const story = narration(game.kit, (seat) => (players.has(seat) ? `${players.get(seat)} (${seat})` : seat));
const search = finder(() => steps);

let steps = stepsOf(film.frames, asides.checked);
let index = 0;
/** @type {Position} */
let position;
/** The hex that is being looked into. @type {string | null} */
let picked = null;
let playing = 0;
let noting = 0;

/** With `acted`, the step's event is acted out. @param {number} wanted */
function go(wanted, acted = false) {
  index = Math.max(0, Math.min(wanted, steps.length - 1));
  const { frame, count, entry, event } = steps[index];
  position = film.during(frame, count);
  story.show(steps, index, acted);
  slider.max = String(steps.length - 1);
  slider.value = String(index);
  slider.ariaValueText = `Entry ${entry}, step ${index + 1} of ${steps.length}`;
  part("heading").textContent = headingOf(position);
  fill(part("tracks"), ...position.tracks.map((it) => track(it)));
  if (board) draw(board, acted);
  else fill(part("table"), places(position, event));
  if (!part("charts").hidden) charts();
  // Browsers refuse a page that changes its address too often.
  clearTimeout(noting);
  noting = setTimeout(() => history.replaceState(null, "", `#${addressOf(steps, index)}`), 200);
}

/** @param {Board} board @param {boolean} acted */
function draw(board, acted) {
  const { event, entry, attack } = steps[index];
  enact(board, position, event, acted && event ? lasts(event) : 0);
  const recent = steps.slice(Math.max(0, index + 1 - ARROWS), index + 1).filter((step) => step.entry === entry);
  const routes = (attack ? steps.slice(attack.first, index + 1) : recent).flatMap((step) => step.event ?? []);
  const current = attack ? routes[0] : routes.findLast((it) => it.path || it.sources);
  board.arrows(routes, attack ? null : (current ?? null));
  const watched = attack ? current : event;
  if (watched) follow(board, watched);
  inspect();
}

function inspect() {
  fill(part("inspected"), board && inspector(board, position, picked));
  board?.mark(picked ? [{ at: picked, kind: "chosen" }] : []);
}

function charts() {
  const { chart, kit } = game;
  const { attack } = steps[index];
  const events = steps.slice(attack?.first ?? index, index + 1).flatMap((step) => step.event ?? []);
  const aids = kit.aids.map((aid, n) => {
    return fold(aid.title, n === 0, () => aidTable(aid, { lit: events.findLast(({ table }) => table === aid.title) }));
  });
  const panels = position.panels.filter(
    ([title, , rows]) => rows.length && !kit.aids.some((aid) => aid.title === title && aid.upto.length),
  );
  fill(
    part("charts"),
    aids,
    panels.map((panel) => fold(panel[0], !chart, () => panelTable(panel))),
    chart && [offMap(chart, position), !chart.module && fold("Key to the map", false, () => legend(chart, film))],
  );
}

/** @param {string} name */
function openTab(name) {
  for (const tab of part("tabs").querySelectorAll("button")) {
    const sheet = part(tab.getAttribute("aria-controls") ?? "");
    sheet.hidden = sheet.id !== name;
    tab.ariaPressed = String(!sheet.hidden);
  }
  if (name === "charts") charts();
  if (name === "find") search.find();
}

function stop() {
  clearTimeout(playing);
  playing = 0;
  part("play").textContent = "Play";
}

function play() {
  if (index === steps.length - 1) return stop();
  go(index + 1, true);
  const { event } = steps[index];
  playing = setTimeout(play, (event && lasts(event)) || 250);
  part("play").textContent = "Pause";
}

/** What each control does, by its id. @type {Record<string, () => void>} */
const MOVES = {
  back: () => go(index - 1),
  forward: () => go(index + 1, index < steps.length - 1),
  earlier: () => go(endOfEntry(steps, index, -1)),
  later: () => go(endOfEntry(steps, index, 1)),
  start: () => go(0),
  end: () => go(Infinity),
};
const KEYS = new Map(
  Object.entries({
    ArrowLeft: "back",
    ArrowRight: "forward",
    PageUp: "earlier",
    PageDown: "later",
    Home: "start",
    End: "end",
    " ": "play",
  }),
);
const SHIFTED = new Map(Object.entries({ ArrowLeft: "earlier", ArrowRight: "later" }));

/** @param {string} control */
function press(control) {
  const wasPlaying = playing;
  stop();
  if (control !== "play") return MOVES[control]();
  if (wasPlaying) return;
  if (index === steps.length - 1) go(0);
  play();
}

/** @param {KeyboardEvent} event */
function key(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("[type=search], .scroll")) return;
  if (event.key === " " && target.matches("button, summary, a, [type=checkbox]")) return;
  const control = (event.shiftKey && SHIFTED.get(event.key)) || KEYS.get(event.key);
  if (control) press(control);
  else if (event.key === "/") {
    openTab("find");
    search.box.focus();
  } else return;
  event.preventDefault();
}

/** @param {string} address */
function visit(address) {
  const wanted = stepAt(steps, address);
  if (wanted < 0) return;
  stop();
  openTab("story");
  go(wanted);
  part("sheets").scrollTo(0, 0);
}

/** A link within the page is followed here, so that it works in a frame too, and when the address is already its own. @param {MouseEvent} event */
function click(event) {
  const address = /** @type {Element} */ (event.target).closest("a[href^='#']")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(address);
  part("stage").scrollIntoView({ block: "nearest" });
}

function retell() {
  const { number } = steps[index];
  stop();
  steps = stepsOf(film.frames, asides.checked);
  go(steps.findLastIndex((step) => step.number <= number));
}

part("story").prepend(story.element);
part("find").append(search.element);
part("asides-choice").hidden = !film.frames.some(({ events }) => events.some((event) => event.aside));
for (const control of part("controls").querySelectorAll("button")) control.onclick = () => press(control.id);
for (const tab of part("tabs").querySelectorAll("button"))
  tab.onclick = () => openTab(tab.getAttribute("aria-controls") ?? "");
slider.oninput = () => {
  stop();
  go(Number(slider.value));
};
asides.onchange = retell;
document.addEventListener("keydown", key);
document.addEventListener("click", click);
window.addEventListener("hashchange", () => visit(location.hash));

if (board) {
  fill(part("table"), board.element);
  if (game.chart && !game.chart.module) borrow(board, game.chart, game, inspect);
  board.onpick = (hex) => {
    picked = hex === picked ? null : hex;
    inspect();
  };
}
const opening = [location.hash, game.opening].map((address) => stepAt(steps, address)).find((step) => step >= 0) ?? 0;
board?.open([...film.at(steps[opening].frame).pieces.values()].map((piece) => piece.at));
go(opening);

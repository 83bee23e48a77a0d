// A VASSAL module that is dropped on the page: it is kept, and then it dresses a game or starts one.

import { fill, h } from "../../../views/assets/draw.js";
import { Film } from "../../../views/assets/film.js";
import { act, complain, confirming, encoded, field, input, select, tick } from "../controls.js";
import { call, Fault } from "../program.js";
import { addCopies, boardOf, isModule } from "./copies.js";

/** @import { ChartData, ReelData } from "../../../views/assets/wire.js" */
/** @import { Upload } from "../controls.js" */
/** @typedef {{sha256: string, extensions: string[], setup: string, seats: string[]}} Chosen With a saved game among the files, `setup` is empty. */
/** @typedef {{module: string, set_ups: string[], seats: [seat: string, side: string][], extensions: [sha256: string, words: string][]}} Offering */
/** @typedef {{made_with: string, copies: [sha256: string, words: string][], extensions: string[]}} Fitting */
/** @typedef {{chart: ChartData, reel: ReelData}} Opening */
/** @typedef {(files: Upload[], module: Chosen) => unknown} Start */

const MOST_SEATS = 8;

/** VASSAL 2 left off the v. @param {string} name */
export const isSave = (name) => /\.v?(sav|log)$/i.test(name);

/** @param {Upload} save @returns {Promise<Fitting>} */
const fitting = (save) => call("modules/fitting", save);

/** A saved game that comes by itself goes with one of the player's modules. @param {Upload} save @param {Start} start */
export async function takeSave(save, start) {
  const { made_with: madeWith, copies, extensions } = await fitting(save);
  const other = input({ type: "file", name: "file", multiple: true, required: !copies.length });
  const children = [
    h(
      "p",
      {},
      "To carry this game on here, the program needs its VASSAL module",
      madeWith && [", ", h("bdi", {}, madeWith)],
      ".",
    ),
    copies.length > 0 && field("My copy", select({ name: "sha256" }, copies)),
    field(
      copies.length ? "Or another .vmod file" : "The .vmod file",
      other,
      "Choose any extensions (.vmdx) along with it.",
    ),
    h(
      "p",
      { class: "quiet" },
      "To send it with a move instead, open the game when it is your move, and drop it again.",
    ),
  ];
  confirming("A game that was saved by VASSAL", children, "Next", async (chosen) => {
    const files = [...(other.files ?? [])];
    if (files.length) await takeFiles(files, start, save);
    else await chooseSetUp(chosen.sha256, extensions, start, save);
  });
}

/** @param {Blob[]} files a module or extensions, and perhaps a saved game @param {Start} start */
export async function takeModule(files, start) {
  const save = files.find((it) => !isModule(it));
  await takeFiles(files.filter(isModule), start, save && (await encoded(save)));
}

/** @param {Blob[]} files @param {Start} start @param {Upload} [save] */
async function takeFiles(files, start, save) {
  const { added, dressed } = await addCopies(files);
  const [{ name, extends: needed, module, games }] = added.toSorted((a, b) => +!!a.extends - +!!b.extends);
  const sha256 = added.find((it) => it.extends === null)?.sha256 ?? module;
  const given = added.filter((it) => it.extends !== null).map((it) => it.sha256);
  if (dressed && !save) return;
  if (!sha256) return complain(`${name} is added. It is an extension, so now drop the module ${needed} here.`, "news");
  const extensions = save && !given.length ? (await fitting(save)).extensions : given;
  const work = () => chooseSetUp(sha256, extensions, start, save);
  if (save || !games.length) return work();
  complain(`${name} is added. ${games.join(" ")}`, "fine", { label: "Start another game from it", work });
}

/** @param {HTMLElement} holder */
const ticked = (holder) => [...holder.querySelectorAll("input")].filter((it) => it.checked).map((it) => it.value);

/** @param {string} sha256 @param {string[]} extensions @param {Start} start @param {Upload} [dropped] a saved game that came with it */
async function chooseSetUp(sha256, extensions, start, dropped) {
  /** @type {Offering} */
  let offering = await call("modules/offering", { sha256, extensions });
  if (dropped && offering.seats.length <= 2 && offering.extensions.length === extensions.length)
    return start([dropped], { sha256, extensions, setup: "", seats: [] });
  const boxes = offering.extensions.map(([value, words]) =>
    tick(words, { value, checked: extensions.includes(value) }),
  );
  const extending = h("fieldset", { hidden: !boxes.length }, h("legend", {}, "Extensions"), boxes);
  const [setUps, playing] = [h("div"), h("fieldset")];
  const save = input({ type: "file", name: "save" });
  const draw = () => {
    const { set_ups: titles, seats } = offering;
    const choices = titles.map((title, index) => [String(index + 1), title || "The module’s starting position"]);
    fill(setUps, field("Start from", select({ name: "setup" }, choices)));
    const sides = seats.map(([seat, side], index) => tick(side, { value: seat, checked: index < MOST_SEATS }));
    const help = h("p", { class: "quiet" }, "Each needs a player. Anyone can move the counters of the others.");
    fill(playing, h("legend", {}, "Sides that are played"), sides, help);
    playing.hidden = seats.length <= 2;
  };
  const extend = async () => {
    offering = await call("modules/offering", { sha256, extensions: ticked(extending) });
    draw();
  };
  extending.addEventListener("change", act(extend));
  draw();
  const help = "A .vsav or .vlog file, from a game that is under way in VASSAL.";
  const children = [
    h("p", {}, h("bdi", {}, offering.module), " is added. It stays on this computer, and is never sent."),
    extending,
    !dropped && [setUps, field("Or carry on from a saved game", save, help)],
    playing,
  ];
  confirming("A game from a VASSAL module", children, "Next", async ({ setup }) => {
    const saved = dropped ?? (save.files?.[0] && (await encoded(save.files[0])));
    const played = ticked(playing);
    if (!playing.hidden && (played.length < 2 || played.length > MOST_SEATS))
      throw new Fault(`Tick at least two sides, and no more than ${MOST_SEATS}.`);
    const seats = played.length < offering.seats.length ? played : [];
    await start(saved ? [saved] : [], { sha256, extensions: ticked(extending), setup: saved ? "" : setup, seats });
  });
}

/** The table as play begins, to be looked over before anything is signed. @param {Opening} opening */
export function preview({ chart, reel }) {
  const board = boardOf(chart);
  board.show(new Film(reel).at(0));
  board.open([]);
  return h("div", { class: "module-preview" }, board.element);
}

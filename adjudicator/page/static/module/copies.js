// The player's own copies of VASSAL modules: adding one, and drawing a game from it.

import { Board } from "../../../views/assets/board.js";
import { ModuleBoard } from "../../../views/assets/module/board.js";
import { Pictures } from "../../../views/assets/module/pictures.js";
import { act, fileButton } from "../controls.js";
import { call, file } from "../program.js";

/** @import { ModuleData } from "../../../views/assets/module/payloads.js" */
/** @import { ChartData } from "../../../views/assets/wire.js" */
/** @typedef {{name: string, version: string, sha256: string, extends: string | null, module: string | null, games: string[]}} Added An extension `extends` a module, of which `module` is the player's copy. */
/** @typedef {{state: "same" | "differs" | "lacking", words: string, copies: string[]}} Holding */

/** The copies that were last drawn from. @type {{key: string, pictures: Promise<Pictures | null>} | null} */
let opened = null;
/** The last board that was made, which a new copy dresses at once. @type {ModuleBoard | null} */
let showing = null;

/** @param {Blob} chosen */
export const isModule = (chosen) => chosen instanceof File && /\.(vmod|vmdx|mod|mdx)(\.zip)?$/i.test(chosen.name);

/** @param {ModuleData} module @returns {Promise<Holding>} */
const holdingOf = ({ name, version, sha256, extensions }) =>
  call("modules/holding", { name, version, sha256, extensions });

/** From a module and its extensions. @param {string[]} copies */
export async function picturesOf(...copies) {
  const key = copies.join();
  if (key && opened?.key !== key)
    opened = { key, pictures: Promise.all(copies.map((sha256) => file(`modules/${sha256}`))).then(Pictures.of) };
  return (key && (await opened?.pictures.catch(() => (opened = null)))) || new Pictures();
}

/** Give a board the pictures of the player's best copies, and say so if those are not the game's own. @param {ModuleBoard} board */
async function dress(board) {
  const { state, words, copies } = await holdingOf(board.module);
  board.dress(await picturesOf(...copies));
  const add = fileButton(state === "lacking" ? "Add my copy…" : "Add another copy…", addCopies);
  board.notify(state === "same" ? "" : words, add);
  return copies;
}

/** The board for any map. @param {ChartData} chart */
export function boardOf(chart) {
  if (!chart.module) return new Board(chart);
  const board = (showing = new ModuleBoard(chart, chart.module));
  act(dress)(board);
  return board;
}

/** Keep copies in the player's home. They have `dressed` the game in sight if it is drawn from one of them. @param {Blob[]} files */
export async function addCopies(files) {
  /** @type {Added[]} */
  const added = [];
  for (const it of files) added.push(await call("modules", it, { name: it instanceof File ? it.name : "module.vmod" }));
  const board = showing;
  const worn = board ? await dress(board) : [];
  return { added, dressed: Boolean(board?.element.isConnected) && added.some((it) => worn.includes(it.sha256)) };
}

// The replay page holds none of a module's pictures. A reader who has the module can lend it, for as long as the page is open.

import { Board } from "../board.js";
import { button, h } from "../draw.js";
import { ModuleBoard } from "./board.js";
import { Pictures } from "./pictures.js";

/** @import { ChartData, Kit } from "../wire.js" */

/** The board for any map. @param {ChartData} chart @param {Kit} kit @param {() => unknown} ondress */
export function replayBoard(chart, kit, ondress) {
  if (!chart.module) return new Board(chart);
  const board = new ModuleBoard(chart, chart.module);
  const { name, version, sha256, extensions } = chart.module;
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: () => lend(input.files) });
  const choose = [button("Choose my copy…", () => input.click()), input];
  const wanted = [`${name} ${version}`, ...extensions.map((it) => `its extension ${it.name}`)].join(", and ");

  /** @param {FileList | null | undefined} chosen */
  async function lend(chosen) {
    const isExtension = (/** @type {File} */ file) => Number(/mdx$/i.test(file.name));
    const files = [...(chosen ?? [])].sort((a, b) => isExtension(a) - isExtension(b));
    const pictures = files.length && (await Pictures.of(files));
    if (!pictures) return board.notify("That is not a VASSAL module. Choose the game’s .vmod file.", choose);
    board.dress(pictures);
    board.notify("");
    const hashes = await Promise.all(files.map(hashOf));
    const same = [sha256, ...extensions.map((it) => it.sha256)].every((it) => hashes.includes(it) || !hashes[0]);
    board.notify(
      same ? "" : `That is not the very file of ${wanted} that the game used, so some pictures may differ.`,
      choose,
    );
  }

  board.dress(new Pictures());
  board.illustrate(kit);
  board.ondress = ondress;
  board.notify(`If you have the VASSAL module ${wanted}, this page can show its own map and counters.`, choose);
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => (event.preventDefault(), lend(event.dataTransfer?.files)));
  return board;
}

/** A page that is served without HTTPS cannot tell. @param {File} file */
async function hashOf(file) {
  const digest = await crypto.subtle?.digest("SHA-256", await file.arrayBuffer());
  return digest && [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// All that the game screen needs of the lobby: a menu, banners, and the step after signing.

import { call, pathOf } from "../program.js";
import { action, complain, filePicker, go, link } from "../shell.js";
import { attachedFile, banners } from "./banners.js";
import { claim } from "./inbox.js";
import { openMenu, saveFrom } from "./menu.js";
import { postWays } from "./post.js";
import { sendStep, showGame, unseen } from "./sending.js";
import { protest, takeBack } from "./takeback.js";
import { listOf } from "./words.js";

/** @import { Upload } from "../controls.js" */
/** @import { Affairs, Done } from "./payloads.js" */
/** @typedef {(order: string) => unknown} AddOrder */
/** @typedef {Awaited<ReturnType<typeof exchange>>} Exchange */

/** Call this once each time that a game's screen is drawn. @param {string} name */
export async function exchange(name) {
  /** @type {Affairs} */
  const game = await call(`${pathOf(name)}/affairs`);
  const since = unseen.get(game.name) ?? null;
  unseen.delete(game.name);
  postWays();

  /** @param {Upload[]} files @param {AddOrder} add */
  async function attach(files, add) {
    const names = [];
    for (const file of files) {
      const kept = await call(`${pathOf(name)}/attachment`, file);
      await add(kept.order);
      names.push(kept.name);
    }
    if (!document.querySelector(".toast.bad")) complain(`${listOf(names)} will go with this move.`, "fine");
  }

  return {
    menu: action("Game menu", () => openMenu(game), { "aria-haspopup": "dialog" }),
    banners: banners(game),
    /** Whether a banner must be dealt with before a turn is written. */
    blocked: Boolean(game.proposal?.answerable) || game.restored || game.state === "taken",
    /** Whether a round of sealed orders has yet to come to this player. */
    sealing: Boolean(game.sealing),
    /** The entry to play back from, if something has just happened. */
    since,
    /** @param {Done} done What a route that signs has answered. */
    signed: (done) => showGame(name, done),
    /** @param {number} [entry] */
    takeBack: (entry) => takeBack(game, entry),
    /** @param {number} [entry] */
    protest: (entry) => protest(game, entry),
    sendAgain: () => sendStep(name),
    saveReplay: () => saveFrom(game, "replay"),
    playAgain: () => go(link("scenario", game.scenario)),
    /** A button that saves an attached file, if this copy of the game holds it. @param {number} entry @param {string} called */
    fileButton(entry, called) {
      const file = game.files.find((it) => it.entry === entry && it.called === called);
      return file ? attachedFile(game, file) : null;
    },
    /** Until the screen is left, a dropped file that is no move is attached. @param {AddOrder} add */
    takeAttachments: (add) => claim("other", (_, files) => attach(files, add)),
    /** @param {AddOrder} add */
    attachButton: (add) => filePicker("Attach a file…", (files) => attach(files, add)),
  };
}

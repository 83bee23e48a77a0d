// What a player is asked and told because their games are kept by a browser.

import { LEFT_OUT, choosePassphrase, passphrases, saveBackup } from "../../page/static/lobby/backup.js";
import { Fault, call, file } from "../../page/static/program.js";
import { action, confirming, leaf, route, row, save } from "../../page/static/shell.js";
import { h } from "../../views/assets/draw.js";
import { Trouble } from "../worker/line.js";

/** Asked when there is first something to keep. @returns {Promise<string>} */
export function newPassphrase() {
  return new Promise((resolve, reject) => {
    if (passphrases.ofBackup) return resolve(passphrases.ofBackup);
    const words = "Your key and your games are kept in this browser, under a passphrase that you type on each visit.";
    const box = choosePassphrase("Choose a passphrase", words, "Use this passphrase", resolve);
    box.addEventListener("close", () => reject(new Trouble("Without a passphrase nothing can be kept. Try again.")));
  });
}

/** Nobody is invited or answered until the key also exists outside the browser. @returns {Promise<void>} */
export function keepKeyFirst() {
  return new Promise((resolve, reject) => {
    const words = [
      h("p", {}, "A browser can forget what it stores, for instance when its history is cleared."),
      h("p", {}, "With your key and your last mail, you can always carry on. Keep the file safe, and never send it."),
    ];
    const box = confirming("First, save your key", words, "Save my key", async () => resolve(save(await file("key"))));
    box.addEventListener("close", () => reject(new Fault("Save your key before your first game, and try again.")));
  });
}

/** A strip below the bar, which stays from screen to screen until it is answered. @param {any} words @param {...any} buttons */
function notice(words, ...buttons) {
  document.querySelector(".keeping")?.remove();
  const strip = h("aside", { class: "keeping", role: "status", "aria-label": "Your stored games" });
  const actions = row(buttons);
  actions.addEventListener("click", () => strip.remove());
  strip.append(h("p", {}, words), actions);
  document.querySelector("main")?.before(strip);
}

/** Another page could have put an older copy of everything in place. Only the player can tell. */
export async function tellLastSigned() {
  const { game, time } = await call("last-signed");
  if (!game) return;
  const when = new Date(time * 1000).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
  notice(
    ["The last move that you signed here was in ", h("b", {}, game), `, on ${when}.`],
    action("That is right", () => {}),
    action("I have sent a later one", () => call("doubt", {}).then(route)),
  );
}

export function recovered() {
  notice(
    "This browser had lost your games, or gone back to an older copy. They have been stored again from this tab. " +
      "You will be asked to check each one before you move in it.",
    action("Save a backup", saveBackup),
    action("Close", () => {}),
  );
}

/** @param {boolean} lasting Whether the browser has promised not to clear its storage by itself. */
export const backupReminder = (lasting) =>
  leaf(
    "Your games are kept in this browser",
    h(
      "p",
      {},
      "Clearing its history can erase them",
      lasting ? ". " : ", and so can a full disk or a long absence. ",
      "A backup holds your key and all your games, under your passphrase. ",
      LEFT_OUT,
    ),
    row(action("Save a backup", saveBackup)),
  );

/** A changed copy would leave this out, so the invitation and the manual say it too. */
export const provenance = () =>
  h(
    "p",
    { class: "quiet provenance" },
    "This page is the whole program, and it needs no network. ",
    h("b", {}, "Never use a copy that came from an opponent,"),
    " who could have changed it. Get it from your club, or from somebody who is not in your game.",
  );

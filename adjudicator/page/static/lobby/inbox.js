// Whatever is dropped, pasted or chosen, on any screen, comes here. The program says what it is.

import { capitalised, h } from "../../../views/assets/draw.js";
import { isModule } from "../module/copies.js";
import { isSave, takeModule, takeSave } from "../module/starting.js";
import { foundFromFile } from "../events/founding.js";
import { showTicket } from "../events/ticket.js";
import { Fault, call, pathOf } from "../program.js";
import { PRIMARY, act, action, closing, complain, confirming, dialog, encoded, field, fileButton } from "../shell.js";
import { go, link, more, onLeaving, row } from "../shell.js";
import { restoreBackup } from "./backup.js";
import { showInvitation } from "./invitation.js";
import { sign } from "./pictures.js";
import { showCase } from "./referee.js";
import { showOwnScenario } from "./scenario.js";
import { sendStep, showGame } from "./sending.js";
import { check, showVerdicts } from "./verdict.js";
import { adoptKey } from "./welcome.js";

/** @import { Upload } from "../controls.js" */
/** @typedef {(found: any, files: Upload[]) => unknown} Handler */

/** What to do with each kind that page/lobby/inbox.py can find. @type {Record<string, Handler>} */
const HANDLERS = {
  invitation: (found, files) => showInvitation(found.invitation, files),
  pairing: (found, files) => showTicket(found.pairing, files),
  event: (found, files) => foundFromFile(found.name, files),
  verdict: (found, files) => showVerdicts(found.games, files),
  case: (found, files) => showCase(files, found.game),
  scenario: (_, files) => showOwnScenario(files),
  backup: (_, files) => restoreBackup(files[0]),
  "private key": (_, files) => adoptKey(files[0]),
  "public key"(_, [{ data }]) {
    const asking = /** @type {HTMLInputElement?} */ (document.querySelector("dialog[open] [data-key]"));
    if (!asking) throw new Fault("That is a public key. Open it, and copy its text to where a form asks for one.");
    asking.value = atob(data).trim().split(/\s+/, 2).join(" ");
  },
  taken: (found) => showGame(found.game, {}),
  fork: (found) => showGame(found.game, {}),

  async received(found) {
    await showGame(found.game, found);
    if (!found.changed && !found.notes.length) complain("You already have everything that is in this file.", "fine");
  },

  late({ name, holder, scenario, game, contested, free }) {
    const [first, second] = [holder, name].map((it) => h("bdi", {}, it));
    const again = () => (box.close(), sendStep(game));
    const advice = free
      ? `There is still room. Send them the invitation again, and they can join as ${capitalised(free)}.`
      : `The game goes on as it was. Please tell them so.`;
    const box = dialog(
      contested || free ? "Two people have answered" : "That side is taken",
      h("p", {}, second, " has answered an invitation that ", first, ` answered ${contested ? "too" : "first"}.`),
      h("p", {}, "Nobody has done anything wrong. ", contested ? "The inviter’s next move shows who plays." : advice),
      closing(
        action("Close", () => box.close()),
        !contested && free && action("Send the invitation again", again, PRIMARY),
        !contested &&
          !free &&
          action("Invite them to a game of their own", () => go(link("scenario", scenario)), PRIMARY),
      ),
    );
  },

  withdrawn({ game }, files) {
    const words = "You withdrew this invitation, but somebody has answered it. You can still play, if you wish.";
    confirming("An answer to a withdrawn invitation", h("p", {}, words), "Play after all", async () => {
      await call(`${pathOf(game)}/shelve`, { put_away: false });
      return () => sort(files);
    });
  },

  refused({ game, why, message }, files) {
    const box = dialog(
      "This move cannot be accepted",
      h("p", {}, why),
      h("p", {}, `Your game, ${game}, is unchanged. Ask your opponent to send their last move again.`),
      more("The details", h("p", {}, message)),
      closing(
        action("Check the file in full", () => check(files)),
        action("Close", () => box.close(), PRIMARY),
      ),
    );
  },

  damaged({ message }, files) {
    if (document.body.classList.contains("stranger")) return check(files);
    throw new Fault(message);
  },

  other(_, files) {
    if (document.body.classList.contains("stranger")) return check(files);
    if (isSave(files[0].name)) return takeSave(files[0], showOwnScenario);
    const advice = "Give this page the file that was attached to your opponent’s mail, or the whole text of that mail.";
    throw new Fault(`${files[0].name} holds no move, invitation or scenario. ${advice}`);
  },
};

/** @type {Map<string, Handler>} */
const claims = new Map();

/** Until the player leaves this screen, files of this kind are its own to deal with. @param {string} kind @param {Handler} handler */
export function claim(kind, handler) {
  claims.set(kind, handler);
  onLeaving(() => claims.delete(kind));
}

/** @type {{fits: (file: File) => boolean, take: (files: File[]) => unknown} | null} */
let unread = null;

/** As `claim`, for files that are too large to be sent for sorting. @param {(file: File) => boolean} fits @param {(files: File[]) => unknown} take */
export function claimFiles(fits, take) {
  unread = { fits, take };
  onLeaving(() => (unread = null));
}

/** @param {Upload[]} files */
export async function sort(files, pasted = false) {
  const everything = claims.get("everything");
  if (everything) return everything(null, files);
  const found = await call("files", { files });
  const claimed = pasted ? undefined : claims.get(found.kind);
  await (claimed ?? HANDLERS[found.kind])(found, files);
}

/** Files, or the text of a mail as a blob. @param {Blob[]} files */
export async function take(files) {
  if (files.every((it) => it instanceof File && unread?.fits(it))) return unread?.take(/** @type {File[]} */ (files));
  if (files.some(isModule)) return takeModule(files, showOwnScenario);
  await sort(await Promise.all(files.map(encoded)), !(files[0] instanceof File));
}

function pasting() {
  const text = h("textarea", { name: "text", rows: 8, required: true });
  const help = "Select the whole mail in your mail program, copy it, and paste it here.";
  confirming("Paste a mail", field("The mail’s text", text, help), "Read it", (values) =>
    take([new Blob([values.text])]),
  );
}

/** The two ways in that need no dragging. @param {string} label @param {Record<string, string>} [look] */
export const openers = (label, look) => [fileButton(label, take, {}, look), action("Paste a mail…", pasting)];

/** @param {"mail" | "save"} picture @param {string} title @param {string} words @param {...any} buttons */
export const dropzone = (picture, title, words, ...buttons) =>
  h("section", { class: "dropzone" }, sign(picture), h("div", {}, h("h2", {}, title), h("p", {}, words)), row(buttons));

let dragging = 0;

window.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
  clearTimeout(dragging);
  dragging = setTimeout(() => document.body.classList.remove("dropping"), 400);
});
window.addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  document.body.classList.remove("dropping");
  if (!files.length) return;
  event.preventDefault();
  act(take)(files);
});
window.addEventListener("paste", (event) => {
  if (!event.clipboardData || (event.target instanceof Element && event.target.closest("input, textarea"))) return;
  const files = [...event.clipboardData.files];
  const text = event.clipboardData.getData("text");
  if (files.length || text.trim()) act(take)(files.length ? files : [new Blob([text])]);
});

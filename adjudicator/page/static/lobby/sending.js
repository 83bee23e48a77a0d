// The step after signing: getting the move to the opponent.

import { button, fill, h } from "../../../views/assets/draw.js";
import { call, file, pathOf } from "../program.js";
import { PRIMARY, act, action, closing, complain, dialog, field, form, go, input, link, more } from "../shell.js";
import { route, save } from "../shell.js";
import { sign } from "./pictures.js";
import { postWays } from "./post.js";
import { tutorWay } from "./tutor.js";
import { listOf, mailLink } from "./words.js";

/** @import { Done, Letter, Mail } from "./payloads.js" */
/** @import { Sign } from "./pictures.js" */

/** For each game that has news, the entry from which its screen is to play it back. @type {Map<string, number>} */
export const unseen = new Map();

/** Show a game after something was signed or received, and then what is to be done. @param {string} name @param {Partial<Done>} done */
export async function showGame(name, { since, send, notes = [] }) {
  if (typeof since === "number") unseen.set(name, since);
  await go(link("game", name));
  if (send) await sendStep(name);
  if (notes.length) complain(notes.join("\n"), "news");
}

/** One big button among several. @param {Sign} picture @param {string} label @param {string} help @param {() => unknown} work */
export const way = (picture, label, help, work) =>
  action([sign(picture), h("span", {}, h("b", {}, label), h("small", {}, help))], work, { class: "way" });

/**
 * Saving or copying a file for a mail, each followed by what to do next.
 * @param {Letter} mail @param {string} whom @param {() => unknown} [told] Called with each piece of advice.
 */
function byHand(mail, whom, told) {
  const content = new File([mail.text], mail.file, { type: "text/plain" });
  const text = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { readonly: true, rows: 7, "aria-label": "The move file" }, mail.text)
  );
  const asText = /** @type {HTMLDetailsElement} */ (more("Show it as text", text));
  const next = h("div", { class: "next-step", role: "status" });
  /** @param {...any} words */
  const instruct = (...words) => (fill(next, words), told?.());
  const write = () => h("a", { href: mailLink(mail) }, `a mail to ${listOf(mail.to) || whom}`);

  function saveIt() {
    save(content);
    instruct("Saved as ", h("b", {}, mail.file), ", most likely in Downloads. Now attach it to ", write(), ".");
  }

  async function copyIt() {
    try {
      await navigator.clipboard.writeText(mail.text);
      instruct("Copied. Now paste it into ", write(), ".");
    } catch {
      asText.open = true;
      text.select();
      instruct("The browser would not copy it. Copy the selected text yourself, and paste it into ", write(), ".");
    }
  }

  const ways = [
    way("save", "Save the file", "Then attach it to a mail", saveIt),
    way("copy", "Copy the text", "Then paste it into a mail", copyIt),
  ];
  return { content, ways, next, asText, instruct };
}

/** Send what is not a move: a ruling, a pairing or a public key. @param {Letter} mail @param {string} whom @param {string} words */
export function sendByHand(mail, whom, words) {
  const { ways, next, asText } = byHand(mail, whom);
  const done = closing(button("Done", () => box.close()));
  const box = dialog(`Send it to ${whom}`, h("p", {}, words), h("div", { class: "ways" }, ways), next, asText, done);
}

/** Only the player can say that a saved or copied move has gone, so it shows as unsent until they do. @param {string} name */
export async function sendStep(name) {
  const path = pathOf(name);
  /** @type {Mail} */
  const mail = await call(`${path}/mail`);
  const whom = listOf(mail.names);

  /** @param {string} [words] */
  async function finish(words = mail.invites ? "Now wait for the answer." : `Now wait to hear from ${whom}.`) {
    await call(`${path}/sent`, {});
    box.close();
    await route();
    complain(words, "fine");
  }
  const sent = action("I have sent it", () => finish());
  const {
    content,
    ways: manual,
    next,
    asText,
    instruct,
  } = byHand(mail, whom, () => {
    sent.classList.add("primary");
    sent.scrollIntoView({ block: "nearest" });
  });

  async function draftIt() {
    const draft = await file(`${path}/letter`);
    save(draft);
    instruct("Saved as ", h("b", {}, draft.name), ". Now open it and send it. You may need “Edit as new message”.");
  }

  async function shareIt() {
    try {
      await navigator.share({ files: [content], title: mail.title });
      instruct("If it has gone, click “I have sent it”.");
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError") instruct("That did not work here. Choose another way.");
    }
  }

  /** @param {"mail" | "folder"} by @param {string[]} to */
  const carry = async (by, to = []) => finish((await call(`${path}/send`, { way: by, to })).text);

  function mailIt() {
    const address = input({ name: "to", type: "email", multiple: true, required: true, value: mail.to.join(", ") });
    const send = (/** @type {{to: string}} */ { to }) =>
      carry(
        "mail",
        to.split(",").map((it) => it.trim()),
      );
    fill(next, form([field("Send it to", address), h("button", PRIMARY, "Send")], send));
    address.focus();
  }

  const post = mail.by_hand || mail.guided ? null : await postWays();
  const known = mail.ways.includes("mail") && mail.to.length > 0;
  const ways = [
    mail.guided && tutorWay(name, () => box.close()),
    post?.account &&
      way("send", "Send it from my mail account", known ? `Straight to ${listOf(mail.to)}` : "It goes at once", () =>
        known ? carry("mail") : mailIt(),
      ),
    post?.folder && way("folder", "Put it in the shared folder", post.folder, () => carry("folder")),
    navigator.canShare?.({ files: [content] }) && way("share", "Share it", "Pick your mail or messages app", shareIt),
    manual,
    way("mail", "Make a mail draft", "A ready mail with the map in it, for Outlook or Thunderbird", draftIt),
  ];
  const box = dialog(
    `Send ${mail.invites ? "the invitation" : "your answer"} to ${whom}`,
    h("p", {}, "It is signed and kept here. Choose one way to send it. Sending it twice does no harm."),
    mail.event && h("p", {}, "Send a copy to the director of ", h("bdi", {}, mail.event), " too."),
    h("div", { class: "ways" }, ways),
    next,
    post?.account && known && button("Send it to another address…", act(mailIt), { class: "plain" }),
    asText,
    closing(
      button("Later", () => box.close()),
      !mail.guided && sent,
    ),
  );
}

// Settings: the player's key, the mail account, the shared folder and automatic answers.

import { fill, h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { PRIMARY, act, action, complain, confirming, encoded, field, input, leaf, more, present } from "../shell.js";
import { route, row, screens, toggle } from "../shell.js";
import { backupControls } from "./backup.js";
import { fingerprintOf, keyButton } from "./briefing.js";
import { changeAddress } from "./company.js";
import { saveKey } from "./home.js";
import { sign } from "./pictures.js";
import { watch } from "./post.js";

/** @import { Home, Post } from "./payloads.js" */

/** @param {string} path @param {object} change */
async function alter(path, change) {
  const post = await call(path, change);
  watch(post);
  return async () => {
    await route();
    if (post.notes?.length) complain(post.notes.join("\n"), "news");
  };
}

/** @param {string} path @param {object} change */
const alterNow = async (path, change) => (await alter(path, change))();

/** @param {NonNullable<Home["identity"]>} me */
function keySection(me) {
  return leaf(
    "My key",
    h("p", {}, "You play as ", h("b", {}, h("bdi", {}, me.name)), me.email && ` (${me.email})`, "."),
    row(action(me.email ? "Change my email address…" : "Give my email address…", () => changeAddress(me.email))),
    h("p", {}, "This is your fingerprint. Read it to an opponent who wants to be sure that a game is yours."),
    fingerprintOf(me),
    h("p", {}, "Keep a copy of your key away from this device. Whoever has it can move for you, so never send it."),
    row(action("Save my key", saveKey)),
  );
}

/** @param {Post["account"]} account @param {string} email */
function setUpAccount(account, email) {
  const authority = input({ type: "file" });
  const fields = [
    field(
      "Your email address",
      input({ name: "address", type: "email", required: true, value: account?.address ?? email }),
    ),
    field(
      "An app password",
      input({ name: "password", type: "password", required: true, autocomplete: "off" }),
      "This is not your usual password. Your mail provider makes one for you, in its security settings.",
    ),
    more(
      "Servers",
      h("p", { class: "quiet" }, "Leave these empty for Gmail, Yahoo, iCloud and Fastmail."),
      field(
        "Sending server (SMTP)",
        input({ name: "smtp", value: account?.smtp, placeholder: "smtp.example.org:465" }),
      ),
      field(
        "Reading server (IMAP)",
        input({ name: "imap", value: account?.imap, placeholder: "imap.example.org:993" }),
      ),
      field("Login, if it is not the address", input({ name: "user", value: account?.user })),
      field("Mailbox", input({ name: "mailbox", value: account?.mailbox, placeholder: "INBOX" })),
      field("A private server’s certificate authority", authority),
    ),
  ];
  confirming("Set up my mail account", fields, "Try it and keep it", async (values) => {
    const chosen = authority.files?.[0];
    return alter("post/account", { ...values, authority: chosen && (await encoded(chosen)) });
  });
}

/** @param {string} current */
async function chooseFolder(current) {
  const path = input({ name: "folder", required: true });
  const list = h("div", { class: "folders" });
  /** @param {string} folder */
  async function look(folder) {
    /** @type {{path: string, up: string | null, folders: [string, string][]}} */
    const found = await call("post/folders", undefined, { in: folder });
    const { up } = found;
    const inside = list.contains(document.activeElement);
    path.value = found.path;
    fill(
      list,
      up && action([sign("undo"), "Up one folder"], () => look(up)),
      found.folders.map(([name, whole]) => action([sign("folder"), name], () => look(whole))),
    );
    if (inside) list.querySelector("button")?.focus();
  }
  await look(current).catch(() => look(""));
  const fields = [field("The folder", path, "Open it below, or paste its whole path here."), list];
  confirming("Choose the shared folder", fields, "Use this folder", (values) => alter("post", values));
}

/** @param {Post} post @param {string} email */
function postSections({ account, folder, answers }, email) {
  const onchange = act((/** @type {Event} */ event) =>
    call("post", { answers: /** @type {HTMLInputElement} */ (event.target).checked }).then(watch),
  );
  return [
    leaf(
      "My mail account",
      h("p", {}, "Optional. Moves then go with one click, and come in by themselves while this page is open."),
      account && h("p", { class: "good" }, `In use: ${account.address}`),
      row(
        action(account ? "Change it…" : "Set it up…", () => setUpAccount(account, email), account ? {} : PRIMARY),
        account && action("Stop using it", () => alterNow("post/forget", {})),
      ),
    ),
    leaf(
      "A shared folder",
      h("p", {}, "Optional. Moves can also travel by a folder that you and your opponent share, as with Dropbox."),
      folder && h("p", { class: "good" }, `In use: ${folder}`),
      row(
        action(folder ? "Change the folder…" : "Choose the folder…", () => chooseFolder(folder)),
        folder && action("Stop using the folder", () => alterNow("post", { folder: "" })),
      ),
    ),
    leaf(
      "Automatic answers",
      toggle(
        "Answer for me when I have nothing to decide",
        { checked: answers, disabled: !account && !folder, onchange },
        "Some mails only give your opponent their dice. While this page is open it can send those, by the mail " +
          "account or the shared folder. It never gives an order for you.",
      ),
    ),
  ];
}

screens.set("settings", async (_, home) => {
  const me = /** @type {NonNullable<Home["identity"]>} */ (home.identity);
  present(
    "Settings",
    null,
    h(
      "div",
      { class: "page narrow" },
      keySection(me),
      leaf(
        "My public key",
        h(
          "p",
          {},
          "A tournament’s director needs this. With it, a friend can keep a side for you, or name you as referee.",
        ),
        keyButton(me, "whoever asked for it"),
      ),
      leaf("Backup", backupControls()),
      home.has_post && postSections(await call("post"), me.email),
    ),
  );
});

// The first screen: what this is, a name and a key in one step, and a game to check for anybody.

import { h } from "../../../views/assets/draw.js";
import { Fault, call } from "../program.js";
import { PRIMARY, confirming, field, fileInput, filePicker, form, input, leaf, present, route, row } from "../shell.js";
import { screens } from "../shell.js";
import { take } from "./inbox.js";
import { emblem, sign } from "./pictures.js";

/** @import { Upload } from "../controls.js" */
/** @import { Sign } from "./pictures.js" */

/** @type {[Sign, string, string][]} */
const STEPS = [
  ["flag", "Take your turn", "Click your moves on the map. The rules are checked as you go."],
  ["mail", "Mail one small file", "Your opponent drops it on this page, and watches your turn."],
  ["die", "Trust nobody", "Neither of you can foresee a die, roll again or peek at a card."],
];

export const nameFields = () => [
  field("Your name", input({ name: "player", required: true, maxlength: 80, autocomplete: "name" })),
  field(
    "Your email address (optional)",
    input({ name: "email", type: "email", autocomplete: "email" }),
    "Your opponents will see both.",
  ),
];

/** It does nothing when a form is sent a second time. @param {Record<string, string>} values Those of `nameFields`. @param {object} [more] */
export async function becomePlayer({ player, email }, more) {
  if (!(await call("home")).identity) await call("identity", { name: player, email, ...more });
}

/** Carry on with a key from another computer. @param {Upload} key @param {() => unknown} [then] */
export function adoptKey(key, then = route) {
  if (!document.body.classList.contains("stranger")) {
    throw new Fault("That file holds a private key. You already have a key here. Keep the file secret.");
  }
  const fields = [
    h("p", {}, "Afterwards, drop the latest move of each of your games on this page, and it will be restored."),
    nameFields(),
    field("The key’s passphrase, if it has one", input({ name: "passphrase", type: "password" })),
  ];
  confirming("Carry on with your key", fields, "Use this key", async (values) => {
    await becomePlayer(values, { key, passphrase: values.passphrase });
    return then;
  });
}

/** @param {string} label @param {() => unknown} [then] */
export const keyPicker = (label, then) => filePicker(label, ([key]) => adoptKey(key, then), { multiple: false });

screens.set("welcome", () => {
  const begin = form([nameFields(), h("button", PRIMARY, "Begin")], async (values) => {
    await becomePlayer(values);
    await route();
  });
  const steps = STEPS.map(([picture, title, words]) =>
    h("li", {}, sign(picture), h("span", {}, h("b", {}, title), h("span", {}, words))),
  );
  present(
    "Adjudicator",
    null,
    h(
      "section",
      { class: "hero" },
      h(
        "div",
        { class: "stack" },
        h("h2", {}, "Board wargames by email, with fair dice"),
        h("p", {}, "Play a friend at your own pace. There is no account to open and nothing to pay."),
      ),
      emblem(),
    ),
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "columns" },
        leaf(
          "I want to play",
          begin,
          h("p", { class: "quiet" }, "This makes your key, which signs your moves. It stays on this device."),
          row(keyPicker("I already have a key…")),
        ),
        leaf(
          "I have a file",
          h("p", {}, h("b", {}, "An invitation?"), " See the game before you join."),
          h("p", {}, h("b", {}, "A game to check?"), " Get a verdict and a replay from its log, with no name or key."),
          h("p", {}, h("b", {}, "A backup?"), " Bring your games to this device."),
          h(
            "div",
            { class: "dropzone" },
            sign("save"),
            field("Drop it anywhere on this page, or choose it:", fileInput(take)),
          ),
        ),
      ),
      h("ol", { class: "steps", "aria-label": "How it works" }, steps),
    ),
  );
});

// A game's menu: everything that can be done in it besides taking a turn.

import { h } from "../../../views/assets/draw.js";
import { call, file, pathOf } from "../program.js";
import { action, bullets, definitions, dialog, more, save } from "../shell.js";
import { attachedFile } from "./banners.js";
import { termsList } from "./briefing.js";
import { privateMessages, takeSecondSide } from "./company.js";
import { allowAnswers, away, claimOverdue, handOver, propose, replaceWitness, resign, signNow } from "./forms.js";
import { shelve, withdraw } from "./home.js";
import { rematch, swapSides } from "./match.js";
import { postWays } from "./post.js";
import { sendStep, showGame } from "./sending.js";
import { protest, takeBack } from "./takeback.js";
import { sizeWords } from "./words.js";

/** @import { Affairs, Pair } from "./payloads.js" */
/** @typedef {[label: string, work: () => unknown, offered?: boolean]} Item */

/** @param {Affairs} game @param {string} what @param {Record<string, string>} [query] */
export const saveFrom = async (game, what, query) => save(await file(`${pathOf(game.name)}/${what}`, undefined, query));

/** @param {Affairs} game */
async function showTerms(game) {
  /** @type {{terms: string[], conditions: Pair[], facts: Pair[]}} */
  const { terms, conditions, facts } = await call(`${pathOf(game.name)}/terms`);
  dialog(
    "About this game",
    game.match?.text && h("p", {}, h("b", {}, game.match.text)),
    bullets(terms),
    termsList(conditions),
    more("The technical details", definitions(facts)),
  );
}

/** @param {Affairs} game */
function showFiles(game) {
  const names = new Map(game.players);
  const items = game.files.map((it) =>
    h(
      "li",
      { class: "row" },
      attachedFile(game, it),
      h("small", {}, `From ${names.get(it.side)}, ${sizeWords(it.bytes)}`),
    ),
  );
  dialog(
    "Attached files",
    h("p", {}, "Click a file to save it. The newest is first."),
    h("ul", { class: "stack bare" }, items),
  );
}

/** @param {Affairs} game @param {boolean} automatic @returns {[string, Item[]][]} */
function groups(game, automatic) {
  const playing = game.stage === "playing";
  const person = !game.bot && !game.guided;
  const invites = game.stage === "joining" && !game.against;
  const other = game.match?.other;
  return [
    [
      "Mail",
      [
        ["Send my last move again", () => sendStep(game.name), !game.bot],
        ["Attached files", () => showFiles(game), game.files.length > 0],
        ["Automatic answers…", () => allowAnswers(game), playing && person && automatic],
        ["Private messages…", () => privateMessages(game), person && game.correspondents.length > 0],
        ["Play a second side…", () => takeSecondSide(game), Boolean(game.free_side)],
        ["I will be away…", () => away(game), playing && person],
        ["Claim it is overdue…", () => claimOverdue(game), game.state === "waiting" && game.lateness === "overdue"],
        ["Ask the witness for news", () => signNow(game, "sync"), game.witness && game.stage !== "closed"],
      ],
    ],
    [
      "Putting things right",
      [
        ["Take back a move…", () => takeBack(game), playing],
        ["Propose a draw or a correction…", () => propose(game), playing],
        ["Protest a move…", () => protest(game), person && game.stage !== "joining"],
        ["Hand my side over…", () => handOver(game), playing && person],
        ["Ask for another witness…", () => replaceWitness(game), playing && game.witness],
      ],
    ],
    [
      "Changing sides",
      [
        ["Swap sides after a bid…", () => swapSides(game), playing && person],
        ["Swap sides and play again…", () => rematch(game), person && Boolean(game.match) && !other],
        ["Open the other game of the match", () => showGame(other ?? "", {}), Boolean(other)],
      ],
    ],
    [
      "Keeping",
      [
        ["About this game", () => showTerms(game)],
        ["Save the replay", () => saveFrom(game, "replay")],
        ["Save the replay without chat", () => saveFrom(game, "replay", { chat: "no" }), person],
        ["Save the log", () => saveFrom(game, "log")],
        ["Save the log without attached files", () => saveFrom(game, "log", { files: "no" }), game.files.length > 0],
      ],
    ],
    [
      "Leaving",
      [
        ["Withdraw the invitation…", () => withdraw(game), invites && !game.put_away],
        ["Put this game away", () => shelve(game, true), !invites && !game.put_away],
        ["Resign…", () => resign(game), playing],
      ],
    ],
  ];
}

/** @param {Affairs} game */
export async function openMenu(game) {
  const sections = groups(game, Boolean((await postWays())?.answers)).map(([title, items]) => {
    const buttons = items
      .filter(([, , offered = true]) => offered)
      .map(([label, work]) => action(label, () => (box.close(), work())));
    return buttons.length > 0 && h("section", {}, h("h3", {}, title), buttons);
  });
  const box = dialog("Game menu", h("div", { class: "game-menu" }, sections));
}

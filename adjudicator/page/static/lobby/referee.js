// The referee's screen: the finding on the players' mails, the time that each has used, and the rulings.

import { capitalised, h } from "../../../views/assets/draw.js";
import { call, file } from "../program.js";
import { action, bullets, go, link, more, openToAll, present, route, row, save, screens } from "../shell.js";
import { keyButton } from "./briefing.js";
import { claim, dropzone, openers } from "./inbox.js";
import { rulings } from "./rulings.js";
import { way } from "./sending.js";
import { verdictBox } from "./verdict.js";
import { dayOf } from "./words.js";

/** @import { Upload } from "../controls.js" */
/** @import { Home, Review } from "./payloads.js" */

/** The mails on the table, which last until the page is closed. @type {Upload[]} */
let files = [];

/** @param {Upload[]} given @param {string} [game] With none, it is that of the last file. */
export async function showCase(given, game) {
  const found = game ?? (await call("review", { files: given })).game;
  files = given;
  await go(link("referee", found));
}

/** @param {string} title @param {string} words */
const mailZone = (title, words) => dropzone("mail", title, words, openers("Choose the files…"));

/** @param {Home} home */
async function desk({ identity }) {
  /** @type {{cases: {game: string, title: string, last: string}[]}} */
  const { cases } = await call("cases");
  return [
    h("h2", { class: "greeting" }, "Settle a dispute"),
    mailZone("Drop the players’ mails here", "Give it all that both sides have sent you, in any order."),
    cases.length > 0 &&
      h(
        "section",
        { class: "ways" },
        h("h2", {}, "Games that I have ruled on"),
        cases.map(({ game, title, last }) => way("flag", title, last, () => showCase([], game))),
      ),
    more(
      "How to become a game’s referee",
      h("p", {}, "Anybody can read a finding. Your rulings bind only a game whose players have named your key."),
      identity ? keyButton(identity, "the players") : h("p", {}, "Give your name on the first page, to get a key."),
    ),
  ];
}

/** Who owes a move, and by whose clock. @param {Review} review @param {(side: string) => string} nameOf */
function clockWords({ owed }, nameOf) {
  if (!owed?.since || !owed.due || !owed.overdue_after) return null;
  const proof =
    owed.clock === "referee"
      ? "The referee’s own date proves it."
      : `That is only claimed: it goes by the clock of ${nameOf(owed.clock ?? "")}.`;
  const state = owed.overdue ? `overdue since ${dayOf(owed.overdue_after)}` : `due by ${dayOf(owed.due)}`;
  const words = `The game has waited for ${nameOf(owed.seat)} since ${dayOf(owed.since)}. The move is ${state}.`;
  return h("p", { class: owed.overdue ? "warning" : "" }, `${words} ${proof}`);
}

/** @param {string[][]} times @param {(side: string) => string} nameOf */
function timeTable([heads, ...rows], nameOf) {
  const line = (/** @type {string[]} */ [side, ...spans]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameOf(side)),
      spans.map((span) => h("td", { class: span === "0 hours" ? "quiet" : "" }, span)),
    );
  const headings = heads.map((it) => h("th", { scope: "col" }, it));
  return h("table", { class: "times" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line)));
}

/** @param {string} game */
async function finding(game) {
  /** @type {Review} */
  const review = await call("review", { files, game });
  const { title, valid, summary, times, sections, proof, bench } = review;
  const names = new Map(review.players);
  /** @param {string} side */
  const nameOf = (side) => (names.has(side) ? `${names.get(side)} (${side})` : capitalised(side));
  const onlooker = review.has_referee ? "Another key referees this game" : "This game has no referee";
  return [
    h(
      "article",
      { class: "leaf" },
      title && h("h2", {}, title),
      verdictBox(valid ? "passed" : "failed", valid ? "No fault in the signed moves" : "There is a fault", summary),
      clockWords(review, nameOf),
      times.length > 0 && timeTable(times, nameOf),
    ),
    bench
      ? rulings({ ...review, bench }, { files, game }, nameOf, route)
      : title && h("p", { class: "quiet" }, `${onlooker}, so you can read the finding but cannot rule.`),
    h(
      "article",
      { class: "leaf finding" },
      h("h2", {}, "The finding in full"),
      h("p", { class: "quiet" }, "Moves are numbered in the order that they were signed. The invitation is move 0."),
      sections.map(([heading, points]) => [h("h3", {}, heading), bullets(points)]),
      proof &&
        row(
          action("Save the proof", () => save(new File([proof], `proof-${game.slice(0, 8)}.pbem`))),
          action("Save the replay without chat", async () => save(await file("story", { files, game }))),
        ),
    ),
    mailZone("More mails?", "Drop them on this page, and they are weighed with the others."),
  ];
}

openToAll.add("referee");
screens.set("referee", async (game, home) => {
  if (!game) files = [];
  const parts = await (game ? finding(game) : desk(home));
  claim("everything", (_, dropped) => showCase([...files, ...dropped]));
  present(game ? "The finding" : "Referee", null, h("div", { class: "page" }, parts));
});

// One event, for its director: who owes a move, who is late, what does not count, and the standings.

import { capitalised, h, plural } from "../../../views/assets/draw.js";
import { termsList } from "../lobby/briefing.js";
import { keyField } from "../lobby/forms.js";
import { claim, dropzone, openers } from "../lobby/inbox.js";
import { sendByHand } from "../lobby/sending.js";
import { check } from "../lobby/verdict.js";
import { listOf } from "../lobby/words.js";
import { call, file, pathOf } from "../program.js";
import {
  PRIMARY,
  action,
  bullets,
  complain,
  confirming,
  dialog,
  download,
  encoded,
  field,
  input,
  link,
} from "../shell.js";
import { more, present, route, row, save, screens, select, shelf, tallRadios, toggle } from "../shell.js";

/** @import { Upload } from "../controls.js" */
/** @import { Pairing, Report, Round } from "./payloads.js" */

const TONES = { unsent: "unsent", late: "unsent", overdue: "broken", tied: "broken", decided: "move" };

/** @param {Report} report */
const eventPath = (report) => pathOf(report.name, "events");

/** @param {Report} report @param {Upload[]} files */
async function takeIn(report, files) {
  const { changed, problems } = await call(`${eventPath(report)}/files`, { files });
  await route();
  const news = changed ? `There is news of ${plural(changed, "game")}.` : "No game has changed.";
  complain([news, ...problems].join("\n"), problems.length ? "news" : "fine");
}

/** @param {Report} report @param {Pairing} pairing */
async function sendPairing(report, { players }) {
  const ticket = await call(`${eventPath(report)}/ticket`, { players });
  await route();
  sendByHand(ticket, listOf(players), `It tells them both what to do. ${players[0]} writes the invitation.`);
}

/** The director first reads what would become public. @param {Report} report */
async function publish(report) {
  /** @type {{games: number, addresses: string[], chat: string[], own_pack: boolean}} */
  const { games, addresses, chat, own_pack: ownPack } = await call(`${eventPath(report)}/exposure`);
  /** @param {string} title @param {string[]} lines */
  const part = (title, lines) => lines.length > 0 && more(`${title} (${lines.length})`, bullets(lines));
  const fields = [
    h("p", {}, `The site has the standings, and a replay and a log of ${plural(games, "game")}.`),
    h("p", { class: "warning" }, "Names, moves and remarks become public, and cannot be edited out. Ask the players."),
    h("p", { class: "quiet" }, "So do the reasons that you gave for any result that you decided yourself."),
    part("Email addresses that become public", addresses),
    part("Remarks and notes that become public", chat),
    ownPack && toggle("Include my own pack", { name: "packs" }, "Without it, the games have no replays."),
  ];
  confirming("Publish this event", fields, "Save the site", async (values) => {
    const site = await file(`${eventPath(report)}/site`, undefined, values);
    save(site);
    const steps = "Unzip it, and open index.html to look. Then copy all its files to your club’s web site.";
    return () => dialog("The site is saved", h("p", {}, `It is ${site.name}, most likely in Downloads. ${steps}`));
  });
}

/** @param {Report} report @param {Pairing} pairing */
function decide(report, { players, awarded }) {
  const choices = [
    ...players.map((name, number) => ({ value: String(number), label: `${name} wins` })),
    { value: "draw", label: "A draw" },
    { value: "neither", label: "Both lose" },
  ];
  /** @param {object} award */
  const give = (award) => call(`${eventPath(report)}/award`, { players, result: "win", reason: "", ...award });
  const fields = [
    h("p", {}, "Your decision stands in place of what the games say, and is shown as yours."),
    tallRadios("The result", "result", choices, ""),
    field("Why", input({ name: "reason", required: true, maxlength: 500, pattern: ".*\\S.*" })),
    awarded && row(action("Take back my earlier decision", () => give({}).then(route))),
  ];
  confirming(`Decide ${players.join(" v ")}`, fields, "Decide it", async ({ result, reason }) => {
    const winner = { 0: players, 1: [...players].reverse() }[/** @type {0 | 1} */ (result)];
    await give(winner ? { players: winner, reason } : { result, reason });
    return route;
  });
}

/** @param {Report} report */
function changeKey(report) {
  const fields = [
    h("p", {}, "Their games so far still count. Pairings that you send from now on are for the new key."),
    field("The entrant", select({ name: "entrant" }, report.entrants)),
    keyField("Their new public key", "key"),
  ];
  confirming("An entrant has lost their key", fields, "Sign the terms again", async (values) => {
    await call(`${eventPath(report)}/key`, values);
    return () => complain(`${values.entrant} has a new key.`, "fine");
  });
}

/** A button for the verdict, the replay and a referee's review. @param {Report} report @param {string} id @param {string} label */
const look = (report, id, label) =>
  action(label, async () => check([await encoded(await file(`${eventPath(report)}/games/${id}`))]));

/** @param {Report} report @param {Pairing} pairing @param {boolean} due Whether its round is the one to send. */
function line(report, pairing, due) {
  const { players, state, games, disputes } = pairing;
  const sides = players.map((name, side) => [
    side > 0 && " v ",
    h("b", {}, h("bdi", {}, name)),
    state !== "bye" && ` (${report.seats[side]})`,
  ]);
  const tone = disputes.length ? "broken" : (TONES[/** @type {"late"} */ (state)] ?? "");
  const unbegun = state !== "bye" && state !== "decided" && !games.length;
  const send = state === "unsent" ? "Send the pairing" : "Send it again";
  return h(
    "li",
    { class: `game-line pairing ${state === "unsent" && !due ? "" : tone}` },
    h(
      "div",
      {},
      h("p", {}, sides),
      h("p", { "data-lateness": state }, pairing.text),
      disputes.map((words) => h("p", { class: "warning" }, words)),
    ),
    row(
      unbegun && action(send, () => sendPairing(report, pairing), state === "unsent" && due ? PRIMARY : {}),
      games.map(({ game }, number) => look(report, game, games.length > 1 ? `Game ${number + 1}` : "Look at it")),
      state !== "bye" && action("Decide…", () => decide(report, pairing), { class: "plain" }),
    ),
  );
}

/** Rounds that are under way are open. So is the next, once nothing is left to wait for. @param {Report} report */
function rounds(report) {
  /** @param {Round} round @param {string[]} states */
  const only = (round, states) => round.pairings.every((it) => ["bye", ...states].includes(it.state));
  const idle = report.rounds.every((round) => only(round, ["decided", "unsent"]));
  return report.rounds.map((round) => {
    const due = round.round === report.next_round && (idle || !only(round, ["unsent"]));
    const list = h(
      "ul",
      { class: "game-lines" },
      round.pairings.map((pairing) => line(report, pairing, due)),
    );
    if (only(round, ["decided"])) return more(`${round.title}: finished`, list);
    if (only(round, ["unsent"]) && !due) return more(`${round.title}: not begun`, list);
    return shelf(round.title, list);
  });
}

/** @param {Report} report */
const flagged = (report) =>
  report.flagged.length > 0 &&
  shelf(
    "Flagged games, which do not score",
    h(
      "ul",
      { class: "game-lines" },
      report.flagged.map(({ game, players, reasons }) =>
        h(
          "li",
          { class: "game-line pairing broken" },
          h("div", {}, h("b", {}, h("bdi", {}, players)), bullets(reasons)),
          row(look(report, game, "Look at it")),
        ),
      ),
    ),
  );

/** @param {Report} report */
function standings(report) {
  const columns = Object.keys(report.standings[0]).filter((name) => name !== "fingerprint");
  const headings = columns.map((name) => h("th", { scope: "col" }, capitalised(name)));
  const rows = report.standings.map((it) =>
    h(
      "tr",
      {},
      columns.map((name) => (name === "name" ? h("th", { scope: "row" }, it.name) : h("td", {}, String(it[name])))),
    ),
  );
  return shelf(
    report.finished ? "Final standings" : "Standings",
    h(
      "div",
      { class: "standings", tabindex: 0, role: "region", "aria-label": "The table of standings" },
      h("table", {}, h("tr", {}, headings), rows),
    ),
    row(
      download("Save the standings as a spreadsheet", `${eventPath(report)}/standings`),
      download("Save the results as a spreadsheet", `${eventPath(report)}/results`),
      action("Publish as a web site…", () => publish(report), report.finished ? PRIMARY : {}),
    ),
  );
}

screens.set("event", async (name) => {
  /** @type {Report} */
  const report = await call(pathOf(name, "events"));
  claim("everything", (_, files) => takeIn(report, files));
  present(
    report.event,
    h("nav", { "aria-label": "More" }, h("a", { href: link("events") }, "My events")),
    h(
      "div",
      { class: "page" },
      dropzone(
        "mail",
        "Copied on some moves?",
        "Drop the files or mails here, in any order.",
        openers("Choose the files…"),
      ),
      report.finished && standings(report),
      flagged(report),
      rounds(report),
      !report.finished && standings(report),
      more(
        "The terms",
        termsList(Object.entries(report.terms)),
        row(action("An entrant has lost their key…", () => changeKey(report))),
      ),
    ),
  );
});

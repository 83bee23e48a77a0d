// Checking anybody's game: the verdict, a referee's review and the replay. It needs no key, and stores nothing.

import { capitalised, fill, h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { PRIMARY, action, bullets, confirming, definitions, encoded, field, fileInput, go, link } from "../shell.js";
import { more, openToAll, present, radios, row, save, screens } from "../shell.js";
import { fingerprintOf } from "./briefing.js";
import { claim, sort } from "./inbox.js";
import { matchSheet } from "./match.js";
import { sign } from "./pictures.js";
import { showCase } from "./referee.js";
import { showGame } from "./sending.js";
import { becomePlayer, keyPicker, nameFields } from "./welcome.js";

/** @import { Upload } from "../controls.js" */
/** @import { Home, Verdict } from "./payloads.js" */

const SIGNS = /** @type {const} */ ({ passed: "tick", failed: "cross", unknown: "query" });

/** @type {{verdicts: Verdict[], files: Upload[]}} */
let held = { verdicts: [], files: [] };

/** @param {keyof SIGNS} look @param {string} headline @param {string} words */
export const verdictBox = (look, headline, words) =>
  h(
    "div",
    { class: `verdict ${look}`, role: "status" },
    sign(SIGNS[look]),
    h("div", {}, h("h2", {}, headline), h("p", {}, words)),
  );

/** @param {Verdict[]} verdicts @param {Upload[]} files */
export function showVerdicts(verdicts, files) {
  held = { verdicts, files };
  return go(link("check", "verdict"));
}

/** @param {Upload[]} files */
export async function check(files) {
  await showVerdicts((await call("verdict", { files })).games, files);
}

/** With a key lost and no referee, the game can go on as a new one. @param {Verdict} verdict @param {Upload[]} files @param {Home} home */
function carryOn(verdict, files, home) {
  const sides = verdict.players.map(({ side, name }) => ({ value: side, label: capitalised(side), help: name }));
  const fields = [
    h("p", {}, "This writes an invitation to a new game that starts where the old one stopped."),
    h("p", { class: "warning" }, "Hidden cards are dealt again, and sealed notes are void."),
    radios("Which side is yours?", "seat", sides),
    !home.identity && nameFields(),
  ];
  confirming("Carry on with a new key", fields, "Write the invitation", async (values) => {
    await becomePlayer(values);
    const started = await call("continue", { files, seat: values.seat });
    return () => showGame(started.game, started);
  });
}

/** @param {Verdict} verdict @param {Upload[]} files @param {Home} home */
function ownGame(verdict, files, home) {
  const words = home.identity
    ? "If this game is not in your list, the key on this device has no part in it."
    : "To carry on here, choose the key file that you saved when you began.";
  return more(
    "Is this your own game?",
    h("p", {}, words),
    row(
      !home.identity && keyPicker("Choose my key file…", () => sort(files)),
      verdict.stage === "playing" && action("A key has been lost…", () => carryOn(verdict, files, home)),
    ),
  );
}

/** @param {Verdict} verdict @param {Upload[]} files @param {Home} home */
function sheet(verdict, files, home) {
  const { valid, headline, game } = verdict;
  const look = valid ? "passed" : headline === "Not valid" ? "failed" : "unknown";
  const below = h("div", { class: "stack below", tabindex: -1 });
  /** @param {any} parts */
  const show = (parts) => {
    fill(below, parts).focus({ preventScroll: true });
    below.scrollIntoView({ block: "start" });
  };
  const watchReplay = async () => {
    const replay = await call("replay", { files, game });
    await (await import("./replay.js")).replayOf(replay, show);
  };
  const saveReplay = async () =>
    save(new File([(await call("replay-page", { files, game })).html], `replay-${game?.slice(0, 8)}.html`));
  const players = verdict.players.map((it) => [capitalised(it.side), [h("bdi", {}, it.name), fingerprintOf(it)]]);
  return h(
    "article",
    { class: "leaf" },
    verdictBox(look, headline, verdict.why),
    verdict.fault && !verdict.facts.length && h("p", { class: "warning" }, verdict.fault),
    verdict.title && h("h3", {}, verdict.title),
    players.length > 0 && definitions(players),
    bullets(verdict.points),
    row(
      verdict.replays && action("Watch the replay", watchReplay, PRIMARY),
      game && action("Read the review", () => showCase(files, game)),
      verdict.replays && action("Save the replay", saveReplay),
    ),
    verdict.facts.length > 0 &&
      more(valid ? "The technical details" : "The exact fault, and other details", definitions(verdict.facts)),
    valid && ownGame(verdict, files, home),
    below,
  );
}

openToAll.add("check");
screens.set("check", (stage, home) => {
  const { verdicts, files } = stage ? held : { verdicts: [], files: [] };
  const chosen = async (/** @type {File[]} */ files) => check(await Promise.all(files.map(encoded)));
  if (!stage) claim("everything", (_, dropped) => check(dropped));
  const words = "Give it a game’s log, a move or a whole mail. In a dispute, give it the files of both sides together.";
  present(
    "Check a game",
    null,
    h(
      "div",
      { class: "page" },
      verdicts.map(({ match }) => match && matchSheet(match)),
      verdicts.map((verdict) => sheet(verdict, files, home)),
      !verdicts.length && h("div", {}, h("h2", { class: "greeting" }, "Was it played fairly?"), h("p", {}, words)),
      h(
        "div",
        { class: "dropzone" },
        sign("save"),
        field(verdicts.length ? "Check another:" : "Drop the files on this page, or choose them:", fileInput(chosen)),
      ),
    ),
  );
});

// What stands above the board: whatever needs the player's eye in the exchange of mail.

import { h } from "../../../views/assets/draw.js";
import { pathOf } from "../program.js";
import { PRIMARY, action, bullets, confirming, download, go, link, route, row } from "../shell.js";
import { markRead, messageText, privateMessages, takeSecondSide } from "./company.js";
import { claimOverdue, confirmRestored, pickVersion, replaceWitness, signNow, signing } from "./forms.js";
import { shelve, withdraw } from "./home.js";
import { openers } from "./inbox.js";
import { rematch } from "./match.js";
import { sign } from "./pictures.js";
import { sendStep, showGame } from "./sending.js";
import { takeBack, whatGoes } from "./takeback.js";
import { lesson, mailbox } from "./tutor.js";
import { UTC, dayOf, dueWords, listOf, noticeWords, seenWords } from "./words.js";

/** @import { Affairs, Attached } from "./payloads.js" */
/** @import { Sign } from "./pictures.js" */

/** @param {"calm" | "warn" | "bad" | "call"} tone @param {Sign} picture @param {string} title @param {any} words @param {...any} buttons */
const banner = (tone, picture, title, words, ...buttons) =>
  h(
    "div",
    { class: `banner ${tone}` },
    sign(picture),
    h("div", {}, h("h2", {}, title), words && h("p", {}, words)),
    row(buttons),
  );

/** @param {Affairs} game @param {Attached} file @param {object} [look] */
export const attachedFile = (game, file, look) =>
  download([sign("clip"), file.name], `${pathOf(game.name)}/files/${file.id}`, { class: "attached", ...look });

/** @param {Affairs} game */
function showCards(game) {
  if (!game.hold_cards) return signNow(game, "show-cards", { head: game.head });
  const words = `It is safer to wait, because ${game.hold_cards}. You would then play on with nothing hidden.`;
  const show = () => signing(game, "show-cards", { head: game.head, anyway: true });
  return confirming(`Show your ${game.hides} now?`, h("p", { class: "warning" }, words), "Show them", show, "danger");
}

/** @param {Affairs} game */
const showButton = (game) => action(`Show my ${game.hides}`, () => showCards(game), PRIMARY);

/** @param {Affairs} game */
const owesCards = (game) => game.mine && game.stage === "finished";

/** @param {Affairs} game */
function coach(game) {
  const [title, words] = lesson(game);
  return banner(
    "call",
    "flag",
    title,
    words,
    game.state === "unsent" && action("Send it", () => sendStep(game.name), PRIMARY),
    game.state === "waiting" && action("Open the practice mailbox", () => mailbox(game.name), PRIMARY),
    game.state !== "unsent" && owesCards(game) && showButton(game),
    game.state === "over" && h("a", { class: "button primary", href: link("new") }, "New game"),
  );
}

/** Where the mail stands. @param {Affairs} game */
function standing(game) {
  const invites = game.stage === "joining" && !game.against;
  const withdrawal = invites && action("Withdraw…", () => withdraw(game));
  const again = action(invites ? "Send it again" : "Send my last move again", () => sendStep(game.name));
  if (game.state === "taken") {
    const words = game.taken_by
      ? `${game.taken_by} answered the invitation first. Ask ${game.against} for a game of your own.`
      : `It has gone to ${game.replaced_by}. You can look at the game, but can no longer move in it.`;
    return banner(
      "warn",
      "people",
      game.standing,
      words,
      action("Put this game away", () => shelve(game, true)),
    );
  }
  if (game.continued_as) {
    const open = action("Open that game", () => showGame(game.continued_as, {}), PRIMARY);
    return banner("calm", "people", game.standing, "Move here only if the others will not join that game.", open);
  }
  if (game.put_away) {
    return banner(
      "calm",
      "folder",
      "This game is put away",
      null,
      action("Bring it back", () => shelve(game, false)),
    );
  }
  if (game.guided) return coach(game);
  if (game.state === "unsent") {
    const send = action("Send it", () => sendStep(game.name), PRIMARY);
    return banner("warn", "mail", game.standing, "It is signed, but your opponent does not have it.", send, withdrawal);
  }
  if (owesCards(game)) {
    const words = `One last mail shows your ${game.hides} and all else that you kept hidden, to prove fair play.`;
    return banner("call", "flag", "The game is over", words, showButton(game));
  }
  if (game.waits_for_dice) {
    const ask = action("Ask for the dice", () => signNow(game, "nudge"), PRIMARY);
    return banner("warn", "die", game.standing, "The dice witness has not answered. Nothing is lost.", ask, withdrawal);
  }
  if (game.state !== "waiting") return null;
  if (game.other_side) {
    const play = h("a", { class: "button primary", href: link("game", game.other_side.game) }, "Play it");
    return banner("call", "people", game.standing, "One mail will carry the moves of both.", play);
  }
  if (game.bot)
    return banner(
      "calm",
      "die",
      "The bot is to move",
      null,
      action("Let it move", () => signNow(game, "nudge")),
    );
  const overdue = game.lateness === "overdue";
  const claimed =
    game.away_claimed &&
    `They say that they are away until ${dayOf(game.away_claimed, UTC)}, but that came too late, or is too long, to count`;
  const due = [dueWords(game, new Date()), claimed].filter(Boolean).join(". ");
  return banner(
    overdue ? "warn" : "calm",
    "clock",
    game.standing,
    `${due && `${due}. `}When the answer comes, drop it on this page.`,
    openers("Open their answer…", PRIMARY),
    (invites || overdue) && again,
    game.free_side && action("Play a second side…", () => takeSecondSide(game)),
    withdrawal,
    overdue && action("Claim it is overdue…", () => claimOverdue(game)),
  );
}

/** @param {Affairs} game */
function proposal(game) {
  if (!game.proposal) return null;
  const { name, mine, answerable, parts } = game.proposal;
  const title = `${mine ? "You propose" : `${name} proposes`} ${listOf(parts.map((it) => it.words))}`;
  if (!answerable) return banner("calm", "people", title, "Play stops until it is answered.");
  /** @param {boolean} agree */
  const answer = (agree) => signing(game, "answer", { head: game.head, agree });
  const undone = parts.find((it) => it.undone)?.undone;
  const agree = () => {
    const details = parts.map((it) => [it.undone && whatGoes(it.undone), it.fixes && bullets(it.fixes)]);
    confirming("Agree to it?", [h("p", {}, `${title}. Agreeing is final.`), details], "Agree", () => answer(true));
  };
  return banner(
    "call",
    undone ? "undo" : "people",
    title,
    undone ? seenWords(undone) : "Answer this before play goes on.",
    action(undone ? "See what goes, and agree…" : "Agree…", agree, PRIMARY),
    action("Decline", async () => (await answer(false))()),
  );
}

/** @param {Affairs} game */
function request(game) {
  if (!game.request) return null;
  const { mine, text, undone } = game.request;
  if (mine && !game.can_propose) return banner("calm", "undo", "You have asked to take a move back", null);
  if (mine) {
    const ask = action("Propose it now…", () => takeBack(game, undone.entry));
    return banner("calm", "undo", "You asked to take a move back", "Your opponent has played on.", ask);
  }
  const offer = () => {
    const fields = [whatGoes(undone), h("p", {}, `${undone.name} then confirms it, and makes the move again.`)];
    confirming("Let them take it back?", fields, "Offer it back", () =>
      signing(game, "take-back", { head: game.head, entry: undone.entry }),
    );
  };
  return banner(
    "call",
    "undo",
    `${undone.name} asks to take a move back`,
    [h("q", {}, text), " To refuse, just take your turn."],
    game.can_propose && action("See what goes…", offer, PRIMARY),
  );
}

/** @param {Affairs} game */
function fork(game) {
  const { fork: found } = game;
  if (!found) return null;
  const title = "This game has two versions";
  if (found.picked)
    return banner("warn", "alert", title, "You have picked one. It stands once your opponent does too.");
  const words = `${found.name ?? "Somebody"} signed two different moves at the same point. Your copy is unchanged.`;
  return banner(
    "bad",
    "alert",
    title,
    words,
    action("Pick one…", () => pickVersion(game, found), PRIMARY),
  );
}

/** It is shown once this game is over. @param {Affairs} game */
function match(game) {
  if (!game.match || game.bot || game.guided || game.put_away || game.continued_as || game.state !== "over")
    return null;
  const { other, text, over } = game.match;
  if (!other) {
    const words = "Play the same battle from the other side, and add up the two games.";
    const begin = action("Swap sides and play again…", () => rematch(game), PRIMARY);
    return banner("calm", "people", "Make it a match", words, begin);
  }
  return banner(
    over ? "call" : "calm",
    "flag",
    over ? "The match is over" : "This game is half of a match",
    text ?? "The invitation to the second game has not been answered yet.",
    action("Open the other game", () => showGame(other, {})),
  );
}

/** @param {Affairs} game */
function restored(game) {
  if (!game.restored || game.stage === "closed" || game.stage === "finished") return null;
  const check = action("Check that it is up to date…", () => confirmRestored(game), PRIMARY);
  return banner("warn", "key", "This game was restored from a file", "One check is needed before you move.", check);
}

/** @param {Affairs} game */
const notices = (game) =>
  game.notices.map((it) =>
    banner(
      "calm",
      it.kind === "absence" ? "clock" : "flag",
      noticeWords(it),
      it.new_deal ? [it.text && h("q", {}, it.text), ` ${it.new_deal}`] : it.text && h("q", {}, it.text),
      it.kind === "new-witness" && action("Ask for it too…", () => replaceWitness(game, it.url)),
    ),
  );

/** @param {Affairs} game */
const messages = (game) =>
  game.messages
    .filter((it) => it.fresh)
    .map((it) =>
      banner(
        "call",
        "mail",
        `${new Map(game.players).get(it.sender)} writes to you in private`,
        h("q", {}, messageText(it)),
        action("Answer…", () => privateMessages(game, it.sender)),
        action("I have read it", () => markRead(game).then(route)),
      ),
    );

/** A round of sealed orders that has yet to come to this player. @param {Affairs} game */
function sealing(game) {
  const { sealing: round } = game;
  if (!round || game.state === "taken" || (game.mine && !round.due)) return null;
  const ahead = link("ahead", game.name);
  if (location.hash === ahead && !game.mine) {
    const back = action("Back to the game", () => go(link("game", game.name)));
    return banner(
      "calm",
      "key",
      "You are writing ahead",
      "Orders that you keep are signed when your turn comes.",
      back,
    );
  }
  if (!round.text) {
    const write = action("Write mine now…", () => go(ahead), PRIMARY);
    return banner("call", "key", "Everyone is sealing orders", "You need not wait for your turn to write.", write);
  }
  return banner(
    "calm",
    "tick",
    "Your sealed orders are ready",
    round.due ? "It is now your turn to send them." : "They will be signed for you when your turn comes.",
    round.due && action("Sign them", () => signNow(game, "sign", { head: game.head, text: "" }), PRIMARY),
    !round.due && action("Change them…", () => go(ahead)),
    action("Withdraw them", () => signNow(game, "prepare")),
  );
}

/** @param {Affairs} game */
function absence(game) {
  const today = new Date().toISOString().slice(0, 10);
  if (!game.away_myself || game.away_myself.startsWith(today) || game.stage !== "playing") return null;
  const back = action("I am back", () => signNow(game, "away", { until: today }));
  const title = `You have said that you are away until ${dayOf(game.away_myself, UTC)}`;
  return banner("calm", "clock", title, "Your next move ends that.", back);
}

/** @param {Affairs} game */
function files(game) {
  const fresh = game.files.filter((it) => it.fresh);
  const title = fresh.length === 1 ? "A file came with this move" : "Files came with this move";
  return (
    fresh.length > 0 &&
    banner(
      "calm",
      "clip",
      title,
      null,
      fresh.map((it) => attachedFile(game, it)),
    )
  );
}

/** @param {Affairs} game */
export function banners(game) {
  const all = [fork, restored, standing, match, proposal, request, sealing, messages, notices, absence, files].flatMap(
    (draw) => draw(game) || [],
  );
  return h("section", { class: "banners", "aria-label": "The exchange of mail", hidden: !all.length }, all);
}

// An invitation, before it is answered. Its reader may have no key yet.

import { capitalised, h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { PRIMARY, bullets, form, handedScreen, leaf, openToAll, present } from "../shell.js";
import { briefingOf, fingerprintOf, gameName, termsList } from "./briefing.js";
import { sign } from "./pictures.js";
import { showGame } from "./sending.js";
import { becomePlayer, nameFields } from "./welcome.js";

/** @import { Upload } from "../controls.js" */
/** @import { Home, Invitation, Offer } from "./payloads.js" */

openToAll.add("invitation");
export const showInvitation = handedScreen("invitation", drawInvitation);

/** @param {Home} home @param {Invitation} invitation @param {Upload[]} files */
function drawInvitation({ identity }, invitation, files) {
  /** @param {Record<string, string>} values */
  async function join(values) {
    await becomePlayer(values);
    const joined = await call("join", { files, name: values.name });
    await showGame(joined.game, joined);
  }

  const players = invitation.players.map((player) =>
    h(
      "div",
      {},
      h("p", {}, h("bdi", {}, player.name), ` plays ${capitalised(player.side)}. Their number, or “fingerprint”:`),
      fingerprintOf(player),
    ),
  );
  const answer = form(
    [
      !identity && nameFields(),
      gameName(invitation.name),
      h(
        "div",
        { class: "launch" },
        h("button", PRIMARY, "Join the game"),
        h("a", { class: "button", href: "#/" }, "Not now"),
      ),
    ],
    join,
  );
  const heading = [h("bdi", {}, invitation.players[0].name), ` invites you to play ${capitalised(invitation.side)}`];
  const caution = "Anybody can type any name. To be sure, ask them to read you their number by phone.";
  presentOffer("An invitation", heading, invitation, answer, h("p", { class: "quiet" }, caution), players);
}

/**
 * A game that is offered to the player: what to do about it, its briefing and its terms.
 * @param {string} title @param {any} heading @param {Offer} offer @param {any} answer @param {...any} footnotes
 */
export function presentOffer(title, heading, offer, answer, ...footnotes) {
  present(
    title,
    null,
    h(
      "div",
      { class: "page broad briefing invited" },
      h("h2", { class: "invites" }, sign("mail"), h("span", {}, heading)),
      offer.warnings.length > 0 && h("div", { class: "warning cautions" }, bullets(offer.warnings)),
      h("div", { class: "answering" }, leaf(offer.title, answer)),
      h("div", { class: "stack" }, briefingOf(offer)),
      leaf("The terms", termsList(offer.conditions), footnotes),
    ),
  );
}

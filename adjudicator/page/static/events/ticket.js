// The pairing that a director has sent, as one of its two players sees it.

import { capitalised, h } from "../../../views/assets/draw.js";
import { gameName } from "../lobby/briefing.js";
import { presentOffer } from "../lobby/invitation.js";
import { showGame } from "../lobby/sending.js";
import { call } from "../program.js";
import { PRIMARY, form, handedScreen, link, row } from "../shell.js";

/** @import { Upload } from "../controls.js" */
/** @import { Ticket } from "./payloads.js" */

/** @param {Ticket} ticket @param {Upload[]} files */
function nextStep({ begun, starts, side, against, name }, files) {
  const plays = h("p", {}, `You play ${capitalised(side)}, against `, h("b", {}, h("bdi", {}, against)), ".");
  if (begun) return [plays, row(h("a", { class: "button primary", href: link("game", begun) }, "Open the game"))];
  if (!starts) return [plays, h("p", { class: "good" }, "They will send you the invitation. Wait for it, and join.")];
  const fields = [gameName(name), row(h("button", PRIMARY, "Write the invitation"))];
  const start = async (/** @type {{name: string}} */ values) => {
    const started = await call("pairing", { files, name: values.name });
    await showGame(started.game, started);
  };
  return [plays, form(fields, start)];
}

export const showTicket = handedScreen("pairing", (_, /** @type {Ticket} */ ticket, /** @type {Upload[]} */ files) =>
  presentOffer("Your pairing", h("bdi", {}, ticket.heading), ticket, nextStep(ticket, files)),
);

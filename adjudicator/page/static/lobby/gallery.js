// The gallery: each game, and a picture of each of its scenarios.

import { capitalised, h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { PRIMARY, action, dialog, fileButton, go, link, present, row, screens } from "../shell.js";
import { briefingOf } from "./briefing.js";
import { dropzone, take } from "./inbox.js";
import { thumbnail } from "./pictures.js";
import { showGame } from "./sending.js";
import { shortTitle, titleParts } from "./words.js";

/** @import { Briefing, Catalogue, Listing } from "./payloads.js" */

export const FIRST_SCENARIO = "memoir44/crossroads";

/** Show the briefing, and begin once a side is chosen. @param {string} scenario */
export async function playBot(scenario) {
  /** @type {Briefing} */
  const briefing = await call("briefing", { scenario });
  /** @param {string} seat */
  async function begin(seat) {
    const started = await call("games", { scenario, seat, bot: true });
    box.close();
    await showGame(started.game, started);
  }
  const sides = briefing.sides.map(({ name }) => action(`Play ${capitalised(name)}`, () => begin(name), PRIMARY));
  const another = action("Another battle", () => (box.close(), go(link("new", scenario.split("/")[0]))));
  const box = dialog(
    "Play the bot",
    h("div", { class: "stack" }, briefingOf(briefing)),
    h("div", { class: "launch" }, sides, another),
  );
  box.classList.add("bot-briefing");
}

/** @param {Listing} listing */
export function tile({ name, title, game, about, needs_pack: own }) {
  const start = own ? "Set it up" : "Invite a friend";
  const parts = titleParts(title, game);
  return h(
    "li",
    { class: "tile" },
    thumbnail(name),
    h("h3", {}, h("a", { href: link("scenario", name) }, parts.name)),
    h("p", {}, own ? about : parts.rest),
    row(
      h("a", { class: "button primary", href: link("scenario", name), "aria-label": `${start}: ${title}` }, start),
      !own && action("Play the bot", () => playBot(name), { "aria-label": `Play the bot: ${title}` }),
    ),
  );
}

screens.set("new", async (ruleset) => {
  /** @type {Catalogue} */
  const { scenarios } = await call("scenarios");
  const usual = scenarios.find(({ name }) => name === FIRST_SCENARIO) ?? scenarios[0];
  const shown = scenarios.find((it) => it.ruleset === ruleset) ?? usual;
  const games = new Map([usual, ...scenarios].map((it) => [it.ruleset, it.game]));
  const tabs = [...games].map(([name, title]) =>
    h("a", { href: link("new", name), "aria-current": name === shown.ruleset && "page" }, shortTitle(title, name)),
  );
  present(
    "New game",
    null,
    h(
      "div",
      { class: "page broad" },
      h("nav", { class: "game-tabs", "aria-label": "Games" }, tabs),
      h("div", {}, h("h2", { class: "greeting" }, shown.game), h("p", { class: "quiet" }, shown.about)),
      h("ul", { class: "tiles" }, scenarios.filter((it) => it.ruleset === shown.ruleset).map(tile)),
      dropzone(
        "save",
        "Have a VASSAL module, or a scenario of your own?",
        "Drop its .vmod, .m44 or .toml file here, together with any saved game, overlay or other files that go with it.",
        fileButton("Choose the files…", take),
      ),
    ),
  );
});

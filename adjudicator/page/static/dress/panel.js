// The panel on which a player adds their module, scans and boards, and sees what has become of them.

import { h, plural } from "../../../views/assets/draw.js";
import { PRIMARY, act, action, confirming, field, fileButton, row, save, select, toggle } from "../controls.js";
import { counterPanel } from "./counters.js";
import { lineUp } from "./lining.js";

/** @import { Outfit } from "../../../views/assets/dress/outfit.js" */
/** @import { MapData } from "../../../views/assets/dress/payloads.js" */
/** @import { ChartData } from "../../../views/assets/wire.js" */
/** @import { Wardrobe } from "./wardrobe.js" */

/** Add files, and line up the first that needs it. @param {Wardrobe} wardrobe @param {File[]} files @param {() => ChartData} chart */
export async function addAll(wardrobe, files, chart) {
  const unplaced = [];
  for (const chosen of files) unplaced.push(await wardrobe.add(chosen));
  const first = unplaced.find(Boolean);
  if (first) await lineUp(wardrobe, first, chart());
}

/** @param {MapData} map @param {Outfit} outfit */
function standing({ picture, hexes, printed, guessed }, { sheets, lacking }) {
  const count = Object.keys(hexes).length;
  if (!count) return "Not lined up yet, so it is not shown.";
  if (!sheets.some(({ map }) => map.picture === picture)) {
    if (lacking) return "It shows again once you have added its file.";
    return printed ? "Not shown here. It shows in any game that has this board’s terrain." : "It is not on this map.";
  }
  return guessed
    ? "Lined up by the shape of its grid. Check that it fits."
    : `Lined up, with ${plural(count, "hex", "hexes")}.`;
}

/** @param {Wardrobe} wardrobe @param {MapData} map @param {Outfit} outfit */
function mapLine(wardrobe, map, outfit) {
  const { picture, name, own, hexes } = map;
  const placed = Object.keys(hexes).length > 0;
  const words = own ? "The program’s copy of it is deleted. Your own file is not touched." : "It stays in the module.";
  const remove = () =>
    confirming(
      `Remove ${name}?`,
      h("p", {}, words),
      "Remove it",
      () => wardrobe.change("maps", { picture, remove: true }),
      "danger",
    );
  const line = action(
    placed ? "Line it up again" : "Line it up",
    () => lineUp(wardrobe, map, outfit.chart),
    placed ? {} : PRIMARY,
  );
  const fixed = map.printed && placed && !wardrobe.about.pack;
  return h(
    "li",
    { class: "stack" },
    h("p", {}, h("b", {}, name), h("br"), standing(map, outfit)),
    row(!fixed && line, action("Remove…", remove)),
  );
}

/** @param {Wardrobe} wardrobe @param {ChartData} chart */
function otherBoards(wardrobe, chart) {
  const { boards, maps } = wardrobe.dress;
  const unused = boards.filter(([picture]) => !maps.some((map) => map.picture === picture));
  /** @param {{picture: string}} values */
  const use = async ({ picture }) => {
    const map = (await wardrobe.change("maps", { picture })).maps.find((it) => it.picture === picture);
    return map && !Object.keys(map.hexes).length && (() => lineUp(wardrobe, map, chart));
  };
  const choices = unused.toSorted((a, b) => b[2] - a[2]).map(([picture, name]) => [picture, name]);
  const ask = () =>
    confirming("A map from your module", field("Which one", select({ name: "picture" }, choices)), "Use it", use);
  return unused.length > 0 && action("Use another of the module’s maps…", ask);
}

/** @param {Wardrobe} wardrobe @param {Outfit} outfit */
export function dressPanel(wardrobe, outfit) {
  const { module, maps, bare, geomorphic } = wardrobe.dress;
  const add = (/** @type {File[]} */ files) => addAll(wardrobe, files, () => outfit.chart);
  const setBare = act((/** @type {Event} */ event) =>
    wardrobe.change("choices", { bare: /** @type {HTMLInputElement} */ (event.target).checked }),
  );
  const drop = () =>
    confirming(
      "Stop using this module?",
      h("p", {}, "The pictures that you chose for counters are forgotten."),
      "Stop using it",
      () => wardrobe.change("module", { sha256: null }),
      "danger",
    );
  const source = h(
    "section",
    { class: "stack" },
    h("h2", {}, "My own map and counters"),
    module
      ? h("p", {}, "They are from your module ", h("b", {}, `${module.name} ${module.version}`), ".")
      : h("p", {}, `If you own this game, you can play on its real map, with its real counters.`),
    outfit.lacking && [
      h(
        "p",
        { class: "warning" },
        `The pictures from ${outfit.lacking} are missing here, as they are after restoring a backup.`,
      ),
      row(fileButton("Add that file again…", add, {}, PRIMARY)),
    ],
    row(
      fileButton(
        module ? "Another module…" : "Add a VASSAL module…",
        add,
        { multiple: false, accept: ".vmod,.mod,.zip" },
        module || maps.length ? {} : PRIMARY,
      ),
      module && action("Stop using it…", drop),
      fileButton("Add a scan…", add, { accept: "image/*" }),
      geomorphic && fileButton("Add VASL boards…", add),
    ),
    h("small", {}, "Your pictures stay on this computer. They are never sent, and they change nothing in a game."),
  );
  const noGrid = geomorphic
    ? "Add the boards from VASL’s boards folder."
    : "No map in the module has this game’s grid. Choose one, and line it up by a few clicks.";
  const sheets =
    (module || maps.length > 0) &&
    h(
      "section",
      { class: "stack" },
      h("h2", {}, maps.length > 1 ? "Maps" : "Map"),
      maps.length
        ? h(
            "ul",
            { class: "stack bare" },
            maps.map((map) => mapLine(wardrobe, map, outfit)),
          )
        : h("p", { class: "warning" }, noGrid),
      row(otherBoards(wardrobe, outfit.chart)),
      !geomorphic &&
        !wardrobe.about.pack &&
        toggle(
          "It is a bare board",
          { checked: Boolean(bare), onchange: setBare },
          "Each scenario’s terrain is then laid on it.",
        ),
    );
  const lending =
    !outfit.isEmpty &&
    h(
      "section",
      { class: "stack" },
      h("h2", {}, "Replay pages"),
      h(
        "p",
        {},
        "A saved replay page holds none of your pictures. To see it with them, save this file and drop it on that page.",
      ),
      row(action("Save them for a replay page", async () => save(await wardrobe.lendable()))),
    );
  return [source, sheets, counterPanel(wardrobe), lending];
}

// The owner's packs, and making another.

import { h } from "../../../views/assets/draw.js";
import { call } from "../program.js";
import { PRIMARY, encoded, field, form, go, input, leaf, link, present, row, screens, select } from "../shell.js";
import { isModule } from "../module/copies.js";
import { startingWith } from "./editor.js";

const ABOUT =
  "A pack holds what you copy from your own game: its map, counters and tables. Each fact lets the program check " +
  "more of the rules, so stop wherever you like.";
const FROM =
  "A VASSAL module puts its map under the grid, and each counter’s picture beside its values. A scan of the map " +
  "will do too. For Beyond the Beachhead, a VASL board fills in the terrain.";

/** A VASL board is a ZIP file whose name says nothing of what it is. @param {File} file */
const isBoard = async (file) => !isModule(file) && (await file.slice(0, 2).text()) === "PK";

screens.set("packs", async (wanted) => {
  /** @type {{packs: {name: string, game: string}[], scenarios: [string, string][], folder: string | null}} */
  const { packs, scenarios, folder } = await call("packs");
  const source = input({ type: "file" });
  /** @param {{name: string, scenario: string}} values */
  const create = async (values) => {
    const files = [...(source.files ?? [])];
    const board = files.length && (await isBoard(files[0])) ? await encoded(files[0]) : null;
    const { pack } = await call("packs", { ...values, board });
    startingWith.push(...files);
    await go(link("pack", pack));
  };
  const lines = packs.map(({ name, game }) =>
    h("li", {}, h("a", { href: link("pack", name) }, h("b", {}, name), game)),
  );
  const titles = scenarios.map(([name, title]) => [name, [...new Set(title.split(": "))].join(": ")]);
  const fields = [
    field("For", select({ name: "scenario" }, titles, wanted)),
    field("Call it", input({ name: "name", required: true })),
    field("Start from my own copy, if I have one", source, FROM),
    row(h("button", PRIMARY, "Make the pack")),
  ];
  const kept = packs.length > 0 && [
    h("ul", { class: "bare packs" }, lines),
    folder && h("small", {}, `They are folders of spreadsheet files, in ${folder}`),
  ];
  present(
    "My packs",
    null,
    h(
      "div",
      { class: "page narrow" },
      h("section", { class: "leaf" }, h("p", {}, ABOUT), kept),
      leaf("A new pack", form(fields, create)),
    ),
  );
});

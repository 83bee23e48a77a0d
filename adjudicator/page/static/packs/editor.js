// The pack editor: its tabs, its undoing, and what it says of the pack as a whole.

import { button, capitalised, fill, h, plural } from "../../../views/assets/draw.js";
import { centres, inverse, isRestaggered, through } from "../../../views/assets/dress/fit.js";
import { addAll, dressPanel } from "../dress/panel.js";
import { Wardrobe, isPicture } from "../dress/wardrobe.js";
import { claimFiles } from "../lobby/inbox.js";
import { shortTitle } from "../lobby/words.js";
import { file } from "../program.js";
import { PRIMARY, act, action, bullets, closing, complain, dialog, go, link, more, onLeaving } from "../shell.js";
import { present, redraw, screens } from "../shell.js";
import { MapEditor } from "./map.js";
import { Session } from "./session.js";
import { SheetEditor } from "./sheet.js";

/** @import { Outfit } from "../../../views/assets/dress/outfit.js" */

const [MAP, PICTURES] = ["Paint the map", "My pictures"];
const RESTAGGERED = "On your map the other columns of hexes are the lower ones. The pack’s grid now matches it.";
const MISFIT = "Your map is not shown, as its hexes do not lie as the pack’s do. ";

/** The files that a new pack was made with, for the editor to take. @type {File[]} */
export const startingWith = [];

/** @param {string} name */
const titleOf = (name) => capitalised(name.replace(/\.\w+$/, ""));

class Editor {
  tabs = h("nav", { class: "pack-tabs", "aria-label": "Parts of the pack" });
  note = h("div", { class: "pack-note", role: "status" });
  body = h("div", { class: "pack-body" });
  panel = h("aside");
  state = h("span", { role: "status" });
  /** @type {SheetEditor | null} */
  sheet = null;
  /** @type {Outfit | null} */
  outfit = null;
  #grid = "";

  /** @param {Session} session @param {Wardrobe} wardrobe */
  constructor(session, wardrobe) {
    this.session = session;
    this.wardrobe = wardrobe;
    this.tab = session.pack.layers.length ? MAP : session.pack.sheets[0].file;
    this.map = new MapEditor(session, () => this.open(PICTURES));
    this.bench = h("div", { class: "workbench" }, this.map.board.element, this.panel);
    this.undo = button("Undo", () => (this.sheet?.save(), session.undo()));
    this.redo = button("Redo", () => session.redo());
    this.tools = h(
      "div",
      { class: "table-tools pack-tools" },
      this.state,
      this.undo,
      this.redo,
      action("Check the pack", () => this.#report()),
    );
    session.onchange = () => this.#changed();
    session.onstate = () => this.#say();
    wardrobe.onchange = () => this.dressed();
  }

  /** @param {string} tab */
  open(tab) {
    const { session, wardrobe } = this;
    this.sheet?.save();
    this.tab = tab;
    this.sheet = tab === MAP || tab === PICTURES ? null : new SheetEditor(session, tab, wardrobe);
    this.#panel();
    fill(this.body, this.sheet?.element ?? this.bench);
    this.panel.scrollTop = 0;
    this.#say();
  }

  #panel() {
    this.panel.ariaLabel = this.tab;
    if (this.tab === PICTURES) return redraw(this.panel, this.outfit && dressPanel(this.wardrobe, this.outfit));
    if (!this.panel.contains(this.map.tools)) fill(this.panel, this.map.tools);
  }

  /** The pictures that belong under this pack. Where a pack is one board, that is the board that it traces. */
  get #maps() {
    const { maps, geomorphic } = this.wardrobe.dress;
    return geomorphic
      ? maps.filter(({ pack }) => pack === this.session.name).map((map) => ({ ...map, printed: null }))
      : maps;
  }

  get #restaggered() {
    return this.#maps.some((map) => isRestaggered(map, this.session.pack.chart));
  }

  async #changed(pictures = false) {
    const { chart } = this.session.pack;
    const grid = JSON.stringify([...centres(chart)]);
    const afresh = pictures || grid !== this.#grid;
    this.#grid = grid;
    if (afresh) this.outfit = await this.wardrobe.outfit(chart, { maps: this.#maps, wanted: [] });
    this.map.show((afresh && this.outfit) || undefined);
    this.sheet?.refresh();
    if (afresh) this.#panel();
  }

  /** The pictures have changed. If they show that the grid is staggered the other way, the pack is made to agree. */
  async dressed() {
    await this.#changed(true);
    this.sheet?.dressed();
    if (this.#restaggered) await this.#restagger();
    this.#say();
  }

  async #restagger() {
    if (await this.session.change("restagger", {})) complain(RESTAGGERED, "news");
  }

  /** A scan that is kept in the pack's own folder is taken into the game's dress, once. */
  async adoptScan() {
    const { wardrobe, session } = this;
    const { scan, chart } = session.pack;
    if (!scan || wardrobe.dress.adopted.includes(session.name)) return;
    const query = { name: `The scan of ${session.name}`, adopted: session.name };
    const { added } = await wardrobe.change("pictures", await file(`${session.path}/scan`), query);
    const back = scan.matrix && inverse(scan.matrix);
    const hexes =
      back && Object.fromEntries([...centres(chart)].map(([name, centre]) => [name, through(back, centre)]));
    if (hexes) await wardrobe.change("maps", { picture: added, hexes });
  }

  #say() {
    const { saving, failed, report, undoable, redoable, pack } = this.session;
    this.state.textContent = saving ? "Saving…" : failed ? "Not saved" : "All saved";
    this.undo.disabled = !undoable.length;
    this.redo.disabled = !redoable.length;
    const troubled = (/** @type {string} */ tab) => report?.cells.some((it) => it.file.toLowerCase().startsWith(tab));
    const tabs = [...(pack.layers.length ? [MAP] : []), PICTURES, ...pack.sheets.map((it) => it.file)];
    /** @param {string} tab */
    const opener = (tab) =>
      button(
        [
          titleOf(tab),
          troubled(tab) && h("span", { class: "badge bad" }, "!", h("span", { class: "unseen" }, " has a problem")),
        ],
        () => this.open(tab),
        {
          "aria-pressed": String(tab === this.tab),
        },
      );
    const shown = tabs.map((tab) => [tab, tab === this.tab, troubled(tab)]).join();
    if (this.tabs.dataset.shown !== shown) redraw(this.tabs, tabs.map(opener));
    this.tabs.dataset.shown = shown;
    this.#note();
    if (!saving) this.sheet?.mark();
  }

  /** The first problem that the open sheet does not show by itself. */
  #note() {
    const { cells = [], problems = [] } = this.session.report ?? {};
    const elsewhere = problems.filter((_, n) => !this.sheet || !cells[n].file.toLowerCase().startsWith(this.tab));
    const others = elsewhere.length > 1 ? ` (and ${plural(elsewhere.length - 1, "more problem")})` : "";
    const cure = this.#restaggered && this.session.pack.sheets.some(({ settings }) => settings);
    const misfit = this.outfit?.misfits && MISFIT + (cure ? "" : "Line it up again under My pictures.");
    const first = elsewhere[0]?.replace(`${this.session.name}: `, "");
    const words = misfit || (first ? `Before you can play with this pack: ${first}${others}` : "");
    if (this.note.firstChild?.textContent === words) return;
    fill(
      this.note,
      words && [h("span", {}, words), misfit && cure && action("Make the grid match my map", () => this.#restagger())],
    );
  }

  async #report() {
    await this.sheet?.save();
    const { problems, notes, facts, rules } = await this.session.check();
    const { scenario, folder } = this.session.pack;
    const box = dialog(
      problems.length ? "The pack needs more work" : "The pack can be played with",
      problems.map((words) => h("p", { class: "warning" }, words)),
      h("p", {}, `It adds ${plural(facts, "fact")}.`, rules.length > 0 && " These rules draw on them:"),
      bullets(rules),
      notes.length > 0 && more(`Notes (${notes.length})`, bullets(notes)),
      folder && h("small", {}, `Its sheets are in ${folder}, and any spreadsheet can open them.`),
      closing(
        button("Close", () => box.close()),
        !problems.length && action("Start a game", () => go(link("scenario", scenario)), PRIMARY),
      ),
    );
  }

  /** While a cell is being typed in, these keys are its own. @param {KeyboardEvent} event */
  key(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || this.sheet?.unsaved || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? this.session.redo : this.session.undo)();
  }
}

screens.set("pack", async (name) => {
  const files = startingWith.splice(0);
  const session = await Session.open(name);
  const wardrobe = await Wardrobe.open(session.pack.ruleset, { pack: name });
  const editor = new Editor(session, wardrobe);
  const left = new AbortController();
  const { signal } = left;
  /** @param {File[]} chosen */
  const add = async (chosen) => {
    editor.open(PICTURES);
    await addAll(wardrobe, chosen, () => session.pack.chart);
  };
  present(
    `${name}: my pack for ${shortTitle(session.pack.game, session.pack.ruleset)}`,
    editor.tools,
    editor.tabs,
    editor.body,
    editor.note,
  );
  editor.open(editor.tab);
  claimFiles(isPicture, add);
  document.addEventListener("keydown", (event) => editor.key(event), { signal });
  window.addEventListener("focus", () => session.reread().catch(() => {}), { signal });
  /** @param {Event} event */
  const unloading = (event) => {
    editor.sheet?.save();
    if (session.saving) event.preventDefault();
  };
  window.addEventListener("beforeunload", unloading, { signal });
  onLeaving(async () => (left.abort(), editor.sheet?.save(), session.close()));
  await editor.dressed();
  editor.map.board.open([]);
  await act(() => editor.adoptScan())();
  if (files.length) await act(add)(files);
  await session.check();
});

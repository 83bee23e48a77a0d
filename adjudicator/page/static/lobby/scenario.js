// One scenario before anything is signed: its briefing, and the choices that the inviter makes.

import { capitalised, fill, h, plural } from "../../../views/assets/draw.js";
import { foundEvent } from "../events/founding.js";
import { Fault, call } from "../program.js";
import { PRIMARY, act, action, field, filePicker, form, go, input, leaf, link, more, present } from "../shell.js";
import { radios, redraw, row, screens, select, toggle, valuesOf } from "../shell.js";
import { briefingOf } from "./briefing.js";
import { claim } from "./inbox.js";
import { showGame } from "./sending.js";
import { chosenOptions, switchValues } from "./words.js";

/** @import { Upload, Values } from "../controls.js" */
/** @import { Chosen } from "../module/starting.js" */
/** @import { Briefing, Catalogue, Listing, Setting } from "./payloads.js" */

const DAYS = [1, 2, 3, 5, 7, 10, 14, 21, 30, 60, 90];

/** @type {Upload[]} */
let ownFiles = [];

/** The VASSAL module that goes with them. @type {Chosen | undefined} */
let ownModule;

/** @param {Upload[]} files @param {Chosen} [module] */
export async function showOwnScenario(files, module) {
  await call("scenarios", { files, module });
  [ownFiles, ownModule] = [files, module];
  await go(link("scenario"));
}

/** @param {Setting} setting */
function control(setting) {
  const { label, choices, bounds, usual } = setting;
  const name = `option:${setting.name}`;
  const help = `${capitalised(setting.help)}.`;
  const values = switchValues(setting);
  if (values) return toggle(label, { name, value: values.on, checked: usual === values.on }, help);
  if (choices.length)
    return field(label, select({ name }, usual ? choices : [["", "As in the scenario"], ...choices], usual), help);
  const numbers = bounds && { type: "number", min: bounds[0], max: bounds[1] };
  return field(label, input({ name, placeholder: "As in the scenario", ...numbers }), help);
}

/** What the briefing suggests comes first, switched on, for the inviter to confirm. @param {Listing} listing */
function optionFields({ settings, suggested = [] }) {
  const rest = settings.filter(({ name }) => !suggested.some((it) => it.option === name));
  const switches = suggested.map(({ option, value, because }) => {
    const setting = settings.find(({ name }) => name === option);
    const choice = setting?.choices.find(([key]) => key === value)?.[1] ?? value;
    const attributes = { name: `option:${option}`, value, checked: true };
    return toggle(`${setting?.label ?? option}: ${choice}`, attributes, `The briefing says: “${because}”`);
  });
  return [
    switches.length > 0 && [h("h3", {}, "Special rules found in the briefing"), switches],
    [...new Set(rest.map((it) => it.group))].map((group) =>
      more(group || "Options", rest.filter((it) => it.group === group).map(control)),
    ),
  ];
}

/** @param {Listing} listing @param {Catalogue} catalogue */
function packField(listing, catalogue) {
  const built = listing.packs.map((value) => {
    const [label, help] = (catalogue.pack_names[value] ?? value).split(": ");
    return { value, label: capitalised(label), help: help && capitalised(help) };
  });
  const mine = catalogue.packs
    .filter((pack) => pack.ruleset === listing.ruleset)
    .map(({ name }) => ({ value: `mine:${name}`, label: name, help: "My own pack" }));
  const packs = [...built, ...mine].sort((a, b) => Number(b.value === "practice") - Number(a.value === "practice"));
  return packs.length > 0 && h("div", { class: "one-by-one" }, radios("Map and counters", "pack", packs));
}

/** @param {number[]} numbers */
const days = (numbers) => numbers.map((n) => [String(n), plural(n, "day")]);

/** @param {Listing} listing @param {Element | null} kept */
const friendFields = (listing, kept) =>
  more(
    "Time, dice and referee",
    field("Time for each move", select({ name: "days" }, days(DAYS), "7")),
    field("Grace after that", select({ name: "grace" }, days([0, ...DAYS]), "2"), "Then a move counts as overdue."),
    field(
      "A dice witness’s address (optional)",
      input({ name: "witness", type: "url", placeholder: "https://" }),
      `A club’s or referee’s service that answers each roll at once. ${listing.mails}`,
    ),
    field("A referee’s public key (optional)", input({ name: "referee" }), "They can then rule on disputes."),
    kept,
  );

/** @param {Values} values */
function termsIn(values) {
  const kept = Object.entries(values).filter(([name]) => name.startsWith("kept:"));
  return {
    days: Number(values.days),
    grace: Number(values.grace),
    witness: values.witness,
    referee: values.referee,
    opponents: Object.fromEntries(kept.map(([name, key]) => [name.slice("kept:".length), key])),
  };
}

/** The page of one scenario. Its briefing follows each choice, so that it always shows what would be signed. */
class Setup {
  /** @param {Listing} listing @param {Catalogue} catalogue @param {Upload[]} files @param {Chosen | undefined} module @param {boolean} directs Whether it is for an event. */
  constructor(listing, catalogue, files, module, directs) {
    this.module = module;
    this.listing = listing;
    this.files = files;
    /** @type {Upload | null} */
    this.overlay = null;
    /** @type {Briefing["sides"]} */
    this.sides = [];
    this.asked = 0;
    this.briefing = h("div", { class: "stack" });
    this.sideField = h("div", {});
    this.keptFields = h("div", { class: "stack" });
    this.overlayField = row();
    this.trouble = h("p", { class: "warning", role: "alert", hidden: true });
    this.name = input({ name: "name", required: true, maxlength: 60 });
    const bot = () => this.form.reportValidity() && this.start({ bot: true });
    const event = () => foundEvent(listing.title, { ...this.choice(), ...termsIn(valuesOf(this.form)) });
    const time = friendFields(listing, directs ? null : this.keptFields);
    time.toggleAttribute("open", directs);
    const old = toggle(
      "My opponent still has version 0.1",
      { name: "first_release" },
      "The game then lacks the later fixes.",
    );
    const buttons = directs
      ? h("button", PRIMARY, "Next: the entrants")
      : [h("button", PRIMARY, "Invite a friend"), action("Play the bot", bot)];
    this.form = form(
      [
        !directs && [this.sideField, field("Save this game as", this.name)],
        packField(listing, catalogue),
        optionFields(listing),
        time,
        !directs && old,
        this.overlayField,
        this.trouble,
        h("div", { class: "launch" }, buttons),
        !directs && listing.seats.length === 2 && action("Run an event on it…", event, { class: "plain" }),
      ],
      (values) => (directs ? event() : this.start(termsIn(values))),
    );
    this.form.addEventListener("invalid", (event) => unfold(/** @type {Element} */ (event.target)), true);
    this.form.addEventListener("change", ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (name === "seat") this.drawKept();
      if (name === "pack" || name === "first_release" || name.startsWith("option:")) act(() => this.follow())();
    });
  }

  choice() {
    const values = valuesOf(this.form);
    return {
      scenario: this.files.length ? "" : this.listing.name,
      files: this.files,
      module: this.module,
      pack: values.pack ?? null,
      options: chosenOptions(this.listing.settings, values),
      overlay: this.overlay,
      first_release: "first_release" in values,
    };
  }

  async draw() {
    const asked = ++this.asked;
    /** @type {Briefing} */
    const briefing = await call("briefing", this.choice());
    if (asked !== this.asked) return;
    fill(this.briefing, briefingOf(briefing));
    this.name.value ||= briefing.name;
    this.trouble.hidden = true;
    this.drawOverlay();
    if (JSON.stringify(briefing.sides) === JSON.stringify(this.sides)) return;
    this.sides = briefing.sides;
    const sides = this.sides.map(({ name, pieces }) => ({
      value: name,
      label: capitalised(name),
      help: pieces > 1 && `${pieces} pieces`,
    }));
    const mine = sides.find(({ value }) => value === valuesOf(this.form).seat)?.value;
    redraw(this.sideField, radios("My side", "seat", sides, mine));
    this.drawKept();
  }

  /** A choice that cannot be played is explained beside the buttons, until it is changed. */
  async follow() {
    try {
      await this.draw();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      fill(this.trouble, error.message).hidden = false;
      this.trouble.scrollIntoView({ block: "nearest" });
      this.drawOverlay();
    }
  }

  drawKept() {
    const values = valuesOf(this.form);
    const fields = this.sides
      .filter(({ name }) => name !== values.seat)
      .map(({ name }) =>
        field(
          `The public key of whoever plays ${capitalised(name)} (optional)`,
          input({ name: `kept:${name}`, value: values[`kept:${name}`] }),
          "Nobody else can then take that side.",
        ),
      );
    fill(this.keptFields, fields);
  }

  drawOverlay() {
    const name = this.overlay?.name ?? this.listing.overlay;
    const pick = filePicker(name ? "Change…" : "Add a file of special rules…", ([file]) => this.layOver(file), {
      multiple: false,
    });
    pick[0].classList.add("plain");
    redraw(
      this.overlayField,
      name && h("span", {}, "File of special rules: ", h("b", {}, name)),
      pick,
      this.overlay && action("Remove", () => this.layOver(null), { class: "plain" }),
    );
  }

  /** @param {Upload | null} overlay */
  layOver(overlay) {
    this.overlay = overlay;
    return this.follow();
  }

  /** @param {object} terms */
  async start(terms) {
    const { name, seat } = valuesOf(this.form);
    const started = await call("games", { ...this.choice(), name, seat, ...terms });
    await showGame(started.game, started);
  }
}

/** @param {Element} control */
function unfold(control) {
  const section = control.closest("details");
  if (section) section.open = true;
}

/** @param {Listing} listing */
const packAdvice = ({ name, title, about }) =>
  leaf(
    title,
    h("p", {}, about),
    h("p", {}, "A pack holds what you copy from your own game. When yours is filled in, come back here to play it."),
    row(h("a", { class: "button primary", href: link("packs", name) }, "Make or open my pack")),
  );

/** @param {string} name @param {boolean} directs */
async function setUp(name, directs) {
  /** @type {Catalogue} */
  const catalogue = await call("scenarios");
  const [files, module] = name ? [[], undefined] : [ownFiles, ownModule];
  /** @type {Listing | undefined} */
  const listing =
    files.length || module
      ? await call("scenarios", { files, module })
      : catalogue.scenarios.find((it) => it.name === name);
  if (!listing) return go(link("new"));
  const page = new Setup(listing, catalogue, files, module, directs);
  const packless = listing.needs_pack && !catalogue.packs.some((it) => it.ruleset === listing.ruleset);
  if (listing.needs_pack) fill(page.briefing, packAdvice(listing));
  if (!packless) await (listing.needs_pack ? page.follow() : page.draw());
  // A TOML file dropped on a Memoir '44 editor's scenario is its overlay, as it would be if they came together.
  const edited = files.length > 0 && !files.every((it) => /\.toml(\.txt)?$/i.test(it.name));
  claim("scenario", (_, dropped) => {
    const overlay = dropped.length === 1 && (edited ? /\.toml(\.txt)?$/i : /overlay/i).test(dropped[0].name);
    return overlay ? page.layOver(dropped[0]) : showOwnScenario(dropped);
  });
  present(
    directs ? "New event" : "New game",
    null,
    h(
      "div",
      { class: "page broad briefing" },
      !directs && h("a", { class: "all-scenarios", href: link("new", listing.ruleset) }, "All scenarios"),
      page.briefing,
      !packless && leaf(directs ? "The terms of every game" : "Set up the game", page.form),
    ),
  );
}

screens.set("scenario", (name) => setUp(name, false));
screens.set("event-on", (name) => setUp(name, true));

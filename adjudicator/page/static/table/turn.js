// Writing a move on the map: what is picked up, and what a click on a hex then means.
// The program says what may be clicked and judges every order. This only shows and asks.

import { Composer } from "./composer.js";
import { Pointing, askFor } from "./forms.js";
import { Painter } from "./painter.js";
import { orderOf, toggled } from "./spelling.js";
import { Tracer } from "./tracer.js";

/** @import { Board } from "../../../views/assets/board.js" */
/** @import { Mark, Route } from "../../../views/assets/wire.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Change, Game, Option, Preview, Reason } from "./payloads.js" */
/** @import { Stander } from "./standing.js" */
/** @typedef {{label: string, detail?: string, order?: string, run: () => unknown}} Choice */

const MOST_COSTS_SHOWN = 120;
/** The games in which the player has said whether to roll at once. @type {Map<string, boolean>} */
const atOnce = new Map();

export class Turn {
  /** @type {string[]} the pieces in hand */
  selection = [];
  /** @type {Option[]} their options */
  own = [];
  /** Whether they can be given a route hex by hex. */
  traces = false;
  /** @type {string[]} the pieces picked for an order that names several */
  picked = [];
  /** How many more can join them. */
  room = 0;
  /** @type {string[]} what is added to the next move, where it may be */
  added = [];
  /** @type {string | null} the hex whose contents are shown */
  hex = null;
  /** @type {{name: string, preview: Preview} | null} the card that is raised */
  card = null;
  /** @type {Composer | Painter | Tracer | Stander | Pointing | null} what takes the clicks in place of this */
  tool = null;
  /** @type {Choice[] | null} what one click could mean */
  menu = null;
  /** @type {(Reason & {retry?: () => unknown}) | null} */
  reason = null;
  /** The moves and attacks that have just played back. They stay on the map until this move has its own.
   * @type {Route[]} */
  trail = [];
  /** Set when its screen is left, as by signing, since the next screen takes over the board. */
  left = false;
  ondraw = () => {};
  /** Called when a click has changed the draft, with whether it was on an attack's own button to roll. @type {(confirmed?: boolean) => unknown} */
  onchange = () => null;

  /** @param {Game} game @param {Draft} draft @param {Board | null} board */
  constructor(game, draft, board) {
    this.game = game;
    this.draft = draft;
    this.board = board;
  }

  /** Whether dice fall as soon as they are asked for, so that there is nothing to plan. */
  get instant() {
    return this.game.bot || this.game.witness || this.sendsAtOnce;
  }

  /** Whether each roll is sent by the game's own way, for the opponent's program to answer. */
  get sendsAtOnce() {
    return this.game.answering !== null && Boolean(atOnce.get(this.game.name));
  }

  set sendsAtOnce(wanted) {
    atOnce.set(this.game.name, wanted);
  }

  /**
   * A handler for a click. It is dropped if the draft has changed since its button was drawn, as by a double click.
   * @param {() => unknown} work
   */
  does(work) {
    const { view } = this.draft;
    return this.draft.serially(async () => {
      if (view !== this.draft.view) return;
      await work();
      this.draw();
    });
  }

  putDown() {
    this.tool?.close();
    this.board?.fan(null);
    Object.assign(this, { selection: [], own: [], picked: [], added: [] });
    this.hex = this.card = this.tool = this.menu = this.reason = null;
  }

  /** One step back: out of a menu, or else put everything down. */
  cancel() {
    if (this.menu || this.reason) this.menu = this.reason = null;
    else if (!this.tool) this.putDown();
    else if (this.tool instanceof Pointing) this.tool.back();
    else if (!(this.tool instanceof Painter)) this.dropTool();
  }

  dropTool() {
    this.tool?.close();
    this.tool = this.menu = this.reason = null;
  }

  /** @param {Change} change @returns {Promise<boolean>} whether it was made */
  async change(change) {
    const { actors, tool } = this;
    const reason = await this.draft.change(change);
    if (reason) {
      this.menu = null;
      this.reason = { ...reason, retry: () => this.change(change) };
      return false;
    }
    this.putDown();
    if (!this.actors.some((piece) => actors.includes(piece))) this.#findWork();
    await this.onchange(tool instanceof Composer && Boolean(tool.preview.rolls) && change.add === tool.order);
    return true;
  }

  /** @param {string} order */
  add(order) {
    return this.change({ add: order });
  }

  // What is on offer

  /** @param {string | undefined} piece */
  hexOf(piece) {
    const at = this.draft.position.pieces.get(piece ?? "")?.at;
    return at && this.isPlace(at) ? at : null;
  }

  /** Whether it can be clicked: a hex of the map, or a tray. @param {string} name */
  isPlace(name) {
    return this.board?.cells.has(name) ?? this.draft.view.things.some((it) => it.kind === "place" && it.name === name);
  }

  /** The hex to click for an option. @param {Option} option */
  spotOf(option) {
    if (option.kind === "pick" || !option.at) return this.selection.length ? null : this.hexOf(option.piece);
    const own = this.selection.some((piece) => this.hexOf(piece) === option.at);
    return !own && this.isPlace(option.at) ? option.at : null;
  }

  /** Where an attack falls. One that is a button on its own unit names the hex as its target. @param {Option} option */
  aimOf({ at, target }) {
    return target && this.board?.cells.has(target) ? target : at;
  }

  /** The pieces that have options of their own. */
  get actors() {
    const pieces = this.draft.view.options.flatMap((it) => (it.kind === "piece" && it.piece ? [it.piece] : []));
    return [...new Set(pieces)];
  }

  /** If nothing that can be clicked is in sight, go to where it is. */
  #findWork() {
    const pieces = [...this.actors, ...this.picks.map((option) => option.piece)];
    const hexes = [...pieces.map((piece) => this.hexOf(piece)), ...this.options.map((it) => this.spotOf(it))];
    if (!hexes.some(Boolean) || hexes.some((hex) => hex && this.board?.sees(hex))) return;
    if (this.board?.size.width) this.board.reveal(hexes);
    else this.board?.open(hexes);
  }

  /** The pieces on the map that have yet to act, with those that must act first. */
  get unused() {
    const { owing, acted } = this.draft.view;
    const left = this.actors.filter((piece) => this.hexOf(piece) && (piece in owing || !acted.includes(piece)));
    return [...left.filter((piece) => piece in owing), ...left.filter((piece) => !(piece in owing))];
  }

  get picks() {
    return this.draft.view.options.filter((option) => option.kind === "pick");
  }

  /** The orders that can be given now, each joint one only once. */
  get options() {
    const all = (this.selection.length ? this.own : this.draft.view.options).filter(
      (option) => (option.kind === "plain" || option.kind === "attack") && !option.card,
    );
    const first = new Map(all.toReversed().map((option) => [option.joint ?? option.order, option]));
    return all.filter((option) => first.get(option.joint ?? option.order) === option);
  }

  /** @param {string | null} hex */
  aimedAt(hex) {
    if (!hex) return [];
    const marked = this.options.filter((option) => this.spotOf(option) === hex);
    const open = marked.length ? [] : this.options.filter((option) => option.anywhere);
    return [...marked, ...open.map((option) => ({ ...option, order: option.order.replace("{hex}", hex) }))];
  }

  // Clicks

  /** @param {string[]} pieces */
  async take(pieces) {
    const [piece, ...others] = pieces;
    const { options = [], traces = false } = piece ? await this.draft.ask("options", { piece, others }) : {};
    const { hex } = this;
    this.tool = this.card = this.menu = this.reason = null;
    Object.assign(this, { selection: pieces, own: options, traces, hex: piece ? this.hexOf(piece) : hex });
    const forms = this.draft.view.wanted.filter((form) => form.piece === piece);
    if (piece && forms.length)
      this.reason = { text: `${piece} needs some values that the pack lacks.`, forms, retry: () => null };
    const spots = this.options.flatMap((option) => this.spotOf(option) ?? []);
    if (this.hex && this.board?.tiny && spots.length < 400) this.board.approach(this.hex);
    else if (piece && !spots.some((spot) => this.board?.sees(spot) && !this.board.tiny))
      this.board?.reveal(spots, this.board.tiny);
  }

  /** A whole stack, or its first piece if they have nothing that they can do together. @param {string[]} pieces */
  async takeStack(pieces) {
    await this.take(pieces);
    if (pieces.length > 1 && !this.options.some((option) => this.spotOf(option))) await this.take(pieces.slice(0, 1));
    if (this.selection.length && !this.options.length && !this.traces && !this.reason)
      await this.explain(pieces[0], null);
  }

  /** Pick up the next stack that has yet to act, wherever it is. */
  async takeNext() {
    const hexes = [...new Set(this.unused.map((piece) => this.hexOf(piece)))];
    const hex = hexes[(hexes.indexOf(this.hex) + 1) % hexes.length];
    await this.takeStack(this.unused.filter((piece) => this.hexOf(piece) === hex));
    if (hex) this.board?.approach(hex, true);
  }

  /** A click on a piece itself, in a stack that is spread out or in the tray. @param {string} piece */
  toggle(piece) {
    if (this.tool) return this.tool.toggle(piece);
    if (this.picks.some((option) => option.piece === piece)) return this.pickPieces([piece]);
    return this.actors.includes(piece) ? this.take(toggled(this.selection, [piece])) : this.explain(piece, null);
  }

  /** @param {string[]} pieces */
  async pickPieces(pieces) {
    const picked = toggled(this.picked, pieces);
    const others = this.picks.flatMap(({ piece }) => (piece && !picked.includes(piece) ? [piece] : []));
    const add = orderOf(this.picks[0], { party: picked });
    /** @type {Preview} */
    const preview = picked.length ? await this.draft.ask("preview", { add, others: others.slice(0, 100) }) : {};
    this.reason = preview.reason ?? null;
    if (!this.reason || picked.length < this.picked.length) Object.assign(this, { picked, room: preview.room ?? 0 });
  }

  /** @param {string | null} hex @param {{piece?: string | null, adding?: boolean}} [how] */
  async pick(hex, { piece = null, adding = false } = {}) {
    this.menu = this.reason = null;
    if (this.tool) return hex && this.tool.pick(hex);
    if (!hex) return this.putDown();
    const picks = this.picks.flatMap((option) => (option.piece && this.spotOf(option) === hex ? [option.piece] : []));
    if (picks.length) return this.pickPieces(picks);
    const friends = this.actors.filter((it) => this.hexOf(it) === hex);
    if (friends.length && hex === this.hex) return adding && piece ? this.toggle(piece) : this.again(hex, friends);
    if (friends.length && adding) return this.take(toggled(this.selection, friends));
    const aimed = this.aimedAt(hex);
    if (aimed.length === 1 && !friends.length) return this.choose(aimed[0]);
    if (aimed.length) return this.offer(hex, aimed, friends);
    if (friends.length) return this.takeStack(friends);
    const here = [...this.draft.position.pieces.values()].filter((it) => it.at === hex);
    const mine = here.find((it) => it.side === this.game.seat);
    if (this.picked.length && !here.length)
      return void (this.reason = { text: "Units are picked first. Confirm them with the blue button above the map." });
    if (this.selection.length && !mine) return this.explain(this.selection[0], hex);
    // A unit that has nothing on offer is never picked up, but the click before this one may have been on it.
    const idle = [...this.draft.position.pieces.values()].find(
      (it) => it.side === this.game.seat && it.at === this.hex,
    );
    if (this.hex && idle && here.length && !mine && this.draft.view.asking) return this.explain(idle.id, hex);
    const shown = hex === this.hex;
    Object.assign(this, { selection: [], own: [], hex: shown ? null : hex });
    if (mine && !shown && this.draft.view.asking) await this.explain(mine.id, null);
  }

  /** A second click on a stack spreads it out. @param {string} hex @param {string[]} friends */
  again(hex, friends) {
    if (friends.length === 1) return this.selection.length ? this.putDown() : this.take(friends);
    this.board?.fan(hex);
  }

  /** A click on a friend never moves onto it unasked. @param {string} hex @param {Option[]} aimed @param {string[]} friends */
  offer(hex, aimed, friends) {
    this.menu = aimed.map((option) => ({ ...option, run: () => this.choose(option) }));
    if (!friends.length) return;
    this.menu.push({
      label: `Pick up the ${friends.length > 1 ? "stack" : "unit"} on ${hex.toUpperCase()}`,
      run: () => this.takeStack(friends),
    });
    if (this.selection.length)
      this.menu.push({ label: "Add it to my selection", run: () => this.take([...this.selection, ...friends]) });
  }

  /** @param {string | null} hex */
  drop(hex) {
    const aimed = this.aimedAt(hex);
    if (aimed.length) return aimed.length === 1 || !hex ? this.choose(aimed[0]) : this.offer(hex, aimed, []);
    if (hex && hex !== this.hex && this.selection.length) return this.explain(this.selection[0], hex);
  }

  /** @param {string} piece @param {string | null} hex */
  async explain(piece, hex) {
    const { reason, options } = await this.draft.ask("why", { piece, hex });
    if (options && hex) this.offer(hex, options, []);
    else if (reason) this.reason = { ...reason, retry: () => (hex ? this.explain(piece, hex) : null) };
    else {
      const cannot = hex ? "It cannot do anything there now." : "That unit has nothing to do just now.";
      this.reason = { text: `${cannot} ${this.draft.view.sentence}` };
    }
  }

  /** @param {Option} option */
  async choose(option) {
    this.menu = this.reason = null;
    if (option.form) return askFor(this, [option.form], undefined, option.label.replace("…", ""));
    if (option.kind === "attack") return void (this.tool = await Composer.of(this, option));
    const allowed = [...option.extras, ...(option.choices ?? []).flatMap(([, ways]) => ways)].map(([, text]) => text);
    const fromTray = this.selection.length === 1 && !this.hex;
    if (!(await this.add(orderOf(option, { added: this.added.filter((text) => allowed.includes(text)) })))) return;
    const next = fromTray && this.board && this.actors.find((piece) => !this.hexOf(piece));
    if (next) await this.take([next]);
  }

  /** The first click on a card raises it, and shows what it can do. The second plays it. @param {string} name */
  async raise(name) {
    const options = this.draft.view.options.filter((option) => option.card === name);
    if (this.card?.name === name) return options.length === 1 ? this.add(options[0].order) : this.putDown();
    this.putDown();
    const tried = options[0]?.order ?? this.draft.view.options.find((it) => it.card)?.order;
    this.card = { name, preview: options.length && tried ? await this.draft.ask("preview", { add: tried }) : {} };
  }

  async trace() {
    this.tool = await Tracer.of(this);
  }

  /** @param {string} label */
  async paint(label) {
    this.putDown();
    this.tool = new Painter(this, await this.draft.ask("secret", { secret: label }));
  }

  // The board

  /** @returns {Mark[]} */
  marks() {
    if (this.tool) return this.tool.marks();
    if (this.card) return (this.card.preview.hexes ?? []).map((at) => ({ at, kind: "option" }));
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    const { options } = this;
    for (const option of options) {
      const at = this.spotOf(option);
      if (!at || marks.get(at)?.kind === "target") continue;
      const kind = option.kind === "attack" ? "target" : this.selection.length ? "reach" : "option";
      const told = kind === "target" || options.length < MOST_COSTS_SHOWN;
      const label = [option.label, option.detail].filter(Boolean).join(": ");
      if (kind === "target" || !marks.has(at)) marks.set(at, { at, kind, text: told ? option.tag : "", label });
    }
    for (const option of this.selection.length ? [] : this.picks) {
      const at = this.spotOf(option);
      if (at && !marks.has(at)) marks.set(at, { at, kind: "option", label: option.label });
    }
    for (const [piece, words] of this.selection.length ? [] : Object.entries(this.draft.view.owing)) {
      const at = this.hexOf(piece);
      if (at) marks.set(at, { at, kind: "warning", text: "!", label: words });
    }
    for (const at of [this.hex, ...this.picked.map((piece) => this.hexOf(piece))])
      if (at) marks.set(at, { at, kind: "chosen" });
    return [...marks.values()];
  }

  /** The draft's own moves and attacks, and the one that a click here would add. @param {string | null} hex */
  hover(hex) {
    /** @type {Route[]} */
    const done = this.draft.film.frames[0].events.map((event) => ({ ...event, planned: /^\(/.test(event.text) }));
    const [option] = this.tool instanceof Composer ? [this.tool.option] : this.tool ? [] : this.aimedAt(hex);
    const fresh = !done.some((event) => event.path || event.sources);
    if (fresh && !(this.tool instanceof Painter)) done.push(...this.trail.map((event) => ({ ...event, faint: true })));
    if (this.tool instanceof Tracer) done.push({ path: this.tool.path, planned: true });
    if (!option) return this.board?.arrows(done);
    const party = this.tool instanceof Composer ? this.tool.party : [option.piece ?? ""];
    const from = this.hexOf(option.piece);
    const ahead =
      option.kind === "attack"
        ? { sources: party.flatMap((piece) => this.hexOf(piece) ?? []), at: this.aimOf(option) }
        : { path: from && option.path.length ? [from, ...option.path] : [] };
    this.board?.arrows([...done, ahead], ahead);
  }

  draw() {
    if (this.left) return;
    const { view, position } = this.draft;
    const { board, tool } = this;
    board?.imagine(
      tool instanceof Painter ? false : (view.imagining ?? (view.planning && "Planned: not yet carried out")),
    );
    const shown = tool?.shown() ?? {
      selected: [...this.selection, ...this.picked],
      ready: this.card ? [] : [...this.actors, ...this.picks.flatMap((option) => option.piece ?? [])],
    };
    board?.show(tool instanceof Painter ? tool.position() : position, {
      acted: view.acted,
      ghosts: view.ghosts,
      ...shown,
    });
    board?.element.classList.toggle("holding", this.selection.length > 0 && !tool);
    board?.mark(this.marks());
    this.hover(null);
    this.ondraw();
  }

  /** Take over the board's clicks. */
  attach() {
    const { board, draft } = this;
    if (!board) return;
    this.#findWork();
    /** @template {unknown[]} T @param {(...values: T) => unknown} work */
    const drawn = (work) =>
      draft.serially(async (/** @type {T} */ ...values) => {
        await work(...values);
        this.draw();
      });
    board.onpick = drawn((hex, _, how) => this.pick(hex, how));
    board.ondrop = drawn((hex) => this.drop(hex));
    board.onhover = (hex) => this.hover(hex);
    board.grab = (hex) => {
      const friends = this.tool ? [] : this.actors.filter((piece) => hex && this.hexOf(piece) === hex);
      if (friends.length && !friends.some((it) => this.selection.includes(it))) drawn(() => this.takeStack(friends))();
      return friends.length > 0;
    };
  }
}

// The game screen. It shows one of four things: a move playing back, the board of an earlier moment, the move that is
// being written, or the game while it waits for somebody else.

import { playBack } from "../../../views/assets/animation.js";
import { panelTable } from "../../../views/assets/aids.js";
import { button, fill, h } from "../../../views/assets/draw.js";
import { Film } from "../../../views/assets/film.js";
import { ModuleBoard } from "../../../views/assets/module/board.js";
import { offMap, told } from "../../../views/assets/telling.js";
import { dresser, picturesButton } from "../dress/screen.js";
import { exchange } from "../lobby/exchange.js";
import { closeUp } from "../module/cards.js";
import { boardOf } from "../module/copies.js";
import { Handling } from "../module/handling.js";
import { call, pathOf } from "../program.js";
import { act, onLeaving, present, redraw, screens } from "../shell.js";
import { bar, menuFor, playbackControls, reasonFor, singly } from "./bar.js";
import { contents, dock, handsOf } from "./dock.js";
import { Draft } from "./draft.js";
import { Log } from "./log.js";
import { Plan } from "./plan.js";
import { charts, result, rules } from "./reference.js";
import { leftBehind, myMove, standing } from "./side.js";
import { Signing } from "./signing.js";
import { standingOrders } from "./standing.js";
import { shelves } from "./things.js";
import { trays } from "./trays.js";
import { Turn } from "./turn.js";

/** @import { Board } from "../../../views/assets/board.js" */
/** @import { Position, Route } from "../../../views/assets/wire.js" */
/** @import { Game, Line, Thing } from "./payloads.js" */
/** @typedef {Awaited<ReturnType<typeof exchange>>} Post */

const PATIENCE = 1500; // milliseconds
const LONG = 90; // characters in a sentence

/** The last board, which keeps its zoom from move to move. @type {{key: string, board: Board} | null} */
let kept = null;
/** The moves that have played back since the page was opened, by their heads. @type {Map<string, Route[]>} */
const watched = new Map();

/** The boards that have been given their first view. @type {WeakSet<Board>} */
const opened = new WeakSet();

/** @param {Game} game */
function boardFor(game) {
  if (!game.chart) return null;
  const key = JSON.stringify([game.name, game.seat, game.chart.module ?? game.chart.cells]);
  if (kept?.key !== key) {
    kept = { key, board: boardOf(game.chart) };
    kept.board.face(game.seat);
  }
  return kept.board;
}

class Table {
  sentence = h("h2", { "aria-live": "polite", tabindex: -1 });
  actions = h("div", { class: "actions" });
  floating = h("div", { class: "floating" });
  remark = h("div", { class: "remark" });
  mapless = h("div", { class: "no-map" });
  dock = h("div", { class: "dock felt", role: "group", "aria-label": "My side of the table" });
  things = h("div", { class: "things felt", role: "group", "aria-label": "On the table", tabindex: 0 });
  standing = h("section", { class: "standing-now", "aria-label": "How the game stands", tabindex: 0 });
  work = h("div", { class: "work" });
  /** What Escape does while the live game is not showing. @type {(() => void) | null} */
  away = null;
  /** @type {Map<number, Film>} */
  films = new Map();
  /** What the things beside the map were last drawn from. */
  shelved = "";
  /** How far each tray has been scrolled. To ask it would lay the page out. @type {WeakMap<Element, number>} */
  lefts = new WeakMap();

  /** @param {Game} game @param {Post} post @param {Board | null} board @param {Draft} [draft]
   * @param {Film} [film] while no move is being written */
  constructor(game, post, board, draft, film) {
    this.game = game;
    this.post = post;
    this.path = pathOf(game.name);
    this.film = draft?.film ?? /** @type {Film} */ (film);
    this.position = this.film.at(0);
    this.board = board;
    if (board && !opened.has(board)) board.open([...this.position.pieces.values()].flatMap((piece) => piece.at ?? []));
    if (board) opened.add(board);
    const turn = (this.turn = draft && !post.blocked ? new Turn(game, draft, this.board) : null);
    this.log = new Log(game, turn && ((text) => this.#give(`say ${text}`)));
    this.log.onpick = act((/** @type {Line} */ line) => this.lookBack(line));
    this.log.attachment = (line) => post.fileButton(line.entry, line.name ?? "");
    this.log.standingOrders = turn && (() => standingOrders(turn));
    const stage = h("div", { class: "map-area" }, this.board?.element ?? this.mapless, this.floating);
    const asked = [this.sentence, this.actions, !turn && this.#lead()];
    const prompt = h("section", { class: "prompt", "aria-label": "What to do now" }, asked);
    const side = h("div", { class: "beside" }, this.remark, post.banners, this.standing, this.work, this.log.element);
    this.element = h("div", { class: "game-table" }, prompt, stage, this.dock, this.things, side);
    this.element.addEventListener("click", singly, true);
    if (turn) this.#write(turn);
    if (this.board instanceof ModuleBoard) {
      this.element.classList.add("from-module");
      this.board.illustrate(game.kit);
      this.board.ondress = () => this.away || this.live();
    }
  }

  /** What takes the sentence's place while there is no move to write: the result, and the next step of the mail. */
  #lead() {
    const { game, post } = this;
    const banner = post.banners.firstElementChild;
    const lead = game.ending ? result(game, game.ending, post, banner) : banner;
    return lead && h("div", { class: "lead" }, lead);
  }

  /** Add something that is no click on the map. @param {string} order */
  async #give(order) {
    const { turn } = this;
    let given = false;
    await turn?.does(async () => (given = await turn.add(order)))();
    return given;
  }

  /** @param {Turn} turn */
  #write(turn) {
    const attach = () => this.post.attachButton((order) => this.#give(order));
    /** The view whose move is on show. Picking pieces up does not change it. @type {unknown} */
    let drawn = null;
    const drawWork = () => {
      drawn = turn.tool ? null : turn.draft.view;
      const scrolled = this.work.querySelector(".move-body, .tool-body");
      const [kind, top] = [scrolled?.parentElement?.className, turn.tool && scrolled?.scrollTop];
      redraw(this.work, turn.tool?.element() ?? myMove(turn, plan, attach));
      const body = this.work.querySelector(".move-body, .tool-body");
      if (body && top && body.parentElement?.className === kind) body.scrollTop = top;
      const here = /** @type {HTMLElement | null} */ (this.work.querySelector(".gap"));
      if (body && !turn.tool) body.scrollTop = here ? here.offsetTop - 0.75 * body.clientHeight : body.scrollHeight;
    };
    const plan = new Plan(turn, () => (this.away || turn.tool ? (drawn = null) : drawWork()));
    const signing = new Signing(turn, plan, (answer) => this.post.signed(answer));
    turn.onchange = (confirmed) => (confirmed || !turn.sendsAtOnce) && signing.rollIfDue();
    turn.ondraw = () => {
      const { sentence, actions } = bar(turn, signing);
      const asked = Boolean(turn.menu) || (Boolean(turn.tool) && !this.work.querySelector(".tool"));
      this.away = null;
      this.#say(sentence, actions, turn.draft.view.planning ? "planning" : "writing");
      this.#stand(turn.draft.film, turn.draft.position);
      this.#furnish(turn.draft.view, turn);
      redraw(this.remark, reasonFor(turn));
      redraw(this.floating, menuFor(turn) ?? (turn.card && closeUp(this.game.kit, turn.card.name)));
      this.#dock(dock(turn));
      if (turn.tool || drawn !== turn.draft.view) drawWork();
      // On a phone a tool lies over the foot of the screen, and the map must be in sight above it.
      if (turn.tool && !this.element.matches(".tooled")) this.element.parentElement?.scrollTo(0, 0);
      this.element.classList.toggle("tooled", Boolean(turn.tool));
      const first = turn.menu ? this.floating.querySelector("button") : this.work.querySelector(".composer .primary");
      if (asked && first instanceof HTMLElement) first.focus({ preventScroll: true });
      if (document.activeElement === document.body) this.sentence.focus({ preventScroll: true });
      if (!turn.instant) plan.count();
    };
    this.post.takeAttachments((order) => this.#give(order));
  }

  /** @param {string} sentence @param {any} actions @param {string} mood */
  #say(sentence, actions, mood) {
    if (this.sentence.textContent !== sentence) this.sentence.textContent = sentence;
    redraw(this.actions, actions);
    this.sentence.classList.toggle("long", sentence.length > (this.actions.children.length ? LONG : 2 * LONG));
    this.element.dataset.mood = mood;
  }

  /** @param {any} shelves */
  #dock(shelves) {
    const trays = () => [...this.dock.querySelectorAll(".waiting .shelved")];
    const lefts = trays().map((it) => this.lefts.get(it));
    redraw(this.dock, shelves);
    if (this.dock.querySelector(".held")) this.element.classList.add("dealt");
    if (!this.dock.children.length && this.board && !this.turn?.tool)
      fill(this.dock, h("p", { class: "hint" }, "Click any hex to see what is in it."));
    trays().forEach((it, index) => {
      it.addEventListener("scroll", () => this.lefts.set(it, it.scrollLeft));
      if (lefts[index]) it.scrollLeft = lefts[index];
    });
  }

  /** @param {Film} film @param {Position} position */
  #stand(film, position) {
    const before = this.standing.children.length ? this.position : null;
    if (position === before) return;
    Object.assign(this, { film, position });
    if (position.heading !== before?.heading || position.score !== before.score || position.tracks !== before.tracks)
      fill(this.standing, standing(this.game, position));
    if (!this.board) fill(this.mapless, position.panels.map(panelTable), offMap(null, position));
  }

  /** What lies beside the map, or in place of one. @param {{things: Thing[], ghosts: string[]}} seen @param {Turn | null} turn */
  #furnish({ things, ghosts }, turn) {
    if (!things.length) return;
    const { game, position } = this;
    this.element.classList.add("furnished");
    const shelved = JSON.stringify([things, position.tracks, Boolean(turn)]);
    if (shelved !== this.shelved) redraw(this.things, shelves(game, things, position, turn));
    this.shelved = shelved;
    if (!this.board) redraw(this.mapless, trays(game, things, position, ghosts, turn));
  }

  /** A board that can only be looked at. @param {Film} film @param {Position} position @param {any} [hands] */
  #display(film, position, hands) {
    const { board, game } = this;
    this.#stand(film, position);
    const seen = game.watching ?? this.turn?.draft.view;
    if (seen && hands) this.#furnish(seen, null);
    else this.element.classList.remove("furnished");
    this.#dock(hands);
    fill(this.floating);
    fill(this.remark);
    if (!board) return;
    Object.assign(board, { onhover: () => null, onsweep: null, grab: () => false });
    board.onpick = (hex) => {
      this.#dock([hex && contents(board, position, hex), hands]);
      board.mark(hex ? [{ at: hex, kind: "chosen" }] : []);
    };
    board.imagine(false);
    board.show(position, { ghosts: hands ? game.watching?.ghosts : [] });
    board.mark([]);
    board.arrows([]);
  }

  /** The game as it stands. */
  live() {
    const { turn, game, post } = this;
    this.away = null;
    this.shelved = ""; // the cards may have new pictures
    if (this.log.current || this.log.untold.size) this.log.point(null);
    if (turn) {
      turn.trail = watched.get(game.head) ?? [];
      if (this.board instanceof ModuleBoard) new Handling(turn, this.board).attach();
      else turn.attach();
      return turn.draw();
    }
    const film = game.watching ? new Film(game.watching.reel) : this.film;
    this.#display(film, film.at(0), handsOf(game, game.watching?.hands ?? [], null));
    fill(this.work, game.watching && leftBehind(game.watching));
    if (game.ending) this.#say(`${game.ending.headline}.`, [], "over");
    else if (post.blocked) this.#say("First answer the question that is waiting.", [], "blocked");
    else this.#say(`${game.standing}.`, [], "waiting");
  }

  /** What has happened since an entry, or else since this player's last. @param {number | null} since */
  story(since) {
    return call(`${this.path}/story`, undefined, since === null ? {} : { since: String(since) });
  }

  /** Play it back. @param {Promise<any>} story */
  async watch(story) {
    const { board, game } = this;
    if (!board) return this.live();
    /** @type {ReturnType<typeof playBack> | null} */
    let show = null;
    const skip = (this.away = () => (show ? show.skip() : this.live()));
    this.#display(
      this.film,
      this.position,
      handsOf(game, game.watching?.hands ?? this.turn?.draft.view.hands ?? [], null),
    );
    const counter = h("span", { class: "last" });
    this.#say("Here is what has happened.", [button("Skip", skip, { class: "primary" }), counter], "watching");
    const { reel, first } = await story;
    if (this.away !== skip) return;
    const film = new Film(reel);
    const news = film.frames.slice(first);
    const trail = news.flatMap(({ events }) => events.filter((it) => it.path || it.sources));
    watched.set(game.head, trail);
    const tell = this.log.holdBack(news);
    this.#stand(film, film.at(Math.max(0, first - 1)));
    const strip = h("div", { class: "newsreel panel rolling" });
    this.#dock(strip);
    show = playBack(board, film, {
      from: first,
      onevent: (event, after, number, of) => {
        fill(strip, told(event, game.kit));
        counter.textContent = `Step ${number} of ${of}`;
        tell(event);
        this.#stand(film, after);
      },
    });
    this.#say("Here is what has happened.", [playbackControls(show), counter], "watching");
    show.done.then(() => this.away === skip && this.element.isConnected && this.live());
  }

  /** @param {Line} line */
  async lookBack(line) {
    const { log, game, post } = this;
    const entry = String(line.entry);
    const film =
      this.films.get(line.entry) ??
      new Film((await call(`${this.path}/story`, undefined, { since: entry, until: entry })).reel);
    this.films.set(line.entry, film);
    if (this.element.dataset.mood === "watching") this.away?.();
    let [frame, count] = [film.frames.findIndex((it) => it.entry === line.entry), line.index + 1];
    while (count > film.frames[frame].events.length && frame < film.frames.length - 1)
      count -= film.frames[frame++].events.length;
    this.away = () => this.live();
    this.#display(film, film.during(frame, count));
    const latest = film.frames[frame].events.slice(0, count).findLast((it) => it.path || it.sources) ?? line;
    this.board?.arrows([latest], latest);
    this.board?.reveal([...(latest.path ?? []), ...(latest.sources ?? []), latest.at ?? ""]);
    log.point(line);
    this.element.parentElement?.scrollTo(0, 0); // on a phone the log is far below the map
    const { found } = log;
    /** @param {string} label @param {Line | undefined} to */
    const step = (label, to) => button(label, () => to && log.onpick(to), { disabled: !to });
    const signed = line.entry > 0 && line.entry < game.entries && game.stage === "playing";
    const actions = [
      step("◀ Earlier", found[found.indexOf(line) - 1]),
      step("Later ▶", found[found.indexOf(line) + 1]),
      signed && button("Take back from here…", () => post.takeBack(line.entry)),
      signed && !game.bot && button("Protest…", () => post.protest(line.entry)),
      button("Back to the game", this.away, { class: "primary" }),
    ];
    this.#say(line.text ? `Looking back: ${line.text}` : "Looking back.", actions, "past");
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { turn } = this;
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (document.querySelector("dialog[open]") || (typing && event.key !== "Escape")) return;
    if (this.away || !turn) return void (event.key === "Escape" && this.away?.());
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (event.key === "Escape") turn.does(() => turn.cancel())();
    else if (key === "y" || (key === "z" && event.shiftKey)) turn.does(() => (turn.putDown(), turn.draft.redo()))();
    else if (key === "z") turn.does(() => (turn.putDown(), turn.draft.undo()))();
  }
}

/** @param {string} name @param {boolean} ahead whether to write sealed orders before their turn has come */
async function sit(name, ahead) {
  const path = pathOf(name);
  const about = await call(path);
  const asked = Promise.all([call(`${path}/table`), exchange(name), call(`${path}/journal`)]);
  const board = boardFor(about); // a module's pictures are fetched meanwhile
  const [rest, post, { lines }] = await asked;
  /** @type {Game} */
  const game = { ...about, ...rest };
  if (ahead && post.sealing && game.watching) Object.assign(game, { watching: null, ahead });
  const draft = game.watching ? undefined : await Draft.open(path, game.head);
  const dress = await dresser(game, { game: name });
  const table = new Table(game, post, board, draft, game.watching ? new Film(game.watching.reel) : undefined);
  if (table.board) dress(table.board, () => table.away || table.live());
  const tools = [
    button("Charts", () => charts(game, table.film, table.position)),
    button("Rules", () => rules(game)),
    picturesButton(game),
    game.chart &&
      game.entries > game.players.length &&
      button(
        "Last move",
        act(() => table.watch(table.story(null))),
      ),
    post.menu,
  ];
  const unseen = draft?.view.tree.length === 0 && !watched.has(game.head) && game.entries > game.players.length;
  if (!watched.has(game.head)) watched.set(game.head, []);
  table.log.lines = lines;
  const story = table.board && (post.since !== null || unseen) && table.story(post.since);
  // The end of the story should not show before its beginning, unless the wait would be long.
  if (story) await Promise.race([story, new Promise((done) => setTimeout(done, PATIENCE))]);
  present(game.title, h("div", { class: "table-tools" }, tools), table.log.heard(), table.element);
  const listener = (/** @type {KeyboardEvent} */ event) => table.key(event);
  document.addEventListener("keydown", listener);
  if (table.board) table.board.oncancel = () => table.key(new KeyboardEvent("keydown", { key: "Escape" }));
  onLeaving(() => {
    document.removeEventListener("keydown", listener);
    if (table.element.dataset.mood === "watching") table.away?.();
    table.away = null;
    if (table.turn) table.turn.left = true;
  });
  table.live();
  table.log.draw();
  if (story) await table.watch(story);
}

screens.set("game", (name) => sit(name, false));
screens.set("ahead", (name) => sit(name, true));

// The whole game's log, with the players' talk. A click on a line shows the board as it then was.

import { button, fill, h } from "../../../views/assets/draw.js";
import { told } from "../../../views/assets/telling.js";
import { colourOf } from "./spelling.js";

/** @import { Film } from "../../../views/assets/film.js" */
/** @import { GameEvent } from "../../../views/assets/wire.js" */
/** @import { Game, Line } from "./payloads.js" */

const PAGE = 120;

export class Log {
  /** @type {Line[]} */
  lines = [];
  /** @type {Line | null} */
  current = null;
  shown = PAGE;
  /** While a move plays back, the lines that it has yet to come to. @type {Set<Line>} */
  untold = new Set();
  /** @type {(line: Line) => unknown} */
  onpick = () => null;
  /** A link to the file that a line tells of. @type {(line: Line) => Node | null} */
  attachment = () => null;
  /** Opens them, while a move is being written. @type {(() => unknown) | null} */
  standingOrders = null;

  /** @param {Game} game @param {((text: string) => Promise<unknown>) | null} say */
  constructor(game, say) {
    this.game = game;
    this.names = new Map(game.players);
    this.search = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search the log",
      oninput: () => this.draw(),
    });
    this.list = h("div", {
      class: "lines",
      role: "log",
      "aria-live": "off",
      tabindex: 0,
      "aria-label": "What has happened",
    });
    new ResizeObserver(() => this.current || (this.list.scrollTop = this.list.scrollHeight)).observe(this.list);
    const words = h("input", {
      maxlength: 1900,
      required: true,
      disabled: !say,
      "aria-label": "Say something",
      placeholder: say ? "Send a message" : "Chat on your move",
    });
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (words.value.trim() && (await say?.(words.value.trim()))) words.value = "";
    };
    this.element = h(
      "section",
      { class: "log", "aria-label": "Log and chat" },
      h("div", { class: "side-head" }, h("h2", {}, "Log"), this.search),
      this.list,
      !game.bot && h("form", { class: "chat", onsubmit }, words, h("button", { disabled: !say }, "Say")),
    );
  }

  /** The lines that the search leaves. */
  get found() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @param {Line} line */
    const all = (line) => `${this.names.get(line.by ?? "") ?? ""} ${line.text}`.toLowerCase();
    return this.lines.filter((line) => !this.untold.has(line) && words.every((word) => all(line).includes(word)));
  }

  /** Keep back the lines of some frames. It gives the way to let them out, as far as an event. @param {Film["frames"]} frames */
  holdBack(frames) {
    /** @param {number} entry @param {number} index */
    const before = (entry, index) => {
      this.untold = new Set(this.lines.filter((it) => it.entry > entry || (it.entry === entry && it.index >= index)));
      this.draw();
    };
    before(frames[0]?.entry ?? Infinity, 0);
    return (/** @type {GameEvent} */ event) => {
      const entry = frames.find((it) => it.events.includes(event))?.entry ?? Infinity;
      before(entry, frames.flatMap((it) => (it.entry === entry ? it.events : [])).indexOf(event) + 1);
    };
  }

  /** @param {boolean} [toEnd] */
  draw(toEnd = true) {
    const { found, list } = this;
    const lines = found.slice(-this.shown);
    const fromEnd = list.scrollHeight - list.scrollTop;
    const earlier = () => ((this.shown += 4 * PAGE), this.draw(false));
    fill(
      list,
      found.length > lines.length &&
        button(`Show earlier (${found.length - lines.length} more)`, earlier, { class: "plain" }),
      !found.length && this.lines.length > 0 && h("p", { class: "quiet" }, "Nothing in the log has those words."),
      lines.map((line, index) => [
        (index === 0 || line.by !== lines[index - 1].by) && this.#speaker(line.by),
        this.#line(line, index === lines.length - 1),
      ]),
    );
    list.scrollTop = toEnd ? list.scrollHeight : list.scrollHeight - fromEnd;
  }

  /** @param {string | null} seat */
  #speaker(seat) {
    const side = colourOf(this.game.conditions.seats, seat ?? "");
    return h("h3", { class: "speaker", "data-side": side }, h("bdi", {}, this.names.get(seat ?? "") ?? "The game"));
  }

  /** @param {Line} line @param {boolean} last */
  #line(line, last) {
    const look = {
      class: "line",
      "data-type": line.type,
      "data-side": colourOf(this.game.conditions.seats, line.by ?? ""),
    };
    const attributes = { ...look, "aria-current": line === this.current ? "true" : null };
    // One stop for the Tab key serves the whole log: from there, the bar's buttons step through it.
    const node = button(told(line, this.game.kit), () => this.onpick(line), { ...attributes, tabindex: last ? 0 : -1 });
    return [node, line.type === "attachment" && this.attachment(line), line.delegated && this.#delegated()];
  }

  #delegated() {
    const { standingOrders } = this;
    const change = standingOrders
      ? button("Change them…", standingOrders, { class: "plain", tabindex: -1 })
      : "On your move, you can change them under “More…”.";
    return h("p", { class: "delegated" }, "Your standing orders chose this for you. ", change);
  }

  /** What the others have said since this player's last move. */
  heard() {
    const { seat, seen } = this.game;
    const said = this.lines.filter((line) => line.type === "say" && line.seat !== seat && line.entry > seen);
    /** @param {Line} line */
    const quoted = (line) =>
      h("p", {}, h("b", {}, h("bdi", {}, this.names.get(line.seat ?? "")), " says: "), h("bdi", {}, line.text));
    return (
      said.length > 0 && h("section", { class: "heard", "aria-label": "New messages", tabindex: 0 }, said.map(quoted))
    );
  }

  /** @param {Line | null} line */
  point(line) {
    this.current = line;
    this.untold.clear();
    if (line) this.shown = Math.max(this.shown, this.found.length - this.found.indexOf(line));
    this.draw(!line);
    this.list.querySelector(".line[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}

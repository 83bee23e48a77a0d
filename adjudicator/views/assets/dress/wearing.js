// Putting an outfit on a board, with a switch that takes it off again.

import { button, fill, h } from "../draw.js";
import { wear } from "../stacks.js";

/** @import { Board } from "../board.js" */
/** @import { Child } from "../draw.js" */
/** @import { Outfit } from "./outfit.js" */

/** What the player must know of this outfit. @param {Outfit} outfit @param {boolean} practice */
function caution({ sheets, misfits, lacking }, practice) {
  if (lacking) return `Your pictures from ${lacking} are missing here. Add that file again, under “My pictures”.`;
  if (misfits) return "Your map’s hexes do not lie as this game’s do. Go by the number that shows as you point at one.";
  return practice && sheets.length ? "This game is played on our stand-in terrain, which is not that of your map." : "";
}

export class Wearer {
  #words = h("span", { role: "status" });
  #switch = button("", () => this.#show(!this.#on, true));
  #tools = h("div", { class: "wearing" });
  #on = true;
  #read = "";
  /** @type {Outfit | null} */
  #outfit = null;

  /** `onchange` draws again whatever else shows a piece. @param {Board} board @param {() => unknown} [onchange] */
  constructor(board, onchange = () => {}) {
    this.board = board;
    this.onchange = onchange;
    board.element.append(this.#tools);
  }

  /** @param {Outfit} outfit @param {boolean} practice whether the game's map is a stand-in @param {Child} [controls] */
  put(outfit, practice, controls) {
    this.#outfit = outfit;
    fill(this.#tools, this.#words, !outfit.isEmpty && this.#switch, controls);
    this.say(caution(outfit, practice));
    this.#show(this.#on, false);
  }

  /** Until it is closed. @param {string} words @param {Child} [controls] in place of any others */
  say(words, controls) {
    const close = () => ((this.#read = words), fill(this.#words));
    fill(this.#words, words && words !== this.#read && [words, button("Close", close)]);
    if (controls) fill(this.#tools, this.#words, controls);
  }

  /** @param {boolean} on @param {boolean} switched */
  #show(on, switched) {
    const { board } = this;
    const outfit = this.#outfit;
    if (!outfit) return;
    this.#on = on;
    this.#switch.textContent = on ? "Hide my pictures" : "Show my pictures";
    this.#words.hidden = !on;
    const { chart, pictures } = on ? outfit.ground() : { chart: outfit.chart, pictures: [] };
    const place = () => JSON.stringify([...board.cells.values()].slice(0, 2).map(({ x, y }) => [x, y]));
    const [before, middle] = [place(), board.nearest(board.viewport.view, Infinity)?.name ?? ""];
    wear(on ? (piece) => outfit.face(piece) : null);
    fill(board.layers.scan, pictures);
    board.chart(chart);
    if (place() !== before) board.viewport.show({ ...board.viewport.view, ...board.cells.get(middle) });
    if (switched) this.onchange();
  }
}

// Where the hexes of a map lie, whichever way up it is.

/** @import { ChartData, Point } from "./wire.js" */
/** @typedef {Point & { name: string, terrain: string, words: string[] }} Cell */

const RADIUS = 50;

export class Hexes {
  /** @param {Pick<ChartData, "cells" | "terrains" | "outline">} chart @param {boolean} turned */
  constructor(chart, turned) {
    const way = turned ? -1 : 1;
    /** @type {Map<string, Cell>} */
    this.cells = new Map();
    for (const [name, x, y, terrain, ...words] of chart.cells) {
      this.cells.set(name, { name, x: way * x, y: way * y, terrain: chart.terrains[terrain], words });
    }
    this.outline = chart.outline.join(" ");
  }

  /** The cells of those names that are on the map. @param {(string | null | undefined)[]} names */
  named(names) {
    return names.flatMap((name) => this.cells.get(name ?? "") ?? []);
  }

  /** @param {string} name */
  describe(name) {
    const cell = this.cells.get(name);
    return cell ? [name.toUpperCase(), ...new Set([cell.terrain, ...cell.words])].join(", ") : name;
  }

  /** @param {Point} point @param {Cell | null} except */
  nearest(point, within = RADIUS, except = null) {
    let best = null;
    let least = within ** 2;
    for (const cell of this.cells.values()) {
      const distance = (cell.x - point.x) ** 2 + (cell.y - point.y) ** 2;
      if (distance < least && cell !== except) [best, least] = [cell, distance];
    }
    return best;
  }

  /**
   * The next hex across or down. Where none lies straight ahead, `lean` (1 or -1) chooses between the two.
   * @param {Cell} from
   * @param {Point} heading
   * @param {number} lean
   */
  beside(from, { x, y }, lean) {
    const ahead = { x: from.x + 80 * x + 8 * lean * y * y, y: from.y + 80 * y + 8 * lean * x * x };
    return this.nearest(ahead, 70, from);
  }
}

// The counters on one map: how they stack, which one is under a point, and the elements that show them.

import { h } from "../draw.js";
import { sizeOf } from "./counters.js";

/** @import { Point } from "../wire.js" */
/** @import { Counters } from "./counters.js" */
/** @import { Lie, Spot } from "./payloads.js" */
/** @typedef {{id: string, lie: Lie & Spot}} Placed */
/** @typedef {Placed & Point & {stack: Placed[], buried: boolean, z: number}} Shown Its point is where it is drawn. */

const SPREAD = 5; // how many of a stack show, from the top
const TIER = 2_000_000; // more than the heights of one tier come to
const STEP = 0.075; // between two of them, as a part of a counter's width

/** @param {Lie} lie */
const looks = (lie) => JSON.stringify([lie.look, lie.levels, lie.facing, lie.labels, lie.markers, lie.hidden]);

/** From the bottom up, with each counter of a stack set a little above and to the right of the last. @param {Placed[]} placed @param {Counters} counters */
function stacked(placed, counters) {
  const tiered = placed.map((it) => ({ it, tier: counters.look(it.lie).tier ?? 0, height: it.lie.height ?? 0 }));
  /** @type {Map<string, Placed[]>} */
  const stacks = new Map();
  for (const { it, tier } of tiered.sort((a, b) => a.tier - b.tier || a.height - b.height)) {
    const key = counters.look(it.lie).loose ? it.id : `${it.lie.x},${it.lie.y},${tier}`;
    const stack = stacks.get(key) ?? [];
    stacks.delete(key); // a stack lies as high as its top counter
    stacks.set(key, stack);
    stack.push(it);
  }
  return [...stacks.values()].flatMap((stack) => {
    const lowest = counters.look(stack[0].lie);
    const step = STEP * Math.min(...sizeOf(lowest));
    const floor = (lowest.tier ?? 0) * TIER + (stack[stack.length - 1].lie.height ?? 0) * SPREAD;
    return stack.map(({ id, lie }, index) => {
      const depth = index - Math.max(0, stack.length - SPREAD);
      const shift = Math.max(0, depth) * step;
      return { id, lie, x: lie.x + shift, y: lie.y - shift, stack, buried: depth < 0, z: floor + depth };
    });
  });
}

export class Heaps {
  element = h("div", { class: "module-pieces" });
  /** From the bottom up. @type {Shown[]} */
  shown = [];
  /** @type {Map<string, {node: HTMLElement, lie: Lie, lies: string}>} */
  #drawn = new Map();
  /** @type {Placed[]} */
  #placed = [];
  /** @type {(id: string) => string} */
  #emphasis = () => "";
  #area;

  /** @param {Counters} counters @param {Point[]} area two corners of the part to draw, or none to draw nothing yet */
  constructor(counters, area) {
    this.counters = counters;
    this.#area = area;
  }

  /** @param {Placed[]} placed @param {(id: string) => string} emphasis its classes */
  show(placed, emphasis) {
    if (placed !== this.#placed) this.shown = stacked(placed, this.counters);
    [this.#placed, this.#emphasis] = [placed, emphasis];
    this.clip(this.#area);
  }

  /** A counter is drawn when it first comes into the area, and again only if it changes. @param {Point[]} area */
  clip(area) {
    const [from, to] = (this.#area = area);
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const { id, lie, x, y, z, stack, buried } of from ? this.shown : []) {
      const reach = Math.max(...sizeOf(this.counters.look(lie)));
      const outside = x + reach < from.x || y + reach < from.y || x - reach > to.x || y - reach > to.y;
      let it = before.get(id);
      if (buried || (outside && !it)) continue;
      if (it && (it.lie === lie || looks(it.lie) === looks(lie))) before.delete(id);
      else this.element.append((it = { node: this.counters.draw(lie, id), lie, lies: "" }).node);
      this.#drawn.set(id, it);
      const className = `counter ${stack.at(-1)?.id === id ? "" : "covered "}${this.#emphasis(id)}`;
      const lies = `${x} ${y} ${z} ${outside} ${className} ${lie.at}`;
      if (it.lies === lies) continue;
      Object.assign(it, { lie, lies });
      Object.assign(it.node, { className, hidden: outside });
      Object.assign(it.node.dataset, { piece: id, at: lie.at });
      Object.assign(it.node.style, { left: `${x}px`, top: `${y}px`, zIndex: z });
    }
    for (const { node } of before.values()) node.remove();
  }

  /** The top counter at a point. One that is part of the map is found only if no other is there. @param {Point} point @param {(it: Shown) => boolean} counts */
  at({ x, y }, counts = () => true) {
    const under = this.shown.filter((it) => {
      const [width, height] = sizeOf(this.counters.look(it.lie));
      const angle = ((it.lie.facing ?? 0) * Math.PI) / 180;
      const [dx, dy, cos, sin] = [x - it.x, y - it.y, Math.cos(angle), Math.sin(angle)];
      return Math.abs(dx * cos + dy * sin) <= width / 2 && Math.abs(dy * cos - dx * sin) <= height / 2;
    });
    const hit = under.filter(counts);
    return hit.findLast((it) => !this.counters.look(it.lie).fixed) ?? hit.at(-1) ?? null;
  }
}

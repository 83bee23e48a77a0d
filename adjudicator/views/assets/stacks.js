// The pieces and markers on a map. All that it asks of the map is where each place is.

import { classes, clear, fill, icon, paint, s, update } from "./draw.js";

/** @import { Emphasis, Marker, Piece, Point, Position } from "./wire.js" */
/** @typedef {(place: string) => Point | undefined} Locate */

const SHOWN = 3; // counters drawn of one stack; a badge counts them all
const OFFSET = 5;

/** @type {Map<string, SVGElement>} */
const drawings = new Map();

/** @typedef {((piece: Piece) => SVGElement | null) | null} Costume */
/** @type {Costume} */
let costume = null;

/** From now on pieces are drawn as this gives them, if it does. @param {Costume} faceOf */
export function wear(faceOf) {
  costume = faceOf;
}

/** A piece's picture, centred on the origin. @param {Piece} piece */
export function drawing(piece) {
  const { key, art, miniature } = piece;
  const parts = () =>
    miniature ? [art.slice(0, -2).map(paint), s("g", { class: "figures" }, art.slice(-2).map(paint))] : art.map(paint);
  const drawn = drawings.get(key) ?? s("g", { class: "face" }, parts());
  drawings.set(key, drawn);
  return (costume?.(piece) ?? drawn).cloneNode(true);
}

/** A piece by itself, as small as an icon. @param {Piece} piece */
export const portrait = (piece) => fill(icon([], 42), drawing(piece));

/** @type {(point: Point) => string} */
export const translation = ({ x, y }) => `translate(${x} ${y})`;

/**
 * The pieces at each place, the top of the stack first.
 * @param {Iterable<Piece>} pieces
 * @param {Emphasis} emphasis
 */
export function stacksOf(pieces, { selected = [], top = [], ready = [] }) {
  /** @type {Map<string, Piece[]>} */
  const places = new Map();
  for (const piece of pieces) if (piece.at !== null) places.set(piece.at, [...(places.get(piece.at) ?? []), piece]);
  /** @param {Piece} piece */
  const depth = ({ id }) => [selected, top, ready, [id]].findIndex((ids) => ids.includes(id));
  for (const here of places.values()) here.sort((a, b) => depth(a) - depth(b));
  return places;
}

/** The classes that say how a piece stands. @param {Piece} piece @param {Emphasis} emphasis */
export function standing({ id, spent }, { selected, ready, acted, ghosts }) {
  const chosen = selected?.includes(id);
  const able = ready?.includes(id);
  const done = acted?.includes(id) || (spent && !able);
  return classes({ selected: chosen, ready: able && !chosen, acted: done && !chosen, ghost: ghosts?.includes(id) });
}

/** Give a counter the glow or the tick of its standing. Its face stays, as that is slow to draw.
 * @param {Element} counter @param {Piece} piece @param {string} state */
function stand(counter, piece, state) {
  if (counter.getAttribute("class") === `counter ${state}`) return counter;
  counter.setAttribute("class", `counter ${state}`);
  for (const old of counter.querySelectorAll(":scope > :is(.halo, .tick)")) old.remove();
  const reach = piece.miniature ? 40 : 35;
  const rx = piece.miniature && !state.includes("selected") ? reach : 11;
  const halo = () => s("rect", { class: "halo", x: -reach, y: -reach, width: 2 * reach, height: 2 * reach, rx });
  const tick = () => s("g", { class: "tick" }, s("circle", { r: 9 }), s("path", { d: "M-4.5 0l3 3.5 6-7" }));
  if (/selected|ready|ghost/.test(state)) counter.prepend(halo());
  if (state.includes("acted")) counter.append(tick());
  return counter;
}

/** A piece as it stands. @param {Piece} piece @param {string} state */
export const dressed = (piece, state) => stand(s("g", {}, drawing(piece)), piece, state);

export class Stacks {
  under = s("g", {});
  pieces = s("g", {});
  over = s("g", {});
  /** @type {Map<string, Piece[]>} */
  places = new Map();
  /** @type {Position | null} */
  position = null;
  /** @type {Emphasis} */
  emphasis = {};
  #locate;
  #boost = "1";

  /** @param {Locate} locate */
  constructor(locate) {
    this.#locate = locate;
  }

  /** Only what has changed is drawn again. @param {Position} position @param {Emphasis} emphasis */
  show(position, emphasis) {
    Object.assign(this, { position, emphasis });
    const onMap = [...position.pieces.values()].filter(({ at }) => at !== null && this.#locate(at));
    this.places = stacksOf(onMap, emphasis);
    /** @param {[string, Piece[]]} stack */
    const key = ([at, here]) => at + here.map((piece) => piece.id + piece.key).join();
    update(this.pieces, [...this.places], key, ([at, here]) => this.#stack(at, here));
    for (const node of this.pieces.querySelectorAll("[data-piece]")) {
      const piece = position.pieces.get(node.getAttribute("data-piece") ?? "");
      if (piece) stand(node.children[0], piece, standing(piece, emphasis));
    }
    this.enlarge(this.#boost);
    for (const [layer, part] of /** @type {const} */ ([
      [this.under, "under"],
      [this.over, "art"],
    ])) {
      const markers = position.markers.filter((marker) => marker[part].length);
      /** @param {Marker} marker */
      const draw = (marker) => this.#at(marker.at, { "data-marker": marker.text }, marker[part].map(paint));
      update(layer, markers, (marker) => JSON.stringify([marker.at, marker.text, marker[part]]), draw);
    }
  }

  /** Counts shrink less than the map. Each is told by itself, or every counter would be styled again. @param {string} boost */
  enlarge(boost) {
    this.#boost = boost;
    for (const it of this.pieces.querySelectorAll(".tally, .figures"))
      if (it instanceof SVGElement) it.style.setProperty("--boost", boost);
  }

  /** For when the places have moved. */
  redraw() {
    [this.under, this.pieces, this.over].forEach(clear);
    if (this.position) this.show(this.position, this.emphasis);
  }

  /** @param {string} place @param {Record<string, string>} attributes @param {import("./draw.js").Children} children */
  #at(place, attributes, children) {
    const point = this.#locate(place);
    return point && s("g", { transform: translation(point), ...attributes }, children);
  }

  /** @param {string} at @param {Piece[]} here */
  #stack(at, here) {
    const shown = here.slice(0, SHOWN);
    const counters = shown.map((piece, depth) => {
      const shift = OFFSET * (depth - (shown.length - 1) / 2);
      const attributes = {
        transform: translation({ x: shift, y: shift }),
        "data-piece": piece.id,
        class: depth > 0 && "beneath",
      };
      return s("g", attributes, dressed(piece, standing(piece, this.emphasis)));
    });
    const tally =
      here.length > 1 && s("g", { class: "tally" }, s("circle", { r: 9 }), s("text", { y: 4.5 }, here.length));
    return this.#at(at, { "data-stack": at }, [counters.reverse(), tally]);
  }
}

// A player's own map and counters, loaded, and laid out for one chart. They are read here and go nowhere else.

import { isLabel, paint, s } from "../draw.js";
import { CLOSE, centres, inverse, placings, righting, through } from "./fit.js";

/** @import { ChartData, Piece } from "../wire.js" */
/** @import { Placing } from "./fit.js" */
/** @import { CounterData, Dress, Layer, Matrix, Pair, Source } from "./payloads.js" */
/** @typedef {Placing & {image: HTMLImageElement, size: Pair}} Sheet */

const MOST_PIXELS = 400_000_000;
const [COUNTER, TILE] = [62, 101]; // how wide each is drawn
/** @type {Matrix} */
const AS_IT_IS = [1, 0, 0, 1, 0, 0];

let clips = 0;

/** Null if it cannot be shown. @param {string | null} address @returns {Promise<HTMLImageElement | null>} */
export function loaded(address) {
  return new Promise((resolve) => {
    if (!address) return resolve(null);
    const image = new Image();
    image.onload = () => resolve(image.naturalWidth * image.naturalHeight > MOST_PIXELS ? null : image);
    image.onerror = () => resolve(null);
    image.src = address;
  });
}

/** A counter's pictures about the origin. @param {Layer[]} layers @param {(picture: string) => string | undefined} address */
export function layered(layers, address, width = COUNTER) {
  return layers.map(([picture, ...box]) => {
    const [x, y, wide, high] = box.map((part) => part * width);
    return s("image", { href: address(picture), x, y, width: wide, height: high, preserveAspectRatio: "none" });
  });
}

export class Outfit {
  /** @type {Sheet[]} */
  sheets = [];
  /** By the name of the game's counter, or of the terrain. @type {Map<string, CounterData>} */
  counters = new Map();
  /** @type {Map<string, string>} */
  #addresses = new Map();
  /** @type {Map<string, SVGElement>} */
  #faces = new Map();
  /** The file or the module from which a picture could not be loaded. */
  lacking = "";

  /** @param {Dress} dress @param {ChartData} chart */
  constructor(dress, chart) {
    this.dress = dress;
    this.chart = chart;
  }

  /** @param {Dress} dress @param {ChartData} chart @param {Source} source */
  static async load(dress, chart, source) {
    const outfit = new Outfit(dress, chart);
    const module = `the VASSAL module ${dress.module?.name}`;
    const sheets = placings(dress.maps, chart).map(async (placing) => {
      const image = await loaded(await source(placing.map.picture, placing.map.own));
      if (!image) outfit.lacking = placing.map.own ? placing.map.name : module;
      return image ? [{ ...placing, image, size: placing.map.size ?? [image.naturalWidth, image.naturalHeight] }] : [];
    });
    const counters = dress.wanted.map(async ({ name, counter: number }) => {
      const counter = dress.counters[number ?? -1];
      if (!counter) return;
      const pictures = [...counter.front, ...counter.back].map(([picture]) => picture);
      const images = await Promise.all(pictures.map(async (picture) => loaded(await source(picture, false))));
      images.forEach((image, n) => image && outfit.#addresses.set(pictures[n], image.src));
      if (images.includes(null)) outfit.lacking = module;
      else outfit.counters.set(name, counter);
    });
    outfit.sheets = /** @type {Sheet[]} */ ((await Promise.all(sheets)).flat());
    await Promise.all(counters);
    return outfit;
  }

  get isEmpty() {
    return !this.sheets.length && !this.counters.size;
  }

  /** Whether a picture's hexes do not lie as the chart's do. */
  get misfits() {
    return this.sheets.some(({ error }) => error > CLOSE);
  }

  /** A piece in its own picture, with what the rules now say of it. Null if it has none. @param {Piece} piece */
  face({ name, key, print }) {
    const [kind, tag, turned, badges] = print ?? ["", "", false, []];
    const counter = print && this.counters.get(kind || name);
    if (!counter) return null;
    const known = this.#faces.get((kind || name) + key);
    if (known) return known;
    const layers = turned && counter.back.length ? counter.back : counter.front;
    const half = 3.1 * tag.length + 4;
    const slip = [s("rect", { x: -half, y: 28, width: 2 * half, height: 13, rx: 3 }), s("text", { y: 38.5 }, tag)];
    const pictures = layered(layers, (picture) => this.#addresses.get(picture));
    const face = s("g", { class: "face own" }, pictures, tag && s("g", { class: "slip" }, slip), badges.map(paint));
    this.#faces.set((kind || name) + key, face);
    return face;
  }

  /** For each hex that is on a picture, the sheet that it is farthest inside, and how far in pixels. */
  #covered() {
    /** @type {Map<string, {sheet: Sheet, depth: number}>} */
    const covered = new Map();
    for (const sheet of this.sheets) {
      const back = inverse(sheet.matrix);
      for (const [name, centre] of centres(this.chart)) {
        const [x, y] = through(back, centre);
        const depth = Math.min(x, y, sheet.size[0] - x, sheet.size[1] - y);
        if (depth > (covered.get(name)?.depth ?? -3)) covered.set(name, { sheet, depth });
      }
    }
    return covered;
  }

  /** @param {ChartData["cells"]} cells */
  #outlines(cells) {
    const { outline } = this.chart;
    return cells.map(([, x, y]) => `M${outline.map(([a, b]) => `${x + a} ${y + b}`).join("L")}z`).join("");
  }

  /** The maps, in the chart's units. Where scans overlap, each hex is taken from the one that has it best. */
  pictures() {
    /** @param {Sheet} sheet */
    const picture = ({ image, size: [width, height], matrix }) =>
      s("image", { href: image.src, width, height, preserveAspectRatio: "none", transform: `matrix(${matrix})` });
    const scans = this.sheets.filter(({ map }) => map.own && !map.printed);
    if (this.sheets.length < 2 || !scans.length) return this.sheets.map(picture);
    const covered = this.#covered();
    const patches = scans.map((sheet) => {
      const [id, own] = [`scan-${++clips}`, this.chart.cells.filter(([name]) => covered.get(name)?.sheet === sheet)];
      const clip = s("clipPath", { id }, s("path", { d: this.#outlines(own) }));
      return s("g", { "clip-path": `url(#${id})` }, clip, picture(sheet));
    });
    return [...this.sheets.map(picture), ...patches];
  }

  /** A chart that draws only these hexes, and any that are on no picture. @param {ChartData} chart @param {string[]} hexes */
  tracing(chart, hexes) {
    const [covered, traced] = [this.#covered(), new Set(hexes)];
    return { ...chart, rim: this.#outlines(chart.cells.filter(([name]) => traced.has(name) || !covered.has(name))) };
  }

  /**
   * What a board shows: the `pictures`, and over them a `chart` that draws only the hexes which they lack or which are
   * not as printed. If those are few, it is turned so that the map is upright, and they are then left blank.
   */
  ground() {
    const { chart, dress } = this;
    if (!this.sheets.length) return { chart, pictures: [] };
    const covered = this.#covered();
    const unprinted = chart.cells.filter(([name, , , number]) => {
      const [terrain, { sheet, depth = 0 } = {}] = [chart.terrains[number], covered.get(name)];
      if (!sheet) return terrain !== "unknown";
      // Half a hex at a board's edge may have its terrain from the next board.
      const printed = dress.bare || (depth > 3 && sheet.map.printed?.[name.slice(sheet.prefix.length)]) || "unknown";
      return printed !== "unknown" && printed !== terrain;
    });
    /** @type {(cell: ChartData["cells"][0]) => CounterData | undefined} */
    const tileOf = ([, , , number]) => (dress.bare ? this.counters.get(chart.terrains[number]) : undefined);
    const tiles = unprinted.map((cell) => {
      const pictures = layered(tileOf(cell)?.front ?? [], (picture) => this.#addresses.get(picture), TILE);
      return pictures.length > 0 && s("g", { transform: `translate(${cell[1]} ${cell[2]})` }, pictures);
    });
    const [{ matrix, map }] = this.sheets;
    const turn = dress.bare || map.printed || unprinted.length > chart.cells.length / 5 ? AS_IT_IS : righting(matrix);
    const turned = String(turn) !== String(AS_IT_IS);
    const drawn = turned ? [] : unprinted.filter((cell) => !tileOf(cell));
    const blank = turned && s("path", { class: "unpictured", d: this.#outlines(unprinted) });
    const named = new Set((dress.bare ? chart.cells : drawn).map(([, x, y]) => `${x} ${y}`));
    const ground = chart.ground.filter((it) => (isLabel(it) ? named.has(`${it[1]} ${it[2] - it[7]}`) : drawn.length));
    const veil = s("path", { class: "out-of-play", d: `M-1e5-1e5H1e5V1e5H-1e5zM0 0${chart.rim}` });
    /** @type {ChartData["cells"]} */
    const cells = chart.cells.map(([name, x, y, ...rest]) => [name, ...through(turn, [x, y]), ...rest]);
    const outline = chart.outline.map((corner) => through(turn, corner));
    return {
      chart: { ...chart, cells, outline, ground, rim: this.#outlines(drawn), unnumbered: !dress.bare },
      pictures: [s("g", { transform: `matrix(${turn})` }, this.pictures(), tiles, blank, veil)],
    };
  }
}

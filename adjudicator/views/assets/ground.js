// The terrain and the names of places, on canvases: a big map has too many shapes for a page to lay out quickly.

import { isLabel } from "./draw.js";

/** @import { ChartData, Figure, Label } from "./wire.js" */
/** @import { Area } from "./viewport.js" */
/** @typedef {{ path: Path2D, figure: Figure }} Stroke */
/** @typedef {{ places: number[], strokes: Stroke[] }} Layer Strokes that share their places. */

const REACH = 62; // how far from its place a stamp may extend
const SMALL_MAP = 250; // hexes
const LEAST_LETTERS = 6.5; // pixels; smaller words are left out
const LEAST_NUMBERS = 10; // pixels; the names of hexes never shrink below it, and are left out when they no longer fit
const LEAST_NAMES = 11; // pixels; the names of places never shrink below it, unless they would hide a small map

/** @type {(pen: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, strokes: Stroke[]) => void} */
function trace(pen, strokes) {
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  for (const { path, figure } of strokes) {
    const [, , colour, ink, lineWidth, dash] = figure;
    Object.assign(pen, { fillStyle: colour, strokeStyle: ink, lineWidth });
    pen.setLineDash(dash ?? []);
    if (colour) pen.fill(path);
    if (ink) pen.stroke(path);
  }
}

/** A cleared canvas that shows an area, and the pixels to a unit there. @param {HTMLCanvasElement} canvas @param {Area} area */
function framed(canvas, { x, y, width, height, scale }) {
  const zoom = scale * Math.min(devicePixelRatio, 2);
  Object.assign(canvas, { width: Math.round(width * zoom), height: Math.round(height * zoom) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(zoom, 0, 0, zoom, (width / 2 - x) * zoom, (height / 2 - y) * zoom);
  return { pen, zoom };
}

/** @type {(area: Area, x: number, y: number, reach: number) => boolean} */
const within = (area, x, y, reach) =>
  Math.abs(x - area.x) < area.width / 2 + reach && Math.abs(y - area.y) < area.height / 2 + reach;

export class Ground {
  /** @type {Layer[]} */
  #layers = [];
  /** @type {Label[]} */
  #names = [];
  #numbers;
  #raised; // a pointed hex has room for its name above a piece
  #rim;
  /** By zoom, the latest last. @type {Map<number, Map<Layer, ImageBitmap>>} */
  #sprites = new Map();
  #scrap = new OffscreenCanvas(1, 1);

  /** @param {ChartData} chart */
  constructor(chart) {
    this.#rim = new Path2D(`M0 0${chart.rim}`);
    for (const shape of chart.ground) {
      if (isLabel(shape)) {
        this.#names.push(shape);
        continue;
      }
      const [stamp, places] = shape;
      if (String(this.#layers.at(-1)?.places) !== String(places) || !this.#layers.length) {
        this.#layers.push({ places, strokes: [] });
      }
      this.#layers.at(-1)?.strokes.push({ path: new Path2D(`M0 0${stamp}`), figure: shape });
    }
    this.#numbers = chart.unnumbered ? [] : chart.cells;
    this.#raised = chart.cells.length <= SMALL_MAP && chart.outline.some(([x]) => x === 0);
  }

  /** What lies flat turns with the map; trees, houses and words stay upright. @param {HTMLCanvasElement} canvas @param {Area} area @param {boolean} turned */
  draw(canvas, area, turned) {
    const { pen, zoom } = framed(canvas, area);
    const way = turned ? -1 : 1;
    const upright = pen.getTransform();
    const flat = upright.scale(way, way);
    const sprites = this.#spritesAt(zoom);
    const half = Math.ceil(REACH * zoom);
    for (const layer of this.#layers) {
      if (!layer.places.length) {
        pen.setTransform(flat);
        trace(pen, layer.strokes);
        continue;
      }
      pen.resetTransform();
      for (let i = 0; i < layer.places.length; i += 2) {
        const [x, y] = [way * layer.places[i], way * layer.places[i + 1]];
        if (!within(area, x, y, REACH)) continue;
        const sprite = sprites.get(layer) ?? this.#sprite(layer.strokes, zoom, half);
        sprites.set(layer, sprite);
        pen.drawImage(sprite, Math.round(upright.e + x * zoom - half), Math.round(upright.f + y * zoom - half));
      }
    }
    pen.setTransform(flat);
    this.#trim(pen, { ...area, x: way * area.x, y: way * area.y });
    pen.setTransform(upright);
    if (!this.#raised) this.#number(pen, area, way);
  }

  /** Rub out what lies beyond the rim, and edge it. To clip each stamp would take twice as long.
   * @param {CanvasRenderingContext2D} pen @param {Area} area */
  #trim(pen, { x, y, width, height }) {
    const beyond = new Path2D(this.#rim);
    beyond.rect(x - width, y - height, 2 * width, 2 * height);
    Object.assign(pen, { globalCompositeOperation: "destination-out", fillStyle: "#000" });
    pen.fill(beyond, "evenodd");
    Object.assign(pen, { globalCompositeOperation: "destination-over", strokeStyle: "#1a140c", lineWidth: 7 });
    pen.setLineDash([]);
    pen.stroke(this.#rim);
    pen.globalCompositeOperation = "source-over";
  }

  /** The names go on a canvas above the pieces. @param {HTMLCanvasElement} canvas @param {Area} area @param {boolean} turned */
  name(canvas, area, turned) {
    const [{ pen }, way, small] = [framed(canvas, area), turned ? -1 : 1, this.#numbers.length <= SMALL_MAP];
    if (this.#raised) this.#number(pen, area, way, "#fffbe980");
    Ground.#write(pen, this.#names, area, way, small ? LEAST_LETTERS + 1.5 : LEAST_NAMES);
  }

  /** Each hex's name.
   * @param {CanvasRenderingContext2D} pen @param {Area} area @param {number} way @param {string} [halo] */
  #number(pen, area, way, halo) {
    const size = Math.max(11, LEAST_NUMBERS / area.scale);
    if (size > (halo ? 24 : 20.5)) return;
    const font = `${size}px Helvetica, Arial, sans-serif`;
    const fillStyle = halo ? "#2b2816e6" : "#2b281699";
    Object.assign(pen, {
      font,
      fillStyle,
      strokeStyle: halo,
      lineWidth: size / 5,
      textAlign: "center",
      lineJoin: "round",
    });
    for (const [name, across, down] of this.#numbers) {
      const [text, x, y] = [name.toUpperCase(), way * across, way * down - 41 + 0.72 * size];
      if (!within(area, x, y, REACH)) continue;
      if (halo) pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }

  /** Those of two zooms are kept, since a player goes to and fro between the whole map and a part. @param {number} zoom */
  #spritesAt(zoom) {
    const sprites = this.#sprites.get(zoom) ?? new Map();
    const others = [...this.#sprites].filter(([other]) => other !== zoom);
    this.#sprites = new Map([...others.slice(-1), [zoom, sprites]]);
    return sprites;
  }

  /** @param {Stroke[]} strokes @param {number} zoom @param {number} half its width */
  #sprite(strokes, zoom, half) {
    if (this.#scrap.width !== 2 * half) Object.assign(this.#scrap, { width: 2 * half, height: 2 * half });
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#scrap.getContext("2d"));
    pen.setTransform(zoom, 0, 0, zoom, half, half);
    trace(pen, strokes);
    return this.#scrap.transferToImageBitmap();
  }

  /** @param {CanvasRenderingContext2D} pen @param {Label[]} labels @param {Area} area @param {number} way @param {number} least */
  static #write(pen, labels, area, way, least) {
    Object.assign(pen, { textAlign: "center", lineJoin: "round" });
    let font = "";
    /** Names drawn larger than life, which must not run into one another. @type {number[][]} */
    const enlarged = [];
    for (const [text, across, down, given, ink, bold, halo, drop] of labels) {
      const size = bold ? Math.max(given, least / area.scale) : given;
      const [x, y] = [way * across, way * (down - drop) + drop + (size - given) / 2];
      if (size * area.scale < LEAST_LETTERS || !within(area, x, y, 200)) continue;
      if (size > given) {
        const half = 0.31 * size * text.length;
        if (enlarged.some(([a, b, other]) => Math.abs(x - a) < half + other && Math.abs(y - b) < size)) continue;
        enlarged.push([x, y, half]);
      }
      const wanted = bold
        ? `bold ${size}px Georgia, "Times New Roman", serif`
        : `${size}px Helvetica, Arial, sans-serif`;
      if (wanted !== font) pen.font = font = wanted;
      Object.assign(pen, { fillStyle: ink, strokeStyle: halo, lineWidth: size / 4 });
      if (halo) pen.strokeText(text, x, y + 0.35 * size);
      pen.fillText(text, x, y + 0.35 * size);
    }
  }
}

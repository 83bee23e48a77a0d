// A window on a large picture, which can be moved and zoomed. It knows nothing of what the picture is.

import { h } from "./draw.js";

/** @import { Point } from "./wire.js" */
/** @typedef {Point & { scale: number }} View The point at the window's middle, and the pixels to a unit. */
/** @typedef {View & { width: number, height: number }} Area */
/** @typedef {{ clientX: number, clientY: number }} Pointer */

// The picture is drawn beyond each edge by a part of the window, so that a small change of size or a drag need not repaint.
const SPARE = { still: 0.04, dragged: 0.15 };
const MARGIN = 58; // round the outermost points
const LEGIBLE = 0.6; // the least scale at which a counter can be read
const CLOSEST = 3;
const TOOLS = 42; // pixels

/**
 * The box round some points, and the scale at which it fits a window with a margin round it.
 * @param {Iterable<Point>} points
 * @param {number} margin
 * @param {{ width: number, height: number }} size
 * @returns {Area}
 */
export function bounds(points, margin, size) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const [width, height] = [right - left, bottom - top];
  const scale = Math.min(size.width / (width + 2 * margin), size.height / (height + 2 * margin));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width, height, scale };
}

export class Viewport {
  /** @type {View} */
  view = { x: 0, y: 0, scale: 1 };
  size = { width: 0, height: 0 };
  /** The points that the picture must hold. @type {Point[]} */
  extent = [];
  /** Whether the reader has chosen a view. */
  steered = false;
  /** Paint this part of the picture. SVG panes are moved to it already. @type {(area: Area) => void} */
  onpaint = () => {};
  onmove = () => {};
  #panes;
  #sheet;
  #painted = { ...this.view, width: 0, height: 0 }; // the size is in pixels
  #resting = 0;
  /** What the first view is of, until the view is changed. @type {Point[] | null} */
  #opening = [];

  /** @param {Element[]} panes SVG pictures and canvases, from the bottom up. */
  constructor(panes) {
    this.#panes = panes;
    this.#sheet = h("div", { class: "sheet" }, ...panes.map((pane) => h("div", {}, pane)));
    this.window = h("div", { class: "window" }, this.#sheet);
    new ResizeObserver(() => this.#resized()).observe(this.window);
  }

  #resized() {
    const { clientWidth: width, clientHeight: height } = this.window;
    if (!width || !height || (width === this.size.width && height === this.size.height)) return;
    this.size = { width, height };
    if (this.#opening) this.open(this.#opening);
    else if (!this.#slide()) this.show(this.view);
  }

  #whole() {
    return bounds(this.extent, MARGIN, this.size);
  }

  /** The nearest view that wastes no more of the window than `spare` pixels beyond each edge. @param {View} view */
  #within({ x, y, scale }, spare = 0) {
    const whole = this.#whole();
    /** @type {(at: number, middle: number, span: number, window: number) => number} */
    const kept = (at, middle, span, window) => {
      const slack = Math.max(0, span / 2 + MARGIN + (spare - window / 2) / scale);
      return Math.max(middle - slack, Math.min(middle + slack, at));
    };
    return {
      x: kept(x, whole.x, whole.width, this.size.width),
      y: kept(y, whole.y, whole.height, this.size.height),
      scale,
    };
  }

  /** Show it all, and leave a strip for the buttons along whichever edge costs less. */
  fit() {
    const { width, height } = this.size;
    const below = bounds(this.extent, MARGIN, { width, height: height - TOOLS });
    const beside = bounds(this.extent, MARGIN, { width: width - TOOLS, height });
    const top = below.scale > beside.scale;
    const scale = Math.min(Math.max(below.scale, beside.scale), 1.5);
    const shift = TOOLS / 2 / scale;
    this.#opening = [];
    this.window.dataset.spare = top ? "top" : "right";
    this.show({ x: below.x + (top ? 0 : shift), y: below.y - (top ? shift : 0), scale });
  }

  /** The first view: all of a small picture, and else the part round these points. @param {Point[]} points */
  open(points) {
    this.#opening = points;
    if (!this.size.width) return this.#resized();
    const whole = this.#whole();
    if (!points.length || whole.width < 1600 || whole.scale >= LEGIBLE) return this.fit();
    const part = bounds(points, 160, this.size);
    this.show(this.#within({ ...part, scale: Math.min(part.scale, 0.9) }));
  }

  /** @param {Point} point */
  sees(point) {
    const { x, y, scale } = this.view;
    const across = (Math.abs(point.x - x) + 40) * scale < this.size.width / 2;
    return across && (Math.abs(point.y - y) + 40) * scale < this.size.height / 2;
  }

  /** Bring points into view, if any is out of it. With `close`, zoom in until counters can be read. @param {Point[]} points */
  reveal(points, close = false) {
    if (!this.size.width) this.#resized();
    if (!points.length || !this.size.width) return;
    const far = close && this.view.scale < LEGIBLE;
    if (!far && points.every((point) => this.sees(point))) return;
    const part = bounds(points, 90, this.size);
    this.#opening = null;
    this.show(
      this.#within({
        ...part,
        scale: Math.min(part.scale, far ? (this.size.width < 500 ? 0.6 : 0.8) : this.view.scale),
      }),
    );
  }

  /** @param {number} factor @param {Pointer} [about] */
  zoom(factor, about) {
    const least = Math.min(LEGIBLE, this.#whole().scale * 0.9);
    const scale = Math.max(least, Math.min(CLOSEST, this.view.scale * factor));
    const fixed = about ? this.toMap(about) : this.view;
    const part = this.view.scale / scale;
    this.#glide({ x: fixed.x + (this.view.x - fixed.x) * part, y: fixed.y + (this.view.y - fixed.y) * part, scale });
  }

  /** Drag the picture by some pixels. @param {number} across @param {number} down */
  pan(across, down) {
    const { x, y, scale } = this.view;
    this.#glide({ x: x - across / scale, y: y - down / scale, scale });
  }

  /** During a gesture what is already painted is moved whole, and it is painted afresh when the hand rests. @param {View} wanted */
  #glide(wanted) {
    const view = (this.view = this.#within(wanted, Math.min(this.size.width, this.size.height) / 2));
    this.#opening = null;
    this.steered = true;
    clearTimeout(this.#resting);
    if (this.#slide()) this.#resting = setTimeout(() => this.show(view, SPARE.dragged), 140);
    else this.show(view, SPARE.dragged);
  }

  /** Move what is painted to where the view has it. It fails if that would be further than its spare edge. */
  #slide() {
    const { x, y, scale, width, height } = this.#painted;
    const { view, size } = this;
    const [dx, dy] = [(x - view.x) * view.scale, (y - view.y) * view.scale];
    const [across, down] = [(width - size.width) / 2, (height - size.height) / 2];
    if (Math.abs(dx) > across || Math.abs(dy) > down) return false;
    // In pixels: with sizes in percent, a change anywhere on the page lays the whole picture out again.
    Object.assign(this.#sheet.style, {
      left: `${-across}px`,
      top: `${-down}px`,
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${dx}px, ${dy}px) scale(${view.scale / scale})`,
    });
    this.onmove();
    return true;
  }

  /** @param {View} view */
  show({ x, y, scale }, spare = SPARE.still) {
    clearTimeout(this.#resting);
    this.view = { x, y, scale };
    if (!this.size.width) return;
    const [across, down] = [this.size.width, this.size.height].map((side) => side + 2 * Math.round(side * spare));
    this.#painted = { x, y, scale, width: across, height: down };
    const [width, height] = [across / scale, down / scale];
    const box = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
    for (const pane of this.#panes) if (pane instanceof SVGElement) pane.setAttribute("viewBox", box);
    this.onpaint({ x, y, width, height, scale });
    this.#slide();
  }

  /** Follow a picture that has been given a half turn about the origin. */
  turn() {
    this.#opening &&= this.#opening.map(({ x, y }) => ({ x: -x, y: -y }));
    this.show({ ...this.view, x: -this.view.x, y: -this.view.y });
  }

  /** @param {Pointer} pointer @returns {Point} */
  toMap({ clientX, clientY }) {
    const box = this.window.getBoundingClientRect();
    const { x, y, scale } = this.view;
    return { x: x + (clientX - box.left - box.width / 2) / scale, y: y + (clientY - box.top - box.height / 2) / scale };
  }

  /** In pixels from the window's top left corner. @param {Point} point @returns {Point} */
  toWindow(point) {
    const { x, y, scale } = this.view;
    return { x: (point.x - x) * scale + this.size.width / 2, y: (point.y - y) * scale + this.size.height / 2 };
  }
}

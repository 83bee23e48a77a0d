// Drawing a module's counters and cards: from their pictures, or plain where those are not to hand.

import { h } from "../draw.js";

/** @import { Lettering, Look, ModuleData, Showing } from "./payloads.js" */
/** @import { Pictures } from "./pictures.js" */

/** @type {Record<string, string>} how far a label is pulled back from its anchor */
const PULL = { l: "0", t: "0", c: "-50%", r: "-100%", b: "-100%" };

/** @param {Look} look @returns {[number, number]} */
export const sizeOf = (look) => [look.width ?? 50, look.height ?? 50];

/** @param {string | undefined} colour as "red,green,blue" */
export const cssColour = (colour) => (/^[0-9,]+$/.test(colour ?? "") ? `rgb(${colour})` : "");

export class Counters {
  /** @param {ModuleData} module @param {Pictures} pictures */
  constructor(module, pictures) {
    this.module = module;
    this.pictures = pictures;
    for (const look of module.looks)
      look.layers = look.layers?.map((it) => (typeof it === "number" ? module.layers[it] : it));
  }

  /** @param {Showing} showing */
  look(showing) {
    return this.module.looks[showing.look];
  }

  /** What has been changed on it, in words: "Reduced", "Dug in". @param {Showing} showing */
  states(showing) {
    const layers = this.look(showing).layers ?? [];
    const levels = layers.map(({ name, names = [], pictures }, index) => {
      const level = showing.levels?.[index] ?? 0;
      return level > 0 && pictures[level] && (names[level] === "on" ? name : names[level]);
    });
    return /** @type {string[]} */ (levels.filter(Boolean));
  }

  /** A counter at its own size, with its middle on the element's corner. @param {Showing} showing @param {string} [name] */
  draw(showing, name) {
    const look = this.look(showing);
    const [width, height] = sizeOf(look);
    const face = h("span", { class: "counter-face" });
    Object.assign(face.style, { width: `${width}px`, height: `${height}px`, rotate: `${showing.facing ?? 0}deg` });
    const layers = showing.hidden ? [{ pictures: [look.back ?? ""] }] : (look.layers ?? []);
    const wanted = layers.map((layer, index) => ({ ...layer, picture: layer.pictures[showing.levels?.[index] ?? 0] }));
    const held = wanted.filter((it) => this.pictures.has(it.picture));
    const plain = () => face.querySelector(".plain-counter") ?? face.prepend(this.#plain(showing, name));
    const images = this.pictures.images(
      held.map((it) => it.picture),
      face,
      plain,
    );
    images.forEach((image, index) => {
      const { x = 0, y = 0, percent = 100 } = held[index];
      image.style.transform = `translate(calc(${x}px - 50%), calc(${y}px - 50%)) scale(${percent / 100})`;
    });
    face.append(...images);
    const lacks = wanted.some((it) => it.picture && !this.pictures.has(it.picture));
    // A part of the map that shows nothing for now, such as a space's control marker, is meant to be unseen.
    const blank = !look.fixed && !wanted.some((it) => it.picture) && !showing.labels?.some(Boolean);
    if (name !== undefined && (lacks || blank)) plain();
    if (!showing.hidden) face.append(...(look.lettering ?? []).map((it, index) => label(it, showing.labels?.[index])));
    const markers = showing.markers?.length && h("span", { class: "counter-marks" }, showing.markers.join(", "));
    if (markers) markers.style.top = `${height / 2}px`;
    return h("span", { class: "counter" }, face, markers || null);
  }

  /** A counter that is shrunk or grown to fit a box. @param {Showing} showing @param {string} name @param {number} most */
  thumbnail(showing, name, most) {
    const [width, height] = sizeOf(this.look(showing));
    const scale = Math.min(most / width, most / height, 1.25);
    const counter = this.draw({ ...showing, markers: [] }, name);
    counter.style.scale = String(scale);
    const box = h("span", { class: "counter-box", "aria-hidden": "true" }, counter);
    Object.assign(box.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    return box;
  }

  /** A card's face, or with no name the back of its deck, as wide as what holds it. @param {string | null} name @param {string} [deck] */
  card(name, deck) {
    const found = this.module.cards.find((it) => (name === null ? it[0] === deck : it[1] === name));
    const look = found && this.module.looks[found[2]];
    const shown = (look?.layers ?? [])
      .map((layer, index) => layer.pictures[look?.levels?.[index] ?? 0])
      .filter(Boolean);
    const names = name === null ? [look?.back ?? ""] : shown;
    if (!look || !names.length || !names.every((it) => this.pictures.has(it))) return null;
    const card = h("span", { class: "card-picture" });
    card.style.aspectRatio = sizeOf(look).join(" / ");
    card.append(...this.pictures.images(names, card, () => card.remove()));
    return card;
  }

  /** @param {Showing} showing @param {string} [name] */
  #plain(showing, name = "") {
    const look = this.look(showing);
    const side = this.module.seats.indexOf(look.side ?? "");
    const words = showing.hidden ? [] : [name.replace(/ \((new )?\d+\)$/, ""), ...this.states(showing)];
    const plain = h(
      "span",
      { class: "plain-counter", "data-side": side < 0 ? null : side },
      words.map((it, index) => h(index ? "i" : "b", {}, it)),
    );
    const longest = Math.max(4, ...words.flatMap((it) => it.split(" ")).map((it) => it.length));
    const [width, height] = sizeOf(look);
    plain.style.fontSize = `${Math.min((1.6 * width) / longest, Math.sqrt((width * height) / (words.join().length + 4)))}px`;
    return plain;
  }
}

/** @param {Lettering} lettering @param {string | undefined} text */
function label({ x = 0, y = 0, anchor = "cb", size = 10, ink, paper, bold, turn = 0 }, text) {
  const node = h("span", { class: "counter-label", hidden: !text }, text);
  Object.assign(node.style, { fontSize: `${size}px`, color: cssColour(ink), background: cssColour(paper) });
  node.style.fontWeight = bold ? "bold" : "";
  node.style.transform = `rotate(${turn}deg) translate(${x}px, ${y}px) translate(${PULL[anchor[0]]}, ${PULL[anchor[1]]})`;
  return node;
}

// The pictures of a player's own copy of a module. They are read here, in the browser, and go nowhere else.

import { Archive } from "./archive.js";
import { Library, selfContained } from "./drawings.js";

const MOST_PIXELS = 400_000_000;
const AT_A_TIME = 16;

/** @param {string} name */
const isDrawing = (name) => name.toLowerCase().endsWith(".svg");

/** @param {BufferSource} bytes */
const textOf = (bytes) => new TextDecoder().decode(bytes);

/** @param {BlobPart} blob @param {string} type @returns {Promise<string>} */
function dataAddress(blob, type) {
  const reader = new FileReader();
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsDataURL(new Blob([blob], { type }));
  });
}

/** @template T @param {Map<string, T>} cache @param {string} key @param {() => T} make @returns {T} */
function remembered(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make());
  return /** @type {T} */ (cache.get(key));
}

export class Pictures {
  /** @type {Map<string, Promise<string | null>>} */
  #addresses = new Map();
  /** @type {Map<string, Promise<Library | null>>} */
  #libraries = new Map();
  /** @type {WeakMap<Element, () => Promise<unknown>>} */
  #waiting = new WeakMap();
  #watcher = new IntersectionObserver(async (seen) => {
    /** @param {IntersectionObserverEntry} it */
    const shows = ({ target, intersectionRect: box }) => (target.closest(".covered") ? 0 : box.width * box.height);
    const inSight = seen.filter((it) => it.isIntersecting).sort((a, b) => shows(b) - shows(a));
    for (const { target } of inSight) this.#watcher.unobserve(target);
    // The map comes first, and then the tops of stacks. They go a few at a time, as each holds the page up.
    for (let some = 1; inSight.length; some = AT_A_TIME)
      await Promise.all(inSight.splice(0, some).map(({ target }) => this.#waiting.get(target)?.()));
  });

  /** With no archives there are no pictures, and everything is drawn plain. @param {Archive[]} [archives] */
  constructor(archives = []) {
    this.archives = archives;
  }

  /** From a module and its extensions. Null if one of the files is neither. @param {Blob[]} files */
  static async of(files) {
    const archives = await Promise.all(files.map(Archive.open));
    const sound = archives.flatMap((it) =>
      it?.entries.has("buildFile") || it?.entries.has("buildFile.xml") ? it : [],
    );
    return sound.length === files.length ? new Pictures(sound) : null;
  }

  /** @param {string | undefined} name */
  has(name) {
    return Boolean(name && this.archives.some((it) => it.entries.has(`images/${name}`)));
  }

  /**
   * An element for a picture, which is read only once `holder` comes into sight. It has a class while it is loading.
   * @param {string[]} names @param {Element} holder @param {() => void} onfault
   */
  images(names, holder, onfault) {
    const images = names.map(() => Object.assign(new Image(), { alt: "", draggable: false, className: "loading" }));
    const load = () => Promise.all(images.map((image, index) => this.#load(image, names[index], onfault)));
    if (names.every((name) => this.#addresses.has(name))) load();
    else {
      this.#waiting.set(holder, load);
      this.#watcher.observe(holder);
    }
    return images;
  }

  /** @param {HTMLImageElement} image @param {string} name @param {() => void} onfault */
  async #load(image, name, onfault) {
    const address = await this.address(name);
    const loaded = await new Promise((done) => {
      if (address) Object.assign(image, { onload: () => done(true), onerror: () => done(false), src: address });
      else done(false);
    });
    // A browser knows a picture's size before it unpacks it, which it does only to show it.
    if (loaded && image.naturalWidth * image.naturalHeight <= MOST_PIXELS) return image.classList.remove("loading");
    image.remove();
    onfault();
  }

  /** Null if it is missing. @param {string} name */
  address(name) {
    return remembered(this.#addresses, name, () => this.#address(name));
  }

  /** As an address that needs no module. @param {string} name */
  data(name) {
    return isDrawing(name) ? this.address(name) : this.#embedded(name);
  }

  /** A drawing gets a data address, so that it has no share in this page even if it is opened by itself. @param {string} name */
  async #address(name) {
    const file = await this.#read(name);
    if (!file || !isDrawing(name)) return file && URL.createObjectURL(new Blob([file], { type: "image/png" }));
    const text = await selfContained(
      textOf(file),
      (other) => remembered(this.#libraries, other, () => this.#library(other)),
      (other) => this.#embedded(other),
    );
    return `data:image/svg+xml,${encodeURIComponent(text.replace(/^<\?xml[^<>]*>/, ""))}`;
  }

  /** @param {string} name */
  async #library(name) {
    const file = await this.#read(name);
    return file && new Library(textOf(file));
  }

  /** A browser tells PNG, JPEG and GIF apart by itself. @param {string} name */
  async #embedded(name) {
    const file = await this.#read(name);
    return file && dataAddress(file, isDrawing(name) ? "image/svg+xml" : "image/png");
  }

  /** @param {string} name */
  #read(name) {
    const path = `images/${name.replace(/^\.\//, "")}`;
    return this.archives.find((it) => it.entries.has(path))?.read(path) ?? null;
  }
}

// How one game is dressed in this home: asking for it, changing it, and reading its pictures.

import { Outfit } from "../../../views/assets/dress/outfit.js";
import { encoded } from "../controls.js";
import { addCopies, isModule, picturesOf } from "../module/copies.js";
import { call, file, pathOf } from "../program.js";

/** @import { Dress, Source } from "../../../views/assets/dress/payloads.js" */
/** @import { ChartData } from "../../../views/assets/wire.js" */

/** The addresses of the player's scans and boards, by hash. @type {Map<string, Promise<string>>} */
const scans = new Map();

/** A module, or a VASL board, which is named like bd04. @param {File} chosen */
export const isArtwork = (chosen) => isModule(chosen) || /^bd\w+(\.zip)?$/.test(chosen.name);

/** @param {File} chosen */
export const isPicture = (chosen) => isArtwork(chosen) || chosen.type.startsWith("image/");

export class Wardrobe {
  /** @type {(dress: Dress) => unknown} */
  onchange = () => null;

  /** @param {Dress} dress @param {Record<string, string>} about the game or the pack, as a query names it */
  constructor(dress, about) {
    this.dress = dress;
    this.about = about;
    this.path = pathOf(dress.ruleset, "dress");
  }

  /** @param {string} ruleset @param {Record<string, string>} about */
  static async open(ruleset, about = {}) {
    return new Wardrobe(await call(pathOf(ruleset, "dress"), undefined, about), about);
  }

  /** @param {"module" | "pictures" | "maps" | "choices"} route @param {object} body @param {Record<string, string>} [query] */
  async change(route, body, query) {
    /** @type {Dress & {added?: string}} */
    const dress = await call(`${this.path}/${route}`, body, { ...this.about, ...query });
    this.dress = dress;
    await this.onchange(dress);
    return dress;
  }

  /** A module, a scan or a VASL board. Gives the map, if it is one that has still to be lined up. @param {File} chosen */
  async add(chosen) {
    if (isModule(chosen))
      return void (await this.change("module", { sha256: (await addCopies([chosen])).added[0].sha256 }));
    const { maps, added } = await this.change("pictures", chosen, { name: chosen.name });
    return maps.find(({ picture, hexes }) => picture === added && !Object.keys(hexes).length);
  }

  #module() {
    return picturesOf(this.dress.module?.sha256 ?? "");
  }

  /** @type {Source} */
  source = async (picture, own) => {
    if (!own) return (await this.#module()).address(picture);
    const address = scans.get(picture) ?? file(`${this.path}/pictures/${picture}`).then(URL.createObjectURL);
    scans.set(picture, address);
    return address.catch(() => (scans.delete(picture), null));
  };

  /** @param {ChartData} chart @param {Partial<Dress>} [instead] */
  outfit(chart, instead) {
    return Outfit.load({ ...this.dress, ...instead }, chart, this.source);
  }

  /** The pictures that are in use, as one file for views/assets/dress/lending.js. */
  async lendable() {
    const every = (await Wardrobe.open(this.dress.ruleset)).dress;
    const wanted = [...every.wanted, ...this.dress.wanted].filter(({ counter }) => counter !== null);
    const counters = wanted.map(({ counter }) => every.counters[counter ?? 0]);
    const maps = every.maps.filter(({ hexes }) => Object.keys(hexes).length);
    const module = await this.#module();
    /** @type {Record<string, string | null>} */
    const pictures = {};
    for (const { front, back } of counters)
      for (const [picture] of [...front, ...back]) pictures[picture] ??= await module.data(picture);
    for (const { picture, own } of maps) {
      const scan = own && (await file(`${this.path}/pictures/${picture}`));
      pictures[picture] = scan ? `data:${scan.type};base64,${(await encoded(scan)).data}` : await module.data(picture);
    }
    const dress = { ...every, maps, counters, wanted: wanted.map(({ name }, counter) => ({ name, counter })) };
    return new File([JSON.stringify({ dress, pictures })], `my-${every.ruleset}.pictures`);
  }
}

// libsodium's C functions, called by name. Bytes are copied into its memory, and wiped afterwards.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export class Sodium {
  /** @param {any} library the npm package libsodium-sumo, once it has started */
  constructor(library) {
    this.library = library;
    if (library._sodium_init() < 0) throw new Error("libsodium did not start");
  }

  /**
   * @param {string} name @param {number[]} sizes of the first arguments, which it writes to
   * @param {(Bytes | number)[]} values the other arguments
   * @returns {[number | undefined, Bytes]} what it returned, and what it wrote
   */
  run(name, sizes, values) {
    const { library } = this;
    const written = sizes.reduce((sum, size) => sum + size, 0);
    let whole = written;
    for (const value of values) whole += typeof value === "number" ? 0 : value.length;
    const start = library._malloc(whole + 1);
    if (!start) throw new RangeError("The browser has no memory left");
    let end = start;
    const place = (/** @type {number} */ size) => (end += size) - size;
    const given = sizes.map(place);
    for (const value of values) {
      if (typeof value !== "number") library.HEAPU8.set(value, end);
      given.push(typeof value === "number" ? value : place(value.length));
    }
    try {
      return [library[`_${name}`](...given), library.HEAPU8.slice(start, start + written)];
    } finally {
      library.HEAPU8.fill(0, start, end);
      library._free(start);
    }
  }

  /** What it wrote, unless it refused. @param {string} name @param {number[]} sizes @param {(Bytes | number)[]} values */
  #made(name, sizes, values) {
    const [status, bytes] = this.run(name, sizes, values);
    return status ? undefined : bytes;
  }

  /** Argon2id with three passes over 64 MiB, as for a backup. @param {string} passphrase @param {Bytes} salt */
  keyFrom(passphrase, salt) {
    const typed = new TextEncoder().encode(passphrase.normalize("NFKC"));
    const key = this.#made("crypto_pwhash", [32], [32, 0, typed, typed.length, 0, salt, 3, 0, 64 << 20, 2]);
    if (!key) throw new RangeError("The browser has no memory left");
    return key;
  }

  /** @param {Bytes} plain @param {Bytes} nonce @param {Bytes} key */
  seal(plain, nonce, key) {
    return this.run("crypto_secretbox_easy", [plain.length + 16], [plain, plain.length, 0, nonce, key])[1];
  }

  /** Undefined unless it was sealed with both. @param {Bytes} box @param {Bytes} nonce @param {Bytes} key */
  open(box, nonce, key) {
    if (box.length < 16 || nonce.length !== 24) return undefined;
    return this.#made("crypto_secretbox_open_easy", [box.length - 16], [box, box.length, 0, nonce, key]);
  }
}

// The home at rest. Any page that is opened from disk may read or replace what the browser stores, so all is sealed.
//
// Each file is a record, sealed under a random nonce which is also its id. The head lists them by path, and is sealed
// too. So a record cannot be read, changed, swapped or dropped unnoticed. Only the whole can be put back as it once was.
//
// The folder that Python sees is a copy. It becomes the truth in one transaction, which fails if the head has moved,
// and nothing leaves the worker until then.

import { Trouble } from "./line.js";

/** @typedef {import("./sodium.js").Bytes} Bytes */
/** @typedef {import("./folder.js").Listing} Listing */
/** @typedef {{layout: number, salt: string, id: string, box: Bytes}} Head */

const LAYOUT = 1;
// A record can hold whatever an opponent has attached, so only a head's id begins with this, and none is taken for one.
const OF_A_HEAD = "00".repeat(8);
const BULKY = "/modules/"; // kept as Blobs, which stay on disk until they are read

/** @param {number} size */
const random = (size) => crypto.getRandomValues(new Uint8Array(size));

export class Vault {
  /** @type {{passphrase: string, salt: string, key: Bytes} | undefined} Undefined while it is locked, or new. */
  #secret;
  /** What was last read or written. `count` grows by one with each write. */
  #held = { id: "", count: 0, files: /** @type {Listing} */ ({}) };
  /** @type {Map<string, Bytes | Blob>} */
  #records = new Map();
  /** @type {string | undefined} The id of the head that is stored. */
  #stored;
  /** Whether the store lacks what is held here. */
  #lost = false;

  /**
   * @param {import("./sodium.js").Sodium} sodium @param {import("./folder.js").Folder} folder
   * @param {import("./line.js").Ask} page @param {() => void} replaced called when the folder has been replaced
   */
  constructor(sodium, folder, page, replaced) {
    this.sodium = sodium;
    this.folder = folder;
    this.page = page;
    this.replaced = replaced;
  }

  /** @param {string} passphrase */
  async unlock(passphrase) {
    const head = await this.#head();
    if (!head) throw new Trouble("Nothing is stored in this browser any more. Reload the page.");
    const secret = this.#secretOf(passphrase, head.salt);
    if (!this.#open(head, secret.key)) {
      throw new Trouble("That is not the passphrase. Check for capital letters, and try again.");
    }
    this.#secret = secret;
    await this.refresh();
    await this.page("opened", passphrase);
  }

  /**
   * Take in what other tabs have stored. If the store has been emptied or has gone backwards, what is held here stays,
   * and will be written back. Returns whether that has happened.
   */
  async refresh() {
    if (!this.#secret) return false;
    const head = await this.#head();
    this.#stored = head?.id;
    this.#lost = false;
    if (head?.id === this.#held.id) return false;
    if (head && head.salt !== this.#secret.salt) {
      throw new Trouble("Another tab has made a new player in this browser. Reload this page.");
    }
    const plain = head && this.#open(head, this.#secret.key);
    const found = plain && JSON.parse(new TextDecoder().decode(plain));
    if (!head || !found || found.count <= this.#held.count) {
      this.#lost = true;
      // A Blob lives in the store that has gone. A module can be added again.
      const kept = Object.entries(this.#held.files).filter(([path]) => !path.startsWith(BULKY));
      this.#held.files = Object.fromEntries(kept);
    } else {
      const lacking = idsOf(found.files).filter((id) => !this.#records.has(id));
      for (const [id, record] of await this.page("records", lacking)) this.#records.set(id, record);
      this.#held = { id: head.id, ...found };
    }
    this.revert();
    return this.#lost;
  }

  /** Store the folder for good. If this throws, nothing was stored, and the caller must `revert`. */
  async keep() {
    /** @type {Map<string, [string, Bytes]>} */
    const fresh = new Map();
    const files = this.folder.list((path, bytes, time) => {
      const held = this.#held.files[path];
      if (held?.size === bytes.length && this.#read(held.id)?.every((byte, at) => byte === bytes[at])) return held;
      const id = random(24).toHex();
      fresh.set(id, [path, bytes]);
      return { id, size: bytes.length, time };
    });
    if (!this.#lost && JSON.stringify(files) === JSON.stringify(this.#held.files)) return;
    const secret = this.#secret ?? (await this.#newSecret());
    /** @param {Bytes} plain @param {string} id */
    const seal = (plain, id) => this.sodium.seal(plain, Uint8Array.fromHex(id), secret.key);

    const records = new Map(idsOf(files).map((id) => [id, this.#records.get(id) ?? new Uint8Array()]));
    for (const [id, [path, bytes]] of fresh) {
      records.set(id, path.startsWith(BULKY) ? new Blob([seal(bytes, id)]) : seal(bytes, id));
    }
    const id = OF_A_HEAD + random(16).toHex();
    const count = this.#held.count + 1;
    const box = seal(new TextEncoder().encode(JSON.stringify({ count, files })), id);
    await this.page("commit", {
      follows: this.#stored,
      head: { layout: LAYOUT, salt: secret.salt, id, box },
      afresh: this.#lost,
      put: [...records].filter(([id]) => this.#lost || fresh.has(id)),
      remove: idsOf(this.#held.files).filter((id) => !records.has(id)),
    });
    if (!this.#secret) await this.page("opened", secret.passphrase);
    this.#secret = secret;
    this.#held = { id, count, files };
    this.#records = records;
    this.#stored = id;
    this.#lost = false;
  }

  /** Forget whatever has not been stored. */
  revert() {
    this.folder.become(this.#held.files, (id) => this.#read(id));
    this.replaced();
  }

  /** @param {string} id */
  #read(id) {
    const record = this.#records.get(id);
    if (!record || !this.#secret) return undefined;
    try {
      const box = record instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(record)) : record;
      return this.sodium.open(box, Uint8Array.fromHex(id), this.#secret.key);
    } catch {
      return undefined; // Python is told that the file cannot be read
    }
  }

  /** @param {Head} head @param {Bytes} key */
  #open({ id, box }, key) {
    const isOfAHead = typeof id === "string" && id.startsWith(OF_A_HEAD);
    return isOfAHead ? this.sodium.open(box, Uint8Array.fromHex(id), key) : undefined;
  }

  /** @returns {Promise<Head | undefined>} */
  async #head() {
    const head = await this.page("head");
    if (head && head.layout !== LAYOUT) {
      throw new Trouble("Your games were stored by a newer version of this program. Open that one.");
    }
    return head;
  }

  async #newSecret() {
    if (await this.#head()) throw new Trouble("This browser already has a player. Reload the page, and unlock it.");
    return this.#secretOf(await this.page("newPassphrase"), random(16).toHex());
  }

  /** @param {string} passphrase @param {string} salt */
  #secretOf(passphrase, salt) {
    return { passphrase, salt, key: this.sodium.keyFrom(passphrase, Uint8Array.fromHex(salt.padEnd(32, "0"))) };
  }
}

/** @param {Listing} listing */
const idsOf = (listing) => Object.values(listing).flatMap((stored) => (stored ? [stored.id] : []));

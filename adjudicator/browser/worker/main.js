// The worker: Python, and the vault beneath it. The page sends it one request at a time.

import { Folder } from "./folder.js";
import { Trouble, connect } from "./line.js";
import { startRuntime } from "./runtime.js";
import { Vault } from "./vault.js";

/** @typedef {import("./sodium.js").Bytes} Bytes */
/** @typedef {{method: string, path: string, query: string, kind: string, body: Blob}} Asked */

const HOME = "/home/player";

/** @param {MessagePort} port */
export function start(port) {
  let asked = 0; // requests that have yet to be answered
  const whenIdle = () => setTimeout(async () => asked || (await desk).loadRest(), 100);
  const page = connect(port, {
    answer: async (request) => {
      asked++;
      return (await desk).answer(request).finally(() => --asked || whenIdle());
    },
    unlock: async (passphrase) => (await desk).vault.unlock(passphrase),
  });
  /** @param {string} name */
  const part = async (name) => new Uint8Array(await page("part", name));
  const desk = startRuntime(part).then((runtime) => new Desk(runtime, page));
  desk.then(whenIdle);
}

class Desk {
  /** @type {any} Python's `Program`. */
  #program;
  /** @type {unknown} Why storing failed in the middle of this request, if it did. */
  #failure;
  #hasSigned = false; // in this request

  /** @param {Awaited<ReturnType<typeof startRuntime>>} runtime @param {import("./line.js").Ask} page */
  constructor(runtime, page) {
    const { python, sodium } = runtime;
    this.runtime = runtime;
    this.page = page;
    this.vault = new Vault(sodium, new Folder(python.FS, HOME), page, () => this.#restart());
    /** @type {Record<string, (...values: any[]) => unknown>} What browser/host.py and sodium.py call. */
    const services = {
      sodium: (name, sizes, ...values) => {
        this.#hasSigned ||= name === "crypto_sign_detached";
        const given = values.map((it) => (typeof it === "string" ? Uint8Array.fromHex(it) : it));
        const [status, made] = sodium.run(name, JSON.parse(sizes), given);
        return `${status ?? 0} ${made.toHex()}`;
      },
      paint: (...values) => page("paint", ...values),
      fetch: (...values) => this.#fetch(values),
      cipherKeyFile: (data, passphrase, salt, rounds) => this.#cipherKeyFile(data, passphrase, salt, rounds),
    };
    python.registerJsModule("worker", services);
    this.Program = python.pyimport("adjudicator.browser.starting").program();
    this.#restart();
  }

  #restart() {
    this.#program?.destroy();
    this.#program = this.Program(HOME);
  }

  loadRest() {
    this.#program.load().destroy();
  }

  /** Whatever the request has changed is stored before its answer leaves, or else is undone. @param {Asked} request */
  async answer({ method, path, query, kind, body }) {
    const lost = await this.vault.refresh();
    this.#hasSigned = false;
    try {
      if (lost) {
        this.#program.doubt(); // another tab may have signed since this one last looked
        await this.vault.keep();
        await this.page("recovered");
      }
      const values = [method, path, query, kind, new Uint8Array(await body.arrayBuffer())];
      const { answer } = this.#program;
      const result = "Suspending" in WebAssembly ? await answer.callPromising(...values) : answer(...values);
      const response = result.toJs();
      result.destroy();
      if (this.#failure) throw this.#failure;
      await this.vault.keep().catch((error) => {
        if (method !== "GET" || this.#hasSigned) throw error;
        this.vault.revert(); // only a cache is lost, so a full store can still be read
      });
      return response;
    } catch (error) {
      this.#failure = undefined;
      this.vault.revert();
      throw error;
    }
  }

  /** What goes to a witness may have just been signed, so it is stored first. @param {unknown[]} values */
  async #fetch(values) {
    await this.vault.keep().catch((error) => (this.#failure ??= error));
    if (this.#failure) throw new Trouble("nothing could be stored");
    return this.page("fetch", ...values);
  }

  /** OpenSSH's key and counter come from bcrypt. @param {Bytes} data @param {Bytes} typed @param {Bytes} salt @param {number} rounds */
  async #cipherKeyFile(data, typed, salt, rounds) {
    /** @param {Bytes} out @param {Bytes} bytes @param {number} size */
    const sha512 = (out, bytes, size) =>
      out.set(this.runtime.sodium.run("crypto_hash_sha512", [64], [bytes, size, 0])[1]);
    const bcrypt = (await this.runtime.load("bcrypt")).default(() => ({ lowlevel: { crypto_hash: sha512 } }));
    const secret = new Uint8Array(48);
    bcrypt.pbkdf(typed, typed.length, salt, salt.length, secret, secret.length, rounds);
    return this.page("aesCounter", data, secret.slice(0, 32), secret.slice(32));
  }
}

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { Vault } from "../../adjudicator/browser/worker/vault.js";

// The browsers that run the program have these two, and Node has them only from version 25.
Uint8Array.fromHex ??= (hex) => new Uint8Array(Buffer.from(hex, "hex"));
Uint8Array.prototype.toHex ??= function () {
  return Buffer.from(this).toString("hex");
};

const tag = (plain, nonce, key) => createHash("sha256").update(key).update(nonce).update(plain).digest();

/** As a secretbox does, it opens only what was sealed under the same nonce and key. */
const sodium = {
  keyFrom: (passphrase) => Buffer.from(passphrase),
  seal: (plain, nonce, key) => Buffer.concat([tag(plain, nonce, key), plain]),
  open: (box, nonce, key) =>
    tag(box.subarray(32), nonce, key).equals(box.subarray(0, 32)) ? box.subarray(32) : undefined,
};

/** A tab's vault over a store, and the texts of its files by path. */
function tab(store) {
  const files = new Map();
  const folder = {
    list: (keep) => Object.fromEntries([...files].map(([path, text]) => [path, keep(path, Buffer.from(text), 0)])),
    become(listing, read) {
      files.clear();
      for (const [path, { id }] of Object.entries(listing)) files.set(path, String(read(id)));
    },
  };
  const page = {
    head: () => store.get("head"),
    records: (ids) => ids.map((id) => [id, store.get(id)]),
    commit: ({ head, put }) => [...put, ["head", head]].forEach(([id, it]) => store.set(id, it)),
    newPassphrase: () => "a long passphrase",
    opened() {},
  };
  const ask = async (name, value) => page[name](value);
  return { files, vault: new Vault(sodium, folder, ask, () => {}) };
}

test("a file that an opponent attached cannot be passed off as the list of all the files", async () => {
  const store = new Map();
  const { vault, files } = tab(store);
  files.set("/game.pbem", "a log");
  await vault.keep();
  const before = new Set(store.keys());
  files.set("/attached.txt", JSON.stringify({ count: 1000, files: {} }));
  await vault.keep();
  const later = tab(store);
  await later.vault.unlock("a long passphrase");
  assert.deepEqual(later.files, files);

  const id = [...store.keys()].find((it) => !before.has(it));
  store.set("head", { ...store.get("head"), id, box: store.get(id) });
  await assert.rejects(tab(store).vault.unlock("a long passphrase"));
  assert.equal(await vault.refresh(), true, "the open tab notices");
  assert.equal(files.get("/game.pbem"), "a log");
});

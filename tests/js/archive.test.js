import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";

import { Archive } from "../../adjudicator/views/assets/module/archive.js";

/** A ZIP of one file, named "a", after some padding. @param {Buffer} packed @param {number} method @param {number} size as stated */
function zipOf(packed, method, size, padding = 0) {
  const [head, entry, end] = [31, 47, 22].map((length) => Buffer.alloc(length));
  head.writeUInt16LE(1, 26);
  entry.writeUInt32LE(0x02014b50, 0);
  entry.writeUInt16LE(method, 10);
  entry.writeUInt32LE(packed.length, 20);
  entry.writeUInt32LE(size, 24);
  entry.writeUInt16LE(1, 28);
  entry.writeUInt32LE(padding, 42);
  entry.write("a", 46);
  end.writeUInt32LE(0x06054b50, 0);
  end.writeUInt32LE(entry.length, 12);
  end.writeUInt32LE(padding + head.length + packed.length, 16);
  return new Blob([new Uint8Array(Buffer.concat([Buffer.alloc(padding), head, packed, entry, end]))]);
}

/** @param {Blob} zip */
async function read(zip) {
  const bytes = await (await Archive.open(zip))?.read("a");
  return bytes && Buffer.from(bytes);
}

const FILE = randomBytes(200_000);

test("a file is read whole, stored or deflated, from a small ZIP and from one too large to hold", async () => {
  for (const padding of [0, 33 * 1024 * 1024]) {
    assert.deepEqual(await read(zipOf(FILE, 0, FILE.length, padding)), FILE);
    assert.deepEqual(await read(zipOf(deflateRawSync(FILE), 8, FILE.length, padding)), FILE);
  }
});

test("a file is cut off at the size that the ZIP states, and one that is cut short is missing", async () => {
  const packed = deflateRawSync(FILE);
  assert.deepEqual(await read(zipOf(packed, 8, 10)), FILE.subarray(0, 10));
  assert.equal(await read(zipOf(packed.subarray(0, 1000), 8, FILE.length)), null);
});

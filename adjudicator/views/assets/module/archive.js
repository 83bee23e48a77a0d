// Reading single files out of a ZIP, which is all that a VASSAL module is. Only a small ZIP is held in memory.

const MOST_BYTES = 128 * 1024 * 1024; // of one file, unpacked
const SMALL = 32 * 1024 * 1024; // bytes; each read of a larger one is a call to another process
const PART = 64 * 1024;
const END = 0x06054b50;
const ENTRY = 0x02014b50;
const [STORED, DEFLATED] = [0, 8];

/** @typedef {{method: number, packed: number, size: number, offset: number}} Entry */

/** @typedef {(start: number, length: number) => Promise<DataView<ArrayBuffer>>} Reader */

/** @param {Blob} zip @returns {Promise<Reader>} */
async function readerOf(zip) {
  const whole = zip.size <= SMALL && (await zip.arrayBuffer());
  return async (start, length) =>
    new DataView(whole ? whole.slice(start, start + length) : await zip.slice(start, start + length).arrayBuffer());
}

export class Archive {
  /** @param {Reader} bytesAt @param {Map<string, Entry>} entries */
  constructor(bytesAt, entries) {
    this.bytesAt = bytesAt;
    this.entries = entries;
  }

  /** Null if it is no ZIP. @param {Blob} zip */
  static async open(zip) {
    const bytesAt = await readerOf(zip);
    const tail = await bytesAt(Math.max(0, zip.size - 66000), 66000);
    let end = tail.byteLength - 22;
    while (end >= 0 && tail.getUint32(end, true) !== END) end--;
    if (end < 0) return null;
    const list = await bytesAt(tail.getUint32(end + 16, true), Math.min(tail.getUint32(end + 12, true), MOST_BYTES));
    const [entries, decoder] = [new Map(), new TextDecoder()];
    for (let at = 0; at + 46 <= list.byteLength && list.getUint32(at, true) === ENTRY;) {
      const [name, extra, comment] = [28, 30, 32].map((field) => list.getUint16(at + field, true));
      const [packed, size, offset] = [20, 24, 42].map((field) => list.getUint32(at + field, true));
      const method = list.getUint16(at + 10, true);
      entries.set(decoder.decode(list.buffer.slice(at + 46, at + 46 + name)), { method, packed, size, offset });
      at += 46 + name + extra + comment;
    }
    return new Archive(bytesAt, entries);
  }

  /** Null if it is missing, damaged or too large. @param {string} name @returns {Promise<Uint8Array<ArrayBuffer> | null>} */
  async read(name) {
    const entry = this.entries.get(name);
    if (!entry || Math.max(entry.size, entry.packed) > MOST_BYTES) return null;
    try {
      const head = await this.bytesAt(entry.offset, 30);
      const start = entry.offset + 30 + head.getUint16(26, true) + head.getUint16(28, true);
      const packed = new Uint8Array((await this.bytesAt(start, entry.packed)).buffer);
      if (entry.method === STORED) return packed.subarray(0, entry.size);
      return entry.method === DEFLATED ? await inflated(packed, entry.size) : null;
    } catch {
      return null;
    }
  }
}

/** It stops at the size that the ZIP states, whatever the data would come to. @param {Uint8Array<ArrayBuffer>} packed @param {number} size */
async function inflated(packed, size) {
  // It is fed in parts, since a browser inflates the whole of each before any of it can be read.
  let fed = 0;
  /** @type {UnderlyingDefaultSource<BufferSource>} */
  const source = {
    pull: (to) => (fed < packed.length ? to.enqueue(packed.subarray(fed, (fed += PART))) : to.close()),
  };
  const reader = new ReadableStream(source).pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size;) {
    const { value } = await reader.read();
    if (!value) return null;
    bytes.set(value.subarray(0, size - filled), filled);
    filled += value.length;
  }
  reader.cancel().catch(() => {});
  return bytes;
}

// Starting Python and libsodium from the parts that the page carries. packaging/web/inside.py makes them.

import { Sodium } from "./sodium.js";

/** @typedef {import("./sodium.js").Bytes} Bytes */

const NOWHERE = "https://parts.invalid/"; // Pyodide fetches two files from here, and is answered from memory
const STANDARD_LIBRARY = "/lib/python3.14"; // it is unpacked there, and not in the zip that Pyodide asks for
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

/** @param {BlobPart} script */
const imported = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

/** An archive is the length of its index, the index, and then the files. @param {Bytes} archive */
function unpacked(archive) {
  let end = 4 + new DataView(archive.buffer).getUint32(0);
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(4, end)));
  return new Map(index.map(([path, size]) => [path, archive.subarray(end, (end += size))]));
}

/** @param {any} system Pyodide's FS @param {Map<string, Bytes>} files */
function install(system, files) {
  const folders = new Map();
  for (const [path, bytes] of files) {
    const cut = path.lastIndexOf("/");
    const folder = path.slice(0, cut);
    if (!folders.has(folder)) {
      system.mkdirTree(folder);
      folders.set(folder, system.lookupPath(folder).node);
    }
    const node = system.filesystems.MEMFS.createNode(folders.get(folder), path.slice(cut + 1), 0o100755, 0);
    Object.assign(node, { contents: bytes, usedBytes: bytes.length });
  }
}

/** @param {(name: string) => Promise<Bytes>} part */
export async function startRuntime(part) {
  const [decoder, scripts, engine] = ["decoder", "scripts", "engine"].map(part);
  const archives = ["library", "program", "rehearsed"].map(part);
  const zstd = new (await imported(await decoder)).ZSTDDecoder();
  await zstd.init();
  const texts = unpacked(zstd.decode(await scripts));
  /** @param {string} name */
  const load = (name) => imported(texts.get(name) ?? "");

  // From here on the worker fetches nothing. The page makes the calls to a witness.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(zstd.decode(await engine), { headers: { "Content-Type": "application/wasm" } })
      : new Response(EMPTY_ZIP);
  const [loader, emscripten, libsodium] = await Promise.all(["pyodide", "emscripten", "sodium"].map(load));
  const [python, sodium] = await Promise.all([
    loader.loadPyodide({
      indexURL: NOWHERE,
      createPyodideModule: emscripten.default,
      lockFileContents: new TextDecoder().decode(texts.get("lock")),
      env: { PYTHONPATH: STANDARD_LIBRARY, PYDANTIC_DISABLE_PLUGINS: "1" },
      fsInit: async (/** @type {any} */ system) => {
        for (const archive of archives) install(system, unpacked(zstd.decode(await archive)));
      },
    }),
    libsodium.default({ getRandomValue: () => crypto.getRandomValues(new Uint32Array(1))[0] }),
  ]);
  return { python, sodium: new Sodium(sodium), load };
}

// Starting the worker. This runs while the browser is still reading the rest of the file, which is many megabytes.

import { Trouble, connect } from "../worker/line.js";

const TOO_OLD = "This browser is too old to run the program. Update it, or use a recent Chrome, Edge or Firefox.";

/**
 * The text of one of the parts at the end of the page, once the browser has read that far. It is taken once.
 * @param {string} name
 */
async function part(name) {
  const find = () => document.getElementById(`part-${name}`);
  while (!find()?.nextSibling && document.readyState === "loading") await moreOfThePage();
  const element = find();
  if (!element?.nextSibling) throw new Trouble("This copy of the program is incomplete. Download it again.");
  element.remove();
  return element.textContent;
}

/** @returns {Promise<void>} */
const moreOfThePage = () =>
  new Promise((resolve) => {
    const done = () => resolve(watcher.disconnect());
    const watcher = new MutationObserver(done);
    watcher.observe(document, { childList: true, subtree: true });
    document.addEventListener("readystatechange", done, { once: true });
  });

/** @param {string} name */
const bytesOf = async (name) => Uint8Array.fromBase64(await part(name)).buffer;

/** It fails if the worker does, and otherwise never settles. @param {MessagePort} port @returns {Promise<never>} */
async function runWorker(port) {
  if (!Uint8Array.fromBase64 || !globalThis.WebAssembly) throw new Trouble(TOO_OLD);
  const { boot, modules } = JSON.parse(await part("worker"));
  const worker = new Worker(trusted(`data:text/javascript,${encodeURIComponent(boot)}`), { type: "module" });
  worker.postMessage(modules, [port]);
  return new Promise((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "its worker did not start"));
  });
}

/** The page's policy lets it start only the workers that are named here. @param {string} address @returns {string} */
export const trusted = (address) => policy?.createScriptURL(address) ?? address;
const policy = globalThis.trustedTypes?.createPolicy("workers", { createScriptURL: String });

const { port1, port2 } = new MessageChannel();

/** @type {Record<string, (...values: any[]) => unknown>} What the worker may ask of the page. engine.js adds the rest. */
export const services = { part: bytesOf };
export const worker = connect(port1, services);
export const broken = runWorker(port2);
broken.catch(() => {}); // it is told with the first request

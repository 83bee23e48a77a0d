// Calls between the page and the worker, in both directions, over one port.

/** A failure that the player is meant to read. It keeps its kind from one side to the other. */
export class Trouble extends Error {}

/** @typedef {(name: string, ...values: any[]) => Promise<any>} Ask */

/**
 * Answer the other side's calls from `services`. Returns the function with which to call it.
 * @param {MessagePort} port @param {Record<string, (...values: any[]) => any>} services
 * @returns {Ask}
 */
export function connect(port, services) {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let calls = 0;
  port.onmessage = async ({ data }) => {
    if (data.name) {
      try {
        const value = await services[data.name](...data.values);
        port.postMessage({ id: data.id, value }, value instanceof ArrayBuffer ? [value] : []); // given away, not copied
      } catch (/** @type {any} */ error) {
        port.postMessage({ id: data.id, failure: String(error?.message ?? error), meant: error instanceof Trouble });
      }
      return;
    }
    const call = waiting.get(data.id);
    waiting.delete(data.id);
    if ("failure" in data) call?.reject(data.meant ? new Trouble(data.failure) : new Error(data.failure));
    else call?.resolve(data.value);
  };
  return (name, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, name, values });
    });
}

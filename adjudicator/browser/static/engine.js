// The page's end of the worker. Requests go one at a time, under a lock that every tab shares.

import { Fault } from "../../page/static/program.js";
import { Trouble } from "../worker/line.js";
import { aesCounter, fetchBounded, paint } from "./errands.js";
import { broken, services, worker } from "./launch.js";
import { commit, head, records } from "./store.js";

export class Engine {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Record<string, (...values: any[]) => unknown>} player what the worker asks of the player, and tells them */
  constructor(player) {
    Object.assign(services, { head, records, commit, paint, aesCounter, fetch: fetchBounded }, player);
  }

  /** @param {string} name @param {unknown[]} values */
  ask(name, ...values) {
    const work = () => Promise.race([broken, worker(name, ...values)]);
    const answer = this.#last.then(() => exclusively(work));
    this.#last = answer.catch(() => {});
    return answer.catch((error) => {
      if (error instanceof Trouble) throw new Fault(error.message);
      const reason = error.message.trim().split("\n").at(-1);
      throw new Fault(`The program failed (${reason}). Your games are safe. Reload the page, and please report this.`);
    });
  }

  /** @type {import("../../page/static/program.js").Carrier} */
  carry = async (path, query, { method = "GET", headers = {}, body = "" }) => {
    const request = { method, path, query: `${new URLSearchParams(query)}`, kind: headers["Content-Type"] ?? "" };
    const [status, answered, bytes] = await this.ask("answer", { ...request, body: new Blob([body]) });
    return new Response(bytes.length ? bytes : null, { status, headers: answered });
  };
}

/**
 * Where a browser grants no lock, tabs may collide, and then the store refuses the later one.
 * @param {() => Promise<any>} work
 */
async function exclusively(work) {
  let granted = false;
  try {
    return await navigator.locks.request("pbem-adjudicator", () => ((granted = true), work()));
  } catch (error) {
    if (granted) throw error;
    return work();
  }
}

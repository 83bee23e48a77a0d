// The move being written, as the program has it: every change goes through here, and can be undone.

import { Film } from "../../../views/assets/film.js";
import { call } from "../program.js";
import { act } from "../shell.js";

/** @import { Change, Forecast, Path, Reason, View } from "./payloads.js" */

export class Draft {
  /** @param {string} path the game's place in the program @param {string} head @param {View} view */
  constructor(path, head, view) {
    this.path = path;
    this.head = head;
    this.view = view;
    this.film = new Film(view.reel);
    this.position = this.film.at(0);
    /** @type {Change[]} */
    this.undone = [];
    /** @type {Change[]} */
    this.redone = [];
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
  }

  /** The draft that was last saved. @param {string} path @param {string} head */
  static async open(path, head) {
    return new Draft(path, head, await call(`${path}/draft`, { head, known: 0 }));
  }

  get now() {
    return { text: this.view.text, at: this.view.at };
  }

  /**
   * Clicks are taken one at a time, each against the draft that the one before left.
   * @template {unknown[]} T @param {(...values: T) => unknown} work @returns {(...values: T) => Promise<unknown>}
   */
  serially(work) {
    return act((/** @type {T} */ ...values) => {
      const done = this.queue.then(() => work(...values));
      this.queue = done.catch(() => {});
      return done;
    });
  }

  /** @param {string} route @param {object} [question] */
  ask(route, question = {}) {
    return call(`${this.path}/${route}`, { head: this.head, ...this.now, ...question });
  }

  /** @param {Change} change @returns {Promise<Reason | null>} why nothing was changed */
  async change(change) {
    const before = this.now;
    const reason = await this.#load(change);
    if (before.text !== this.view.text) {
      this.undone.push(before);
      this.redone = [];
    }
    return reason;
  }

  /** @param {Change} change @returns {Promise<Reason | null>} */
  async #load(change) {
    const answer = await this.ask("draft", { ...change, explain: true, known: this.view.revision });
    if (answer.reason) return answer.reason;
    this.view = answer;
    this.film = new Film(answer.reel, this.film);
    this.position = this.film.at(0);
    return null;
  }

  get canUndo() {
    return this.undone.length > 0 || this.view.tree.length > 0;
  }

  /** After a reload nothing is remembered, so the last order is taken out. */
  async undo() {
    if (!this.canUndo) return;
    this.redone.push(this.now);
    await this.#load(this.undone.pop() ?? { remove: [this.view.tree.length - 1] });
  }

  async redo() {
    const next = this.redone.pop();
    if (!next) return;
    this.undone.push(this.now);
    await this.#load(next);
  }

  /**
   * The program counts a little at a time, and clicks go first. It gives null if the chances are no longer wanted.
   * @param {{add: string} | {step: Path}} what @param {() => boolean} wanted @returns {Promise<Forecast | null>}
   */
  async forecast(what, wanted) {
    const { view } = this;
    for (;;) {
      await this.queue;
      if (view !== this.view || !wanted()) return null;
      const found = await this.ask("chances", what).catch(() => null);
      if (!found || found.done) return found;
    }
  }
}

// Ending a move: a plain account of it, the click that mends each warning, and the signature.

import { button, h } from "../../../views/assets/draw.js";
import { Fault, call } from "../program.js";
import { confirming, tick } from "../shell.js";
import { chooseForm } from "./forms.js";
import { standingOrders } from "./standing.js";

/** @import { Account, Mend } from "./payloads.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Turn } from "./turn.js" */

export class Signing {
  /** @param {Turn} turn @param {Plan} plan @param {(answer: any) => Promise<unknown>} signed */
  constructor(turn, plan, signed) {
    this.turn = turn;
    this.plan = plan;
    this.signed = signed;
  }

  /** End the turn on every branch, and go on to signing if that is all there is to do. */
  async end() {
    const { turn } = this;
    const { text } = turn.draft.view;
    if (turn.game.ahead) return void (await this.signed(await call(`${turn.draft.path}/prepare`, { text })));
    const reason = await turn.draft.change({ add: "end" });
    turn.putDown();
    turn.reason = reason;
    const { view } = turn.draft;
    if (!reason && (!view.asking || (turn.instant && view.planning))) await this.review(view.text !== text);
  }

  /** Where dice fall at once, a move is signed as soon as it comes to a roll. */
  async rollIfDue() {
    if (this.turn.instant && this.turn.draft.view.planning) await this.review(false, true);
  }

  /** @param {boolean} ended whether going back should undo the last click @param {boolean} [rolling] */
  async review(ended, rolling = false) {
    const { turn } = this;
    const { draft, game } = turn;
    if (!rolling) turn.draw();
    /** @type {Account} */
    const account = await draft.ask("check", { careful: true });
    const hasty = rolling || game.bot || (game.witness && draft.view.planning);
    const warnings = account.warnings.filter(
      (it) => it.grave || !hasty || (!rolling && (it.mend?.piece || it.mend?.secret)),
    );
    if (!warnings.length && (hasty || !draft.view.tree.length)) return (await this.#sign(account, false))();
    const grave = warnings.some((warning) => warning.grave);
    let leaving = false;
    /** @param {Mend} mend */
    const mender = (mend) => () => {
      leaving = true;
      box.close();
      turn.does(() => this.#mend(mend, ended))();
    };
    const tree = h(
      "div",
      { class: "account", tabindex: 0, role: "group", "aria-label": "My orders" },
      this.plan.element(false),
    );
    const box = confirming(
      game.bot ? "End here?" : "Sign this move?",
      [
        warnings.map(({ text, grave, mend }) =>
          h(
            "div",
            { class: `caution${grave ? " grave" : ""}` },
            h("p", {}, text),
            mend && button(mend.label, mender(mend)),
          ),
        ),
        tree,
        !hasty && h("p", {}, account.then),
        grave && tick("I understand the warning, and want to sign all the same", { required: true }),
        !game.bot &&
          h("p", { class: "quiet" }, "Signing is final: only your opponent’s agreement can take a move back."),
      ],
      game.bot ? "Go on" : "Sign",
      async () => {
        const next = await this.#sign(account, grave);
        leaving = true;
        return next;
      },
    );
    box.classList.add("signing");
    box.addEventListener("close", () => leaving || !ended || turn.does(() => draft.undo())());
    this.plan.count().then(() => {
      tree.replaceChildren(this.plan.element(false));
      const first = /** @type {HTMLElement | null} */ (tree.querySelector(".step:has(.chances), .step:has(+ .fork)"));
      tree.scrollTop = first ? first.offsetTop - tree.offsetTop - 40 : 0;
    });
  }

  /** @param {Account} account @param {boolean} anyway */
  async #sign({ text }, anyway) {
    const { path, head } = this.turn.draft;
    const answer = await call(`${path}/sign`, { head, text, anyway, careful: true });
    return async () => this.signed(answer.send && this.turn.sendsAtOnce ? await this.#sent(answer) : answer);
  }

  /** If it cannot go by itself, the player is offered the other ways. @param {{notes: string[]}} answer */
  async #sent(answer) {
    const { game, draft } = this.turn;
    const dice = draft.view.planning ? " The dice will show here as soon as they come back." : "";
    try {
      const { text } = await call(`${draft.path}/send`, { way: game.answering });
      return { ...answer, send: false, notes: [...answer.notes, text + dice] };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { ...answer, notes: [...answer.notes, error.message] };
    }
  }

  /** @param {Mend} mend @param {boolean} ended */
  async #mend(mend, ended) {
    const { turn } = this;
    const { draft } = turn;
    if (mend.add) return this.end();
    if (mend.draft !== undefined || mend.remove) {
      await turn.change(mend.remove ? { remove: mend.remove } : { text: mend.draft });
      return this.review(false);
    }
    const { tree, close } = draft.view;
    if (ended) await draft.undo();
    else for (let index = tree.length - 1; index >= close; index--) await draft.change({ remove: [index] });
    if (mend.when) await turn.change({ condition: mend.when, after: mend.after });
    else if (mend.piece) await turn.change({ at: mend.at ?? null });
    if (mend.piece && turn.actors.includes(mend.piece)) await turn.take([mend.piece]);
    if (mend.secret) await turn.paint(mend.secret);
    if (mend.values) await chooseForm(turn, "forms");
    if (mend.standing) standingOrders(turn);
  }
}

// What a referee can sign. Each ruling is first put into words, with all that speaks against it.

import { h } from "../../../views/assets/draw.js";
import { Fault, call } from "../program.js";
import { action, bullets, confirming, field, input, leaf, row, tallRadios, tick } from "../shell.js";
import { limitFields, limitOrder } from "./company.js";
import { corrections, keyField, oneOf, versionChoice } from "./forms.js";
import { sendByHand, way } from "./sending.js";
import { picker } from "./takeback.js";

/** @import { Upload, Values } from "../controls.js" */
/** @import { Bench, Letter, Review } from "./payloads.js" */
/** @typedef {{kind: string, seat?: string, what?: string}} Decision */

/** @param {Letter} mail */
const sendRuling = (mail) =>
  sendByHand(mail, "every player", "It is signed and kept here. They drop it on their page, as they would a move.");

/**
 * @param {Review & {bench: Bench}} review @param {{files: Upload[], game: string}} papers
 * @param {(side: string) => string} nameOf @param {() => Promise<unknown>} redraw
 */
export function rulings({ bench, owed }, papers, nameOf, redraw) {
  /** Gives the last step, once the program has found that the ruling can apply. @param {Decision} decision */
  async function weigh(decision) {
    /** @type {{says: string, effects: string[], doubts: string[]}} */
    const { says, effects, doubts } = await call("ruling", { ...papers, ...decision });
    const anyway = doubts.length > 0;
    const fields = [
      h("p", {}, h("b", {}, says)),
      bullets([...effects, "It cannot be called back."]),
      doubts.map((doubt) => h("p", { class: "warning" }, doubt)),
      field("Your reason (optional)", input({ name: "text", maxlength: 500 })),
    ];
    /** @param {Values} values */
    const signIt = async ({ text }) => {
      const mail = await call("rule", { ...papers, ...decision, text, anyway });
      return () => redraw().then(() => sendRuling(mail));
    };
    const label = anyway ? "Sign it all the same" : "Sign it";
    return () => confirming("Sign this?", fields, label, signIt, anyway ? "danger" : "primary");
  }

  /** @param {Decision} decision */
  const now = (decision) => async () => (await weigh(decision))();
  /** @param {string} title @param {() => any} fields @param {(values: Values) => Decision} decide */
  const asking = (title, fields, decide) => () =>
    confirming(title, fields(), "Continue", (values) => weigh(decide(values)));
  /** @param {string} title @param {() => any} fields @param {(values: Values) => string} what */
  const correcting = (title, fields, what) => asking(title, fields, (it) => ({ kind: "correction", what: what(it) }));

  const sides = bench.active.map((value) => ({ value, label: nameOf(value) }));
  const whose = () => tallRadios("Which player?", "seat", sides, owed?.seat);
  const { versions, limit, playing, last } = bench;

  const pick = asking(
    "Pick a version",
    () => [
      h("p", {}, "Pick the one that was answered first. The author of a later one may have known the dice."),
      versionChoice(
        versions ?? [],
        (it) => `Version ${it.id.slice(0, 12)}, ${it.answered ? "answered" : "with no answer"}`,
      ),
    ],
    ({ id }) => ({ kind: "branch", what: id }),
  );
  const takeBack = correcting(
    "Take back a move",
    () => [h("p", {}, "All that followed it goes too."), picker(bench.moves, Infinity).element],
    ({ entry }) => `take back ${entry}`,
  );
  const result = correcting(
    "End the game",
    () => [
      h("p", {}, "Tick who wins. For a draw, tick nobody."),
      sides.map((it) => tick(it.label, { name: it.value })),
    ],
    (ticked) => `result ${Object.keys(ticked).join(", ") || "draw"}`,
  );
  const forfeit = asking("Rule a forfeit", whose, ({ seat }) => ({ kind: "forfeit", seat }));
  const reseat = asking(
    "Bring in a substitute",
    () => [whose(), keyField("The new public key")],
    ({ seat, what }) => ({ kind: "reseat", seat, what }),
  );
  const skip = () => {
    if (bench.no_skip) throw new Fault(bench.no_skip);
    return now({ kind: "skip", seat: owed?.seat })();
  };
  const others = oneOf("I rule for", corrections(bench));
  const other = correcting("Another ruling", () => others.fields, others.order);
  const witness = asking(
    "Replace the dice witness",
    () => field("Its address", input({ name: "what", type: "url", required: true }), "This program will call it now."),
    ({ what }) => ({ kind: "witness", what }),
  );
  const time = limit && correcting("Change the time limit", () => limitFields(limit), limitOrder);

  const choices = versions
    ? [way("alert", "Pick a version", "Nothing else can be ruled until this is settled", pick)]
    : [
        bench.receipt && way("clock", "Sign a receipt", "Start the clock by your own date", now({ kind: "receipt" })),
        playing && owed && way("send", "Skip the late turn", "The player stays in the game", skip),
        playing && time && way("clock", "Change the time limit", "For this move and all later ones", time),
        playing && bench.moves.length > 0 && way("undo", "Take back a move", "It is then played again", takeBack),
        playing && way("key", "Bring in a substitute", "Or a new key for one that is lost", reseat),
        !bench.over && way("people", "Rule a forfeit", "The player leaves the game", forfeit),
        way("flag", "End the game", "With a winner, or as a draw", result),
        playing && bench.witness && way("die", "Replace the dice witness", "If it no longer answers", witness),
        playing && way("query", "Another ruling", "Such as putting a piece right", other),
      ];
  return leaf(
    "Your ruling",
    h("div", { class: "ways rulings" }, choices),
    last && row(action("Send my last ruling again", () => sendRuling(last))),
  );
}

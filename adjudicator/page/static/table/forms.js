// Why something cannot be done, and the small forms in which a missing fact is given.

import { button, capitalised, fill, h } from "../../../views/assets/draw.js";
import { Fault } from "../program.js";
import { confirming, dialog, field, tick } from "../shell.js";
import { filledIn } from "./spelling.js";

/** @import { Blank, Form, Reason } from "./payloads.js" */
/** @import { Turn } from "./turn.js" */

const MOST_IN_A_LIST = 300; // with more choices than this, such as hexes, the answer is typed

/** @param {Blank} blank */
const isPasted = (blank) => blank.text.includes("\n");

/** @param {Blank} blank @param {Record<string, any>} attributes @param {string} [value]
 * @param {Map<string, string>} [names] What some of the choices are called. */
export function blankField(blank, attributes, value = "", names) {
  const { choices, bounds } = blank;
  if (isPasted(blank)) return field(capitalised(blank.help), h("textarea", { ...attributes, rows: 12 }, value));
  const options = ["", ...choices].map((it) =>
    h("option", { value: it, selected: it === value }, names?.get(it) ?? it),
  );
  const number = bounds && { type: "number", min: bounds[0], max: bounds[1] };
  const control =
    choices.length && choices.length <= MOST_IN_A_LIST
      ? h("select", attributes, options)
      : h("input", { ...attributes, ...number, value, autocomplete: "off" });
  return h("label", { class: "listed" }, h("span", {}, capitalised(blank.help || blank.name)), control);
}

/**
 * A button that puts its dialog aside until a hex or a piece has been clicked on the map, and then fills in a control.
 * @param {Turn} turn @param {HTMLInputElement | HTMLSelectElement} control @param {(hex: string) => string[]} meanings
 */
export function pointer(turn, control, meanings) {
  const point = () => {
    const box = /** @type {HTMLDialogElement} */ (control.closest("dialog"));
    const { tool } = turn;
    const back = (value = control.value) => {
      Object.assign(turn, { tool, menu: null });
      control.value = value;
      document.body.appendChild(box).showModal();
      control.focus();
    };
    box.close();
    turn.tool = new Pointing(turn, meanings, back);
  };
  return turn.board && button("Pick it on the map", turn.does(point), { class: "plain" });
}

export class Pointing {
  sentence = "Click it on the map.";

  /** @param {Turn} turn @param {(hex: string) => string[]} meanings @param {(value?: string) => void} back */
  constructor(turn, meanings, back) {
    this.turn = turn;
    this.meanings = meanings;
    this.back = back;
  }

  /** @param {string} hex */
  pick(hex) {
    const found = this.meanings(hex);
    if (found.length === 1) this.back(found[0]);
    else if (found.length) this.turn.menu = found.map((label) => ({ label, run: () => this.back(label) }));
  }

  toggle() {}
  close() {}
  shown = () => ({});
  marks = () => [];

  element() {
    const back = this.turn.does(() => this.back());
    return h("section", { class: "tool" }, h("div", { class: "tool-foot" }, button("Back to the form", back)));
  }
}

/** A hex or a piece can also be picked on the map, and a piece goes by its name.
 * @param {Turn} turn @param {Blank} blank @param {HTMLElement} asked */
function pickable(turn, { choices }, asked) {
  const control = /** @type {HTMLSelectElement} */ (asked.lastElementChild);
  const { pieces } = turn.draft.position;
  const { value } = control;
  if (pieces.has(choices[0])) {
    for (const option of control.options ?? []) option.text = pieces.get(option.value)?.name || option.value;
    control.append(
      ...[...(control.options ?? [])].sort((a, b) => a.text.localeCompare(b.text, "en", { numeric: true })),
    );
    control.value = value;
    return [asked, pointer(turn, control, (hex) => choices.filter((it) => turn.hexOf(it) === hex))];
  }
  if (!turn.board?.cells.has(choices[0])) return asked;
  for (const option of control.options ?? []) option.text = option.value.toUpperCase();
  return [asked, pointer(turn, control, (hex) => [hex])];
}

/** @param {Turn} turn @param {Form} form @param {number} number @param {boolean} whole with the values that are already known
 * @param {boolean} alone whether it is the only form, and so cannot be left for later */
function fields(turn, form, number, whole, alone) {
  const answers = form.answers ?? {};
  const known = form.known.find(
    (row) => Object.keys(answers).length && Object.keys(answers).every((it) => row[it] === answers[it]),
  );
  /** @param {boolean} required @returns {(blank: Blank) => any} */
  const asked = (required) => (blank) =>
    pickable(turn, blank, blankField(blank, { name: `${number} ${blank.name}`, required }, answers[blank.name]));
  const settled = whole ? [] : form.required.filter((blank) => answers[blank.name]);
  const subject = settled.map((blank) => answers[blank.name]).join(", ");
  const unknown = form.optional.filter((blank) => whole || known?.[blank.name] === undefined);
  const spare = unknown.filter((blank) => form.needed?.length && !form.needed.includes(blank.name));
  return h(
    "fieldset",
    { class: "fact" },
    h("legend", {}, capitalised(subject || form.help)),
    subject && !spare.length && h("small", { class: "quiet" }, capitalised(form.help)),
    settled.map(({ name }) => h("input", { type: "hidden", name: `${number} ${name}`, value: answers[name] })),
    form.required.filter((blank) => !settled.includes(blank)).map(asked(alone)),
    unknown.filter((blank) => !spare.includes(blank)).map(asked(false)),
    spare.length > 0 && h("details", {}, h("summary", {}, "Its other values"), spare.map(asked(false))),
  );
}

/** @param {Turn} turn @param {Form[]} forms @param {() => unknown} [retry] what was waiting for them
 * @param {string} [title] */
export function askFor(turn, forms, retry, title = "On my word") {
  const binding = forms.some((form) => form.order.startsWith("state "));
  const words = binding && "Read these off your own copy of the game. They bind both players from now on.";
  const mendable = binding && !retry && !forms.some((form) => form.optional.some(isPasted));
  const mend = tick("Propose it for my opponent to agree, as when a known value is wrong", { name: "proposed" });
  const boxes = forms.map((form, number) => fields(turn, form, number, !retry, forms.length === 1));
  const children = [words && h("p", {}, words), boxes, mendable && mend];
  confirming(binding ? "From my copy of the game" : title, children, "Add to my move", async (values) => {
    const orders = forms.map((form, number) => {
      const blanks = [...form.required, ...form.optional];
      return filledIn(
        form,
        Object.fromEntries(blanks.map(({ name }) => [name, String(values[`${number} ${name}`] ?? "").trim()])),
      );
    });
    if (!orders.some(Boolean)) throw new Fault("Fill in at least one value.");
    const { selection } = turn;
    const stated = orders.filter(Boolean).join("\n");
    const add = values.proposed ? stated.replace(/^state /gm, "propose set fact ") : stated;
    const reason = await turn.draft.change({ add, early: binding && !retry });
    if (reason) throw new Fault(reason.text);
    return turn.does(async () => {
      turn.putDown();
      await turn.take(selection.filter((piece) => turn.actors.includes(piece) || binding));
      await retry?.();
      if (!binding) await turn.onchange();
    });
  });
}

const TITLES = {
  forms: "What do you want to give?",
  declarations: "What has happened?",
  corrections: "What is wrong? Your opponent must agree",
};

/** The facts that may be stated now, the orders that are taken on the player's word, or the corrections.
 * @param {Turn} turn @param {keyof TITLES} kind */
export async function chooseForm(turn, kind) {
  /** @type {Form[]} */
  const forms = (await turn.draft.ask("forms"))[kind];
  const list = h("div", { class: "choices" });
  const box = dialog(TITLES[kind], list);
  /** @param {Form} form */
  const open = (form) => () => {
    const meant = [...turn.selection, turn.hex ?? ""];
    const fits = form.required.flatMap(({ name, choices }) =>
      meant
        .filter((it) => choices.includes(it))
        .slice(0, 1)
        .map((it) => [name, it]),
    );
    box.close();
    askFor(
      turn,
      [{ ...form, answers: Object.fromEntries(fits) }],
      undefined,
      kind === "corrections" ? "A correction" : undefined,
    );
  };
  fill(
    list,
    forms.map((form) => button(capitalised(form.help), open(form), { class: "choice" })),
  );
}

/** @param {Turn} turn @param {Reason & {retry?: () => unknown}} reason */
export function reasonBox(turn, { text, rule, forms = [], override, retry }) {
  return h(
    "div",
    { class: "reason", role: "alert" },
    h("p", {}, text),
    rule && !forms.length && h("small", {}, `The rule: ${rule}`),
    forms.length > 0 && button("Give the missing values…", () => askFor(turn, forms, retry), { class: "primary" }),
    override &&
      button(
        "My rulebook allows it",
        turn.does(() => turn.add(override)),
      ),
  );
}

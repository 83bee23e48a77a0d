// The bar over the map, with one sentence that says what to do now, and the answers to a click that did nothing.

import { BIG_MAP } from "../../../views/assets/animation.js";
import { button, capitalised, classes, h } from "../../../views/assets/draw.js";
import { choiceButton, choiceList } from "./controls.js";
import { reasonBox } from "./forms.js";
import { orderOf } from "./spelling.js";
import { offerAll } from "./things.js";

/** @import { playBack } from "../../../views/assets/animation.js" */
/** @import { Option } from "./payloads.js" */
/** @import { Signing } from "./signing.js" */
/** @import { Turn } from "./turn.js" */

const MOST_IN_THE_BAR = 3;
const SHORT = 24; // characters on a button

/** The options that get a button: those with no hex to click, or all of them if they are the few answers to a question. */
function offMap(/** @type {Turn} */ turn) {
  const { options } = turn;
  const few = !turn.selection.length && !turn.actors.length && options.length <= MOST_IN_THE_BAR;
  return options.filter((it) => !it.anywhere && (few || !turn.spotOf(it) || (!turn.selection.length && !it.at)));
}

/** How many of those go in the bar. Beside pieces to click, there is room for only one short one. @param {Turn} turn */
function room(turn) {
  const options = offMap(turn);
  const most = turn.actors.length ? Number(options[0]?.label.length <= SHORT) : MOST_IN_THE_BAR;
  return turn.selection.length || options.length > most ? 0 : options.length;
}

/** The buttons that the bar has no room for. @param {Turn} turn */
export const overflow = (turn) => offMap(turn).slice(room(turn));

/** @param {Turn} turn @param {string[]} ids */
function named(turn, ids) {
  const names = ids.map((id) => turn.draft.position.pieces.get(id)?.name ?? id);
  return capitalised(names.length > 2 ? `${names.length} units` : names.join(" and "));
}

/** The words of the button that gives the order for the units that are picked. @param {Turn} turn */
function confirmation({ picks, picked }) {
  return `${picks[0].label.split(" ")[0]} ${picked.length > 1 ? `these ${picked.length} units` : "this unit"}`;
}

/** @param {Turn} turn */
function sentence(turn) {
  const { tool, card, selection, draft } = turn;
  if (tool) return tool.sentence;
  if (card) return `${card.name}: ${turn.game.kit.cards[card.name]?.text ?? ""}`.replace(/: $/, "");
  if (turn.picked.length) {
    const next = turn.room ? `You may pick ${turn.room} more. Then click` : "That is all that can be. Click";
    return `${named(turn, turn.picked)} picked. ${next} “${confirmation(turn)}”.`;
  }
  if (!selection.length) return draft.view.sentence;
  const open = turn.options.find((option) => option.anywhere);
  if (open) return `${named(turn, selection)}: ${open.detail}`;
  const kinds = new Set(turn.options.filter((option) => turn.spotOf(option)).map((option) => option.kind));
  const ways = [
    kinds.has("plain") && `a marked ${turn.board ? "hex" : "place"} to ${turn.hex ? "move" : "put it"} there`,
    kinds.has("attack") && "a red target to attack it",
  ];
  if (kinds.size) return `${named(turn, selection)}: click ${ways.filter(Boolean).join(", or ")}.`;
  if (turn.reason?.forms?.length) return "Some values are needed first. Click “Give the missing values…”.";
  return turn.options.length ? "Choose what it does, below the map." : "It has nothing to do just now.";
}

/** @param {Turn} turn */
const finished = (turn) => !turn.actors.length && !turn.options.length && !turn.picks.length;

/** @param {Turn} turn @param {Signing} signing */
function actions(turn, signing) {
  const { view } = turn.draft;
  /** @param {Option} option */
  const choice = (option) => choiceButton(turn, { ...option, run: () => turn.choose(option) });
  if (turn.card) {
    const options = view.options.filter((option) => option.card === turn.card?.name);
    const { name } = turn.card;
    const shown = options.length > MOST_IN_THE_BAR ? options.slice(0, MOST_IN_THE_BAR - 1) : options;
    /** @param {Option} option */
    const play = (option) => turn.does(() => (option.form ? turn.choose(option) : turn.add(option.order)));
    return [
      shown.map((it) => button(it.label, play(it), { class: "primary", "data-order": it.order })),
      shown.length < options.length && button("Something else…", () => offerAll(turn, name, options)),
    ];
  }
  if (turn.picked.length) {
    const order = orderOf(turn.picks[0], { party: turn.picked });
    return [
      button(
        confirmation(turn),
        turn.does(() => turn.add(order)),
        { class: "primary" },
      ),
    ];
  }
  const roams = (turn.board?.cells.size ?? 0) > BIG_MAP && turn.unused.some((it) => turn.hexOf(it) !== turn.hex);
  const next =
    roams &&
    button(
      "Next unit",
      turn.does(() => turn.takeNext()),
      { title: "Go to a unit that has yet to act" },
    );
  if (turn.selection.length)
    return [
      next,
      button(
        "Put down",
        turn.does(() => turn.putDown()),
      ),
    ];
  const branching = view.at !== null && view.at.length > 1;
  const onward = () => turn.change({ at: view.close < view.tree.length ? [view.close] : null });
  const urgent = view.secrets.filter((secret) => !secret.made && finished(turn) && view.asking);
  /** @param {string} label @param {() => unknown} work */
  const chief = (label, work) => button(label, turn.does(work), { class: "primary" });
  if (view.resumes) return [chief("Go on with my plan", () => turn.change({ text: view.text + view.resumes }))];
  return [
    offMap(turn).slice(0, room(turn)).map(choice),
    next,
    urgent.slice(0, 1).map((it) => chief(`${it.title}…`, () => turn.paint(it.label))),
    view.proposes && view.asking && !view.planning && chief("Sign the proposal…", () => signing.review(false)),
    turn.instant && view.planning && view.asking && chief("Roll the dice", () => signing.rollIfDue()),
    branching && button("Leave branch", turn.does(onward)),
  ];
}

/** The button that closes the move. It keeps the bar's last place to itself, and waits there greyed.
 * @param {Turn} turn @param {Signing} signing */
function closing(turn, signing) {
  const { ends, asking, at, tree, secrets } = turn.draft.view;
  const busy = Boolean(turn.card) || turn.picked.length > 0;
  if (!asking && !busy && (at === null || at.length < 2)) {
    const review = turn.does(() => signing.review(false));
    return button(tree.length ? "Sign my move…" : "Send my answer", review, { class: "last primary" });
  }
  const disabled = !ends || busy;
  const primary = !disabled && finished(turn) && secrets.every((it) => it.made);
  const end = turn.does(() => signing.end());
  return button(ends || "End the turn", end, {
    class: classes({ last: true, primary }),
    "data-order": !disabled && "end",
    disabled,
  });
}

/** @param {Turn} turn @param {Signing} signing */
export function bar(turn, signing) {
  const { draft } = turn;
  const undo = turn.does(() => (turn.putDown(), draft.undo()));
  return {
    sentence: sentence(turn),
    actions: !turn.tool && [
      actions(turn, signing),
      button("Undo", undo, { disabled: !draft.canUndo }),
      closing(turn, signing),
    ],
  };
}

/** @param {ReturnType<typeof playBack>} show */
export function playbackControls(show) {
  let paused = false;
  /** @param {boolean} held @param {() => unknown} work */
  const run = (held, work) => {
    paused = held;
    toggle.textContent = held ? "Play" : "Pause";
    work();
  };
  const toggle = button("Pause", () => run(!paused, paused ? show.play : show.pause), { class: "pausing" });
  return [
    button("◀ Back", () => run(true, () => show.step(-1))),
    toggle,
    button("Next ▶", () => run(true, () => show.step(1))),
    button("Skip", show.skip, { class: "primary" }),
  ];
}

/** @param {Turn} turn @param {Node} content */
function callout(turn, content) {
  const close = turn.does(() => turn.cancel());
  return h("div", { class: "callout" }, content, button("×", close, { class: "remove", "aria-label": "Close" }));
}

/** The things that one click could mean. @param {Turn} turn */
export const menuFor = (turn) => turn.menu && callout(turn, choiceList(turn, turn.menu));

/** @param {Turn} turn */
export const reasonFor = (turn) => !turn.menu && turn.reason && callout(turn, reasonBox(turn, turn.reason));

/** The words of the button that was last clicked. @type {string | null | undefined} */
let pressed = null;

/** The second half of a double click never presses a button that the first half has brought there. @param {MouseEvent} event */
export function singly(event) {
  const words = /** @type {Element} */ (event.target).closest("button")?.textContent;
  if (event.detail < 2) pressed = words;
  else if (words !== undefined && words !== pressed) event.stopPropagation();
}

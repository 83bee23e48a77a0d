// The bar over the map, with one sentence that says what to do now, and what floats under it.

import { BIG_MAP } from "../../../views/assets/animation.js";
import { button, capitalised, h } from "../../../views/assets/draw.js";
import { choiceButton, choiceList } from "./controls.js";
import { reasonBox } from "./forms.js";
import { orderOf } from "./spelling.js";
import { offerAll } from "./things.js";

/** @import { playBack } from "../../../views/assets/animation.js" */
/** @import { Option } from "./payloads.js" */
/** @import { Signing } from "./signing.js" */
/** @import { Turn } from "./turn.js" */

const MOST_IN_THE_BAR = 3;

/** The options that get a button: those with no hex to click, or all of them if they are the few answers to a question. */
function offMap(/** @type {Turn} */ turn) {
  const { options } = turn;
  const few = !turn.selection.length && !turn.actors.length && options.length <= MOST_IN_THE_BAR;
  return options.filter((it) => !it.anywhere && (few || !turn.spotOf(it) || (!turn.selection.length && !it.at)));
}

/** How many of those go in the bar. Beside pieces to click, there is room for only one. @param {Turn} turn */
function room(turn) {
  const { length } = offMap(turn);
  return turn.selection.length || length > (turn.actors.length ? 1 : MOST_IN_THE_BAR) ? 0 : length;
}

/** The buttons that the bar has no room for. @param {Turn} turn */
export const overflow = (turn) => offMap(turn).slice(room(turn));

/** @param {Turn} turn @param {string[]} ids */
function named(turn, ids) {
  const names = ids.map((id) => turn.draft.position.pieces.get(id)?.name ?? id);
  return capitalised(names.length > 2 ? `${names.length} units` : names.join(" and "));
}

/** @param {Turn} turn */
function sentence(turn) {
  const { tool, card, selection, draft } = turn;
  if (tool) return tool.sentence;
  if (card) return `${card.name}: ${turn.game.kit.cards[card.name]?.text ?? ""}`.replace(/: $/, "");
  if (turn.picked.length) {
    const next = turn.full ? "No more can be. Click" : "Click any others, and then";
    return `${named(turn, turn.picked)} picked. ${next} the blue button.`;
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
  return turn.options.length ? "Choose what it does, below the map." : "It has nothing to do just now.";
}

/** @param {Turn} turn @param {Signing} signing */
function actions(turn, signing) {
  const { view } = turn.draft;
  /** @param {Option} option */
  const choice = (option) => choiceButton(turn, { ...option, run: () => turn.choose(option) });
  if (turn.tool) return [];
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
    const words = turn.picked.length > 1 ? `these ${turn.picked.length} units` : "this unit";
    return [
      button(
        `${turn.picks[0].label.split(" ")[0]} ${words}`,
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
  const { ends } = view;
  const branching = view.at !== null && view.at.length > 1;
  const onward = () => turn.change({ at: view.close < view.tree.length ? [view.close] : null });
  const finished = !turn.actors.length && !turn.options.length && !turn.picks.length;
  const urgent = view.secrets.filter((secret) => !secret.made && finished && view.asking);
  return [
    offMap(turn).slice(0, room(turn)).map(choice),
    next,
    urgent.slice(0, 1).map((it) =>
      button(
        `${it.title}…`,
        turn.does(() => turn.paint(it.label)),
        { class: "primary" },
      ),
    ),
    turn.instant &&
      view.planning &&
      view.asking &&
      button(
        "Roll the dice",
        turn.does(() => signing.rollIfDue()),
        { class: "primary" },
      ),
    branching && button("Leave branch", turn.does(onward)),
    ends &&
      button(
        ends,
        turn.does(() => signing.end()),
        { class: finished && !urgent.length ? "primary" : null, "data-order": "end" },
      ),
    !view.asking &&
      !branching &&
      button(
        view.tree.length ? "Sign my move…" : "Send my answer",
        turn.does(() => signing.review(false)),
        { class: "primary" },
      ),
  ];
}

/** @param {Turn} turn @param {Signing} signing */
export function bar(turn, signing) {
  const { draft } = turn;
  const undo = turn.does(() => (turn.putDown(), draft.undo()));
  return {
    sentence: sentence(turn),
    actions: [actions(turn, signing), !turn.tool && button("Undo", undo, { disabled: !draft.canUndo })],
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

/** A reason, or the things that one click could mean. @param {Turn} turn */
export function callout(turn) {
  const { menu, reason } = turn;
  if (!menu && !reason) return null;
  const close = button(
    "×",
    turn.does(() => turn.cancel()),
    { class: "remove", "aria-label": "Close" },
  );
  const { board } = turn;
  const cell = board?.cells.get(turn.hex ?? "");
  const low = !menu && board && cell && cell.y < board.viewport.view.y; // away from the unit that it is about
  return h(
    "div",
    { class: `callout${low ? " low" : ""}` },
    menu ? choiceList(turn, menu) : reason && reasonBox(turn, reason),
    close,
  );
}

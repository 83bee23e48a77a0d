// Along the bottom: the hand of cards, the stack that is picked up, and the pieces that wait to come on.

import { card, cardBack, hand } from "../../../views/assets/cards.js";
import { h } from "../../../views/assets/draw.js";
import { pieceLine } from "../../../views/assets/telling.js";
import { enlarging } from "../module/cards.js";
import { overflow } from "./bar.js";
import { about, additions, chip, choiceList } from "./controls.js";

/** @import { Board } from "../../../views/assets/board.js" */
/** @import { Piece, Position } from "../../../views/assets/wire.js" */
/** @import { Game, Hand } from "./payloads.js" */
/** @import { Choice, Turn } from "./turn.js" */

const WHY_IMAGINED = "Your dice are rolled when your opponent opens this move, so that nobody can roll twice.";

/** @param {string} title @param {string} kind @param {...any} children */
const shelf = (title, kind, ...children) =>
  h(
    "section",
    { class: `ledge ${kind}`, "aria-label": title },
    h("h3", {}, title),
    h("div", { class: "shelved" }, children),
  );

/** @param {Game} game @param {Hand[]} hands @param {Turn | null} turn */
export function handsOf(game, hands, turn) {
  const playable = new Set(turn?.draft.view.options.map((option) => option.card));
  /** @param {Hand["cards"][number]} one @param {number} index @param {Hand} held */
  const face = ({ name, note }, index, { deck, cards: all }) => {
    if (!name) return cardBack({ label: "Shown after the reply", image: game.kit.back?.(deck) });
    const selected = turn?.card?.name === name && all.findIndex((it) => it.name === name) === index;
    const onclick = turn && playable.has(name) ? turn.does(() => turn.raise(name)) : enlarging(game.kit, name);
    return card(name, game.kit.cards[name], { note, selected, onclick });
  };
  return hands.map(
    ({ deck, cards }) =>
      cards.length > 0 &&
      h(
        "section",
        { class: "held", "aria-label": hands.length > 1 ? `My hand: ${deck}` : "My hand" },
        hand(cards.map((it, index) => face(it, index, { deck, cards }))),
      ),
  );
}

/** Everything in a hex. @param {Board} board @param {Position} position @param {string} hex @param {(piece: Piece) => any} [show] */
export function contents(board, position, hex, show) {
  const pieces = [...position.pieces.values()].filter((piece) => piece.at === hex);
  const markers = position.markers.filter((marker) => marker.at === hex).map((marker) => marker.text);
  const lines = pieces.map(
    (piece) => show?.(piece) || h("div", { class: "chip", title: about(piece) }, pieceLine(piece)),
  );
  return shelf([board.describe(hex), ...markers].join(", "), `in-hex${lines.length > 2 ? " close" : ""}`, lines);
}

/** Click it and then a hex, or drag it onto the map. @param {Turn} turn @param {string} id */
function waitingChip(turn, id) {
  const { board } = turn;
  const pick = (/** @type {MouseEvent} */ event) =>
    turn.does(() =>
      event.shiftKey || turn.selection.includes(id) || !turn.actors.includes(id) ? turn.toggle(id) : turn.take([id]),
    )();
  const node = chip(turn.draft.position.pieces.get(id), id, [...turn.selection, ...turn.picked].includes(id), pick);
  node.addEventListener("pointerdown", (start) => {
    if (!board || start.pointerType === "touch") return;
    const done = new AbortController();
    /** @param {PointerEvent} event */
    const hexAt = (event) =>
      board.element.contains(document.elementFromPoint(event.clientX, event.clientY))
        ? board.nearest(board.toMap(event))?.name
        : null;
    let carrying = false;
    const { signal } = done;
    /** @param {PointerEvent} event */
    const carry = (event) => {
      if (!carrying && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 8) {
        carrying = true;
        turn.does(() => turn.take([id]))();
      }
      if (carrying) board.point(hexAt(event) ?? null);
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      done.abort();
      const hex = carrying && hexAt(event);
      if (hex) turn.does(() => turn.drop(hex))();
    };
    window.addEventListener("pointermove", carry, { signal });
    window.addEventListener("pointerup", release, { signal });
    window.addEventListener("pointercancel", () => done.abort(), { signal });
  });
  return node;
}

/** What may be added to the moves of the pieces in hand. @param {Turn} turn */
function manners(turn) {
  const moves = turn.options.filter((option) => option.kind === "plain");
  const extras = [...new Map(moves.flatMap((option) => option.extras))];
  /** @type {Map<string, Map<string, string>>} */
  const choices = new Map();
  for (const [heading, ways] of moves.flatMap((option) => option.choices ?? []))
    choices.set(heading, new Map([...(choices.get(heading) ?? []), ...ways]));
  if (!extras.length && !choices.size) return null;
  const lists = [...choices].map(
    ([heading, ways]) => /** @type {[string, [string, string][]]} */ ([heading, [...ways]]),
  );
  return shelf(
    "How",
    "manners",
    additions(extras, lists, turn.added, (added) => turn.does(() => (turn.added = added))()),
  );
}

/** @param {Turn} turn */
export function dock(turn) {
  const { board, hex, selection, actors } = turn;
  const { position, view } = turn.draft;
  const pickable = turn.picks.flatMap((option) => option.piece ?? []);
  const stacked = pickable.filter((id) =>
    pickable.some((other) => other !== id && turn.hexOf(other) === turn.hexOf(id)),
  );
  const waiting = actors.filter((id) => !turn.hexOf(id) && position.pieces.has(id));
  const elsewhere = selection.filter((id) => turn.hexOf(id) && turn.hexOf(id) !== hex);
  /** @param {string} id */
  const toggler = (id) =>
    chip(
      position.pieces.get(id),
      id,
      selection.includes(id),
      turn.does(() => turn.toggle(id)),
    );
  /** @param {string} title @param {string} kind @param {string[]} ids */
  const tray = (title, kind, ids) =>
    !turn.tool &&
    !hex &&
    ids.length > 0 &&
    shelf(
      `${title} (${ids.length})`,
      `waiting close ${kind}`,
      ids.map((id) => waitingChip(turn, id)),
    );
  /** @type {Choice[]} */
  const buttons = turn.tool ? [] : overflow(turn).map((option) => ({ ...option, run: () => turn.choose(option) }));
  if (!turn.tool && selection.length && turn.traces)
    buttons.unshift({ label: "Choose the route hex by hex…", run: () => turn.trace() });
  const first = view.planning && !view.tree.some((step) => step.planned) && !hex && !turn.tool;
  return [
    first && h("p", { class: "why-imagined" }, WHY_IMAGINED),
    board &&
      hex &&
      contents(board, position, hex, (piece) => actors.includes(piece.id) && !turn.tool && toggler(piece.id)),
    elsewhere.length > 0 && shelf("Also picked", "in-hex close", elsewhere.map(toggler)),
    !turn.tool && manners(turn),
    stacked.length > 0 &&
      shelf(
        "Pick one by one",
        "waiting close",
        stacked.map((id) => waitingChip(turn, id)),
      ),
    tray(
      "Needed now",
      "due",
      waiting.filter((id) => id in view.owing),
    ),
    tray(
      "Off the map",
      "spare",
      waiting.filter((id) => !(id in view.owing)),
    ),
    buttons.length > 0 && shelf(selection.length ? "It can" : "You can also", "further", choiceList(turn, buttons)),
    handsOf(turn.game, view.hands, turn),
  ];
}

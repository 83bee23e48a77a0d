// Beside the map: who is playing and how it stands, and the move that is being written.

import { button, capitalised, h } from "../../../views/assets/draw.js";
import { track } from "../../../views/assets/tracks.js";
import { act, dialog } from "../shell.js";
import { tickBox } from "./controls.js";
import { chooseForm } from "./forms.js";
import { asList, asText, freeRoll, ownBranch, secretNotes } from "./orders.js";
import { colourOf } from "./spelling.js";
import { standingOrders } from "./standing.js";

/** @import { Position } from "../../../views/assets/wire.js" */
/** @import { Game } from "./payloads.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Turn } from "./turn.js" */

/** @param {Game} game @param {Position} position */
export function standing(game, position) {
  const { seats } = game.conditions;
  const score = new Map(position.score);
  /** @param {[string, string]} player */
  const player = ([seat, name]) =>
    seats.includes(seat) &&
    h(
      "li",
      { class: `player${seat === game.waiting && !game.ending ? " to-move" : ""}`, "data-side": colourOf(seats, seat) },
      score.has(seat) && h("span", { class: "points" }, h("b", {}, score.get(seat)), h("small", {}, "score")),
      h("b", {}, h("bdi", {}, name)),
      h("small", {}, capitalised(seat), seat === game.seat && " (you)"),
      position.tracks.map((it) => it.medals && it.side === seat && track(it)),
    );
  return [
    h("ul", { class: "players" }, game.players.map(player)),
    h("p", { class: "when" }, capitalised(position.heading)),
    position.score.map(([name, points]) => !seats.includes(name) && h("p", {}, `${capitalised(name)}: ${points}`)),
    h(
      "div",
      { class: "tracks" },
      position.tracks.map((it) => !(it.medals && seats.includes(it.side ?? "")) && track(it)),
    ),
  ];
}

/** @param {Turn} turn @param {() => Node | Node[]} attach the button that attaches a file */
function more(turn, attach) {
  const { draft } = turn;
  const { view } = draft;
  /** @type {[string, unknown, () => unknown][]} */
  const items = [
    ["List the map’s choices", view.asking && turn.board, () => asList(turn)],
    ["Only if…", view.planning && view.asking, () => ownBranch(turn)],
    ["Stop the plan here, and ask me", view.planning && view.asking, turn.does(() => turn.add("ask"))],
    ["Standing orders", view.standing.length, () => standingOrders(turn)],
    ["Roll dice…", view.asking, () => freeRoll(turn)],
    ["Put something right…", turn.game.corrects && !view.planning, act(() => chooseForm(turn, "corrections"))],
    ["Secret notes…", true, () => secretNotes(turn)],
    ["Redo", draft.redone.length, turn.does(() => (turn.putDown(), draft.redo()))],
    ["Start this move again", view.tree.length, turn.does(() => turn.change({ text: "", at: null }))],
    ["Orders as text", true, () => asText(turn)],
  ];
  const buttons = items.map(
    ([label, offered, run]) => Boolean(offered) && button(label, () => (box.close(), run()), { class: "choice" }),
  );
  const box = dialog("More for this move", h("div", { class: "choices" }, buttons, attach()));
  return box;
}

/** @param {Turn} turn @param {Plan} plan @param {() => Node | Node[]} attach */
export function myMove(turn, plan, attach) {
  const { view } = turn.draft;
  const secrets = view.secrets.map((it) =>
    button(
      `${it.title}${it.made ? " ✓" : "…"}`,
      turn.does(() => turn.paint(it.label)),
    ),
  );
  const atOnce = turn.does(() => (turn.sendsAtOnce = !turn.sendsAtOnce));
  const first = view.planning && !view.tree.some((step) => step.planned);
  const advice = first && "Carry on with your turn, or click an outcome to plan for it.";
  return h(
    "section",
    { class: "my-move", "aria-label": "My move" },
    h(
      "div",
      { class: "side-head" },
      h("h2", {}, view.planning ? "My move and plan" : "My move"),
      button("More…", () => more(turn, attach)),
    ),
    h(
      "div",
      { class: "move-body" },
      view.tree.length ? plan.element(true) : h("p", { class: "quiet" }, "Nothing is final until you sign it."),
      advice && h("p", { class: "quiet" }, advice),
    ),
    h(
      "div",
      { class: "move-tools" },
      turn.game.answering && tickBox("Roll at once, by my opponent’s automatic answers", turn.sendsAtOnce, atOnce),
      secrets,
      view.states &&
        button(
          "Enter printed values…",
          act(() => chooseForm(turn, "forms")),
        ),
      view.declares &&
        button(
          "Apply a rule myself…",
          act(() => chooseForm(turn, "declarations")),
        ),
      view.standing.length > 0 && !view.tree.length && button("Standing orders", () => standingOrders(turn)),
    ),
  );
}

/** What a player who is waiting has left in the game. @param {NonNullable<Game["watching"]>} watching */
export function leftBehind({ plan, notes }) {
  if (!plan.length && !notes.length) return null;
  return h(
    "section",
    { class: "my-move", "aria-label": "My plan and secrets" },
    h("div", { class: "side-head" }, h("h2", {}, plan.length ? "My plan" : "My secrets")),
    h(
      "div",
      { class: "move-body", tabindex: 0 },
      h(
        "ol",
        { class: "tree" },
        plan.map(({ said, depth }) => h("li", { class: "step planned" }, "\u2003".repeat(depth), said)),
      ),
      notes.map(([label, text]) => h("details", {}, h("summary", {}, `My secret ${label}`), h("pre", {}, text))),
    ),
  );
}

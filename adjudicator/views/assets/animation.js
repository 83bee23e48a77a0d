// Acting events out on a board: pieces slide, shots fly, dice tumble. With reduced motion nothing moves.

import { s } from "./draw.js";
import { translation } from "./stacks.js";

/** @import { GameEvent, Point, Position } from "./wire.js" */
/** @import { Board } from "./board.js" */
/** @import { Film } from "./film.js" */

const LONGEST = 40_000; // milliseconds for all the routine steps of a turn, if it can be done
const FASTEST = 0.25; // of such a step's usual time
const LETTER = 55; // milliseconds to read one
export const BIG_MAP = 250; // hexes
const OPENS = new Set(["turn", "phase", "card", "activation", "result"]);
const HURTS = new Set(["loss", "eliminated", "depleted"]);
const TOLD_IN_FULL = new Set([...HURTS, "retreat", "say", "result"]);

const stillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** How many milliseconds it takes to act an event out. @param {GameEvent} event */
const acting = (event) => (event.path ? Math.min(1400, 650 + 150 * event.path.length) : 1300);

/** How many milliseconds an event is shown for: time to see it, and to read its words. @param {GameEvent} event */
export function lasts(event) {
  if (event.aside) return 0;
  const seeing = event.card ? 2500 : event.dice || event.table ? 1600 : 700;
  return Math.max(acting(event), Math.min(7000, seeing + LETTER * (event.text ?? "").length));
}

/** How long each of a turn's events is shown. A long turn hurries through its moves, and never through its fighting.
 * @param {GameEvent[]} events */
export function timesOf(events) {
  /** @param {GameEvent} event */
  const routine = (event) =>
    !(event.card || event.dice || event.table || event.sources || TOLD_IN_FULL.has(event.type));
  const total = events.filter(routine).reduce((sum, event) => sum + lasts(event), 0);
  const pace = Math.max(FASTEST, Math.min(1, LONGEST / total));
  return events.map((event) => lasts(event) * (routine(event) ? pace : 1));
}

/** Show something over the board while it goes through some keyframes. @type {(board: Board, node: SVGElement, keyframes: Keyframe[], timing: KeyframeAnimationOptions) => Promise<boolean>} */
async function flourish(board, node, keyframes, timing) {
  board.layers.effects.append(node);
  const animation = node.animate(keyframes, { fill: "both", ...timing });
  await animation.finished;
  const stillWanted = node.parentNode !== null;
  node.remove();
  return stillWanted;
}

/** @type {(point: Point) => Keyframe} */
const over = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });

/** @type {(board: Board, point: Point, timing: KeyframeAnimationOptions) => Promise<boolean>} */
function burst(board, point, timing) {
  const d = "M0-34 8-14 27-25 18-5 37 4 16 10 22 31 3 18-11 35-13 13-35 13-19-3-31-22-9-16z";
  const flame = s("g", { class: "burst" }, s("path", { d }), s("path", { d, transform: "scale(.5) rotate(25)" }));
  const { transform } = over(point);
  const stages = [0, 1, 1.25].map((size, n) => ({ transform: `${transform} scale(${size})`, opacity: n < 2 ? 1 : 0 }));
  return flourish(board, flame, stages, { easing: "ease-out", ...timing });
}

/**
 * Show the position after an event, by way of the event itself. Starting another cuts this one short.
 * @param {Board} board
 * @param {Position} after
 * @param {GameEvent | null} event
 * @param {number} time The most that it may take, in milliseconds. With none, the position is simply shown.
 */
export async function enact(board, after, event, time) {
  board.layers.effects.replaceChildren();
  const emphasis = { top: event?.piece ? [event.piece] : [] };
  if (!event || !time || stillness()) return board.show(after, emphasis);
  const duration = Math.min(time, acting(event));
  const { path, sources, at } = board.route(event);
  const piece = after.pieces.get(event.piece ?? "");
  if (piece && path.length > 1) {
    board.show({ ...after, pieces: new Map([...after.pieces].filter(([id]) => id !== piece.id)) });
    const slider = s("g", { transform: translation(path[0]) }, board.drawing(piece));
    const timing = { duration: 0.85 * duration, easing: "ease-in-out" };
    if (await flourish(board, slider, path.map(over), timing)) board.show(after, emphasis);
    return;
  }
  board.show(after, emphasis);
  for (const target of at) {
    for (const source of new Set(sources)) {
      for (const delay of [0, 0.12, 0.24]) {
        const shot = [0, 1, 1, 0].map((opacity, n) => ({
          ...over(n < 2 ? source : target),
          opacity,
          offset: [0, 0.01, 0.99, 1][n],
        }));
        flourish(board, s("circle", { class: "shot", r: 6 }), shot, {
          duration: 0.4 * duration,
          delay: delay * duration,
        });
      }
    }
    if (HURTS.has(event.type)) burst(board, target, { duration: 0.9 * duration });
  }
}

/** Keep an event in sight, and come close enough to read it unless the reader has chosen a view. @param {Board} board @param {GameEvent} event */
export function follow(board, event) {
  const { path, sources, at } = board.route(event);
  const { steered } = board.viewport;
  board.viewport.reveal([...path, ...sources, ...at], !steered && (board.cells.size > BIG_MAP || board.tiny));
}

/**
 * Play a film from one frame to its end. `step` goes some events on or back, and pauses there.
 * @param {Board} board
 * @param {Film} film
 * @param {{ from?: number, onevent?: (event: GameEvent, after: Position, number: number, of: number) => unknown }} how
 */
export function playBack(board, film, { from = 0, onevent } = {}) {
  const steps = film.frames
    .flatMap(({ events }, index) => events.map((event, n) => ({ event, index, count: n + 1 })))
    .filter(({ event, index }) => index >= from && !event.aside);
  const times = timesOf(steps.map(({ event }) => event));
  let [at, timer, paused, ended] = [0, 0, false, false];
  let finish = () => {};
  const done = new Promise((resolve) => (finish = () => resolve(null)));

  /** It ends there and then, so that whoever skips may draw on the board at once. */
  function skip() {
    if (ended) return;
    ended = true;
    clearTimeout(timer);
    board.arrows([]);
    enact(board, film.at(film.frames.length - 1), null, 0);
    finish();
  }

  /** @param {number} wanted */
  function show(wanted) {
    clearTimeout(timer);
    if (ended || wanted >= steps.length || stillness()) return skip();
    at = Math.max(0, wanted);
    const { event, index, count } = steps[at];
    const [after, duration] = [film.during(index, count), paused ? lasts(event) : times[at]];
    // A frame ends under the next turn's heading, which is too soon for the event that closes this one.
    const { heading } = OPENS.has(event.type) || index === 0 ? after : film.during(index, 0);
    onevent?.(event, { ...after, heading }, at + 1, steps.length);
    const routed = steps.findLast((it, n) => n <= at && (it.event.path || it.event.sources));
    board.arrows(routed ? [routed.event] : []);
    follow(board, event);
    enact(board, after, event, duration);
    if (!paused) timer = setTimeout(() => show(at + 1), duration);
  }

  show(0);
  return {
    done,
    skip,
    pause: () => ((paused = true), clearTimeout(timer)),
    play: () => ((paused = false), show(at + 1)),
    step: (/** @type {number} */ by) => ((paused = true), show(at + by)),
  };
}

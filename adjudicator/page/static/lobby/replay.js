// A checked game, step by step, on the page that gave its verdict.

import { button, fill, h } from "../../../views/assets/draw.js";
import { Film, headingOf } from "../../../views/assets/film.js";
import { told } from "../../../views/assets/telling.js";
import { dresser } from "../dress/screen.js";
import { boardOf } from "../module/copies.js";
import { input } from "../shell.js";

/**
 * @param {{chart: any, reel: any, ruleset: string, practice: boolean}} game What the route "replay" gives.
 * @param {(parts: any) => void} place Puts it on the page, where the board can find its size.
 */
export async function replayOf(game, place) {
  const { chart, reel } = game;
  const dress = await dresser(game);
  const film = new Film(reel);
  const board = chart && boardOf(chart);
  /** @param {number} frame @returns {any[]} */
  const eventsAt = (frame) => (film.frames[frame].events ?? []).filter((it) => !it.aside && it.type !== "join");
  const steps = [...film.frames.keys()].filter((n) => n === 0 || eventsAt(n).length);
  const heading = h("p", { class: "quiet" });
  const story = h("div", { class: "happening", "aria-live": "polite", tabindex: 0 });
  const slider = input({ type: "range", min: 0, max: steps.length - 1, value: 0, "aria-label": "Step of the game" });

  function show(by = 0) {
    slider.valueAsNumber += by;
    const frame = steps[slider.valueAsNumber];
    const position = film.at(frame);
    const events = eventsAt(frame);
    board?.show(position);
    board?.arrows(events);
    heading.textContent = `Step ${slider.valueAsNumber + 1} of ${steps.length}. ${headingOf(position)}`;
    fill(
      story,
      events.map((event) => told(event)),
    );
    return position;
  }

  slider.addEventListener("input", () => show());
  const controls = [button("Back", () => show(-1)), slider, button("Next", () => show(1), { class: "primary" })];
  place([
    h("h3", {}, "The replay"),
    board && h("div", { class: "replay-board" }, board.element),
    h("div", { class: "replay-controls" }, controls),
    heading,
    story,
  ]);
  if (board) dress(board);
  const opening = show();
  board?.open([...opening.pieces.values()].map((piece) => piece.at));
}

// The lobby's own drawings, and the pictures of scenarios.

import { h, s } from "../../../views/assets/draw.js";
import { call } from "../program.js";

/** Outlines on a grid of 24 by 24. */
const SIGNS = {
  mail: "M3 6h18v13H3zM3 7l9 7 9-7",
  save: "M12 3v12m-5-5l5 5 5-5M4 17v4h16v-4",
  copy: "M9 8h11v13H9zM5 16H4V3h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  send: "M21 3L3 10l7 4 4 7zM10 14L21 3",
  folder: "M3 5h7l2 3h9v11H3z",
  die: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01M15.5 8.5h.01M8.5 15.5h.01",
  flag: "M6 21V3M6 4h13l-3 4.5L19 13H6",
  people: "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c0-8 14-8 14 0M16 4.5a3.5 3.5 0 010 6M19 14.5c2 1 3 3 3 5.5",
  key: "M8 11a4.5 4.5 0 100 9 4.5 4.5 0 000-9M11.5 12.5L21 3M17 7l3 3M14.5 9.5l2 2",
  tick: "M4 13l5 5L20 6",
  cross: "M5 5l14 14M19 5L5 19",
  query: "M8 8a4 4 0 116 3.5c-1.5 1-2 1.5-2 3.5M12 19.5h.01",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
  clip: "M20 11l-8 8a5 5 0 01-7-7l8-8a3.3 3.3 0 014.7 4.7l-8 8a1.6 1.6 0 01-2.3-2.3L15 7",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4",
  alert: "M12 3L2 21h20zM12 10v5M12 18h.01",
};

/** @typedef {keyof typeof SIGNS} Sign */

/** @param {Sign} name */
export const sign = (name) =>
  s("svg", { class: "sign", viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: SIGNS[name] }));

/** A picture in an `img` can run nothing, whoever drew its map. @param {string} svg */
export const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @type {Map<string, string | null>} */
const pictures = new Map();
let queue = Promise.resolve();

/** A built-in scenario's opening position. They are asked for one at a time, and only while on show. @param {string} scenario */
export function thumbnail(scenario) {
  const frame = h("span", { class: "thumbnail" }, sign("die"));
  const show = () => {
    const svg = pictures.get(scenario);
    if (svg) frame.replaceChildren(h("img", { src: addressOf(svg), alt: "" }));
    frame.classList.add("drawn");
  };
  const screen = location.hash; // it stays on show while the next one loads, and must not hold that up
  const fetchIt = async () => {
    if (!frame.isConnected || location.hash !== screen) return;
    if (!pictures.has(scenario)) pictures.set(scenario, (await call("pictures", undefined, { scenario })).picture);
    show();
  };
  if (pictures.has(scenario)) show();
  else {
    const watcher = new IntersectionObserver((seen) => {
      if (!seen.some((it) => it.isIntersecting)) return;
      watcher.disconnect();
      queue = queue.then(fetchIt).catch(show);
    });
    watcher.observe(frame);
  }
  return frame;
}

/** The first screen's picture: a corner of a map, a sealed letter and two dice. */
export function emblem() {
  const corners = "0,-40 34.6,-20 34.6,20 0,40 -34.6,20 -34.6,-20";
  const grounds = ["#b9c98a", "#a9bd78", "#d8c88f", "#6f9459", "#b9c98a", "#c4d197", "#b9c98a", "#8fb6cf", "#d8c88f"];
  const hexes = grounds.map((ground, n) => {
    const line = Math.floor(n / 3);
    const at = `translate(${60 + (n % 3) * 69.2 + (line % 2) * 34.6} ${50 + line * 60})`;
    return s("polygon", { points: corners, transform: at, fill: ground, stroke: "#f7f1df", "stroke-width": 2 });
  });
  /** @param {string} at @param {string} colour @param {string} symbol */
  const counter = (at, colour, symbol) =>
    s(
      "g",
      { transform: at, stroke: "#20242a", "stroke-width": 2 },
      s("rect", { x: -21, y: -21, width: 42, height: 42, rx: 4, fill: colour }),
      s("path", { d: `M-13-9h26v18h-26z${symbol}`, fill: "#fffdf7" }),
    );
  /** @param {string} at @param {number[][]} pips */
  const die = (at, pips) =>
    s(
      "g",
      { transform: at },
      s("rect", { x: -20, y: -20, width: 40, height: 40, rx: 8, fill: "#fffdf7", stroke: "#20242a" }),
      pips.map(([x, y]) => s("circle", { cx: 10 * x, cy: 10 * y, r: 3.6, fill: "#20242a" })),
    );
  const diagonal = [-1, 0, 1].map((n) => [n, n]);
  return s(
    "svg",
    { class: "emblem", viewBox: "15 0 375 235", "aria-hidden": "true" },
    hexes,
    s("path", { d: "M74 148l36-58m-13 5l13-5 2 14", fill: "none", stroke: "#a3261a", "stroke-width": 5 }),
    counter("translate(60 170)", "#7f9a52", "M-13-9l26 18M13-9l-26 18"),
    counter("translate(129 50)", "#8d98a3", "M-5-4h10a4 4 0 010 8h-10a4 4 0 010-8"),
    s(
      "g",
      { transform: "translate(282 118) rotate(7)", stroke: "#8a7a55", "stroke-width": 2 },
      s("rect", { x: -88, y: -58, width: 176, height: 116, rx: 6, fill: "#f7efd8" }),
      s("path", { d: "M-86 56L-22 0M86 56L22 0M-86-56L0 16l86-72", fill: "none" }),
      s("circle", { cy: 12, r: 20, fill: "#a3261a", stroke: "#7c1c13" }),
      s("polygon", {
        points: corners,
        transform: "translate(0 12) scale(.28)",
        fill: "none",
        stroke: "#f7efd8",
        "stroke-width": 7,
      }),
    ),
    die("translate(222 200) rotate(-14)", [...diagonal, [1, -1], [-1, 1]]),
    die("translate(274 208) rotate(12)", diagonal),
  );
}

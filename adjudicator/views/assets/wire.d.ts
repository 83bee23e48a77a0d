// What views/wire.py sends, and what film.js makes of it.

export type Point = { x: number; y: number };

/** A path relative to its place. With no places (x, y, x, y, ...) it is drawn once, where it is. */
export type Figure = [
  path: string,
  places: number[],
  fill: string | null,
  ink: string | null,
  width: number,
  dash: [number, number] | null,
];
/** On a map, `drop` is how far below the middle of its hex it hangs. */
export type Label = [
  text: string,
  x: number,
  y: number,
  size: number,
  ink: string,
  bold: number,
  halo: string | null,
  drop: number,
];
export type Shape = Figure | Label;

export interface ChartData {
  outline: [number, number][];
  terrains: string[];
  cells: [name: string, x: number, y: number, terrain: number, ...words: string[]][];
  ground: Shape[];
  rim: string;
  legend: [word: string, sample: Shape[]][];
  caption: string;
  /** A picture under it has the hexes' numbers. */
  unnumbered?: boolean;
  homes: Record<string, "top" | "bottom">;
  module?: import("./module/payloads.js").ModuleData;
}

export interface GameEvent {
  type: string;
  text: string;
  piece?: string;
  path?: string[];
  sources?: string[];
  at?: string;
  seat?: string;
  card?: string;
  aside?: boolean;
  dice?: (number | string)[];
  sides?: number;
  colours?: string[];
  modifiers?: [why: string, amount: number][];
  total?: number;
  table?: string;
  column?: string;
  roll?: number;
  result?: string;
}

/** What a board draws an arrow for. A `planned` one has not happened yet. */
export interface Route extends Pick<GameEvent, "path" | "sources" | "at"> {
  planned?: boolean;
  faint?: boolean;
  badge?: string;
}

/** What changed since the frame before. Numbers point into the reel's pool. */
export interface FrameData {
  entry: number;
  seat: string;
  events?: GameEvent[];
  set?: [id: string, at: string | null, look: number, detail: number, lie?: object][];
  gone?: string[];
  heading?: string;
  score?: Position["score"];
  markers?: number[];
  panels?: number[];
  tracks?: number[];
}

export interface ReelData {
  sides: [name: string, look: number][];
  pool: any[];
  frames: FrameData[];
  /** It goes on from the end of the last reel, and its pool from the end of that one's. */
  sequel?: true;
}

/** Pieces with one `key` have one `art`. */
export interface Look {
  side: string | null;
  art: Shape[];
  key: string;
  words: string;
  name: string;
  spent: boolean;
  miniature: boolean;
  /** For drawing it in a player's own picture. `counter` is its name for that, unless it is empty. */
  print: [counter: string, slip: string, turned: boolean, badges: Shape[]] | null;
}

export interface Piece extends Look {
  id: string;
  at: string | null;
  detail: string;
  /** How a module's counter lies: see module/payloads.d.ts. */
  lie?: any;
}

export interface Marker {
  at: string;
  text: string;
  side: string | null;
  art: Shape[];
  under: Shape[];
}

export type Panel = [title: string, columns: string[], rows: string[][]];

export interface Track {
  name: string;
  value: number;
  least: number;
  most: number;
  side: string | null;
  labels: string[];
  medals: boolean;
  /** The medal, if it is a row of medals. */
  art: Shape[];
}

export interface Position {
  pieces: Map<string, Piece>;
  heading: string;
  /** It is empty where rows of medals show it. */
  score: [side: string, points: number][];
  markers: Marker[];
  panels: Panel[];
  tracks: Track[];
}

export interface Mark {
  at: string;
  kind: string;
  text?: string;
  label?: string;
  tint?: number;
}

/** Pieces to draw in a special way, by id. */
export interface Emphasis {
  selected?: string[];
  ready?: string[];
  acted?: string[];
  ghosts?: string[];
  top?: string[];
}

/** `upto` is the highest roll of each row, if it is rolled on. */
export interface Aid {
  title: string;
  columns: string[];
  rows: string[][];
  upto: number[];
  key: [result: string, meaning: string][];
  note: string;
}

export interface CardFace {
  text: string;
  picture: Shape[];
  sections: string[];
  kind: string;
  /** Its picture from the player's own module, which is shown in place of all the rest. */
  image?: () => Element | null;
}

export interface Kit {
  aids: Aid[];
  cards: Record<string, CardFace>;
  /** The back of a deck, from a module's pictures. */
  back?: (deck: string) => Element | null;
}

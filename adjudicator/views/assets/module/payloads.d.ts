// What the page is told of a VASSAL module. The models are in games/open_table/module/data.py and board/pixels.py,
// and a field that has its default there is left out here.

export interface Lattice {
  shape: "hex" | "square";
  x?: number;
  y?: number;
  /** In millionths of a pixel. */
  dx: number;
  dy: number;
  sideways?: boolean;
  ink?: string;
  numbering?: { ink?: string };
}

export interface Zone {
  name?: string;
  outline?: number[];
  lattice?: Lattice;
}

export interface BoardData {
  name?: string;
  picture?: string;
  colour?: string;
  x?: number;
  y?: number;
  width: number;
  height: number;
  reversed?: boolean;
  zones?: Zone[];
}

/** An area and a map are wide, and their point is only their middle. */
export type Place = [name: string, x: number, y: number, kind: "cell" | "region" | "pile" | "area" | "map"];

export interface MapData {
  name: string;
  width: number;
  height: number;
  boards?: BoardData[];
  places: Place[];
}

export interface Layer {
  pictures: string[];
  name?: string;
  names?: string[];
  x?: number;
  y?: number;
  percent?: number;
}

export interface Lettering {
  x?: number;
  y?: number;
  anchor?: string;
  size?: number;
  ink?: string;
  paper?: string;
  bold?: boolean;
  turn?: number;
  editable?: boolean;
}

export interface Look {
  name: string;
  layers?: Layer[];
  width?: number;
  height?: number;
  side?: string;
  flips?: number;
  facings?: number;
  lettering?: Lettering[];
  back?: string;
  tier?: number;
  loose?: boolean;
  free?: boolean;
  fixed?: boolean;
  anchored?: boolean;
  palette?: string;
  levels?: number[];
  labels?: string[];
}

/** How one counter shows. */
export interface Showing {
  look: number;
  levels?: number[];
  facing?: number;
  labels?: string[];
  markers?: string[];
  /** Its back is up, and nobody but its owner knows what it is. */
  hidden?: boolean;
}

export interface Spot {
  map: string;
  x: number;
  y: number;
}

/** A piece as the position has it. It has no `map` while it is off the table. */
export interface Lie extends Showing, Partial<Spot> {
  at: string | null;
  /** Off the table, it has none unless it is in its side's pool. */
  steps?: number;
  height?: number;
}

export interface ModuleData {
  name: string;
  version: string;
  sha256: string;
  extensions: { name: string; version: string; sha256: string }[];
  seats: string[];
  maps: MapData[];
  /** Those that several looks have. A look gives the index of one, until `Counters` has put it in. */
  layers: Layer[];
  looks: Look[];
  scenery: (Showing & Spot)[];
  cards: [deck: string, name: string, look: number][];
  buttons: [name: string, dice: string][];
}

/** Where a piece comes to rest, and how an order says so. */
export interface Landing extends Spot {
  place: string;
  words: string;
}

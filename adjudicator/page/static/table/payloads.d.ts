// What the program tells the game screen. The Python that makes each payload is named beside it.

import type { ChartData, GameEvent, Kit, ReelData } from "../../../views/assets/wire.js";

/** A statement, an arm or a gap of the draft: see page/table/plan.py. */
export type Path = number[];

/** A numerator and a denominator. */
export type Chance = [number, number];

/** A label, and the text that it adds to an order. Text that begins with a line break is a further order. */
export type Addition = [string, string];

/** page/table/offers.py, from ruleset/guide.py's Offer. */
export interface Option {
  /**
   * piece: it only says that `piece` has options of its own. plain: one click gives it. attack: it is put together,
   * with its chances. pick: pieces are picked for its `joint`. end: it ends the turn. spare: it is not shown.
   */
  kind: "piece" | "plain" | "attack" | "pick" | "end" | "spare";
  order: string;
  label: string;
  detail: string;
  /** What is written on its hex. */
  tag: string;
  path: string[];
  extras: Addition[];
  piece?: string;
  at?: string;
  target?: string;
  group?: string;
  joint?: string;
  joiners?: string[];
  party?: string[];
  choices?: [string, Addition[]][];
  last_resort?: Addition;
  card?: string;
  /** Any hex may be clicked, and goes where the order has `{hex}`. */
  anywhere?: boolean;
  form?: Form;
}

/** ruleset/guide.py's Thing. It has no offers unless the player can give orders. */
export interface Thing {
  kind: "pile" | "cards" | "cup" | "pool" | "die" | "table" | "track" | "score" | "sealed" | "note" | "place" | "plain";
  name: string;
  shelf: string;
  caption: string;
  count: number | null;
  faces: (string | null)[];
  beside: string[];
  offers: Option[];
}

export interface Blank {
  name: string;
  help: string;
  text: string;
  bounds: [number, number] | null;
  choices: string[];
}

/** page/table/facts.py */
export interface Form {
  help: string;
  order: string;
  required: Blank[];
  optional: Blank[];
  known: Record<string, string | number | boolean>[];
  answers?: Record<string, string>;
  /** The optional blanks that the order at hand is waiting for, if that is known. */
  needed?: string[];
  /** The piece that cannot act without it. */
  piece?: string;
}

/** Why something cannot be done, and the ways past that. */
export interface Reason {
  text: string;
  rule?: string | null;
  forms?: Form[];
  override?: string | null;
}

export interface Preview {
  /** How many of the `others` could still be added to the order. */
  room?: number;
  reason?: Reason;
  said?: string;
  rolls?: boolean;
  counts?: boolean;
  headline?: string | null;
  reasons?: string[];
  results?: Share[];
  trusted?: string[];
  hexes?: string[];
}

/** A route so far, why it cannot be given as it stands, and the steps that may follow. */
export interface Tracing {
  order: string;
  reason: Reason | null;
  next: Option[];
}

export interface Share {
  text: string;
  chance: Chance;
}

export interface Outcome extends Share {
  condition: string | null;
  parts: Share[];
  /** The arm of the following `if` that it always leads into. */
  arm: number | null;
}

/** page/table/forecast.py */
export interface Forecast {
  done: boolean;
  exact: boolean;
  outcomes: Outcome[];
  arms: Chance[];
  fork?: Path | null;
  table: { name: string; column: string | null; exact: boolean; results: Share[] } | null;
}

export interface Step {
  path: Path;
  said: string;
  planned: boolean;
  refusal?: string;
  note?: string | null;
  secret?: string | null;
  /** Set if it may roll. It changes whenever its chances may have. */
  key?: number | null;
  arms?: Arm[];
}

export interface Arm {
  path: Path;
  condition: string | null;
  said: string | null;
  steps: Step[];
}

export interface Hand {
  deck: string;
  cards: { name: string | null; note: string }[];
}

/** ruleset/guide.py */
export interface Clause {
  label: string;
  takes: "hex" | "hexes" | "mine" | "theirs" | "number" | "nothing" | "text";
  lead: string;
  kinds: string[];
}

/** What a standing order now says, for the whole side or for one piece. It has an answer for each clause. */
export interface Setting {
  piece: string | null;
  policy: string;
  answers: string[][];
  sealed: boolean;
  said: string;
}

/** page/table/standing.py */
export interface StandingOrder {
  kind: string;
  help: string;
  hidden: boolean;
  by_unit: boolean;
  policies: [name: string, usage: string, help: string][];
  clauses: Record<string, Clause[]>;
  settings: Setting[];
}

/** page/table/view.py */
export interface View {
  text: string;
  at: Path | null;
  tree: Step[];
  /** The index at which the statements that end the turn begin. */
  close: number;
  sentence: string;
  asking: boolean;
  /** The label of `end`, if it may be given. */
  ends: string | false;
  /** The rest of an earlier plan, if it can be taken up again. */
  resumes: string;
  proposes: boolean;
  planning: boolean;
  imagining: string | null;
  options: Option[];
  wanted: Form[];
  states: boolean;
  declares: boolean;
  hands: Hand[];
  things: Thing[];
  acted: string[];
  /** The pieces that must act before the turn can end, each with a few words for its hex. */
  owing: Record<string, string>;
  ghosts: string[];
  secrets: { label: string; title: string; made: boolean }[];
  notes: [string, string | null][];
  standing: StandingOrder[];
  revision: number;
  reel: ReelData;
}

/** What a click may ask of the draft: see `Change` in page/table/drafting.py. */
export interface Change {
  text?: string;
  at?: Path | null;
  add?: string;
  early?: boolean;
  condition?: string;
  after?: Path;
  remove?: Path;
  secret?: string;
  strokes?: Stroke[];
}

export interface Stroke {
  brush: string;
  pieces: string[];
  hexes: string[];
  answers: Record<string, string>;
}

export interface Brush {
  name: string;
  help: string;
  pieces: string[];
  hexes: string[] | null;
  most_hexes: number | null;
  least_hexes: number;
  blanks: Blank[];
  places: boolean;
}

/** page/table/secrets.py */
export interface Secret {
  label: string;
  title: string;
  help: string;
  brushes: Brush[];
  strokes: Stroke[];
  samples: { name: string; strokes: Stroke[] }[];
}

/** What the click on a warning does, once the turn has been reopened. */
export interface Mend {
  label: string;
  piece?: string;
  at?: Path;
  when?: string;
  after?: Path;
  remove?: Path;
  add?: string;
  draft?: string;
  secret?: string;
  standing?: boolean;
  values?: boolean;
}

/** page/table/account.py */
export interface Account {
  text: string;
  then: string;
  warnings: { text: string; grave: boolean; mend: Mend | null }[];
}

/** page/table/journal.py */
export type Line = GameEvent & { entry: number; index: number; by: string | null; name?: string; delegated?: boolean };

export interface Ending {
  headline: string;
  won: boolean;
  text: string;
  remark: string;
}

/** page/games.py's `about`, with page/table/journal.py's `table`. */
export interface Game {
  ruleset: string;
  /** Whether its map and values are our stand-ins. */
  practice: boolean;
  name: string;
  title: string;
  seat: string;
  head: string;
  entries: number;
  stage: string;
  standing: string;
  mine: boolean;
  discloses: boolean;
  bot: boolean;
  witness: boolean;
  /** The mail account or shared folder that this game's moves go by. */
  answering: "mail" | "folder" | null;
  players: [string, string][];
  chart: ChartData | null;
  badges: [string, string][];
  facts: [string, string][];
  terms: string[];
  verbs: [string, string][];
  conditions: { results: [string, string[]][]; notes: string[]; states: string[]; seats: string[] };
  kit: Kit;
  rules: { id: string; summary: string; basis: string; status: string; section: string | null }[];
  waiting: string | null;
  /** The number of this seat's last entry. */
  seen: number;
  /** Whether there are forms for corrections. */
  corrects: boolean;
  ending: Ending | null;
  /** Set by the page, while sealed orders are written before their turn has come. */
  ahead?: boolean;
  watching: {
    reel: ReelData;
    hands: Hand[];
    things: Thing[];
    ghosts: string[];
    plan: { said: string; depth: number }[];
    notes: [string, string][];
  } | null;
}

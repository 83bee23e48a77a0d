// What the routes of page/lobby send.

export type Pair = [string, string];

/** listing.listed */
export interface Line {
  name: string;
  /** What the game's last mail shows, such as "cards". */
  hides: string;
  title: string;
  scenario: string;
  seat: string;
  stage: "joining" | "playing" | "finished" | "closed";
  state: "unsent" | "move" | "waiting" | "over" | "taken" | "broken";
  standing: string;
  against: string;
  head: string;
  mine: boolean;
  due: string | null;
  away_until: string | null;
  away_claimed: string | null;
  lateness: "in time" | "late" | "overdue" | null;
  taken_by: string;
  replaced_by: string;
  continued_as: string;
  bot: boolean;
  guided: boolean;
  put_away: boolean;
  removable: boolean;
}

export interface Home {
  identity: { name: string; email: string; key: string; fingerprint: string } | null;
  games: Line[];
  has_post: boolean;
  key_saved: boolean;
}

/** ruleset.sources.Setting */
export interface Setting {
  name: string;
  label: string;
  help: string;
  choices: Pair[];
  bounds: [number, number] | null;
  usual: string;
  group: string;
}

export interface Listing {
  seats: string[];
  suggested?: { option: string; value: string; because: string }[];
  name: string;
  title: string;
  game: string;
  ruleset: string;
  about: string;
  mails: string;
  packs: string[];
  needs_pack: boolean;
  settings: Setting[];
  overlay?: string | null;
}

export interface Catalogue {
  scenarios: Listing[];
  packs: { name: string; ruleset: string }[];
  pack_names: Record<string, string>;
}

export interface Briefing {
  name: string;
  title: string;
  game: string;
  picture: string | null;
  /** In place of the picture, for a game from a VASSAL module. */
  table: import("../module/starting.js").Opening | null;
  about: string;
  whole_map: string | null;
  caption: string;
  sides: { name: string; pieces: number }[];
  terms: string[];
}

export interface Person {
  side: string;
  name: string;
  fingerprint: string;
}

export interface Offer extends Briefing {
  side: string;
  conditions: Pair[];
  warnings: string[];
}

export type Invitation = Offer & { players: Person[] };

/** sending.answered */
export interface Done {
  since: number | null;
  send: boolean;
  notes: string[];
}

export interface Mail {
  text: string;
  file: string;
  title: string;
  invites: boolean;
  names: string[];
  event: string | null;
  to: string[];
  by_hand: boolean;
  ways: string[];
  guided: boolean;
}

export interface Post {
  account: { address: string; user: string; mailbox: string; smtp: string; imap: string } | null;
  folder: string;
  answers: boolean;
}

export interface Undone {
  entry: number;
  name: string;
  lines: string[];
  dice: number;
  cards: number;
}

export interface Move {
  entry: number;
  side: string;
  name: string;
  time: string;
  glimpse: string[];
  undoable: boolean;
}

export interface Notice {
  kind: string;
  name: string;
  text: string;
  until: string;
  url: string;
  newcomer: string;
  new_deal: string;
  email: string;
  target: string;
  correction: string;
}

export interface Version {
  id: string;
  time: string;
  orders: string[];
  said: string[];
  dice: number[];
  answered: boolean;
}

export interface Fork {
  name: string | null;
  dice_differ: boolean | null;
  picked: boolean;
  versions: (Version & { held: boolean; picked_by: string[] })[];
}

/** disputes.corrections_open */
export interface Corrections {
  edition: { number: number; fixes: string[] } | null;
  correction: string | null;
  correction_forms: import("../table/payloads.js").Form[];
  choice_names: Record<string, string>;
}

export interface Attached {
  entry: number;
  name: string;
  called: string;
  id: string;
  bytes: number;
  side: string;
  fresh: boolean;
}

/** In days. */
export interface Limit {
  answer: number;
  grace: number;
  away: number;
}

export interface Message {
  sender: string;
  to: string;
  time: string;
  text: string | null;
  fresh: boolean;
}

/** company.company */
export interface Company {
  correspondents: string[];
  messages: Message[];
  sealing: { text: string | null; due: boolean } | null;
  free_side: string | null;
  other_side: { side: string; game: string } | null;
  away_myself: string | null;
  limit: Limit;
  limit_is_fixed: boolean;
}

export interface Affairs extends Line, Company, Corrections {
  players: Pair[];
  can_propose: boolean;
  witness: boolean;
  waits_for_dice: boolean;
  restored: boolean;
  turns: number;
  proposal: {
    name: string;
    mine: boolean;
    answerable: boolean;
    parts: { words: string; undone?: Undone; fixes?: string[] }[];
  } | null;
  request: { mine: boolean; text: string; undone: Undone } | null;
  notices: Notice[];
  fork: Fork | null;
  files: Attached[];
  no_swap: string | null;
  match: { other: string | null; text: string | null; over: boolean } | null;
  hold_cards: string | null;
  allowed: { cards: number; notes: boolean };
}

export interface Match {
  text: string;
  players: Pair[];
}

export interface Verdict {
  match?: Match | null;
  game: string | null;
  title: string | null;
  valid: boolean;
  headline: string;
  why: string;
  fault: string | null;
  stage: string | null;
  players: Person[];
  points: string[];
  facts: Pair[];
  replays: boolean;
}

export type Letter = Pick<Mail, "file" | "text" | "title" | "to">;

/** What the game's own referee could rule now. */
export interface Bench extends Corrections {
  versions: Version[] | null;
  receipt: boolean;
  playing: boolean;
  over: boolean;
  active: string[];
  no_skip: string | null;
  moves: Move[];
  limit: Limit | null;
  witness: boolean;
  last: Letter | null;
}

/** refereeing.review */
export interface Review {
  game: string;
  title: string | null;
  valid: boolean;
  summary: string;
  players: Pair[];
  owed:
    ({ seat: string; overdue: boolean } & Record<"since" | "clock" | "due" | "overdue_after", string | null>) | null;
  times: string[][];
  sections: [string, string[]][];
  proof: string | null;
  has_referee: boolean;
  bench: Bench | null;
}

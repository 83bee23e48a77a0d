// What page/lobby/events.py gives, from events/report.py.

import { Offer } from "../lobby/payloads.js";

export interface Pairing {
  players: string[];
  state: "bye" | "decided" | "tied" | "unsent" | "waiting" | "late" | "overdue";
  text: string;
  awarded: boolean;
  disputes: string[];
  games: { game: string; entries: number; result: string }[];
}

export interface Round {
  round: number;
  title: string;
  pairings: Pairing[];
}

export interface Report {
  name: string;
  event: string;
  terms: Record<string, string>;
  seats: string[];
  entrants: string[];
  rounds: Round[];
  flagged: { game: string; players: string; reasons: string[] }[];
  standings: Record<string, string | number>[];
  next_round: number | null;
  finished: boolean;
}

/** A director's pairing, as one of its two players sees it. */
export interface Ticket extends Offer {
  heading: string;
  starts: boolean;
  against: string;
  begun: string | null;
}

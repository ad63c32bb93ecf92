/** The shapes of what the server sends: docs/protocol.md and docs/views.md. */

import type { ErrorCode, Hex, Outcome, RefusalReason, Section } from "../generated/schema";
import { type EntryNamer, wordRefusal } from "./wording";

export interface Problem {
  code: ErrorCode | "offline";
  /** English on the wire. By the time that an answer is handed on, it is in the player's language. */
  message: string;
  reason?: RefusalReason;
  values?: Record<string, number | [Section, id: string]>;
}

export interface Command {
  do: string;
  piece?: number;
  task?: number;
  card?: number;
  seat?: number;
  tile?: Hex;
  rotation?: number;
  text?: string;
  [argument: string]: unknown;
}

export interface Offer {
  cmd: Command;
  asks?: ("tile" | "rotation" | "text")[];
  subject?: [Section, string];
  cost?: Record<string, number>;
  points?: number;
  refusal?: Problem;
}

/** The words for where a conversation stands. `row` and `answers` are as in the view. */
export interface Moment {
  row: number;
  answers: number;
  line?: number;
  speaker?: string;
  text?: string;
  options: { option: number; text: string }[];
}

export interface Menu {
  offers: Offer[];
  hint?: { id: string; cmd?: Command };
}

export interface Hit {
  piece: number;
  chance: number;
  least: number;
  most: number;
}

export interface Preview {
  marks: [mark: number, q: number, r: number][];
  hits: Hit[];
  refusal?: Problem;
  points?: number;
}

export interface Delta {
  n: number;
  size?: [width: number, height: number];
  gone?: [table: number, id: number][];
  rows?: [table: number, id: number, ...slots: number[]][];
  tiles?: [layer: number, chunk: number, offset: number, bytes: Uint8Array][];
  events?: (number | number[])[];
}

export interface Player {
  name: string;
  /** A seat has a key or a bot. */
  key?: Uint8Array;
  bot?: string;
  team: number;
  online: boolean;
  ready: boolean;
  /** A bot defends the seat until its player is back. */
  stand_in?: boolean;
  /** Has voted for a pause. */
  pause?: boolean;
}

/** Seconds for each phase and for a bank to draw on, or days for each phase. */
export interface Timer {
  phase?: number;
  bank?: number;
  days?: number;
}

export interface Clock {
  elapsed_ms: number;
  awaited: number[];
  paused: boolean;
  running: boolean;
  phase_ms?: number;
  bank_ms?: number[];
}

export interface Roster {
  started: boolean;
  /** It starts at its owner's word, and not when it is full. */
  lobby: boolean;
  private: boolean;
  quick: boolean;
  ranked: boolean;
  rated: boolean;
  owner?: Uint8Array;
  invite?: string;
  rematch?: string;
  timer?: Timer;
  live: boolean;
  spectators: boolean;
  watching: number;
  teams: number[];
  seats: (Player | null)[];
}

/** What it takes to get into a match. */
export interface Admission {
  match: string;
  invite?: string;
  /** For a spectator: a team's number, or `all`. */
  watch?: string;
  /** A run to race. */
  ghost?: string;
}

export interface ChatLine {
  line: number;
  key: Uint8Array;
  name: string;
  to: "all" | "team";
  text: string;
}

export interface Ping {
  seat: number;
  tile: Hex;
  kind: "look" | "attack" | "defend";
}

export interface Result {
  outcome: Outcome;
  turns: number;
  score: number;
}

export interface Over {
  result: Result;
  time_ms: number | null;
  digest: Uint8Array;
  body?: Uint8Array;
}

/** As much of a run's signed body as is needed to play it again and to find its board. */
export interface RunBody {
  scenario: string;
  kind: string;
  seed: string;
  options: Record<string, string>;
  seats: { team: number }[];
}

export interface Seating {
  seat: number;
  seq: number;
  team: number;
  scenario: string;
  kind: string;
  pack: Uint8Array;
  /** How many turns a spectator's view is behind. */
  delay?: number;
  seed?: string;
  options: Record<string, string>;
  commitment?: Uint8Array;
  /** When a daily's day ends. */
  closes?: number;
  /** The hub of the campaign that it is a part of. */
  hub?: string;
  /** How many commands it took over from a save or a run. */
  inherited?: number;
}

export interface Listing {
  match: string;
  scenario: string;
  kind: string;
  state: "waiting" | "running" | "over";
  seats: number;
  taken: number;
  turn: number;
  private: boolean;
  seated: boolean;
  open: boolean;
  awaited: string[];
  your_turn: boolean;
  /** The player has won it, and has yet to submit the score. */
  unsigned: boolean;
  spectators: boolean;
  timer?: Timer;
  players: string[];
}

export interface Scenario {
  id: string;
  name: string;
  about: string;
  featured_seed: string;
  min_seats: number;
  max_seats: number;
  contest: boolean;
  ranked: boolean;
  fixed_layout: boolean;
  options: { id: string; name: string; default: string; choices: { id: string; name: string }[] }[];
}

export interface Receipt {
  run: string;
  rank: number | null;
  /** Whether this run is the one that holds the rank. */
  best?: boolean;
}

export interface Standing {
  key: Uint8Array;
  name: string;
  rating: number;
  deviation: number;
  games: number;
}

export interface Save {
  save: string;
  name: string;
  scenario: string;
  seats: number;
  turn: number;
  saved: number;
}

export interface Split {
  objective: string;
  turn: number;
  time_ms: number | null;
}

export interface Recording {
  run: string;
  pack: Uint8Array;
  scenario: string;
  kind: string;
  seed: string;
  options: Record<string, string>;
  players: { key: Uint8Array; team: number; signed: boolean }[];
  result: Result;
  steps: number;
  may_rank: boolean;
}

/** Where a replay stands, and the command that brought it there. */
export interface Position {
  step: number;
  turn: number;
  seat?: number;
  cmd?: Command;
  time_ms?: number;
}

export interface GhostFrame {
  score: number;
  pieces: [id: number, kind: number, q: number, r: number, facing: number][];
}

export interface Ghost {
  scenario: string;
  seed: string;
  result: Result;
  splits: Split[];
  kinds: string[];
  /** As each turn began, and then as the run ended. */
  frames: GhostFrame[];
}

export type Review = "none" | "reviewed" | "struck";

export interface Dispute {
  run: string;
  scenario: string;
  key: Uint8Array;
  name: string;
  turn: number;
  reason: string;
  at: number;
}

export interface Created extends Admission {
  commitment?: Uint8Array;
}

/** One of a player's campaigns. `away` is a quest's id. */
export interface Slot {
  match: string;
  scenario: string;
  day: number;
  quests: number;
  away: string | null;
  ending: string | null;
  started: number;
}

/** The answer to each request. */
export interface Answers {
  auth: { name: string; admin: boolean };
  rename: { name: string };
  ratings: { ratings: Standing[] };
  save: { save: string };
  saves: { saves: Save[] };
  forget: unknown;
  download: { file: Uint8Array };
  upload: unknown;
  load: Admission;
  list: { matches: Listing[] };
  campaigns: { campaigns: Scenario[]; slots: Slot[]; most: number };
  begin: { match: string };
  continue: { match: string };
  abandon: unknown;
  scenarios: unknown;
  create: Created;
  quick: { match: string };
  rematch: { match: string };
  sit: unknown;
  ready: unknown;
  quit: unknown;
  arrange: unknown;
  bot: unknown;
  remove: unknown;
  hand_over: { invite: string };
  start: unknown;
  pause: unknown;
  watch: Omit<Seating, "seat" | "seq">;
  chat: unknown;
  ping: unknown;
  mute: unknown;
  report: unknown;
  join: Seating;
  leave: unknown;
  catalogue: { catalogue: object };
  menu: Menu;
  conversation: { conversation: Moment | null };
  preview: Preview;
  cmd: unknown;
  submit: Receipt;
  export: { file: string };
  splits: { splits: Split[] };
  restart: Created;
  replay: Recording;
  step: Position;
  seek: Position;
  fork: Created;
  ghost: Ghost;
  video: unknown;
  dispute: unknown;
  disputes: { disputes: Dispute[] };
  review: unknown;
}

export type Push =
  | ({ t: "snapshot" | "delta" } & Delta)
  | ({ t: "roster" } & Roster)
  | ({ t: "over" } & Over)
  | ({ t: "clock" } & Clock)
  | { t: "chat"; lines: ChatLine[] }
  | ({ t: "ping" } & Ping)
  | { t: "removed"; next?: string };

/** What an admin has said or done. `name` is this player's own, as it is now. */
export interface Notice {
  kind: "announce" | "kick" | "ban" | "erase" | "mute" | "unmute" | "rename" | "end";
  text: string;
  /** The admin's own part of `text`. */
  words: string;
  name: string;
  left_ms: number | null;
}

export interface Hello {
  t: "hello";
  nonce: Uint8Array;
  url?: string;
  build?: string;
  patience_ms?: number;
}

export type Incoming =
  | Push
  | ({ t: "notice" } & Notice)
  | Hello
  | ({ t: "ok"; re: number } & Partial<Menu & Preview>)
  | ({ t: "error"; re: number | null; url?: string } & Problem);

/** What a refused request rejects with. */
export class Refusal extends Error {
  readonly code: Problem["code"];

  constructor(problem: Problem, nameEntry?: EntryNamer) {
    super(wordRefusal(problem, nameEntry));
    this.code = problem.code;
  }
}

export function isRefusal(error: unknown, ...codes: Problem["code"][]): boolean {
  return error instanceof Refusal && codes.includes(error.code);
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

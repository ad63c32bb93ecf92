/** The HTTP routes, which need no key. docs/records.md has their answers. */

import { settings } from "../game/settings";
import { t } from "../text/text";
import {
  isRefusal,
  pause,
  Refusal,
  type Result,
  type Review,
  type Scenario,
  type Split,
} from "./messages";

const LARGEST_PAGE = 200;
const RETRY_MS = 1000;

/** Which board. What is left out takes the server's default. */
export interface BoardQuery {
  scenario: string;
  kind: string;
  seed?: string | null;
  seats?: number;
  options?: Record<string, string>;
  pack?: string;
  day?: string | null;
}

export interface BoardTerms extends Required<BoardQuery> {
  sealed: boolean;
  commitment: string | null;
}

export interface Entry {
  rank: number;
  name: string;
  key: string;
  turns: number;
  score: number;
  time_ms: number | null;
  run: string;
  received: number;
  reviewed: boolean;
  carried: boolean;
  video: string | null;
}

export interface Paging {
  limit?: number;
  after?: string | null;
  around?: string;
  reviewed?: boolean;
}

export interface BoardPage extends BoardTerms {
  entries: Entry[];
  total: number;
  previous: string | null;
  next: string | null;
}

export interface Segment {
  previous: string | null;
  objective: string;
  turns: number;
  time_ms: number;
}

export interface Training {
  attempts: number;
  run: string | null;
  splits: Split[];
  segments: Segment[];
}

export interface Career {
  name: string;
  key: string;
  bests: (BoardTerms & Entry)[];
  next: number | null;
  blind: { scenario: string; attempts: number; won: number; lost: number; abandoned: number }[];
  struck: { run: string; scenario: string; reason: string }[];
}

export interface RunNotes extends BoardTerms {
  run: string;
  ranked: boolean;
  time_ms: number | null;
  received: number;
  review: Review;
  reason: string | null;
  video: string | null;
  disputes: number;
  /** The key that signed its receipt. */
  notary: string;
  signers: { name: string; key: string; seat: number; result: Result; splits: Split[] }[];
}

export interface ServerFacts {
  key: string;
  old_keys: { key: string; retired: number }[];
  registration: "open" | "invite" | "closed";
  pack: string;
  packs: { pack: string; installed: number }[];
}

async function send(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => {
    throw new Refusal({ code: "offline", message: t("error.offline") });
  });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

async function get<Body>(path: string): Promise<Body> {
  return (await send(path)).json();
}

function pathOf(route: string, query: BoardQuery, more: object = {}): string {
  const { scenario, kind, seed, seats, options = {}, pack, day } = query;
  const fields = Object.entries({ seed, seats, pack, day, ...more }).filter(([, value]) => value);
  const search = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
  for (const [name, choice] of Object.entries(options))
    search.append("option", `${name}=${choice}`);
  return `/api/${route}/${encodeURIComponent(scenario)}/${encodeURIComponent(kind)}?${search}`;
}

export async function fetchScenarios(): Promise<Scenario[]> {
  const path = `/api/scenarios?language=${settings.get("language")}`;
  return (await get<{ scenarios: Scenario[] }>(path)).scenarios;
}

export async function fetchCampaigns(): Promise<Scenario[]> {
  const path = `/api/scenarios?language=${settings.get("language")}`;
  return (await get<{ campaigns: Scenario[] }>(path)).campaigns;
}

export function fetchServer(): Promise<ServerFacts> {
  return get("/api/server");
}

export function fetchBoard(query: BoardQuery, paging: Paging): Promise<BoardPage> {
  return get(pathOf("boards", query, paging));
}

export async function fetchHistory(query: BoardQuery): Promise<Entry[]> {
  return (await get<{ records: Entry[] }>(pathOf("history", query))).records;
}

export function fetchTraining(query: BoardQuery, key: string): Promise<Training> {
  return get(pathOf("splits", query, { key }));
}

export function liveSplitUrl(query: BoardQuery, key: string): string {
  return pathOf("splits", query, { key, format: "lss", language: settings.get("language") });
}

export function fetchCareer(key: string, after?: string): Promise<Career> {
  return get(`/api/players/${encodeURIComponent(key)}?after=${encodeURIComponent(after ?? "")}`);
}

export function runUrl(run: string): string {
  return `/api/runs/${encodeURIComponent(run)}`;
}

export function fetchRun(run: string): Promise<RunNotes> {
  return get(`${runUrl(run)}/about`);
}

/** A long board has more pages than the rate limit allows at once. */
async function sendPatiently(path: string): Promise<Response> {
  for (;;) {
    try {
      return await send(path);
    } catch (error) {
      if (!isRefusal(error, "rate_limited")) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** Every page of a board. It starts with a byte order mark, for spreadsheets that need one. */
export async function exportCsv(query: BoardQuery, reviewed: boolean): Promise<string> {
  let file = "\ufeff";
  let after: string | null = null;
  do {
    const paging = { reviewed, after, limit: LARGEST_PAGE, format: "csv" };
    const response = await sendPatiently(pathOf("boards", query, paging));
    const text = await response.text();
    file += after ? text.slice(text.indexOf("\n") + 1) : text;
    after = response.headers.get("skep-next");
  } while (after);
  return file;
}

export async function exportJson(query: BoardQuery, reviewed: boolean): Promise<string> {
  const entries: Entry[] = [];
  for (let after: string | undefined; ; ) {
    const path = pathOf("boards", query, { reviewed, after, limit: LARGEST_PAGE });
    const { previous: _, next, ...page }: BoardPage = await (await sendPatiently(path)).json();
    entries.push(...page.entries);
    if (!next) return JSON.stringify({ ...page, entries }, null, 2);
    after = next;
  }
}

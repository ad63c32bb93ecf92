/** The HTTP routes, which need no key. */

import { t } from "../text/text";
import { Refusal, type Scenario } from "./messages";

export interface BoardQuery {
  scenario: string;
  seed: string;
  seats: number;
  options: Record<string, string>;
}

export interface BoardEntry {
  rank: number;
  name: string;
  key: string;
  turns: number;
  score: number;
  run: string;
}

async function get<Body>(path: string): Promise<Body> {
  const response = await fetch(path).catch(() => {
    throw new Refusal({ code: "offline", message: t("error.offline") });
  });
  const body = await response.json();
  if (!response.ok) throw new Refusal(body);
  return body;
}

export async function fetchScenarios(): Promise<Scenario[]> {
  return (await get<{ scenarios: Scenario[] }>("/api/scenarios")).scenarios;
}

export async function fetchBoard(query: BoardQuery, limit: number): Promise<BoardEntry[]> {
  const { scenario, seed, seats, options } = query;
  const search = new URLSearchParams({ seed, seats: String(seats), limit: String(limit) });
  for (const [name, choice] of Object.entries(options))
    search.append("option", `${name}=${choice}`);
  const path = `/api/boards/${encodeURIComponent(scenario)}/set-seed?${search}`;
  return (await get<{ entries: BoardEntry[] }>(path)).entries;
}

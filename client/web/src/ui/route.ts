/** The page's address names what is on show, so that a reload resumes it and a link leads to it. */

import type { BoardQuery } from "../net/api";
import type { Admission } from "../net/messages";

export const LOBBY_LINK = "#";

/** What follows the `#`, which a browser sends to no server. */
export interface Route extends Partial<Admission> {
  /** A secret key that is being moved to this browser. */
  key?: string;
  /** A scenario, and then which of its boards and pages. `options` is itself a query. */
  board?: string;
  kind?: string;
  seed?: string;
  seats?: string;
  options?: string;
  pack?: string;
  day?: string;
  reviewed?: string;
  after?: string;
  around?: string;
  /** The id of a campaign's hub. */
  campaign?: string;
  player?: string;
  /** Each of these three is a run's id. */
  run?: string;
  replay?: string;
  race?: string;
  turn?: string;
  team?: string;
  disputes?: string;
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

export function routeOf(hash: string): Route {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

export function boardRoute({ scenario, kind, seed, seats, options, pack, day }: BoardQuery): Route {
  return {
    board: scenario,
    kind,
    seed: kind === "set-seed" ? (seed ?? "") : "",
    seats: String(seats ?? ""),
    options: String(new URLSearchParams(options)),
    pack,
    day: day ?? "",
  };
}

export function boardQueryOf({ board = "", kind = "set-seed", ...route }: Route): BoardQuery {
  const { seed, seats, pack, day } = route;
  const options = Object.fromEntries(new URLSearchParams(route.options));
  return { scenario: board, kind, seed, seats: Number(seats) || undefined, options, pack, day };
}

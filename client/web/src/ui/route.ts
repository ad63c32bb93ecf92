/** The page's address names the match, so that a reload resumes it and a link invites to it. */

import type { Admission } from "../net/messages";

export const LOBBY_LINK = "#";

/** What follows the `#`, which a browser sends to no server. */
export interface Route extends Partial<Admission> {
  /** A secret key that is being moved to this browser. */
  key?: string;
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

export function routeOf(hash: string): Route {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

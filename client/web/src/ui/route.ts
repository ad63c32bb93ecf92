/** The page's address names the match, so that a reload resumes it and a link invites to it. */

const MATCH = "#match=";

export const LOBBY_LINK = "#";

export function matchLink(id: string): string {
  return MATCH + id;
}

export function linkedMatch(): string | undefined {
  return location.hash.startsWith(MATCH) ? location.hash.slice(MATCH.length) : undefined;
}

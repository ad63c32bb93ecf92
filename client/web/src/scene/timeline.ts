/**
 * Spreads a delta's events over time. The view is already final, so this only says where each piece
 * seems to be on the way there. Nothing waits for it.
 */

import { colorOf, nameOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexEqual } from "../game/hex";
import type { GameEvent } from "../game/view";
import type { Hex } from "../generated/schema";
import { t } from "../text/text";

const STEP_MS = 130;
const FLIGHT_MS = 240;
const LONGEST_MS = 3000;
/** How long an event's effect stays on the screen. */
export const LINGER_MS = 1100;

export interface Cue {
  event: GameEvent;
  start: number;
  end: number;
}

/** Pieces walk at the same time, and blows fall one after another. */
function schedule(events: GameEvent[]): Cue[] {
  const free = new Map<number, number>();
  let impact = 0;
  return events.map((event) => {
    const ready = Math.max(free.get(event.piece) ?? 0, impact);
    let [start, end] = [ready, ready];
    if (event.name === "moved") end = start + STEP_MS;
    else if (event.name === "acted") impact = end = start + FLIGHT_MS;
    else if (event.name === "produced") start = end = 0;
    if (event.piece && end > 0) free.set(event.piece, end);
    return { event, start, end };
  });
}

/** How far a cue has come, from 0 to 1. */
export function progress({ start, end }: Cue, now: number): number {
  return now >= end ? 1 : Math.max(0, (now - start) / (end - start));
}

export class Timeline {
  cues: Cue[] = [];

  /** A piece that is still walking gives up its old steps for its new ones. Returns the new cues. */
  add(events: GameEvent[], now: number): Cue[] {
    const fresh = schedule(events);
    const pace = Math.min(1, LONGEST_MS / fresh.reduce((last, cue) => Math.max(last, cue.end), 1));
    const walkers = new Set(
      events.filter(({ name }) => name === "moved").map(({ piece }) => piece),
    );
    const timed = fresh.map((cue) => ({
      ...cue,
      start: now + cue.start * pace,
      end: now + cue.end * pace,
    }));
    this.cues = [
      ...this.cues.filter(({ event }) => event.name !== "moved" || !walkers.has(event.piece)),
      ...timed,
    ];
    return timed;
  }

  /** Forgets what has been played, and returns whether anything is left. */
  advance(now: number): boolean {
    this.cues = this.cues.filter(
      ({ event, end }) => now < end + (event.name === "moved" ? 0 : LINGER_MS),
    );
    return this.cues.length > 0;
  }

  /** When the last piece comes to rest. */
  get end(): number {
    return this.cues.reduce((last, cue) => Math.max(last, cue.end), 0);
  }

  byPiece(): Map<number, Cue[]> {
    const groups = new Map<number, Cue[]>();
    for (const cue of this.cues) {
      if (cue.event.piece)
        groups.set(cue.event.piece, [...(groups.get(cue.event.piece) ?? []), cue]);
    }
    return groups;
  }
}

export interface Caption {
  text: string;
  color: string;
  at: Hex;
}

/** The words that float up from an event's tile, if it has any. */
export function captionOf({ catalogue }: Colony, event: GameEvent): Caption | undefined {
  const { at, amount } = event;
  const subject = event.section && catalogue.at(event.section, event.subject);
  const name = subject ? nameOf(subject) : "";
  switch (event.name) {
    case "hurt":
      return { at, text: `−${amount}`, color: "#ff7a5c" };
    case "healed":
      return { at, text: `+${amount}`, color: "#9af07a" };
    case "missed":
    case "ambushed":
    case "collided":
      return { at, text: t(`caption.${event.name}`), color: "#ffffff" };
    case "produced":
      return subject && { at, text: `+${amount} ${name}`, color: colorOf(subject) };
    case "robbed":
      return { at, text: `−${amount} ${name}`, color: "#ff7a5c" };
    case "built":
    case "trained":
    case "researched":
    case "modified":
      return { at, text: name, color: "#ffe9a8" };
    default:
      return undefined;
  }
}

/** Whether an action crosses the ground, and is not done on the spot. */
export function isThrown({ name, from, at }: GameEvent): boolean {
  return name === "acted" && !hexEqual(from, at);
}

/**
 * Spreads a delta's events over time. The view is already final, so this only says where each piece
 * seems to be on the way there. Nothing waits for it.
 */

import { hexEqual } from "../game/hex";
import type { GameEvent } from "../game/view";

const STEP_MS = 150;
/** For a step in another mode than a piece's own, such as a slide. */
const RUSH_MS = 110;
const FALL_MS = 450;
const FLIGHT_MS = 280;
const LONGEST_MS = 3500;
/** How long an event's effect stays on the screen. */
export const LINGER_MS = 1100;

/** Its times are on the timeline's own clock. */
export interface Cue {
  event: GameEvent;
  start: number;
  end: number;
  /** The last action before it in its delta, and each stretch that its missile flew from a portal. */
  flight: GameEvent[];
  /** The portals that its piece has been through since that action. */
  passed: number;
  /** For a step out of a portal, the `ported` event that led in. */
  emerges?: GameEvent;
}

const isShot = ({ name }: GameEvent): boolean => name === "acted" || name === "flew";

/** Pieces walk at the same time, and blows fall one after another. */
function schedule(events: GameEvent[]): Cue[] {
  const free = new Map<number, number>();
  const entered = new Map<number, GameEvent>();
  let [impact, passed] = [0, 0];
  let flight: GameEvent[] = [];
  return events.map((event) => {
    const ready = Math.max(free.get(event.piece) ?? 0, impact);
    let [start, end] = [ready, ready];
    if (event.name === "moved") end = start + (event.subject ? RUSH_MS : STEP_MS);
    else if (event.name === "ported") end = start + STEP_MS;
    else if (event.name === "fell") end = start + FALL_MS;
    else if (isShot(event)) impact = end = start + FLIGHT_MS;
    else if (event.name === "produced") start = end = 0;
    if (event.piece && end > 0) free.set(event.piece, end);
    if (event.name === "acted") [flight, passed] = [[], 0];
    if (isShot(event)) flight.push(event);
    const emerges = event.name === "moved" ? entered.get(event.piece) : undefined;
    if (emerges) entered.delete(event.piece);
    if (event.name === "ported") {
      entered.set(event.piece, event);
      passed++;
    }
    return { event, start, end, flight, passed, emerges };
  });
}

/** How far a cue has come, from 0 to 1. */
export function progress({ start, end }: Cue, now: number): number {
  return now >= end ? 1 : Math.max(0, (now - start) / (end - start));
}

export class Timeline {
  cues: Cue[] = [];
  /** Its own clock, which runs at `speed`. */
  now = 0;
  speed = 1;
  private readonly unbegun = new Set<Cue>();
  private advanced = performance.now();

  /** A piece that is still walking gives up its old steps for its new ones. */
  add(events: GameEvent[]): void {
    this.tick();
    const fresh = schedule(events);
    const pace = Math.min(1, LONGEST_MS / fresh.reduce((last, cue) => Math.max(last, cue.end), 1));
    const walkers = new Set(
      events.filter(({ name }) => name === "moved").map(({ piece }) => piece),
    );
    this.cues = this.cues.filter(
      ({ event }) => event.name !== "moved" || !walkers.has(event.piece),
    );
    for (const { start, end, ...rest } of fresh) {
      const cue = { ...rest, start: this.now + start * pace, end: this.now + end * pace };
      this.cues.push(cue);
      this.unbegun.add(cue);
    }
  }

  /** Lets all that is still to come happen at once. */
  skip(): void {
    for (const cue of this.cues) {
      cue.start = Math.min(cue.start, this.now);
      cue.end = Math.min(cue.end, this.now);
    }
  }

  clear(): void {
    this.cues = [];
    this.unbegun.clear();
  }

  /** Forgets what has been played, and returns the events that have begun since the last call. */
  advance(): GameEvent[] {
    this.tick();
    this.cues = this.cues.filter(
      ({ event, end }) => this.now < end + (event.name === "moved" ? 0 : LINGER_MS),
    );
    const begun = [...this.unbegun].filter(({ start }) => start <= this.now);
    for (const cue of begun) this.unbegun.delete(cue);
    return begun.map(({ event }) => event);
  }

  /** When the last piece comes to rest, as performance.now() counts. */
  get end(): number {
    const last = this.cues.reduce((latest, cue) => Math.max(latest, cue.end), this.now);
    return this.advanced + (last - this.now) / this.speed;
  }

  byPiece(): Map<number, Cue[]> {
    const groups = new Map<number, Cue[]>();
    for (const cue of this.cues) {
      if (cue.event.piece)
        groups.set(cue.event.piece, [...(groups.get(cue.event.piece) ?? []), cue]);
    }
    return groups;
  }

  private tick(): void {
    const real = performance.now();
    this.now += (real - this.advanced) * this.speed;
    this.advanced = real;
  }
}

/** Whether an action crosses the ground, and is not done on the spot. */
export function isThrown(event: GameEvent): boolean {
  return isShot(event) && !hexEqual(event.from, event.at);
}

/** What the view says of a race. */

import type { Hex, Piece } from "../generated/schema";
import type { Colony } from "./colony";

/** The racers, the leader first. */
export function standingsOf({ view }: Colony): Piece[] {
  const racers = view.all("piece").filter(({ place }) => place > 0);
  return racers.sort((a, b) => a.place - b.place || a.seat - b.seat);
}

export function ownRacer(colony: Colony): Piece | undefined {
  return standingsOf(colony).find((racer) => colony.owns(racer));
}

export function driftOf({ drift: [q = 0, r = 0] }: Piece): Hex {
  return [q, r];
}

/** The lap that a racer is on, from 1. */
export function lapOf({ view: { game } }: Colony, { passed }: Piece): number {
  return Math.min(game.laps, Math.floor(passed / game.checkpoints) + 1);
}

/** The tiles of the checkpoint that it must pass next. */
export function nextCheckpoint({ view }: Colony, racer: Piece | undefined): Hex[] {
  if (!racer || racer.finish) return [];
  const next = racer.passed % view.game.checkpoints;
  return view.all("checkpoint").flatMap(({ number, at }) => (number === next ? [at] : []));
}

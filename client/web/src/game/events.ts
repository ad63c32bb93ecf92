/** Reads a delta's events, and plays them on the view's pieces (docs/views.md#events). */

import {
  type EventName,
  eventTypes,
  type Hex,
  type Piece,
  type Section,
  tables,
} from "../generated/schema";
import { DIRECTIONS } from "./hex";

export interface GameEvent {
  name: EventName;
  at: Hex;
  from: Hex;
  piece: number;
  kind: number;
  team: number;
  other: number;
  section?: Section;
  subject: number;
  amount: number;
}

/** The type is a tag, which may be one that we do not know. */
type Report = Omit<GameEvent, "name" | "section"> & { type: number };

interface Pieces {
  get(id: number): Piece | undefined;
  /** `slots` is tags and values by turns. */
  set(id: number, slots: number[]): void;
}

const [ID_OWNERS, GAITS] = [16, 12];
const MOVED = Number(Object.entries(eventTypes).find(([, type]) => type?.name === "moved")?.[0]);

const pieceTable = tables.find(({ name }) => name === "piece");
export const pieceTag = pieceTable?.tag ?? 0;
const tagOf = (field: keyof Piece) =>
  pieceTable?.fields.find(({ name }) => name === field)?.tag ?? 0;
const [AT, FACING, HEALTH] = [tagOf("at"), tagOf("facing"), tagOf("health")];

function readDifferences(entry: number[], last: Report, pieces: Pieces): Report {
  const plus = (index: number, expected = 0) => expected + (entry[index] ?? 0);
  const row = pieces.get(plus(0, last.piece));
  return {
    piece: plus(0, last.piece),
    amount: plus(1, last.amount),
    other: plus(2, last.other),
    type: plus(3, last.type),
    subject: plus(4, last.subject),
    at: [plus(5, row?.at[0]), plus(6, row?.at[1])],
    from: [plus(7, row?.at[0]), plus(8, row?.at[1])],
    kind: plus(9, row?.kind),
    team: plus(10, row?.team),
  };
}

const NOTHING: Report = {
  piece: 0,
  amount: 0,
  type: 0,
  subject: 0,
  other: 0,
  at: [0, 0],
  from: [0, 0],
  kind: 0,
  team: 0,
};

function readStep(entry: number, last: Report, pieces: Pieces): Report {
  const gap = Math.floor(entry / GAITS);
  const gait = entry - gap * GAITS;
  const piece = last.piece + gap * ID_OWNERS;
  const facing = gait < DIRECTIONS.length ? gait : pieces.get(piece)?.facing;
  const way = DIRECTIONS[gait % DIRECTIONS.length] ?? [];
  return readDifferences([piece, facing ?? 0, 0, MOVED, 0, ...way], NOTHING, pieces);
}

function play({ name, piece, at, amount }: GameEvent, pieces: Pieces): void {
  const row = pieces.get(piece);
  if (row && name === "moved") pieces.set(piece, [AT, at[0], AT + 1, at[1], FACING, amount]);
  if (row && (name === "hurt" || name === "healed")) {
    const health = row.health + (name === "hurt" ? -amount : amount);
    pieces.set(piece, [HEALTH, Math.max(0, Math.min(health, row.max_health))]);
  }
}

export function readEvents(entries: (number | number[])[], pieces: Pieces): GameEvent[] {
  const events: GameEvent[] = [];
  let last = NOTHING;
  for (const entry of entries) {
    last = Array.isArray(entry)
      ? readDifferences(entry, last, pieces)
      : readStep(entry, last, pieces);
    const { type, ...details } = last;
    const known = eventTypes[type];
    if (!known) continue;
    const event = { ...known, ...details };
    events.push(event);
    play(event, pieces);
  }
  return events;
}

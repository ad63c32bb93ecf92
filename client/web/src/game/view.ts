/** The client's copy of its team's view, kept up to date from snapshots and deltas. */

import {
  CHUNK_SIDE,
  type FieldTags,
  type Game,
  type Hex,
  type Layer,
  layerTags,
  type Rows,
  tables,
} from "../generated/schema";
import type { Delta } from "../net/messages";
import { type GameEvent, pieceTag, readEvents } from "./events";
import { hexDisc } from "./hex";

export type { GameEvent };

export interface Changes {
  events: GameEvent[];
  /** The chunks in which a tile of any layer changed. */
  chunks: Set<number>;
  /** It is a snapshot, which need not follow from the view before. */
  fresh?: boolean;
}

const tablesByTag = new Map(tables.map((table) => [table.tag, table]));

function readRow(id: number, fields: FieldTags[], values: number[]): object {
  const row: Record<string, unknown> = { id };
  for (const { name, tag, slots, words } of fields) {
    const value = values[tag] ?? 0;
    if (slots) row[name] = Array.from({ length: slots }, (_, slot) => values[tag + slot] ?? 0);
    else row[name] = words ? words[value] : value;
  }
  return row;
}

export class View {
  readonly chunksAcross: number;
  readonly chunkCount: number;

  /** Each row is replaced, never edited. Its slots are kept beside it, by tag. */
  private readonly rows = new Map(
    tables.map(({ name }) => [name, new Map<number, { row: object; values: number[] }>()]),
  );
  private readonly layers = new Map<number, Uint8Array[]>();

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.chunksAcross = Math.ceil(width / CHUNK_SIDE);
    this.chunkCount = this.chunksAcross * Math.ceil(height / CHUNK_SIDE);
  }

  apply(delta: Delta): Changes {
    const events = readEvents(delta.events ?? [], {
      get: (id) => this.get("piece", id),
      set: (id, slots) => this.applyRow(pieceTag, id, slots),
    });
    for (const [tag, id] of delta.gone ?? []) {
      const table = tablesByTag.get(tag);
      if (table) this.rows.get(table.name)?.delete(id);
    }
    for (const [tag, id, ...slots] of delta.rows ?? []) this.applyRow(tag, id, slots);
    const chunks = new Set<number>();
    for (const [tag, chunk, offset, bytes] of delta.tiles ?? []) {
      const layer = this.layers.get(tag) ?? [];
      this.layers.set(tag, layer);
      layer[chunk] ??= new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
      layer[chunk].set(bytes, offset);
      chunks.add(chunk);
    }
    return { events, chunks };
  }

  private applyRow(tag: number, id: number, slots: number[]): void {
    const table = tablesByTag.get(tag);
    const rows = table && this.rows.get(table.name);
    if (!rows) return;
    const values = rows.get(id)?.values ?? [];
    for (let i = 0; i < slots.length; i += 2) values[slots[i] ?? 0] = slots[i + 1] ?? 0;
    rows.set(id, { values, row: readRow(id, table.fields, values) });
  }

  /** In the order of their ids. */
  all<Table extends keyof Rows>(table: Table): Rows[Table][] {
    const rows = Array.from(this.rows.get(table)?.values() ?? [], ({ row }) => row as Rows[Table]);
    return rows.sort((a, b) => a.id - b.id);
  }

  get<Table extends keyof Rows>(table: Table, id: number | undefined): Rows[Table] | undefined {
    return this.rows.get(table)?.get(id ?? 0)?.row as Rows[Table] | undefined;
  }

  get game(): Game {
    const [game] = this.rows.get("game")?.values() ?? [];
    if (!game) throw new Error("The view has no game row.");
    return game.row as Game;
  }

  holds([q, r]: Hex): boolean {
    return q >= 0 && r >= 0 && q < this.width && r < this.height;
  }

  chunkOf([q, r]: Hex): number {
    return Math.floor(r / CHUNK_SIDE) * this.chunksAcross + Math.floor(q / CHUNK_SIDE);
  }

  /** 0 off the map. */
  tile(layer: Layer, at: Hex): number {
    if (!this.holds(at)) return 0;
    const [q, r] = at;
    const offset = (r % CHUNK_SIDE) * CHUNK_SIDE + (q % CHUNK_SIDE);
    return this.layers.get(layerTags[layer])?.[this.chunkOf(at)]?.[offset] ?? 0;
  }

  isLit(at: Hex): boolean {
    return this.tile("lit", at) > 0 || this.game.revealed > 0;
  }

  /** A chunk's first tile. */
  cornerOf(chunk: number): Hex {
    const { chunksAcross } = this;
    return [(chunk % chunksAcross) * CHUNK_SIDE, Math.floor(chunk / chunksAcross) * CHUNK_SIDE];
  }

  /** A chunk, and those that its tiles touch. */
  chunksAround(chunk: number): number[] {
    const [left, top] = this.cornerOf(chunk);
    return hexDisc(1)
      .map(([q, r]): Hex => [left + q * CHUNK_SIDE, top + r * CHUNK_SIDE])
      .filter((corner) => this.holds(corner))
      .map((corner) => this.chunkOf(corner));
  }

  *chunkTiles(chunk: number): Generator<Hex> {
    const [left, top] = this.cornerOf(chunk);
    for (let r = top; r < Math.min(top + CHUNK_SIDE, this.height); r++) {
      for (let q = left; q < Math.min(left + CHUNK_SIDE, this.width); q++) yield [q, r];
    }
  }
}

/** The pack's names, texts and art. docs/art.md describes the art for modders. */

import type { Hex, Piece, Section } from "../generated/schema";
import type { Score } from "../sound/score";
import { hexAdd, hexRotate, ORIGIN } from "./hex";
import { signals } from "./palette";

export type Triple = [number, number, number];

/** One primitive of a model. Lengths are hundredths of a tile's radius, and turns are degrees. */
export interface ArtPart {
  shape: string;
  at?: Triple;
  size?: Triple;
  turn?: Triple;
  color?: string;
}

export interface Art {
  color?: string;
  accent?: string;
  glyph?: string;
  icon?: string;
  model?: string;
  annex?: string;
  shot?: "rope" | "beam" | "jet" | "none";
  hover?: number;
  size?: number;
  gear?: string[];
  parts?: ArtPart[];
  danger?: boolean;
  wings?: "feathers" | "none";
  grounded?: boolean;
  stature?: number;
  shines?: boolean;
  on?: string;
  off?: string;
  handy?: boolean;
  dark?: boolean;
  hidden?: string[];
  heights?: boolean;
  distance?: number;
  water?: boolean;
  look?: string;
  scenery?: string;
  density?: number;
  seasonal?: boolean;
  tint?: number;
  order?: number;
  /** What a station opens. */
  panel?: string;
  scene?: string;
  goal?: number;
  cast?: string[];
  lessons?: { teach: string; turn?: number }[];
}

/** Resources by id. */
export type Amounts = Record<string, number>;

export interface Entry {
  id: string;
  name?: string;
  about?: string;
  art?: Art;
  class?: "unit" | "building" | "prop";
  form?: "solid" | "grain" | "liquid" | "gas";
  density?: number;
  flow?: number;
  shape?: Hex[];
  flight?: Hex[];
  jobs?: { slots?: number; reach?: number };
  actions?: string[];
  action?: string;
  piece?: string;
  burns?: boolean;
  cooldown?: number;
  tags?: string[];
  slight?: boolean;
  energy?: { capacity?: number; needs?: number };
  rock?: { hardness?: number };
  rooms?: { prefab: string }[];
  colony?: { resources?: string[] };
  calendar?: { night?: string };
  optional?: boolean;
  opaque?: boolean;
  portal?: boolean;
  aloft?: boolean;
  sandbox?: boolean;
  worker?: boolean;
  inert?: boolean;
  racer?: boolean;
  cones?: boolean;
  vital?: boolean;
  needs?: string | string[];
  excludes?: string[];
  work?: number;
  topics?: string[];
  builds?: string[];
  cost?: Amounts;
  fog_turns?: number;
  contest?: boolean;
  steps?: { station?: string; takes?: Amounts; gives?: Amounts }[];
  role?: "match" | "hub" | "mission";
  map?: { width: number };
  stats?: Record<string, number>;
  hub?: string;
  scenario?: string;
  island?: string;
  at?: Hex;
  leader?: boolean;
  repeats?: boolean;
  companions?: number;
  takes?: string[];
  brings?: string[];
  body?: string;
  boon?: string;
  sacrifice?: string;
  order?: number;
  days?: number;
  strokes?: number;
  outfit?: { modifier?: string }[];
}

export type Shelf = Section | "commands" | "stats";

const UNKNOWN: Entry = { id: "" };

/** Falls back on the id, made readable, for an entry that its pack gave no text. */
export function nameOf({ id, name }: Entry): string {
  return name ?? id.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** An entry without art gets a colour from its id. */
export function colorOf({ id, art }: Entry): string {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 40);
  return art?.color ?? `hsl(${hue}, 50%, 58%)`;
}

export function teamColor(team: number): string {
  const { teams, neutral } = signals();
  return teams[team] ?? neutral;
}

/** The ids of the topics that must be known first. */
export function needsOf({ needs = [] }: Entry): string[] {
  return [needs].flat();
}

export function shapeOf(kind: Entry): Hex[] {
  const offsets = (kind.shape ?? []).filter(([q, r]) => q !== 0 || r !== 0);
  return [ORIGIN, ...offsets];
}

export class Catalogue {
  readonly sound: Score;
  private readonly shelves: Partial<Record<Shelf, Entry[]>>;

  /** `sent` is what the server answers to `catalogue`. */
  constructor(sent: object) {
    const { pack: _, sound, ...shelves } = sent as { pack: Uint8Array; sound: Score };
    this.sound = sound;
    this.shelves = shelves;
    for (const kind of this.all("pieces")) kind.class ??= "unit";
  }

  /** Takes up the text of the same pack in another language. Each entry stays the same object. */
  reword(other: Catalogue): void {
    for (const shelf of Object.keys(this.shelves) as Shelf[]) {
      for (const [index, entry] of this.all(shelf).entries()) {
        const { name, about, body, boon, sacrifice } = other.at(shelf, index + 1);
        Object.assign(entry, { name, about, body, boon, sacrifice });
      }
    }
  }

  /** In the order in which they are shown, each with its slot in a stock. */
  get resources(): { resource: Entry; slot: number }[] {
    const rank = ({ art }: Entry): number => art?.order ?? Number.MAX_SAFE_INTEGER;
    return this.all("resources")
      .map((resource, slot) => ({ resource, slot }))
      .sort((a, b) => rank(a.resource) - rank(b.resource));
  }

  all(shelf: Shelf): Entry[] {
    return this.shelves[shelf] ?? [];
  }

  /** By the place that views count by, from 1. */
  at(shelf: Shelf, place: number): Entry {
    return this.all(shelf)[place - 1] ?? UNKNOWN;
  }

  find(shelf: Shelf, id: string): Entry {
    return this.all(shelf).find((entry) => entry.id === id) ?? { id };
  }

  /** Of whichever entry has that id. */
  nameFor(id: string): string {
    const entries = Object.values(this.shelves).flat();
    return nameOf(entries.find((entry) => entry.id === id) ?? { id });
  }

  kindOf(piece: Piece): Entry {
    return this.at("pieces", piece.kind);
  }

  tilesOf(piece: Pick<Piece, "kind" | "at" | "facing">): Hex[] {
    return shapeOf(this.at("pieces", piece.kind)).map((offset) =>
      hexAdd(piece.at, hexRotate(offset, piece.facing)),
    );
  }
}

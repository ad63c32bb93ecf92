/** Chooses and keeps the model for each entry of the catalogue, with or without art. */

import { type BufferGeometry, Color } from "three";
import { type ArtPart, colorOf, type Entry, teamColor } from "../game/catalogue";
import { TEAM_WILD } from "../generated/schema";
import { CAVE_GEAR, CAVE_MODELS } from "./models/caves";
import { CREATURES, GEAR, WINGS } from "./models/creatures";
import { FEATHERS, FLOCKS } from "./models/flocks";
import { GADGET_GEAR, GADGETS } from "./models/gadgets";
import { SCENERY } from "./models/nature";
import { BARK, STRAW } from "./models/paints";
import { PICNIC, PROWLING_GEAR } from "./models/picnic";
import { RACING_GEAR, TRACKSIDE } from "./models/racing";
import { STRUCTURES } from "./models/structures";
import { buildModel, type Palette, placed } from "./parts";

export const MODELS = new Map(
  Object.entries({
    ...CREATURES,
    ...STRUCTURES,
    ...GADGETS,
    ...SCENERY,
    ...TRACKSIDE,
    ...PICNIC,
    ...FLOCKS,
    ...CAVE_MODELS,
  }),
);
export const WORN = { ...GEAR, ...GADGET_GEAR, ...CAVE_GEAR, ...RACING_GEAR, ...PROWLING_GEAR };

const built = new Map<string, BufferGeometry>();

function cached(role: string, entry: Entry, team: number, parts: () => ArtPart[]): BufferGeometry {
  const key = `${role} ${team} ${teamColor(team)} ${entry.class} ${entry.id}`;
  let model = built.get(key);
  if (!model) {
    const accent = entry.art?.accent ?? (entry.class === "unit" ? BARK : STRAW);
    const palette: Palette = { color: colorOf(entry), accent, team: teamColor(team) };
    model = buildModel(parts(), palette);
    built.set(key, model);
  }
  return model;
}

function plainModel(kind: Entry, team: number): string {
  if (kind.class === "unit") return team === TEAM_WILD ? "wasp" : "bee";
  return kind.class === "building" ? "hut" : "crystal";
}

function bodyParts(kind: Entry, team: number): ArtPart[] {
  const { model = "", gear = [], parts = [] } = kind.art ?? {};
  const base = MODELS.get(model) ?? (parts.length > 0 ? [] : MODELS.get(plainModel(kind, team)));
  return [...(base ?? []), ...gear.flatMap((name) => WORN[name] ?? []), ...parts];
}

export function bodyOf(kind: Entry, team: number): BufferGeometry {
  return cached("body", kind, team, () => bodyParts(kind, team));
}

/** What stands on each tile of a shape but the first. */
export function annexOf(kind: Entry, team: number): BufferGeometry {
  return cached("annex", kind, team, () => {
    const annex = MODELS.get(kind.art?.annex ?? "");
    if (kind.class !== "building") return annex ?? bodyParts(kind, team);
    return placed(annex ?? bodyParts(kind, team), [0, 0, 0], annex ? 0.85 : 0.65);
  });
}

/** What a device shows besides its body, while it is powered or while it is not. */
export function fittingOf(kind: Entry, state: "on" | "off"): BufferGeometry | undefined {
  const parts = MODELS.get(kind.art?.[state] ?? "");
  return parts && cached(state, kind, 0, () => parts);
}

export function sizeOf(kind: Entry): number {
  return (kind.art?.size ?? 100) / 100;
}

function wingParts({ art }: Entry): ArtPart[] {
  if (art?.wings === "none") return [];
  return art?.wings === "feathers" ? FEATHERS : WINGS;
}

export function wingsOf(kind: Entry): BufferGeometry {
  const look = kind.art?.wings ? kind : { id: "" };
  return cached("wings", look, 0, () => wingParts(kind));
}

export function portraitOf(kind: Entry, team: number): BufferGeometry {
  const wings = kind.class === "unit" ? wingParts(kind) : [];
  return cached("portrait", kind, team, () => [...bodyParts(kind, team), ...wings]);
}

const seasonal = new Map<string, Entry>();

/** A terrain as it looks in a season. What grows on it turns twice as far as the ground. */
export function inSeason(terrain: Entry, season: Entry): Entry {
  const { accent, tint } = season.art ?? {};
  if (!terrain.art?.seasonal || !accent || !tint) return terrain;
  const id = `${terrain.id} in ${season.id}`;
  const blend = (color: string, percent: number): string =>
    new Color(color).lerp(new Color(accent), Math.min(percent, 100) / 100).getStyle();
  const look = seasonal.get(id) ?? {
    id,
    art: {
      ...terrain.art,
      color: blend(colorOf(terrain), tint),
      accent: blend(terrain.art.accent ?? STRAW, tint * 2),
    },
  };
  seasonal.set(id, look);
  return look;
}

export function sceneryOf(terrain: Entry): BufferGeometry | undefined {
  const parts = MODELS.get(terrain.art?.scenery ?? "");
  return parts && cached("scenery", terrain, 0, () => parts);
}

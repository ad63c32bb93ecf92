/** Where tiles are in the scene. One unit is the distance from a tile's centre to a corner. */

import type { Colony } from "../game/colony";
import { hexCentre } from "../game/hex";
import { MEASURES_PER_STEP, matterAt } from "../game/matter";
import type { Hex } from "../generated/schema";

export interface Spot {
  x: number;
  y: number;
  z: number;
}

const STEP = 0.2;
const SHORE = 0.1;
/** The height of one measure of matter. */
export const MEASURE = STEP / MEASURES_PER_STEP;
/** The highest terrain, under as much of one material as a tile can hold. */
export const HIGHEST_GROUND = 15 * STEP + SHORE + 255 * MEASURE;
export const SIXTH = Math.PI / 3;

/** The middle of a tile's top, on whatever lies there. */
export function groundAt(colony: Colony, tile: Hex): Spot {
  return raised(bedAt(colony, tile), (matterAt(colony, tile).at(-1)?.top ?? 0) * MEASURE);
}

/** The same for the bare terrain. */
export function bedAt({ view, catalogue }: Colony, tile: Hex): Spot {
  const terrain = view.tile("terrain", tile);
  const dry = terrain > 0 && !catalogue.at("terrains", terrain).art?.water;
  return { ...hexCentre(tile), y: view.tile("height", tile) * STEP + (dry ? SHORE : 0) };
}

export function between(from: Spot, to: Spot, share: number): Spot {
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
  };
}

export function raised(spot: Spot, height: number): Spot {
  return { ...spot, y: spot.y + height };
}

/** Radians clockwise from east, seen from above. */
export function headingOf(from: Spot, to: Spot): number {
  return Math.atan2(to.z - from.z, to.x - from.x);
}

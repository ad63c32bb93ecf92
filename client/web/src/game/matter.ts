/** What lies on a tile and hangs over it, as the view's layers have it. */

import type { Hex, Layer } from "../generated/schema";
import type { Entry } from "./catalogue";
import type { Colony } from "./colony";

export const MEASURES_PER_STEP = 16;
const DEGREES_PER_HEAT = 5;

export interface Stratum {
  material: Entry;
  depth: number;
  /** Measures from the terrain up to its surface. Gas takes up no room. */
  top: number;
}

/** From the bottom up, which is from the densest. */
export function matterAt({ view, catalogue }: Colony, tile: Hex): Stratum[] {
  const strata: Stratum[] = [];
  for (const [index, material] of catalogue.all("materials").entries()) {
    const depth = view.tile(`matter_${index + 1}` as Layer, tile);
    if (depth > 0) strata.push({ material, depth, top: 0 });
  }
  strata.sort((a, b) => (b.material.density ?? 0) - (a.material.density ?? 0));
  let top = 0;
  for (const stratum of strata) {
    if (stratum.material.form !== "gas") top += stratum.depth;
    stratum.top = top;
  }
  return strata;
}

/** A material without art looks as its form suggests. */
export function lookOf({ art, form }: Entry): string {
  return art?.look ?? form ?? "solid";
}

/** By how many degrees a tile is warmer than the air. */
export function warmthAt({ view }: Colony, tile: Hex): number {
  return ((view.tile("heat", tile) << 24) >> 24) * DEGREES_PER_HEAT;
}
